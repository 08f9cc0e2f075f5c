"""How much any one visitor may take. Each is far beyond what a person at a keyboard needs."""

import time

from tigertally.core.base.messages import message
from tigertally.core.seat.wire import WATCH

STRANGERS = 32  # connections that have not logged in; one more turns out the oldest
LOGIN_SECONDS = 60
PASSPHRASES, KEYS = 3, 12  # tried on one connection
FAILURES, FAILURES_A_SECOND = 10, 0.1  # logins from one address at one seat
SCREENS, WATCHERS = 3, 32  # at one seat; one more turns out the oldest
KEEPALIVE_SECONDS, KEEPALIVES = 15, 4
TYPED, TYPED_A_SECOND = 256 << 10, 16 << 10  # bytes
RESIZE = 64  # counts as this many bytes typed
REQUESTS, REQUESTS_A_SECOND = 300, 60
UNREAD = 32 << 20  # bytes waiting for a seat's process
COLUMNS, ROWS = 500, 200

CROWDED = message("hosting.crowded")


def screens_at(seat: str) -> int:
    return WATCHERS if seat == WATCH else SCREENS


class TokenBucket:
    """A bucket that refills steadily."""

    def __init__(self, most: float, a_second: float) -> None:
        self._most, self._rate = most, a_second
        self._left, self._at = most, time.monotonic()

    @property
    def left(self) -> float:
        return min(self._most, self._left + (time.monotonic() - self._at) * self._rate)

    def spend(self, amount: float = 1) -> bool:
        if (left := self.left) < amount:
            return False
        self._left, self._at = left - amount, time.monotonic()
        return True
