"""The command line. A command imports heavy things only when it runs."""

import os
import sys
from collections.abc import Callable

import typer

from tigertally.core.base.errors import BadInput

from ..toolkit.text import tr
from . import (
    batches,
    bench,
    characters,
    editing,
    hosting,
    maps,
    playing,
    published_results,
    reference,
    settings,
    supply,
)
from .options import help_text
from .streams import guarded_streams


def _menu_and(*commands: Callable[..., None]) -> typer.Typer:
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


app = _menu_and(
    playing.play,
    playing.resume,
    bench.replay,
    bench.report,
    bench.rules,
    reference.inspect,
    reference.scenarios,
    reference.check,
    editing.edit,
    batches.sim,
    batches.compare,
    batches.sweep,
    published_results.figures,
    supply.supply,
    settings.settings,
)
# So that a negative value is not taken for an option.
app.command(context_settings={"ignore_unknown_options": True})(reference.odds)
app.command()(hosting.host)
app.command()(hosting.join)
for part in (maps, characters):
    part.register(app)


def _app_for(words: list[str]) -> typer.Typer:
    """Typer builds every command before it runs one, which would add a twentieth to a launch."""
    completing = "_TIGERTALLY_COMPLETE" in os.environ
    if completing or words[:1] not in ([], ["play"], ["resume"]):
        return app
    return _menu_and(playing.play, playing.resume)


def main() -> None:
    # A board game needs no BLAS threads, and starting them costs time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with guarded_streams():
        try:
            _app_for(sys.argv[1:])(prog_name="tigertally")
        except BadInput as error:
            for problem in map(str, error.messages):
                shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in problem)
                print(shown, file=sys.stderr)
            sys.exit(2)
