"""Those who act alone: a commander or scout on his way, a single figure, a courier."""

from ...base.grid import Cell, distance
from ...rules.cards import Move, Recover, Span, Strike
from ...rules.ruleset import Rules
from ..formulas.barriers import adjoins
from ..formulas.resolved import resolved
from ..protocol.cards import Card
from ..protocol.events import Undelivered
from ..protocol.sightings import Observation, Sighting
from .navigation import gap_to, havens, prop_ahead, way_back, way_clear, way_out, way_to
from .order_follower import OrderFollower
from .unit_mind import Addressee, Errand, UnitMind, who_is


def shy_away(
    rules: Rules, mind: UnitMind, me: Sighting, seen: Observation, cells: int
) -> Card | None:
    """Away from any enemy squad this near that is free to seize him."""
    threat, least = None, cells + 1
    for enemy in seen.enemies:
        if (
            enemy.role == "squad"
            and not enemy.foes
            and abs(enemy.cell[0] - me.cell[0]) <= cells + 1
        ):
            apart = gap_to(rules, me.cell, enemy)
            if apart < least or (threat and apart == least and enemy.id < threat.id):
                threat, least = enemy, apart
    if threat is None:
        return None
    if me.role == "commander":
        if me.cell in havens(rules, seen):
            return None
        path = way_clear(rules, mind, me, seen, rules.doctrine.shy)
    else:
        path = way_back(rules, mind.knows.map, me, seen, threat.cell, rules.doctrine.shy)
    return Card(rules.cards_that(me.role, Move)[0], path) if path else None


def stand_by(rules: Rules, mind: UnitMind, me: Sighting, seen: Observation) -> Card | None:
    """A commander or a scout with nothing to do, as he is for most of a battle."""
    card = shy_away(rules, mind, me, seen, resolved(rules).shy)
    mind.halt(rules, me, "enemy" if card else None)
    if card is None and mind.post is None:
        mind.post = me.cell
    return card


class Horseman(OrderFollower):
    """A commander or a scout. He keeps to his way until the enemy is nearly on him."""

    def choose(self) -> Card | None:
        rules, mind = self.rules, self.mind
        if card := self.obey_named_card():
            return card
        self.check_trigger()
        room = self.play.shy if mind.done else self.play.shy // 2
        if self.enemies and (card := shy_away(rules, mind, self.me, self.seen, room)):
            mind.halt(rules, self.me, "enemy")
            return card
        return self.carry_on()

    def attack(self, enemy: Sighting) -> Card | None:
        return self.march(enemy.cell)


class Fighter(OrderFollower):
    """A single figure. Left to himself he strikes back, shoots and catches his breath."""

    def choose(self) -> Card | None:
        rules, mind, me = self.rules, self.mind, self.me
        if card := self.obey_named_card():
            return card
        self.check_trigger()
        if card := shy_away(rules, mind, me, self.seen, rules.doctrine.shy // 2):
            return card
        if self.near and mind.order.on_sight and mind.released:
            if card := self.answer(mind.order.on_sight, self.near[0]):
                return card
        if card := self.carry_on():
            return self._force_the_way(card)
        if self.near and (card := self._strike(self.near[0])):
            return card
        if card := self.shoot(None, None) if mind.released else None:
            return card
        return self.plain(Span) or (self.plain(Recover) if me.breath < 100 else None)

    def _strike(self, enemy: Sighting) -> Card | None:
        name = self.first(Strike)
        if name is None or not self.can_aim(name, enemy):
            return None
        return Card(name, target=enemy.id)

    def _force_the_way(self, card: Card) -> Card:
        """A gate or a man in the very next cell is attacked."""
        if not card.path:
            return card
        prop = prop_ahead(self.rules, self.mind.knows.map, self.me, self.seen, card.path[0])
        for enemy in self.seen.enemies:
            if (enemy is prop or enemy.cell == card.path[0]) and (blow := self._strike(enemy)):
                return blow
        return card

    def attack(self, enemy: Sighting) -> Card | None:
        card = self._strike(enemy) or self.shoot(None, enemy)
        return card or self.march(enemy.cell, self.mind.order.gait)


def ride(rules: Rules, mind: UnitMind, me: Sighting, seen: Observation) -> Card | None:
    """A courier goes to where his man is expected, and searches if he is not there."""
    errand = mind.errand
    assert errand is not None
    name = resolved(rules).cards_that("courier", Move)[0]
    if not errand.stops:
        return Card(name, way_out(rules, mind, me, seen))
    stop = errand.stops[0]
    found = next((friend for friend in seen.friends if friend.id == stop.unit), None)
    if found:
        stop.cell, stop.searched = found.cell, 0
    elif stop.searched or adjoins(rules, mind.knows.map, me.cell, stop.cell):
        stop.searched += 1
        if stop.searched > (rules.post.search if len(errand.stops) > 1 else rules.post.give_up):
            _give_up(rules, mind, me, errand)
            return ride(rules, mind, me, seen)
    goal = _search(rules, mind, me, stop) if stop.searched else stop.cell
    route = way_to(rules, mind, me, seen, goal)
    if not route and not found:
        stop.searched += 1
    # He stops beside his man, unless that man is moving on.
    route = route[:-1] if found and not found.moving and route[-1:] == (mind.goal,) else route
    return Card(name, route[: resolved(rules).troops[me.troop].pace]) if route else None


def _search(rules: Rules, mind: UnitMind, me: Sighting, stop: Addressee) -> Cell:
    """First where the man was bound, then here and there around."""
    if stop.hint and distance(me.cell, stop.hint) > 1 and (mind.goal != stop.hint or mind.route):
        return stop.hint
    stop.cell, stop.hint = stop.hint or stop.cell, None
    if mind.goal and mind.goal != stop.cell and distance(me.cell, mind.goal) > 1 and mind.route:
        return mind.goal
    radius = rules.post.search_radius * (1 + stop.searched // (rules.post.search + 1))
    dx, dy = (
        mind.knows.random_below(2 * radius + 1, me.round, "search", nth) - radius for nth in (0, 1)
    )
    return mind.knows.map.clamp((stop.cell[0] + dx, stop.cell[1] + dy))


def _give_up(rules: Rules, mind: UnitMind, me: Sighting, errand: Errand) -> None:
    stop = errand.stops.pop(0)
    for letter in errand.letters:
        if letter.to == stop.unit:
            addressee = next(each for each in letter.sightings if each.id == letter.to)
            mind.note(rules, Undelivered(me.round, who_is(addressee), letter.serial))
    errand.letters = [letter for letter in errand.letters if letter.to != stop.unit]
    mind.route, mind.goal = (), None
