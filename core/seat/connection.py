"""One person's connection to a shared table: what he was last told, and what he may ask."""

import time
from collections import deque
from collections.abc import Callable
from typing import assert_never

from ..base.errors import BadInput
from ..base.messages import Message
from . import wire


class TableConnection:
    """Whoever carries the packets calls `receive`, from any thread."""

    def __init__(self, ask: Callable[[wire.Request], wire.Answer], shared_screen: bool = False):
        self._ask, self.shared_screen = ask, shared_screen
        self.kind = self.seat = ""
        self.farewell: Message | None = None
        self.sight, self.company = wire.Sight(0, b"", b""), wire.Company()
        self.notices: deque[Message] = deque(maxlen=8)
        self.on_news: Callable[[], None] = lambda: None
        self.on_commit: Callable[[], None] = lambda: None
        self._told_at = 0.0

    def receive(self, packet: wire.Told) -> None:
        match packet:
            case wire.Welcome():
                self.kind, self.seat = packet.kind, packet.seat
            case wire.Sight():
                self.sight = packet
            case wire.Company():
                self._told_at, self.company = time.monotonic(), packet
            case wire.Notice():
                self.notices.append(packet.text)
            case wire.Farewell():
                self.farewell = self.farewell or packet.why
            case wire.Answer():
                pass  # it goes to whoever asked
            case _:
                assert_never(packet)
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
