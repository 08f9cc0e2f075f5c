"""What is printed once the screen has closed: where the game is, and how to go on with it."""

import os
import shlex
from pathlib import Path

_opened: list[Path] = []


def program() -> str:
    """As the player types it: one who uses ./run has no `tigertally` on his PATH."""
    return shlex.quote(os.environ.get("TIGERTALLY_COMMAND") or "tigertally")


def note_save(path: Path | None) -> None:
    _opened[:] = [path] if path else []


def print_parting() -> None:
    """Of the last game that was opened, if any was."""
    from tigertally.core.store.folders import save_named

    if not _opened:
        return
    path = _opened.pop()
    name = path.stem if save_named(Path(path.stem)) == path else str(path)
    for line in (f"Saved in {path}", f"To go on: {program()} resume {shlex.quote(name)}"):
        print("".join(char if char.isprintable() else "?" for char in line))
