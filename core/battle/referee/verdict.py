"""Objectives, camps, the light, and how a battle ends."""

from ...base.ids import ENEMY, SIDES, Side
from ...rules.battle import LightName
from ..protocol.events import (
    NOBODY_IN_PARTICULAR,
    ArmyBroke,
    CampLost,
    LightFell,
    ObjectiveLost,
    ObjectiveTaken,
)
from ..protocol.sightings import Ending, Verdict
from ..world.state import BattleWorld, ObjectiveState
from . import breaking, goals, morale
from .context import RoundContext


def update_light(ctx: RoundContext) -> None:
    world = ctx.world
    for turn, light in world.nightfall:
        if world.round == (turn - 1) * world.turn_rounds:
            change_light(ctx, light)


def change_light(ctx: RoundContext, light: LightName) -> None:
    ctx.world.light = light
    ctx.events.append(LightFell(ctx.round, NOBODY_IN_PARTICULAR, light))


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
    for index, state in enumerate(world.objectives):
        _contest(ctx, index, state, turn_ends)
    goals.review(ctx, turn_ends)
    beaten = {side: ending for side in SIDES if (ending := _defeat(ctx, side))}
    won = [state for state in world.objectives if _wins(state)]
    if decided := goals.verdict(world):
        world.verdict = decided
    elif beaten:
        _end_in_defeat(ctx, beaten)
    elif won:
        winner = won[0].holder if len({state.holder for state in won}) == 1 else None
        world.verdict = Verdict(winner, "objective", won[0].objective.cell)
    elif ctx.round + 1 >= world.turns * world.turn_rounds or _has_got_away(ctx):
        world.verdict = goals.reckon(ctx)
    if world.verdict and world.ends is None:
        world.ends = ctx.round + 1


def _wins(state: ObjectiveState) -> bool:
    return state.objective.won_by(state.holder) and state.turns >= state.objective.turns


def _has_got_away(ctx: RoundContext) -> bool:
    return any(ctx.world.sides[side].escaped > 0 and not ctx.fighters(side) for side in SIDES)


def _contest(ctx: RoundContext, index: int, state: ObjectiveState, turn_ends: bool) -> None:
    objective = state.objective
    there = [side for side in SIDES if any(objective.covers(u.cell) for u in ctx.fighters(side))]
    holder = there[0] if len(there) == 1 else None
    if holder != state.holder:
        for side, news in ((state.holder, ObjectiveLost), (holder, ObjectiveTaken)):
            if side and objective.counts_for(side):
                ctx.events.append(news(ctx.round, ctx.world.whole_army(side), index))
        state.holder, state.turns = holder, 0
    if holder and turn_ends:
        state.turns += 1
    if holder and objective.camp == ENEMY[holder] and not state.sacked:
        state.sacked = True
        ctx.events.append(CampLost(ctx.round, ctx.world.whole_army(ENEMY[holder]), index))
        for squad in ctx.squads[ENEMY[holder]]:
            morale.lose(ctx, squad, ctx.rules.morale.camp_lost, "camp_lost")
            squad.spirit = 0  # so that no lull, rest or commander's word restores its morale


def _defeat(ctx: RoundContext, side: Side) -> Ending | None:
    world, army = ctx.world, ctx.world.sides[side]
    standing = army.escaped + sum([len(unit.men) for unit in ctx.fighters(side)])
    if world.skirmish:
        return None if standing else "withdrawn" if army.withdrawn else "broken"
    if army.chief not in world.units:
        return "broken"
    if army.withdrawn and army.withdrawn >= standing:
        return "withdrawn"
    if (standing + army.withdrawn) * 100 > army.tally.men * ctx.rules.morale.army_breaks:
        return None
    # Pickets, laggards and champions are still with the army.
    standing += sum(
        len(unit.men)
        for unit in world.units.values()
        if unit.side == side and (unit.cause in ("detached", "lagging") or unit.role == "figure")
    )
    lost = army.tally.men - standing - army.withdrawn
    if (ctx.squads[side] or army.escaped) and lost * 100 < army.tally.men * (
        100 - ctx.rules.morale.army_breaks
    ):
        return None
    return "surrender" if 2 * army.tally.captured > lost else "broken"


def _end_in_defeat(ctx: RoundContext, beaten: dict[Side, Ending]) -> None:
    world = ctx.world
    loser, ending = next(iter(beaten.items()))
    if len(beaten) > 1:
        world.verdict = Verdict(None, "broken")
        return
    world.verdict = Verdict(ENEMY[loser], ending)
    if ending != "withdrawn" and not world.skirmish:
        ctx.events.append(ArmyBroke(ctx.round, world.whole_army(loser)))
        breaking.collapse(ctx, ctx.squads[loser])
        turns = ctx.round // world.turn_rounds + 1 + ctx.rules.rout.pursuit_turns
        world.ends = turns * world.turn_rounds
