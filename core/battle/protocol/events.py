"""What happened, as facts. The screen makes the sentences."""

from typing import ClassVar, Literal

from msgspec import Struct

from ...base.grid import Cell
from ...base.ids import Side, UnitId
from ...base.messages import Message, message
from ...rules.battle import LightName
from ...rules.rolls import Roll
from ...rules.schema import Cause, Role
from .cards import NO_SPEND, Spend
from .orders import Order

Pause = Literal[
    "blocked", "no-way", "melee", "enemy", "charged", "waiting", "disordered", "chasing",
    "lost", "pondering", "routed", "unable", "luring", "not-drawn", "puzzled",
]  # fmt: skip
Waste = Literal[
    "engaged", "interrupted", "gone", "out-of-reach", "parried", "tied", "fallen", "foiled",
    "unmatched",
]  # fmt: skip
Reforming = Literal["march", "threatened", "back"]
Fate = Literal["killed", "captured", "left", "defected"]
# What cost a squad morale. Each is also a purpose of the dice, so it differs from all the others.
Loss = Literal[
    "blows_front", "blows_flank", "blows_rear", "missiles", "charge", "failed_charge", "ambush",
    "men_killed", "leader_fell", "commander_fell", "champion_fell", "fleeing_friends",
    "friends_broke", "falling_back", "encircled", "camp_lost", "army_collapsed", "outfought",
    "outguessed", "fear", "weariness", "thirst", "bad_news",
]  # fmt: skip
# Why an order that reached a unit was not taken. The words are in data/text/en/declined.toml.
Declined = Literal["in_melee", "in_flight", "no_leader", "later_order", "chiefs_order"]


class Who(Struct, frozen=True, array_like=True, gc=False):
    """Enough about a unit to speak of it, even to someone who has never seen it."""

    id: UnitId
    side: Side
    role: Role
    troop: str
    cell: Cell


NOBODY_IN_PARTICULAR = Who(0, "red", "prop", "", (0, 0))  # for the light and the weather


class Event(Struct, frozen=True, tag=True, gc=False):
    round: int
    who: Who

    # Whether all the field learns of it, those who see the unit, or only such of its own side.
    known_to: ClassVar[Literal["all", "witnesses", "friends"]] = "witnesses"
    # Whether it belongs on the ladder, in the log, or in the log and stops "until news".
    weight: ClassVar[Literal["card", "note", "news"]] = "note"


class News(Event, frozen=True):
    weight = "news"


class Played(Event, frozen=True):
    """A card turned over."""

    card: str
    roll: Roll
    speed: int
    wasted: Waste | None = None
    spend: Spend = NO_SPEND
    weight = "card"


class Clash(Event, frozen=True):
    """One round's exchange between two engaged squads. If anyone won it, `who` did."""

    foe: Who
    roll: Roll
    foe_roll: Roll
    outcome: Literal["won", "both-hit", "even"]
    charge: Literal["landed", "repulsed"] | None
    hits: int
    dead: int
    weight = "card"


class Battered(Event, frozen=True):
    """A squad's attempt on a gate or the like."""

    roll: Roll
    damage: int
    weight = "card"


class UnderShot(Event, frozen=True):
    hits: int
    dead: int
    weight = "card"


class Pushed(Event, frozen=True):
    weight = "card"


class CutDown(Event, frozen=True):
    """Pursuers struck at fugitives."""

    chance: int  # percent, of escaping each blow
    dead: int
    captured: int
    escaped: int = 0
    gave_up: int = 0  # of the captured, those who yielded in a body, with no roll to escape
    weight = "card"


class Engaged(News, frozen=True):
    """`who` came into contact, and the enemy is on this side of it."""

    foe: Who
    aspect: int


class Lull(News, frozen=True):
    """A bout is over, and `who` stands apart from its foes."""

    known_to = "friends"


class PressedOn(Event, frozen=True):
    """`who` denied a shaken enemy his lull."""


class Showdown(Event, frozen=True):
    """Two cards of a lull, turned over. If either won, that of `who` did."""

    foe: Who
    card: str
    foe_card: str
    roll: Roll
    foe_roll: Roll
    won: bool
    aside: bool = False  # a card that was meant for another only kept this one off


class Relieved(Event, frozen=True):
    """`who` came out of a fight, and a friend took its place."""

    friend: Who
    known_to = "friends"


class BrokeOff(News, frozen=True):
    """`who` got clear of a fight."""


class Commanded(Event, frozen=True):
    """A commander's own card, turned over."""

    card: str
    roll: Roll
    wasted: Waste | None
    target: Who | None = None
    amount: int = 0  # of morale restored, rounds lost, leaders read or wounds taken


class Challenged(Event, frozen=True):
    """The best men of two squads fought. If either won, that of `who` did."""

    foe: Who
    name: str
    foe_name: str
    roll: Roll
    foe_roll: Roll
    won: bool


class MindRead(Event, frozen=True):
    """What a commander has made out of the leader of the enemy `who`."""

    temper: str | None
    card: str | None  # that lies face down for the next bout
    goal: Cell | None


class Reformed(Event, frozen=True):
    """A leader changed formation unbidden."""

    formation: str
    why: Reforming
    known_to = "friends"


class Ambushed(News, frozen=True):
    pass


class Nerve(Event, frozen=True):
    """A squad held out when it might have broken, or fallen into disorder."""

    rolls: tuple[Roll, ...]
    weight = "card"


class Wavering(News, frozen=True):
    pass


class Broke(News, frozen=True):
    rolls: tuple[Roll, ...]
    losses: tuple[tuple[Loss, int], ...]  # the largest first


class Surrendered(News, frozen=True):
    men: int
    rolls: tuple[Roll, ...]


class Disordered(Event, frozen=True):
    rounds: int
    rolls: tuple[Roll, ...]


class Straggled(Event, frozen=True):
    cause: Cause
    men: int
    known_to = "friends"


class Rallied(News, frozen=True):
    men: int
    roll: Roll


class Rejoined(Event, frozen=True):
    men: int
    known_to = "friends"


class LeaderFell(News, frozen=True):
    name: str
    successor: str | None
    known_to = "friends"


class Promoted(Event, frozen=True):
    level: int
    skill: str | None = None  # that he has learned with it
    known_to = "friends"


class Collapsed(Event, frozen=True):
    """An engine fell apart while being assembled."""

    rounds: int


class Wounded(Event, frozen=True):
    life: int
    breath: int


class Gone(News, frozen=True):
    """A unit is no longer on the field."""

    fate: Fate
    card: str | None = None  # whose lasting effect killed a figure


class DuelWon(News, frozen=True):
    foe: Who


class Spotted(Event, frozen=True):
    """A scout or a watchdog found `who` in hiding."""

    weight = "card"


class ObjectiveTaken(News, frozen=True):
    """Its holder lights a beacon there, so nobody loses to a count that he could not know of."""

    index: int
    known_to = "all"


class ObjectiveLost(News, frozen=True):
    index: int
    known_to = "all"


class CampLost(News, frozen=True):
    index: int
    known_to = "all"


class ArmyBroke(News, frozen=True):
    known_to = "all"


class LightFell(News, frozen=True):
    light: LightName
    known_to = "all"


class WeatherChanged(News, frozen=True):
    weather: str
    known_to = "all"


class GoalSettled(News, frozen=True):
    """A goal of the side of `who` is met, or never can be."""

    index: int
    met: bool
    known_to = "all"


class Announced(News, frozen=True):
    """One of the scenario's events has come about. Only commanders who are told of it know."""

    name: str
    text: str
    known_to = "friends"


class Reinforced(News, frozen=True):
    """`who` has come on to the field, or over from the enemy."""

    men: int
    defected: bool
    known_to = "friends"


class Wearied(News, frozen=True):
    """The long day has left `who` shaken."""

    thirsty: bool


class Scouted(News, frozen=True):
    """What has been made out of the enemy's commander in chief."""

    temper: str
    intelligence: int


class Drummed(Event, frozen=True):
    signal: int
    known_to = "friends"


class Delivered(Event, frozen=True):
    """An order reached `who`. With a refusal, it was not taken."""

    sender: UnitId
    serial: int
    refusal: Declined | None
    known_to = "friends"


class Undelivered(News, frozen=True):
    """A courier came back without having found `who`."""

    serial: int
    known_to = "friends"


class Intercepted(News, frozen=True):
    """`who` took an enemy courier alive, and read his letter."""

    order: Order
    bound_for: Cell
    known_to = "friends"


class Sighted(News, frozen=True):
    """The enemy `who` is new to the officer who noted this."""

    men: int


class Paused(Event, frozen=True):
    reason: Pause
    known_to = "friends"


class Arrived(News, frozen=True):
    known_to = "friends"


AnyEvent = (
    Played | Clash | Battered | UnderShot | Pushed | CutDown | Engaged | Ambushed | Nerve
    | Wavering | Broke | Surrendered | Disordered | Straggled | Rallied | Rejoined | LeaderFell
    | Promoted | Collapsed | Wounded | Gone | DuelWon | Spotted | ObjectiveTaken | CampLost
    | ObjectiveLost | ArmyBroke | LightFell | Drummed | Delivered | Undelivered | Intercepted
    | Sighted | Paused | Arrived | Lull | PressedOn | Showdown | Relieved | BrokeOff | Commanded
    | Challenged | MindRead | Reformed | WeatherChanged | GoalSettled | Announced | Reinforced
    | Wearied | Scouted
)  # fmt: skip
OfTheDay = WeatherChanged | GoalSettled | Announced | Reinforced | Wearied | Scouted
OfTheFight = (
    Lull | PressedOn | Showdown | Relieved | BrokeOff | Commanded | Challenged | MindRead | Reformed
)
NerveTest = Nerve | Broke | Surrendered | Disordered
Diceless = (
    UnderShot | Pushed | CutDown | Engaged | Ambushed | Wavering | Straggled | Rejoined
    | LeaderFell | Promoted | Collapsed | Wounded | Gone | DuelWon | Spotted | ObjectiveTaken
    | CampLost | ObjectiveLost | ArmyBroke | LightFell | Drummed | Delivered | Undelivered
    | Intercepted | Sighted | Paused | Arrived | Lull | PressedOn | Relieved | BrokeOff
    | MindRead | Reformed | OfTheDay
)  # fmt: skip


def why_declined(code: Declined) -> Message:
    return message(f"declined.{code}")


def on_the_ladder(event: AnyEvent) -> bool:
    """Of the events that weigh as cards. Blows that all missed count only towards luck."""
    if type(event) is CutDown:
        return bool(event.dead or event.captured)
    return event.who.role != "courier"
