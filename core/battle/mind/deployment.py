"""Placing an army before the first round, worked out on its commander's own map."""

from ...base.grid import Cell
from ...base.ids import UnitId
from ...base.records import replace
from ...rules.ruleset import Rules
from ..formulas.routes import ground_cost
from ..protocol.orders import Place
from ..protocol.sightings import Sighting
from .staff import BattleStaff


def can_stand(rules: Rules, staff: BattleStaff, unit: Sighting, cell: Cell) -> bool:
    knows = staff.knows
    if any(each.role == "prop" and each.cell == cell for each in knows.contacts.values()):
        return False
    return ground_cost(rules, knows.map, cell, rules.troops[unit.troop].mounted) > 0


def placed(rules: Rules, staff: BattleStaff, placings: list[Place]) -> dict[UnitId, Sighting]:
    """Those who would stand differently. Two squads change places if they can, or neither moves."""
    army = {id: staff.knows.contacts[id] for id in staff.briefing.army}
    for placing in placings:
        unit, cell = army[placing.unit], placing.cell
        solid = unit.role == "squad" or unit.role == "figure"
        there = [u for u in army.values() if solid and u.role == unit.role and u.cell == cell]
        if there and there[0].id != unit.id:
            if not can_stand(rules, staff, there[0], unit.cell):
                continue
            army[there[0].id] = _moved(staff, there[0], unit.cell)
        facing, formation = placing.facing or unit.facing, placing.formation or unit.formation
        army[unit.id] = replace(_moved(staff, unit, cell), facing=facing, formation=formation)
    return {id: unit for id, unit in army.items() if unit is not staff.knows.contacts[id]}


def _moved(staff: BattleStaff, unit: Sighting, cell: Cell) -> Sighting:
    ground = staff.knows.map
    return replace(unit, cell=cell, tile=ground.tile(cell), metres=ground.metres(cell))


def as_placed(rules: Rules, staff: BattleStaff, placings: list[Place]) -> BattleStaff:
    """A headquarters to plan in, on whose map they already stand so."""
    if not placings:
        return staff
    contacts = staff.knows.contacts | placed(rules, staff, placings)
    return replace(staff, knows=replace(staff.knows, contacts=contacts))
