"""What a commander can expect, by the referee's own formulas fed with his beliefs."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ..base.grid import Cell, distance, straight_line, towards
from ..base.ids import UnitId
from ..mind import desk
from ..mind.drill import is_rigid, marching_formation
from ..mind.staff import Entry
from ..mind.ways import dangers, gap_to
from ..protocol.cards import NO_SPEND, Spend
from ..protocol.orders import Follow, Go, Order, Scout, Withdraw
from ..protocol.sightings import Sighting
from ..rules.cards import Alter, Bend, Form, Moving, Rally, Strike, Wheel
from ..rules.formulas import allowance_of, card_rounds, keenness, missile_of, pace_of
from ..rules.modifiers import card_modifiers, melee_modifiers, rally_modifiers
from ..rules.profile import COMPONENTS, most_life
from ..rules.rolls import DuelOdds, Modifiers, chance, duel_odds, value_of
from ..rules.routes import find_route, step_cost
from .view import View


class March(NamedTuple):
    route: list[Cell]
    rounds: int
    arrives: bool  # False if no known way reaches the last waypoint


class Ride(NamedTuple):
    route: list[Cell]
    due: int | None  # the round of delivery; None while there is no rider to send


class Odds(NamedTuple):
    modifiers: Modifiers
    chance: Fraction


class Matchup(NamedTuple):
    mine: Modifiers
    theirs: Modifiers
    odds: DuelOdds


def march(view: View, unit: Sighting, order: Order, passed: int = 0) -> March:
    """The way that a leader would take if the field were as the commander believes."""
    rules, task = view.rules, order.task
    waypoints: tuple[Cell, ...] = ()
    if isinstance(task, Go | Scout):
        waypoints = task.waypoints[passed:]
        if isinstance(task, Go) and (enemy := view.staff.knows.contacts.get(task.enemy or 0)):
            waypoints = (*task.waypoints[passed:-1], enemy.cell)
    elif isinstance(task, Follow):
        waypoints = (view.unit(task.friend).cell,)
    elif isinstance(task, Withdraw):
        waypoints = (view.chart.edge(unit.cell, view.briefing.homes[view.side]),)
    enemies = [each for each in view.enemies() if each.id not in view.staff.missing]
    standing = {
        each.cell
        for each in view.army()
        if each.role == unit.role == "squad" and each.id != unit.id and not each.moving
    }
    mounted, here, route = rules.troops[unit.troop].mounted, unit.cell, []
    for goal in waypoints:
        shunned = (dangers(rules, here, goal, enemies) | standing) - {goal}
        route += find_route(rules, view.chart, here, goal, mounted, shunned)
        here = route[-1] if route else here
    arrives = not waypoints or here == waypoints[-1]
    missile = missile_of(rules, unit)
    if missile and unit.ammunition and isinstance(task, Go) and task.enemy and waypoints:
        # Shooters go only until he is in range.
        reach, way = missile.range + keenness(rules, unit), [unit.cell, *route]
        route = route[
            : next(
                (n for n, c in enumerate(way) if distance(c, waypoints[-1]) <= reach), len(route)
            )
        ]
    return March(route, _marching_time(view, unit, order, route) if route else 0, arrives)


def _marching_time(view: View, unit: Sighting, order: Order, route: list[Cell]) -> int:
    rules, rounds = view.rules, 0
    lead = rules.cards[order.gait].lead if order.gait else None
    percent = lead.pace if isinstance(lead, Moving) else 100
    if unit.role == "figure":
        return -(-len(route) // max(1, allowance_of(rules, unit) * percent // 100))
    formation = marching_formation(rules, unit, tuple(route), safe=True)
    turning = towards(unit.cell, route[-1], unit.facing) != unit.facing
    first = Form if formation != unit.formation else Wheel
    if formation != unit.formation or (turning and is_rigid(rules, formation)):
        for name in rules.cards_that(unit.role, first)[:1]:
            rounds += card_rounds(rules, name, unit)[1]
    mounted, here, hundredths = rules.troops[unit.troop].mounted, unit.cell, 0
    for cell in route:
        marcher = replace(unit, formation=formation, tile=view.chart.tile(here))
        cost = step_cost(rules, view.chart, here, cell, mounted)
        hundredths += 100 * cost // max(1, pace_of(rules, marcher, percent))
        here = cell
    return rounds + -(-hundredths // 100)


def _ride(view: View, way: tuple[Cell, ...], leaves: int | None) -> Ride:
    rules, rider = view.rules, view.rules.troops[view.rules.post.rider]
    here, route, rounds = way[0], [], 0
    for goal in way[1:]:
        cost = 0
        for cell in find_route(rules, view.chart, here, goal, rider.mounted)[:-1]:
            cost += step_cost(rules, view.chart, here, cell, rider.mounted)
            route.append(here := cell)
        rounds += max(1, -(-cost // max(1, rider.pace)))
    return Ride(route, None if leaves is None else leaves + rounds)


def delivery(view: View, unit: UnitId, earlier: int = 0) -> Ride:
    """For an order not yet given, which `earlier` others would go before."""
    rules, staff = view.rules, view.staff
    if not desk.needs_rider(rules, staff, unit):
        near = desk.within_earshot(rules, staff, unit)
        return Ride([], view.round + (0 if near else view.briefing.means.delay))
    leaves = desk.written_by(rules, staff, earlier) if staff.riders else None
    return _ride(view, (view.unit(staff.knows.me).cell, view.unit(unit).cell), leaves)


def journey_of(view: View, entry: Entry) -> Ride:
    """For an order in the ledger that is not known to have arrived."""
    if not entry.by_rider:
        return Ride([], entry.ready)
    if entry.way:
        return _ride(view, entry.way, entry.left)
    way = view.unit(view.staff.knows.me).cell, view.unit(entry.to).cell
    return _ride(view, way, max(view.round, entry.ready) if view.staff.riders else None)


def card_odds(
    view: View, unit: Sighting, name: str, target: Sighting | None = None, spend: Spend = NO_SPEND
) -> Odds:
    rules, bias = view.rules, 0
    card = rules.cards[name]
    modifiers = card_modifiers(rules, name, unit, target, view.staff.knows.light, spend.precision)
    if isinstance(card.lead, Rally):
        contacts = view.staff.knows.contacts.values()
        routed = [
            each
            for each in contacts
            if each.side == unit.side and each.broke and each.cause == "routed"
            if distance(each.cell, unit.cell) <= rules.rout.rally_reach
        ]
        nearest = min(
            routed, key=lambda each: (distance(each.cell, unit.cell), each.id), default=None
        )
        enemies = [each.cell for each in view.enemies() if each.role == "squad"]
        modifiers += rally_modifiers(rules, unit, nearest, view.round, enemies)
        bias = view.briefing.means.bias if "rally" in rules.dice.difficulty_rolls else 0
    marks = unit.sheet.marks if unit.sheet else ()
    bent = any(isinstance(m.effect, Bend) and m.effect.rule == "zero_succeeds" for m in marks)
    dice = replace(rules.dice, zero_succeeds=True) if bent else rules.dice
    odds = Fraction(1) if card.routine else chance(dice, value_of(modifiers), bias)
    return Odds(modifiers, odds)


def matchup(view: View, unit: Sighting, enemy: Sighting) -> Matchup:
    """An exchange of blows, as they stand or as they would if the unit came straight on."""
    rules = view.rules
    if unit.role == "figure":
        name = rules.cards_that("figure", Strike)[0]
        mine = card_modifiers(rules, name, unit, enemy)
        theirs = card_modifiers(rules, name, enemy, unit) if enemy.role == "figure" else ()
    else:
        if not (unit.foes and enemy.foes and distance(unit.cell, enemy.cell) <= 2):
            unit, enemy = _brought_together(view, unit, enemy)
        mine = melee_modifiers(rules, unit, enemy)
        theirs = melee_modifiers(rules, enemy, unit) if enemy.role != "prop" else ()
    return Matchup(mine, theirs, duel_odds(rules.dice, value_of(mine), value_of(theirs)))


def _brought_together(view: View, unit: Sighting, enemy: Sighting) -> tuple[Sighting, Sighting]:
    rules, chart = view.rules, view.chart
    approach = [unit.cell, *straight_line(unit.cell, enemy.cell)]
    cell = next((cell for cell in approach if gap_to(rules, cell, enemy) <= 1), unit.cell)
    facing = towards(cell, enemy.cell, unit.facing)
    placed = replace(
        unit, cell=cell, facing=facing, foes=1, tile=chart.tile(cell), metres=chart.metres(cell)
    )
    return placed, replace(enemy, foes=enemy.foes + 1)


class Burial(NamedTuple):
    figure: Sighting
    on_success: bool


def buries(view: View, name: str, unit: Sighting, target: Sighting | None) -> Burial | None:
    """Whom a card could kill outright, by lowering Components until they leave him no life."""
    rule, limits = view.rules.cards[name], view.rules.profiles
    for on, bearer in (("self", unit), ("target", target)):
        if not (bearer and bearer.sheet and bearer.role == "figure"):
            continue
        for effects in (rule.success, () if rule.routine else rule.failure):
            shifts = {
                each.characteristic: each.points
                for each in effects
                if isinstance(each, Alter) and each.on == on and each.characteristic in COMPONENTS
            }
            # A new modifier takes the place of an old one on the same characteristic.
            marks = (mark.effect for mark in bearer.sheet.marks)
            old = [e.points for e in marks if isinstance(e, Alter) and e.characteristic in shifts]
            life = most_life(limits, bearer.sheet.profile) + sum(shifts.values()) - sum(old)
            if shifts and life <= 0:
                return Burial(bearer, effects is rule.success)
    return None
