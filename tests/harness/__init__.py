"""What scenarios are written with. They stage and check over RCON, and act only through the tools.

The fixtures are in conftest.py, and scenarios/test_staging.py is a short example.

GOLEM_TEST_SERVER=HOST:PORT,RCON_PORT,PASSWORD puts a flat, offline-mode server in place of the shared practice world.
GOLEM_TEST_BUNDLE=1 runs the built bundles in place of the checkout's TypeScript.
"""

from harness.golem import Golem
from harness.plot import Plot
from harness.server import Pos, Server
from harness.stage import CHECKOUT, Stage

__all__ = ["CHECKOUT", "Golem", "Plot", "Pos", "Server", "Stage"]
