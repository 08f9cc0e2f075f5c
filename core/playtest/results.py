"""What batches found, as plain values. Nothing here reaches the engine, so screens may draw it."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from ..base.messages import Message, message

Kind = Literal["battle", "campaign"]
Unit = Literal["share", "turns", "men", "rounds", "days", "orders"]


class ChangeVerdict(StrEnum):
    """Each value is its spelling in JSON."""

    HIGHER = "higher"
    LOWER = "lower"
    NO_DIFFERENCE = "no difference"
    TOO_FEW = "too few games to tell"


def ending_name(ending: str) -> Message:
    return message(f"playtest.ending_{ending}")


def signed(change: float) -> str:
    """To one place, or as many more as it takes to show on which side of 0 an interval ends."""
    places = next((places for places in range(1, 7) if round(change, places)), 1)
    return f"{change:+z.{places}f}"


class Share(Struct, frozen=True):
    count: int
    share: float | None
    low: float
    high: float


class Mean(Struct, frozen=True):
    mean: float | None
    low: float | None
    high: float | None


class Length(Mean, frozen=True):
    least: int | None
    median: float | None
    most: int | None
    games: dict[int, int]  # by their number of turns


class SideSummary(Struct, frozen=True):
    """The means are for one game."""

    name: str
    bot: str
    men: int
    dead_before_break: Mean
    dead_after_break: Mean
    captured: Mean
    orders: Mean
    mean_order_delay: float | None  # over all delivered orders
    obsolete_share: float | None  # of them


class LossShares(Struct, frozen=True):
    """As shares of the men who began, over the games that someone won."""

    dead_before_break: float
    dead_after_break: float
    captured: float


class CardUse(Struct, frozen=True):
    played: int
    succeeded: int
    failed: int
    wasted: int


class Fallen(Struct, frozen=True):
    ground: list[str]  # the scenario's map, in its own letters; none for a campaign
    cells: dict[str, int]  # the dead of all games by cell name or nearest place, most first


class Outlier(Struct, frozen=True):
    seed: int
    why: Message
    save: str | None  # the command that saves it
    replay: str | None  # the command that then opens it


class DramaSummary(Struct, frozen=True):
    lead_changes: Mean
    comebacks: Share  # of the games that someone won
    settled: Mean  # the turn
    settled_share: float | None  # of the game's length
    decisions: dict[str, Mean]  # a turn, by side


class LivesSummary(Struct, frozen=True):
    """The lengths and counts are medians."""

    reached: list[Share]  # by rank, those who came at least so far
    titles: list[str]  # of the ranks
    fates: dict[str, int]
    days: float
    battles: float
    choices: float


class Summary(Struct, frozen=True):
    scenario: str
    kind: Kind
    title: str
    label: str
    difficulty: str
    first_seed: int
    games: int
    asked: int
    partial: bool
    wins: dict[str, Share]  # of each side, the player's first, and draws
    turns: Length
    endings: dict[str, int]
    sides: dict[str, SideSummary]
    losses: dict[str, LossShares]  # winner and loser
    obsolete_orders: dict[Message, int]
    cards: dict[str, CardUse]
    census: dict[str, dict[str, int]]
    fallen: Fallen
    outliers: list[Outlier]
    drama: DramaSummary | None = None
    lives: LivesSummary | None = None


class Difference(Struct, frozen=True):
    """One measure, changed less base, over the seeds on which both games have it."""

    title: Message
    unit: Unit
    pairs: int
    base: float | None
    changed: float | None
    difference: float | None
    low: float | None  # wide enough for all of a page's intervals to hold together at 95%
    high: float | None
    verdict: ChangeVerdict


class Divergence(Struct, frozen=True):
    """A seed whose two games went very differently."""

    seed: int
    base: Outlier
    changed: Outlier


class Look(Struct, frozen=True):
    """The change in the player's wins, as it stood after so many pairs."""

    pairs: int
    difference: float
    low: float
    high: float


class Comparison(Struct, frozen=True):
    base: Summary
    changed: Summary
    pairs: int
    partial: bool
    identical: int  # pairs in which nothing that is recorded differs
    other_winner: int
    verdict: ChangeVerdict  # on the player's share of wins
    sentence: Message
    games_needed: int | None
    differences: dict[str, Difference]
    outliers: list[Divergence]
    looks: list[Look] = []  # if it was to stop when sure


class SweepStep(Struct, frozen=True):
    value: str
    summary: Summary
    against_first: dict[str, Difference]


class Sweep(Struct, frozen=True):
    key: str
    partial: bool
    steps: list[SweepStep]


class GridCell(Struct, frozen=True):
    values: list[str]  # of the two keys
    summary: Summary


class GridSweep(Struct, frozen=True):
    keys: list[str]
    rows: list[str]  # the values of the first key
    columns: list[str]
    partial: bool
    steps: list[GridCell]  # row by row
