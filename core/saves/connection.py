"""The connection to a save: its transactions, and what happens if its file is taken away.

A game that is being played keeps a copy of its save in memory. If the file is moved, deleted or
replaced, reading goes on from the copy, and writing is refused until it is saved elsewhere.
"""

import lzma
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

from ..base.errors import BadInput, SaveLost
from ..base.messages import Message, message
from ..files import folders
from ..files.in_use import InUse
from ..files.writing import write_bytes
from .busy_waiting import PatientConnection, is_busy

_FIRST_HASH = "(SELECT hash FROM steps ORDER BY id LIMIT 1)"
_MARKS = f"SELECT id, hash, {_FIRST_HASH} FROM facts, steps WHERE name = 'head' AND value = id"
# It still has the step that was our head, or another program has played on and thinned that away.
_SAME_GAME = f"""SELECT coalesce(
    (SELECT hash = :hash FROM steps WHERE id = :id),
    (SELECT max(id) FROM steps) > :id AND {_FIRST_HASH} = :first)"""


def connect(path: Path, mode: str) -> sqlite3.Connection:
    try:
        # A host opens its save in one thread, and then uses it only in another.
        database = sqlite3.connect(
            f"{path.absolute().as_uri()}?mode={mode}",
            timeout=0,
            factory=PatientConnection,
            uri=True,
            isolation_level=None,
            check_same_thread=False,
        )
        database.execute("PRAGMA trusted_schema = OFF")
    except sqlite3.Error as error:
        raise BadInput(message("file.unreadable", path=path, cause=error)) from None
    return database


def in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def write_save(path: Path, data: bytes, overwrite: bool) -> None:
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if os.path.exists(path) and not (path.is_file() or path.is_dir()):
            raise BadInput(message("save.not_ordinary", path=path))
        write_bytes(path, data, overwrite, private=True)
        # A journal left by a crash would be rolled back into the new file.
        Path(f"{os.path.realpath(path)}-journal").unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(message("file.unwritable", path=path, cause=error.strerror)) from None


class SaveConnection:
    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self._absolute = path, path.absolute()
        self._file = self._database = database  # the second is the copy while the file is lost
        self.on_lost: Callable[[SaveLost], None] | None = None  # may save it elsewhere
        self._in_use: InUse | None = None
        self._copy = b""
        self._marks: dict[str, object] = {}  # what `_SAME_GAME` knows the copy by
        self._last_seen: tuple[int, int] | None = None  # the file's size and time

    def hold(self) -> None:
        """For a game that is being played: no other command replaces the file until `close`."""
        try:
            self._in_use, self._last_seen = InUse(self._absolute), None
            self._take_copy()
        except (OSError, sqlite3.Error) as error:
            raise BadInput(message("file.unreadable", path=self.path, cause=error)) from None

    def close(self) -> None:
        self._database.close()
        self._file.close()
        if self._in_use:
            self._in_use.release()
        self._in_use, self._copy = None, b""

    def save_as(self, path: Path, overwrite: bool = False) -> None:
        """A save that is held goes on in that file, with all its past."""
        assert self._in_use is not None
        with suppress(OSError):
            if overwrite and os.path.samestat(path.stat(), self._in_use.file):
                self._in_use.release()
        write_save(path, self._copy, overwrite)
        database = connect(path, "rw")
        self.close()
        self.path, self._absolute = path, path.absolute()
        self._file = self._database = database
        self.hold()
        folders.remember(path)

    def insist_in_place(self) -> None:
        """Raises SaveLost if the file is lost, unless `on_lost` saves the game elsewhere."""
        self._last_seen = None
        if fate := self._check_file():
            spare = folders.fresh_save(self.path.stem.rstrip("0123456789").rstrip("-"))
            lost = SaveLost(message(f"save.lost_{fate}", path=self.path), spare, self.save_as)
            if not self.on_lost:
                raise lost
            self.on_lost(lost)

    def _take_copy(self) -> None:
        """The query comes first, since it waits for another program's write to end."""
        self._file.execute("BEGIN")
        try:
            id, hash, first = self._file.execute(_MARKS).fetchone()
            self._copy = self._file.serialize()
            self._marks = {"id": id, "hash": hash, "first": first}
        finally:
            self._file.execute("ROLLBACK")

    def _check_file(self) -> Literal["gone", "replaced"] | None:
        """Says what has become of a file that is lost, and reads from the copy while it is."""
        if not self._in_use or self._database.in_transaction:
            return None
        fate = self._fate(self._in_use.file)
        if not fate:
            self._database = self._file
        elif self._database is self._file:
            self._database = in_memory()
            self._database.deserialize(self._copy)
        return fate

    def _fate(self, ours: os.stat_result) -> Literal["gone", "replaced"] | None:
        try:
            found = self._absolute.stat()
        except OSError:
            return "gone"
        if not os.path.samestat(found, ours):
            return "replaced"
        if (seen := (found.st_size, found.st_mtime_ns)) == self._last_seen:
            return None
        # `cp` writes into the same file, and SQLite would go on trusting the pages that it has.
        try:
            self._file.execute("PRAGMA shrink_memory")
            if not self._file.execute(_SAME_GAME, self._marks).fetchone()[0]:
                return "replaced"
        except sqlite3.Error as error:
            return None if is_busy(error) else "replaced"
        self._last_seen = seen
        return None

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        self._check_file()
        try:
            yield self._database
        except (
            sqlite3.Error,
            zlib.error,
            lzma.LZMAError,
            msgspec.MsgspecError,
            ValueError,
            TypeError,
            LookupError,
            RecursionError,
        ) as error:
            if is_busy(error):
                raise BadInput(message("save.busy", path=self.path)) from None
            # Our own checks give a Message. A library's words are passed on as they are.
            cause = next((each for each in error.args if isinstance(each, Message)), error)
            raise BadInput(message("save.damaged_untouched", path=self.path, cause=cause)) from None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        self.insist_in_place()
        database = self._database
        try:
            database.execute("BEGIN IMMEDIATE")
            yield database
            database.execute("COMMIT")
        except sqlite3.Error as error:
            raise BadInput(message("file.unwritable", path=self.path, cause=error)) from None
        finally:
            if database.in_transaction:
                with suppress(sqlite3.Error):
                    database.execute("ROLLBACK")
        if self._in_use:
            # It is saved by this point, and must not be reported lost if the copying fails.
            with suppress(sqlite3.Error):
                self._take_copy()
