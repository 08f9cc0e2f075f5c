"""How the AI places its army in its zone."""

from ....base.grid import offset
from ....rules.ruleset import Rules
from ...protocol.orders import Order, Place
from ..deployment import can_stand
from ..staff import BattleStaff
from .situation import Situation

_SHIFT = 2  # cells to either side, so that the enemy cannot know his front from the scenario


def deploy(rules: Rules, staff: BattleStaff) -> list[Place]:
    """The army keeps its array. An attacker brings it forward, and a defender seeks good ground."""
    zone = staff.briefing.zone
    if zone is None or staff.knows.now or not staff.chief:
        return []
    s = Situation(rules, staff)
    units = [
        unit
        for unit in [*s.friends, *([s.me] if s.me else [])]
        if zone.holds(unit.cell) and staff.statuses[unit.id].order == Order()
    ]
    sideways = staff.knows.random_below(2 * _SHIFT + 1, 0, "drawing_up") - _SHIFT
    sideways, forward = 0 if s.defending else sideways, 0
    while not s.defending and units and forward < s.doctrine.bound:
        if not all(zone.holds(offset(unit.cell, s.forward, forward + 1)) for unit in units):
            break
        forward += 1
    taken, placings = {unit.cell for unit in s.friends}, []
    for unit in units:
        taken.discard(unit.cell)
    for unit in units:
        cell = offset(unit.cell, s.forward, forward, sideways)
        if s.defending and unit.role == "squad" and s.map.holds(cell):
            cell = s.vantage(cell, s.forward, rules.troops[unit.troop].mounted)
        room = zone.holds(cell) and cell not in taken and can_stand(rules, staff, unit, cell)
        if not (room and s.can_stand(unit, cell)):
            cell = unit.cell
        taken.add(cell)
        placings.append(Place(unit.id, cell))
    return placings
