"""The orders that a player has written and not yet committed."""

from collections.abc import Sequence

from tigertally.core.base.ids import UnitId
from tigertally.core.mind.desk import orders_in
from tigertally.core.protocol.orders import Command, Drum, Instruction, Order, Play
from tigertally.core.seat.view import View


class Drafts:
    def __init__(self, view: View, instructions: Sequence[Instruction] = ()) -> None:
        self.view = view
        self.instructions = [each for each in instructions if view.refusal(each) is None]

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
        return next((order for order in orders if not isinstance(order.task, Play)), None)

    def add(self, command: Command) -> None:
        """It replaces these units' drafts of the same kind. A named card goes after an order."""
        named = isinstance(command.order.task, Play)
        for unit in command.to:
            self.remove(unit, named)
        self.instructions.append(command)
        self.instructions.sort(
            key=lambda i: isinstance(i, Command) and isinstance(i.order.task, Play)
        )

    def remove(self, unit: UnitId, named: bool) -> bool:
        for index, each in enumerate(self.instructions):
            if isinstance(each, Command) and unit in each.to:
                if isinstance(each.order.task, Play) == named:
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
