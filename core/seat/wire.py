"""All that passes between a table and a seat. Views and orders are bytes here, of any game."""

from typing import Literal

from msgspec import Struct

from ..base.messages import Message

VERSION = 2
UMPIRE, WATCH = "umpire", "watch"

Span = Literal["round", "turn", "news"]


class Packet(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


# From a seat. Each gets an Answer. None names the seat that sends it: the table knows.


class Draft(Packet, frozen=True):
    now: int  # of the Sight that the orders were written on
    orders: bytes


class Commit(Packet, frozen=True):
    now: int
    orders: bytes
    span: Span


class TakeBack(Packet, frozen=True):
    pass


class Act(Packet, frozen=True):
    """An umpire's, in the game's own terms."""

    act: bytes


class Hurry(Packet, frozen=True):
    """The umpire has the turn played with whatever has been drafted."""

    now: int


class StandIn(Packet, frozen=True):
    """The umpire gives a seat to the computer, or back to its player."""

    seat: str
    holds: bool


class StopClock(Packet, frozen=True):
    stopped: bool


Request = Draft | Commit | TakeBack | Act | Hurry | StandIn | StopClock


class Hello(Struct, frozen=True):
    """Opens a connection from the host's own machine, where the user may take any seat."""

    version: int
    seat: str


# From the table.


class Welcome(Packet, frozen=True):
    kind: str  # of game, which picks the decoder and the page
    seat: str


class Sight(Packet, frozen=True):
    now: int
    view: bytes
    orders: bytes  # his own, drafted or sealed; what he sends afterwards is not echoed


class Presence(Struct, frozen=True):
    seat: str
    title: Message
    state: Literal["ready", "thinking", "away", "computer", "private"]  # private: not told
    orders: bytes = b""  # for the umpire alone


class Company(Packet, frozen=True):
    """Who is ready. It is empty for a seat that waits for news, to whom it would be news."""

    sealed: Span | None = None
    players: tuple[Presence, ...] = ()
    seconds: float | None = None  # on the turn clock
    ticking: bool = False


class Notice(Packet, frozen=True):
    text: Message


class Answer(Packet, frozen=True):
    refusal: Message | None = None
    data: bytes = b""


class Farewell(Packet, frozen=True):
    why: Message


Told = Welcome | Sight | Company | Notice | Answer | Farewell
