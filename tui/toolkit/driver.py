"""Textual's terminal driver, made to survive stray bytes and to notice a closed terminal."""

import os
import re
import select
import signal
import time
from codecs import getincrementaldecoder
from functools import lru_cache

from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key, Resize
from textual.geometry import Size

from .textual_internals import new_parser, terminal_size

HUNG_UP = 129  # the status of a process that SIGHUP ended
_IDLE, _EAGER = 0.1, 0.01  # seconds between polls; just after input, so that Esc is prompt
_EAGER_FOR = 0.3

_OLD_MOUSE = re.compile(rb"\x1b\[M(.)(.)(.)", re.DOTALL)
_STRING = rb"[\]PX^_][^\x00-\x1f]"  # a terminal's answer in words, such as its colours
# A control sequence, a string, a function key, a character set, or a key held with Alt.
_SEQUENCE = re.compile(
    rb"\x1b(?:\[\[?[ -?]*[@-~]?|%b*(?:\x07|\x1b\\)?|[NO][0-?]*[@-~]|[#%%(-+][0-~]"
    rb"|[\t\r -\x7f]|[\xc0-\xff][\x80-\xbf]*)" % _STRING
)
_UNFINISHED = re.compile(
    rb"\x1b(\[(M.{0,2}|\[|[ -?]{0,4096})|O[0-?]{0,8}|%b{0,4096}\x1b?)?\Z" % _STRING, re.DOTALL
)
_SENT_AS_A_SEQUENCE = re.compile(
    r"(ctrl\+)?(shift\+)?(up|down|left|right|home|end|insert|delete|page(up|down)|f(\d|1[0-2]))"
    r"|(ctrl\+|shift\+)+(tab|enter|space|backspace|escape)"
)
_KEYPAD = re.compile(rb"\x1bO[Mj-y]")
_KITTY_MODE = re.compile(r"\x1b\[[<>]\d*u")
_PASTE, _PASTE_END, _FOCUS = b"\x1b[200~", b"\x1b[201~", "\x1b[I"
_PASTE_PAUSE, _LONGEST_KEY = 1.0, 16  # seconds; bytes


class InputFilter:
    """Turns the terminal's bytes into text that Textual will not mistake for keys.

    Textual types out a sequence that it does not know, and here a space commits a turn.
    """

    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._held, self._pasting = b"", False

    def feed(self, data: bytes, pause: float) -> str:
        """`pause` is the time since the bytes before."""
        data, self._held = self._held + data, b""
        # A lone key after a silence is a person: the end of the paste was lost.
        if self._pasting and pause > _PASTE_PAUSE and len(data) <= _LONGEST_KEY:
            data = data if _PASTE_END in data else _PASTE_END + data
        if unfinished := _UNFINISHED.search(data):
            data, self._held = data[: unfinished.start()], unfinished[0]
        if _PASTE in data or _PASTE_END in data:
            self._pasting = data.rfind(_PASTE) > data.rfind(_PASTE_END)
        data = _OLD_MOUSE.sub(_new_mouse, data)
        return self._decode(_SEQUENCE.sub(lambda found: found[0] * _is_known(found[0]), data))

    def flush(self) -> str:
        """Nothing has followed. A lone escape is the key; the start of a sequence may wait."""
        if self._held != b"\x1b":
            return ""
        return self._decode(self.drop())

    def drop(self) -> bytes:
        held, self._held = self._held, b""
        return held


def _new_mouse(report: re.Match[bytes]) -> bytes:
    """GNU Screen and old terminals send a button and a place as three raw bytes."""
    button, x, y = (byte[0] - 32 for byte in report.groups())
    if button < 0 or button & 3 == 3 or min(x, y) < 1:
        return b""
    return b"\x1b[<%d;%d;%dM" % (button, x, y)


@lru_cache(256)
def _is_known(sequence: bytes) -> bool:
    """Textual types out an unknown one as soon as another follows it, takes the number in some
    for a letter, and reports a modifier pressed alone as a key."""
    try:
        messages = list(new_parser().feed(sequence.decode() + _FOCUS))
    except Exception:
        return False
    keys = [message.key for message in messages if isinstance(message, Key)]
    if len(keys) == 1:
        return bool(_SENT_AS_A_SEQUENCE.fullmatch(keys[0]) or _KEYPAD.fullmatch(sequence))
    return not keys


class TerminalDriver(LinuxDriver):
    def write(self, data: str) -> None:
        """Kitty's keyboard mode stays off: in it, Textual loses a phrase from an input method."""
        if not _KITTY_MODE.fullmatch(data):
            super().write(data)

    def start_application_mode(self) -> None:
        self._known_size = terminal_size(self)
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # The input thread polls for the size instead. A bare handler can interrupt itself and
        # post an old size last, and the loop's own drops signals during a burst of keys.
        signal.signal(signal.SIGWINCH, signal.SIG_DFL)

    def _notice_a_new_size(self) -> None:
        if (size := terminal_size(self)) != self._known_size:
            self._known_size = size
            self.process_message(Resize(Size(*size), Size(*size)))

    def run_input_thread(self) -> None:
        parser, input_filter = new_parser(), InputFilter()
        last_input = 0.0
        while not self.exit_event.is_set():
            self._notice_a_new_size()
            eager = time.monotonic() - last_input < _EAGER_FOR
            if select.select([self.fileno], [], [], _EAGER if eager else _IDLE)[0]:
                now = time.monotonic()
                text, last_input = input_filter.feed(self._read(), now - last_input), now
            else:
                text = input_filter.flush()
                if not eager:
                    input_filter.drop()
            try:
                for message in (*(parser.feed(text) if text else ()), *parser.tick()):
                    self.process_message(message)
            except Exception:
                # A malformed escape sequence must cost a key at most, never the game.
                parser = new_parser()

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
