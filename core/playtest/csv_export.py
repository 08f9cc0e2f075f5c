"""Batches as a CSV file, a game to a row."""

import csv
import io
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from msgspec.structs import astuple

from ..base.errors import BadInput
from ..base.messages import message
from ..files.writing import insist_on_room, write_bytes
from .batch import Batch
from .record import SideRecord

_GAME = ("seed", "winner", "ending", "turns", "cards", "hash")


def check_csv(path: Path, overwrite: bool) -> None:
    """Refuses now what could not be written once the games are played."""
    try:
        if not _is_stream(path):
            insist_on_room(path, overwrite or _is_empty(path))
            TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
        # A pipe's reader would take our closing it for the end.
        if os.path.lexists(path) and not path.is_fifo():
            with suppress(FileNotFoundError):
                os.close(os.open(path, os.O_WRONLY | os.O_APPEND))
    except OSError as error:
        raise _unwritable(path, error) from None


def write_csv(
    path: Path,
    overwrite: bool,
    batches: Sequence[Batch],
    column: str = "",
    names: Sequence[str] = (),
) -> None:
    """With several batches, one more column gives each row its batch's name."""
    if not (batches[0].games or _is_empty(path)):
        return  # a batch that was cut short before its first game replaces nothing
    sides = batches[0].trial.sides
    columns = [f"{side}_{name}" for side in sides for name in SideRecord.__struct_fields__]
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow([*_GAME, *columns, "scenario", "changes", *filter(None, [column])])
    for number, batch in enumerate(batches):
        about = batch.trial.setup.title, batch.trial.label, *names[number : number + 1]
        for game in batch.games:
            counts = [value for side in sides for value in astuple(game.sides[side])]
            facts = [getattr(game, name) for name in _GAME]
            writer.writerow([*facts, *counts, *map(_as_text, about)])
    data = text.getvalue().encode(errors="replace")
    try:
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            write_bytes(path, data, overwrite or _is_empty(path))
    except OSError as error:
        raise _unwritable(path, error) from None


def _is_stream(path: Path) -> bool:
    """Such as a pipe, or /dev/stdout even when that leads to a file: it is never replaced."""
    descriptor = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/"))
    return path.exists() and (descriptor or not (path.is_file() or path.is_dir()))


def _is_empty(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    formula = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if formula and not text.removeprefix("-").isdecimal() else text


def _unwritable(path: Path, error: OSError) -> BadInput:
    return BadInput(message("playtest.csv_unwritable", path=path, cause=error.strerror))
