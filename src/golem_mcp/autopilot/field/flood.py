"""Getting out of a dig that water has run into. No stair or tunnel starts beside water, so it is done by hand."""

from golem_mcp.autopilot.field.places import HEADINGS, Cell
from golem_mcp.autopilot.field.reins import Reins
from golem_mcp.autopilot.field.upkeep import SPOIL

STEPS = 3


async def wade_out(reins: Reins, heading: str) -> str | None:
    """Digs sideways into dry rock, and walls the water off. The heading that it took, or None if it found none."""
    for way in (heading, *HEADINGS):
        if all([await _is_rock(reins, cell) for cell in _doorway(reins.here.ahead(way, 1))]):
            break
    else:
        return None
    for _ in range(STEPS):
        behind = reins.here
        for cell in _doorway(ahead := behind.ahead(way, 1)):
            await reins.act("digat", **cell.args)
        if not await reins.did("goto", **ahead.args):
            return None
    for cell in reversed(_doorway(behind)):
        if block := next((name for name in SPOIL if reins.stock[name]), None):
            await reins.act("placeitem", name=block, **cell.args)
    return way


def _doorway(feet: Cell) -> tuple[Cell, Cell]:
    return feet._replace(y=feet.y + 1), feet


async def _is_rock(reins: Reins, cell: Cell) -> bool:
    name = (await reins.ask("blockat", **cell.args)).get("name", "")
    return name.endswith(("stone", "dirt", "ite", "deepslate", "tuff", "_ore")) and not await reins.protected(cell)
