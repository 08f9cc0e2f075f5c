"""Turning an intention into a card: what a squad must do first, and where the card is aimed."""

from ...base.grid import FRONT, Cell, Facing, aspect, distance, relative, straight_line, towards
from ...rules.cards import (
    Assemble,
    Charge,
    Effect,
    Form,
    Move,
    Pack,
    Relieve,
    Retire,
    Shed,
    Shoot,
    Span,
    Stance,
    Wheel,
)
from ...rules.ruleset import Rules
from ..formulas.card_worth import as_good_as, best_first
from ..formulas.condition import UnitCondition, side_towards
from ..formulas.hand import barred, target_barred
from ..formulas.resolved import resolved
from ..formulas.routes import is_open
from ..formulas.units import missile_of, reach_of
from ..protocol.cards import Card
from ..protocol.events import Reformed, Reforming
from ..protocol.sightings import Observation, Sighting
from .navigation import way_back, way_to
from .unit_mind import UnitMind, who_is

_ID_BITS = 48
_PATH = 14  # cells written on a card: more than anyone covers before laying the next
_SHUFFLE = 4  # a line wheels and steps for a move this short instead of forming column


def is_rigid(rules: Rules, formation: str | None) -> bool:
    return formation is not None and resolved(rules).formations[formation].forward_only


def forward_part(start: Cell, facing: Facing, route: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """As much of a route as a line can follow without wheeling."""
    for count, cell in enumerate(route):
        if relative(start, facing, cell)[0] < 1:
            return route[:count]
        start = cell
    return route


def marching_formation(
    rules: Rules, me: UnitCondition, route: tuple[Cell, ...], safe: bool
) -> str | None:
    """The formation to make a march in: the present one, unless another is needed or worth it."""
    if me.formation is None:
        return None
    formations = rules.formations

    def pace(name: str) -> int:
        return formations[name].pace[me.training]

    fastest = max(rules.troops[me.troop].formations, key=pace)
    if not pace(me.formation):
        return fastest
    if not safe or len(route) <= _SHUFFLE:
        return me.formation
    if is_rigid(rules, me.formation):
        facing = towards(me.cell, route[-1], me.facing)
        if len(forward_part(me.cell, facing, route)) < len(route):
            return fastest
    # Forming twice costs about as much as a tenth more pace gains on such a march.
    worth_it = pace(fastest) * 10 > pace(me.formation) * 11
    far = len(route) * 100 > rules.doctrine.column_beyond * min(100, pace(me.formation))
    return fastest if worth_it and far else me.formation


class CardPlanner:
    """One leader at one moment, with the cards that he could make of what he sees."""

    def __init__(self, rules: Rules, mind: UnitMind, me: Sighting, seen: Observation) -> None:
        self.rules, self.mind, self.me, self.seen = rules, mind, me, seen
        self.play = resolved(rules)
        self.enemies: list[Sighting] = []  # of his own kind, the nearest first
        self.near: list[Sighting] = []
        if seen.enemies:
            self._rank_enemies()

    def _rank_enemies(self) -> None:
        here, fighter = self.me.cell, "figure" if self.me.role == "figure" else "squad"
        ranked = {
            distance(here, each.cell) << _ID_BITS | each.id: each
            for each in self.seen.enemies
            if each.role == fighter
        }
        beyond = self.play.alarm + 1 << _ID_BITS
        for rank in sorted(ranked):
            self.enemies.append(ranked[rank])
            if rank < beyond:
                self.near.append(ranked[rank])

    def first(self, effect: type[Effect]) -> str | None:
        """The best card of a kind that he may lay now."""
        for name in self._of_a_kind(effect):
            if barred(self.rules, name, self.me) is None:
                return name
        return None

    def _of_a_kind(self, effect: type[Effect]) -> tuple[str, ...]:
        if self.me.role == "squad":
            return best_first(self.rules, self.me.troop, effect)
        return self.play.cards_that(self.me.role, effect)

    def bettered(self, name: str) -> str:
        """In place of a card that is only his troop's habit, a better one for the same purpose."""
        for other in as_good_as(self.rules, name, self.me.troop):
            if other == name or barred(self.rules, other, self.me) is None:
                return other
        return name

    def can_aim(self, name: str, enemy: Sighting) -> bool:
        return target_barred(self.rules, name, self.me, enemy, self.mind.knows.map) is None

    def plain(self, effect: type[Effect]) -> Card | None:
        name = self.first(effect)
        return Card(name) if name else None

    def form(self, formation: str | None, facing: Facing) -> Card | None:
        """Whatever takes him to this formation and facing; None if he is there already."""
        me = self.me
        if formation and formation != me.formation and (name := self.first(Form)):
            return Card(name, facing=facing, formation=formation)
        if facing != me.facing and (name := self.first(Wheel)):
            return Card(name, facing=facing)
        return None

    def reform(self, formation: str | None, facing: Facing, why: Reforming) -> Card | None:
        """The same when nobody has told him to, and so he reports it."""
        card, mind = self.form(formation, facing), self.mind
        if card and card.formation and (why != "back" or mind.reformed):
            mind.note(self.rules, Reformed(self.me.round, who_is(self.me), card.formation, why))
            mind.reformed = card.formation != mind.formation
        return card

    def face(self, enemy: Sighting) -> Card | None:
        me = self.me
        if me.formation is None or self.play.formations[me.formation].all_round:
            return None
        if side_towards(self.rules, me, enemy.cell) == FRONT:
            return None
        return self.form(None, towards(me.cell, enemy.cell, me.facing))

    def march(self, goal: Cell, gait: str | None = None, wary: bool = False) -> Card | None:
        return self.along(way_to(self.rules, self.mind, self.me, self.seen, goal, wary), gait)

    def along(self, route: tuple[Cell, ...], gait: str | None = None) -> Card | None:
        rules, me = self.rules, self.me
        if not route:
            return None
        if me.role == "squad":
            if me.kit and me.kit.missile and (pack := self.plain(Pack)):
                return pack
            if gait and (detach := self._slim_down(gait)):
                return detach
        name = gait if gait and barred(rules, gait, me) is None else None
        if me.formation and not (name and isinstance(rules.cards[name].lead, Retire)):
            formation = marching_formation(rules, me, route, safe=not self.near)
            heading = towards(me.cell, route[min(len(route) - 1, _SHUFFLE)], me.facing)
            if formation != me.formation:
                return self.reform(formation, heading, "march")
            if is_rigid(rules, formation):
                ahead = forward_part(me.cell, me.facing, route[:_PATH])
                if not ahead:
                    if relative(me.cell, heading, route[0])[0] < 1:
                        heading = towards(me.cell, route[0], heading)
                    return self.form(None, heading)
                route = ahead
        name = name or self.first(Move)
        return Card(name, route[:_PATH]) if name else None

    def _slim_down(self, gait: str) -> Card | None:
        """A squad too large for the skill that it was ordered to use leaves men behind."""
        skill, leader = self.rules.cards[gait].skill, self.me.leader
        if skill and leader and skill in leader.skills:
            too_many = self.me.men > self.rules.skills[skill].most_men
            return self.plain(Shed) if too_many else None
        return None

    def charge(self, name: str, enemy: Sighting) -> Card | None:
        """A charge needs a straight, open run."""
        rules, me = self.rules, self.me
        if me.until > me.round or not self.can_aim(name, enemy):
            return None
        run = tuple(straight_line(me.cell, enemy.cell))
        friends = {friend.cell for friend in self.seen.friends if friend.role == "squad"}
        mounted, ground = rules.troops[me.troop].mounted, self.mind.knows.map
        if not friends.isdisjoint(run) or not is_open(rules, ground, me.cell, run, mounted):
            return None
        if is_rigid(rules, me.formation) and forward_part(me.cell, me.facing, run) != run:
            return None
        return Card(name, run, enemy.id)

    def shoot(self, name: str | None, wanted: Sighting | None) -> Card | None:
        """At the wanted enemy if he is in range, or else the best mark; loads first if need be."""
        rules, me = self.rules, self.me
        shots = self._of_a_kind(Shoot)
        if missile_of(rules, me) is None or not me.ammunition or not shots:
            return None
        reach = reach_of(rules, rules.cards[name or shots[0]], me)
        marks = [enemy for enemy in self.enemies if distance(me.cell, enemy.cell) <= reach]
        if wanted and self.can_aim(shots[0], wanted):
            marks = [wanted]
        if not marks:
            return None
        mark = min(marks, key=lambda enemy: (enemy.foes > 0, -self._exposure(enemy)))
        if name is None:
            close = distance(me.cell, mark.cell) * 100 <= reach * rules.doctrine.hasty_within
            hasty = close and mark.moving and me.breath >= rules.breath.winded
            open_shots = [each for each in shots if barred(rules, each, me) is None]
            suited = [s for s in open_shots if rules.cards[s].lead != Shoot(aimed=hasty)]
            name = (suited or open_shots or shots)[0]
        if barred(rules, name, me) is None:
            return Card(name, target=mark.id)
        return self.plain(Assemble) or self.plain(Span)

    def _exposure(self, enemy: Sighting) -> int:
        stance = self.rules.stances[enemy.stance].exposed if enemy.stance else 0
        return stance - self.rules.tiles[enemy.tile].cover

    def answer(self, name: str, enemy: Sighting) -> Card | None:
        """Lays a card against an enemy, as an order's response. None if it makes no sense now."""
        rules, me = self.rules, self.me
        rule = rules.cards[name]
        lead = rule.lead
        if isinstance(lead, Shoot):
            return self.shoot(name, None)
        if barred(rules, name, me):
            return None
        if isinstance(lead, Charge):
            return self.face(enemy) or self.charge(name, enemy)
        if isinstance(lead, Retire):
            path = way_back(rules, self.mind.knows.map, me, self.seen, enemy.cell, _PATH)
            return Card(name, path) if path else None
        if isinstance(lead, Form | Wheel):
            return self.form(self.mind.formation, towards(me.cell, enemy.cell, me.facing))
        if isinstance(lead, Stance):
            return self.face(enemy) or (None if me.stance == lead.name else Card(name))
        if rule.aimed_at_enemy:
            return Card(name, target=enemy.id) if self.can_aim(name, enemy) else None
        return None if isinstance(lead, Move | Relieve) else Card(name)

    def named(self, card: Card) -> Card | None:
        """Completes a card that the commander chose, from what the leader sees now."""
        rules, me = self.rules, self.me
        if barred(rules, card.name, me):
            return None
        rule = rules.cards[card.name]
        lead = rule.lead
        if isinstance(lead, Move | Retire) and card.path:
            route = way_to(rules, self.mind, me, self.seen, card.path[-1])
            return Card(card.name, route[:_PATH], spend=card.spend) if route else None
        if isinstance(lead, Relieve):
            tired = [f for f in self.seen.friends if f.lull and distance(me.cell, f.cell) == 1]
            tired.sort(key=lambda friend: (friend.id != card.target, friend.morale))
            return Card(card.name, target=tired[0].id) if tired else None
        if not (rule.aimed_at_enemy or isinstance(lead, Retire)):
            return card
        wanted = [enemy for enemy in self.seen.enemies if enemy.id == card.target]
        for enemy in wanted + self.enemies:
            if isinstance(lead, Retire):
                return self.answer(card.name, enemy)
            if isinstance(lead, Charge):
                if laid := self.charge(card.name, enemy):
                    return laid
            elif self.can_aim(card.name, enemy):
                return Card(card.name, target=enemy.id, spend=card.spend)
        return None

    def bears_down(self, enemy: Sighting) -> bool:
        """Whether an enemy is placed to charge him."""
        rules, me = self.rules, self.me
        if enemy.foes or enemy.disordered or (enemy.kit and enemy.kit.missile):
            return False
        charges = best_first(rules, enemy.troop, Charge)
        if not charges or aspect(enemy.cell, enemy.facing, me.cell, 1) != FRONT:
            return False
        return distance(me.cell, enemy.cell) <= reach_of(rules, rules.cards[charges[0]], enemy) + 1
