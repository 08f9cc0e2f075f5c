"""A campaign as its file has it: a map, who holds what, the armies, and their opening orders."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from ...base.grid import Cell
from ...battle.protocol.dispatches import Plan
from ...characters.character import Character
from ...maps.campaign_map import CampaignMap
from ...maps.patch import degrees
from ...rules.campaign import Amount, Near
from ...rules.entries import Few, ScenarioEntry, Translations
from ...rules.schema import Count, Name, Percent, Positive, Prose
from ..formulas.forces import HoldingKind
from ..protocol.orders import Haste, Work

FORMAT = 1
MOST_SIDES, MOST_ARMIES = 8, 500
_OWN = "<player>"  # among the names of the campaign's character files
Spot = Annotated[str, Meta(min_length=1, max_length=80)]  # a place's name, or "LAT,LON"
Spots = Annotated[tuple[Spot, ...], Meta(max_length=200)]


class ArmyOrderEntry(ScenarioEntry, frozen=True, kw_only=True):
    do: Literal["march", "attack", "besiege", "raid", "camp", "entrust"]
    to: Annotated[tuple[Spot, ...], Meta(max_length=30)] = ()
    haste: Haste = 0
    work: Work = "dig"
    wait_day: Positive | None = None
    wait_enemy: Near | None = None  # cells
    wait_near: Spot | None = None


class OfficerEntry(ScenarioEntry, frozen=True, kw_only=True):
    """A character file, or else a generated officer of this level."""

    character: Annotated[str, Meta(min_length=1, max_length=400)] | None = None
    name: Name | None = None
    level: Few = 0
    temper: Name | None = None
    nature: Name | None = None
    loyalty: Percent | None = None
    free: bool = True  # he chooses his own work, as the computer's always do


class SquadsEntry(ScenarioEntry, frozen=True, kw_only=True):
    troop: Name
    squads: Annotated[int, Meta(ge=1, le=60)] = 1
    men: Positive | None = None
    experience: Count | None = None  # a man
    morale: Percent | None = None
    served: Count = 0  # days


class CampaignArmyEntry(ScenarioEntry, frozen=True, kw_only=True):
    commander: OfficerEntry = OfficerEntry()
    at: Annotated[str, Meta(max_length=80)] = ""  # which only a drawn province can do without
    squads: Annotated[tuple[SquadsEntry, ...], Meta(max_length=60)] = ()
    officers: Annotated[tuple[OfficerEntry, ...], Meta(max_length=30)] = ()
    baggage: dict[str, Count] = {}
    grain: Amount | None = None  # all that it can carry, by default
    load: Annotated[int, Meta(ge=10, le=100)] = 100  # percent of its room that it fills
    works: Percent = 0
    orders: Annotated[tuple[ArmyOrderEntry, ...], Meta(max_length=8)] = ()


class HoldingEntry(ScenarioEntry, frozen=True, kw_only=True):
    """What is left out follows from the map."""

    at: Spot
    name: Name | None = None
    kind: HoldingKind | None = None
    walls: bool | None = None
    secret: bool = False
    militia: Count | None = None
    grain: Amount | None = None
    built: Annotated[tuple[Name, ...], Meta(max_length=30)] | None = None


class DateEntry(ScenarioEntry, frozen=True, kw_only=True):
    """Something that a lord knows is coming. It is only a reminder, and makes nothing happen."""

    day: Annotated[int, Meta(ge=1, le=36_000)]
    text: Annotated[str, Meta(min_length=1, max_length=120)]


class SideEntry(ScenarioEntry, frozen=True, kw_only=True):
    """Its lord leads the first army."""

    name: Name
    life: bool = False  # it is one man, who rises among the other sides
    outlaw: bool = False
    plan: Plan = "attack"
    briefing: Prose = ""
    aim: Spot | None = None  # where he is told to look for the enemy
    dates: Annotated[tuple[DateEntry, ...], Meta(max_length=100)] = ()
    coin: Amount = 0
    holds: Annotated[tuple[HoldingEntry, ...], Meta(max_length=500)] = ()
    armies: Annotated[tuple[CampaignArmyEntry, ...], Meta(min_length=1, max_length=MOST_ARMIES)]


class GoalEntry(ScenarioEntry, frozen=True, kw_only=True):
    side: Name | None = None
    hold: Spots = ()
    share: Percent = 0  # of the towns
    men: Count = 0  # under arms


class ProvinceEntry(ScenarioEntry, frozen=True, kw_only=True):
    """The war is fought in a part of the map, which takes the place of any places named."""

    towns: Annotated[int, Meta(ge=2, le=500)]
    lords: Annotated[int, Meta(ge=1, le=MOST_SIDES)] = MOST_SIDES
    seed: Annotated[int, Meta(ge=0, le=1_000_000)] = 0  # 0 for another in each game


class CampaignScenario(ScenarioEntry, frozen=True, kw_only=True):
    format: Literal[1] = 1
    kind: Literal["campaign"]
    title: Name
    briefing: Prose = ""
    scale: Prose = ""
    translations: Translations = {}
    map: Annotated[str, Meta(min_length=1, max_length=400)]
    days: Annotated[int, Meta(ge=1, le=36_000)] = 360
    on_time: Name | None = None
    breaks: Percent = 0
    towns: Literal["listed", "all"] = "listed"  # with "all", the rest begin as neutrals
    neutral: Annotated[tuple[HoldingEntry, ...], Meta(max_length=1000)] = ()
    province: ProvinceEntry | None = None
    month: Annotated[int, Meta(ge=0, le=12)] = 0  # in which it begins; with 0 there are no seasons
    create: bool = False  # the player is asked to make or choose his own character
    goals: Annotated[tuple[GoalEntry, ...], Meta(max_length=30)] = ()
    sides: dict[str, SideEntry]

    @property
    def lives(self) -> tuple[str, ...]:
        return tuple(side for side, entry in self.sides.items() if entry.life)

    @property
    def lords(self) -> tuple[str, ...]:
        return tuple(side for side, entry in self.sides.items() if not entry.life)


class LoadedCampaign(NamedTuple):
    """A checked campaign, with the map and the characters that it names."""

    scenario: CampaignScenario
    land: CampaignMap
    cast: dict[str, Character]


def as_lord(loaded: LoadedCampaign, side: str, character: Character) -> LoadedCampaign:
    """The same campaign, with this character at the head of a side."""
    entry = loaded.scenario.sides[side]
    first = entry.armies[0]
    own = OfficerEntry(character=_OWN, free=first.commander.free)
    led = replace(entry, armies=(replace(first, commander=own), *entry.armies[1:]))
    scenario = replace(loaded.scenario, sides=loaded.scenario.sides | {side: led})
    return LoadedCampaign(scenario, loaded.land, loaded.cast | {_OWN: character})


def with_officer(loaded: LoadedCampaign, side: str, character: Character) -> LoadedCampaign:
    """The same campaign, with this character in the lord's own army."""
    entry = loaded.scenario.sides[side]
    first, key = entry.armies[0], f"<{side}>"
    joined = replace(first, officers=(*first.officers[:29], OfficerEntry(character=key)))
    sides = loaded.scenario.sides | {side: replace(entry, armies=(joined, *entry.armies[1:]))}
    return LoadedCampaign(
        replace(loaded.scenario, sides=sides), loaded.land, loaded.cast | {key: character}
    )


def locate(land: CampaignMap, spot: str) -> Cell | None:
    if point := degrees(spot):
        return land.cell_of(*point)
    place = land.find(spot)
    return place.cell if place else None


def cell_of(land: CampaignMap, spot: str) -> Cell:
    cell = locate(land, spot)
    assert cell is not None, "a campaign is checked before it is used"
    return cell
