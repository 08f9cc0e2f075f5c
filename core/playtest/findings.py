"""What `balance`, `exploit` and `matters` found, as plain values that screens may draw."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from ..base.messages import Message
from .results import Kind, Mean, Share

MeasureName = Literal["wins", "length", "losses"]
TacticKind = Literal["opening", "army", "choice", "mixed"]


class Finding(Struct, frozen=True, kw_only=True):
    scenario: str
    kind: Kind
    title: str
    label: str
    side: str
    games: int  # played in all
    partial: bool
    sentence: Message


class BalanceVerdict(StrEnum):
    """Each value is its spelling in JSON."""

    REACHED = "reached"
    OUT_OF_REACH = "out of reach"
    MISSED = "missed"  # it may lie within the ranges, but the fresh games were off it
    UNCONFIRMED = "unconfirmed"


class Attempt(Struct, frozen=True):
    """The search's games at one set of values."""

    values: dict[str, int]
    games: int
    measured: Mean


class Balance(Finding, frozen=True, kw_only=True):
    measure: MeasureName
    target: float
    verdict: BalanceVerdict
    value: int | None  # where there is one key
    values: dict[str, int]
    was: dict[str, list[int]]  # the different values that each key stood for
    before: Mean  # the measure, with nothing changed
    # The rest are of seeds that the search did not use.
    measured: Mean
    share: float | None  # of the side's wins
    low: float
    high: float
    first_fresh_seed: int
    fresh_games: int
    tried: list[Attempt]
    file: str | None = None  # the rule file, or the scenario with its new variant
    rules_file: str | None = None  # beside a variant, if rules were changed as well
    command: str | None = None  # that plays it

    @property
    def settings(self) -> list[str]:
        return [f"{key}={n}" for key, n in self.values.items() if self.was[key] != [n]]


class Exploit(Struct, frozen=True):
    description: Message
    kind: TacticKind
    bot: str  # the tactic, as --bot takes it without a file
    games: int
    share: float | None
    low: float
    high: float
    stronger: bool = False  # it wins more often than the computer does in its place
    simpler: bool = False  # it wins about as often, and takes no thought
    seed: int | None = None  # of a game that it won
    file: str | None = None
    replay: str | None = None  # that game's save
    command: str | None = None  # that plays it again


class Exploits(Finding, frozen=True, kw_only=True):
    tried: int  # tactics
    ai: Share  # the computer's own wins on that side, on the fresh seeds
    first_fresh_seed: int
    found: list[Exploit]
    dismissed: list[Exploit]  # the fresh seeds did not bear them out
    unconfirmed: list[Exploit]  # the search's best, with its own rates, if it was stopped


class KeyEffect(Struct, frozen=True):
    """What going from `lower` to `higher` does, on average over the other values' changes."""

    key: str
    value: int | bool
    lower: int | bool
    higher: int | bool
    effect: float
    low: float
    high: float
    clear: bool  # luck would mark any key so in at most one report in twenty
    confirmed: bool  # measured on fresh seeds, and not on those that picked it out
    effects: dict[MeasureName, float]


class Worth(Struct, frozen=True):
    """The side's wins with a card or a troop, less its wins without."""

    name: str
    title: str
    games: int  # without it
    worth: float
    low: float
    high: float
    clear: bool
    instead: str | None = None  # the troop that the same points bought


class Matters(Finding, frozen=True, kw_only=True):
    measure: MeasureName
    base: Mean
    keys: list[KeyEffect]
    watched: int  # games, in none of which the `unused` came into play
    unused: list[str]
    unused_tables: list[str]  # the same, with each wholly unused table in place of its keys
    cards: list[Worth]
    troops: list[Worth]
