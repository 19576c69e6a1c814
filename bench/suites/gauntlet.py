"""Survival with the pilot silent: seeded situations on Normal, ten runs each, reflexes on and off, in lockstep."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from statistics import mean

import anyio

from bench.figure import Figure
from bench.gauntlet.ring import open_ring
from bench.gauntlet.runs import Outcome, Run, play_outside, play_staged
from bench.gauntlet.situations import SITUATIONS, night_outside

SEEDS = [int(seed) for seed in os.environ.get("GOLEM_BENCH_SEEDS", "1,2,3,4,5,6,7,8,9,10").split(",")]
NAMES = os.environ.get("GOLEM_BENCH_SITUATIONS", ",".join(SITUATIONS)).split(",")
COLUMNS = [column == "on" for column in os.environ.get("GOLEM_BENCH_REFLEXES", "on,off").split(",")]
# Each outcome is appended to this file, and a run that is already in it is not played again.
RECORD = os.environ.get("GOLEM_BENCH_RECORD")
WORLDS = int(os.environ.get("GOLEM_BENCH_WORLDS", os.cpu_count() or 1))


def recorded() -> dict[Run, Outcome]:
    lines = Path(RECORD).read_text().splitlines() if RECORD and Path(RECORD).exists() else []
    return {Run(**entry["run"]): Outcome(**entry["outcome"]) for entry in map(json.loads, lines)}


def record(run: Run, outcome: Outcome) -> None:
    if RECORD:
        with Path(RECORD).open("a") as file:
            file.write(json.dumps({"run": asdict(run), "outcome": asdict(outcome)}) + "\n")


async def measure() -> list[Figure]:
    outcomes = recorded()
    runs = [Run(name, seed, on) for on in COLUMNS for seed in SEEDS for name in NAMES]
    staged = [run for run in runs if run not in outcomes and run.situation != night_outside.__name__]
    outside = [run for run in runs if run not in outcomes and run not in staged]

    async def work() -> None:
        if staged:
            async with open_ring(seed=1, flat=True) as ring:
                while staged:
                    run = staged.pop(0)
                    outcomes[run] = await play_staged(ring, run)
                    record(run, outcomes[run])
        while outside:
            run = outside.pop(0)
            outcomes[run] = await play_outside(run)
            record(run, outcomes[run])

    async with anyio.create_task_group() as group:
        for _ in range(WORLDS):
            group.start_soon(work)

    def figure(title: str, names: list[str], at_least: float) -> Figure:
        columns = {on: [outcomes[Run(name, seed, on)] for name in names for seed in SEEDS] for on in COLUMNS}
        detail = "; ".join(
            f"{'on' if on else 'off'} {sum(one.survived for one in column)} of {len(column)}, "
            f"mean damage {mean(one.damage for one in column):.1f}"
            for on, column in columns.items()
        )
        share = 100 * mean(one.survived for one in columns[max(COLUMNS)])
        return Figure(title, share, "%", at_least=at_least if True in COLUMNS else None, detail=detail)

    return [*(figure(name.replace("_", " "), [name], 80) for name in NAMES), figure("survived in all", NAMES, 95)]
