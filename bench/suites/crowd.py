"""What ten idle characters cost in one program."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from time import perf_counter, sleep

import psutil
from anyio import to_thread

from bench.figure import Figure
from bench.pilot import scratch_environment
from bench.processes import cpu_seconds
from bench.site import GENERATED_SEED
from golem_mcp import Golem, PracticeWorld, ServerConfig

CHARACTERS = 10
SETTLE_SECONDS = 15
TIMED_SECONDS = 30


async def measure() -> list[Figure]:
    return await to_thread.run_sync(_measure)


def _measure() -> list[Figure]:
    with scratch_environment() as env, ExitStack() as stack:
        base = ServerConfig(artifact_root=Path(env["GOLEM_HOME"]), view_distance=8)
        world = stack.enter_context(PracticeWorld(base, seed=GENERATED_SEED))
        for command in ("difficulty peaceful", "gamerule advance_time false", "time set noon"):
            world.command(command)
        this = psutil.Process()
        outsiders = set(this.children(recursive=True))
        there = replace(base, minecraft_host=world.host, minecraft_port=world.port)
        golems = [Golem(replace(there, username=f"Idle{number}")) for number in range(CHARACTERS)]
        for golem in golems:
            stack.callback(golem.close)
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(Golem.start, golems))
        sleep(SETTLE_SECONDS)

        ours = [this, *set(this.children(recursive=True)) - outsiders]
        began, used = perf_counter(), cpu_seconds(ours)
        sleep(TIMED_SECONDS)
        cores = (cpu_seconds(ours) - used) / (perf_counter() - began)
        memory = sum(process.memory_info().rss for process in ours) / 1e9
        present = sum(golem.call("state")["ok"] for golem in golems)
    return [
        Figure("characters in the world", present, "", at_least=CHARACTERS),
        Figure("resident memory", memory, "GB", at_most=2.5, detail=f"Python and {len(ours) - 1} bodies"),
        Figure("CPU", cores, "cores", at_most=0.7, detail=f"mean over {TIMED_SECONDS} s"),
    ]
