"""Follower squads go by their leader's flag, and so learn nothing while they cannot see it."""

from ...base.grid import Cell, distance
from ...base.records import replace
from ..formulas.sight import sight_map
from ..protocol.dispatches import Letter
from ..protocol.events import Who
from ..protocol.orders import Play, lasts
from ..referee.context import RoundContext
from ..world.state import Unit
from .state import BattleState


def pass_on(ctx: RoundContext, state: BattleState, leader: Unit, letter: Letter) -> None:
    """A lasting order is kept for those who are out of touch."""
    if leader.role != "squad":
        return
    kept = state.minds[leader.id].unsignalled
    for follower in ctx.squads[leader.side]:
        if state.minds[follower.id].follows != leader.id:
            continue
        if lasts(letter.order):
            kept.pop(follower.id, None)
        if _can_heed(ctx, follower, leader.cell):
            _copy(ctx, state, leader, follower, letter)
        elif lasts(letter.order):
            kept[follower.id] = letter


def signal_again(ctx: RoundContext, state: BattleState, leader: Unit) -> None:
    kept = state.minds[leader.id].unsignalled
    for id in list(kept):
        follower = ctx.world.units.get(id)
        if follower is None or leader.role != "squad" or state.minds[id].follows != leader.id:
            del kept[id]
        elif follower.role == "squad" and _can_heed(ctx, follower, leader.cell):
            _copy(ctx, state, leader, follower, kept.pop(id))


def release(ctx: RoundContext, state: BattleState, leader: Who) -> None:
    """A led squad is no more. Followers who know it hold until they are attached again."""
    for id, mind in state.minds.items():
        if mind.follows == leader.id:
            follower = ctx.world.units[id]
            if _in_touch(ctx, follower, leader.cell):
                mind.orphan(ctx.see(follower))


def _can_heed(ctx: RoundContext, follower: Unit, cell: Cell) -> bool:
    return (follower.lull or not follower.foes) and _in_touch(ctx, follower, cell)


def _in_touch(ctx: RoundContext, follower: Unit, cell: Cell) -> bool:
    rules, ground = ctx.rules, ctx.world.ground
    if distance(follower.cell, cell) <= rules.morale.witness:
        return True
    limit = max(1, min(rules.sight.ranks, ctx.sight))
    return sight_map(rules, ground).viewshed(follower.cell, limit).shows(cell)


def _copy(
    ctx: RoundContext, state: BattleState, leader: Unit, follower: Unit, letter: Letter
) -> None:
    rules, mind, me = ctx.rules, state.minds[follower.id], ctx.see(follower)
    order = mind.copied(rules, me, letter.order, leader.cell)
    if not (isinstance(order.task, Play) and order.task.card.path):
        copy = replace(letter, to=follower.id, order=order)
        mind.receive(rules, me, copy, rules.leaders.follower_delay)
