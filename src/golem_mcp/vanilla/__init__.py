"""Mojang's own server, for `golem-mcp server`: finding Java, downloading the server, setting it up and running it."""
