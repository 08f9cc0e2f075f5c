"""The turn clock."""

from collections.abc import Callable


class TurnClock:
    def __init__(self, seconds: int, now: Callable[[], float]) -> None:
        self.seconds, self._now = seconds, now
        self.deadline: float | None = None  # None while it stands
        self._left = float(seconds)

    def left(self) -> float:
        return self._left if self.deadline is None else max(0.0, self.deadline - self._now())

    @property
    def expired(self) -> bool:
        return self.deadline is not None and not self.left()

    def run(self, running: bool) -> None:
        if not (running and self.seconds):
            self._left, self.deadline = self.left(), None
        elif self.deadline is None:
            self.deadline = self._now() + self._left

    def reset(self) -> None:
        self._left, self.deadline = float(self.seconds), None
