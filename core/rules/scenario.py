"""A scenario as its file has it: ground, forces, beliefs and opening orders."""

from typing import Annotated, Literal

from msgspec import Meta

from ..base.grid import Cell, Facing, parse_cell
from ..base.ids import Side
from .arms import Kit, Officer, Troop
from .book import Rules
from .chart import Chart
from .fields import Attribute, Count, Data, Name, Percent, Positive, Prose
from .profile import Profile

FORMAT = 1
MOST_CELLS = 200  # along either edge
MOST_UNITS = 300  # of one kind in one army
LEVELS = "0123456789abcdefghijklmnopqrstuvwxyz"

Place = Annotated[str, Meta(max_length=12)]
Plan = Literal["attack", "defend"]
Few = Annotated[int, Meta(ge=0, le=40)]
Points = Literal[0, 1, 2]


class Entry(Data, frozen=True, omit_defaults=True, kw_only=True):
    pass


class OrderEntry(Entry, frozen=True, kw_only=True):
    do: Literal["hold", "move", "follow", "scout", "pursue", "withdraw", "attack", "defend"]
    to: Annotated[tuple[Place, ...], Meta(max_length=30)] = ()
    follow: Name | None = None
    facing: Facing | None = None
    formation: Name | None = None
    gait: Name | None = None
    on_sight: Name | None = None
    on_charge: Name | None = None
    wait_turn: Positive | None = None
    wait_signal: Positive | None = None
    wait_contact: bool = False


class Person(Entry, frozen=True, kw_only=True):
    """A named character. What is left out comes from his troop type."""

    name: Name
    strength: Attribute | None = None
    agility: Attribute | None = None
    intelligence: Attribute | None = None
    temper: Name | None = None
    level: Few = 0
    skills: tuple[Name, ...] = ()
    talents: dict[str, Points] = {}
    profile: Profile | None = None


class Armed(Person, frozen=True, kw_only=True):
    weapon: Name | None = None
    armour: Name | None = None
    missile: Name | None = None
    tool: Name | None = None


class Issue(Entry, frozen=True, kw_only=True):
    """Different equipment for some of a squad's men."""

    men: Positive
    weapon: Name | None = None
    armour: Name | None = None
    missile: Name | None = None
    tool: Name | None = None


class CommanderEntry(Person, frozen=True, kw_only=True):
    at: Place
    riders: Few | None = None
    order: OrderEntry | None = None


class ScoutEntry(Entry, frozen=True, kw_only=True):
    name: Name
    at: Place
    order: OrderEntry | None = None


class SquadEntry(Armed, frozen=True, kw_only=True):
    """A squad goes by its leader's name. A follower has a name but no leader."""

    troop: Name
    men: Positive
    at: Place
    facing: Facing | None = None
    formation: Name | None = None
    experience: Count | None = None  # a man
    morale: Percent | None = None
    under: Name | None = None
    follows: Name | None = None
    named: Annotated[tuple[Person, ...], Meta(max_length=30)] = ()
    issue: Annotated[tuple[Issue, ...], Meta(max_length=30)] = ()
    order: OrderEntry | None = None


class FigureEntry(Armed, frozen=True, kw_only=True):
    troop: Name
    at: Place
    facing: Facing | None = None
    cards: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()
    order: OrderEntry | None = None


class PropEntry(Entry, frozen=True, kw_only=True):
    kind: Name
    at: Place


class Belief(Entry, frozen=True, kw_only=True):
    """An enemy squad that a commander takes to be there, rightly or not."""

    troop: Name
    men: Positive
    at: Place
    fleeing: bool = False


class Army(Entry, frozen=True, kw_only=True):
    name: Name
    home: Facing
    plan: Plan = "attack"
    briefing: Prose = ""
    knows_ground: bool = False
    commander: CommanderEntry | None = None
    officers: Annotated[tuple[CommanderEntry, ...], Meta(max_length=30)] = ()
    squads: Annotated[tuple[SquadEntry, ...], Meta(max_length=MOST_UNITS)] = ()
    scouts: Annotated[tuple[ScoutEntry, ...], Meta(max_length=30)] = ()
    figures: Annotated[tuple[FigureEntry, ...], Meta(max_length=MOST_UNITS)] = ()
    props: Annotated[tuple[PropEntry, ...], Meta(max_length=MOST_UNITS)] = ()
    believes: Annotated[tuple[Belief, ...], Meta(max_length=MOST_UNITS)] = ()


class ObjectiveEntry(Entry, frozen=True, kw_only=True):
    name: Name
    at: Place
    radius: Few = 1
    turns: Count = 0  # holding it alone for this long wins; 0 never does
    side: Side | None = None  # the only side that can win by it
    camp: Side | None = None  # whose camp it is


class MapEntry(Entry, frozen=True, kw_only=True):
    ground: str
    height: str = ""
    rise: Annotated[int, Meta(ge=1, le=50)] = 2


class Scenario(Entry, frozen=True, kw_only=True):
    format: Literal[1] = 1
    kind: Literal["battle"] = "battle"
    title: Name
    briefing: Prose = ""
    scale: Prose = ""
    turns: Annotated[int, Meta(ge=1, le=1000)] = 60
    on_time: Side | None = None
    dusk: Positive | None = None
    night: Positive | None = None
    map: MapEntry
    objectives: Annotated[tuple[ObjectiveEntry, ...], Meta(max_length=30)] = ()
    red: Army
    blue: Army

    def army(self, side: Side) -> Army:
        return self.red if side == "red" else self.blue

    @property
    def skirmish(self) -> bool:
        return not (self.red.squads or self.blue.squads)


def place(name: str) -> Cell:
    cell = parse_cell(name)
    assert cell is not None, "a scenario is checked before it is used"
    return cell


def rows_of(picture: str) -> list[str]:
    """Spaces and blank lines are only layout."""
    return [row for line in picture.splitlines() if (row := "".join(line.split()))]


def chart_of(entry: MapEntry) -> Chart:
    ground, levels = rows_of(entry.ground), "".join(rows_of(entry.height.lower()))
    data = bytearray(2 * len(ground) * len(ground[0]))
    data[0::2] = "".join(ground).encode()
    if levels:
        data[1::2] = bytes(0 if level == "." else LEVELS.index(level) for level in levels)
    return Chart(len(ground[0]), len(ground), entry.rise).redrawn(bytes(data))


def equip(kit: Kit, entry: Armed | Issue) -> Kit:
    return Kit(
        entry.weapon or kit.weapon,
        entry.armour or kit.armour,
        entry.missile or kit.missile,
        entry.tool or kit.tool,
    )


def officer_of(rules: Rules, person: Person, troop: Troop) -> Officer:
    return Officer(
        person.name,
        person.strength or troop.strength,
        person.agility or troop.agility,
        person.intelligence or troop.intelligence,
        person.temper or rules.leaders.temper,
        rules.leaders.levels[person.level - 1] if person.level else 0,
        person.skills,
        tuple(sorted(person.talents.items())),
        person.profile,
    )
