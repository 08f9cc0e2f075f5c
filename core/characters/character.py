"""A named character, what is about him, and what a day of his comes to."""

from typing import Literal, NamedTuple

from msgspec import Struct, field, structs

from ..base.messages import Message
from ..rules.characters import DeedKind, Ground, Place, Secret, Service, Shelter
from ..rules.profile import Profile
from ..rules.rolls import Roll

Focus = Literal["both", "efficiency", "quality"]
NEVER = -1  # in place of a day
WOUND = 100  # wounds are kept in hundredths, so that they can mend by degrees


class Attributes(NamedTuple):
    might: int
    agility: int
    endurance: int
    mental: int
    physical: int
    psychic: int

    def score(self, name: str) -> int:
        value: int = getattr(self, name)
        return value


class Character(Struct, array_like=True):
    """Stored by position, since hundreds sit in every snapshot: add fields only at the end."""

    name: str
    attributes: Attributes
    temper: str  # how he fights
    nature: str  # how his loyalty moves
    native: str = ""  # his name in its own script
    profile: Profile = Profile()
    coin: int = 0
    inventory: dict[str, int] = {}
    hurt: int = 0  # life lost, in hundredths
    condition: int = 0
    skills: dict[str, int] = {}  # successes
    experience: int = 0
    points: int = 0  # upgrade points not yet spent
    trade: str | None = None
    focus: Focus = "both"
    efficiency: int = 0
    quality: int = 0
    knowledge: tuple[str, ...] = ()
    reputation: int = 0
    told: int = 0  # the reputation that tales have brought
    loyalty: int = 0
    leadership: int = 0  # his personal experience as a leader
    squad_skills: tuple[str, ...] = ()
    assignment: str | None = None
    free: bool = False  # he chooses his own work and spends his own points
    worked: int = NEVER  # the last day on which he did so
    ate: int = NEVER
    meal: int = 0  # the worth of that meal
    honoured: int = NEVER  # the last day on which he gained reputation
    honours: int = 0  # how much, on that day
    heeded: int = 0  # the last day on which his lord took notice of him
    grade: int = 0  # how often his lord has promoted him
    known: dict[str, int] = {}  # what he is known for, and how well
    keeps_points: bool = False  # though he is free, his player spends them

    @property
    def wounds(self) -> int:
        return -(-self.hurt // WOUND)

    def copy(self) -> "Character":
        twin = structs.replace(self)
        twin.inventory, twin.skills = self.inventory.copy(), self.skills.copy()
        twin.known = self.known.copy()
        return twin


class Bystander(Struct, frozen=True, array_like=True):
    """Another character within reach of his words."""

    id: int
    name: str
    will: int  # see `will_of`
    friend: bool = True


class Surroundings(Struct, frozen=True):
    """What is about him today. His player sees all of it, so it holds nothing secret."""

    place: Place = "field"
    name: str = ""  # of the place; each name has its own prices
    ground: Ground = "plain"
    water: bool = False
    market: int = 0  # none, or 1 to 3 for a village's, a town's and a city's
    dearness: int = 100  # percent, as in a siege
    troops: int = 0  # men under him or beside him
    wounded: int = 0
    shelter: Shelter = "open"
    fed: bool = False  # the army feeds him, out of its own grain
    marching: bool = False
    enemy: bool = False  # known to be near
    others: tuple[Bystander, ...] = ()
    wants_men: bool = False  # his side has no town to levy them from


class Deed(Struct, frozen=True, array_like=True):
    kind: DeedKind
    what: str = ""  # a place, or the name in the rules of a skill, an attribute or knowledge
    number: int = 0


class KitMade(NamedTuple):
    """Kit for so many men. `slot` is a field of `Kit`."""

    slot: Literal["weapon", "armour", "missile"]
    name: str
    men: int


class Yields(Struct, omit_defaults=True):
    """What the campaign applies to his army and his side."""

    arms: KitMade | None = None
    drill: int = 0  # experience, for the pool of his troops
    recruits: int = 0  # men
    healed: int = 0  # men
    grain: int = 0  # a man's rations for a day, new to the army
    scouting: int = 0  # km added to his force's sight for the day
    works: int = 0  # points of earthworks
    morale: int = 0  # points, for his troops
    reveals: tuple[Secret, ...] = ()  # the nearest of each that his side does not know
    swayed: tuple[int, int] | None = None  # another's id and points, for `service.sway`
    praised: tuple[int, int] | None = None  # another's id and points, for `reputation.praise`

    def of(self, service: Service) -> int:
        value: int = getattr(self, service)
        return value


class DayResult(Struct, omit_defaults=True):
    """The outcome of a day, an order or a battle. `character` takes the place of the old one."""

    character: Character
    action: str | None = None
    rolls: tuple[Roll, ...] = ()
    deeds: tuple[Deed, ...] = ()
    yields: Yields = field(default_factory=Yields)
    coin: int = 0  # from the world to his purse; below 0, the other way
    goods: dict[str, int] = {}  # likewise for his pack, food included
    experience: int = 0
    reputation: int = 0
    hindered: Message | None = None  # what he lacked for his assignment
    mishap: bool = False
    hungry: bool = False

    def pay(self, coin: int) -> None:
        self.character.coin += coin
        self.coin += coin

    def stow(self, item: str, number: int) -> None:
        for held in (self.character.inventory, self.goods):
            if total := held.get(item, 0) + number:
                held[item] = total
            else:
                held.pop(item, None)


def begin(character: Character) -> DayResult:
    """An outcome with a copy of him, which is the only one that the rules change."""
    return DayResult(character.copy())


def will_of(character: Character) -> int:
    """What a persuader's Psychic must pass."""
    psychic, endurance = character.attributes.psychic, character.attributes.endurance
    return psychic if psychic > endurance else endurance
