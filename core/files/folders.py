"""Where a user's games are kept, and which was played last."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from ..base.errors import BadInput
from .writing import write_bytes

SUFFIX = ".tally"


def saves_folder() -> Path:
    return user_data_path("tigertally", appauthor=False) / "saves"


def fresh_save(scenario: str) -> Path:
    stem = re.sub(r"[^\w-]+", "-", Path(scenario).stem)[:40] or "game"
    paths = (saves_folder() / f"{stem}-{number}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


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
