"""What opens each seat, and where a table's socket is. All of it is private to the user.

None of it is in the save, which can therefore be passed around, and cannot open a port.
"""

import hmac
import os
import re
import secrets
import socket
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from tigertally.core.base.errors import BadInput
from tigertally.core.files.folders import saves_folder
from tigertally.core.files.writing import write_bytes
from tigertally.core.multiplayer.shared_game import seating_of

from ..toolkit.text import tr

FORMAT = 1
_SYLLABLES = [c + v for c in "bdfghjkmnprstvyz" for v in "aeiou"]
_WORDS = 5  # of two syllables: 63 bits
_LONGEST_ADDRESS = 100  # bytes in the path of a socket


class Invitation(Struct, frozen=True):
    """Public keys, or else a passphrase."""

    keys: tuple[str, ...] = ()
    passphrase: str = ""

    def fits(self, typed: str) -> bool:
        """Letter case, and what is put between the words, make no difference."""
        ours, theirs = (re.sub(r"[\W_]", "", each.lower()) for each in (self.passphrase, typed))
        return bool(ours) and hmac.compare_digest(ours.encode(), theirs.encode(errors="replace"))


class Invitations(Struct):
    format: int = FORMAT
    title: str = ""
    save: str = ""
    listen: str = "127.0.0.1"
    port: int = 2222
    ssh: bool = True
    seats: dict[str, Invitation] = {}
    inode: tuple[int, int] | None = None  # of the save, with its device: a move keeps it

    def invite(
        self, seats: Iterable[str], keys: Mapping[str, tuple[str, ...]], renew: bool = False
    ) -> None:
        """A seat keeps what it had, unless it is given keys or its passphrase is renewed."""
        kept = {seat: each for seat, each in self.seats.items() if each.keys or not renew}
        self.seats = {
            seat: Invitation(keys[seat])
            if seat in keys
            else kept.get(seat) or Invitation(passphrase=_passphrase())
            for seat in seats
        }

    def belong_to(self, save: Path) -> None:
        self.save, self.inode = str(save.absolute()), _inode(save)


def _inode(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _passphrase() -> str:
    return "-".join(secrets.choice(_SYLLABLES) + secrets.choice(_SYLLABLES) for _ in range(_WORDS))


def _folder() -> Path:
    return saves_folder().parent / "tables"


def host_key_file() -> Path:
    return _folder() / "host_key"


def write_privately(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.parent.chmod(0o700)
    except OSError as error:
        raise BadInput(
            tr("{path}: cannot be written: {cause}", path=path, cause=error.strerror)
        ) from None
    write_bytes(path, data, True, private=True)


class TableAccess:
    """One game's invitations and socket."""

    def __init__(self, file: Path) -> None:
        self._file, self._socket = file, file.with_suffix(".sock")

    @classmethod
    def of(cls, token: str) -> "TableAccess":
        return cls(_folder() / f"{blake2b(token.encode(), digest_size=8).hexdigest()}.json")

    @classmethod
    def open_now(cls) -> list["TableAccess"]:
        every = [cls(path.with_suffix(".json")) for path in sorted(_folder().glob("*.sock"))]
        return [access for access in every if access.is_open()]

    def read(self) -> Invitations:
        try:
            found = msgspec.json.decode(self._file.read_bytes(), type=Invitations)
        except FileNotFoundError:
            return Invitations()
        except (OSError, msgspec.MsgspecError):
            found = Invitations(0)
        if found.format > FORMAT:
            raise BadInput(tr("{path}: is of a newer format; upgrade Tiger Tally", path=self._file))
        if found.format != FORMAT:
            raise BadInput(
                tr("{path}: cannot be read; delete it to get new invitations", path=self._file)
            )
        return found

    def is_of_another_file(self, save: Path) -> bool:
        """Whether that save is only a copy of the one that was hosted. The original is the file
        at the same path, or the same file at another."""
        invited = self.read()
        if not invited.save or _inode(save) in (invited.inode, _inode(Path(invited.save))):
            return False
        if invited.inode:
            return True
        # With only a path to go by, it has been moved unless the game is still there.
        with suppress(BadInput):
            seating = seating_of(Path(invited.save))
            return seating is not None and TableAccess.of(seating.token)._file == self._file
        return False

    def write(self, invitations: Invitations) -> None:
        write_privately(self._file, msgspec.json.encode(invitations))

    def connect(self) -> socket.socket | None:
        connection = socket.socket(socket.AF_UNIX)
        try:
            address = self._socket.resolve()
            # One left in the shared temporary folder could have been replaced by anyone.
            if address.parent.stat().st_uid == os.getuid():
                connection.connect(str(address))
                return connection
        except OSError:
            pass
        connection.close()
        return None

    def is_open(self) -> bool:
        if connection := self.connect():
            connection.close()
        return connection is not None

    def listen(self) -> socket.socket:
        """After `write`, which makes the folder private."""
        self.close()
        listener, address = socket.socket(socket.AF_UNIX), self._socket.resolve()
        try:
            if len(bytes(address)) > _LONGEST_ADDRESS:
                address = Path(tempfile.mkdtemp(prefix="tigertally-")) / "table"
                self._socket.symlink_to(address)
            listener.bind(str(address))
            address.chmod(0o600)
        except OSError as error:
            listener.close()
            raise BadInput(
                tr("{path}: cannot be made: {cause}", path=address, cause=error.strerror or error)
            ) from None
        return listener

    def close(self) -> None:
        with suppress(OSError):
            if self._socket.is_symlink() and self._socket.resolve().is_socket():
                self._socket.resolve().unlink()
                self._socket.resolve().parent.rmdir()
        with suppress(OSError):
            self._socket.unlink()
