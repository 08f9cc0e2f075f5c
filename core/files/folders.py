"""Where a user's games are kept, and which was played last."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_data_path

from ..base.errors import BadInput
from ..base.messages import message
from .writing import write_bytes

SUFFIX = ".tally"


def saves_folder() -> Path:
    return user_data_path("tigertally", appauthor=False) / "saves"


def fresh_save(scenario: str) -> Path:
    return _fresh(saves_folder(), Path(scenario).stem, SUFFIX)


def fresh_finding(name: str, *suffixes: str, folder: Path | None = None) -> Path:
    """For a file that a search writes. Its name is free with each of the suffixes."""
    return _fresh(made(folder or saves_folder().parent / "findings"), name, *suffixes)


def made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadInput(message("file.unwritable", path=folder, cause=error.strerror)) from None
    return folder


def _fresh(folder: Path, name: str, *suffixes: str) -> Path:
    stem = re.sub(r"[^\w-]+", "-", name)[:40] or "game"
    paths = ([folder / f"{stem}-{number}{each}" for each in suffixes] for number in count(1))
    return next(same[0] for same in paths if not any(map(os.path.lexists, same)))


def _pointer() -> Path:
    return saves_folder().parent / "latest"


def remember(path: Path) -> None:
    """So that `resume` finds a game saved outside the usual folder. It is only a convenience."""
    with suppress(OSError, BadInput):
        _pointer().parent.mkdir(parents=True, exist_ok=True)
        write_bytes(_pointer(), str(path.absolute()).encode("utf-8", "surrogateescape"), True)


def save_named(path: Path) -> Path:
    """A name that is no file here may be that of a save in the usual folder."""
    usual = [saves_folder() / f"{path}{suffix}" for suffix in ("", SUFFIX)]
    found = [each for each in usual if os.path.isfile(each)] if len(path.parts) == 1 else []
    return found[0] if found and not os.path.lexists(path) else path


def recent_saves() -> list[Path]:
    """The last opened first, and then the rest from the newest."""
    dated = []
    with suppress(OSError):
        dated = [(path.stat().st_mtime_ns, path) for path in saves_folder().glob(f"*{SUFFIX}")]
    paths = [path for _, path in sorted(dated, reverse=True)]
    with suppress(OSError, ValueError):
        last = Path(_pointer().read_text("utf-8", "surrogateescape"))
        if last.is_file():
            return [last, *(path for path in paths if path != last)]
    return paths
