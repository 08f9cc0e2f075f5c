"""Losing heart: shocks, disorder, tests of nerve, breaking and surrender."""

from functools import lru_cache

from ...base.grid import AHEAD, Cell, Facing, around, distance, offset
from ...base.ids import ENEMY, Side
from ...rules.rolls import Roll
from ...rules.ruleset import Rules
from ..formulas.battle_map import BattleMap
from ..formulas.modifiers import nerve_modifiers
from ..formulas.routes import step_cost
from ..formulas.units import disorder_rounds, training_of
from ..protocol.events import Ambushed, Broke, Disordered, Nerve, Straggled, Surrendered, Wavering
from ..world.roster import profile_of, split_off
from ..world.state import Unit
from . import wounds
from .context import RoundContext

_POINTS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))  # in turn


def lose(ctx: RoundContext, unit: Unit, points: int, cause: str) -> None:
    rules = ctx.rules
    percent = rules.morale.desperate_loss if unit.desperate else 100
    if unit.stance and rules.stances[unit.stance].yields and len(unit.foes) == 1:
        percent = min(percent, rules.morale.yielding_loss)
    points = ctx.scaled(points * percent, 100, unit, cause)
    if points:
        if unit.morale >= rules.morale.shaken > unit.morale - points:
            ctx.events.append(Wavering(ctx.round, unit.who))
        unit.losses[cause] = unit.losses.get(cause, 0) + min(points, unit.morale)
        unit.morale, unit.rattled = max(0, unit.morale - points), True


def hearten(unit: Unit, points: int) -> None:
    unit.morale = min(100, unit.morale + points)


def hold_out(ctx: RoundContext, unit: Unit, purpose: str) -> tuple[Roll, ...]:
    """A test of nerve and, if it fails, a second chance less the failure margin."""
    rules, morale = ctx.rules, ctx.rules.morale
    hosts, units = ctx.world.hosts, ctx.world.units
    officers = [units[id] for id in (unit.commander, hosts[unit.side].chief) if id in units]
    near = any(distance(unit.cell, each.cell) <= morale.commander_near for each in officers)
    modifiers = nerve_modifiers(rules, ctx.see(unit), near, ctx.world.light)
    first = ctx.roll(unit, purpose, modifiers)
    if first.success:
        return (first,)
    changed = (
        (morale.second_chance.title(), profile_of(rules, unit).score(morale.second_chance)),
        ("first failure", max(min(0, first.margin), -rules.dice.worst_penalty)),
    )
    kept = tuple(each for each in modifiers if each[0] != morale.test.means.title())
    return first, ctx.roll(unit, purpose, kept + tuple(each for each in changed if each[1]), 1)


def disorder(ctx: RoundContext, unit: Unit, rolls: tuple[Roll, ...]) -> None:
    if unit.role != "squad":
        return
    rounds = disorder_rounds(ctx.rules, unit.leader)
    # The Preparation that closes this round takes one off.
    unit.disorder, unit.stance = rounds + 1, None
    ctx.events.append(Disordered(ctx.round, unit.who, rounds, rolls))


def shake(ctx: RoundContext, unit: Unit, purpose: str) -> bool:
    rolls = hold_out(ctx, unit, purpose)
    if rolls[-1].success:
        ctx.events.append(Nerve(ctx.round, unit.who, rolls))
    else:
        disorder(ctx, unit, rolls)
    return not rolls[-1].success


def trample(ctx: RoundContext, unit: Unit) -> None:
    """Fleeing friends run into a squad."""
    if unit.id not in ctx.jostled and not unit.disorder:
        ctx.jostled.add(unit.id)
        if shake(ctx, unit, "trampled"):
            _panic(ctx, unit, ctx.rules.morale.trampled, "fleeing friends")


def _training(ctx: RoundContext, unit: Unit) -> int:
    return training_of(ctx.rules, unit.experience, len(unit.men))


def _panic(ctx: RoundContext, unit: Unit, points: int, cause: str) -> None:
    """Fear caught from friends, which raw men catch more easily."""
    lose(ctx, unit, points * ctx.rules.morale.panic[_training(ctx, unit)] // 100, cause)


def falter(ctx: RoundContext, unit: Unit) -> None:
    """A step back has gone wrong. With the enemy at hand, raw men take it for a defeat."""
    if unit.role == "squad" and ctx.squads_near(ENEMY[unit.side], unit.cell, ctx.rules.sight.ranks):
        lose(ctx, unit, ctx.rules.morale.faltered[_training(ctx, unit)], "falling back")


def ambush(ctx: RoundContext, unit: Unit) -> None:
    ctx.events.append(Ambushed(ctx.round, unit.who))
    rules, morale = ctx.rules, ctx.rules.morale
    unready = bool(unit.formation and rules.formations[unit.formation].unready)
    winded = ctx.see(unit).breath < rules.breath.winded
    shock = morale.ambushed + morale.ambushed_unready * unready + morale.ambushed_winded * winded
    lose(ctx, unit, shock, "an ambush")
    if unready:
        disorder(ctx, unit, ())
    else:
        shake(ctx, unit, "ambushed")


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
    home = ctx.world.hosts[unit.side].home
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


def close_the_ring(ctx: RoundContext) -> None:
    """Once a turn, the encircled lose heart, whether or not they can reach an enemy."""
    if (ctx.round + 1) % ctx.world.turn_rounds:
        return
    for squads in ctx.squads.values():
        for unit in squads:
            if encircled(ctx, unit):
                lose(ctx, unit, ctx.rules.morale.encircled, "being encircled")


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
                    failed.append((unit, rolls, _surrounded(ctx, unit), unit.foes))
                    continue
                ctx.events.append(Nerve(ctx.round, unit.who, rolls))
            _desert(ctx, unit)
    for unit, rolls, surrounded, _ in failed:
        break_up(ctx, unit, rolls, surrounded)
    for unit, _, _, foes in failed:
        for id in foes:
            if foe := ctx.world.units.get(id):
                wounds.credit_leader(ctx, foe)
        for side, squads in ctx.squads.items():
            for other in squads:
                if distance(other.cell, unit.cell) > morale.witness:
                    continue
                if side == unit.side:
                    _panic(ctx, other, morale.friend_broke, "friends breaking")
                else:
                    hearten(other, morale.enemy_broke)


def _desert(ctx: RoundContext, unit: Unit) -> None:
    if len(unit.men) > 1 and not unit.desperate:
        if ctx.below(100, unit, "desertion") < ctx.rules.morale.desertion:
            ctx.add(split_off(ctx.rules, unit, 1, "deserted", ctx.round))
            ctx.events.append(Straggled(ctx.round, unit.who, "deserted", 1))


def _surrounded(ctx: RoundContext, unit: Unit) -> bool:
    """It is encircled, or no neighbouring cell is both passable and out of the enemy's reach."""
    if encircled(ctx, unit):
        return True
    rules, ground = ctx.rules, ctx.world.ground
    enemies = ctx.squads_near(ENEMY[unit.side], unit.cell, 3)
    mounted = rules.troops[unit.troop].mounted
    return bool(unit.foes) and not any(
        (not ground.holds(cell) or step_cost(rules, ground, unit.cell, cell, mounted))
        and not any(ctx.reaches(enemy, cell) for enemy in enemies)
        for cell in around(unit.cell)
    )


def collapse(ctx: RoundContext, squads: list[Unit]) -> None:
    """The army has broken, and every squad goes with it."""
    for unit, surrounded in [(unit, _surrounded(ctx, unit)) for unit in squads]:
        unit.losses["the army's collapse"] = unit.morale
        break_up(ctx, unit, (), surrounded)


def break_up(ctx: RoundContext, unit: Unit, rolls: tuple[Roll, ...], surrounded: bool) -> None:
    """The squad becomes one stack of stragglers, or gives itself up."""
    if surrounded:
        ctx.events.append(Surrendered(ctx.round, unit.who, len(unit.men), rolls))
        wounds.strike_off(ctx, unit, "captured")
        return
    losses = tuple(sorted(unit.losses.items(), key=lambda loss: (-loss[1], loss[0])))
    ctx.events.append(Broke(ctx.round, unit.who, rolls, losses))
    ctx.lift(unit)
    ctx.disengage(unit)
    unit.role, unit.cause, unit.broke = "stragglers", "routed", (ctx.round, unit.cell)
    unit.formation = unit.stance = unit.action = None
    unit.morale = unit.disorder = unit.stride = 0
    unit.desperate, unit.losses, unit.wait = False, {}, ctx.rules.rout.scatter
    ctx.add(unit)
