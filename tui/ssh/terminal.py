"""One SSH session: a pseudo-terminal with a seat's process on it, and nothing else."""

import asyncio
import fcntl
import os
import re
import socket
import struct
import subprocess
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh

from ..toolkit.text import tr
from . import limits

_RESTORE_TERMINAL = b"\x1b[<u\x1b[?1000;1003;1004;1006;2004;1049l\x1b[?7;25h"
_SETTING = re.compile(r"[A-Za-z0-9][\w.@+:-]{0,63}", re.ASCII)
_FROM_THE_CLIENT = "LANGUAGE", "LANG", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "COLORTERM", "NO_COLOR"
_FROM_THE_HOST = "PYTHONPATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "LD_LIBRARY_PATH"


class SeatSession(asyncssh.SSHServerSession[bytes]):
    """A command, a subsystem or a signal is refused by not being provided for."""

    def __init__(self, connect: Callable[[], socket.socket], ascii: bool) -> None:
        self._connect, self._ascii, self._loop = connect, ascii, asyncio.get_running_loop()
        self._process: subprocess.Popen[bytes] | None = None
        self._master, self._typed = -1, bytearray()
        self._allowance = limits.TokenBucket(limits.TYPED, limits.TYPED_A_SECOND)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        """It is what a plain `ssh` asks for. What it gets is the game."""
        return self._process is None

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is None:
            self._end(tr("a seat needs a terminal; use ssh -t"))
            return
        try:
            self._start()
        except OSError:
            self._end(tr("the host has no room for another screen"))

    def _start(self) -> None:
        self._master, slave = os.openpty()
        try:
            # Raw from the first, and never a controlling terminal: no key can send a signal.
            tty.setraw(slave)
            os.set_blocking(self._master, False)
            self._resize(*self._channel.get_terminal_size()[:2])
            with self._connect() as connection:
                module = f"{__package__}.seat_process"
                command = [sys.executable, "-P", "-m", module, str(connection.fileno())]
                command += ["--ascii"] if self._ascii else []
                self._process = subprocess.Popen(
                    command, stdin=slave, stdout=slave, stderr=slave,
                    pass_fds=[connection.fileno()], cwd="/", env=self._environment(),
                    start_new_session=True,
                )  # fmt: skip
        finally:
            os.close(slave)
        self.resume_writing()

    def _environment(self) -> dict[str, str]:
        sent = self._channel.get_environment()
        asked = {name: sent.get(name, "") for name in _FROM_THE_CLIENT}
        asked["TERM"] = self._channel.get_terminal_type() or ""
        return {
            **{name: os.environ[name] for name in _FROM_THE_HOST if name in os.environ},
            **{name: value for name, value in asked.items() if _SETTING.fullmatch(value)},
            "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1",
        }  # fmt: skip

    def _resize(self, columns: int, rows: int) -> None:
        size = min(rows, limits.ROWS) or 24, min(columns, limits.COLUMNS) or 80, 0, 0
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", *size))

    def terminal_size_changed(self, width: int, height: int, *_: Any) -> None:
        if self._process and self._within_limits(limits.RESIZE):
            self._resize(width, height)

    # From the keyboard.

    def _within_limits(self, size: int) -> bool:
        if self._allowance.spend(size) and len(self._typed) <= limits.TYPED:
            return True
        self._end(tr("too much input came too fast"))
        return False

    def data_received(self, data: bytes, datatype: object) -> None:
        if self._process and self._within_limits(len(data)):
            self._typed += data
            self._type()

    def _type(self) -> None:
        with suppress(OSError):
            del self._typed[: os.write(self._master, self._typed)]
        if self._typed:
            self._loop.add_writer(self._master, self._type)
        else:
            self._loop.remove_writer(self._master)

    def eof_received(self) -> bool:
        """The screen stays until the client goes, as under any SSH server."""
        return True

    # To the screen. A client that stops reading stops only its own process.

    def _show(self) -> None:
        try:
            data = os.read(self._master, 1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._end("", tidy=True)
        elif not self._channel.is_closing():
            self._channel.write(data)

    def pause_writing(self) -> None:
        if self._process:
            self._loop.remove_reader(self._master)

    def resume_writing(self) -> None:
        if self._process:
            self._loop.add_reader(self._master, self._show)

    # The end.

    def _end(self, why: str, tidy: bool = False) -> None:
        """Unless the process ended tidily, the client's terminal is put back for it."""
        was_drawing = self._process is not None and not tidy
        status = self._stop(tidy)
        if not self._channel.is_closing():
            if was_drawing:
                self._channel.write(_RESTORE_TERMINAL)
            if why:
                self._channel.write(tr("Tiger Tally: {reason}.", reason=why).encode() + b"\r\n")
            self._channel.exit(1 if why else status)

    def _stop(self, tidy: bool = False) -> int:
        process, self._process, status = self._process, None, 0
        if self._master >= 0:
            self._loop.remove_reader(self._master)
            self._loop.remove_writer(self._master)
            os.close(self._master)
            self._master = -1
        if process:
            # One that has closed its terminal is at its very last instructions.
            with suppress(subprocess.TimeoutExpired):
                status = abs(process.wait(0.05 * tidy))
            process.kill()
            self._loop.run_in_executor(None, process.wait)
        return status

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop()
