"""What `Golem` and `AsyncGolem` share: a character in a thread of its own, whose every answer is a future."""

from collections import deque
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import Future
from contextlib import asynccontextmanager
from typing import Any

import anyio

from golem_mcp import jobs
from golem_mcp.dispatcher import Dispatcher
from golem_mcp.embed.config import ServerConfig
from golem_mcp.embed.prerequisites import check_body
from golem_mcp.embed.runner import CLOSED, Runner
from golem_mcp.host import open_body
from golem_mcp.logs import logging_thread_to
from golem_mcp.replies import Refusal, Reply
from golem_mcp.tools.declare import LONGEST_WAIT

Event = dict[str, Any]


class Character:
    def __init__(self, config: ServerConfig) -> None:
        self.settings = config.settings()
        self.report: Reply = {}
        self._seconds = config.startup_timeout_seconds
        self._runner: Runner[Dispatcher] | None = None
        self._events: deque[Event] = deque()

    def start(self) -> None:
        if self._runner is None:
            check_body(self.settings)
            self._runner = Runner(self._open())

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()

    def call(self, tool: str, args: Mapping[str, object]) -> Future[Reply]:
        return self._running().submit(lambda dispatcher: dispatcher.call(tool, args))

    def run(self, tool: str, args: Mapping[str, object]) -> Future[Reply]:
        async def whole(dispatcher: Dispatcher) -> Reply:
            return await jobs.finish(dispatcher.call, await dispatcher.call(tool, args))

        return self._running().submit(whole)

    def finish(self, reply: Reply) -> Future[Reply]:
        return self._running().submit(lambda dispatcher: jobs.finish(dispatcher.call, reply))

    def await_event(self, seconds: float | None) -> Future[None]:
        """Done when `take_event` has one, or the time is up."""

        async def arrival(dispatcher: Dispatcher) -> None:
            deadline = anyio.current_time() + (float("inf") if seconds is None else seconds)
            while not self._events:
                left = max(0, deadline - anyio.current_time())
                reply = await dispatcher.call("wait_events", {"timeout": min(left, LONGEST_WAIT)})
                if not reply["ok"]:
                    raise Refusal(reply["reason"], reply["error"])
                self._events += reply["items"]
                if left <= LONGEST_WAIT:
                    return

        return self._running().submit(arrival)

    def take_event(self) -> Event | None:
        try:
            return self._events.popleft()
        except IndexError:
            return None

    def _running(self) -> Runner[Dispatcher]:
        if self._runner is None:
            raise Refusal("closed", CLOSED)
        return self._runner

    @asynccontextmanager
    async def _open(self) -> AsyncIterator[Dispatcher]:
        with logging_thread_to(self.settings.log_dir):
            async with open_body(self.settings, shared=False, seconds=self._seconds) as (dispatcher, self.report):
                yield dispatcher
