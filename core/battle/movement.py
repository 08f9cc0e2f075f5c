"""Moving along a card's path, cell by cell: pace, passage, stacking and contact."""

from ..base.grid import AHEAD, Cell, relative, towards
from ..base.ids import ENEMY
from ..protocol.events import Gone
from ..rules.barriers import closed, corners
from ..rules.bearing import wings_of
from ..rules.cards import Charge, Move, Retire
from ..rules.formulas import allowance_of, allowance_used, pace_of, shock_of, stride_left
from ..rules.routes import ground_cost, step_cost
from ..world.state import Action, Unit
from . import melee, morale, wounds
from .field import Field

_CONTACT = 3  # no squad farther than this can touch another, wings included


def advance(field: Field, unit: Unit, action: Action, going: Move | Charge | Retire) -> None:
    """One round's worth of the path."""
    if unit.figure:
        _step(field, unit, action, going.pace)
        return
    rules, ground, path = field.rules, field.world.ground, action.card.path
    me = field.see(unit)
    pace = pace_of(rules, me, going.pace)
    unit.stride += pace
    field.moved.add(unit.id)
    squad = unit.role == "squad"
    reach = unit.stride // rules.movement.straight + _CONTACT + 1
    enemies = field.squads_near(ENEMY[unit.side], unit.cell, reach)
    barred = {cell for enemy in enemies for cell in field.footprint(enemy)}
    rigid = bool(unit.formation and rules.formations[unit.formation].forward_only)
    while action.steps < len(path) and not unit.foes:
        ahead = path[action.steps]
        if not ground.holds(ahead) and _leaves(field, unit, ahead):
            return
        if (
            rigid
            and not isinstance(going, Retire)
            and relative(unit.cell, unit.facing, ahead)[0] < 1
        ):
            break
        hop = _hop(field, unit, path[action.steps :], barred, pace)
        if hop is None:
            break
        cost, steps = hop
        if cost > unit.stride:
            return
        unit.stride = stride_left(unit.stride, cost, pace)
        action.steps += steps
        cell = path[action.steps - 1]
        if not (going.keeps_facing if isinstance(going, Retire) else rigid):
            unit.facing = towards(unit.cell, cell, unit.facing)
        field.shift(unit, cell)
        if unit.cause == "routed":
            _jostle(field, unit)
        elif squad and enemies and melee.make_contact(field, unit, enemies, turning=not rigid):
            if isinstance(going, Charge):
                field.shock[unit.id] = shock_of(rules, going, me)
                if action.from_hiding:
                    for id in unit.foes:
                        morale.ambush(field, field.world.units[id])
    if squad and not unit.foes and action.steps < len(path):
        prop = _prop_across(field, unit, unit.cell, path[action.steps])
        if prop and field.adjoins(unit.cell, prop.cell):
            melee.batter(field, unit, prop)
    unit.stride = 0


def _hop(
    field: Field, unit: Unit, path: tuple[Cell, ...], barred: set[Cell], pace: int
) -> tuple[int, int] | None:
    """The cost and the steps to the next cell where the unit may stop; None if it is blocked."""
    rules, mounted = field.rules, field.rules.troops[unit.troop].mounted
    cost, here = 0, unit.cell
    for steps, cell in enumerate(path, 1):
        step = step_cost(rules, field.world.ground, here, cell, mounted)
        if not step or cell in barred:
            return None
        if field.prop_at and _prop_across(field, unit, here, cell):
            return None
        cost, here = cost + step, cell
        resident, stragglers = field.squad_at.get(cell), field.stragglers_at.get(cell, 0)
        present = stragglers + (len(resident.men) if resident else 0)
        if not present or unit.role not in ("squad", "stragglers"):
            return cost, steps
        stacking = rules.stacking
        if unit.role == "squad":
            total = present + len(unit.men)
            if total > stacking.passage:
                return None
            cost += pace * -(-total // stacking.passage_men)
            if resident is None:
                return cost, steps
        elif present > stacking.passage:
            if resident and unit.cause == "routed":
                morale.trample(field, resident)
            return None
        elif not stragglers or stragglers + len(unit.men) - 1 <= stacking.stragglers:
            return cost, steps
    return None


def _prop_across(field: Field, unit: Unit, start: Cell, end: Cell) -> Unit | None:
    """A prop that stops a step: in its last cell, or closing the gap that it would slip through."""
    props = {c: prop for c in corners(start, end) if (prop := _prop_in_the_way(field, unit, c))}
    mounted = field.rules.troops[unit.troop].mounted
    if props and closed(field.rules, field.world.ground, start, end, mounted, props):
        return next(iter(props.values()))
    return _prop_in_the_way(field, unit, end)


def _prop_in_the_way(field: Field, unit: Unit, cell: Cell) -> Unit | None:
    prop = field.prop_at.get(cell)
    if prop is None or prop.side == unit.side:
        return None
    rules = field.rules
    stops = rules.props[prop.troop].bars == "enemies" or rules.troops[unit.troop].mounted
    return prop if stops else None


def _jostle(field: Field, band: Unit) -> None:
    """Routed men burst through whatever part of a friendly formation is in their way."""
    for friend in field.squads_near(band.side, band.cell, 1):
        wings = wings_of(field.rules, friend.formation)
        if friend.cell == band.cell or (wings and field.gap(band.cell, friend) == 0):
            morale.trample(field, friend)


def _leaves(field: Field, unit: Unit, cell: Cell) -> bool:
    """A step over its own side's edge of the map takes a unit off the field."""
    host, ground = field.world.hosts[unit.side], field.world.ground
    if ground.holds(cell) or unit.role == "commander":
        return False
    dx, dy = AHEAD[host.home]
    if cell != (unit.cell[0] + dx, unit.cell[1] + dy):
        return False
    if unit.role in ("squad", "figure"):
        host.withdrawn += len(unit.men)
    field.events.append(Gone(field.round, unit.who, "left"))
    wounds.strike_off(field, unit, "left")
    return True


def _step(field: Field, unit: Unit, action: Action, percent: int) -> None:
    """A single figure moves in whole cells, and may take the first whenever he has breath."""
    rules, me = field.rules, field.see(unit)
    allowance = allowance_of(rules, me)
    if not allowance:
        return
    if rules.figures.movement == "margin":
        allowance = min(allowance, action.roll.margin)
    elif rules.figures.movement == "die" and me.sheet:
        allowance = action.roll.luck + me.sheet.profile.action * rules.figures.action_moves
    allowance = allowance * percent // 100
    mounted = rules.troops[unit.troop].mounted
    for taken, cell in enumerate(action.card.path):
        if _leaves(field, unit, cell):
            return
        allowance -= allowance_used(ground_cost(rules, field.world.ground, cell, mounted))
        if taken and allowance < 0:
            return
        if not step_cost(rules, field.world.ground, unit.cell, cell, mounted):
            return
        enemies = field.squads_near(ENEMY[unit.side], cell, 1)
        if cell in field.figure_at or any(field.gap(cell, enemy) == 0 for enemy in enemies):
            return
        if _prop_across(field, unit, unit.cell, cell):
            return
        unit.facing = towards(unit.cell, cell, unit.facing)
        field.shift(unit, cell)
