"""What screens and bots may ask of a game, without being able to reach it."""

from collections.abc import Sequence
from typing import Protocol

from ..mind.ai.commander import command
from ..mind.ai.yardsticks import at_random, rush
from ..protocol.orders import Instruction
from .bench import Bench
from .view import View
from .wire import Span


class Chair(Protocol):
    """One player's place at a match."""

    bench: Bench | None  # None for a game that is not being saved

    def view(self) -> View: ...

    def commit(self, orders: Sequence[Instruction], span: Span) -> list[View]:
        """Plays and saves. Returns how the last turn looked round by round, for the animation."""

    def drafts(self) -> list[Instruction]: ...

    def keep_drafts(self, orders: Sequence[Instruction]) -> None: ...


class Bot(Protocol):
    def orders(self, view: View) -> Sequence[Instruction]:
        """Called once at the start of each turn."""


class Computer:
    def orders(self, view: View) -> list[Instruction]:
        instructions, view.staff.intent = command(view.rules, view.staff)
        return instructions


class Idle:
    def orders(self, view: View) -> list[Instruction]:
        return []


class Rush:
    def orders(self, view: View) -> list[Instruction]:
        return rush(view.rules, view.staff)


class Random:
    def orders(self, view: View) -> list[Instruction]:
        return at_random(view.rules, view.staff)


BOTS: dict[str, type[Bot]] = {"ai": Computer, "idle": Idle, "rush": Rush, "random": Random}
