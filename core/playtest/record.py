"""One game played without a screen, and what is counted of it from outside the rules."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from threading import Event
from typing import NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import astuple, replace

from ..base.grid import Cell
from ..base.ids import SIDES, Side, UnitId
from ..mind.staff import Staff
from ..protocol.events import AnyEvent, Clash, CutDown, Delivered, Gone, Played, UnderShot
from ..protocol.sightings import Tally
from ..rules.book import Rules
from ..rules.scenario import Scenario
from ..store.saves import Setup
from ..table.match import Match

EVENT_NAMES = {
    kind: re.sub("(?<!^)(?=[A-Z])", "-", kind.__name__).lower() for kind in get_args(AnyEvent)
}


class Halted(Exception):
    """The game was given up, because its batch was stopped."""


class Trial(NamedTuple):
    """Everything but the seed that a batch's games have in common."""

    rules: Rules
    scenario: Scenario
    setup: Setup
    label: str = ""  # how it differs from the shipped game
    arguments: tuple[str, ...] = ()  # what `sim` needs to play it again, if it can


class SideRecord(Struct, frozen=True, gc=False):
    men: int
    dead: int
    dead_after_break: int
    captured: int
    orders: int
    mean_order_delay: float | None
    orders_delivered: int
    orders_obsolete: int


class GameRecord(Struct, frozen=True):
    seed: int
    winner: Side | None
    ending: str
    turns: int
    cards: int
    hash: str
    sides: dict[Side, SideRecord]


class Census(Struct, frozen=True):
    """Counts that add up over a batch, and so take no more room as it grows."""

    cards: Counter[str]
    formations: Counter[str]  # squads that ended a turn in each
    events: Counter[str]
    succeeded: Counter[str]  # by card
    wasted: Counter[str]  # by card
    obsolete: Counter[str]  # orders, by the reason for refusing them
    fallen: Counter[Cell]

    @classmethod
    def empty(cls, rules: Rules) -> "Census":
        names = rules.cards, rules.formations, EVENT_NAMES.values()
        cards, formations, events = (Counter(dict.fromkeys(each, 0)) for each in names)
        return cls(cards, formations, events, Counter(), Counter(), Counter(), Counter())

    def add(self, other: "Census") -> None:
        for mine, theirs in zip(astuple(self), astuple(other), strict=True):
            mine.update(theirs)


def play_out(
    trial: Trial,
    seed: int,
    save: Path | None = None,
    overwrite: bool = False,
    halt: Event | None = None,
) -> tuple[GameRecord, Census]:
    match = Match.begin(trial.rules, trial.scenario, replace(trial.setup, seed=seed))
    if save:
        match.save_to(save, overwrite)
    census, world = Census.empty(trial.rules), match.game.world
    happened: list[AnyEvent] = []
    try:
        while not match.over:
            if halt and halt.is_set():
                raise Halted
            match.commit({}, watch=happened.extend)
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
    census.obsolete.update(receipt.refusal for receipt in refused if receipt.refusal)
    obsolete = Counter(receipt.who.side for receipt in refused)
    assert world.verdict is not None
    record = GameRecord(
        seed, world.verdict.winner, world.verdict.ending, -(-world.round // world.turn_rounds),
        kinds[Played], match.hash(),
        {side: _side(world.hosts[side].tally, obsolete[side]) for side in SIDES},
    )  # fmt: skip
    return record, census


def obsolete_orders(happened: list[AnyEvent], staffs: Iterable[Staff]) -> list[Delivered]:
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


def _side(tally: Tally, obsolete: int) -> SideRecord:
    delay = round(tally.delay / tally.delivered, 3) if tally.delivered else None
    return SideRecord(
        tally.men, tally.dead, tally.dead_fleeing, tally.captured, tally.orders, delay,
        tally.delivered, obsolete,
    )  # fmt: skip
