"""Brings the leaders' choices in a fight to the referee, and its turns back to their minds."""

from ...base.ids import UnitId
from ...rules.ruleset import Rules
from ..formulas.opposed import main_opponent
from ..mind.lull import choose_for_lull
from ..mind.unit_mind import UnitMind
from ..protocol.events import AnyEvent, BrokeOff, Lull, Relieved, Showdown
from ..referee.context import RoundContext
from ..world.perception import BattleScene
from .state import BattleState


def face_down(rules: Rules, state: BattleState, scene: BattleScene, id: UnitId) -> str | None:
    """The card of a squad in a lull. It stands until an order makes him think again."""
    mind = state.minds[id]
    if mind.face_down is None:
        me, foes = scene.true[id], [scene.outward(each) for each in state.world.units[id].foes]
        mind.face_down = choose_for_lull(rules, mind, me, foes[main_opponent(rules, me, foes)])
    return mind.face_down


def ask_leaders(ctx: RoundContext, state: BattleState, scene: BattleScene) -> None:
    for squads in ctx.squads.values():
        for unit in squads:
            mind = state.minds[unit.id]
            if unit.foes:
                mind.fight_forward(ctx.rules, scene.true[unit.id])
            if mind.follows_up(ctx.rules, scene.true[unit.id]):
                ctx.eager.add(unit.id)
            if not unit.foes:
                mind.face_down, mind.engaged_at = None, ctx.round + 1
            elif unit.lull and (card := face_down(ctx.rules, state, scene, unit.id)):
                ctx.face_down[unit.id] = card


def tell(ctx: RoundContext, minds: dict[UnitId, UnitMind], event: AnyEvent) -> None:
    mind = minds.get(event.who.id)
    if type(event) is Showdown:
        for own, card in ((mind, event.foe_card), (minds.get(event.foe.id), event.card)):
            if own:
                own.foe_card, own.named_for_lull = card, None
    elif mind is None:
        return
    elif type(event) is Lull:
        mind.face_down = None
    elif type(event) is Relieved:
        mind.stand_again(ctx.see(ctx.world.units[event.who.id]))
        if fresh := minds.get(event.friend.id):
            fresh.finish(ctx.rules, ctx.see(ctx.world.units[event.friend.id]), announce=False)
            fresh.foe_card = mind.foe_card
    elif type(event) is BrokeOff:
        me = ctx.see(ctx.world.units[event.who.id])
        if mind.leaving or me.ammunition:
            mind.leaving, mind.post = False, me.cell
        else:
            mind.stand_again(me)  # or the order that he had would take him straight back
