"""Losing and gaining morale: shocks, tests of nerve and disorder."""

from ...base.grid import distance
from ...base.ids import ENEMY
from ...rules.rolls import Roll
from ..formulas.bout_odds import felt
from ..formulas.modifiers import nerve_modifiers
from ..formulas.units import disorder_rounds, training_of
from ..protocol.events import Ambushed, Disordered, Loss, Nerve, Wavering
from ..world.roster import profile_of, restore_breath
from ..world.state import Unit
from .context import RoundContext


def lose(ctx: RoundContext, unit: Unit, points: int, cause: Loss) -> None:
    rules = ctx.rules
    percent = rules.morale.desperate_loss if unit.desperate else 100
    if unit.stance and rules.stances[unit.stance].yields and len(unit.foes) == 1:
        # There is no giving way before horse.
        troops = ctx.play.troops
        if troops[unit.troop].mounted or not troops[ctx.world.units[unit.foes[0]].troop].mounted:
            percent = min(percent, rules.morale.yielding_loss)
    points = ctx.scaled(points * percent, 100, unit, cause)
    if points:
        if unit.morale >= rules.morale.shaken > unit.morale - points:
            ctx.events.append(Wavering(ctx.round, unit.who))
        unit.losses[cause] = unit.losses.get(cause, 0) + min(points, unit.morale)
        unit.morale, unit.rattled = max(0, unit.morale - points), True


def suffer(ctx: RoundContext, unit: Unit, hundredths: int, cause: Loss, nth: int = 0) -> None:
    """For hits and deaths, which weigh the more as there are fewer men to share them."""
    full = ctx.play.full_men
    men = min(len(unit.men), full)
    lose(ctx, unit, ctx.scaled(hundredths * full, 100 * men, unit, "dismay", nth), cause)


def dismay(ctx: RoundContext, unit: Unit, points: int, by: Unit, cause: Loss) -> None:
    """For what another squad has done to it, by how the two compare in men."""
    hundredths = felt(points, len(by.men), len(unit.men))
    lose(ctx, unit, ctx.scaled(hundredths, 100, unit, "shock", by.id), cause)


def is_a_match(ctx: RoundContext, unit: Unit, foe: Unit) -> bool:
    """Whether it is large enough, this time, to upset the whole of that squad."""
    men = len(foe.men)
    return len(unit.men) >= men or ctx.below(men, foe, "upset", unit.id) < len(unit.men)


def rest(ctx: RoundContext, unit: Unit, points: int) -> None:
    effort = len(unit.men) * ctx.play.troops[unit.troop].strength * ctx.rules.breath.rest
    restore_breath(unit, ctx.scaled(effort, 100, unit, "rest"))
    recover(unit, points)


def recover(unit: Unit, points: int) -> None:
    """Unlike `gain`, it stops at the squad's spirit."""
    unit.morale = max(unit.morale, min(unit.spirit, unit.morale + points))


def gain(unit: Unit, points: int) -> None:
    unit.morale = min(100, unit.morale + points)


def hold_out(ctx: RoundContext, unit: Unit, purpose: str) -> tuple[Roll, ...]:
    """A test of nerve and, if it fails, a second chance less the failure margin."""
    rules, morale = ctx.rules, ctx.rules.morale
    sides, units = ctx.world.sides, ctx.world.units
    officers = [units[id] for id in (unit.commander, sides[unit.side].chief) if id in units]
    near = any(distance(unit.cell, each.cell) <= morale.commander_near for each in officers)
    modifiers = nerve_modifiers(rules, ctx.see(unit), near, ctx.world.light)
    first = ctx.roll(unit, purpose, modifiers)
    if first.success:
        return (first,)
    changed = (
        (morale.second_chance, profile_of(rules, unit).score(morale.second_chance)),
        ("first_failure", max(min(0, first.margin), -rules.dice.worst_penalty)),
    )
    kept = tuple(each for each in modifiers if each[0] != morale.test.means)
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
            spread_panic(ctx, unit, ctx.rules.morale.trampled, "fleeing_friends")


def _training(ctx: RoundContext, unit: Unit) -> int:
    return training_of(ctx.rules, unit.experience, len(unit.men))


def spread_panic(ctx: RoundContext, unit: Unit, points: int, cause: Loss) -> None:
    """Fear caught from friends, which raw men catch more easily.

    It cannot by itself break men who have no enemy near them, and would else be steady.
    """
    morale = ctx.rules.morale
    points = points * morale.panic[_training(ctx, unit)] // 100
    caught = unit.losses.get("friends_broke", 0) + unit.losses.get("fleeing_friends", 0)
    sound = unit.morale + caught >= morale.steady
    if sound and not ctx.squads_near(ENEMY[unit.side], unit.cell, morale.witness):
        points = min(points, max(0, unit.morale - morale.shaken))
    lose(ctx, unit, points, cause)


def falter(ctx: RoundContext, unit: Unit) -> None:
    """A step back has gone wrong. With the enemy at hand, raw men take it for a defeat."""
    if unit.role == "squad" and ctx.squads_near(ENEMY[unit.side], unit.cell, ctx.rules.sight.ranks):
        lose(ctx, unit, ctx.rules.morale.faltered[_training(ctx, unit)], "falling_back")


def ambush(ctx: RoundContext, unit: Unit) -> None:
    ctx.events.append(Ambushed(ctx.round, unit.who))
    rules, morale = ctx.rules, ctx.rules.morale
    unready = bool(unit.formation and rules.formations[unit.formation].unready)
    winded = ctx.see(unit).breath < rules.breath.winded
    shock = morale.ambushed + morale.ambushed_unready * unready + morale.ambushed_winded * winded
    lose(ctx, unit, shock, "ambush")
    if unready:
        disorder(ctx, unit, ())
    else:
        shake(ctx, unit, "ambushed")
