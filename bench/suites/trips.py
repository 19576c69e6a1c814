"""Seeded surface trips of 30 to 120 blocks in a vanilla world, each begun with no knowledge, in lockstep."""

import asyncio
from collections import Counter
from statistics import median

from bench.figure import Figure
from bench.walking import SEED, TRIPS, output_of, vanilla_world
from bench.walking.trips import Outcome, travel


async def measure() -> list[Figure]:
    if not (world := vanilla_world()):
        return []
    trips = output_of("list-trips", world, TRIPS, SEED)
    ours, theirs = await asyncio.gather(*(travel(kind, trips, load=world) for kind in ("golem", "pathfinder")))
    both = [(a.ticks / 20, b.ticks / 20) for a, b in zip(ours, theirs, strict=True) if a.arrived and b.arrived]
    our_time, their_time = (median(times) for times in zip(*both, strict=True))
    return [
        Figure("arrived", sum(o.arrived for o in ours), "trips", at_least=97, detail=failures(ours)),
        Figure("false arrivals", sum(o.lied for o in ours), "trips", at_most=0),
        Figure("hurt", sum(o.damage > 0 for o in ours), "trips", at_most=0),
        Figure("game time", our_time, "s", detail=f"median of the {len(both)} trips that both finished"),
        Figure("pathfinder: arrived", sum(o.arrived for o in theirs), "trips", detail=failures(theirs)),
        Figure("pathfinder: false arrivals", sum(o.lied for o in theirs), "trips"),
        Figure("pathfinder: hurt", sum(o.damage > 0 for o in theirs), "trips"),
        Figure("pathfinder: game time", their_time, "s", detail="it reads every loaded block, seen or not"),
    ]


def failures(outcomes: list[Outcome]) -> str:
    reasons = Counter(outcome.failure for outcome in outcomes if outcome.failure)
    return "; ".join([f"of {len(outcomes)}", *(f"{count} {reason}" for reason, count in reasons.most_common())])
