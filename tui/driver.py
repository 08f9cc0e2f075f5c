"""Textual's terminal driver, made to survive stray bytes and to notice a closed terminal."""

import os
import select
import time
from codecs import getincrementaldecoder

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

HUNG_UP = 129  # the status of a process that SIGHUP ended
_IDLE, _EAGER = 0.1, 0.01  # seconds between polls; just after input, so that Esc is prompt
_EAGER_FOR = 0.3


class SturdyDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        parser = XTermParser(self._debug)
        decode = getincrementaldecoder("utf-8")("replace").decode
        heard = 0.0
        while not self.exit_event.is_set():
            eager = time.monotonic() - heard < _EAGER_FOR
            text = ""
            if select.select([self.fileno], [], [], _EAGER if eager else _IDLE)[0]:
                text, heard = decode(self._read()), time.monotonic()
            try:
                for message in (*(parser.feed(text) if text else ()), *parser.tick()):
                    self.process_message(message)
            except Exception:
                # A malformed escape sequence must cost a key at most, never the game.
                parser = XTermParser(self._debug)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 4096)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        if not data:
            # Everything is saved already, and a tidy exit could hang on the dead terminal.
            os._exit(HUNG_UP)
        return data
