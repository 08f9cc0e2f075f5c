"""What is printed once the screen has closed: where the game is, and how to go on with it."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from tigertally.core.base.errors import BadInput, SaveLost

from ..toolkit.text import tr

if TYPE_CHECKING:
    from tigertally.core.saves.save_file import SaveFile

_opened: list["SaveFile"] = []


def program() -> str:
    """As the player types it: one who uses ./run has no `tigertally` on his PATH."""
    return shlex.quote(os.environ.get("TIGERTALLY_COMMAND") or "tigertally")


def printable(line: str) -> str:
    return "".join(char if char.isprintable() or char == "\xa0" else "?" for char in line)


def note_save(save: "SaveFile | None") -> None:
    _opened[:] = [save] if save else []


def print_exit_message() -> None:
    """Of the last game that was opened, if any was. One whose file has gone is saved afresh."""
    from tigertally.core.files.folders import save_named

    if not _opened:
        return
    save = _opened.pop()
    save.on_lost = None
    try:
        save.insist_in_place()
    except SaveLost as lost:
        print(printable(str(lost)))
        try:
            lost.save_as(lost.spare, False)
        except BadInput as error:
            raise BadInput(tr("the game could not be saved elsewhere"), *error.messages) from None
    path = save.path
    name = path.stem if save_named(Path(path.stem)) == path else str(path)
    print(printable(tr("Saved in {path}", path=path)))
    print(printable(tr("To go on: {command}", command=f"{program()} resume {shlex.quote(name)}")))
