"""The umpire's staff, which sees everything, and the spectators', which knows what all know."""

from collections.abc import Sequence

from ...base.ids import ENEMY, NOBODY, Side
from ...base.messages import Text
from ...base.records import replace
from ...rules.ruleset import Rules
from ..mind.knowledge import Knowledge
from ..mind.staff import BattleStaff, LogEntry, Met, Tide, card_behind
from ..protocol.dispatches import SideDifficulty
from ..protocol.events import (
    AnyEvent,
    Delivered,
    Engaged,
    Gone,
    Surrendered,
    Wounded,
    on_the_ladder,
)
from ..world.perception import BattleScene
from .reports import status_of
from .state import BattleState


def umpire_staff(
    rules: Rules, state: BattleState, side: Side, events: Sequence[AnyEvent]
) -> BattleStaff:
    """It lists one side's units and orders, and has both sides on its map and in its log."""
    world, scene = state.world, BattleScene(rules, state.world)
    own, other = (state.staffs[world.sides[each].chief] for each in (side, ENEMY[side]))
    difficulty = replace(own.briefing.difficulty, title="", eyes="heaven", assistant=False)
    contacts = {id: own.knows.contacts[id] for id in own.briefing.army}
    knows = Knowledge(own.knows.me, side, world.ground, contacts, 0, world.round, world.light)
    knows.broken = own.knows.broken
    staff = BattleStaff(
        knows, replace(own.briefing, difficulty=difficulty), True, own.riders, own.all_riders,
        dict(own.statuses), own.ledger, unsent=own.unsent,
    )  # fmt: skip
    for each in other.briefing.army.values():
        if each.role == "squad":
            men = own.met[each.id].men if each.id in own.met else other.knows.contacts[each.id].men
            staff.met[each.id] = Met(len(staff.met), men)
    pairs = zip(own.tide, other.tide, strict=False)
    staff.tide = [Tide(ours.turn, ours.ours, theirs.ours) for ours, theirs in pairs]
    seen = scene.all_seeing(side)
    staff.look(rules, seen, scene.controls())
    for id in own.briefing.army:
        if id in world.units:
            staff.statuses[id] = status_of(state, world.units[id])
        else:
            staff.fates[id] = "left"
    staff.log = []
    last_turn = (world.round - 1) // world.turn_rounds * world.turn_rounds
    last = None
    for event in events:
        card = card_behind(event, last, staff.log) if isinstance(event, Wounded) else None
        note = LogEntry(event, event.round, NOBODY, card)
        last = event if event.weight == "card" else last
        if isinstance(event, Gone | Surrendered) and event.who.id in staff.fates:
            staff.fates[event.who.id] = event.fate if isinstance(event, Gone) else "captured"
        if event.weight != "card":
            staff.log += [note] * _worth_logging(event, side)
        elif event.round >= last_turn and on_the_ladder(event):
            staff.ladder.append(note)
    staff.intents, staff.weather, staff.goals = (
        own.intents | other.intents,
        world.weather,
        own.goals,
    )
    return staff


def spectator_staff(state: BattleState, text: Text, mapped: bool) -> BattleStaff:
    """The ground only if both armies came knowing it: what both have found would tell each
    where the other has been."""
    world, red = state.world, state.staffs[state.world.sides["red"].chief]
    difficulty = SideDifficulty("", "own", "direct", 0, 0, False)
    briefing = replace(
        red.briefing, text=text, plan="attack", difficulty=difficulty, army={}, men=0,
        arrivals=(), hint="",
    )  # fmt: skip
    ground = world.ground if mapped else world.ground.blank()
    knows = Knowledge(NOBODY, "red", ground, {}, 0, world.round, world.light)
    public = [note.event for note in red.log if note.event.known_to == "all" and not note.source]
    return BattleStaff(
        knows,
        briefing,
        True,
        0,
        0,
        {},
        log=[LogEntry(each, each.round, NOBODY) for each in public],
        controls=red.controls,
        distances=bytes(ground.width * ground.height),
        weather=world.weather,
        goals=red.goals,
    )


def _worth_logging(event: AnyEvent, side: Side) -> bool:
    if isinstance(event, Delivered):
        return event.refusal is not None
    if isinstance(event, Gone) and event.who.role == "stragglers":
        return False
    return not isinstance(event, Engaged) or event.who.side == side
