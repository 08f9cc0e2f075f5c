"""Typer has most of its own words in English only, so they are translated on the way out."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import typer
from typer.core import TyperGroup

from tigertally.core.base import language
from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import verbatim

from ..toolkit.text import Phrase, tr, tr_data

_USAGE_ERROR: Any = typer.BadParameter.__base__  # which Typer does not export
_ERRORS = (
    (r"No such command '(?P<word>.*?)'\.", Phrase("There is no command {word!r}.")),
    (r"No such option:? '?(?P<word>[^\s']+)", Phrase("There is no option {word}.")),
    (r"Missing (?:argument|option) (?P<word>'.*?')", Phrase("{word} is needed.")),
    (r"Option (?P<word>'.*?') requires", Phrase("{word} needs a value.")),
    (r"Invalid value for (?P<word>[^:]+):", Phrase("That is not a value for {word}.")),
    (r"Got unexpected extra \S+ (?P<word>\(.*\))", Phrase("There is too much: {word}.")),
)
_OFFERED = r"(?:Did you mean|Possible options:) (.*)[?)]$"


@cache
def word_the_help() -> None:
    context: Any = TyperGroup.context_class
    english: Any = context.formatter_class

    class Formatter(english):  # type: ignore[misc]
        def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
            super().write_usage(prog, args, prefix or tr("Usage:") + " ")

        def write_dl(self, rows: Sequence[tuple[str, str]], *more: Any) -> None:
            super().write_dl([(term, tr_data(text)) for term, text in rows], *more)

    context.formatter_class = Formatter


@contextmanager
def worded_errors() -> Iterator[None]:
    try:
        yield
    except _USAGE_ERROR as error:
        said = error.format_message()
        for pattern, phrase in _ERRORS if language.current() is not language.ENGLISH else ():
            if found := re.match(pattern, said):
                parts = [phrase(**found.groupdict())]
                if offered := re.search(_OFFERED, said):
                    parts.append(tr("Perhaps: {words}.", words=offered[1]))
                command = error.ctx.command_path if error.ctx else "tigertally"
                parts.append(tr("See {command}.", command=f"{command} --help"))
                raise BadInput(verbatim(" ".join(parts))) from None
        raise
