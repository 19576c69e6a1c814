"""The survival gauntlet: seeded situations, and playing each with the pilot silent."""
