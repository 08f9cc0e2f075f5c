"""A commander's reading of his map: who he has, what he faces, and where he is bound."""

from collections.abc import Iterable, Sequence

from ....base.grid import (
    OPPOSITE,
    Cell,
    Facing,
    around,
    centre,
    distance,
    offset,
    relative,
    towards,
)
from ....base.ids import ENEMY, Side, UnitId
from ....rules.cards import Retire
from ....rules.ruleset import Rules
from ...formulas.card_worth import best_first
from ...formulas.hand import barred
from ...formulas.long_day import minutes_of
from ...formulas.reachability import cells_to, cells_to_contact, is_joined, nearest_reachable
from ...formulas.routes import ground_cost
from ...formulas.units import missile_of, pace_of, perception_reach
from ...protocol.dispatches import Objective
from ...protocol.events import Drummed
from ...protocol.orders import Lead, Order
from ...protocol.sightings import Sighting
from ..lure import is_feigned
from ..order_queue import needs_rider
from ..staff import BattleStaff
from .aims import Aims


class Situation:
    def __init__(self, rules: Rules, staff: BattleStaff) -> None:
        self.rules, self.staff, self.doctrine = rules, staff, rules.doctrine
        knows, briefing = staff.knows, staff.briefing
        self.now, self.map = knows.now, knows.map
        self.turn = briefing.turn_of(knows.now)
        self.me = knows.contacts.get(knows.me)
        temper = self.me.leader.temper if self.me and self.me.leader else rules.leaders.temper
        self.temper = rules.tempers[temper]
        own = staff.statuses.get(knows.me)
        self.life = sum([man.life for man in own.roster]) if own else 0
        alive = [p for p in briefing.army.values() if p.id not in staff.fates and p.id != knows.me]
        self.friends = [knows.contacts[p.id] for p in alive]
        self.mine = [knows.contacts[p.id] for p in alive if p.superior == knows.me and p.led]
        self.squads = [unit for unit in self.mine if unit.role == "squad"]
        fresh = knows.now - rules.doctrine.stale
        self.known = sorted(
            (
                unit
                for unit in knows.contacts.values()
                if unit.side != knows.side and unit.id not in staff.missing and unit.round >= fresh
            ),
            key=lambda unit: unit.id,
        )
        self.enemies = [u for u in self.known if u.role == "squad" and not self._has_moved_on(u)]
        body = self.squads or self.mine or ([self.me] if self.me else [])
        self.centre = centre([unit.cell for unit in body]) if body else (0, 0)
        self.forward: Facing = OPPOSITE[briefing.homes[knows.side]]
        fighters = self.squads or [unit for unit in self.mine if unit.role == "figure"]
        # One who leads only through his officers goes by their squads.
        fighters = fighters or [unit for unit in self.friends if unit.role == "squad"]
        self.fighters = sorted(fighters, key=lambda unit: distance(unit.cell, self.centre))
        self._fighting_ways: dict[tuple[UnitId, UnitId], int | None] = {}
        self.aims = Aims(staff, knows.side)
        self.objective: Objective | None = None
        self.waiting = staff.mission is not None and self._waits(staff.mission)
        self.place, self.defending = self._purpose()
        self.threats = self._threats()

    def _has_moved_on(self, enemy: Sighting) -> bool:
        """A squad of his has since stood by the place, and was not fighting."""
        return enemy.round < self.now and any(
            unit.round > enemy.round + 1 and distance(unit.cell, enemy.cell) <= 2
            for unit in self.friends
            if unit.role == "squad" and not unit.foes
        )

    def _threats(self) -> list[Sighting]:
        """Free enemies who are near his person, his camp or a place that he must keep."""
        aims, reach = self.aims, self.doctrine.alarm
        places = [each.cell for each in aims.to_keep if each not in aims.to_take]
        places += [each.cell for each in (aims.camp, self.me) if each]
        places += [unit.cell for unit in self.friends if unit.id in aims.wards]
        return [
            enemy
            for enemy in self.enemies
            if not enemy.foes and any(distance(enemy.cell, cell) <= reach for cell in places)
            if relative(self.centre, self.forward, enemy.cell)[0] <= 0
        ]

    @property
    def is_siege(self) -> bool:
        """Walls and gates are beyond the model that he looks ahead with."""
        tiles = self.rules.tiles
        return any(
            unit.role == "prop" or (unit.role == "squad" and tiles[unit.tile].platform > 0)
            for unit in self.staff.knows.contacts.values()
        )

    def minutes_under_arms(self, side: Side) -> int:
        return self.staff.briefing.under_arms.get(side, 0) + minutes_of(self.rules, self.now)

    def camps(self, side: Side) -> list[tuple[Cell, int]]:
        return [(o.cell, o.radius) for o in self.staff.briefing.objectives if o.camp == side]

    def is_shot_at(self, unit: Sighting) -> bool:
        for enemy in self.enemies:
            missile = missile_of(self.rules, enemy)
            if missile and not enemy.foes and distance(unit.cell, enemy.cell) <= missile.range:
                return True
        return False

    def feint_of(self, unit: Sighting) -> str | None:
        """A card by which it could feign flight."""
        for name in best_first(self.rules, unit.troop, Retire):
            if is_feigned(self.rules, name) and barred(self.rules, name, unit) is None:
                return name
        return None

    def drummed_since(self, signal: int, round: int) -> bool:
        for note in reversed(self.staff.log):
            if note.heard < round:
                break
            if type(note.event) is Drummed and note.event.signal == signal:
                return True
        return False

    def _waits(self, mission: Order) -> bool:
        """A drum that he hears takes the wait off his mission."""
        wait = mission.wait
        if wait is None or wait.until == "signal":
            return wait is not None
        if wait.until == "turn":
            return self.turn < wait.number
        near = any(self.clearance(unit.cell) <= self.doctrine.alarm for unit in self.mine)
        return not near and self.staff.first_melee is None

    def _purpose(self) -> tuple[Cell | None, bool]:
        """The ground that matters, if any, and whether he waits for the enemy to come."""
        staff, briefing = self.staff, self.staff.briefing
        side = briefing.side
        if self.waiting:
            return None, True
        if staff.mission and isinstance(staff.mission.task, Lead):
            return staff.mission.task.place, staff.mission.task.plan == "defend"
        patient = self.aims.can_wait or (
            self.turn * 100 <= briefing.turns * self.doctrine.patient_share
        )
        lost = [
            objective
            for index, objective in enumerate(briefing.objectives)
            if (control := staff.controls.get(index)) and control.holder == ENEMY[side]
        ]
        if place := self._choose_objective(lost):
            return place, False
        if briefing.plan == "defend" and patient:
            return None, True
        return self._choose_objective(self.aims.to_take), False

    def _choose_objective(self, objectives: list[Objective]) -> Cell | None:
        """Where to stand in the objective with the shortest way to it, if any has one."""
        options = []
        for index, objective in enumerate(objectives):
            for unit in self.fighters:
                if (cells := self.cells_to(unit, objective.cell, objective.radius)) is not None:
                    detour = cells - distance(unit.cell, objective.cell)
                    place = self.open_to(unit, objective.cell)
                    options.append((distance(self.centre, objective.cell) + detour, index, place))
                    break
        if not options:
            return None
        _, index, place = min(options)
        self.objective = objectives[index]
        return place

    def cells_to(self, unit: Sighting, cell: Cell, within: int = 0) -> int | None:
        """By the ground that he knows; None if the unit cannot come `within` so many cells."""
        mounted = self.rules.troops[unit.troop].mounted
        return cells_to(self.rules, self.map, unit.cell, cell, mounted, within)

    def open_to(self, unit: Sighting, cell: Cell) -> Cell:
        """The cell, or the nearest to it that the unit can reach."""
        mounted = self.rules.troops[unit.troop].mounted
        return nearest_reachable(self.rules, self.map, unit.cell, cell, mounted)

    def open_from(self, start: Cell, cell: Cell) -> Cell:
        """The same for foot that start there."""
        return nearest_reachable(self.rules, self.map, self.footing(start), cell)

    def can_stand(self, unit: Sighting, cell: Cell) -> bool:
        """Whether the unit has a way into that very cell."""
        mounted = self.rules.troops[unit.troop].mounted
        return self.passable(cell, mounted) and self.open_to(unit, cell) == cell

    def cells_to_fight(self, unit: Sighting, enemy: Sighting) -> int | None:
        """How far off an enemy is for this unit; None if it can neither strike nor shoot him."""
        if (pair := (unit.id, enemy.id)) not in self._fighting_ways:
            self._fighting_ways[pair] = self._way_to_fight(unit, enemy)
        return self._fighting_ways[pair]

    def can_fight(self, unit: Sighting, enemy: Sighting) -> bool:
        """Most often there is a way right up to him, and its length is not needed."""
        mounted = self.rules.troops[unit.troop].mounted
        return (
            is_joined(self.rules, self.map, unit.cell, enemy.cell, mounted)
            or self.cells_to_fight(unit, enemy) is not None
        )

    def _way_to_fight(self, unit: Sighting, enemy: Sighting) -> int | None:
        rules, missile = self.rules, missile_of(self.rules, unit)
        if missile and unit.ammunition:
            return self.cells_to(unit, enemy.cell, missile.range + perception_reach(rules, unit))
        mounted = rules.troops[unit.troop].mounted
        return cells_to_contact(rules, self.map, unit.cell, enemy.cell, mounted)

    def nearest_foe(self, unit: Sighting, enemies: Iterable[Sighting]) -> Sighting | None:
        """Of those whom the unit can fight, the one with the shortest way to him."""
        best, least = None, 0
        for enemy in sorted(enemies, key=lambda each: distance(unit.cell, each.cell)):
            if best and distance(unit.cell, enemy.cell) >= least:
                break
            cells = self.cells_to_fight(unit, enemy)
            if cells is not None and (best is None or cells < least):
                best, least = enemy, cells
        return best

    def nearest_target(self, units: Sequence[Sighting], cell: Cell) -> Sighting | None:
        """The enemy squad nearest to a cell, counting the detour of the first who can fight it."""
        best, least = None, 0
        for enemy in sorted(self.enemies, key=lambda each: distance(cell, each.cell)):
            if best and distance(cell, enemy.cell) > least:
                break
            for unit in units:
                if (cells := self.cells_to_fight(unit, enemy)) is not None:
                    cells += distance(cell, enemy.cell) - distance(unit.cell, enemy.cell)
                    if best is None or cells < least or (cells == least and enemy.id < best.id):
                        best, least = enemy, cells
                    break
        return best

    def nearest_enemy(self, cell: Cell) -> Sighting | None:
        return min(self.enemies, key=lambda enemy: distance(cell, enemy.cell), default=None)

    def near(self, cell: Cell, cells: int) -> list[Sighting]:
        return [enemy for enemy in self.enemies if distance(cell, enemy.cell) <= cells]

    def clearance(self, cell: Cell) -> int:
        """Cells to the nearest known enemy squad."""
        return min([distance(cell, enemy.cell) for enemy in self.enemies], default=1000)

    def facing(self, cell: Cell) -> Facing:
        """Towards the enemy, as seen from a cell."""
        enemy = self.nearest_enemy(cell)
        if enemy is None:
            return self.forward
        near = [each.cell for each in self.near(enemy.cell, self.doctrine.engage)]
        return towards(cell, centre(near), self.forward)

    def somewhere_to_look(self, nth: int = 0) -> Cell:
        """The enemy's side of the field at first; then anywhere that he may be hiding."""
        knows, ground = self.staff.knows, self.map
        far = ground.edge(self.centre, self.forward)
        spell = self.now // self.doctrine.stale
        if not spell and not nth:
            return self.footing(offset(far, self.forward, -self.doctrine.behind))
        forward = knows.random_below(
            distance(far, ground.edge(far, OPPOSITE[self.forward])) * 2 // 3 + 1,
            spell,
            "depth",
            nth,
        )
        span = ground.height if self.forward in ("east", "west") else ground.width
        corner = ground.clamp(offset(far, self.forward, 0, -span))
        return self.footing(
            offset(corner, self.forward, -forward, knows.random_below(span, spell, "look", nth))
        )

    def passable(self, cell: Cell, mounted: bool = False) -> bool:
        return ground_cost(self.rules, self.map, cell, mounted) > 0

    def footing(self, cell: Cell, mounted: bool = False) -> Cell:
        """The cell, or the nearest behind it where men can stand."""
        cell = self.map.clamp(cell)
        for depth in range(self.doctrine.behind + 1):
            if self.passable(behind := offset(cell, self.forward, -depth), mounted):
                return behind
        return next((each for each in around(cell) if self.passable(each, mounted)), cell)

    def vantage(self, cell: Cell, facing: Facing, mounted: bool = False) -> Cell:
        """The best ground to stand on a little before or behind a cell: high, covered and firm."""

        def worth(depth: int) -> tuple[int, int]:
            place = offset(cell, facing, depth)
            if not self.passable(place, mounted):
                return -100, 0
            terrain = self.rules.tiles[self.map.tile(place)]
            below = self.map.metres(self.map.clamp(offset(place, facing, 1)))
            high = self.map.metres(place) - below >= self.rules.melee.height
            cover = 0 if mounted else terrain.defence
            return high * self.rules.melee.height_bonus + cover + terrain.footing, -abs(depth)

        slack = max(0, self.doctrine.tolerance - 1)
        return self.map.clamp(offset(cell, facing, max(range(-slack, slack + 1), key=worth)))

    def entrenched(self, unit: Sighting) -> bool:
        """A defender on a wall is worth more there than anywhere that he could go."""
        return self.defending and self.rules.tiles[unit.tile].platform > 0

    def delay(self, unit: Sighting) -> int:
        """About how many rounds an order would take to reach a unit."""
        rules = self.rules
        if self.me is None or not needs_rider(rules, self.staff, unit.id):
            return 0
        cost = distance(self.me.cell, unit.cell) * rules.movement.straight
        return rules.post.first_order + cost // max(1, rules.troops[rules.post.rider].pace)

    def advance_of(self, enemy: Sighting, rounds: int) -> int:
        """Cells that an enemy on the march will have made, since his sighting, that much later."""
        if not enemy.moving:
            return 0
        rounds = min(self.now - enemy.round + rounds, self.doctrine.resend // 2)
        return pace_of(self.rules, enemy) * rounds // (2 * self.rules.movement.straight)

    def in_melee(self, unit: Sighting) -> bool:
        """Old news of a melee is not trusted for ever."""
        return unit.foes > 0 and self.now - unit.round <= self.doctrine.resend
