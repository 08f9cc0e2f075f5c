"""A scenario's goals: when each is met or missed, and the points at the end."""

from typing import assert_never

from ...base.ids import ENEMY, SIDES, Side
from ..protocol.dispatches import Objective
from ..protocol.events import Broke, GoalSettled, Gone, LeaderFell, Surrendered
from ..protocol.sightings import Verdict
from ..world.state import BattleWorld, GoalState, Unit
from . import wounds
from .context import RoundContext

_LOSSES = Broke, Surrendered, LeaderFell


def note_the_lost(ctx: RoundContext) -> None:
    lost = ctx.world.lost
    for event in ctx.events:
        if event.weight == "news" and event.who.role != "courier" and event.who.id not in lost:
            if isinstance(event, _LOSSES) or (type(event) is Gone and event.fate != "left"):
                lost.append(event.who.id)


def review(ctx: RoundContext, turn_ends: bool) -> None:
    note_the_lost(ctx)
    played = (ctx.round + 1) // ctx.world.turn_rounds
    for index, state in enumerate(ctx.world.goals):
        if state.met is None:
            met, goal = _outcome(ctx, state), state.goal
            if met is None and turn_ends and played == goal.turn:
                met = goal.do == "delay"
            if met is not None:
                _settle(ctx, index, met)


def _settle(ctx: RoundContext, index: int, met: bool) -> None:
    state = ctx.world.goals[index]
    state.met = met
    ctx.events.append(GoalSettled(ctx.round, ctx.world.whole_army(state.goal.side), index, met))


def _outcome(ctx: RoundContext, state: GoalState) -> bool | None:
    """Apart from its time. None leaves it open."""
    world, goal = ctx.world, state.goal
    place = None if goal.place is None else world.objectives[goal.place].objective
    match goal.do:
        case "delay":
            return False if _in(ctx, ENEMY[goal.side], place) else None
        case "reach":
            return sum([len(u.men) for u in _in(ctx, goal.side, place)]) >= goal.men or None
        case "escape":
            for unit in _in(ctx, goal.side, place):
                if not (unit.foes and unit.role == "squad"):
                    state.escaped += len(unit.men)
                    _leave(ctx, unit)
            return state.escaped >= goal.men or None
        case "take":
            return goal.person in world.lost or None
        case "protect":
            if goal.person in world.lost:
                return False
            ward = world.units.get(goal.person)
            return True if ward and place and place.covers(ward.cell) else None
        case _:
            assert_never(goal.do)


def _in(ctx: RoundContext, side: Side, place: Objective | None) -> list[Unit]:
    return [unit for unit in ctx.fighters(side) if place and place.covers(unit.cell)]


def _leave(ctx: RoundContext, unit: Unit) -> None:
    ctx.world.sides[unit.side].escaped += len(unit.men)
    ctx.events.append(Gone(ctx.round, unit.who, "left"))
    wounds.remove_unit(ctx, unit, "left")


def verdict(world: BattleWorld) -> Verdict | None:
    """A goal without points wins at once, and failing to protect someone loses."""
    winners: dict[Side, int] = {}
    for index, state in enumerate(world.goals):
        goal = state.goal
        if not goal.points and (state.met or (state.met is False and goal.do == "protect")):
            winners.setdefault(goal.side if state.met else ENEMY[goal.side], index)
    if len(winners) > 1:
        return Verdict(None, "goal")
    return next((Verdict(side, "goal", None, index) for side, index in winners.items()), None)


def reckon(ctx: RoundContext) -> Verdict:
    """Time has run out."""
    world = ctx.world
    for index, state in enumerate(world.goals):
        if state.met is None and state.goal.do == "protect" and state.goal.place is None:
            _settle(ctx, index, True)
    if decided := verdict(world):
        return decided
    red, blue = (points_of(world, side) for side in SIDES)
    if red == blue:
        return Verdict(world.on_time, "time")
    return Verdict("red" if red > blue else "blue", "points")


def points_of(world: BattleWorld, side: Side) -> int:
    held = [each.objective for each in world.objectives if each.holder == side]
    met = [each.goal for each in world.goals if each.met and each.goal.side == side]
    return sum([o.points for o in held if o.counts_for(side)] + [goal.points for goal in met])
