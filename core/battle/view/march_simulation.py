"""A march played out on a commander's beliefs, with the cards that its leader would choose."""

from ...base.grid import Cell, distance, towards
from ...base.records import replace
from ...rules.cards import Form, Moving, Pack, Recover, Retire, Wheel
from ...rules.profile import most_breath
from ..formulas.barriers import squad_reaches
from ..formulas.condition import gap, profile_of, wings_of
from ..formulas.routes import ground_cost, step_cost
from ..formulas.sight import Viewshed
from ..formulas.units import (
    allowance_of,
    allowance_used,
    breath_cost,
    card_rounds,
    missile_of,
    pace_of,
    stride_left,
)
from ..mind.card_planner import is_rigid
from ..mind.individuals import Fighter, Horseman
from ..mind.knowledge import Knowledge
from ..mind.leader import Leader
from ..mind.unit_mind import UnitMind
from ..protocol.cards import Card
from ..protocol.orders import Go, Order, Scout
from ..protocol.sightings import Observation, Sighting
from .view import View

_IDLE_CARDS = 12  # in a row without a step, after which he is taken to be going no farther
_THINKERS: dict[str, type[Leader | Fighter | Horseman]] = {"squad": Leader, "figure": Fighter}


class SimulatedUnit:
    """Every test succeeds, and everyone else stands where he is believed to be."""

    def __init__(self, view: View, unit: Sighting, order: Order) -> None:
        rules, briefing = view.rules, view.briefing
        self._rules, self._map, missing = rules, view.map, view.staff.missing
        self.me = replace(unit, foes=0, opposed=0, lull=False, wait=0, disordered=False)
        self.caught_by: Sighting | None = None
        self._target = order.task.enemy if isinstance(order.task, Go) else None
        self._mounted = rules.troops[unit.troop].mounted
        self._others = [
            replace(each, moving=each.moving and each.side == unit.side, round=unit.round)
            for each in (*view.army(), *view.enemies())
            if each.id != unit.id
            if each.id == self._target or not (each.role == "stragglers" or each.id in missing)
        ]
        contacts = {each.id: each for each in self._others}
        knows = Knowledge(unit.id, unit.side, view.map, contacts, 0, unit.round)
        home = briefing.homes[unit.side]
        self._mind = UnitMind(knows, home, view.staff.knows.me, briefing.turn_rounds, None)
        self._mind.formation = unit.formation
        self._mind.adopt(unit, replace(order, wait=None), unit.round, from_chief=True)
        self._full_breath = unit.men * most_breath(rules.profiles, profile_of(rules, unit))
        self._breath = -(-unit.breath * self._full_breath // 100)
        self._clock = self._stride = 0
        self._over = False
        self.rounds = 0  # until his last step
        self._play(bytes(view.map.width * view.map.height))

    def _play(self, distances: bytes) -> None:
        rules, mind, idle, visits = self._rules, self._mind, 0, {self.me.cell: 0}
        task = mind.order.task
        thinker = _THINKERS.get(self.me.role, Horseman)
        friends = [each for each in self._others if each.side == self.me.side]
        enemies = [each for each in self._others if each.side != self.me.side]
        seen = Observation(
            self.me.round, "day", friends, enemies, Viewshed(self._map, 0, distances)
        )
        while not self._over and max(idle, visits[self.me.cell]) < _IDLE_CARDS:
            card = thinker(rules, mind, self.me, seen).choose()
            if card is None or mind.done:
                return
            if isinstance(task, Scout) and mind.passed == len(task.waypoints):
                return
            if self._target and card.target == self._target and not card.path:
                return
            before = self.me.cell
            self._lay(card)
            idle = idle + 1 if self.me.cell == before else 0
            visits[self.me.cell] = visits.get(self.me.cell, 0) + (self.me.cell != before)

    def _lay(self, card: Card) -> None:
        rules, me = self._rules, self.me
        rule = rules.cards[card.name]
        lead, wait = rule.lead, card_rounds(rules, card.name, me)[1]
        self._breath = max(0, self._breath - breath_cost(rules, rule, me))
        if me.role == "squad" and self._full_breath > 0:
            me = self.me = replace(me, breath=100 * self._breath // self._full_breath)
        ends = self._clock + wait
        if isinstance(lead, Moving):
            path = list(card.path)
            while self._clock < ends and path and not self._over:
                self._clock += 1
                if me.role == "figure":
                    self._step(path, lead)
                else:
                    self._advance(path, lead)
        else:
            self._stride = 0
            if isinstance(lead, Form | Wheel):
                formation, facing = card.formation or me.formation, card.facing or me.facing
                self.me = replace(me, formation=formation, facing=facing)
            elif isinstance(lead, Pack) and (missile := missile_of(rules, me)):
                self.me = replace(me, assembly=missile.assembly, loaded=0)
            elif isinstance(lead, Recover) and me.sheet:
                self.me = replace(me, sheet=replace(me.sheet, breath=me.sheet.breath + 1))
        self._clock = ends

    def _advance(self, path: list[Cell], going: Moving) -> None:
        pace = pace_of(self._rules, self.me, going.pace)
        self._stride += pace
        rigid = is_rigid(self._rules, self.me.formation)
        while path and self._is_free(path[0]):
            cost = step_cost(self._rules, self._map, self.me.cell, path[0], self._mounted)
            if cost > self._stride:
                return
            self._stride = stride_left(self._stride, cost, pace)
            self._enter(path.pop(0), going.keeps_facing if isinstance(going, Retire) else rigid)
        self._stride = 0

    def _step(self, path: list[Cell], going: Moving) -> None:
        allowance = allowance_of(self._rules, self.me) * going.pace // 100
        for taken, cell in enumerate(path):
            if not self._is_free(cell):
                break
            allowance -= allowance_used(ground_cost(self._rules, self._map, cell, self._mounted))
            if taken and allowance < 0:
                break
            self._enter(cell, keeps_facing=False)
        path.clear()

    def _is_free(self, cell: Cell) -> bool:
        """Whether he goes on into a cell. Over the edge of the map, his march is done."""
        if not self._map.holds(cell):
            self._over, self.rounds = True, self._clock
        me = self.me
        return not self._over and not any(
            each.cell == cell
            for each in self._others
            if each.role == me.role == "figure"
            or (each.side != me.side and each.role == "squad")
            or (each.id == self._target and each.role == "prop")
        )

    def _enter(self, cell: Cell, keeps_facing: bool) -> None:
        me, ground = self.me, self._map
        facing = me.facing if keeps_facing else towards(me.cell, cell, me.facing)
        me = replace(
            me, cell=cell, facing=facing, tile=ground.tile(cell), metres=ground.metres(cell)
        )
        self.me, self.rounds = me, self._clock
        foes = [each for each in self._others if self._meets(each)] if me.role == "squad" else []
        if foes:
            nearest = min(foes, key=lambda each: distance(cell, each.cell))
            if not is_rigid(self._rules, me.formation):
                facing = towards(cell, nearest.cell, facing)
            opposed = sum(each.men for each in foes)
            self.me, self._over = replace(me, facing=facing, foes=len(foes), opposed=opposed), True
            if all(each.id != self._target for each in foes):
                self.caught_by = nearest

    def _meets(self, other: Sighting) -> bool:
        rules, me = self._rules, self.me
        return (other.role == "squad" and other.side != me.side) and any(
            gap(cell, one.cell, one.facing, wings := wings_of(rules, one.formation)) <= 1
            and squad_reaches(rules, self._map, one.cell, one.facing, wings, cell)
            for one, cell in ((me, other.cell), (other, me.cell))
        )
