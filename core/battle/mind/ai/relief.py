"""Sending fresh squads to take the places of failing ones."""

from ....base.grid import distance
from ....base.ids import UnitId
from ...protocol.orders import Order, Relieve
from ...protocol.sightings import Sighting
from . import responses
from .lulls import opponent_of
from .outbox import Outbox
from .situation import Situation
from .targets import Targets


class Relief:
    def __init__(
        self, s: Situation, outbox: Outbox, targets: Targets, line: list[Sighting]
    ) -> None:
        self.s, self.outbox, self.targets, self.line = s, outbox, targets, line
        self.relieved: set[UnitId] = set()

    def send(self, unit: Sighting) -> bool:
        """To a failing friend near by, if his enemy offers no flank to strike instead."""
        s, reach = self.s, self.s.doctrine.engage
        if s.rules.troops[unit.troop].mounted and unit not in self.line:
            return False
        failing = [
            friend
            for friend in self.line
            # In the place of one who is surrounded, it would only be beaten in its turn.
            if friend.foes <= 2 and s.in_melee(friend) and not s.entrenched(friend)
            if friend.morale < min(s.rules.morale.steady, unit.morale - s.doctrine.relieve_by)
            if friend.id not in self.relieved and distance(unit.cell, friend.cell) <= reach
        ]
        if not failing or any(not enemy.foes for enemy in s.near(unit.cell, s.doctrine.counter)):
            return False
        old, running = self.outbox.expected(unit)
        bound_for = old.task.friend if running and isinstance(old.task, Relieve) else 0
        failing.sort(key=lambda each: (each.id != bound_for, distance(unit.cell, each.cell)))
        for friend in failing:
            if friend.id != bound_for:
                foe = opponent_of(s.rules, s.staff, friend)
                if foe and self.targets.has_open_side(unit, foe):
                    continue
                formation = responses.assault_formation(s, unit, frontal=True)
                self.outbox.insist(unit, Order(Relieve(friend.id), formation=formation))
            self.relieved.add(friend.id)
            return True
        return False
