"""The built-in bots of a battle, and what a bot must provide."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from ...rules.ruleset import Rules
from ..mind.ai.commander import command
from ..mind.ai.simple_bots import at_random, rush, with_one_card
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


class OpeningBot(AiBot):
    """As the AI until the first contact, and then idle."""

    def orders(self, view: View) -> list[Instruction]:
        return super().orders(view) if view.staff.first_melee is None else []


class OneCardBot(AiBot):
    """As the AI, but with the same card in every lull."""

    def __init__(self, card: str) -> None:
        self._card = card

    def orders(self, view: View) -> list[Instruction]:
        return with_one_card(view.rules, view.staff, super().orders(view), self._card)


BOTS: dict[str, Callable[[], Bot]] = {
    "ai": AiBot, "idle": IdleBot, "rush": RushBot, "random": RandomBot, "opening": OpeningBot,
}  # fmt: skip


def bots_for(rules: Rules) -> dict[str, Callable[[], Bot]]:
    """With `always-CARD` for each card of a lull."""
    return BOTS | {f"always-{card}": partial(OneCardBot, card) for card in rules.cards_for["lull"]}


def is_built_in(bot: Bot) -> bool:
    return type(bot).__module__ == __name__
