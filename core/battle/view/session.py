"""What a screen may ask of a battle, without being able to reach it."""

from collections.abc import Sequence
from typing import Protocol

from ...seat.wire import Span
from ..protocol.orders import Instruction
from .bench import BattleBench
from .view import View


class BattleSession(Protocol):
    """One player's seat in a match."""

    bench: BattleBench | None  # None for a game that is not being saved

    def view(self) -> View: ...

    def commit(self, orders: Sequence[Instruction], span: Span) -> list[View]:
        """Plays and saves. Returns how the last turn looked round by round, for the animation."""

    def drafts(self) -> list[Instruction]: ...

    def keep_drafts(self, orders: Sequence[Instruction]) -> None: ...
