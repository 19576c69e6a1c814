"""The members of `Golem` and `AsyncGolem` that never wait."""

from golem_mcp.embed.character import Character
from golem_mcp.embed.config import ServerConfig
from golem_mcp.replies import Reply


class Handle:
    def __init__(self, config: ServerConfig | None = None) -> None:
        self._character = Character(config or ServerConfig())

    @property
    def name(self) -> str:
        return self._character.settings.user

    @property
    def boot(self) -> Reply:
        """What `boot` answered when the character joined."""
        return self._character.report
