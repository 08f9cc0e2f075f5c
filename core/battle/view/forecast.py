"""What a commander can expect, by the referee's own formulas fed with his beliefs."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, assert_never

from ...base.grid import Cell, distance, straight_line, towards
from ...base.records import replace
from ...rules.cards import Alter, Bend, Rally, Strike
from ...rules.odds import DuelOdds, chance, duel_odds
from ...rules.profile import COMPONENTS, most_life
from ...rules.rolls import Modifiers
from ...rules.throws import value_of
from ..formulas.barriers import adjoins
from ..formulas.condition import in_bout
from ..formulas.modifiers import card_modifiers, melee_modifiers, rally_modifiers
from ..formulas.reachability import nearest_exit
from ..formulas.routes import find_route, step_cost
from ..formulas.units import intelligence_of, missile_of, perception_reach, ponder_rounds
from ..mind import order_queue
from ..mind.navigation import dangers, gap_to
from ..mind.staff import BattleStaff, LedgerEntry
from ..protocol.cards import NO_SPEND, Spend
from ..protocol.orders import (
    Command,
    Follow,
    Go,
    Hold,
    Lead,
    Order,
    Play,
    Pursue,
    Relieve,
    Scout,
    Tell,
    Withdraw,
)
from ..protocol.sightings import Sighting
from .march_simulation import SimulatedUnit
from .view import View


class Way(NamedTuple):
    route: list[Cell]
    arrives: bool  # False if no known way reaches the last waypoint


class MarchForecast(NamedTuple):
    route: list[Cell]
    rounds: int  # from hearing the order to the last step
    arrives: bool
    marcher: Sighting  # as it would stand after that step
    caught_by: Sighting | None = None  # an enemy whom it would meet without being sent at him


class CourierForecast(NamedTuple):
    route: list[Cell]
    due: int | None  # the earliest round of delivery; None while there is no rider, or no way
    cut_off: bool = False  # no known way leads a rider there
    waits: int = 0  # rounds of that for which he waits for a lull


class Odds(NamedTuple):
    modifiers: Modifiers
    chance: Fraction


class Matchup(NamedTuple):
    mine: Modifiers
    theirs: Modifiers
    odds: DuelOdds


def way(view: View, unit: Sighting, order: Order, passed: int = 0) -> Way:
    """The way that a leader would take if the field were as the commander believes."""
    rules, task = view.rules, order.task
    mounted, waypoints = rules.troops[unit.troop].mounted, tuple[Cell, ...]()
    if isinstance(task, Go | Scout):
        waypoints = task.waypoints[passed:]
        if isinstance(task, Go) and (enemy := view.staff.knows.contacts.get(task.enemy or 0)):
            waypoints = (*task.waypoints[passed:-1], enemy.cell)
    elif isinstance(task, Follow | Relieve):
        waypoints = (view.unit(task.friend).cell,)
    elif isinstance(task, Withdraw):
        home = view.briefing.homes[view.side]
        waypoints = (nearest_exit(rules, view.map, unit.cell, home, mounted),)
    elif not isinstance(task, Hold | Pursue | Play | Lead | Tell):
        assert_never(task)
    enemies = [each for each in view.enemies() if each.id not in view.staff.missing]
    standing = {
        each.cell
        for each in view.army()
        if each.role == unit.role == "squad" and each.id != unit.id and not each.moving
    }
    here, route = unit.cell, []
    for goal in waypoints:
        shunned = (dangers(rules, here, goal, enemies) | standing) - {goal}
        route += find_route(rules, view.map, here, goal, mounted, shunned)
        here = route[-1] if route else here
    arrives = not waypoints or here == waypoints[-1]
    if isinstance(task, Go) and task.enemy and waypoints:
        missile, goal = missile_of(rules, unit), waypoints[-1]
        arrives = adjoins(rules, view.map, here, goal)
        if missile and unit.ammunition:
            # Shooters go only until he is in range.
            reach = missile.range + perception_reach(rules, unit)
            near = [n for n, c in enumerate([unit.cell, *route]) if distance(c, goal) <= reach]
            route, arrives = route[: near[0]] if near else route, bool(near)
    return Way(route, arrives)


def march(view: View, unit: Sighting, order: Order, heard_in: int = 0) -> MarchForecast:
    """The same with its time, for an order that the leader hears in so many rounds."""
    route, arrives = way(view, unit, order)
    if not route:
        return MarchForecast(route, 0, arrives, unit)
    rules, simulated = view.rules, SimulatedUnit(view, unit, order)
    ponders = ponder_rounds(rules, intelligence_of(rules, unit)) if unit.role == "squad" else 0
    busy = unit.round + unit.wait - view.round - heard_in
    rounds = max(ponders, busy) + simulated.rounds
    return MarchForecast(route, rounds, arrives, simulated.me, simulated.caught_by)


def _ride(view: View, stops: tuple[Cell, ...], leaves: int | None) -> CourierForecast:
    rules, rider = view.rules, view.rules.troops[view.rules.post.rider]
    enemies = [each for each in view.enemies() if each.id not in view.staff.missing]
    here, route, rounds, goal = stops[0], [], 0, stops[0]
    for previous, goal in pairwise(stops):
        if goal == previous and rounds:
            continue
        cost, shunned = 0, dangers(rules, here, goal, enemies)
        for cell in find_route(rules, view.map, here, goal, rider.mounted, shunned):
            if cell != goal:
                cost += step_cost(rules, view.map, here, cell, rider.mounted)
                route.append(here := cell)
        rounds += max(1, -(-cost // max(1, rider.pace)))
    if not adjoins(rules, view.map, here, goal):
        return CourierForecast(route, None, cut_off=True)
    return CourierForecast(route, None if leaves is None else leaves + rounds)


def _spare_queue(staff: BattleStaff) -> BattleStaff:
    """A copy on which orders can be written and sent without touching the real ones."""
    ledger = list(staff.ledger)
    for serial in staff.unsent:
        ledger[serial] = replace(ledger[serial])
    return replace(staff, ledger=ledger, unsent=list(staff.unsent))


def _send_off(view: View, staff: BattleStaff, entry: LedgerEntry) -> CourierForecast:
    """Works through a spare queue, with the riders now at hand, until this order has left it."""
    if not entry.by_rider:
        return CourierForecast([], entry.ready)
    last = max(staff.ledger[serial].ready for serial in staff.unsent)
    for round in range(view.round + 1, max(last, view.round + 1) + 1):
        while order_queue.next_bundle(view.rules, staff, round):
            if entry.way:
                return _ride(view, entry.way, round)
    return _ride(view, (view.unit(staff.knows.me).cell, view.unit(entry.to).cell), None)


def delivery(view: View, command: Command, earlier: Iterable[Command] = ()) -> CourierForecast:
    """To its first addressee, for a command not yet given that would follow `earlier` ones."""
    staff = _spare_queue(view.staff)
    for each in (*earlier, command):
        order_queue.write(view.rules, staff, each)
    entry = staff.ledger[-len(command.to)]
    return _heard(view, entry, _send_off(view, staff, entry))


def journey_of(view: View, entry: LedgerEntry) -> CourierForecast:
    """For an order in the ledger that is not known to have arrived."""
    if entry.way:
        return _heard(view, entry, _ride(view, entry.way, entry.left))
    staff = _spare_queue(view.staff)
    return _heard(view, entry, _send_off(view, staff, staff.ledger[entry.serial]))


def _heard(view: View, entry: LedgerEntry, ride: CourierForecast) -> CourierForecast:
    """A squad in a bout hears nothing before its lull."""
    unit = view.unit(entry.to)
    if ride.due is None or not in_bout(unit) or unit.until <= ride.due:
        return ride
    return ride._replace(due=unit.until, waits=unit.until - ride.due)


def card_odds(
    view: View, unit: Sighting, name: str, target: Sighting | None = None, spend: Spend = NO_SPEND
) -> Odds:
    rules, bias = view.rules, 0
    card = rules.cards[name]
    light, weather = view.staff.knows.light, view.staff.weather
    modifiers = card_modifiers(rules, name, unit, target, light, spend.precision, weather)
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
        bias = view.briefing.difficulty.bias if "rally" in rules.dice.difficulty_rolls else 0
    marks = unit.sheet.marks if unit.sheet else ()
    bent = any(isinstance(m.effect, Bend) and m.effect.rule == "zero_succeeds" for m in marks)
    dice = replace(rules.dice, zero_succeeds=True) if bent else rules.dice
    odds = Fraction(1) if card.routine else chance(dice, value_of(modifiers), bias)
    return Odds(modifiers, odds)


def matchup(view: View, unit: Sighting, enemy: Sighting) -> Matchup:
    """An exchange of blows, as they stand or as they would once the unit had come up."""
    rules = view.rules
    if unit.role == "figure":
        name = rules.cards_that("figure", Strike)[0]
        mine = card_modifiers(rules, name, unit, enemy)
        theirs = card_modifiers(rules, name, enemy, unit) if enemy.role == "figure" else ()
    else:
        if not (unit.foes and distance(unit.cell, enemy.cell) <= 2):
            unit = _brought_up(view, unit, enemy)
            enemy = _joined(enemy, unit)
        elif not (view.unit(unit.id).foes and enemy.foes):
            enemy = _joined(enemy, unit)
        mine = melee_modifiers(rules, unit, enemy)
        theirs = melee_modifiers(rules, enemy, unit) if enemy.role != "prop" else ()
    return Matchup(mine, theirs, duel_odds(rules.dice, value_of(mine), value_of(theirs)))


def _joined(enemy: Sighting, unit: Sighting) -> Sighting:
    return replace(enemy, foes=enemy.foes + 1, opposed=enemy.opposed + unit.men)


def _brought_up(view: View, unit: Sighting, enemy: Sighting) -> Sighting:
    """Where an order to attack would bring it, or if not to blows, then straight up to him."""
    rules, ground = view.rules, view.map
    if unit.side == view.side and gap_to(rules, unit.cell, enemy) > 1:
        marcher = SimulatedUnit(view, unit, Order(Go((enemy.cell,), enemy.id))).me
        if marcher.foes and distance(marcher.cell, enemy.cell) <= 2:
            return marcher
    approach = [unit.cell, *straight_line(unit.cell, enemy.cell)]
    cell = next((cell for cell in approach if gap_to(rules, cell, enemy) <= 1), unit.cell)
    facing = towards(cell, enemy.cell, unit.facing)
    return replace(
        unit, cell=cell, facing=facing, foes=1, tile=ground.tile(cell), metres=ground.metres(cell)
    )


class Fatality(NamedTuple):
    figure: Sighting
    on_success: bool


def fatal_to(view: View, name: str, unit: Sighting, target: Sighting | None) -> Fatality | None:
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
                return Fatality(bearer, effects is rule.success)
    return None
