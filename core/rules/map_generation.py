"""How maps and battlefields are made. data/rules/atlas.toml says what each value means."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from ..base.messages import message
from .schema import Count, Data, Fault, Name, Percent, Positive

Km = Annotated[int, Meta(ge=2, le=1000)]
Extent = Annotated[int, Meta(ge=30, le=200)]
Breadth = Annotated[int, Meta(ge=1, le=9)]
Large = Annotated[int, Meta(ge=1, le=10_000_000)]
Covered = Literal["plain", "hills", "mountain", "marsh", "desert", "forest"]


class ReliefRules(Data, frozen=True):
    hills: Positive
    mountain: Positive
    marsh: Count
    lake_area: Positive
    lake_rim: Positive


class WildRules(Data, frozen=True):
    woods: Percent
    tree_line: Count
    moist: Annotated[int, Meta(ge=0, le=30)]
    marsh: Percent
    flat: Count
    cleared: Annotated[int, Meta(ge=0, le=30)]


class WaterRules(Data, frozen=True):
    catchments: tuple[Large, Large, Large]
    great_rank: Count


class SettlementRules(Data, frozen=True):
    village_spacing: Annotated[int, Meta(ge=6, le=1000)]
    town_spacing: Annotated[int, Meta(ge=16, le=1000)]
    seat_spacing: Km
    city_spacing: Annotated[int, Meta(ge=40, le=1000)]
    fields: Annotated[int, Meta(ge=2, le=40)]
    households: tuple[Count, Count]
    least: Positive
    town: tuple[Count, Count]
    city: tuple[Count, Count]
    name_within: Km
    name_near: Km
    name_same: Km
    name_old: Km
    endings: dict[str, tuple[Annotated[str, Meta(pattern=r"^\S+ \S+$", max_length=20)], ...]] = {}


class RoadRules(Data, frozen=True):
    gradient: Positive
    sidelong: Count
    bad_ground: Count
    bridges: tuple[Count, Count, Count]
    reuse: Annotated[int, Meta(ge=20, le=100)]
    detours: tuple[Positive, Positive]
    call_within: Km
    call_cost: Count
    busy: Percent
    corridors: Count
    short_cut: Annotated[int, Meta(ge=110, le=10_000)]
    saving: Count
    through: Km
    journey: Km


class PassRules(Data, frozen=True):
    massif: Positive
    massif_share: Percent
    col_spacing: Annotated[int, Meta(ge=6, le=1000)]
    climb: Positive
    walls: Positive
    walls_within: Annotated[int, Meta(ge=2, le=40)]
    spacing: Km
    gate_spacing: Km


class CoverRules(Data, frozen=True):
    relief: Annotated[int, Meta(ge=0, le=100)]
    woods: Percent
    scrub: Percent
    marsh: Percent
    crag: Annotated[int, Meta(ge=0, le=20)]


class BattlefieldRules(Data, frozen=True):
    size: tuple[Extent, Extent]
    widest: Annotated[int, Meta(ge=60, le=200)]
    gap: Annotated[int, Meta(ge=18, le=120)]
    tilt: Count
    steepest: Annotated[int, Meta(ge=0, le=300)]
    summit: Positive
    defile: Annotated[int, Meta(ge=5, le=200)]
    valley: Annotated[int, Meta(ge=5, le=200)]
    rivers: tuple[Breadth, Breadth, Breadth]
    ford: Positive
    relics: Count
    hold: Positive
    scalable: Positive
    gate: Name
    stakes: Name
    cover: dict[Covered, CoverRules]


class MapRules(Data, frozen=True):
    relief: ReliefRules
    waters: WaterRules
    wilds: WildRules
    settlements: SettlementRules
    roads: RoadRules
    passes: PassRules
    battlefield: BattlefieldRules

    def faults(self) -> Iterator[Fault]:
        if self.relief.mountain < self.relief.hills:
            yield ("atlas", "relief", "mountain"), message("rule_checks.mountain")
        if list(self.waters.catchments) != sorted(self.waters.catchments):
            yield ("atlas", "waters", "catchments"), message("rule_checks.catchments")
        for ground in get_args(Covered):
            if ground not in self.battlefield.cover:
                yield ("atlas", "battlefield", "cover"), message("toml.missing", name=ground)
