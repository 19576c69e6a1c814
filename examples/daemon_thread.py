"""A character and its MCP server in a daemon thread, until Ctrl-D. Usage: daemon_thread.py FOLDER GAME_PORT"""

import sys
import threading
from contextlib import suppress
from pathlib import Path

from golem_mcp import ServerConfig, execute_python_main_loop, init_character


def main(folder: Path, game_port: int) -> None:
    artifacts = folder / "artifacts"
    if not (folder / "AGENTS.md").exists():
        init_character("Ada", folder, artifacts, minecraft_port=game_port)
    config = ServerConfig(username="Ada", minecraft_port=game_port, agent_home=folder, artifact_root=artifacts)

    def announce(url: str) -> None:
        print(url, flush=True)

    threading.Thread(target=lambda: execute_python_main_loop(config, on_ready=announce), daemon=True).start()
    with suppress(KeyboardInterrupt):
        sys.stdin.read()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
