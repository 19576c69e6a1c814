"""Chat and events on their way to the pilot: `log` stores them, and `inbox` hands them out."""
