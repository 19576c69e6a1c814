"""The real clock, over a link that holds each packet back."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from anyio.from_thread import start_blocking_portal

from harness import Plot

DELAY = 0.15


@asynccontextmanager
async def slow_link(host, port):
    async def forward(source, sink):
        loop = asyncio.get_running_loop()
        while data := await source.read(1 << 16):
            loop.call_later(DELAY, sink.write, data)
        loop.call_later(DELAY, sink.close)

    async def connect(client_reader, client_writer):
        server_reader, server_writer = await asyncio.open_connection(host, port)
        ways = forward(client_reader, server_writer), forward(server_reader, client_writer)
        await asyncio.gather(*ways, return_exceptions=True)

    listener = await asyncio.start_server(connect, "127.0.0.1", 0)
    yield listener.sockets[0].getsockname()[1]
    listener.close()


@pytest.fixture
def distant(stage):
    server = stage.world(lockstep=False)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(slow_link(server.host, server.port)) as port,
    ):
        plot = Plot(server, stage.golem(server, port=port), 8, 8)
        plot.enter()
        yield plot
        plot.golem.do("leave")


def test_replies_still_match_the_server(distant):
    golem = distant.golem
    distant.give("oak_log", 8)
    distant.set((4, 0, 0), "dirt")
    golem.call("craft", item="oak_planks", count=12, wait=0.4)
    golem.do("stop")
    made = golem.do("craft", item="oak_planks", count=8)
    assert made["nowHave"] == distant.count("oak_planks") == 32 - 4 * distant.count("oak_log")
    assert golem.do("digat", **distant.at(4, 0, 0))["gained"] == {"dirt": 1}
    assert golem.do("place", name="dirt")["spent"] == {"dirt": 1}
    golem.do("goto", **distant.at(0, 0, 5))
    assert distant.position().block == (0, 0, 5)
