"""How the AI places its army in its zone."""

from ....base.grid import Cell, Facing, distance, offset, relative, towards
from ....base.ids import UnitId
from ...protocol.dispatches import Zone
from ...protocol.orders import Order, Place
from ...protocol.plans import BattlePlan
from ...protocol.sightings import Sighting
from ..deployment import can_stand
from .situation import Situation

_SHIFT = 2  # cells to either side, so that the enemy cannot know his front from the scenario


def places_for(s: Situation, plan: BattlePlan) -> dict[UnitId, Cell]:
    """Each squad as near to its post as the zone allows, and an army that marches at its edge."""
    zone = s.staff.briefing.zone
    if zone is None or s.now or not s.staff.chief:
        return {}
    movable = [unit for unit in s.squads if unit.id in plan.parts and _is_movable(s, zone, unit)]
    taken = {unit.cell for unit in s.friends if unit.role == "squad" and unit not in movable}
    sideways = s.staff.knows.random_below(2 * _SHIFT + 1, 0, "drawing_up") - _SHIFT
    front = _within(zone, offset(plan.place, plan.facing, 0, sideways))
    places = {}
    for unit in movable:
        part = plan.parts[unit.id]
        if part.way:
            cell = _within(zone, part.way[0])
            cell = offset(cell, plan.facing, min(0, part.post[0])) if part.abreast else cell
        elif part.abreast:
            cell = offset(front, plan.facing, part.post[0], part.post[1])
        else:
            # A line that must march to its place keeps its order.
            ahead = max(0, relative(_within(zone, plan.place), plan.facing, plan.place)[0])
            keeps = part.job in ("shot", "reserve", "horse")
            cell = offset(part.post, plan.facing, -ahead * keeps)
        places[unit.id] = _room_near(s, zone, unit, _within(zone, cell), taken)
        taken.add(places[unit.id])
    return places


def deploy(s: Situation, plan: BattlePlan) -> list[Place]:
    """With the commander, his scouts and any followers, who keep their places by the rest."""
    zone, places = s.staff.briefing.zone, places_for(s, plan)
    if zone is None or not places:
        return []
    placings = [Place(id, cell, _facing(plan, id, cell)) for id, cell in places.items()]
    taken, contacts = set(places.values()), s.staff.knows.contacts
    line = [cell for id, cell in places.items() if plan.parts[id].job == "line"]
    middle = min(line or places.values(), key=lambda cell: sum([distance(cell, c) for c in line]))
    for unit in [*s.friends, *([s.me] if s.me else [])]:
        if unit.id in places or not _is_movable(s, zone, unit):
            continue
        if (leader := s.staff.statuses[unit.id].follows) in places:
            (x, y), (from_x, from_y) = places[leader], contacts[leader].cell
            cell = unit.cell[0] + x - from_x, unit.cell[1] + y - from_y
        elif unit is s.me or unit.role == "scout":
            cell = offset(middle, plan.facing, -(s.rules.post.earshot if unit is s.me else 1))
        else:
            continue
        placings.append(Place(unit.id, _room_near(s, zone, unit, _within(zone, cell), taken)))
        taken.add(placings[-1].cell)
    return placings


def _facing(plan: BattlePlan, id: UnitId, cell: Cell) -> Facing:
    part = plan.parts[id]
    return towards(cell, part.onward[0], plan.facing) if part.job == "hidden" else plan.facing


def _is_movable(s: Situation, zone: Zone, unit: Sighting) -> bool:
    return zone.holds(unit.cell) and s.staff.statuses[unit.id].order == Order()


def _within(zone: Zone, cell: Cell) -> Cell:
    return min(max(cell[0], zone.left), zone.right), min(max(cell[1], zone.top), zone.bottom)


def _room_near(s: Situation, zone: Zone, unit: Sighting, cell: Cell, taken: set[Cell]) -> Cell:
    for back in (0, 1, -1, 2, -2, 3):
        for aside in (0, -1, 1, -2, 2):
            each = offset(cell, s.forward, -back, aside)
            if zone.holds(each) and each not in taken and can_stand(s.rules, s.staff, unit, each):
                if s.can_stand(unit, each):
                    return each
    return unit.cell
