"""The `tigertally` command itself, under which the others stand."""

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperGroup

from ..toolkit.text import tr
from . import playing
from .options import help_text
from .typers_words import word_the_help, worded_errors

_WHOLE = 200  # characters, so that a command's first sentence is wrapped and not cut


class _Grouped(TyperGroup):
    def make_context(self, *args: Any, **options: Any) -> Any:
        with worded_errors():
            return super().make_context(*args, **options)

    def invoke(self, ctx: Any) -> Any:
        with worded_errors():
            return super().invoke(ctx)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        groups = {
            tr("To play"): "play resume replay scenarios character settings",
            tr("To play together"): "host join",
            tr("To make and change"): "rules edit map check print",
            tr("To measure"): "sim compare sweep balance exploit matters figures odds supply",
            tr("To read a save"): "inspect report",
        }
        for title, names in groups.items():
            listed = [name for name in names.split() if name in self.commands]
            with formatter.section(title):
                formatter.write_dl(
                    [(n, self.commands[n].get_short_help_str(_WHOLE)) for n in listed]
                )


def menu_and(*commands: Callable[..., None]) -> typer.Typer:
    word_the_help()
    app = typer.Typer(
        cls=_Grouped,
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
