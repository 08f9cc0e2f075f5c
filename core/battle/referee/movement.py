"""Moving along a card's path, cell by cell: pace, passage, stacking and contact."""

from ...base.grid import AHEAD, Cell, relative, towards
from ...base.ids import ENEMY
from ...rules.cards import Charge, Move, Retire
from ..formulas.barriers import closed, corners
from ..formulas.condition import wings_of
from ..formulas.going import Going
from ..formulas.routes import cost_of_step, ground_cost, step_cost
from ..formulas.units import (
    allowance_of,
    allowance_used,
    loose_pace,
    pace_of,
    shock_of,
    stride_left,
)
from ..protocol.events import Gone
from ..world.state import CardInPlay, Unit
from . import contact, melee, morale, wounds
from .context import RoundContext

_CONTACT = 3  # no squad farther than this can touch another, wings included


def advance(
    ctx: RoundContext, unit: Unit, action: CardInPlay, going: Move | Charge | Retire
) -> None:
    """One round's worth of the path."""
    if unit.figure:
        _step(ctx, unit, action, going.pace)
        return
    rules, path = ctx.rules, action.card.path
    squad, troop = unit.role == "squad", ctx.play.troops[unit.troop]
    me = ctx.see(unit) if squad else None
    pace = (
        pace_of(rules, me, going.pace)
        if me
        else loose_pace(rules, unit.role, unit.troop, going.pace)
    )
    unit.stride += pace
    ctx.moved.add(unit.id)
    reach = unit.stride // troop.going.straight + _CONTACT + 1
    enemies = ctx.squads_near(ENEMY[unit.side], unit.cell, reach)
    rigid = unit.formation is not None and ctx.play.formations[unit.formation].forward_only
    retires = type(going) is Retire
    # Men whom a push has parted for a moment have no run at the enemy.
    fresh = unit.until <= ctx.round
    keeps_facing = going.keeps_facing if type(going) is Retire else rigid
    while action.steps < len(path) and not unit.foes:
        ahead = path[action.steps]
        cost, steps = 0, 0
        if not rigid or retires or relative(unit.cell, unit.facing, ahead)[0] >= 1:
            cost, steps = _hop(ctx, unit, troop.going, path, action.steps, enemies, pace)
        if not cost:
            if _leaves(ctx, unit, ahead):
                return
            break
        if cost > unit.stride:
            return
        unit.stride = stride_left(unit.stride, cost, pace)
        action.steps = steps
        cell = path[steps - 1]
        if not keeps_facing:
            unit.facing = towards(unit.cell, cell, unit.facing)
        ctx.shift(unit, cell)
        if unit.cause == "routed":
            _jostle(ctx, unit)
        elif me and enemies and contact.make_contact(ctx, unit, enemies, turning=not rigid):
            if isinstance(going, Charge) and fresh:
                ctx.shock[unit.id] = shock_of(rules, going, me)
                if action.from_hiding:
                    for id in unit.foes:
                        morale.ambush(ctx, ctx.world.units[id])
    if squad and ctx.prop_at and not unit.foes and action.steps < len(path):
        prop = _prop_across(ctx, unit, unit.cell, path[action.steps])
        if prop and ctx.adjoins(unit.cell, prop.cell):
            melee.batter(ctx, unit, prop)
    unit.stride = 0


def _hop(
    ctx: RoundContext,
    unit: Unit,
    going: Going,
    path: tuple[Cell, ...],
    taken: int,
    enemies: list[Unit],
    pace: int,
) -> tuple[int, int]:
    """The cost to the next cell where the unit may stop, and how many steps of the path it will
    then have taken. A cost of 0 means that it is blocked."""
    cost, here = 0, unit.cell
    for steps in range(taken + 1, len(path) + 1):
        cell = path[steps - 1]
        step = cost_of_step(going, ctx.world.ground, here, cell)
        if not step or (enemies and _is_barred(ctx, cell, enemies)):
            break
        if ctx.prop_at and _prop_across(ctx, unit, here, cell):
            break
        cost, here = cost + step, cell
        if unit.role != "squad" and unit.role != "stragglers":
            return cost, steps
        resident, stragglers = ctx.squad_at.get(cell), ctx.stragglers_at.get(cell, 0)
        present = stragglers + (len(resident.men) if resident else 0)
        if not present:
            return cost, steps
        stacking = ctx.rules.stacking
        if unit.role == "squad":
            total = present + len(unit.men)
            if total > stacking.passage:
                break
            cost += pace * -(-total // stacking.passage_men)
            if resident is None:
                return cost, steps
        elif present > stacking.passage:
            if resident and unit.cause == "routed":
                morale.trample(ctx, resident)
            break
        elif not stragglers or stragglers + len(unit.men) - 1 <= stacking.stragglers:
            return cost, steps
    return 0, 0


def _is_barred(ctx: RoundContext, cell: Cell, enemies: list[Unit]) -> bool:
    x, y = cell
    for enemy in enemies:
        if -1 <= enemy.cell[0] - x <= 1 and -1 <= enemy.cell[1] - y <= 1:
            if ctx.gap(cell, enemy) == 0:
                return True
    return False


def _prop_across(ctx: RoundContext, unit: Unit, start: Cell, end: Cell) -> Unit | None:
    """A prop that stops a step: in its last cell, or closing the gap that it would slip through."""
    props = {c: prop for c in corners(start, end) if (prop := _prop_in_the_way(ctx, unit, c))}
    mounted = ctx.rules.troops[unit.troop].mounted
    if props and closed(ctx.rules, ctx.world.ground, start, end, mounted, props):
        return next(iter(props.values()))
    return _prop_in_the_way(ctx, unit, end)


def _prop_in_the_way(ctx: RoundContext, unit: Unit, cell: Cell) -> Unit | None:
    prop = ctx.prop_at.get(cell)
    if prop is None or prop.side == unit.side:
        return None
    rules = ctx.rules
    stops = rules.props[prop.troop].bars == "enemies" or rules.troops[unit.troop].mounted
    return prop if stops else None


def _jostle(ctx: RoundContext, band: Unit) -> None:
    """Routed men burst through whatever part of a friendly formation is in their way."""
    for friend in ctx.squads_near(band.side, band.cell, 1):
        wings = wings_of(ctx.rules, friend.formation)
        if friend.cell == band.cell or (wings and ctx.gap(band.cell, friend) == 0):
            morale.trample(ctx, friend)


def _leaves(ctx: RoundContext, unit: Unit, cell: Cell) -> bool:
    """A step over its own side's edge of the map takes a unit off the field."""
    army, ground = ctx.world.sides[unit.side], ctx.world.ground
    if ground.holds(cell) or unit.role == "commander":
        return False
    dx, dy = AHEAD[army.home]
    if cell != (unit.cell[0] + dx, unit.cell[1] + dy):
        return False
    if unit.role in ("squad", "figure"):
        army.withdrawn += len(unit.men)
    ctx.events.append(Gone(ctx.round, unit.who, "left"))
    wounds.remove_unit(ctx, unit, "left")
    return True


def _step(ctx: RoundContext, unit: Unit, action: CardInPlay, percent: int) -> None:
    """A single figure moves in whole cells, and may take the first whenever he has breath."""
    rules, me = ctx.rules, ctx.see(unit)
    allowance = allowance_of(rules, me)
    if not allowance:
        return
    if rules.figures.movement == "margin":
        allowance = max(1, allowance + action.roll.margin)
    elif rules.figures.movement == "die" and me.sheet:
        allowance = action.roll.luck + me.sheet.profile.action * rules.figures.action_moves
    allowance = allowance * percent // 100
    mounted = rules.troops[unit.troop].mounted
    for taken, cell in enumerate(action.card.path):
        if _leaves(ctx, unit, cell):
            return
        allowance -= allowance_used(ground_cost(rules, ctx.world.ground, cell, mounted))
        if taken and allowance < 0:
            return
        if not step_cost(rules, ctx.world.ground, unit.cell, cell, mounted):
            return
        enemies = ctx.squads_near(ENEMY[unit.side], cell, 1)
        if cell in ctx.figure_at or any(ctx.gap(cell, enemy) == 0 for enemy in enemies):
            return
        if _prop_across(ctx, unit, unit.cell, cell):
            return
        unit.facing = towards(unit.cell, cell, unit.facing)
        ctx.shift(unit, cell)
