"""Runs a program on a real pseudo-terminal, and reads its screen through pyte."""

import fcntl
import json
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

TALLY = sys.executable, "-c", "from tigertally.tui.cli import main; main()"
PATIENCE = 60  # seconds; only a failing test waits this long
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, ESCAPE, BACKSPACE = "\r", "\x1b", "\x7f"
# Taking the terminal happens after exec, since code between fork and exec is unsafe with threads.
_TAKE_TERMINAL = (
    "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)
_NOT_INHERITED = ("LC_", "LANG", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "TEXTUAL", "TERM", "TMUX")


class Terminal:
    def __init__(self, *args, size=(80, 24), env=None, program=TALLY, controlling=True):
        """Without `controlling`, closing the terminal sends the program no SIGHUP."""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = bytearray()
        self.master, slave = os.openpty()
        self._set_size(*size)
        kept = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
        take = (sys.executable, "-S", "-E", "-c", _TAKE_TERMINAL) if controlling else ()
        self.process = subprocess.Popen(
            [*take, *program, *map(str, args)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=kept | {"TERM": "xterm-256color", "LANG": "en_US.UTF-8"} | (env or {}),
            start_new_session=True,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def _set_size(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._set_size(width, height)

    def send(self, *keys):
        data = b"".join(key if isinstance(key, bytes) else key.encode() for key in keys)
        while data:
            data = data[os.write(self.master, data[:512]) :]
            self.read(0)
        return self

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def signal(self, number=signal.SIGTERM):
        self.process.send_signal(number)

    def read(self, seconds):
        """Takes what has been written, waiting this long for something. Returns how many bytes."""
        if self.master is None or not select.select([self.master], [], [], seconds)[0]:
            return 0
        try:
            data = os.read(self.master, 1 << 16)
        except OSError:
            return 0
        self.feed(data)
        return len(data)

    def feed(self, data):
        self.output += data
        self._stream.feed(data)

    def drain(self, quiet=0.3):
        """Reads until nothing has come for this long. Returns how many bytes."""
        total, deadline = 0, time.monotonic() + PATIENCE
        while count := self.read(quiet):
            total += count
            assert time.monotonic() < deadline, "it never stops writing"
        return total

    @property
    def text(self):
        rows, columns = self.screen.buffer, range(self.screen.columns)
        return "\n".join(
            "".join([rows[y][x].data for x in columns]).rstrip() for y in range(self.screen.lines)
        )

    def cells(self):
        rows = self.screen.buffer
        return [rows[y][x] for y in range(self.screen.lines) for x in range(self.screen.columns)]

    def wait_until(self, holds, what="the screen that was expected"):
        deadline = time.monotonic() + PATIENCE
        while not (found := holds()):
            if not self.read(0.05):
                assert self.process.poll() is None, f"it ended before {what}\n{self.text}"
            assert time.monotonic() < deadline, f"never saw {what}\n{self.text}"
        return found

    def wait_for(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.text), repr(pattern))

    def wait_for_exit(self, seconds=PATIENCE):
        """Its status; negative if a signal killed it."""
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running after {seconds} s\n{self.text}"
            if not self.read(0.01):
                time.sleep(0.005)
        self.drain(0)
        return self.process.returncode

    def left_a_process(self):
        """It led its own group, so anything that it started is found there."""
        try:
            os.killpg(self.process.pid, 0)
        except ProcessLookupError:
            return False
        return True


def inspect(save):
    done = subprocess.run(
        [*TALLY, "inspect", str(save), "--json"], capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
