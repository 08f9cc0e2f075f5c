"""Running squads in battle: a line, shooters behind it, horse on the wings, and a reserve."""

from ....base.grid import Cell, Facing, centre, distance, offset, relative
from ....base.ids import UnitId
from ...formulas.condition import wings_of
from ...formulas.units import missile_of, pace_of
from ...protocol.dispatches import Intent
from ...protocol.orders import Go, Order, Relieve
from ...protocol.sightings import Sighting
from . import responses
from .lulls import opponent_of
from .outbox import Outbox
from .situation import Situation

_CLEAR = 3  # cells from an enemy's edge at which a flanking march passes him


class BattlePlan:
    def __init__(self, situation: Situation, outbox: Outbox) -> None:
        self.s, self.outbox = situation, outbox
        s, troops = situation, situation.rules.troops
        self.shooters = [unit for unit in s.squads if unit.ammunition]
        fighters = [unit for unit in s.squads if not unit.ammunition]
        self.horse = [unit for unit in fighters if troops[unit.troop].mounted]
        held_back = self._reserve_ids()
        foot = [unit for unit in fighters if not troops[unit.troop].mounted]
        self.reserve = [u for u in foot if u.id in held_back or missile_of(s.rules, u)]
        self.line = [unit for unit in foot if unit not in self.reserve]
        if not self.line:
            self.line, self.reserve = self.reserve, []
        if not self.line:
            self.line, self.horse = self.horse, []
        self.front = centre([unit.cell for unit in self.line]) if self.line else s.centre
        self.attackers: dict[UnitId, int] = {enemy.id: enemy.foes for enemy in s.enemies}
        # He goes by where the enemy will be when an order arrives, not by where he was.
        reach = s.doctrine.engage + s.temper.boldness
        self.joined = any(
            distance(unit.cell, enemy.cell) - s.advance_of(enemy, delay) <= reach
            and any(s.can_fight(each, enemy) for each in s.squads)
            for unit in self.line or s.squads
            for delay in [s.delay(unit)]
            for enemy in s.enemies
        )
        self.taker: Sighting | None = None
        self.relieved: set[UnitId] = set()
        self.anchor = self._anchor()
        self.facing = s.facing(self.anchor)

    def _reserve_ids(self) -> list[UnitId]:
        """The last foot of the muster, so that a spent reserve is not made up from the line."""
        s, staff = self.s, self.s.staff
        foot = [
            posting.id
            for posting in staff.briefing.army.values()
            if posting.role == "squad" and posting.led and posting.superior == staff.knows.me
            if not s.rules.troops[(unit := staff.knows.contacts[posting.id]).troop].mounted
            if missile_of(s.rules, unit) is None
        ]
        return foot[len(foot) - (len(foot) * s.temper.reserve + 50) // 100 :]

    def _anchor(self) -> Cell:
        """Where the middle of the line should be."""
        s = self.s
        if s.defending:
            return s.place or self.front
        enemy = s.nearest_target(s.fighters, s.place or self.front)
        if s.place and (enemy is None or distance(enemy.cell, s.place) > s.doctrine.counter):
            return s.place
        if enemy is None:
            return s.somewhere_to_look()
        near = [e.cell for e in s.enemies if distance(e.cell, enemy.cell) <= s.doctrine.engage]
        return s.footing(offset(centre(near), s.facing(self.front), -s.doctrine.counter))

    def give_orders(self) -> Intent:
        s = self.s
        committed = self._time_for_the_reserve()
        self._take_the_objective()
        for units, depth in ((self.line, 0), (self.reserve, s.doctrine.behind)):
            free = self._free(units)
            goes_in = committed if depth else True
            free = [unit for unit in free if not (self._rests(unit) or self._relieve(unit))]
            idle = [unit for unit in free if not self._attack(unit, goes_in, depth > 0)]
            self._form_up(idle, units, depth)
        idle = [unit for unit in self._free(self.horse) if not self._ride_at_something(unit)]
        for unit in idle:
            side = 1 if relative(self.front, self.facing, unit.cell)[1] > 0 else -1
            width = s.doctrine.spacing * len(self.line) // 2 + s.doctrine.wing
            # Until the enemy is found the horse ride ahead of the wings, as a screen.
            depth = s.doctrine.behind // 2 if s.enemies else -s.doctrine.behind // 2
            self._station(unit, self._screened(unit, depth, side * width))
        idle = [unit for unit in self._free(self.shooters) if not self._shoot_at_something(unit)]
        self._form_up(idle, self.shooters, 2)
        if self.joined:
            return "commit_reserve" if committed and self.reserve else "keep_reserve"
        return "hold" if s.defending else "advance" if s.enemies or s.place else "search"

    def _take_the_objective(self) -> None:
        """A rank may halt round a small objective with nobody in it, so one squad is sent in.

        He is of the line if any of it can get there: horse or reserves would be beaten alone.
        """
        s, objective = self.s, self.s.objective
        if objective is None or self.joined or s.place != self.anchor:
            return
        ways = {
            unit.id: cells
            for unit in s.squads
            if (cells := s.cells_to(unit, objective.cell, objective.radius)) is not None
        }
        able = [unit for unit in self.line if unit.id in ways] or s.squads
        takers = [(ways[unit.id], unit.id, unit) for unit in self._free(able) if unit.id in ways]
        if not takers:
            return
        cells, _, taker = min(takers)
        held = any(
            distance(u.cell, objective.cell) <= objective.radius for u in s.squads if u != taker
        )
        old, running = self.outbox.expected(taker)
        order = Order(Go((s.open_to(taker, objective.cell),)))
        marching = taker in self.line and running and old != order and cells > objective.radius
        if held or marching:
            return
        if s.nearest_foe(taker, s.near(taker.cell, s.doctrine.counter)):
            return
        if cells > s.doctrine.counter and old != order and s.nearest_target(self.line, self.front):
            return
        self.taker = taker
        if cells > objective.radius and not (running and old == order):
            self.outbox.insist(taker, order)

    def _free(self, units: list[Sighting]) -> list[Sighting]:
        s = self.s
        free = [u for u in units if not s.in_melee(u) and not self.outbox.on_opening_plan(u)]
        free = [unit for unit in free if unit is not self.taker]
        return sorted(free, key=lambda unit: s.clearance(unit.cell))

    def _time_for_the_reserve(self) -> bool:
        s = self.s
        if s.staff.first_melee is None:
            return False
        failing = any(u.morale < s.rules.morale.steady or u.foes > 1 for u in self.line)
        broken = any(unit.role == "stragglers" for unit in s.mine)
        # The side that commits last finds flanks that can no longer turn to meet it.
        spent = not any(
            not enemy.foes and not missile_of(s.rules, enemy)
            for enemy in s.enemies
            if distance(enemy.cell, self.front) <= s.doctrine.engage
        )
        return failing or broken or spent or self._drags_on()

    def _drags_on(self) -> bool:
        since = self.s.staff.first_melee
        return since is not None and self.s.now - since >= self.s.doctrine.commit_after

    def _is_worth_a_reserve(self, unit: Sighting, enemy: Sighting) -> bool:
        """A bare flank, or a fresh enemy coming on. Against a held front it would only queue."""
        if enemy.foes:
            return self._has_open_side(unit, enemy)
        return distance(unit.cell, enemy.cell) <= self.s.doctrine.counter

    def _rests(self, unit: Sighting) -> bool:
        """A rallied or relieved squad is left to it while others still fight."""
        s, morale = self.s, self.s.rules.morale
        if 2 * unit.morale > morale.steady + morale.shaken:
            return False
        menaced = any(not enemy.foes for enemy in s.near(unit.cell, s.doctrine.shy))
        return not menaced and any(each.foes > 0 for each in self.line)

    def _relieve(self, unit: Sighting) -> bool:
        """A failing friend, if his enemy offers no flank to strike instead."""
        s = self.s
        old, running = self.outbox.expected(unit)
        bound_for = old.task.friend if running and isinstance(old.task, Relieve) else 0
        failing = [
            (friend.id != bound_for, distance(unit.cell, friend.cell), friend.id, nth)
            for nth, friend in enumerate(self.line)
            if s.in_melee(friend) and friend.id not in self.relieved and not s.entrenched(friend)
            if friend.morale < min(s.rules.morale.steady, unit.morale - s.doctrine.relieve_by)
        ]
        for _, cells, id, nth in sorted(failing):
            foe = opponent_of(s.rules, s.staff, self.line[nth])
            flank = foe and id != bound_for and self._has_open_side(unit, foe)
            if cells <= s.doctrine.engage and not flank:
                self.relieved.add(id)
                if id != bound_for:
                    self.outbox.insist(unit, Order(Relieve(id)))
                return True
        return False

    def _attack(self, unit: Sighting, goes_in: bool, reserve: bool) -> bool:
        s = self.s
        if not self.joined or s.entrenched(unit):
            return False
        if s.defending:
            # A defender lets the enemy come, and strikes at those who are caught or exposed.
            fresh = min(s.staff.briefing.army[unit.id].spirit, s.rules.morale.start)
            galled = unit.morale < fresh - s.rules.morale.friend_broke
            reach = s.doctrine.engage if galled else s.doctrine.counter
            targets = [
                enemy
                for enemy in s.enemies
                if (enemy.foes and goes_in and not self._beyond_the_wall(enemy))
                or (
                    distance(unit.cell, enemy.cell) <= reach
                    and (galled or enemy.disordered or s.rules.tiles[enemy.tile].footing < 0)
                )
            ]
        elif goes_in:
            targets = s.enemies
            if s.place and not s.staff.mission and s.clearance(s.place) > s.doctrine.engage:
                targets = [e for e in targets if distance(unit.cell, e.cell) <= s.doctrine.counter]
        else:
            targets = [
                e for e in s.enemies if not e.foes and distance(unit.cell, e.cell) <= s.doctrine.shy
            ]
        if reserve and goes_in and not self._drags_on():
            targets = [enemy for enemy in targets if self._is_worth_a_reserve(unit, enemy)]
        targets = [enemy for enemy in targets if s.can_fight(unit, enemy)]
        if not s.rules.troops[unit.troop].mounted:
            # Foot cannot catch horse that are free to ride off.
            slow = [
                e
                for e in targets
                if e.foes or pace_of(s.rules, e) <= 2 * pace_of(s.rules, unit, 80)
            ]
            targets = slow or targets
        return self._go_for(unit, targets, hurry=reserve)

    def _beyond_the_wall(self, enemy: Sighting) -> bool:
        s = self.s
        return any(
            s.entrenched(u) and distance(u.cell, enemy.cell) <= 2 for u in s.squads if u.foes
        )

    def _go_for(self, unit: Sighting, targets: list[Sighting], hurry: bool = False) -> bool:
        s, doctrine = self.s, self.s.doctrine
        if not (targets := [each for each in targets if s.can_fight(unit, each)]):
            return False
        old, running = self.outbox.expected(unit)
        kept = old.task.enemy if running and isinstance(old.task, Go) else None

        beset = [friend.cell for friend in s.friends if friend.foes > 1]

        def handicap(enemy: Sighting) -> int:
            """Added to the cells to him."""
            crowd = self.attackers[enemy.id]
            worth = doctrine.flank_cost * (enemy.foes == crowd == 1)
            # One who is busy with a friend's flank has his own back bare, and is doing most harm.
            worth += doctrine.relief * any(distance(enemy.cell, cell) <= 2 for cell in beset)
            keep = doctrine.crowding * (enemy.id == kept)
            return doctrine.crowding * crowd - worth - keep

        enemy = self._best_target(unit, targets, [handicap(each) for each in targets])
        pinned = self.attackers[enemy.id] > 0
        self.attackers[enemy.id] += 1
        way = self._round_the_flank(unit, enemy) if pinned else ()
        far = hurry and (s.cells_to_fight(unit, enemy) or 0) > doctrine.hurry_beyond
        gait = responses.fighting_gait(s, unit) or responses.creeping_gait(s, unit)
        if far and unit.breath >= doctrine.rest_below:
            gait = doctrine.hurry_card
        formation = responses.assault_formation(s, unit, frontal=not way)
        task = Go((*way, enemy.cell), enemy.id)
        self.outbox.send(unit, Order(task, formation=formation, gait=gait))
        return True

    def _best_target(
        self, unit: Sighting, targets: list[Sighting], handicaps: list[int]
    ) -> Sighting:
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

    def _has_open_side(self, unit: Sighting, enemy: Sighting) -> bool:
        behind = relative(enemy.cell, enemy.facing, unit.cell)[0] <= 0
        return behind or bool(self._round_the_flank(unit, enemy))

    def _round_the_flank(self, unit: Sighting, enemy: Sighting) -> tuple[Cell, ...]:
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

    def _ride_at_something(self, unit: Sighting) -> bool:
        """Horse go for shooters in the open, the backs of the engaged, and other horse."""
        s, troops = self.s, self.s.rules.troops
        guards = [
            e
            for e in s.enemies
            if not e.foes and not missile_of(s.rules, e) and not troops[e.troop].mounted
        ]

        def tempting(enemy: Sighting) -> bool:
            if enemy.foes and not enemy.disordered:
                return self._has_open_side(unit, enemy) and not self._beyond_the_wall(enemy)
            if enemy.disordered:
                return True
            if any(s.entrenched(each) for each in s.squads):
                return False
            if troops[enemy.troop].mounted:
                return distance(unit.cell, enemy.cell) <= s.doctrine.alarm
            exposed = all(distance(enemy.cell, guard.cell) > s.doctrine.counter for guard in guards)
            return missile_of(s.rules, enemy) is not None and exposed and self.joined

        return self._go_for(unit, [enemy for enemy in s.enemies if tempting(enemy)])

    def _shoot_at_something(self, unit: Sighting) -> bool:
        s, missile = self.s, missile_of(self.s.rules, unit)
        marks = [enemy for enemy in s.enemies if s.can_fight(unit, enemy)]
        marks = [enemy for enemy in marks if not enemy.foes] or marks
        mark = s.nearest_foe(unit, marks)
        if missile is None or mark is None or s.entrenched(unit):
            return False
        cells = distance(unit.cell, mark.cell)
        waiting = s.defending and s.staff.first_melee is None
        if cells > missile.range + (s.doctrine.tolerance if waiting else s.doctrine.counter):
            if waiting or not self.joined:
                return False
        old, running = self.outbox.expected(unit)
        if running and any(isinstance(old.task, Go) and old.task.enemy == e.id for e in marks):
            return True
        if running or cells > missile.range or s.now - unit.round > s.doctrine.resend:
            answer = responses.answer_to_a_charge(s, unit)
            self.outbox.send(unit, Order(Go((mark.cell,), mark.id), on_charge=answer))
        return True

    def _screened(self, unit: Sighting, depth: int, sideways: int) -> Cell:
        """A place by the line that does not outrun it."""
        s = self.s
        mounted = s.rules.troops[unit.troop].mounted
        base = self.front if self.joined and not s.defending else self.anchor
        lead = distance(self.front, base)
        if mounted and lead > s.doctrine.bound and self.line and unit not in self.line:
            base = self._part_way(self.front, base, s.doctrine.bound, lead)
        return s.footing(offset(base, self.facing, -depth, sideways), mounted)

    @staticmethod
    def _part_way(start: Cell, end: Cell, part: int, whole: int) -> Cell:
        return centre([start] * (whole - part) + [end] * part)

    def _form_up(self, idle: list[Sighting], rank: list[Sighting], depth: int) -> None:
        """Each to his place in a rank abreast, in the order in which they already stand."""
        s, facing = self.s, self.facing
        abreast = sorted(rank, key=lambda unit: relative(self.anchor, facing, unit.cell)[1])
        for unit in idle:
            place = 2 * abreast.index(unit) - len(abreast) + 1
            self._station(unit, self._screened(unit, depth, place * s.doctrine.spacing // 2))

    def _station(self, unit: Sighting, cell: Cell) -> None:
        s = self.s
        facing: Facing = s.facing(cell)
        # Turning its back on the enemy for the sake of a few cells is never worth it.
        back = relative(unit.cell, facing, cell)[0] < 0 and not unit.ammunition
        near_enough = back and distance(unit.cell, cell) <= s.doctrine.counter
        if near_enough or s.entrenched(unit) or (s.defending and s.place is None):
            cell, facing = unit.cell, s.facing(unit.cell)
        else:
            cell = s.open_to(unit, s.vantage(cell, facing, s.rules.troops[unit.troop].mounted))
        order = Order(
            Go((cell,)),
            facing=facing,
            gait=responses.creeping_gait(s, unit),
            on_charge=responses.answer_to_a_charge(s, unit),
        )
        self.outbox.send(unit, order)
