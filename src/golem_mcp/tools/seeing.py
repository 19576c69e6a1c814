"""Joining the world, and looking at it."""

from typing import Annotated

from golem_mcp.tools.common import At, Direction, Name, Radius
from golem_mcp.tools.declare import Args, Range, arg, instant, local


@instant("golem", "core", "bare")
class Boot(Args):
    """Join the Minecraft world. Call this first. Reports where you are, your health, what you hold and your open
    todos. Safe to call again."""

    port: Annotated[int, Range(1, 65535)] | None = arg("Port of a world opened to LAN on this machine", None)


@local("golem", "core", "bare")
class Leave(Args):
    """Log the character out. `boot` joins again."""


@instant("golem", "core", "bare", read_only=True)
class State(Args):
    """Your position, facing, health, food, air, held item and the block you look at."""


@instant("golem", "core", "bare", read_only=True)
class Inventory(Args):
    """What you carry and wear, and how many slots are free."""


@instant("golem", "core", "bare", read_only=True)
class Scene(Args):
    """Describe your surroundings: the ground in eight directions, ore, creatures, threats and the time of day. The
    usual way to look around. What it leaves out is unseen, not safe."""

    verbose: bool = arg("Add detail", False)


@instant("golem", "core", "bare", read_only=True)
class Gaze(Args):
    """Look at a place or in a direction, and list the surfaces and openings in view. With neither, look ahead."""

    at: At | None = arg("Place to look at", None)
    dir: Direction | None = arg("Direction to look in", None)
    dist: Annotated[int, Range(4, 256)] = arg("How far to look, in blocks", 24)


@instant("golem", "core", "bare", read_only=True)
class Find(Args):
    """Positions of the nearest blocks of one kind, among those you have seen. It cannot see through walls or in the
    dark."""

    name: Name = arg("Block, such as oak_log or iron_ore")
    count: Annotated[int, Range(1, 50)] = arg("Most results", 5)
    radius: Radius = arg("Search radius in blocks", 64)
