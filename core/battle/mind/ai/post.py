"""Where the AI's commander rides: along the fights that need him, or to safety, or to a view."""

from ....base.grid import Cell, around, centre, distance, offset, relative, straight_line
from ....base.ids import UnitId
from ....rules.cards import Rally
from ...formulas.reachability import is_clear
from ...formulas.units import missile_of, pace_of
from ...protocol.cards import Card
from ...protocol.orders import Go, Order, Play
from ...protocol.sightings import Sighting
from .outbox import Outbox
from .situation import Situation

_VANTAGE = 2  # cells around his place in which he looks for higher ground
_PLACES = (
    (1, 0),
    (2, 0),
    (2, -1),
    (2, 1),
    (3, 0),
    (2, -2),
    (2, 2),
    (0, -3),
    (0, 3),
)  # behind, beside
_REACH = 2  # cells within which an enemy who was freed from his fight could seize him
_TRIED = 4  # places, for each stop of a ride


def rally(s: Situation, outbox: Outbox, me: Sighting) -> bool:
    """Returns whether there are men to rally where he is."""
    rules = s.rules
    routed = [
        unit
        for unit in s.staff.knows.contacts.values()
        if unit.side == me.side and unit.cause == "routed" and unit.round == s.now
        if distance(me.cell, unit.cell) <= rules.rout.rally_reach
    ]
    rallies = rules.cards_that("commander", Rally)
    if not (routed and rallies):
        return False
    # It keeps him where he is for some rounds.
    rounds = rules.cards[rallies[0]].rounds + 2
    hunters = [enemy for enemy in s.enemies if not enemy.foes and not missile_of(rules, enemy)]
    strides = [(e, pace_of(rules, e) * rounds // rules.movement.straight) for e in hunters]
    safe = all(distance(me.cell, enemy.cell) > cells + _REACH for enemy, cells in strides)
    if safe and s.clearance(me.cell) > rules.rout.rally_danger:
        outbox.send(me, Order(Play(Card(rallies[0]))))
        return True
    return False


def take_post(s: Situation, outbox: Outbox, me: Sighting, front: Cell) -> list[UnitId]:
    """Returns the squads in a lull that will hear him on his way."""
    if cell := _refuge(s, me):
        ride = [cell]
    elif not (ride := _along_the_fights(s, me)):
        if not outbox.on_opening_plan(me) and (cell := _overlook(s, me, front)):
            outbox.send(me, Order(Go((cell,))))
        return []
    if ride != [me.cell]:
        outbox.insist(me, Order(Go(tuple(ride))))
    stops, earshot = [me.cell, *ride], s.rules.post.earshot
    passed = [c for nth in range(len(ride)) for c in straight_line(stops[nth], stops[nth + 1])]
    passed = passed[: _cells_in_a_lull(s, me)]
    return [
        u.id for u in s.squads if u.lull and any(distance(c, u.cell) <= earshot for c in passed)
    ]


def _cells_in_a_lull(s: Situation, me: Sighting) -> int:
    """That he can ride, and still be heard before the cards are turned over."""
    rounds = s.rules.bout.lull * s.staff.briefing.turn_rounds - 1
    return pace_of(s.rules, me) * rounds // s.rules.movement.diagonal + 1


def _refuge(s: Situation, me: Sighting) -> Cell | None:
    """If free enemies are making for him, a place beside the squad that will shield him longest."""
    hunters = [enemy for enemy in s.near(me.cell, s.doctrine.alarm) if not enemy.foes]
    shields = [u for u in s.friends if u.role == "squad" and u.morale > s.rules.morale.shaken]
    screens = [unit.cell for unit in shields if not (unit.foes or unit.ammunition)]
    if not any(
        all(distance(cell, enemy.cell) + 1 >= distance(me.cell, enemy.cell) for cell in screens)
        for enemy in hunters
        if (enemy.moving and relative(enemy.cell, enemy.facing, me.cell)[0] >= 0)
        or distance(enemy.cell, me.cell) <= s.doctrine.shy
    ):
        return None
    options = []
    for unit in shields:
        worth = min(unit.morale, s.rules.morale.start) // 3
        worth += 8 * (not unit.foes and not unit.moving) - 8 * bool(unit.ammunition)
        for cell in around(unit.cell):
            nearest, way = min([distance(cell, e.cell) for e in hunters]), distance(me.cell, cell)
            if s.clearance(cell) > 1:
                late = max(0, way // 2 - nearest + 1)
                cost = way + 6 * late - worth - min(nearest, 4)
                options.append((cost, relative(me.cell, s.forward, cell), cell))
    return next((c for *_, c in sorted(options) if s.map.holds(c) and s.can_stand(me, c)), None)


def _along_the_fights(s: Situation, me: Sighting) -> list[Cell]:
    """One place or two, from which the squads that need him most can hear him."""
    fighting = [unit for unit in s.squads if s.in_melee(unit) and not unit.ammunition]
    foot = [u for u in s.squads if not (s.rules.troops[u.troop].mounted or u.ammunition)]
    # A fight between horse does not draw him off from foot who will soon need him.
    if not fighting or (len(foot) > len(fighting) and not any(u in foot for u in fighting)):
        return []
    rules, turn, earshot = s.rules, s.staff.briefing.turn_rounds, s.rules.post.earshot
    places = [me.cell] + [
        offset(unit.cell, unit.facing, -back, sideways)
        for unit in fighting
        for back, sideways in _PLACES
    ]
    hearers = {
        cell: [unit for unit in fighting if distance(cell, unit.cell) <= earshot]
        for cell in dict.fromkeys(places)
        if s.map.holds(cell) and _is_safe(s, cell)
    }
    ride, here, cells = list[Cell](), me.cell, _cells_in_a_lull(s, me)
    unheard = {unit.id for unit in fighting if unit.lull and distance(here, unit.cell) > earshot}
    while unheard and len(ride) < 2:
        worths = {
            cell: 6 * len([unit for unit in units if unit.id in unheard]) - distance(here, cell)
            for cell, units in hearers.items()
            if distance(here, cell) <= cells and any(unit.id in unheard for unit in units)
        }
        if (stop := _best_place(s, me, here, worths)) is None:
            break
        unheard -= {unit.id for unit in hearers[stop]}
        ride.append(stop)
        here, cells = stop, cells - distance(here, stop)
    if ride:
        return ride
    # One that is soon to have its lull, or is in trouble, needs him most.
    needs = {
        unit.id: 2
        + 3 * (0 < unit.until - s.now <= turn and not unit.lull)
        + (unit.morale < rules.morale.steady)
        for unit in fighting
    }
    worths = {
        cell: 3 * sum([needs[unit.id] for unit in units]) - distance(here, cell)
        for cell, units in hearers.items()
        if units
    }
    stop = _best_place(s, me, here, worths)
    return [stop] if stop else []


def _best_place(s: Situation, me: Sighting, start: Cell, worths: dict[Cell, int]) -> Cell | None:
    """That he can ride straight to, without passing a free enemy or through a fight."""
    for cell in sorted(worths, key=lambda each: -worths[each])[: 3 * _TRIED]:
        if s.can_stand(me, cell) and all(
            distance(step, enemy.cell) > (1 if enemy.foes else _REACH + 1 + (s.life <= 1))
            for enemy in s.near(cell, distance(start, cell) + 2 * _REACH)
            for step in straight_line(start, cell)[1::2]
        ):
            return cell
    return None


def _is_safe(s: Situation, cell: Cell) -> bool:
    """Close behind a steady squad he is, whoever else is near."""
    morale, timid = s.rules.morale, 2 * (s.life <= 1)
    least = morale.steady if timid else (morale.steady + morale.shaken) // 2
    for enemy in s.enemies:
        cells = distance(cell, enemy.cell)
        if cells <= (1 if enemy.foes else s.doctrine.shy + 1 + timid):
            return False
        if enemy.foes and cells <= _REACH + timid:
            if not any(u.morale >= least and distance(cell, u.cell) == 1 for u in s.squads):
                return False
    return True


def _overlook(s: Situation, me: Sighting, front: Cell) -> Cell | None:
    rules, ground = s.rules, s.map
    squads = [unit.cell for unit in s.friends if unit.role == "squad"]
    front = front if s.squads else centre(squads) if squads else me.cell
    depth = s.doctrine.behind * (1 if s.squads else 2)
    front = s.footing(front, mounted=True)
    behind = [s.map.clamp(offset(front, s.forward, -cells)) for cells in range(depth, 0, -1)]
    place = next((cell for cell in behind if is_clear(rules, ground, front, cell, True)), front)
    safe = s.doctrine.shy + 2
    threats = [each.cell for each in s.enemies if distance(place, each.cell) <= safe + 2 * _VANTAGE]

    def worth(cell: Cell) -> tuple[int, int, int, int]:
        safety = safe
        for threat in threats:
            if (cells := distance(cell, threat)) < safety:
                safety = cells
        view = ground.metres(cell) - rules.tiles[ground.tile(cell)].screen
        return safety, view, -distance(cell, place), -distance(cell, me.cell)

    span = range(-_VANTAGE, _VANTAGE + 1)
    cells = [offset(place, s.forward, ahead, aside) for aside in span for ahead in span]
    for cell in sorted(filter(ground.holds, cells), key=worth, reverse=True):
        if s.can_stand(me, cell) and is_clear(rules, ground, place, cell, True):
            return cell
    return None
