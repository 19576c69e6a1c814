"""What scenarios are written with. They stage and check over RCON, and act only through the tools.

def test_mining_stone_gives_cobblestone(golem: Golem, plot: Plot) -> None:
    plot.set((2, 0, 0), "stone")
    plot.give("wooden_pickaxe")
    golem.do("digat", **plot.at(2, 0, 0))
    assert plot.is_block((2, 0, 0), "air")

The fixtures are in conftest.py.
"""

from harness.golem import Golem
from harness.plot import Plot
from harness.server import Pos, Server
from harness.stage import CHECKOUT, Stage

__all__ = ["CHECKOUT", "Golem", "Plot", "Pos", "Server", "Stage"]
