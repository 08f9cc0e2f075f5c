"""The faults that any file may have, whatever it should hold."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..base.errors import BadInput


@contextmanager
def reading(path: Path, what: str = "file") -> Iterator[os.stat_result]:
    """Refuses all but an ordinary file, since a pipe or a device could be read for ever."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            folder = stat.S_ISDIR(status.st_mode)
            raise BadInput(f"{path}: {'is a folder' if folder else 'is not an ordinary file'}")
        yield status
    except (FileNotFoundError, NotADirectoryError):
        raise BadInput(f"{path}: no such {what}") from None
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
