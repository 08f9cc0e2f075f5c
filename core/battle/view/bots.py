"""The built-in bots of a battle, and what a bot must provide."""

from collections.abc import Sequence
from typing import Protocol

from ..mind.ai.commander import command
from ..mind.ai.simple_bots import at_random, rush
from ..protocol.orders import Instruction
from .view import View


class Bot(Protocol):
    def orders(self, view: View) -> Sequence[Instruction]:
        """Called once at the start of each turn."""


class AiBot:
    def orders(self, view: View) -> list[Instruction]:
        instructions, view.staff.intents[view.side] = command(view.rules, view.staff)
        return instructions


class IdleBot:
    def orders(self, view: View) -> list[Instruction]:
        return []


class RushBot:
    def orders(self, view: View) -> list[Instruction]:
        return rush(view.rules, view.staff)


class RandomBot:
    def orders(self, view: View) -> list[Instruction]:
        return at_random(view.rules, view.staff)


BOTS: dict[str, type[Bot]] = {"ai": AiBot, "idle": IdleBot, "rush": RushBot, "random": RandomBot}
