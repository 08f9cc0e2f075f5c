"""The command line. A command imports heavy things only when it runs."""

import os
import sys

import typer

from tigertally.core.base.errors import BadInput

from .language import choose_language
from .streams import guarded_streams


def _app_for(words: list[str]) -> typer.Typer:
    """Typer builds every command before it runs one, which would add a tenth to a launch."""
    from . import playing
    from .root import menu_and

    completing = "_TIGERTALLY_COMPLETE" in os.environ
    if completing or words[:1] not in ([], ["play"], ["resume"]):
        from .commands import app

        return app
    return menu_and(playing.play, playing.resume)


def main() -> None:
    # A board game needs no BLAS threads, and starting them costs time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with guarded_streams():
        try:
            words = choose_language(sys.argv[1:])
            _app_for(words)(words, prog_name="tigertally")
        except BadInput as error:
            for problem in map(str, error.messages):
                shown = "".join(
                    c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in problem
                )
                print(shown, file=sys.stderr)
            sys.exit(2)
