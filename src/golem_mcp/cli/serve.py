"""`golem-mcp` with no subcommand."""

import gc
import signal
import sys
from contextlib import suppress

import anyio
import click

from golem_mcp.dispatcher import open_dispatcher
from golem_mcp.events.log import PILOT
from golem_mcp.logs import log_process_to
from golem_mcp.settings import Settings
from golem_mcp.shell.endpoint import shell_endpoint


def serve(settings: Settings, *, headless: bool) -> None:
    log_process_to(settings.log_dir)
    if headless:
        with suppress(KeyboardInterrupt):
            anyio.run(_serve_shell, settings)
        return

    # The SDK's many modules live for ever, so collecting among them only delays the start and later calls.
    gc.disable()
    from golem_mcp.server.stdio import serve_stdio

    gc.freeze()
    gc.enable()

    if sys.stdin.isatty():
        click.echo("Waiting for an MCP client on stdin. For other uses, see `golem-mcp --help`.", err=True)
    # The thread that reads stdin cannot be interrupted. Dying at once is safe: the children end with their lifelines.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    anyio.run(serve_stdio, settings)


async def _serve_shell(settings: Settings) -> None:
    async with open_dispatcher(settings) as dispatcher, shell_endpoint(dispatcher, reader=PILOT):
        click.echo(f"Ready. Join the world as {settings.user} with `golem-mcp call boot`. Ctrl-C ends it.")
        await anyio.sleep_forever()
