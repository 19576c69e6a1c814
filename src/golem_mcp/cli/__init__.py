"""The `golem-mcp` command. The subcommand NAME is the function NAME in cli/NAME.py, imported only when it is used."""

from importlib import import_module
from typing import Any

import click

from golem_mcp import __version__
from golem_mcp.cli.options import character_options
from golem_mcp.replies import Refusal
from golem_mcp.settings import load_settings

SUBCOMMANDS = (
    "call",
    "demo",
    "doctor",
    "events",
    "hook",
    "register",
    "world",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(refusal.error) from None


@click.group(cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--practice/--no-practice", default=None, help="Play in the built-in practice world.")
@click.option("--tools", metavar="GROUPS", help="Tool groups, such as golem or core.")
@click.option("--host", help="The Minecraft server's host.")
@click.option("--port", metavar="N", help="The Minecraft server's port.")
@click.option("--owner", metavar="NAME", help="The player whose chat is marked as the owner's.")
@click.option("--wake-log", metavar="FILE", help="Append a line to this file for each of the pilot's calls.")
@character_options
@click.option("--headless", is_flag=True, help="Serve only `golem-mcp call`, with no MCP client, until interrupted.")
@click.version_option(__version__, prog_name="golem-mcp")
@click.pass_context
def main(ctx: click.Context, /, headless: bool, **flags: object) -> None:
    """A Minecraft body for language models. With no command, serves MCP on stdin and stdout."""
    ctx.obj = flags
    if ctx.invoked_subcommand is None:
        from golem_mcp.cli.serve import serve

        serve(load_settings(flags), headless=headless)
