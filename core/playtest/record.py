"""What the games of a batch have in common, and what is kept of each."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple, get_args

from msgspec import Struct, field
from msgspec.structs import astuple

from ..base.grid import Cell
from ..base.ids import SIDES
from ..base.messages import Message
from ..battle.protocol import sightings
from ..battle.scenario.schema import BattleScenario
from ..campaign.protocol.sightings import CampaignCasualties
from ..campaign.scenario.schema import LoadedCampaign
from ..rules.ruleset import Rules
from ..saves.save_file import Setup
from .results import Kind


def event_names(union: object) -> dict[type, str]:
    return {kind: re.sub("(?<!^)(?=[A-Z])", "-", kind.__name__).lower() for kind in get_args(union)}


def player_of(sides: Collection[str]) -> str:
    """The side that has the difficulty, and whose wins a comparison judges."""
    return "red" if "red" in sides else next(iter(sides))


def title_of(scenario: BattleScenario | LoadedCampaign) -> str:
    return (scenario.scenario if isinstance(scenario, LoadedCampaign) else scenario).title


def sides_of(scenario: BattleScenario | LoadedCampaign) -> dict[str, str]:
    """Each with its name, the player's first."""
    if not isinstance(scenario, LoadedCampaign):
        return {side: scenario.army(side).name for side in SIDES}
    sides = scenario.scenario.sides
    return {side: sides[side].name for side in (player_of(sides), *sides)}


class BatchStopped(Exception):
    """The game was given up, because its batch was stopped."""


class Trial(NamedTuple):
    """Everything but the seed that a batch's games have in common."""

    rules: Rules
    scenario: BattleScenario | LoadedCampaign
    setup: Setup
    label: str = ""  # how it differs from the shipped game
    arguments: tuple[str, ...] = ()  # what `sim` needs to play it again, if it can
    scenario_settings: tuple[str, ...] = ()  # KEY=VALUE, that were laid over its scenario's file
    forbidden: tuple[str, ...] = ()  # a battle's side, and then the cards that it may not lay
    notes_reads: bool = False  # its census tells which rule values were looked at

    def with_flags(self, *flags: str) -> "Trial":
        """Of `sim`, for a change that has been made to it."""
        label = " ".join(filter(None, (self.label, *flags)))
        return self._replace(label=label, arguments=self.arguments and (*self.arguments, *flags))

    @property
    def kind(self) -> Kind:
        return "campaign" if isinstance(self.scenario, LoadedCampaign) else "battle"

    @property
    def sides(self) -> dict[str, str]:
        return sides_of(self.scenario)


class SideRecord(Struct, frozen=True, gc=False):
    men: int
    dead: int
    dead_after_break: int
    captured: int
    orders: int
    mean_order_delay: float | None
    orders_delivered: int
    orders_obsolete: int

    @classmethod
    def of(cls, tally: sightings.Casualties | CampaignCasualties, obsolete: int) -> "SideRecord":
        delay = round(tally.delay / tally.delivered, 3) if tally.delivered else None
        return cls(
            tally.men, tally.dead, tally.dead_fleeing, tally.captured, tally.orders, delay,
            tally.delivered, obsolete,
        )  # fmt: skip


class Drama(Struct, frozen=True):
    lead_changes: int
    comeback: bool  # the winner had been far behind
    settled: int | None  # the turn from which the winner kept the lead
    decisions: dict[str, float]  # a turn, by side


class CareerRecord(Struct, frozen=True):
    rank: int  # the highest that he reached
    days: int
    battles: int  # with his skirmishes
    choices: int
    fate: str


class GameRecord(Struct, frozen=True):
    seed: int
    winner: str | None
    ending: str
    turns: int  # days, in a campaign
    cards: int
    hash: str
    sides: dict[str, SideRecord]  # the player's first
    plans: dict[str, str] = {}  # with which each of the computer's generals opened a battle
    drama: Drama | None = None
    career: CareerRecord | None = None  # of the player, if his side is a life

    @property
    def losers(self) -> list[SideRecord]:
        return [each for side, each in self.sides.items() if self.winner not in (side, None)]


class Census(Struct, frozen=True):
    """Counts that add up over a batch, and so take no more room as it grows."""

    cards: Counter[str]
    formations: Counter[str]  # squads that ended a turn in each
    events: Counter[str]
    succeeded: Counter[str]  # by card
    wasted: Counter[str]  # by card
    obsolete: Counter[Message]  # orders, by the reason for refusing them
    fallen: Counter[Cell]
    read: Counter[str] = field(default_factory=Counter)  # rule keys, if the trial notes them

    @classmethod
    def of(cls, *names: Iterable[str]) -> "Census":
        """With nothing yet counted of these cards, formations and events."""
        cards, formations, events = (Counter(dict.fromkeys(each, 0)) for each in names)
        return cls(cards, formations, events, Counter(), Counter(), Counter(), Counter())

    def add(self, other: "Census") -> None:
        for mine, theirs in zip(astuple(self), astuple(other), strict=True):
            mine.update(theirs)
