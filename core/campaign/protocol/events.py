"""Plain facts of a campaign. Each befalls one army or one town, and only it knows at first."""

from typing import ClassVar, Literal

from msgspec import Struct

from ...base.grid import Cell
from ...rules.rolls import Roll
from ..formulas.forces import ArmyId, Holding, HoldingId, PersonId
from .cards import CardName
from .orders import Chore, Command, Join, Task
from .sightings import ArmyDetails, ArmySighting, Source

Pause = Literal["enemy", "hemmed in", "no way", "load", "queue", "height", "waiting", "pondering"]
Ill = Literal["hunger", "thirst", "height", "exhaustion"]
Cover = Literal["open", "camp", "walls"]
Fate = Literal["in person", "arrived", "too late", "taken", "not found", "riding"]


class Who(Struct, frozen=True, array_like=True, gc=False):
    id: int  # an army's or a hold's
    side: str
    name: str
    cell: Cell


class Event(Struct, frozen=True, array_like=True, tag=True, gc=False):
    """News stops the days from running, and is worth a courier. A card is only for `w`."""

    weight: ClassVar[Literal["news", "note", "card"]] = "news"
    day: int
    who: Who


class Aside(Event, frozen=True):
    weight = "note"


class Played(Event, frozen=True):
    weight = "card"
    card: CardName
    roll: Roll
    wasted: bool = False  # it was attacked before its turn came


class Arrived(Event, frozen=True):
    """It has done all that it was told."""


class Halted(Event, frozen=True):
    pause: Pause


class Forgot(Event, frozen=True):
    """It was given more orders than its commander can remember."""

    orders: int


class Straggled(Aside, frozen=True):
    men: int
    dashed: int  # effort beyond the day's march


class Sickened(Aside, frozen=True):
    men: int
    cause: Ill


class Died(Aside, frozen=True):
    men: int
    cause: Ill


class Deserted(Aside, frozen=True):
    men: int


class PortersSent(Aside, frozen=True):
    carrier: str
    count: int
    grain: int


class GrainLeft(Aside, frozen=True):
    """There was no room for it."""

    grain: int


class LineCut(Event, frozen=True):
    at: Cell


class LineOpened(Aside, frozen=True):
    store: HoldingId


class LineRaided(Aside, frozen=True):
    grain: int


class StoreLost(Event, frozen=True):
    """The store that fed it has been taken or burned."""

    store: HoldingId
    name: str


class RunningOut(Event, frozen=True):
    days: int


class Starving(Event, frozen=True):
    pass


class Parched(Event, frozen=True):
    denied: bool  # an enemy keeps it from better water


class Sighted(Event, frozen=True):
    enemy: ArmySighting


class Standoff(Event, frozen=True):
    enemy: str


class Slipped(Event, frozen=True):
    """The army that it was besieging has marched; or, with no name, its quarry is lost."""

    enemy: str


class Informed(Event, frozen=True):
    source: Source
    army: ArmySighting
    inside: ArmyDetails
    informer: str = ""


class DepotFound(Event, frozen=True):
    name: str
    at: Cell


class Found(Aside, frozen=True):
    secret: Literal["spring", "path"]
    cells: tuple[Cell, ...]


class Volunteered(Event, frozen=True):
    """Volunteers have begun a new squad."""

    squads: int  # that it now has


class Hindered(Event, frozen=True):
    """An officer who has been set to work can do it no longer."""

    name: str
    lacks: str


class Wounded(Event, frozen=True):
    """An officer, at his work or in battle."""

    name: str
    laid_up: bool


class Mended(Aside, frozen=True):
    """An officer who was laid up is fit again."""

    name: str


class Losses(Struct, frozen=True, array_like=True):
    men: int  # who fought
    dead: int
    captured: int
    fled: int


class Fought(Event, frozen=True):
    at: Cell
    enemy: str  # his commander
    attacked: bool
    cover: Cover
    won: bool
    ending: str
    turns: int
    ours: Losses
    theirs: Losses
    left_out: int  # men for whom the road had no room


class Regathered(Aside, frozen=True):
    roll: Roll
    men: int
    home: int
    bandits: int


class Nerve(Aside, frozen=True):
    """It was called on to yield, and did not."""

    roll: Roll


class Surrendered(Event, frozen=True):
    men: int
    hunger: int  # days
    roll: Roll | None  # None if it had no way to retreat


class Yielded(Event, frozen=True):
    """An enemy has surrendered to it."""

    army: ArmyId
    enemy: str
    men: int


class Besieged(Event, frozen=True):
    by: str


class Took(Event, frozen=True):
    hold: HoldingId
    name: str
    grain: int
    roll: Roll | None = None  # the town's, if it opened its gates


class Fell(Event, frozen=True):
    """Of a hold. `who` gives the side that lost it."""

    to: str


class Burned(Event, frozen=True):
    name: str
    grain: int


class Organised(Aside, frozen=True):
    chore: Chore | Join
    count: int  # men, as a rule
    coin: int
    unasked: bool = False  # a trusted commander's own idea


class Refused(Event, frozen=True):
    chore: Chore | Join
    why: str
    unasked: bool = False  # a trusted commander's own idea, of which nobody else need hear


class Detached(Aside, frozen=True):
    army: ArmyId
    task: Task


class Joined(Aside, frozen=True):
    """Another army has become part of it."""

    army: ArmyId
    name: str


class Dissolved(Event, frozen=True):
    pass


class OfficerLost(Event, frozen=True):
    officer: PersonId
    name: str
    fate: Literal["killed", "captured", "defected"]
    successor: str = ""


class Accounts(Aside, frozen=True):
    taxes: int
    pay: int
    unpaid: int  # men
    coin: int


class SideFell(Event, frozen=True):
    """Known to all."""


class Delivered(Event, frozen=True):
    weight = "card"
    serial: int
    days: int


class Posted(Event, frozen=True):
    """What came of a letter that `who` wrote. It is for the debrief: nobody in the war is told."""

    weight = "card"
    to: ArmyId
    given: int
    serial: int
    commands: tuple[Command, ...]
    fate: Fate
    at: Cell
    ready: int = 0  # the day by which its reader had grasped it
    reader: str = ""  # as its writer knew him


class NotFound(Event, frozen=True):
    army: ArmyId
    name: str


class RiderTaken(Aside, frozen=True):
    """Befalls the captor."""

    scout: bool


class Intercepted(Event, frozen=True):
    """What a captured courier carried, about his own side. It befalls the captor."""

    writer: str
    written: int  # the day
    army: ArmyId  # whose tasks these are, or 0
    name: str
    tasks: tuple[Task, ...]
    armies: tuple[ArmySighting, ...]
    holds: tuple[Holding, ...] = ()
    text: str = ""


class ScoutBack(Event, frozen=True):
    to: Cell
    found: int  # enemy armies


class Message(Event, frozen=True):
    """`who` wrote it."""

    text: str


AnyEvent = (
    Played | Arrived | Halted | Straggled | Sickened | Died | Deserted | PortersSent | GrainLeft
    | LineCut | LineOpened | LineRaided | StoreLost | RunningOut | Starving | Parched | Sighted
    | Standoff | Informed | DepotFound | Fought | Regathered | Nerve | Surrendered | Yielded
    | Besieged | Took | Fell | Burned | Organised | Refused | Detached | Joined | Dissolved
    | OfficerLost | Accounts | SideFell | Delivered | NotFound | RiderTaken | ScoutBack | Found
    | Volunteered | Forgot | Slipped | Posted
    | Message | Intercepted | Hindered | Wounded | Mended
)  # fmt: skip
