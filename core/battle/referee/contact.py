"""Squads coming into contact, being pushed, and parting."""

from ...base.grid import OPPOSITE, Facing, distance, offset, towards
from ...base.ids import ENEMY
from ..formulas.condition import side_towards
from ..formulas.routes import ground_cost
from ..formulas.units import is_assembled
from ..protocol.events import Engaged, Pushed
from ..world.state import Unit
from .context import RoundContext

_NEAR = 2  # squads farther apart than this cannot touch


def touching(ctx: RoundContext, one: Unit, other: Unit) -> bool:
    if abs(one.cell[0] - other.cell[0]) + abs(one.cell[1] - other.cell[1]) == 1:
        return True  # no corner can lie between them
    return ctx.reaches(other, one.cell) or ctx.reaches(one, other.cell)


def fight_of(ctx: RoundContext, unit: Unit) -> list[Unit]:
    """It, its foes, their foes, and so on. All of them pause together."""
    fight, ids = [unit], {unit.id}
    nth = 0
    while nth < len(fight):
        for id in fight[nth].foes:
            if id not in ids:
                ids.add(id)
                fight.append(ctx.world.units[id])
        nth += 1
    return fight


def turn_end(ctx: RoundContext, rounds: int) -> int:
    """The first round that opens a turn once so many more are played, this one included."""
    turn = ctx.world.turn_rounds
    return -(-(ctx.round + rounds) // turn) * turn


def make_contact(ctx: RoundContext, unit: Unit, enemies: list[Unit], turning: bool = False) -> bool:
    """Moving into the enemy is the attack. Returns whether the unit met anyone new."""
    met = [each for each in enemies if each.id not in unit.foes and touching(ctx, unit, each)]
    if not met:
        return False
    if turning:
        nearest = min(met, key=lambda each: distance(unit.cell, each.cell))
        unit.facing = towards(unit.cell, nearest.cell, unit.facing)
    for enemy in met:
        for one, other in ((unit, enemy), (enemy, unit)):
            one.foes += (other.id,)
            stance = ctx.rules.stances[one.stance] if one.stance else None
            if stance and (stance.looks_routed or stance.conceals):
                one.stance = None
            side = side_towards(ctx.rules, ctx.see(one), other.cell)
            ctx.events.append(Engaged(ctx.round, one.who, other.who, side))
    _time_the_bout(ctx, fight_of(ctx, unit))
    return True


def _time_the_bout(ctx: RoundContext, fight: list[Unit]) -> None:
    """Those whom a push has parted for a moment are still in the bout that they began."""
    bout = ctx.rules.bout
    running = max([0, *[each.until for each in fight if not each.lull]])
    least = bout.joining if running > ctx.round else bout.rounds
    for each in fight:
        each.until = max(running, turn_end(ctx, least))


def review(ctx: RoundContext) -> None:
    """A change of formation or a push can make a contact without any march."""
    for unit in ctx.squads["red"]:
        if near := ctx.squads_near("blue", unit.cell, _NEAR):
            make_contact(ctx, unit, near)


def part(ctx: RoundContext) -> None:
    """Those who no longer touch are foes no more."""
    units = ctx.world.units
    for squads in ctx.squads.values():
        for unit in squads:
            if unit.foes:
                touched = [id for id in unit.foes if touching(ctx, unit, units[id])]
                if len(touched) < len(unit.foes):
                    unit.foes = tuple(touched)
                    if unit.lull and not touched:
                        unit.lull, unit.until = False, 0
            if not unit.foes:
                unit.desperate = False


def push(ctx: RoundContext, winner: Unit, loser: Unit, cells: int = 1) -> None:
    """The loser steps back, keeping his facing.

    The winner follows only if his leader is eager to, and has not braced.
    """
    away, steps = OPPOSITE[towards(loser.cell, winner.cell, loser.facing)], 0
    holds = bool(winner.stance and ctx.rules.stances[winner.stance].against_charge > 0)
    follows = winner.id in ctx.eager and not (holds or _is_rooted(ctx, winner))
    if _is_rooted(ctx, loser):
        return
    while steps < cells and _step(ctx, loser, away):
        steps += 1
        follows = follows and _step(ctx, winner, away)
    if steps:
        ctx.events.append(Pushed(ctx.round, loser.who))


def slip_away(ctx: RoundContext, unit: Unit, foe: Unit, cells: int) -> bool:
    """Straight back from one foe, and clear of all. If it cannot get clear, it does not go."""
    away, start = OPPOSITE[towards(unit.cell, foe.cell, unit.facing)], unit.cell
    for _ in range(0 if _is_immobile(ctx, unit) else cells):
        if not _step(ctx, unit, away):
            break
    enemies = ctx.squads_near(ENEMY[unit.side], unit.cell, _NEAR)
    clear = not any(touching(ctx, unit, each) for each in enemies)
    if not clear and unit.cell != start:
        ctx.shift(unit, start)
    return clear


def _step(ctx: RoundContext, unit: Unit, way: Facing) -> bool:
    rules, cell = ctx.rules, offset(unit.cell, way, 1)
    if not ground_cost(rules, ctx.world.ground, cell, rules.troops[unit.troop].mounted):
        return False
    enemies = ctx.squads_near(ENEMY[unit.side], cell, 1)
    if cell in ctx.squad_at or any(ctx.gap(cell, enemy) == 0 for enemy in enemies):
        return False
    if cell in ctx.prop_at or ctx.stragglers_at.get(cell):
        return False
    ctx.shift(unit, cell)
    return True


def _is_immobile(ctx: RoundContext, unit: Unit) -> bool:
    rules = ctx.rules
    fixed = bool(unit.formation and not any(rules.formations[unit.formation].pace))
    return fixed or is_assembled(rules, ctx.see(unit))


def _is_rooted(ctx: RoundContext, unit: Unit) -> bool:
    on_a_wall = ctx.rules.tiles[ctx.world.ground.tile(unit.cell)].platform > 0
    return len(unit.foes) > 1 or on_a_wall or _is_immobile(ctx, unit)
