"""Writes a user's file whole or not at all, and never over another unasked."""

import os
import stat
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryFile

from ..base.errors import BadInput, FileTaken
from ..base.messages import message
from .in_use import is_in_use


def insist_on_room(path: Path, overwrite: bool) -> None:
    """Refuses what the writers would, so that a command can fail before its work."""
    if os.path.isdir(path) or not path.name:
        raise BadInput(message("file.name_a_file", path=path))
    if os.path.lexists(path) and not overwrite:
        raise FileTaken(message("file.exists", path=path))
    if is_in_use(path):
        raise BadInput(message("file.in_use", path=path))


def insist_on_writing(path: Path, overwrite: bool) -> None:
    """The same, and that its folder can take it, for a command whose work is long."""
    insist_on_room(path, overwrite)
    try:
        if path.is_file() or not path.exists():
            TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
    except OSError as error:
        raise BadInput(message("file.unwritable", path=path, cause=error.strerror)) from None


def write_text(path: Path, text: str, overwrite: bool) -> None:
    write_bytes(path, text.encode(), overwrite)


def write_bytes(path: Path, data: bytes, overwrite: bool, private: bool = False) -> None:
    """A file that is replaced keeps its mode, and a symlink goes on leading to it. A new one that
    is `private` can be read only by its owner."""
    insist_on_room(path, overwrite)
    try:
        old = _status(path)
        if old and not stat.S_ISREG(old.st_mode):
            # A pipe or a device has nothing to lose, and must not be replaced by a file.
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{target.name[:40]}.{token_hex(4)}")
        try:
            _write_draft(draft, data, old, private)
            insist_on_room(path, overwrite)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise BadInput(message("file.unwritable", path=path, cause=error.strerror)) from None
    _sync_folder(target.parent)


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _write_draft(draft: Path, data: bytes, old: os.stat_result | None, private: bool) -> None:
    mode = 0o600 if private or old else 0o666
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        file.write(data)
        file.flush()
        if old:
            # Not everyone may give a file away, and not every file system has owners and modes.
            for owner in (-1, old.st_uid):
                with suppress(OSError):
                    os.fchown(file.fileno(), owner, old.st_gid)
            with suppress(OSError):
                os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode))
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """The file is in place by then, so a folder that cannot be synced is no failure."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
