"""The miner's chores: digging for ore, and smelting it."""

from collections import Counter

from golem_mcp.autopilot.planning.almanac import FURNACE
from golem_mcp.replies import Reply
from golem_mcp.team.chores.shift import Needless, Shift, Situation

ORE_AT_ONCE = 5
ORES = {"raw_iron": "iron_ore", "coal": "coal_ore"}
INGOTS = {"raw_iron": "iron_ingot", "raw_gold": "gold_ingot", "raw_copper": "copper_ingot"}
SIGHTING_RANGE = 64
FURNACES = 3
WORTH_SMELTING = 9


async def mine(shift: Shift) -> Reply:
    """Iron, or coal if the team is short of that: where a teammate saw some, and else in this member's own mine."""
    reins = shift.reins
    stock = sum((chest.items for chest in shift.commons.chests()), Counter(reins.stock))
    item = "coal" if stock["coal"] * 4 < stock["iron_ingot"] - 16 else "raw_iron"
    # Before 1.17 the ore is dug whole.
    item = item if item in shift.forager.almanac.items else ORES[item]
    if reins.outdoors:
        await _provision(shift)
        if sighting := next(iter(shift.known([ORES.get(item, item)], SIGHTING_RANGE)), None):
            reins.tell(f"going to the ore that {sighting.by} saw")
            shift.commons.unshare(sighting.name)
            await reins.act("goto", **sighting.at.args, range=4)
    await shift.gather((item,), ORE_AT_ONCE)
    return {}


async def _provision(shift: Shift) -> None:
    """Wood for handles, so that the mine need not be left in the dark."""
    logs = shift.forager.almanac.logs
    if sum(shift.reins.stock[log] for log in logs) < 3 and not shift.reins.dark_outside:
        await shift.get(logs, 6)


def smelt_due(now: Situation) -> bool:
    return any(now.carrying[raw] + now.stash[raw] * now.near_stash >= WORTH_SMELTING for raw in _ingots(now.carrying))


async def smelt(shift: Shift) -> Reply:
    """What is carried, or what others have left in the stash."""
    reins = shift.reins
    stash = sum((chest.items for chest in shift.commons.chests()), Counter[str]())
    ingots = _ingots(reins.stock)
    raw = max(ingots, key=lambda raw: reins.stock[raw] + stash[raw] * reins.outdoors)
    if (count := min(reins.stock[raw] + stash[raw] * reins.outdoors, WORTH_SMELTING)) == 0:
        raise Needless("There is no ore to smelt.")
    await shift.get((raw,), count)
    await shift.get((FURNACE,), FURNACES)
    return {"smelted": await shift.smelt(raw, ingots[raw])}


def _ingots(carrying: Counter[str]) -> dict[str, str]:
    return INGOTS | {f"{metal}_ore": f"{metal}_ingot" for metal in ("iron", "gold") if carrying[f"{metal}_ore"]}
