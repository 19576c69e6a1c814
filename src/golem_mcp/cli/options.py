"""What the subcommands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from golem_mcp.replies import compact
from golem_mcp.settings import load_settings

Command = Callable[..., Any]


def character_options(command: Command) -> Command:
    home = click.option("--home", metavar="DIR", help="The folder for settings, memory and logs.")
    user = click.option("--user", metavar="NAME", help="The character's player name.")
    return home(user(command))


def pass_settings(command: Command) -> Command:
    """Adds --home and --user, and passes the `Settings` first. Flags before the subcommand's name count too."""

    @character_options
    @wraps(command)
    def with_settings(home: str | None, user: str | None, **options: object) -> Any:
        own = {name: value for name, value in {"home": home, "user": user}.items() if value is not None}
        return command(load_settings({**(click.get_current_context().obj or {}), **own}), **options)

    return with_settings


def echo_json(value: object) -> None:
    """One line, in UTF-8 whatever the console's code page."""
    click.echo(compact(value).encode(errors="replace"))
