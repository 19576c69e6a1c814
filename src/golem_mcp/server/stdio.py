"""Serving one client on stdin and stdout, in whichever protocol era it opens with."""

import logging
from contextlib import AsyncExitStack

from mcp.server.stdio import stdio_server

from golem_mcp.dispatcher import open_dispatcher
from golem_mcp.replies import Refusal
from golem_mcp.server.app import mcp_server
from golem_mcp.settings import Settings
from golem_mcp.shell.endpoint import shell_endpoint

logger = logging.getLogger(__name__)


async def serve_stdio(settings: Settings) -> None:
    """Returns when the client closes stdin."""
    async with AsyncExitStack() as stack:
        dispatcher = await stack.enter_async_context(open_dispatcher(settings))
        try:
            await stack.enter_async_context(shell_endpoint(dispatcher, reader="shell"))
        except (Refusal, OSError) as error:
            logger.warning("`golem-mcp call` cannot reach this server: %s", error)
        server = mcp_server(dispatcher)
        read, write = await stack.enter_async_context(stdio_server())
        await server.run(read, write, server.create_initialization_options())
