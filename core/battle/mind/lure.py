"""A feigned flight: keep just ahead of the enemy, and turn on him once he is well out."""

from ...base.grid import distance
from ...base.records import replace
from ...rules.cards import Retire, Stance
from ...rules.ruleset import Rules
from ..formulas.hand import barred
from ..protocol.cards import Card
from ..protocol.sightings import Sighting
from .navigation import way_back
from .order_follower import OrderFollower
from .unit_mind import Lure


def is_feigned(rules: Rules, name: str) -> bool:
    card = rules.cards[name]
    stances = [rules.stances[each.name] for each in card.success if isinstance(each, Stance)]
    return isinstance(card.lead, Retire) and any(each.looks_routed for each in stances)


def begin(leader: OrderFollower, name: str, enemy: Sighting) -> Card | None:
    leader.mind.lure = lure = Lure(name, enemy.id, enemy.cell, leader.me.round)
    return _run(leader, lure, enemy)


def carry_on(leader: OrderFollower, lure: Lure) -> tuple[bool, Card | None]:
    """Whether it still occupies him, and his card."""
    rules, mind, me = leader.rules, leader.mind, leader.me
    enemy = next((each for each in leader.enemies if each.id == lure.enemy), None)
    if enemy is None or enemy.foes:
        mind.lure = None
        return False, None
    drawn = distance(lure.origin, enemy.cell)
    lure.followed = me.round if enemy.moving else lure.followed
    if not lure.sprung and drawn < rules.doctrine.drawn:
        if me.round - lure.followed > rules.doctrine.lure_rounds:
            _give_up(leader, lure)
            return True, leader.face(enemy) or leader.form(mind.formation, me.facing)
        if me.stance and not enemy.moving:
            return True, None
        if card := _run(leader, lure, enemy):
            return True, card
    lure.sprung = True
    return True, leader.attack(enemy)


def _run(leader: OrderFollower, lure: Lure, enemy: Sighting) -> Card | None:
    """No farther than will still tempt him when the card is spent."""
    rules, me = leader.rules, leader.me
    if barred(rules, lure.card, me):
        return None
    gained = rules.cards[lure.card].rounds * enemy.moving
    cells = max(1, rules.doctrine.chase * 2 // 3 + gained - distance(me.cell, enemy.cell))
    path = way_back(rules, leader.mind.knows.map, me, leader.seen, enemy.cell, cells)
    return Card(lure.card, path) if path else None


def _give_up(leader: OrderFollower, lure: Lure) -> None:
    """He says so, and waits for orders instead of trying the same again."""
    rules, mind, order = leader.rules, leader.mind, leader.mind.order
    mind.lure = None
    if order.on_sight == lure.card:
        mind.order = replace(order, on_sight=None)
    if order.on_charge == lure.card:
        mind.order = replace(mind.order, on_charge=None)
    mind.complain(rules, leader.me, "not-drawn")
    mind.finish(rules, leader.me, announce=False)
