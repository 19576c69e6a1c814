"""Getting about."""

from typing import Annotated

from golem_mcp.tools.common import Height, Horizontal, Name, PlayerName
from golem_mcp.tools.declare import Args, Range, action, arg, instant


@action("golem", "core", "bare")
class Goto(Args):
    """Walk to one goal: x and z (y is optional), a waypoint, a player, or the nearest seen block of a kind. Never
    digs. Says where you arrived, or why not."""

    x: Horizontal | None = arg("East is positive", None)
    y: Height | None = arg("Height of the feet; omit for the floor nearest your own height", None)
    z: Horizontal | None = arg("South is positive", None)
    waypoint: Name | None = arg("Waypoint to walk to", None)
    player: PlayerName | None = arg("Player to walk to", None)
    block: Name | None = arg("Kind of block to walk to", None)
    range: Annotated[int, Range(0, 32)] = arg("Stop within this many blocks", 0)
    preview: bool = arg("Only return the plan", False)
    accept: bool = arg("Walk a plan that was refused as risky", False)


@instant("golem", "core", "bare")
class Stop(Args):
    """Halt at once, and cancel every running or queued job."""


@action("golem", "bare")
class Lookat(Args):
    """Turn your head towards a place."""

    x: Horizontal = arg("East is positive")
    y: Height = arg("Height")
    z: Horizontal = arg("South is positive")
