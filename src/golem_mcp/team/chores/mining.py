"""The miner's chores: digging for ore, and smelting it."""

from collections import Counter

from golem_mcp.autopilot.planning.almanac import FURNACE
from golem_mcp.replies import Refusal, Reply
from golem_mcp.team.chores.shift import Needless, Shift, Situation

ORE_AT_ONCE = 5
# In minutes. A round also ends with the night.
LONGEST_ROUND = 4
ORES = {"raw_iron": "iron_ore", "coal": "coal_ore"}
INGOTS = {"raw_iron": "iron_ingot", "raw_gold": "gold_ingot", "raw_copper": "copper_ingot"}
SIGHTING_RANGE = 64
FURNACES = 3
WORTH_SMELTING = 9


async def mine(shift: Shift) -> Reply:
    """Iron, or coal if the team is short of that: where a teammate saw some, and else in this member's own mine."""
    reins = shift.reins
    stock = shift.stash + reins.stock
    item = "coal" if stock["coal"] * 4 < stock["iron_ingot"] - 16 else "raw_iron"
    # Before 1.17 the ore is dug whole.
    item = item if item in shift.forager.almanac.items else ORES[item]
    if reins.outdoors:
        await shift.provision()
        if sighting := next(iter(shift.known([ORES.get(item, item)], SIGHTING_RANGE)), None):
            reins.tell(f"going to the ore that {sighting.by} saw")
            shift.commons.unshare(sighting.name)
            await reins.act("goto", **sighting.at.args, range=4)
    began, was_day, had = shift.minutes(), reins.time == "day", reins.stock[item]

    def over() -> bool:
        return shift.minutes() - began > LONGEST_ROUND or (reins.time == "day" and not was_day)

    shift.set_aside_when(lambda: "This round is over." if over() else None)
    try:
        await shift.gather((item,), ORE_AT_ONCE)
    except Refusal as refusal:
        if refusal.reason != "set-aside" or reins.stock[item] <= had:
            raise
    return {"dug": {item: reins.stock[item] - had}}


def smelt_due(now: Situation) -> bool:
    return any(now.carrying[raw] + now.stash[raw] * now.near_stash >= WORTH_SMELTING for raw in _ingots(now.carrying))


async def smelt(shift: Shift) -> Reply:
    """What is carried, or what others have left in the stash."""
    reins = shift.reins
    stash = shift.stash
    ingots = _ingots(reins.stock)
    raw = max(ingots, key=lambda raw: reins.stock[raw] + stash[raw] * reins.outdoors)
    if (count := min(reins.stock[raw] + stash[raw] * reins.outdoors, WORTH_SMELTING)) == 0:
        raise Needless("There is no ore to smelt.")
    await shift.get((raw,), count)
    await shift.get((FURNACE,), FURNACES)
    return {"smelted": await shift.smelt(raw, ingots[raw])}


def _ingots(carrying: Counter[str]) -> dict[str, str]:
    return INGOTS | {f"{metal}_ore": f"{metal}_ingot" for metal in ("iron", "gold") if carrying[f"{metal}_ore"]}
