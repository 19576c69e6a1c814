import pytest

from golem_mcp import ServerConfig
from harness.stage import SOURCE, WORKER


@pytest.fixture(scope="session")
def configure(server, tmp_path_factory):
    """Makes the configuration of a character for the shared world."""

    def configured(name: str, **fields) -> ServerConfig:
        usual = {
            "minecraft_host": server.host,
            "minecraft_port": server.port,
            "username": f"{name}{WORKER}",
            "artifact_root": tmp_path_factory.mktemp(name),
            "mcp_port": 0,
            "view_distance": 2,
            "options": {"source": SOURCE, "view": False, "clock": "lockstep" if server.lockstep else "real"},
        }
        return ServerConfig(**usual | fields)

    return configured
