"""A few seeded trials of the `faults` benchmark, and proof that each of its checks can fail."""

import random
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import pytest_asyncio

from bench.strain import lane as faults
from bench.strain.lane import Lane, open_lane
from bench.strain.rig import USER
from bench.strain.trial import Limits, Trial
from harness.stage import SOURCE

pytestmark = pytest.mark.asyncio(loop_scope="module")

WALK_WITH_UNREAD_CHAT = 31


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def lane() -> AsyncIterator[Lane]:
    holder = faults.Renewable(lambda: open_lane(SOURCE))
    await holder.renew()
    yield holder.value
    await holder.close()


@pytest.mark.parametrize(("seed", "fault"), [(15, faults.link_delayed), (16, faults.body_killed)])
async def test_a_fault_does_no_harm(lane: Lane, seed: int, fault: faults.Fault) -> None:
    outcome = await Trial(lane, seed, fault).run()
    assert outcome.harms == []


async def test_the_checks_notice_real_harm(lane: Lane) -> None:
    async def sabotage(lane: Lane, _: random.Random) -> None:
        folder = lane.home / "characters" / USER
        await trial.job_ended.wait()
        await lane.console(f"tp {USER} 0 -60 50")
        (folder / "lessons.md").unlink()
        python, body = lane.session.python, lane.session.body
        # With both files locked here, neither process can be frozen in the middle of a write.
        with locked(folder / "memory.db"), locked(folder / "events.db") as events:
            events.execute("DELETE FROM events WHERE type = 'chat'")
            python.suspend()
            body.suspend()
        trial.limits = Limits(overrun=0.2)
        await trial.call("state")
        trial.limits = Limits()
        # A frozen body cannot notice that its Python has gone.
        python.kill()
        await lane.sessions.renew()

    trial = Trial(lane, WALK_WITH_UNREAD_CHAT, sabotage)
    outcome = await trial.run()
    assert {harm for harm, _ in outcome.harms} == {"orphan", "hung call", "false success", "lost write", "lost event"}


@contextmanager
def locked(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, timeout=30)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        yield db
