"""The `tigertally` command itself, under which the others stand."""

from collections.abc import Callable

import typer

from ..toolkit.text import tr
from . import playing
from .options import help_text


def menu_and(*commands: Callable[..., None]) -> typer.Typer:
    app = typer.Typer(
        help=help_text(
            tr("Tiger Tally, a command wargame. With no command, opens the menu."),
            example="play ford --difficulty wizard",
        ),
        add_completion=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(playing.menu)
    for command in commands:
        app.command()(command)
    return app
