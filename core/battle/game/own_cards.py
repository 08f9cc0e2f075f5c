"""The commanders' own cards, and what they do to minds, which the referee cannot reach."""

from ...base.grid import distance
from ...base.ids import UnitId
from ...rules.cards import Confuse, Read
from ...rules.ruleset import Rules
from ..protocol.cards import Card
from ..protocol.events import Commanded, MindRead
from ..protocol.orders import goal_of
from ..referee import commanders
from ..referee.context import RoundContext
from ..world.perception import BattleScene
from .fights import face_down
from .state import BattleState


def play(ctx: RoundContext, state: BattleState) -> None:
    chosen: dict[UnitId, Card] = {}
    for id in state.staffs:
        if (mind := state.minds.get(id)) and mind.own_card:
            chosen[id], mind.own_card = mind.own_card, None
    first = len(ctx.events)
    commanders.play(ctx, chosen)
    for event in ctx.events[first:]:
        if type(event) is Commanded and event.amount:
            card = ctx.rules.cards[event.card]
            if isinstance(card.lead, Read):
                state.staffs[event.who.id].reading = event.amount, card.reach
            elif isinstance(card.lead, Confuse) and event.target:
                _mislead(ctx, state, event.target.id)


def _mislead(ctx: RoundContext, state: BattleState, id: UnitId) -> None:
    mind, unit = state.minds[id], ctx.world.units[id]
    if not mind.released and mind.order.wait and mind.order.wait.until == "signal":
        mind.released, unit.wait = True, 0
    else:
        mind.pause = "puzzled"
        mind.complain(ctx.rules, ctx.see(unit), "puzzled")


def read_minds(rules: Rules, state: BattleState, scene: BattleScene) -> None:
    """As a turn ends. Those in a lull come first, and then the nearest."""
    for id, staff in state.staffs.items():
        reading, staff.reading = staff.reading, None
        if reading is None or id not in scene.true:
            continue
        here, side = scene.true[id].cell, staff.knows.side
        ranked = sorted(
            [
                (not unit.lull, cells, unit.id)
                for unit in [
                    staff.knows.contacts[each] for each in staff.in_sight if each in scene.true
                ]
                if unit.side != side and scene.true[unit.id].role == "squad"
                if (cells := distance(here, unit.cell)) <= reading[1]
            ]
        )
        for _, _, enemy in ranked[: reading[0]]:
            unit, mind = state.world.units[enemy], state.minds[enemy]
            card = face_down(rules, state, scene, enemy) if unit.lull else None
            goal = None if mind.done or unit.foes else goal_of(mind.order)
            temper = unit.leader.temper if unit.leader else None
            staff.learn(MindRead(state.world.round - 1, unit.who, temper, card, goal))
