"""The orders that a player has written and not yet committed."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.base.ids import UnitId
from tigertally.core.battle.mind.deployment import as_placed, placed
from tigertally.core.battle.mind.order_queue import orders_in
from tigertally.core.battle.protocol.orders import (
    Command,
    Drum,
    Instruction,
    Order,
    Place,
    Play,
    lasts,
    replaces,
)
from tigertally.core.battle.view.view import View


class BattleDrafts:
    def __init__(self, view: View, instructions: Sequence[Instruction] = ()) -> None:
        self._true_view = view
        self.instructions = [each for each in instructions if view.why_not(each) is None]
        self.view = self._as_placed()

    def _placings(self) -> list[Place]:
        return [each for each in self.instructions if isinstance(each, Place)]

    def _as_placed(self) -> View:
        """The map as it will be once he has committed."""
        view, placings = self._true_view, self._placings()
        return (
            view._replace(staff=as_placed(view.rules, view.staff, placings)) if placings else view
        )

    def place(self, placings: list[Place]) -> None:
        """Only where each unit ends up is kept."""
        view = self._true_view
        moved = placed(view.rules, view.staff, self._placings() + placings)
        others = [each for each in self.instructions if not isinstance(each, Place)]
        self.instructions = [
            *(
                Place(id, u.cell, u.facing, u.formation)
                for id, u in moved.items()
                if u != view.unit(id)
            ),
            *others,
        ]
        self.view = self._as_placed()

    def by_unit(self) -> dict[UnitId, list[Order]]:
        found: dict[UnitId, list[Order]] = {}
        for command in self.commands():
            for unit, order in orders_in(self.view.staff, command):
                found.setdefault(unit, []).append(order)
        return found

    def commands(self) -> list[Command]:
        return [each for each in self.instructions if isinstance(each, Command)]

    def long_order(self, unit: UnitId) -> Order | None:
        orders = self.by_unit().get(unit, [])
        return next((order for order in orders if lasts(order)), None)

    def add(self, command: Command) -> None:
        """It replaces these units' drafts of the same kind. A named card goes after an order."""
        for unit in command.to:
            self.remove(unit, partial(replaces, command.order))
        self.instructions.append(command)
        self.instructions.sort(
            key=lambda i: isinstance(i, Command) and isinstance(i.order.task, Play)
        )

    def cancel(self, unit: UnitId) -> bool:
        """A named card or a message goes first, then the order, and then its placing."""
        if self.remove(unit, lambda order: not lasts(order)) or self.remove(unit, lasts):
            return True
        if all(each.unit != unit for each in self._placings()):
            return False
        first = self._true_view.unit(unit)
        self.place([Place(unit, first.cell, first.facing, first.formation)])
        return True

    def remove(self, unit: UnitId, which: Callable[[Order], bool]) -> bool:
        for index, each in enumerate(self.instructions):
            if isinstance(each, Command) and unit in each.to:
                if which(each.order):
                    # The rest of a group keep their places, reckoned from whoever is now first.
                    rest = [pair for pair in orders_in(self.view.staff, each) if pair[0] != unit]
                    kept = [Command(tuple(id for id, _ in rest), rest[0][1])] if rest else []
                    self.instructions[index : index + 1] = kept
                    return True
        return False

    def toggle(self, drum: Drum) -> bool:
        """Returns whether it is now to be beaten."""
        if drum in self.instructions:
            self.instructions.remove(drum)
            return False
        self.instructions.append(drum)
        return True
