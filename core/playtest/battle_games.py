"""One battle played without a screen, and what is counted of it from outside the rules."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from threading import Event

from msgspec.structs import replace

from ..base.garbage import without_gc
from ..base.ids import SIDES, UnitId
from ..battle.game.restriction import Restriction
from ..battle.mind.staff import BattleStaff
from ..battle.protocol.events import (
    AnyEvent,
    Clash,
    Commanded,
    CutDown,
    Delivered,
    Gone,
    Played,
    UnderShot,
    why_declined,
)
from ..battle.scenario.schema import BattleScenario
from ..match.battle.match import BattleMatch
from ..rules.ruleset import Rules
from .drama import LeadTracker, drama_of
from .record import BatchStopped, Census, GameRecord, SideRecord, Trial, event_names

EVENT_NAMES = event_names(AnyEvent)


def empty_census(rules: Rules) -> Census:
    return Census.of(rules.cards, rules.formations, EVENT_NAMES.values())


@without_gc()
def play_battle(
    trial: Trial,
    scenario: BattleScenario,
    seed: int,
    save: Path | None,
    overwrite: bool,
    halt: Event | None,
) -> tuple[GameRecord, Census]:
    match = BattleMatch.begin(trial.rules, scenario, replace(trial.setup, seed=seed))
    if save:
        match.save_to(save, overwrite)
    for side in SIDES:
        if side in trial.forbidden[:1]:
            match.game.restriction = Restriction(trial.rules, side, frozenset(trial.forbidden[1:]))
    census, world = empty_census(trial.rules), match.game.world
    happened: list[AnyEvent] = []
    tracker = LeadTracker(trial.rules, world)
    try:
        while not match.over:
            if halt and halt.is_set():
                raise BatchStopped
            match.commit({}, watch=happened.extend)
            tracker.end_turn()
            census.formations.update(
                [unit.formation for unit in world.units.values() if unit.formation]
            )
    finally:
        if match.save:
            match.save.close()
    staffs = match.game.state.staffs
    _count_cards_and_dead(trial.rules, happened, census)
    # Some events happen only in an officer's mind, and so are found only in his log.
    kinds = Counter(map(type, happened))
    noted = Counter(type(note.event) for staff in staffs.values() for note in staff.log)
    census.events.update({name: kinds[kind] or noted[kind] for kind, name in EVENT_NAMES.items()})
    refused = obsolete_orders(happened, staffs.values())
    census.obsolete.update(why_declined(each.refusal) for each in refused if each.refusal)
    obsolete = Counter(receipt.who.side for receipt in refused)
    assert world.verdict is not None
    winner, turns = world.verdict.winner, -(-world.round // world.turn_rounds)
    laid = Counter(event.who.side for event in happened if type(event) is Commanded)
    decisions: dict[str, int] = {s: world.sides[s].tally.orders + laid[s] for s in SIDES}
    record = GameRecord(
        seed, winner, world.verdict.ending, turns, kinds[Played], match.hash(),
        {side: SideRecord.of(world.sides[side].tally, obsolete[side]) for side in SIDES},
        {staff.knows.side: staff.plans[0].plan.kind for staff in staffs.values() if staff.plans},
        drama_of(tracker.leads, winner == "red" if winner else None, turns, decisions),
    )  # fmt: skip
    return record, census


def obsolete_orders(happened: list[AnyEvent], staffs: Iterable[BattleStaff]) -> list[Delivered]:
    """The receipts of orders that seemed sound when given, and were refused when they arrived.

    A courier's receipt is an event on the field; a spoken order's is only in the sender's log.
    """
    logged = [note.event for staff in staffs for note in staff.log]
    refused: dict[tuple[UnitId, int], Delivered] = {
        (event.sender, event.serial): event
        for event in happened + logged
        if type(event) is Delivered and event.refusal and event.sender != event.who.id
    }
    return list(refused.values())


def _count_cards_and_dead(rules: Rules, happened: list[AnyEvent], census: Census) -> None:
    for event in happened:
        if type(event) is Played:
            census.cards[event.card] += 1
            if event.wasted:
                census.wasted[event.card] += 1
            elif event.roll.success or rules.cards[event.card].routine:
                census.succeeded[event.card] += 1
        elif type(event) is Clash:
            if event.dead:
                census.fallen[event.foe.cell] += event.dead
        elif type(event) is UnderShot or type(event) is CutDown:
            if event.dead and event.who.role in ("squad", "stragglers"):
                census.fallen[event.who.cell] += event.dead
        elif type(event) is Gone and event.fate == "killed" and event.who.role == "figure":
            census.fallen[event.who.cell] += 1
