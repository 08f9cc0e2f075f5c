"""Getting a squad into an objective: to start his own count, or to stop the enemy's."""

from ....base.grid import Cell, distance
from ....base.ids import UnitId
from ...protocol.dispatches import Objective
from ...protocol.orders import Go, Order
from ...protocol.plans import BattlePlan
from ...protocol.sightings import Sighting
from ..navigation import gap_to
from .armies import Army
from .model.matchups import habits_of, sort_of
from .outbox import Outbox
from .situation import Situation

_IN_HAND = 3  # turns that he wants to have to spare
_SENT = 2  # squads, since one may be stopped on the way


def contest_objectives(
    s: Situation, outbox: Outbox, army: Army, plan: BattlePlan, free: list[Sighting], joined: bool
) -> list[UnitId]:
    """Returns those who are busy with it."""
    sent: list[UnitId] = []
    for index, control in s.staff.controls.items():
        objective = s.staff.briefing.objectives[index]
        if control.holder != army.side and s.staff.chief:
            left = s.staff.briefing.turns - s.turn
            left = min(left, objective.turns - control.turns) if objective.turns else left
            sent += _retake(s, outbox, objective, left, [u for u in free if u.id not in sent])
    for objective in army.aims.fatal if s.staff.chief and not sent else ():
        if _is_in_danger(s, objective) and (fighters := [u for u in free if not u.ammunition]):
            sent += _retake(s, outbox, objective, 0, [u for u in fighters if u.id not in sent])
    wanted = [
        each for each in army.aims.to_take if distance(each.cell, plan.place) <= each.radius + 1
    ]
    if wanted and plan.marches is None and not joined and not sent:
        line = [unit for unit in army.squads if plan.parts[unit.id].job == "line"]
        sent += _take(s, outbox, wanted[0], line, free)
    return sent


def _is_in_danger(s: Situation, objective: Objective) -> bool:
    """An enemy is near it, and only shooters hold it, if anyone does."""
    inside = [u for u in s.squads if distance(u.cell, objective.cell) <= objective.radius + 1]
    near = s.near(objective.cell, objective.radius + s.doctrine.counter)
    return bool(near) and all(unit.ammunition for unit in inside)


def _retake(
    s: Situation, outbox: Outbox, objective: Objective, left: int, free: list[Sighting]
) -> list[UnitId]:
    """Any squad inside it stops the count, so the quickest are sent, whatever their arms."""
    times = []
    for unit in free or [each for each in s.squads if each.foes == 1]:
        if (cells := s.cells_to(unit, objective.cell, objective.radius)) is not None:
            stride = max(1, habits_of(s.rules, sort_of(unit)).stride)
            rounds = (
                s.delay(unit)
                + 10 * max(0, cells - objective.radius) * s.staff.briefing.turn_rounds // stride
            )
            times.append((rounds // s.staff.briefing.turn_rounds, unit.id, unit))
    times.sort(key=lambda each: each[:2])
    if not times or times[0][0] + _IN_HAND < left:
        return []
    for _, _, unit in times[:_SENT]:
        old, running = outbox.expected(unit)
        task = old.task
        if not (
            running
            and isinstance(task, Go)
            and not task.enemy
            and objective.covers(task.waypoints[-1])
        ):
            outbox.insist(unit, Order(Go((_way_in(s, unit, objective),))))
    return [id for _, id, _ in times[:_SENT]]


def _way_in(s: Situation, unit: Sighting, objective: Objective) -> Cell:
    """The nearest cell of it, and if he can, one that is clear of the enemy."""
    (x, y), radius = objective.cell, objective.radius
    cells = [
        (x + dx, y + dy) for dx in range(-radius, radius + 1) for dy in range(-radius, radius + 1)
    ]
    near = s.near(objective.cell, radius + 2)

    def cost(cell: Cell) -> int:
        gap = min([2, *[gap_to(s.rules, cell, enemy) for enemy in near]])
        return distance(unit.cell, cell) + (100, 4, 0)[gap]

    inside = [cell for cell in cells if objective.covers(cell) and s.map.holds(cell)]
    return next((c for c in sorted(inside, key=cost) if s.can_stand(unit, c)), objective.cell)


def _take(
    s: Situation, outbox: Outbox, objective: Objective, line: list[Sighting], free: list[Sighting]
) -> list[UnitId]:
    """A rank may halt round a small objective with nobody in it, so one squad is sent in.

    He is of the line if any of it can get there: horse or reserves would be beaten alone.
    """
    ways = {
        unit.id: cells
        for unit in s.squads
        if (cells := s.cells_to(unit, objective.cell, objective.radius)) is not None
    }
    able = [unit for unit in line if unit.id in ways] or s.squads
    takers = [(ways[unit.id], unit.id, unit) for unit in able if unit in free and unit.id in ways]
    if not takers:
        return []
    cells, _, taker = min(takers)
    held = any(objective.covers(unit.cell) for unit in s.squads if unit != taker)
    old, running = outbox.expected(taker)
    order = Order(Go((s.open_to(taker, objective.cell),)))
    marching = taker in line and running and old != order and cells > objective.radius
    if held or marching or s.nearest_foe(taker, s.near(taker.cell, s.doctrine.counter)):
        return []
    if cells > s.doctrine.counter and old != order and s.nearest_target(line, taker.cell):
        return []
    if cells > objective.radius and not (running and old == order):
        outbox.insist(taker, order)
    return [taker.id]
