"""A scenario as its file has it: ground, forces, beliefs and opening orders."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict

from ...base.grid import Cell, Facing, parse_cell
from ...base.ids import Side
from ...base.messages import Message, Text
from ...rules.battle import LightName
from ...rules.entries import (
    ArmedEntry,
    CellName,
    Few,
    FigureEntry,
    OrderEntry,
    PersonEntry,
    ScenarioEntry,
    Translations,
    briefing_in,
    title_in,
)
from ...rules.ruleset import Rules
from ...rules.schema import Count, Name, Percent, Points, Positive, Prose
from ...rules.troops import Kit, OfficerRule, Troop
from ..formulas.battle_map import BattleMap
from ..protocol.dispatches import GoalKind, Plan, Zone

FORMAT = 1
MOST_CELLS = 200  # along either edge
MOST_UNITS = 300  # of one kind in one army
LEVELS = "0123456789abcdefghijklmnopqrstuvwxyz"

Names = Annotated[tuple[Name, ...], Meta(max_length=MOST_UNITS)]


class KitIssue(ScenarioEntry, frozen=True, kw_only=True):
    """Different equipment for some of a squad's men."""

    men: Positive
    weapon: Name | None = None
    armour: Name | None = None
    missile: Name | None = None
    tool: Name | None = None


class CommanderEntry(PersonEntry, frozen=True, kw_only=True):
    at: CellName
    riders: Few | None = None
    order: OrderEntry | None = None


class ScoutEntry(ScenarioEntry, frozen=True, kw_only=True):
    name: Name
    at: CellName
    order: OrderEntry | None = None


class SquadEntry(ArmedEntry, frozen=True, kw_only=True):
    """A squad goes by its leader's name. A follower has a name but no leader."""

    troop: Name
    men: Positive
    at: CellName
    facing: Facing | None = None
    formation: Name | None = None
    experience: Count | None = None  # a man
    morale: Percent | None = None
    under: Name | None = None
    follows: Name | None = None
    named: Annotated[tuple[PersonEntry, ...], Meta(max_length=30)] = ()
    issue: Annotated[tuple[KitIssue, ...], Meta(max_length=30)] = ()
    order: OrderEntry | None = None
    arrives: Positive | None = None  # the turn; until then it is off the map
    ammunition: Count | None = None  # shots a man


class PropEntry(ScenarioEntry, frozen=True, kw_only=True):
    kind: Name
    at: CellName


class BeliefEntry(ScenarioEntry, frozen=True, kw_only=True):
    """An enemy squad that a commander takes to be there, rightly or not."""

    troop: Name
    men: Positive
    at: CellName
    fleeing: bool = False


class ArmyEntry(ScenarioEntry, frozen=True, kw_only=True):
    name: Name
    home: Facing
    plan: Plan = "attack"
    briefing: Prose = ""
    hint: Prose = ""
    knows_ground: bool = False
    knows_enemy: bool = False  # the character of his commander
    under_arms: Annotated[int, Meta(ge=0, le=1440)] = 0  # minutes, before the first turn
    zone: tuple[CellName, CellName] | None = None  # opposite corners
    commander: CommanderEntry | None = None
    officers: Annotated[tuple[CommanderEntry, ...], Meta(max_length=30)] = ()
    squads: Annotated[tuple[SquadEntry, ...], Meta(max_length=MOST_UNITS)] = ()
    scouts: Annotated[tuple[ScoutEntry, ...], Meta(max_length=30)] = ()
    figures: Annotated[tuple[FigureEntry, ...], Meta(max_length=MOST_UNITS)] = ()
    props: Annotated[tuple[PropEntry, ...], Meta(max_length=MOST_UNITS)] = ()
    believes: Annotated[tuple[BeliefEntry, ...], Meta(max_length=MOST_UNITS)] = ()


class ObjectiveEntry(ScenarioEntry, frozen=True, kw_only=True):
    name: Name
    at: CellName
    radius: Few = 1
    turns: Count = 0  # holding it alone for this long wins; 0 never does
    side: Side | None = None  # the only side that can win by it
    camp: Side | None = None  # whose camp it is
    points: Count = 0  # for whoever holds it when time runs out


class GoalEntry(ScenarioEntry, frozen=True, kw_only=True):
    side: Side
    do: GoalKind
    place: Name | None = None  # an objective
    person: Name | None = None
    men: Positive | None = None
    turn: Positive | None = None
    points: Count = 0  # without any, meeting it wins at once


class EventEntry(ScenarioEntry, frozen=True, kw_only=True):
    name: Name
    side: Side | None = None  # whose losses, squads and morale are meant
    foreseen: bool = False
    # Conditions.
    turn: Positive | None = None
    at: CellName | None = None
    radius: Few = 1
    by: Side | None = None
    lost: Name | None = None
    losses: Annotated[int, Meta(ge=1, le=100)] | None = None
    after: Name | None = None
    delay: Count = 0
    # Effects.
    message: Prose = ""
    tell: Literal["red", "blue", "both"] | None = None
    arrive: Names = ()
    defect: Names = ()
    morale: Points = 0
    whom: Names = ()
    light: LightName | None = None
    weather: Name | None = None


class MapEntry(ScenarioEntry, frozen=True, kw_only=True):
    ground: str
    height: str = ""
    rise: Annotated[int, Meta(ge=1, le=50)] = 2


class BattleScenario(ScenarioEntry, frozen=True, kw_only=True):
    format: Literal[1] = 1
    kind: Literal["battle"] = "battle"
    title: Name
    briefing: Prose = ""
    scale: Prose = ""
    turns: Annotated[int, Meta(ge=1, le=1000)] = 60
    on_time: Side | None = None
    dusk: Positive | None = None
    night: Positive | None = None
    weather: Name | None = None
    history: Prose = ""
    translations: Translations = {}
    map: MapEntry
    objectives: Annotated[tuple[ObjectiveEntry, ...], Meta(max_length=30)] = ()
    goals: Annotated[tuple[GoalEntry, ...], Meta(max_length=30)] = ()
    events: Annotated[tuple[EventEntry, ...], Meta(max_length=100)] = ()
    red: ArmyEntry
    blue: ArmyEntry

    def army(self, side: Side) -> ArmyEntry:
        return self.red if side == "red" else self.blue

    def people(self, side: Side) -> list[str]:
        """The names of its commanders, squads and figures."""
        army = self.army(side)
        chief = [army.commander] if army.commander else []
        everyone: list[PersonEntry] = [*chief, *army.officers, *army.squads, *army.figures]
        return [each.name for each in everyone]

    def latecomers(self, side: Side) -> set[str]:
        """The squads that begin off the map. Followers come with their leader."""
        squads = self.army(side).squads
        late = {name for event in self.events if event.side == side for name in event.arrive}
        late |= {squad.name for squad in squads if squad.arrives}
        return {squad.name for squad in squads if squad.name in late or squad.follows in late}

    @property
    def skirmish(self) -> bool:
        return not (self.red.squads or self.blue.squads)

    @property
    def texts(self) -> tuple[Text, Text]:
        """The title and the briefing, in a form that can be translated."""
        others = self.translations
        return title_in(others, self.title), briefing_in(others, self.briefing)


class GeneratedScenario(BattleScenario, frozen=True, kw_only=True):
    """Its title and briefing are the English of these messages."""

    messages: tuple[Message, Message] | None = None  # a save of format 1 has none

    @property
    def texts(self) -> tuple[Text, Text]:
        return self.messages or (self.title, self.briefing)


def with_messages(scenario: BattleScenario, title: Message, briefing: Message) -> BattleScenario:
    english: dict[str, Any] = {"title": title.english[:60], "briefing": briefing.english}
    return GeneratedScenario(**asdict(scenario) | english, messages=(title, briefing))


def place(name: str) -> Cell:
    cell = parse_cell(name)
    assert cell is not None, "a scenario is checked before it is used"
    return cell


def zone_of(army: ArmyEntry) -> Zone | None:
    if army.zone is None:
        return None
    (x, y), (other_x, other_y) = map(place, army.zone)
    return Zone(min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y))


def rows_of(text: str) -> list[str]:
    """Spaces and blank lines are only layout."""
    return [row for line in text.splitlines() if (row := "".join(line.split()))]


def battle_map_of(entry: MapEntry) -> BattleMap:
    ground, levels = rows_of(entry.ground), "".join(rows_of(entry.height.lower()))
    data = bytearray(2 * len(ground) * len(ground[0]))
    data[0::2] = "".join(ground).encode()
    if levels:
        data[1::2] = bytes(0 if level == "." else LEVELS.index(level) for level in levels)
    return BattleMap(len(ground[0]), len(ground), entry.rise).redrawn(bytes(data))


def equip(kit: Kit, entry: ArmedEntry | KitIssue) -> Kit:
    return Kit(
        entry.weapon or kit.weapon,
        entry.armour or kit.armour,
        entry.missile or kit.missile,
        entry.tool or kit.tool,
    )


def officer_of(rules: Rules, person: PersonEntry, troop: Troop) -> OfficerRule:
    return OfficerRule(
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
