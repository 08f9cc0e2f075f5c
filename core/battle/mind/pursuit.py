"""When a leader goes after fugitives, and for how long."""

from ...base.grid import distance
from ...base.ids import ENEMY, UnitId
from ..formulas.reachability import cells_to_contact
from ..protocol.cards import Card
from ..protocol.orders import Go, Pursue
from ..protocol.sightings import Sighting
from .order_follower import OrderFollower


def chase(leader: OrderFollower) -> Card | None:
    """Under orders, after the enemy's collapse, or because he cannot help it."""
    rules, mind, me = leader.rules, leader.mind, leader.me
    fugitives = [enemy for enemy in leader.seen.enemies if enemy.role == "stragglers"]
    if not fugitives or me.assembly or not mind.released:
        return None
    ordered = isinstance(mind.order.task, Pursue)
    routing = mind.knows.broken == ENEMY[me.side]
    prey, cells = None, 0
    for least, _, band in sorted((distance(me.cell, f.cell), f.id, f) for f in fugitives):
        if (prey and least >= cells) or not (ordered or routing or least <= rules.doctrine.chase):
            break
        if (way := _cells_to(leader, band)) is not None and (prey is None or way < cells):
            prey, cells = band, way
    if prey is None:
        return None
    if not ordered:
        task = mind.order.task
        if not mind.done and isinstance(task, Go) and task.enemy in [f.id for f in fugitives]:
            return None
        if routing:
            if mind.given >= mind.knows.broken_at:
                return None
        elif not _is_tempted(leader, cells):
            return None
        elif not leader.shoots and me.leader and rules.tempers[me.leader.temper].follows_up:
            mind.baited = prey.id, me.round + rules.doctrine.baited
    if leader.shoots:
        return leader.shoot(None, prey) if ordered else None
    card = leader.march(prey.cell, rules.doctrine.chase_card)
    if card:
        mind.halt(rules, me, None if ordered else "chasing")
    return card


def run_on(leader: OrderFollower, prey: UnitId, until: int) -> Card | None:
    """A rash man does not stop because his prey has gained on him, or has turned."""
    for enemy in leader.seen.enemies if leader.me.round < until else ():
        if enemy.id == prey and not enemy.foes:
            return leader.march(enemy.cell, leader.rules.doctrine.chase_card)
    leader.mind.baited = None
    return None


def _cells_to(leader: OrderFollower, prey: Sighting) -> int | None:
    """Arrows go straight; men must go round."""
    rules, me = leader.rules, leader.me
    if leader.shoots:
        return distance(me.cell, prey.cell)
    mounted = rules.troops[me.troop].mounted
    return cells_to_contact(rules, leader.mind.knows.map, me.cell, prey.cell, mounted)


def _is_tempted(leader: OrderFollower, cells: int) -> bool:
    rules, me = leader.rules, leader.me
    if cells > rules.doctrine.chase or me.leader is None or leader.mans_a_wall():
        return False
    if leader.near and distance(me.cell, leader.near[0].cell) < cells:
        return False
    die = leader.mind.knows.random_below(100, me.round // rules.time.turn_rounds, "chase")
    return die < rules.tempers[me.leader.temper].chases
