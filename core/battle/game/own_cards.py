"""The commanders' own cards, and what they do to minds, which the referee cannot reach."""

from ...base.grid import distance
from ...base.ids import ENEMY, UnitId
from ...rules.cards import Confuse, Read
from ...rules.ruleset import Rules
from ..protocol.cards import Card
from ..protocol.events import Commanded, MindRead, Scouted
from ..protocol.orders import goal_of
from ..protocol.sightings import Sighting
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
        if news := _account_of_their_chief(state, scene, scene.true[id], reading[1]):
            staff.learn(news)
        for _, _, enemy in ranked[: reading[0]]:
            unit, mind = state.world.units[enemy], state.minds[enemy]
            card = face_down(rules, state, scene, enemy) if unit.lull else None
            goal = None if mind.done or unit.foes else goal_of(mind.order)
            temper = unit.leader.temper if unit.leader else None
            staff.learn(MindRead(state.world.round - 1, unit.who, temper, card, goal))


def scout_commanders(rules: Rules, state: BattleState, scene: BattleScene) -> None:
    """A scout who has had a good look at the enemy's chief has that to tell."""
    for id, mind in state.minds.items():
        scout = scene.true[id]
        if scout.role == "scout" and not any(type(each) is Scouted for each in mind.untold):
            if news := _account_of_their_chief(state, scene, scout, rules.sight.banner):
                mind.note(rules, news)


def _account_of_their_chief(
    state: BattleState, scene: BattleScene, me: Sighting, reach: int
) -> Scouted | None:
    chief = state.world.units.get(state.world.sides[ENEMY[me.side]].chief)
    if chief is None or chief.leader is None or distance(me.cell, chief.cell) > reach:
        return None
    if all(each.id != chief.id for each in scene.own_eyes(me).enemies):
        return None
    return Scouted(state.world.round - 1, chief.who, chief.leader.temper, chief.leader.intelligence)
