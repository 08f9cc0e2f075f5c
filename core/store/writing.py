"""Writes a user's file whole or not at all, and never over another unasked."""

import os
from contextlib import suppress
from pathlib import Path

from ..base.errors import BadInput, Taken


def write_text(path: Path, text: str, overwrite: bool) -> None:
    write_bytes(path, text.encode(), overwrite)


def write_bytes(path: Path, data: bytes, overwrite: bool, private: bool = False) -> None:
    if os.path.isdir(path) or not path.name:
        raise BadInput(f"{path}: is a folder; name a file")
    if os.path.lexists(path) and not overwrite:
        raise Taken(f"{path}: already exists; name another file, or add --overwrite")
    draft = path.with_name(f".{path.name[:40]}.{os.getpid()}")
    try:
        draft.touch(0o600 if private else 0o666)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None
