"""Standard output and error that may fail: on a full disk, or in a pipe that nobody reads."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from ..toolkit.text import tr

_UNWRITABLE = 2  # as for any other file that cannot be written
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
_PIPE_CLOSED = 141  # what a shell reports of a program that SIGPIPE has ended


class _OutputLost(SystemExit):
    """Not an OSError, which Typer, Rich and the readers of files would each take for their own."""


class _GuardedFile(io.FileIO):
    """Keeps its first error, and drops all that is written from then on."""

    error: OSError | None = None
    vital = False  # the command stops when it fails

    def write(self, data: Any, /) -> int:
        if self.error is None:
            try:
                return super().write(data)
            except OSError as error:
                self.error = error
                if self.vital:
                    raise _OutputLost from None
        return len(data)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Lost output ends a command with a status that says so. A lost message changes nothing."""
    before = sys.stdout, sys.stderr
    sys.stdout, file = _guarded(sys.stdout, sys.__stdout__)
    sys.stderr, _ = _guarded(sys.stderr, sys.__stderr__)
    if file:
        file.vital = True
    try:
        yield
    except OSError as error:
        # Libraries have files of their own, such as the locks of a pool of workers.
        if error.errno in _NO_ROOM:
            problem = tr("a working file cannot be written: {cause}", cause=error.strerror)
        elif error.errno == errno.ENOENT and not (error.filename or _has_temporary_folder()):
            problem = tr(
                "a working file cannot be written: no temporary folder takes one; "
                "make room, or name a folder in TMPDIR"
            )
        else:
            raise
        print(problem, file=sys.stderr)
        sys.exit(_UNWRITABLE)
    finally:
        try:
            with suppress(_OutputLost):
                sys.stdout.flush()
            if file and file.error:
                if file.error.errno == errno.EPIPE:
                    sys.exit(_PIPE_CLOSED)
                cause = file.error.strerror
                print(tr("the output cannot be written: {cause}", cause=cause), file=sys.stderr)
                sys.exit(_UNWRITABLE)
        finally:
            sys.stderr.flush()
            sys.stdout, sys.stderr = before


def _has_temporary_folder() -> bool:
    import tempfile

    try:
        tempfile.gettempdir()
    except FileNotFoundError:
        return False
    return True


def _guarded(stream: TextIO | None, original: TextIO | None) -> tuple[TextIO, _GuardedFile | None]:
    if stream is None:
        # It was closed before we began. Writes to a read-only descriptor fail in the same way.
        file = _GuardedFile(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
        return io.TextIOWrapper(io.BufferedWriter(file), "utf-8", "replace"), file
    if not isinstance(stream, io.TextIOWrapper):
        return stream, None
    stream.reconfigure(errors="replace")
    if stream is not original or stream.isatty():
        return stream, None
    file = _GuardedFile(stream.fileno(), "w", closefd=False)
    promptly = stream.line_buffering or stream.write_through
    text = io.TextIOWrapper(io.BufferedWriter(file), stream.encoding, "replace", None, promptly)
    return text, file
