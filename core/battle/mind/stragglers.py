"""Stragglers act on their own, by why they left the ranks and where they belong."""

from ...base.grid import Cell, distance, offset
from ...rules.cards import Move, Rally
from ...rules.ruleset import Rules
from ..formulas.barriers import adjoins, slips
from ..formulas.going import steps_for
from ..formulas.hand import barred
from ..formulas.resolved import resolved
from ..formulas.routes import way_home
from ..formulas.units import pace_of, personal_wait
from ..protocol.cards import Card
from ..protocol.sightings import Observation, Sighting
from .individuals import shy_away
from .navigation import way_to
from .unit_mind import UnitMind

_HOPELESS = 1 << 40
_JITTER_BITS = 6
_JITTER_MASK = (1 << _JITTER_BITS) - 1


def flight_watch(rules: Rules, mind: UnitMind, me: Sighting) -> int | None:
    """If he runs freely over ground that he knows, he heeds only enemy squads this near."""
    if me.cause != "routed" and me.cause != "deserted":
        return None
    if mind.last == me.cell or (
        not mind.knows.map.is_complete and mind.knows.map.strange_near(me.cell)
    ):
        return None
    return max(resolved(rules).shy, rules.rout.rally_danger if me.leader else 0)


def straggle(rules: Rules, mind: UnitMind, me: Sighting, seen: Observation) -> Card | None:
    knows, run = mind.knows, resolved(rules).cards_that("stragglers", Move)[0]
    beaten = knows.broken == me.side
    if me.cause in ("lagging", "detached") and not beaten:
        mind.look(rules, seen)
        if card := shy_away(rules, mind, me, seen, rules.doctrine.shy):
            return card
        if me.cause == "detached":
            return None
        squad = next((friend for friend in seen.friends if friend.id == me.parent), None)
        squad = squad or knows.contacts.get(me.parent)
        if squad and not adjoins(rules, knows.map, me.cell, squad.cell):
            knows.contacts[squad.id] = squad
            return Card(run, way_to(rules, mind, me, seen, squad.cell)[:-1])
        if squad and squad.round == me.round:
            return None
    # In flight a man notes the ground only when it is strange to him.
    if knows.map.strange_near(me.cell):
        knows.map = seen.sight.drawn_on(knows.map)
    mind.pause = "routed"
    if not beaten and (card := _rally(rules, mind, me, seen)):
        return card
    return Card(run, _flee(rules, mind, me, seen))


def _rally(rules: Rules, mind: UnitMind, me: Sighting, seen: Observation) -> Card | None:
    """Their own leader tries, once he is clear of the enemy, with a run between attempts."""
    wanted, mind.next_card = mind.next_card, None
    if wanted and barred(rules, wanted.name, me) is None:
        return wanted
    rallies = resolved(rules).cards_that("stragglers", Rally)
    if me.parent or me.leader is None or not rallies:
        return None
    if mind.routed is None:
        mind.routed = me.round
    if me.round - mind.routed > rules.doctrine.rally_for or mind.last == me.cell:
        return None
    danger = rules.rout.rally_danger
    if any(e.role == "squad" and distance(me.cell, e.cell) <= danger for e in seen.enemies):
        return None
    mind.last, mind.stuck = me.cell, -1
    return Card(rallies[0])


def _flee(rules: Rules, mind: UnitMind, me: Sighting, seen: Observation) -> tuple[Cell, ...]:
    """Homewards and away from the enemy, each band its own way. Friends are noticed too late."""
    play, ground = resolved(rules), mind.knows.map
    troop = play.troops[me.troop]
    mind.stuck = mind.stuck + 1 if mind.last == me.cell else 0
    mind.last = me.cell
    home, jitter = way_home(rules, ground, mind.home, troop.mounted), rules.rout.jitter
    shy, straight = play.shy, troop.going.straight
    near = [e for e in seen.enemies if e.role == "squad" and distance(me.cell, e.cell) <= shy]
    # Cells are numbered as `home` has them, with a border all round.
    stride = ground.width + 2
    shunned = {(y + 1) * stride + x + 1 for x, y in _crowd(mind, seen)}
    ways = steps_for(troop.going, stride)
    x, y = me.cell
    path: list[Cell] = []
    # Far enough to last until his next card.
    wait = personal_wait(rules, me.leader.agility if me.leader else troop.agility)
    for step in range(pace_of(rules, me) * wait // straight + 1):
        here = (y + 1) * stride + x + 1
        if not home[here]:
            path.append(offset((x, y), mind.home, 1))
            break
        shunned.add(here)
        noise = mind.knows.random_below(1 << 60, me.round, "flee", step)
        best_x, best_y, least = x, y, _HOPELESS
        for way in ways:
            noise >>= _JITTER_BITS
            score = home[here + way.offset]
            if not 0 <= score < least:
                continue
            score += (noise & _JITTER_MASK) * jitter >> _JITTER_BITS
            next_x, next_y = x + way.dx, y + way.dy
            for enemy in near:
                if (closeness := shy - distance((next_x, next_y), enemy.cell)) > 0:
                    score += closeness * straight
            if score >= least or here + way.offset in shunned:
                continue
            if not (way.slants and slips(troop.going, ground, x, y, next_x, next_y)):
                best_x, best_y, least = next_x, next_y, score
        if least == _HOPELESS:
            break
        x, y = best_x, best_y
        path.append((x, y))
    return tuple(path)


def _crowd(mind: UnitMind, seen: Observation) -> list[Cell]:
    return [friend.cell for friend in seen.friends] if mind.stuck > 0 else []
