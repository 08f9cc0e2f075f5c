"""What screens and bots may ask of a campaign, without being able to reach it."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol, runtime_checkable

from ...base.dice import draw
from ...base.grid import Cell, distance
from ...mind.campaign import council
from ...protocol.campaign.orders import Attack, Command, Instruction, March, Order
from .. import chair as field
from ..quarters import Quarters
from .view import View

Span = Literal["day", "news"]


@runtime_checkable
class Chair(Protocol):
    """One player's place at a campaign."""

    def view(self) -> View: ...

    def commit(self, orders: Sequence[Instruction], span: Span) -> None:
        """Plays and saves. It stops short at a battle that he is to lead."""

    def battle(self) -> field.Chair | None:
        """His place at that battle, until `leave_battle`."""

    def leave_battle(self) -> None:
        """The computer fights whatever is left of it, and the day goes on."""

    def quarters(self, draft: Callable[[Command], None]) -> Quarters:
        """His officers. An order that must wait for the commit goes to `draft`."""

    def drafts(self) -> list[Instruction]: ...

    def keep_drafts(self, orders: Sequence[Instruction]) -> None: ...


class Bot(Protocol):
    def orders(self, view: View) -> Sequence[Instruction]:
        """Called each morning."""


class Computer:
    def orders(self, view: View) -> Sequence[Instruction]:
        return council.command(view.tent())


class Idle:
    def orders(self, view: View) -> list[Instruction]:
        return []


def _unemployed(view: View) -> list[int]:
    waiting = view.staff.sent
    return [
        s.force.id
        for s in view.armies()
        if not (s.orders or s.force.id in waiting) and s.force.squads
    ]


def _by_distance(view: View, army: int, cells: list[Cell]) -> list[Cell]:
    """Those that it can march to, nearest first."""
    tent = view.tent(army)
    return sorted(filter(tent.can_reach, cells), key=lambda c: (distance(c, tent.me.cell), c))


class Rush:
    """Each army at the nearest enemy, or enemy place, that he knows of."""

    def orders(self, view: View) -> list[Instruction]:
        targets = [each.cell for each in view.staff.enemies()]
        targets += [hold.cell for hold in view.holds() if hold.side != view.side]
        found: list[Instruction] = []
        for id in _unemployed(view) if targets else ():
            for nearest in _by_distance(view, id, targets)[:1]:
                found.append(Command(id, Order(Attack(nearest))))
        return found


class Random:
    """Each army to any of the few places nearest to it."""

    def orders(self, view: View) -> list[Instruction]:
        found: list[Instruction] = []
        for id in _unemployed(view):
            near = _by_distance(view, id, [each.cell for each in view.holds()])[:8]
            if near:
                cell = near[draw(0, view.day, id, "random order") % len(near)]
                found.append(Command(id, Order(March((cell,)))))
        return found


BOTS: dict[str, type[Bot]] = {"ai": Computer, "idle": Idle, "rush": Rush, "random": Random}
