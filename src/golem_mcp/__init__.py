"""A fair, truthful Minecraft body for language models."""
