"""Whom a free squad should attack, by the rule of thumb, and the order that sends it."""

from ....base.grid import FRONT, Cell, distance, offset, relative
from ....base.ids import UnitId
from ...formulas.card_worth import as_good_as
from ...formulas.condition import side_towards, wings_of
from ...formulas.units import missile_of, pace_of
from ...protocol.orders import Go, Order
from ...protocol.sightings import Sighting
from . import responses
from .model.matchups import matchup_cost, sort_of
from .outbox import Outbox
from .situation import Situation

_CLEAR = 3  # cells from an enemy's edge at which a flanking march passes him
_THRONG = 3  # squads, beside whom another would find no room


class Targets:
    def __init__(self, s: Situation, outbox: Outbox, prey: list[UnitId], foresees: bool) -> None:
        self.s, self.outbox, self.prey, self.foresees = s, outbox, prey, foresees
        self.attackers: dict[UnitId, int] = {enemy.id: enemy.foes for enemy in s.enemies}

    def kept(self, unit: Sighting) -> UnitId | None:
        """The enemy whom it is going for already."""
        old, running = self.outbox.expected(unit)
        return old.task.enemy if running and isinstance(old.task, Go) else None

    def best(self, unit: Sighting, targets: list[Sighting]) -> Sighting | None:
        s, doctrine = self.s, self.s.doctrine
        if not (targets := [each for each in targets if s.can_fight(unit, each)]):
            return None
        targets = [each for each in targets if self.attackers[each.id] < _THRONG] or targets
        kept, mine = self.kept(unit), sort_of(unit)
        beset = [friend.cell for friend in s.friends if friend.foes > 1]

        def handicap(enemy: Sighting) -> int:
            """Added to the cells to him."""
            crowd = self.attackers[enemy.id]
            worth = doctrine.flank_cost * (enemy.foes == crowd == 1)
            # One who is busy with a friend's flank has his own back bare, and is doing most harm.
            worth += doctrine.relief * any(distance(enemy.cell, cell) <= 2 for cell in beset)
            worth += doctrine.crowding * ((enemy.id == kept) + (enemy.id in self.prey))
            odds = matchup_cost(s.rules, mine, sort_of(enemy), enemy.foes > 0)
            return doctrine.crowding * crowd - worth + odds

        enemy = self._nearest(unit, targets, [handicap(each) for each in targets])
        self.attackers[enemy.id] += 1
        return enemy

    def _nearest(self, unit: Sighting, targets: list[Sighting], handicaps: list[int]) -> Sighting:
        """No way is shorter than the straight line, so few of them need be worked out."""
        at_best = [distance(unit.cell, e.cell) + handicaps[n] for n, e in enumerate(targets)]
        best, least = -1, 0
        for n in sorted(range(len(targets)), key=at_best.__getitem__):
            if best >= 0 and at_best[n] > least:
                break
            cost = (self.s.cells_to_fight(unit, targets[n]) or 0) + handicaps[n]
            if best < 0 or cost < least or (cost == least and n < best):
                best, least = n, cost
        return targets[best]

    def send(self, unit: Sighting, enemy: Sighting, way: tuple[Cell, ...], hurry: bool) -> None:
        s, doctrine = self.s, self.s.doctrine
        far = hurry and (s.cells_to_fight(unit, enemy) or 0) > doctrine.hurry_beyond
        gait = responses.fighting_gait(s, unit) or responses.creeping_gait(s, unit)
        if far and unit.breath >= doctrine.rest_below:
            gait = responses.first_usable(
                s, unit, as_good_as(s.rules, doctrine.hurry_card, unit.troop)
            )
        at_flank = bool(way) or (
            enemy.foes > 0 and side_towards(s.rules, enemy, unit.cell) != FRONT
        )
        unready = at_flank or enemy.moving or missile_of(s.rules, enemy) is not None
        formation = responses.assault_formation(s, unit, frontal=not unready)
        # A free enemy will not wait for it, and another may well be met first.
        any_comer = self.foresees and not (enemy.foes or s.rules.troops[unit.troop].mounted)
        order = Order(
            Go((*way, enemy.cell), enemy.id),
            formation=formation,
            gait=gait,
            on_sight=responses.best_charge(s, unit) if any_comer else None,
        )
        self.outbox.send(unit, order)

    def has_open_side(self, unit: Sighting, enemy: Sighting) -> bool:
        behind = relative(enemy.cell, enemy.facing, unit.cell)[0] <= 0
        return behind or bool(self.round_the_flank(unit, enemy))

    def round_the_flank(self, unit: Sighting, enemy: Sighting) -> tuple[Cell, ...]:
        """A waypoint off the enemy's flank, or behind him, from which to go in."""
        s = self.s
        forward, sideways = relative(enemy.cell, enemy.facing, unit.cell)
        if forward <= 0:
            return ()
        mounted = s.rules.troops[unit.troop].mounted
        wide = _CLEAR + wings_of(s.rules, enemy.formation) - 1
        others = [e for e in s.enemies if e.id != enemy.id]
        for side in (1, -1) if sideways > 0 else (-1, 1):
            cell = offset(enemy.cell, enemy.facing, -1, side * wide)
            if s.can_stand(unit, cell) and all(distance(cell, e.cell) > 2 for e in others):
                return (cell,)
        behind = offset(enemy.cell, enemy.facing, -_CLEAR)
        open_rear = s.can_stand(unit, behind) and all(distance(behind, e.cell) > 1 for e in others)
        return (behind,) if mounted and open_rear else ()

    def is_screened(self, unit: Sighting, enemy: Sighting) -> bool:
        """Whether another enemy, who is free to fight, stands in the way to him."""
        rules, cells = self.s.rules, distance(unit.cell, enemy.cell)
        # A neighbour in the same line is no screen, except for those who would not fight back.
        least = 0 if enemy.foes or missile_of(rules, enemy) else 2
        return any(
            first + least < cells and first + distance(other.cell, enemy.cell) <= cells + 2
            for other in self.s.enemies
            if not other.foes and not missile_of(rules, other)
            for first in [distance(unit.cell, other.cell)]
        )

    def is_exposed(self, unit: Sighting, enemy: Sighting) -> bool:
        """In disorder, or marching past with a flank turned."""
        if enemy.disordered:
            return True
        return enemy.moving and side_towards(self.s.rules, enemy, unit.cell) != FRONT

    def beyond_the_wall(self, enemy: Sighting) -> bool:
        s = self.s
        return any(
            s.entrenched(u) and distance(u.cell, enemy.cell) <= 2 for u in s.squads if u.foes
        )

    def catchable(self, unit: Sighting, targets: list[Sighting]) -> list[Sighting]:
        """Foot cannot catch horse that are free to ride off."""
        rules = self.s.rules
        if rules.troops[unit.troop].mounted:
            return targets
        slow = [e for e in targets if e.foes or pace_of(rules, e) <= 2 * pace_of(rules, unit, 80)]
        return slow or targets

    def for_horse(self, unit: Sighting, joined: bool) -> list[Sighting]:
        """Shooters in the open, the backs of the engaged, and others whom it would beat."""
        s, troops = self.s, self.s.rules.troops
        guards = [
            e
            for e in s.enemies
            if not e.foes and not missile_of(s.rules, e) and not troops[e.troop].mounted
        ]

        def tempting(enemy: Sighting) -> bool:
            if enemy.foes and not enemy.disordered:
                return self.has_open_side(unit, enemy) and not self.beyond_the_wall(enemy)
            if enemy.disordered:
                return True
            if any(s.entrenched(each) for each in s.squads):
                return False
            if troops[enemy.troop].mounted:
                return distance(unit.cell, enemy.cell) <= s.doctrine.alarm
            alone = all(
                distance(enemy.cell, e.cell) > s.doctrine.counter for e in guards if e is not enemy
            )
            return (
                joined
                and alone
                and matchup_cost(s.rules, sort_of(unit), sort_of(enemy), False) < -1
            )

        return [enemy for enemy in s.enemies if tempting(enemy)]
