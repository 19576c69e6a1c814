"""Seeded faults during jobs, in real time: what was left behind, hung, claimed falsely or lost."""

import os
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import get_args

import anyio

from bench.figure import Figure
from bench.strain.lane import FAULTS, open_lane
from bench.strain.trial import Harm, Outcome, Trial

TRIALS = 200
# A trial mostly waits, so several worlds run side by side.
LANES = 4


async def measure() -> list[Figure]:
    """GOLEM_BENCH_SEEDS, as in "3 11", plays those trials alone."""
    chosen = os.environ.get("GOLEM_BENCH_SEEDS", "").replace(",", " ").split()
    seeds = [int(seed) for seed in chosen] or list(range(1, TRIALS + 1))
    outcomes: list[Outcome] = []
    waiting = iter(seeds)
    async with anyio.create_task_group() as lanes:
        for _ in range(min(LANES, len(seeds))):
            lanes.start_soon(play, waiting, outcomes)

    harms = Counter(harm for outcome in outcomes for harm, _ in outcome.harms)
    writes, lines = sum(one.writes for one in outcomes), sum(one.lines for one in outcomes)
    checked = {
        "false success": f"{sum(one.ending == 'done' for one in outcomes)} jobs reported success",
        "hung call": f"the longest answer came {max(one.longest_overrun for one in outcomes):.1f} s beyond its wait",
        "lost write": f"of {writes} acknowledged",
        "lost event": f"of {lines} lines that the body had shown",
    }
    during = f"{sum(one.during_job for one in outcomes)} before the job had answered"
    return [
        Figure("faults", len(outcomes), "", detail=during),
        *(Figure(harm, harms[harm], "", at_most=0, detail=checked.get(harm, "")) for harm in get_args(Harm)),
        *(recovery(fault, outcomes) for fault in sorted({one.fault for one in outcomes})),
    ]


async def play(seeds: Iterator[int], outcomes: list[Outcome]) -> None:
    async with open_lane() as lane:
        for seed in seeds:
            outcomes.append(one := await Trial(lane, seed, FAULTS[seed % len(FAULTS)]).run())
            print(f"  seed {seed}: {one.fault} in {one.errand}: {one.ending}, {one.recovery:.1f} s", flush=True)
            for harm, detail in one.harms:
                print(f"    {harm}: {detail}", flush=True)


def recovery(fault: str, outcomes: list[Outcome]) -> Figure:
    own = [one for one in outcomes if one.fault == fault]
    times = [one.recovery for one in own]
    detail = f"median of {len(own)}, longest {max(times):.1f} s; {dict(Counter(one.ending for one in own))}"
    return Figure(f"over after {fault}", median(times), "s", detail=detail)
