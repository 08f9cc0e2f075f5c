"""One person's place at a shared table: what he was last told, and what he may ask."""

import time
from collections import deque
from collections.abc import Callable

from ..base.errors import BadInput
from . import wire


class TableConnection:
    """Whoever carries the messages calls `receive`, from any thread."""

    def __init__(self, ask: Callable[[wire.Request], wire.Answer], shared_screen: bool = False):
        self._ask, self.shared_screen = ask, shared_screen
        self.kind = self.seat = self.farewell = ""
        self.sight, self.company = wire.Sight(0, b"", b""), wire.Company()
        self.notices: deque[str] = deque(maxlen=8)
        self.on_news: Callable[[], None] = lambda: None
        self.on_commit: Callable[[], None] = lambda: None
        self._told_at = 0.0

    def receive(self, message: wire.Told) -> None:
        match message:
            case wire.Welcome():
                self.kind, self.seat = message.kind, message.seat
            case wire.Sight():
                self.sight = message
            case wire.Company():
                self._told_at, self.company = time.monotonic(), message
            case wire.Notice():
                self.notices.append(message.text)
            case wire.Farewell():
                self.farewell = self.farewell or message.why
        self.on_news()

    def ask(self, request: wire.Request) -> bytes:
        """Whatever the request changed has been received by the time this returns."""
        answer = self._ask(request)
        if answer.refusal:
            raise BadInput(answer.refusal)
        return answer.data

    def seconds_left(self) -> float | None:
        company = self.company
        if company.seconds is None or not company.ticking:
            return company.seconds
        return max(0.0, company.seconds - (time.monotonic() - self._told_at))
