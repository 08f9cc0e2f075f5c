"""Plain facts of a campaign. Each befalls one army or one town, and only it knows at first."""

from typing import ClassVar, Literal

from msgspec import Struct

from ...base import messages
from ...base.grid import Cell
from ...battle.protocol.sightings import Ending
from ...rules.rolls import Roll
from ..formulas.forces import ArmyId, Holding, HoldingId, PersonId
from .cards import CardName
from .decrees import Decree, Reason, Terms
from .orders import Chore, Command, Join, PloyKind, Task
from .petitions import Petition, Treaty
from .sightings import ArmyDetails, ArmySighting, Source

Pause = Literal["enemy", "hemmed_in", "no_way", "load", "queue", "height", "waiting", "pondering"]
STUCK: tuple[Pause, ...] = "enemy", "hemmed_in", "no_way", "load"  # until it has new orders
Illness = Literal["hunger", "thirst", "height", "exhaustion", "cold"]
Cover = Literal["open", "camp", "walls"]
OfficerFate = Literal["killed", "captured", "defected"]
LetterFate = Literal["in_person", "arrived", "too_late", "taken", "not_found", "riding"]


class Who(Struct, frozen=True, array_like=True, gc=False):
    id: int  # an army's or a hold's
    side: str
    name: str
    cell: Cell


class Event(Struct, frozen=True, array_like=True, tag=True, gc=False):
    """News stops the days, and is worth a courier. A card shows only with the dice."""

    weight: ClassVar[Literal["news", "note", "card"]] = "news"
    day: int
    who: Who


class MinorEvent(Event, frozen=True):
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


class Straggled(MinorEvent, frozen=True):
    men: int
    dashed: int  # effort beyond the day's march


class Sickened(MinorEvent, frozen=True):
    men: int
    cause: Illness


class Died(MinorEvent, frozen=True):
    men: int
    cause: Illness


class Deserted(MinorEvent, frozen=True):
    men: int


class PortersSent(MinorEvent, frozen=True):
    carrier: str
    count: int
    grain: int


class GrainLeft(MinorEvent, frozen=True):
    """There was no room for it."""

    grain: int


class LineCut(Event, frozen=True):
    at: Cell


class LineOpened(MinorEvent, frozen=True):
    store: HoldingId


class LineRaided(MinorEvent, frozen=True):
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


class Found(MinorEvent, frozen=True):
    secret: Literal["spring", "path"]
    cells: tuple[Cell, ...]


class Volunteered(Event, frozen=True):
    """Volunteers have begun a new squad."""

    squads: int  # that it now has


class Hindered(Event, frozen=True):
    """An officer who has been set to work can do it no longer."""

    name: str
    lacks: messages.Message


class Wounded(Event, frozen=True):
    """An officer, at his work or in battle."""

    name: str
    laid_up: bool


class Mended(MinorEvent, frozen=True):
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
    ending: Ending
    turns: int
    ours: Losses
    theirs: Losses
    left_out: int  # men for whom the road had no room


class Regathered(MinorEvent, frozen=True):
    roll: Roll
    men: int
    home: int
    bandits: int


class Nerve(MinorEvent, frozen=True):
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
    """Of a hold. `who` gives the side that lost it. If it has fallen to nobody, it revolted."""

    to: str


class Rumoured(MinorEvent, frozen=True):
    """Word that a town has passed between others. `who` gives the side that lost it."""

    to: str


class NearsVictory(Event, frozen=True):
    """Of the side of `who`, by the towns that it is known to hold."""

    towns: int
    needed: int


class Burned(Event, frozen=True):
    name: str
    grain: int


class Organised(MinorEvent, frozen=True):
    chore: Chore | Join
    count: int  # men, as a rule
    coin: int
    unasked: bool = False  # a trusted commander's own idea


class Refused(Event, frozen=True):
    chore: Chore | Join
    why: messages.Message
    unasked: bool = False  # a trusted commander's own idea, of which nobody else need hear


class Detached(MinorEvent, frozen=True):
    army: ArmyId
    task: Task


class Joined(MinorEvent, frozen=True):
    """Another army has become part of it."""

    army: ArmyId
    name: str


class Dissolved(Event, frozen=True):
    pass


class OfficerLost(Event, frozen=True):
    officer: PersonId
    name: str
    fate: OfficerFate
    successor: str = ""


class Accounts(MinorEvent, frozen=True):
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
    """What came of a letter that `who` wrote. It is for the debrief: no commander is told."""

    weight = "card"
    to: ArmyId
    given: int
    serial: int
    commands: tuple[Command, ...]
    fate: LetterFate
    at: Cell
    ready: int = 0  # the day by which its reader had grasped it
    reader: str = ""  # as its writer knew him


class NotFound(Event, frozen=True):
    army: ArmyId
    name: str


class RiderTaken(MinorEvent, frozen=True):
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


class Ployed(Event, frozen=True):
    """It has tried a ploy. `amount` is grain burned, men lost, or percent of towers built."""

    ploy: PloyKind
    enemy: str
    roll: Roll
    worked: bool
    amount: int = 0


class Harried(Event, frozen=True):
    """An enemy has tried one on it, of a kind that shows."""

    ploy: PloyKind
    enemy: str
    worked: bool
    amount: int = 0


class Intends(MinorEvent, frozen=True):
    """A trusted commander has chosen what to take or guard."""

    at: Cell
    takes: bool


class Raised(MinorEvent, frozen=True):
    """A new army, that no other detached."""

    task: Task
    men: int


class SeasonBegan(MinorEvent, frozen=True):
    """Known to all."""

    season: str


# The rest are affairs of state. Each goes to the lord of `who`'s side, from `who`'s cell.


class Petitioned(Event, frozen=True):
    petition: Petition


class Settled(MinorEvent, frozen=True):
    petition: Petition
    choice: str
    worked: bool
    lapsed: bool  # no answer came


class Thwarted(Event, frozen=True):
    decree: Decree
    why: messages.Message


class Decreed(MinorEvent, frozen=True):
    """A decree that needs no more telling has been carried out."""

    decree: Decree
    name: str  # of the officer or the place
    coin: int


class Built(MinorEvent, frozen=True):
    building: str


class Summoned(Event, frozen=True):
    roll: Roll  # the town's; it yields on a failure


class Truce(Event, frozen=True):
    treaty: Treaty
    reason: Reason


class Alliance(Event, frozen=True):
    """Everyone hears of it in time."""

    treaty: Treaty
    reason: Reason


class Tribute(Event, frozen=True):
    treaty: Treaty
    reason: Reason


class Submission(Event, frozen=True):
    """Known to all. `who` gives the side that submits."""

    to: str
    reason: Reason


class Rebuffed(Event, frozen=True):
    by: str
    terms: Terms
    reason: Reason


class TruceEnded(Event, frozen=True):
    treaty: Treaty


class WordBroken(Event, frozen=True):
    """Everyone hears of it in time. `who` gives the side that broke it."""

    victim: str


class Plot(Event, frozen=True):
    """A letter has come into his hands, in which one lord asks another to make war on him."""

    plotter: str
    other: str  # empty if it names none


class Forgery(Event, frozen=True):
    """A false letter has been planted. Its reader is told only if he saw through it."""

    forger: str
    reader: str
    believed: bool


class Reputed(MinorEvent, frozen=True):
    """What is now said of the lord of `who`'s side. Everyone hears it in time."""

    repute: int
    change: int


class CaptiveEvent(Event, frozen=True):
    """Both lords hear of it."""

    name: str
    captor: str
    home: str


class WonOver(CaptiveEvent, frozen=True):
    roll: Roll


class Ransom(CaptiveEvent, frozen=True):
    coin: int


class Freed(CaptiveEvent, frozen=True):
    pass


class Executed(CaptiveEvent, frozen=True):
    pass


MarchEvent = Played | Arrived | Halted | Straggled | Sickened | Died | Deserted
SupplyEvent = (
    PortersSent | GrainLeft | LineCut | LineOpened | LineRaided | StoreLost | RunningOut | Starving
    | Parched | Found | Burned
)  # fmt: skip
EnemyEvent = (
    Sighted | Standoff | Slipped | Informed | DepotFound | RiderTaken | Intercepted | ScoutBack
    | SideFell | Rumoured | NearsVictory
)  # fmt: skip
BattleEvent = Fought | Regathered | Nerve | Surrendered | Yielded | Besieged | Took | Fell
ArmyEvent = Organised | Refused | Detached | Joined | Volunteered | Dissolved | Accounts
OfficerEvent = Hindered | Wounded | Mended | OfficerLost
LetterEvent = Forgot | Delivered | Posted | NotFound | Message
FrontEvent = Ployed | Harried | Intends | Raised | SeasonBegan
CourtEvent = Petitioned | Settled | Thwarted | Decreed | Built | Summoned | Reputed
TreatyEvent = (
    Truce | Alliance | Tribute | Submission | Rebuffed | TruceEnded | WordBroken | Plot | Forgery
)
FateEvent = WonOver | Ransom | Freed | Executed
StateEvent = CourtEvent | TreatyEvent | FateEvent
FieldEvent = (
    MarchEvent | SupplyEvent | EnemyEvent | BattleEvent | ArmyEvent | OfficerEvent | LetterEvent
    | FrontEvent
)  # fmt: skip
AnyEvent = FieldEvent | StateEvent
# All that have a `roll`.
Rolled = Played | Nerve | Surrendered | Took | Regathered | Ployed | Summoned | WonOver
