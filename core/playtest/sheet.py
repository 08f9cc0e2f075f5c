"""Batches as a CSV file, a game to a row."""

import csv
import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import astuple

from ..base.errors import BadInput
from .batch import Batch
from .record import SideRecord

_GAME = ("seed", "winner", "ending", "turns", "cards", "hash")


def check_sheet(path: Path, overwrite: bool) -> None:
    """Refuses now what could not be written once the games are played."""
    try:
        new = not os.path.lexists(path)
        if path.is_file() and path.stat().st_size and not overwrite:
            raise BadInput(f"{path}: already exists; name another file, or add --overwrite")
        if not path.is_fifo():  # its reader would take our closing it for the end
            path.open("a").close()
        if new:
            path.unlink()
    except OSError as error:
        raise _unwritable(path, error) from None


def write_sheet(
    path: Path, batches: Sequence[Batch], column: str = "", names: Sequence[str] = ()
) -> None:
    """With several batches, one more column gives each row its batch's name."""
    sides = batches[0].trial.sides
    columns = [f"{side}_{name}" for side in sides for name in SideRecord.__struct_fields__]
    try:
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            sheet = csv.writer(file)
            sheet.writerow([*_GAME, *columns, "scenario", "changes", *filter(None, [column])])
            for number, batch in enumerate(batches):
                about = batch.trial.setup.title, batch.trial.label, *names[number : number + 1]
                for game in batch.games:
                    counts = [value for side in sides for value in astuple(game.sides[side])]
                    facts = [getattr(game, name) for name in _GAME]
                    sheet.writerow([*facts, *counts, *map(_as_text, about)])
    except OSError as error:
        raise _unwritable(path, error) from None


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    formula = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if formula and not text.removeprefix("-").isdecimal() else text


def _unwritable(path: Path, error: OSError) -> BadInput:
    return BadInput(f"{path}: cannot be written: {error.strerror}")
