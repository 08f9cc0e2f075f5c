"""Troops, what they carry, how they stand, and the officers who lead them."""

from typing import Annotated, Literal

from msgspec import Meta

from .cards import AnyEffect, Level
from .planning import PlanKind
from .profile import Component, Profile
from .schema import (
    Attribute,
    ByAspect,
    ByTraining,
    Cells,
    Count,
    Data,
    Letter,
    Name,
    Percent,
    Positive,
    Prose,
    Shift,
)


class Kingdom(Data, frozen=True):
    title: Name
    immune: tuple[Component, ...] = ()  # attacks made with these Components cannot touch it


class Weapon(Data, frozen=True):
    title: Name
    damage: Level
    weight: Count
    component: Component = "body"
    attack: Shift = 0
    against_horse: Shift = 0
    blows: Positive = 25  # most weapons leave the limit to agility and breath
    force: Positive = 100  # hits in the ranks, as a percentage of a spear's
    points: Count = 2
    kingdoms: tuple[Name, ...] = ()  # who may use it; empty for anyone


class Missile(Data, frozen=True):
    title: Name
    range: Cells
    damage: Level
    weight: Count
    force: Positive  # hits, as a percentage of a common bow's
    ammunition: Count
    skill: ByTraining
    aim: tuple[Count, Count, Count]  # rounds that an aimed shot takes, by training
    hasty_shots: Count
    exertion: Count  # for each shot
    price: Count
    production: Count
    pierces: Count = 0  # armour that it ignores
    magazine: Count = 0  # shots between spannings; 0 needs no spanning
    span: Count = 0
    span_exertion: Count = 0
    assembly: Count = 0  # rounds; an engine shoots only when assembled, and moves only packed
    packing: Count = 0
    points: Count = 5
    kingdoms: tuple[Name, ...] = ()


class Armour(Data, frozen=True):
    title: Name
    protection: Count
    weight: Count
    hindrance: Count = 0
    saves: Percent = 0  # of the wounds that its own wearer would take in the ranks
    points: Count = 2


class Tool(Data, frozen=True):
    title: Name
    weight: Count
    card: Name
    saves: Count  # rounds


class Kit(Data, frozen=True, array_like=True, cache_hash=True):
    weapon: Name
    armour: Name
    missile: Name | None = None
    tool: Name | None = None


class Troop(Data, frozen=True):
    title: Name
    letter: Letter
    profile: Profile
    pace: Count  # tenths of a cell a round
    weapon: Name
    armour: Name
    missile: Name | None = None
    tool: Name | None = None
    strength: Attribute = 5
    agility: Attribute = 5
    intelligence: Attribute = 4
    mounted: bool = False
    shock: Shift = 0
    formations: tuple[Name, ...] = ()  # the first is the one it fights in
    on_sight: Name | None = None
    on_charge: Name | None = None
    on_lull: Name | None = None
    points: Count = 5  # a man, without his kit
    frightens: tuple[Name, ...] = ()  # troops


class Prop(Data, frozen=True):
    """A passive thing or beast: it never acts, and harms only those who fail against it."""

    title: Name
    letter: Letter
    kingdom: Name
    life: Positive
    penalty: Count
    bars: Literal["enemies", "horse"] = "enemies"
    alarm: Cells = 0  # gives away enemies this near
    failure: tuple[AnyEffect, ...] = ()


class Formation(Data, frozen=True):
    title: Name
    text: Prose
    attack: ByAspect
    defence: ByAspect
    frontage: Positive
    pace: tuple[Count, Count, Count]  # percent, by training; 0 cannot move
    leader_share: Percent
    key: Letter | None = None
    drill: ByTraining = (0, 0, 0)  # added to attack and defence
    wheel: tuple[Count, Count, Count] = (0, 0, 0)  # extra rounds, by training
    road_pace: Positive = 100
    wings: Literal[0, 1] = 0
    forward_only: bool = False
    all_round: bool = False
    unready: bool = False
    shock: Shift = 0
    exposed: Shift = 0


class StanceRule(Data, frozen=True):
    title: Name
    attack: Shift = 0
    defence: Shift = 0
    against_charge: Shift = 0  # to the front, where it also takes away the charge's shock
    exposed: Shift = 0  # to missiles
    joint: Literal["attack", "defence"] | None = None
    skill: Name | None = None  # whose effective number of men a joint stance counts
    conceals: Cells = 0
    yields: bool = False  # gives ground in melee instead of morale
    looks_routed: bool = False
    in_bout: bool = False  # it ends with the fight
    presses_on: bool = False  # it denies a shaken enemy his lull


class Skill(Data, frozen=True):
    title: Name
    text: Prose
    level: Count
    most_men: Positive  # it stops working in a larger squad
    counts: Positive  # the effective number never passes this
    talent: Literal[0, 1, 2] = 0
    tests: tuple[Name, ...] = ()  # cards, "melee" or "nerve"


class Temper(Data, frozen=True):
    title: Name
    text: Prose
    chases: Percent  # a turn's chance of leaving his orders to run down fugitives
    boldness: Shift  # cells nearer that he lets an enemy come, and how soon he attacks
    reserve: Percent  # of his foot, as a commander
    charges_braced: bool = False
    follows_up: bool = False  # he leaves his post after an enemy who gives ground
    leanings: dict[str, Count] = {}  # weights of the cards for a lull; one left out has 1
    likes: dict[PlanKind, Annotated[int, Meta(ge=-1000, le=1000)]] = {}  # added to prospects


class OfficerRule(Data, frozen=True, cache_hash=True):
    """A named character."""

    name: Name
    strength: Attribute
    agility: Attribute
    intelligence: Attribute
    temper: Name
    experience: Count = 0
    skills: tuple[Name, ...] = ()
    talents: tuple[tuple[str, int], ...] = ()  # by card; a squad has its leader's
    profile: Profile | None = None  # his own, if it is not his troop's
