"""Two small additions to anyio."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
from anyio.abc import TaskGroup


class Wakeup:
    """An event that can fire many times. A waiter checks its condition, then waits, with no await in between."""

    def __init__(self) -> None:
        self._next = anyio.Event()

    def fire(self) -> None:
        self._next.set()
        self._next = anyio.Event()

    async def wait(self) -> None:
        await self._next.wait()


@asynccontextmanager
async def background_tasks() -> AsyncIterator[TaskGroup]:
    """A task group whose tasks are cancelled when the block ends, and which raises a lone exception as itself."""
    try:
        async with anyio.create_task_group() as tasks:
            yield tasks
            tasks.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        if len(group.exceptions) > 1:
            raise
        (error,) = group.exceptions
        raise error from error.__cause__
