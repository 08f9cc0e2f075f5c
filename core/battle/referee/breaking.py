"""When a squad gives way: encirclement, desertion, breaking and surrender."""

from functools import lru_cache

from ...base.grid import AHEAD, Cell, Facing, around, distance, offset
from ...base.ids import ENEMY, Side
from ...rules.rolls import Roll
from ...rules.ruleset import Rules
from ..formulas.battle_map import BattleMap
from ..formulas.routes import step_cost
from ..protocol.events import Broke, Nerve, Straggled, Surrendered
from ..world.roster import split_off
from ..world.state import Unit
from . import wounds
from .context import RoundContext
from .morale import gain, hold_out, lose, spread_panic

_POINTS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))  # in turn


def _point(origin: Cell, cell: Cell) -> Cell:
    """The nearest of the eight points of the compass, as a step."""
    dx, dy = cell[0] - origin[0], cell[1] - origin[1]
    across, along = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    return across * (2 * abs(dx) >= abs(dy)), along * (2 * abs(dy) >= abs(dx))


def encircled(ctx: RoundContext, unit: Unit) -> bool:
    """Whether enemy squads stand all round it and across its way home.

    Friends shut in with it make no difference, but one beyond the enemy opens the ring there.
    """
    morale, here = ctx.rules.morale, unit.cell
    home = ctx.world.sides[unit.side].home
    near = ctx.squads_near(ENEMY[unit.side], here, morale.ring_reach)
    homeward = AHEAD[home]
    if len(near) < morale.ring_squads or all(_point(here, each.cell) != homeward for each in near):
        return False

    def about(side: Side) -> list[tuple[Cell, int]]:
        return [
            (_point(here, each.cell), cells)
            for each in ctx.squads_near(side, here, morale.ring_reach)
            if 0 < (cells := distance(here, each.cell)) <= morale.ring_reach
        ]

    ring = about(ENEMY[unit.side])
    if len(ring) < morale.ring_squads:
        return False
    outermost = dict(sorted(about(unit.side)))
    held, run = {point for point, cells in ring if cells >= outermost.get(point, 0)}, 0
    if homeward not in held:
        return False
    for point in _POINTS * 2:
        run = 0 if point in held else run + 1
        if run > morale.ring_gap:
            return False
    return True


def demoralise_encircled(ctx: RoundContext) -> None:
    """Once a turn, the encircled lose heart, whether or not they can reach an enemy."""
    if (ctx.round + 1) % ctx.world.turn_rounds:
        return
    for squads in ctx.squads.values():
        for unit in squads:
            if encircled(ctx, unit):
                lose(ctx, unit, ctx.rules.morale.encircled, "encircled")


def cannot_run(ctx: RoundContext, unit: Unit) -> bool:
    """Whether the ground itself closes every way to the rear."""
    rules, ground = ctx.rules, ctx.world.ground
    return _shut_in(rules, ground, unit.cell, unit.facing, rules.troops[unit.troop].mounted)


@lru_cache(1024)
def _shut_in(rules: Rules, ground: BattleMap, here: Cell, facing: Facing, mounted: bool) -> bool:
    for slant in (0, -1, 1):
        for depth in range(1, rules.morale.desperate_depth + 1):
            cell = offset(here, facing, -depth, slant * depth)
            if not ground.holds(cell):
                return False
            if not step_cost(rules, ground, offset(cell, facing, 1, -slant), cell, mounted):
                break
        else:
            return False
    return True


def test_nerves(ctx: RoundContext) -> None:
    """All test before any breaks, so that neither side's rout comes first."""
    morale, failed = ctx.rules.morale, []
    for squads in ctx.squads.values():
        for unit in squads:
            rattled, unit.rattled = unit.rattled, False
            if unit.morale >= morale.shaken:
                continue
            if rattled:
                rolls = hold_out(ctx, unit, "nerve")
                if not rolls[-1].success:
                    failed.append((unit, rolls, _surrounded(ctx, unit), unit.foes, len(unit.men)))
                    continue
                ctx.events.append(Nerve(ctx.round, unit.who, rolls))
            _desert(ctx, unit)
    for unit, rolls, surrounded, _, _ in failed:
        break_up(ctx, unit, rolls, surrounded)
    for unit, _, _, foes, men in failed:
        for id in foes:
            if foe := ctx.world.units.get(id):
                wounds.credit_leader(ctx, foe, ctx.rules.leaders.rout_experience)
        for side, squads in ctx.squads.items():
            for other in squads:
                if distance(other.cell, unit.cell) > morale.witness:
                    continue
                points = morale.friend_broke if side == unit.side else morale.enemy_broke
                full = ctx.play.full_men
                points = ctx.in_proportion(points, min(men, full), full, other, "witness")
                if side == unit.side:
                    spread_panic(ctx, other, points, "friends_broke")
                else:
                    gain(other, points)


def _desert(ctx: RoundContext, unit: Unit) -> None:
    if len(unit.men) > 1 and not unit.desperate:
        if ctx.below(100, unit, "desertion") < ctx.rules.morale.desertion:
            ctx.add(split_off(ctx.rules, unit, 1, "deserted", ctx.round))
            ctx.events.append(Straggled(ctx.round, unit.who, "deserted", 1))


def _surrounded(ctx: RoundContext, unit: Unit) -> bool:
    return encircled(ctx, unit) or (bool(unit.foes) and hemmed_in(ctx, unit))


def hemmed_in(ctx: RoundContext, unit: Unit) -> bool:
    """Whether no neighbouring cell is both passable and out of the enemy's reach."""
    rules, ground = ctx.rules, ctx.world.ground
    enemies = ctx.squads_near(ENEMY[unit.side], unit.cell, 3)
    mounted = rules.troops[unit.troop].mounted
    return not any(
        (not ground.holds(cell) or step_cost(rules, ground, unit.cell, cell, mounted))
        and not any(ctx.reaches(enemy, cell) for enemy in enemies)
        for cell in around(unit.cell)
    )


def collapse(ctx: RoundContext, squads: list[Unit]) -> None:
    """The army has broken, and every squad goes with it."""
    for unit, surrounded in [(unit, _surrounded(ctx, unit)) for unit in squads]:
        unit.losses["army_collapsed"] = unit.morale
        break_up(ctx, unit, (), surrounded)


def break_up(ctx: RoundContext, unit: Unit, rolls: tuple[Roll, ...], surrounded: bool) -> None:
    """The squad becomes one stack of stragglers, or gives itself up."""
    if surrounded:
        ctx.events.append(Surrendered(ctx.round, unit.who, len(unit.men), rolls))
        wounds.remove_unit(ctx, unit, "captured")
        return
    losses = tuple(sorted(unit.losses.items(), key=lambda loss: (-loss[1], loss[0])))
    ctx.events.append(Broke(ctx.round, unit.who, rolls, losses))
    ctx.lift(unit)
    ctx.disengage(unit)
    unit.role, unit.cause, unit.broke = "stragglers", "routed", (ctx.round, unit.cell)
    unit.formation = unit.stance = unit.action = None
    unit.morale = unit.disorder = unit.stride = unit.inspired = 0
    unit.desperate, unit.losses, unit.wait = False, {}, ctx.rules.rout.scatter
    ctx.add(unit)
