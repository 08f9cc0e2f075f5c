"""One game played without a screen, and what is counted of it from outside the rules."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import replace

from ..base.ids import SIDES, Side
from ..protocol.events import AnyEvent, Played
from ..protocol.sightings import Tally
from ..rules.book import Rules
from ..rules.scenario import Scenario
from ..store.saves import Setup
from ..table.match import Match

EVENT_NAMES = {
    kind: re.sub("(?<!^)(?=[A-Z])", "-", kind.__name__).lower() for kind in get_args(AnyEvent)
}


class Trial(NamedTuple):
    """Everything but the seed that a batch's games have in common."""

    rules: Rules
    scenario: Scenario
    setup: Setup


class SideRecord(Struct, frozen=True):
    men: int
    dead: int
    dead_after_break: int
    captured: int
    orders: int
    mean_order_delay: float | None


class GameRecord(Struct, frozen=True):
    seed: int
    winner: Side | None
    ending: str
    turns: int
    cards: int
    hash: str
    sides: dict[Side, SideRecord]


class Census(Struct, frozen=True):
    cards: Counter[str]
    formations: Counter[str]  # squads that ended a turn in each
    events: Counter[str]

    @classmethod
    def empty(cls, rules: Rules) -> "Census":
        names = rules.cards, rules.formations, EVENT_NAMES.values()
        return cls(*(Counter(dict.fromkeys(each, 0)) for each in names))

    def add(self, other: "Census") -> None:
        self.cards.update(other.cards)
        self.formations.update(other.formations)
        self.events.update(other.events)


def play_out(
    trial: Trial, seed: int, save: Path | None = None, overwrite: bool = False
) -> tuple[GameRecord, Census]:
    match = Match.begin(trial.rules, trial.scenario, replace(trial.setup, seed=seed))
    if save:
        match.save_to(save, overwrite)
    census, world = Census.empty(trial.rules), match.game.world
    happened: list[AnyEvent] = []
    while not match.over:
        match.commit({}, watch=happened.extend)
        census.formations.update(
            [unit.formation for unit in world.units.values() if unit.formation]
        )
    census.cards.update([event.card for event in happened if type(event) is Played])
    # Some events happen only in an officer's mind, and so are found only in his log.
    kinds = Counter(map(type, happened))
    noted = Counter(
        type(note.event) for staff in match.game.state.staffs.values() for note in staff.log
    )
    census.events.update({name: kinds[kind] or noted[kind] for kind, name in EVENT_NAMES.items()})
    assert world.verdict is not None
    record = GameRecord(
        seed, world.verdict.winner, world.verdict.ending, -(-world.round // world.turn_rounds),
        kinds[Played], match.hash(), {side: _side(world.hosts[side].tally) for side in SIDES},
    )  # fmt: skip
    return record, census


def _side(tally: Tally) -> SideRecord:
    delay = round(tally.delay / tally.delivered, 3) if tally.delivered else None
    return SideRecord(
        tally.men, tally.dead, tally.dead_fleeing, tally.captured, tally.orders, delay
    )
