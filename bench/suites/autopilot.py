"""With no model, the autopilot goes from empty hands to an iron pickaxe, and in another life to a diamond."""

import os
from dataclasses import dataclass
from math import inf
from pathlib import Path
from statistics import median

import anyio
import click

from bench.autopilot_run import life
from bench.figure import Figure

SEEDS = [int(seed) for seed in os.environ.get("GOLEM_BENCH_SEEDS", "").split(",") if seed] or list(range(211, 221))
MINUTES = 30


@dataclass(frozen=True)
class Run:
    """Minutes of game time, which are infinite for what was not got."""

    pickaxe: float
    diamond: float


async def play(seed: int, load: Path | None) -> Run:
    times = []
    for item in ("iron_pickaxe", "diamond"):
        async with life(seed, load) as one:
            problem = await one.obtain(item, until=MINUTES)
            times.append(inf if problem else one.minutes)
            click.echo(f"  {load.name if load else seed}: {item} at {one.minutes:.1f} min {problem or ''}")
    return Run(*times)


async def measure() -> list[Figure]:
    vanilla = os.environ.get("GOLEM_VANILLA_DATA")
    worlds = [*((seed, None) for seed in SEEDS), *([(0, Path(vanilla) / "world-1.19.4")] if vanilla else [])]
    runs: dict[int, Run] = {}
    two_at_once = anyio.Semaphore(2)

    async def run(index: int) -> None:
        async with two_at_once:
            runs[index] = await play(*worlds[index])

    async with anyio.create_task_group() as group:
        for index in range(len(worlds)):
            group.start_soon(run, index)
    pickaxes, diamonds = ([getattr(runs[i], name) for i in range(len(SEEDS))] for name in ("pickaxe", "diamond"))

    def listed(times: list[float]) -> str:
        return "minutes: " + " ".join(f"{minutes:.1f}" for minutes in times)

    figures = [
        Figure("iron pickaxes", sum(time < inf for time in pickaxes), "seeds", at_least=len(SEEDS)),
        Figure("median time", median(pickaxes), "min", at_most=6, detail=listed(pickaxes)),
        Figure(
            "diamonds",
            sum(time < inf for time in diamonds),
            "seeds",
            at_least=0.7 * len(SEEDS),
            detail=listed(diamonds),
        ),
    ]
    if real := runs.get(len(SEEDS)):
        figures.append(Figure("vanilla terrain: pickaxe", real.pickaxe, "min", at_most=MINUTES))
        figures.append(Figure("vanilla terrain: diamond", real.diamond, "min"))
    return figures
