"""A fair, truthful Minecraft body for language models."""

__version__ = "0.1.0"
