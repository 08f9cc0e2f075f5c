"""A fight's rhythm: a bout, a lull for breath and relief, and a bout again."""

from ...base.grid import distance
from ...base.ids import UnitId
from ..formulas.modifiers import is_outnumbered
from ..protocol.events import Lull, PressedOn, Relieved
from ..world.roster import restore_breath, spend_breath
from ..world.state import Unit
from . import contact, morale, showdown
from .context import RoundContext


def _fights(ctx: RoundContext) -> list[list[Unit]]:
    fights: list[list[Unit]] = []
    found: set[UnitId] = set()
    for unit in ctx.squads["red"]:
        if unit.foes and unit.id not in found:
            fights.append(contact.fight_of(ctx, unit))
            found.update([each.id for each in fights[-1]])
    return fights


def end_broken_lulls(ctx: RoundContext) -> None:
    """A fresh squad that strikes into a lull ends it at once, with no time for breath."""
    units = ctx.world.units
    for squads in ctx.squads.values():
        for unit in squads:
            if unit.lull and not all(units[id].lull for id in unit.foes):
                _resume(ctx, contact.fight_of(ctx, unit), 0)


def keep_time(ctx: RoundContext) -> None:
    """Bouts and lulls end with a turn, so that a commander can always answer them."""
    if (ctx.round + 1) % ctx.world.turn_rounds:
        return
    for fight in _fights(ctx):
        if any(each.until > ctx.round + 1 for each in fight):
            continue
        if any(each.lull for each in fight):
            for unit in fight:
                _breathe(ctx, unit)
            _resume(ctx, fight, 1)
        elif not _press_on(ctx, fight):
            _stand_apart(ctx, fight)


def _press_on(ctx: RoundContext, fight: list[Unit]) -> bool:
    """It costs breath and the stance, so nobody does it twice running."""
    rules, units, pressed = ctx.rules, ctx.world.units, False
    for unit in fight:
        if not (unit.stance and rules.stances[unit.stance].presses_on):
            continue
        failing = any(units[id].morale < rules.morale.steady for id in unit.foes)
        if failing and ctx.see(unit).breath >= rules.breath.winded:
            spend_breath(unit, ctx.scaled(len(unit.men) * rules.bout.press_on, 100, unit, "press"))
            ctx.events.append(PressedOn(ctx.round, unit.who))
            unit.stance, pressed = None, True
    for unit in fight if pressed else []:
        unit.until = contact.turn_end(ctx, 2)
    return pressed


def _stand_apart(ctx: RoundContext, fight: list[Unit]) -> None:
    for unit in fight:
        unit.lull, unit.stance, unit.action = True, None, None
        unit.until = ctx.round + 1 + ctx.rules.bout.lull * ctx.world.turn_rounds
        ctx.events.append(Lull(ctx.round, unit.who))


def _breathe(ctx: RoundContext, unit: Unit) -> None:
    bout, strength = ctx.rules.bout, ctx.play.troops[unit.troop].strength
    restore_breath(unit, ctx.scaled(len(unit.men) * strength * bout.breath, 100, unit, "lull"))
    if not is_outnumbered(ctx.see(unit)):
        morale.recover(unit, bout.morale)


def _resume(ctx: RoundContext, fight: list[Unit], played: int) -> None:
    """`played` is 1 if this round is over, and 0 if its blows are yet to come."""
    rested = [unit for unit in fight if unit.lull]
    for unit in fight:
        unit.lull, unit.until = False, contact.turn_end(ctx, played + ctx.rules.bout.rounds)
    showdown.turn_over(ctx, rested)
    contact.part(ctx)


def relieve(ctx: RoundContext, unit: Unit, friend: Unit | None) -> None:
    """The two change places, and the newcomer takes over the fight as it stands."""
    if friend is None or not can_relieve(ctx, unit, friend):
        return
    here, there = unit.cell, friend.cell
    ctx.squad_at[here], ctx.squad_at[there] = friend, unit
    unit.cell, friend.cell, unit.facing = there, here, friend.facing
    for id in friend.foes:
        foe = ctx.world.units[id]
        foe.foes = tuple([unit.id if each == friend.id else each for each in foe.foes])
    unit.foes, unit.lull, unit.until = friend.foes, True, friend.until
    friend.foes, friend.lull, friend.until, friend.action = (), False, 0, None
    ctx.events.append(Relieved(ctx.round, friend.who, unit.who))


def can_relieve(ctx: RoundContext, unit: Unit, friend: Unit) -> bool:
    ground, troops = ctx.world.ground, ctx.play.troops
    return (
        friend.lull
        and not unit.foes  # it may have been struck since it laid the card
        and friend.side == unit.side
        and distance(unit.cell, friend.cell) == 1
        and ctx.adjoins(unit.cell, friend.cell)
        and troops[unit.troop].going.costs[ground.tile(friend.cell)] > 0
        and troops[friend.troop].going.costs[ground.tile(unit.cell)] > 0
    )
