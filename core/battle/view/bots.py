"""The built-in bots of a battle, and what a bot must provide."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from ...rules.planning import PlanKind
from ...rules.ruleset import Rules
from ..mind.ai.commander import take_command
from ..mind.ai.simple_bots import all_to, at_random, headhunt, rush, with_one_card
from ..protocol.orders import Instruction
from .view import View


class Bot(Protocol):
    def orders(self, view: View) -> Sequence[Instruction]:
        """Called once at the start of each turn."""


class AiBot:
    def orders(self, view: View) -> list[Instruction]:
        return take_command(view.rules, view.staff)


class ReflexBot:
    """As the AI, but without looking ahead."""

    def orders(self, view: View) -> list[Instruction]:
        return take_command(view.rules, view.staff, looks_ahead=False)


class OnePlanBot:
    """As the AI, but with one kind of plan wherever it can be had."""

    def __init__(self, kind: PlanKind) -> None:
        self._kind: PlanKind = kind

    def orders(self, view: View) -> list[Instruction]:
        return take_command(view.rules, view.staff, only=self._kind)


class IdleBot:
    def orders(self, view: View) -> list[Instruction]:
        return []


class RushBot:
    def orders(self, view: View) -> list[Instruction]:
        return rush(view.rules, view.staff)


class HeadhuntBot:
    def orders(self, view: View) -> list[Instruction]:
        return headhunt(view.rules, view.staff)


class BlobBot:
    def orders(self, view: View) -> list[Instruction]:
        return [] if view.round else all_to(view.rules, view.staff)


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
    "headhunt": HeadhuntBot, "blob": BlobBot, "reflex": ReflexBot,
}  # fmt: skip


def bots_for(rules: Rules) -> dict[str, Callable[[], Bot]]:
    """With `always-CARD` for each card of a lull, and `plan-KIND` for each plan."""
    cards = {f"always-{card}": partial(OneCardBot, card) for card in rules.cards_for["lull"]}
    return BOTS | cards | {f"plan-{kind}": partial(OnePlanBot, kind) for kind in rules.plans}


def is_built_in(bot: Bot) -> bool:
    return type(bot).__module__ == __name__


def is_spelt_out(name: str) -> bool:
    """Whether a bot's name is a whole tactic, as JSON."""
    return name.startswith("{")
