"""Marks a file as open in a running game, so that no other command replaces it.

The mark is a lock on one byte, which ends with its process however that ends. It is an "open file
description" lock, since SQLite drops the ordinary kind, and on NFS flock would block SQLite's own.
Without Linux, or on a file system that has no locks, nothing is marked.
"""

import os
import struct
import sys
import weakref
from contextlib import suppress
from pathlib import Path

_FLOCK = struct.Struct("hhqqi4x")  # type, whence, start, length, pid
_BYTE = 1 << 40  # far past those that SQLite locks

if sys.platform == "linux":
    import fcntl


class InUse:
    def __init__(self, path: Path) -> None:
        descriptor = os.open(path, os.O_RDONLY)
        self.release = weakref.finalize(self, os.close, descriptor)
        self.file = os.fstat(descriptor)
        if sys.platform == "linux":
            with suppress(OSError):
                lock = _FLOCK.pack(fcntl.F_RDLCK, os.SEEK_SET, _BYTE, 1, 0)
                fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, lock)


def is_in_use(path: Path) -> bool:
    if sys.platform == "linux" and os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            lock = _FLOCK.pack(fcntl.F_WRLCK, os.SEEK_SET, _BYTE, 1, 0)
            found: int = _FLOCK.unpack(fcntl.fcntl(file, fcntl.F_OFD_GETLK, lock))[0]
            return found != fcntl.F_UNLCK
    return False
