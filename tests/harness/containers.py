"""Staging and reading the slots of chests and furnaces."""

import re
from collections import Counter

from harness.plot import Offset, Plot


def stock(plot: Plot, where: Offset, slot: int, item: str, count: int = 1) -> None:
    plot.cmd(f"item replace block {plot.at(*where)} container.{slot} with {item} {count}")


def contents(plot: Plot, where: Offset) -> dict[str, int]:
    """What the server has in a container, by item."""
    totals: Counter[str] = Counter()
    for stack in re.findall(r"\{[^{}]*\}", plot.server.cmd(f"data get block {plot.at(*where)} Items")):
        name, count = re.search(r'id: "minecraft:(\w+)"', stack), re.search(r"[cC]ount: (\d+)", stack)
        assert name, stack
        totals[name[1]] += int(count[1]) if count else 1
    return dict(totals)


def nothing_dropped(plot: Plot) -> bool:
    x, y, z = plot.origin.xyz
    return plot.server.cmd(f"execute if entity @e[type=item,x={x},y={y},z={z},distance=..32]").startswith("Test failed")
