"""One man's life in a campaign. He knows all that is here, so the same types serve for his view."""

from typing import Literal

from msgspec import Struct

from ...base.grid import Cell
from ...characters.character import Character
from ...rules.careers import COMMONER, Circumstance, Fate, Trigger
from ...rules.rolls import Roll
from ..formulas.forces import ArmyId, HoldingId, PersonId
from .orders import Choose, Order

AnnalKind = Literal[
    "born", "episode", "enlisted", "rank", "demoted", "victory", "defeat", "took", "struck_down",
    "maimed", "captured", "sworn", "mourned", "lord_fell", "succeeded", "end",
]  # fmt: skip


class Names(Struct, frozen=True, array_like=True):
    """Who and what an episode's text may speak of."""

    name: str = ""
    lord: str = ""
    side: str = ""
    place: str = ""
    rival: str = ""  # another side
    friend: str = ""
    foe: str = ""


class Annal(Struct, frozen=True, array_like=True):
    """A line of his biography."""

    day: int
    kind: AnnalKind
    names: Names
    number: int = 0  # a rank
    key: str = ""  # of an episode: its name, the choice's and the outcome's, with dots between


class Occasion(Struct, frozen=True, array_like=True):
    """An episode that waits for his choice."""

    episode: str
    until: int


class Result(Struct, frozen=True, array_like=True):
    """What came of his last choice."""

    day: int
    episode: str
    choice: str
    success: bool
    names: Names
    roll: Roll | None = None


class Career(Struct, omit_defaults=True):
    seat: str  # his own side, which lies dormant while he serves another
    person: PersonId
    army: ArmyId  # that he commands or serves in
    cell: Cell
    lord: str = ""  # the side that he serves
    commands: bool = True
    squad: int = 0
    rank: int = COMMONER
    highest: int = COMMONER
    merit: int = 0
    work: int = 0  # the worth of his work that is not yet merit
    favour: int = 0
    since: int = 1  # the day on which he came to this rank

    names: Names = Names()
    rival: str = ""  # the side that holds him captive, or else the nearest other
    circumstances: tuple[Circumstance, ...] = ()
    due: list[Trigger] = []
    occasion: Occasion | None = None
    fight: Choose | None = None  # the choice that a skirmish is to settle
    result: Result | None = None
    played: dict[str, int] = {}  # the day on which each episode last was
    chosen: int = 0  # the day of his last choice
    dutiful: int = 0  # and of his last duty
    reviewed: int = 0  # and on which his lord last weighed him
    news: int = 0

    bound: HoldingId = 0  # the town that he is walking to
    charge: Order | None = None  # a general's last from his lord
    wilful: int = 0  # the day since which he has gone against his orders
    won: int = 0  # the day of his last success in the field

    sworn: list[Character] = []  # who follow him, until he has an army to make them officers of
    foes: list[str] = []
    betrayed: list[str] = []  # sides
    annals: list[Annal] = []
    battles: int = 0
    choices: int = 0
    fate: Fate | None = None
    ended: int = 0
