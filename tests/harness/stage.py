"""Starting worlds and characters, and ending them together."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import pytest
from anyio.from_thread import start_blocking_portal

from golem_mcp.dispatcher import open_dispatcher
from golem_mcp.rcon import Rcon
from golem_mcp.settings import Settings
from golem_mcp.signing import new_token
from golem_mcp.supervisor import practice
from golem_mcp.supervisor.patience import Patience
from harness.golem import Golem
from harness.server import Server

CHECKOUT = Path(__file__).parents[2]
SOURCE = None if os.environ.get("GOLEM_TEST_BUNDLE") else CHECKOUT
OUTSIDE_SERVER = os.environ.get("GOLEM_TEST_SERVER")
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
# The shared character's key, for tests that use its control API.
TOKEN = new_token()


class Stage:
    """Everything runs on an event loop in a thread of its own, as it does when the package is embedded."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self._stack = ExitStack()
        self._portal = self._stack.enter_context(start_blocking_portal())

    def world(self, *, flat: bool = True, lockstep: bool = True, **options: Any) -> Server:
        """A practice world. The options are those of `WorldOptions`, such as seed and difficulty."""
        if OUTSIDE_SERVER:
            pytest.skip("Needs a practice world of its own, so it would say nothing about GOLEM_TEST_SERVER")
        wanted = practice.WorldOptions(flat=flat, lockstep=lockstep, **options)
        running = practice.run_practice_world(Settings(home=self.home, source=SOURCE), wanted)
        world = self._stack.enter_context(self._portal.wrap_async_context_manager(running))
        rcon = self._stack.enter_context(Rcon(practice.HOST, world.rcon_port, world.rcon_password))
        return Server(practice.HOST, world.port, rcon, lockstep=lockstep)

    def outside_server(self, description: str) -> Server:
        address, rcon_port, password = description.split(",", 2)
        host, _, port = address.rpartition(":")
        rcon = self._stack.enter_context(Rcon(host, int(rcon_port), password))
        server = Server(host, int(port), rcon, lockstep=False)
        server.calm()
        return server

    def golem(self, server: Server | None = None, *, patience: Patience | None = None, **settings: Any) -> Golem:
        """A character that has not booted yet. The settings are those of `Settings`, such as user and owner."""
        if server:
            clock = "lockstep" if server.lockstep else "real"
            settings = {"host": server.host, "port": server.port, "clock": clock, **settings}
        # Port 0 reaches nothing, so a test cannot stray into a game that is running on this machine.
        defaults: dict[str, Any] = {"home": self.home, "source": SOURCE, "host": practice.HOST, "port": 0}
        # They would be in one scenario's reply or another's, depending on which ran first.
        defaults["key_rules"] = False
        defaults["view"] = False
        # Sending and lighting chunks is most of what a short-lived character costs.
        defaults["view_distance"] = 4
        opening = open_dispatcher(Settings(**{**defaults, **settings}), patience)
        return Golem(self._stack.enter_context(self._portal.wrap_async_context_manager(opening)), self._portal)

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
