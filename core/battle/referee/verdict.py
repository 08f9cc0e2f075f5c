"""Objectives, camps, the light, and how a battle ends."""

from ...base.grid import distance
from ...base.ids import ENEMY, SIDES, Side
from ..protocol.events import ArmyBroke, CampLost, LightFell, ObjectiveLost, ObjectiveTaken, Who
from ..protocol.sightings import Ending, Verdict
from ..world.state import BattleWorld, ObjectiveState, Unit
from . import morale
from .context import RoundContext


def _banner(world: BattleWorld, side: Side) -> Who:
    """Stands for a whole army in an event that everyone learns of, and so gives no place."""
    return Who(world.hosts[side].chief, side, "commander", "", (0, 0))


def watch_the_sky(ctx: RoundContext) -> None:
    world = ctx.world
    for turn, light in world.nightfall:
        if world.round == (turn - 1) * world.turn_rounds:
            world.light = light
            ctx.events.append(LightFell(ctx.round, Who(0, "red", "prop", "", (0, 0)), light))


def concede(world: BattleWorld, sides: list[Side]) -> None:
    if world.verdict is None:
        world.verdict = Verdict(ENEMY[sides[0]] if len(sides) == 1 else None, "surrender")
    world.ends = world.round


def judge(ctx: RoundContext) -> None:
    world = ctx.world
    turn_ends = (ctx.round + 1) % world.turn_rounds == 0
    if world.verdict:
        fleeing = any(
            unit.role == "stragglers" and unit.side != world.verdict.winner
            for unit in world.units.values()
        )
        if not fleeing:
            world.ends = ctx.round + 1
        return
    for index, site in enumerate(world.sites):
        _contest(ctx, index, site, turn_ends)
    beaten = {side: ending for side in SIDES if (ending := _defeat(ctx, side))}
    won = [site for site in world.sites if _wins(site)]
    if beaten:
        _end_in_defeat(ctx, beaten)
    elif won:
        winner = won[0].holder if len({site.holder for site in won}) == 1 else None
        world.verdict = Verdict(winner, "objective", won[0].objective.cell)
    elif ctx.round + 1 >= world.turns * world.turn_rounds:
        world.verdict = Verdict(world.on_time, "time")
    if world.verdict and world.ends is None:
        world.ends = ctx.round + 1


def _wins(site: ObjectiveState) -> bool:
    return site.objective.won_by(site.holder) and site.turns >= site.objective.turns


def _fighters(ctx: RoundContext, side: Side) -> list[Unit]:
    if ctx.world.skirmish:
        return [each for each in ctx.figure_at.values() if each.side == side and each.men[0].life]
    return ctx.squads[side]


def _contest(ctx: RoundContext, index: int, site: ObjectiveState, turn_ends: bool) -> None:
    objective = site.objective
    there = [
        side
        for side in SIDES
        if any(distance(u.cell, objective.cell) <= objective.radius for u in _fighters(ctx, side))
    ]
    holder = there[0] if len(there) == 1 else None
    if holder != site.holder:
        for side, news in ((site.holder, ObjectiveLost), (holder, ObjectiveTaken)):
            if side and objective.won_by(side):
                ctx.events.append(news(ctx.round, _banner(ctx.world, side), index))
        site.holder, site.turns = holder, 0
    if holder and turn_ends:
        site.turns += 1
    if holder and objective.camp == ENEMY[holder] and not site.sacked:
        site.sacked = True
        ctx.events.append(CampLost(ctx.round, _banner(ctx.world, ENEMY[holder]), index))
        for squad in ctx.squads[ENEMY[holder]]:
            morale.lose(ctx, squad, ctx.rules.morale.camp_lost, "the loss of the camp")


def _defeat(ctx: RoundContext, side: Side) -> Ending | None:
    world, host = ctx.world, ctx.world.hosts[side]
    standing = sum([len(unit.men) for unit in _fighters(ctx, side)])
    if world.skirmish:
        return None if standing else "withdrawn" if host.withdrawn else "broken"
    if host.chief not in world.units:
        return "broken"
    if host.withdrawn and host.withdrawn >= standing:
        return "withdrawn"
    if (standing + host.withdrawn) * 100 > host.tally.men * ctx.rules.morale.army_breaks:
        return None
    # Pickets, laggards and champions are still with the army.
    standing += sum(
        len(unit.men)
        for unit in world.units.values()
        if unit.side == side and (unit.cause in ("detached", "lagging") or unit.role == "figure")
    )
    lost = host.tally.men - standing - host.withdrawn
    if ctx.squads[side] and lost * 100 < host.tally.men * (100 - ctx.rules.morale.army_breaks):
        return None
    return "surrender" if 2 * host.tally.captured > lost else "broken"


def _end_in_defeat(ctx: RoundContext, beaten: dict[Side, Ending]) -> None:
    world = ctx.world
    loser, ending = next(iter(beaten.items()))
    if len(beaten) > 1:
        world.verdict = Verdict(None, "broken")
        return
    world.verdict = Verdict(ENEMY[loser], ending)
    if ending != "withdrawn" and not world.skirmish:
        ctx.events.append(ArmyBroke(ctx.round, _banner(world, loser)))
        morale.collapse(ctx, ctx.squads[loser])
        turns = ctx.round // world.turn_rounds + 1 + ctx.rules.rout.pursuit_turns
        world.ends = turns * world.turn_rounds
