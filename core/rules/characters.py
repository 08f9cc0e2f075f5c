"""The rules of named characters' lives."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from ..base.errors import unknown
from ..base.messages import message
from .schema import Attribute, Count, Data, Fault, Key, Name, Percent, Points, Positive, Prose

AttributeName = Literal["might", "agility", "endurance", "mental", "physical", "psychic"]
Tier = Literal["basic", "easy", "normal", "hard", "legendary"]
Place = Literal["city", "town", "village", "camp", "field", "pass"]
Ground = Literal["plain", "woods", "hills", "marsh"]
Shelter = Literal["open", "tent", "billet", "house"]
Need = Literal["water", "market", "troops", "wounded", "enemy"]
Sphere = Literal[
    "living", "labour", "craft", "study", "trade", "theft", "scouting", "healing", "drill",
    "persuasion",
]  # fmt: skip
Service = Literal["drill", "recruits", "healed", "grain", "scouting", "works", "morale"]
Secret = Literal["spring", "path"]
DeedKind = Literal[
    "victory", "defeat", "wounded", "took", "held", "command", "defected", "rank", "talent",
    "masterwork", "learned", "grew", "found", "caught",
]  # fmt: skip
ATTRIBUTES: tuple[AttributeName, ...] = get_args(AttributeName)
SERVICES: tuple[Service, ...] = get_args(Service)
TIERS: tuple[Tier, ...] = get_args(Tier)
PLACES: tuple[Place, ...] = get_args(Place)
SHELTERS: tuple[Shelter, ...] = get_args(Shelter)
SPHERES: tuple[Sphere, ...] = get_args(Sphere)

Size = Annotated[int, Meta(ge=1, le=3)]  # of a market: a village's, a town's, a city's
Signed = Annotated[int, Meta(ge=-10_000, le=10_000)]
Spells = Annotated[int, Meta(ge=1, le=12)]
Names = Annotated[tuple[Name, ...], Meta(min_length=1)]


class CreationRules(Data, frozen=True):
    points: Positive
    most: Attribute
    coin: Count
    worth: Count
    loyalty: Percent
    nature: Name


class GrowthRules(Data, frozen=True):
    tiers: tuple[Attribute, Attribute, Attribute, Attribute]
    most: Attribute
    point: Positive
    doubling: Positive
    least_cost: Positive
    spell: Count
    battle: Count
    talents: tuple[Positive, Positive]
    quality: tuple[Positive, ...]
    efficiency: Count
    efficiency_half: Positive


class WorkRules(Data, frozen=True):
    spells: Spells
    marching_spells: Spells
    mishap: Positive
    masterwork: Positive
    review: Positive
    savings: Count
    larder: Count


class HealthRules(Data, frozen=True):
    start: Percent
    base: Percent
    mess: Points
    shelter: tuple[Points, Points, Points, Points]
    step: Positive
    hunger: Count
    hardy: Count
    ailing: tuple[Percent, Percent]
    mending: Percent
    wound: Percent


class MarketRules(Data, frozen=True):
    spread: Annotated[int, Meta(ge=0, le=90)]
    selling: Percent
    haggling: Percent
    carry: Count
    carry_each: Count


class CommandRules(Data, frozen=True):
    battle: Count
    victory: Count
    drill_level: Count
    upkeep: Percent
    upkeep_each: Percent
    grasp: Positive
    pay: Count
    pay_each: Count
    neglect_days: Positive
    defection: Percent


class ReputationRules(Data, frozen=True):
    daily: Count
    haste: Count
    draw: Count
    half: Positive
    telling: Count
    commendation: Count
    tales_daily: Positive
    shortest: Positive
    longest: Positive
    alike: Percent
    shelf: Positive


class DeedRule(Data, frozen=True):
    reputation: Points
    tale: Count


class Trait(Data, frozen=True):
    """What a man can be known for."""

    title: Name
    telling: Prose
    draw: Signed = 0
    trust: Signed = 0
    fear: Signed = 0


class LoyaltyRule(Data, frozen=True):
    """How his loyalty moves."""

    title: Name
    text: Prose
    paid: Points
    unpaid: Points
    victory: Points
    defeat: Points
    neglect: Points
    pliancy: Count
    defects: Percent


class ItemRule(Data, frozen=True):
    title: Name
    price: Positive
    weight: Count
    kind: Literal["food", "goods", "tool"] = "goods"
    market: Size = 1
    meal: Points = 0
    carries: Count = 0


class Lore(Data, frozen=True):
    """An entry of knowledge. It comes with a skill's successes, or with a name."""

    title: Name
    text: Prose
    skill: Name | None = None
    successes: Count = 0
    reputation: Count = 0
    told: Count = 0
    known: dict[str, Positive] = {}
    reveals: Secret | None = None


class Arms(Data, frozen=True):
    slot: Literal["weapon", "armour", "missile"]
    name: Name
    men: Positive = 1


class Mishap(Data, frozen=True):
    fine: Count = 0
    harm: Percent = 0
    wounds: Count = 0
    caught: bool = False


class Activity(Data, frozen=True):
    """An action in a character's life. What it uses is by the day; what it gives, by success."""

    title: Name
    sphere: Sphere
    needs: dict[AttributeName, Tier] = {}
    test: AttributeName | None = None  # with none it is automatic, and teaches nothing
    skill: Name | None = None
    places: tuple[Place, ...] = ()
    ground: tuple[Ground, ...] = ()
    near: tuple[Need, ...] = ()
    tool: Name | None = None
    knowledge: tuple[Name, ...] = ()
    level: Count = 0
    uses: dict[str, Positive] = {}
    fee: Count = 0
    meal: bool = False  # takes his best food, and no time
    coin: Count = 0
    makes: dict[str, Positive] = {}
    serves: dict[Service, Positive] = {}
    arms: Arms | None = None
    persuades: Literal["friend", "enemy"] | None = None
    sway: Points = 0
    reveals: Secret | None = None
    famed: bool = False  # reputation swells what it gives
    leads: bool = False  # a good day adds to his experience as a leader
    condition: Points = 0
    mends: Percent = 0
    mishap: Mishap | None = None


class NameRules(Data, frozen=True):
    """Each is a spelling, a space, and the same in its own script."""

    families: Names
    given: Names


class CharacterRules(Data, frozen=True):
    creation: CreationRules
    growth: GrowthRules
    work: WorkRules
    health: HealthRules
    market: MarketRules
    command: CommandRules
    fame: ReputationRules
    talents: dict[AttributeName, tuple[Name, ...]]
    wants: dict[Service | Literal["arms", "sway", "reveals", "study"], Count]
    deeds: dict[DeedKind, DeedRule]
    traits: dict[str, Trait]
    natures: dict[str, LoyaltyRule]
    skills: dict[str, Name]
    items: dict[str, ItemRule]
    knowledge: dict[str, Lore]
    actions: dict[str, Activity]
    names: NameRules

    def faults(self) -> Iterator[Fault]:
        yield from unknown_names(
            ("creation", "nature"), "nature", [self.creation.nature], self.natures
        )
        for name in ("tiers", "talents", "quality"):
            steps = list(getattr(self.growth, name))
            if steps != sorted(steps):
                yield ("lives", "growth", name), message("rule_checks.rising")
        count = len(ATTRIBUTES)
        if not count <= self.creation.points <= count * self.creation.most:
            cause = message(
                "rule_checks.creation_points", low=count, high=count * self.creation.most
            )
            yield ("lives", "creation", "points"), cause
        if self.market.selling + self.market.haggling * (len(TIERS) - 1) > 100:
            yield ("lives", "market", "selling"), message("rule_checks.haggling")
        for name, lore in self.knowledge.items():
            yield from unknown_names(
                ("knowledge", name, "skill"), "skill", [lore.skill], self.skills
            )
            yield from unknown_names(("knowledge", name, "known"), "trait", lore.known, self.traits)
        for name, action in self.actions.items():
            key = "actions", name
            yield from unknown_names((*key, "skill"), "skill", [action.skill], self.skills)
            yield from unknown_names((*key, "tool"), "item", [action.tool], self.items)
            yield from unknown_names((*key, "uses"), "item", action.uses, self.items)
            yield from unknown_names((*key, "makes"), "item", action.makes, self.items)
            yield from unknown_names(
                (*key, "knowledge"), "knowledge", action.knowledge, self.knowledge
            )
            eaten = [self.items[each] for each in action.uses if each in self.items]
            if action.meal and any(item.kind == "food" for item in eaten):
                yield ("lives", *key, "meal"), message("rule_checks.meal")
            if action.test and not action.skill:
                yield ("lives", *key), message("rule_checks.test_without_skill")


def unknown_names(
    key: Key, what: str, names: Iterable[str | None], known: Collection[str]
) -> list[Fault]:
    return [
        (("lives", *key), unknown(what, name, known))
        for name in names
        if name is not None and name not in known
    ]
