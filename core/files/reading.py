"""The faults that any file may have, whatever it should hold."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..base.errors import BadInput
from ..base.messages import Message, message


@contextmanager
def reading(path: Path, missing: Message | None = None) -> Iterator[os.stat_result]:
    """Refuses all but an ordinary file, since a pipe or a device could be read for ever."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            folder = stat.S_ISDIR(status.st_mode)
            raise BadInput(message("file.is_folder" if folder else "file.not_ordinary", path=path))
        yield status
    except (FileNotFoundError, NotADirectoryError):
        raise BadInput(missing or message("file.missing", path=path)) from None
    except OSError as error:
        raise BadInput(message("file.unreadable", path=path, cause=error.strerror)) from None
