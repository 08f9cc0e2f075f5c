"""The computer's lords: the real one, and the simple ones that it is measured against."""

from collections.abc import Sequence
from typing import Protocol

from ...base.dice import draw
from ...base.grid import Cell, distance
from ..mind.ai import lord
from ..protocol.orders import Attack, Command, Instruction, March, Order
from . import career_bot
from .view import CampaignView


class CampaignBot(Protocol):
    def orders(self, view: CampaignView) -> Sequence[Instruction]:
        """Called each morning."""


class AiLord:
    def orders(self, view: CampaignView) -> Sequence[Instruction]:
        return _rule(view)


class LoneLord:
    """Sends no envoy, and agrees to nothing."""

    def orders(self, view: CampaignView) -> Sequence[Instruction]:
        return _rule(view, treats=False)


class MiserLord:
    """Builds nothing."""

    def orders(self, view: CampaignView) -> Sequence[Instruction]:
        return _rule(view, builds=False)


class IdleLord:
    def orders(self, view: CampaignView) -> list[Instruction]:
        return []


class RushLord:
    """Each army at the nearest enemy, or enemy place, that he knows of."""

    def orders(self, view: CampaignView) -> list[Instruction]:
        targets = [each.cell for each in view.staff.enemies()]
        targets += [hold.cell for hold in view.holds() if hold.side != view.side]
        found: list[Instruction] = []
        for id in _unemployed(view) if targets else ():
            for nearest in _by_distance(view, id, targets)[:1]:
                found.append(Command(id, Order(Attack(nearest))))
        return found


class RandomLord:
    """Each army to any of the few places nearest to it."""

    def orders(self, view: CampaignView) -> list[Instruction]:
        found: list[Instruction] = []
        for id in _unemployed(view):
            near = _by_distance(view, id, [each.cell for each in view.holds()])[:8]
            if near:
                cell = near[draw(0, view.day, id, "random_order") % len(near)]
                found.append(Command(id, Order(March((cell,)))))
        return found


def _rule(view: CampaignView, treats: bool = True, builds: bool = True) -> list[Instruction]:
    """A general leaves his army to his lord's orders."""
    rules = view.commands and view.staff.chief
    found = lord.rule(view.decision_context(), treats, builds) if rules else []
    return found + career_bot.live(view) if view.life else found


def _unemployed(view: CampaignView) -> list[int]:
    waiting = view.staff.sent
    return [
        s.force.id
        for s in view.armies()
        if not (s.orders or s.force.id in waiting) and s.force.squads and view.commands
    ]


def _by_distance(view: CampaignView, army: int, cells: list[Cell]) -> list[Cell]:
    """Those that it can march to, nearest first."""
    ctx = view.decision_context(army)
    return sorted(filter(ctx.can_reach, cells), key=lambda c: (distance(c, ctx.me.cell), c))


BOTS: dict[str, type[CampaignBot]] = {
    "ai": AiLord,
    "no-envoys": LoneLord,
    "no-building": MiserLord,
    "idle": IdleLord,
    "rush": RushLord,
    "random": RandomLord,
}
