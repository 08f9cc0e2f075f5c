"""What an army, a scout or a town's watch takes in."""

from typing import Literal, NamedTuple

from msgspec import Struct

from ...base.grid import Cell
from ...characters.character import Character, DayResult, Surroundings
from ..formulas.forces import ArmyId, Holding

Source = Literal["deserters", "prisoners", "captured_officer", "defector", "captured_letter"]
CampaignEnding = Literal["broken", "objective", "surrender", "time", "life"]


class ArmyDetails(Struct, frozen=True, array_like=True, gc=False):
    """What only its own men know of an army."""

    day: int
    source: Source
    men: int
    morale: int
    food: int  # days
    hunger: int  # days


class ArmySighting(Struct, frozen=True, array_like=True, gc=False):
    id: ArmyId
    side: str
    name: str  # from its banner
    day: int
    cell: Cell
    men: int  # a guess
    mounted: bool = False
    works: int = 0
    marching: bool = False
    weak: bool = False  # plainly out of heart; it shows only from close by
    inside: ArmyDetails | None = None
    towers: int = 0
    exposed: bool = False  # it has drawn up outside its works, as a challenge


class OfficerStatus(Struct, frozen=True, array_like=True):
    """One of an army's officers, with what is about him and what his latest days came to."""

    id: int
    character: Character
    setting: Surroundings
    days: tuple[tuple[int, DayResult], ...]


class DayObservation(NamedTuple):
    day: int
    eyes: list[Cell]  # no army is missed within sure sight of these
    armies: list[ArmySighting]
    holds: list[Holding]


class CampaignVerdict(Struct, frozen=True):
    winner: str | None
    ending: CampaignEnding


class CampaignCasualties(Struct):
    """What has become of a side's men, and of its orders."""

    men: int = 0  # at the start
    recruited: int = 0
    dead: int = 0
    dead_fleeing: int = 0
    captured: int = 0
    battles: int = 0
    orders: int = 0
    delivered: int = 0
    delay: int = 0  # days, summed over the delivered orders
    parched: int = 0  # days that its armies, taken together, were short of water
    starved: int = 0  # and of food
