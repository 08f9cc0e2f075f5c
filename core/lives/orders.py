"""What a player may tell a character to do."""

from msgspec import Struct

from ..rules.lives import AttributeName
from .character import Focus


class Bidding(Struct, frozen=True, tag_field="do", tag=str.lower, omit_defaults=True):
    pass


class Do(Bidding, frozen=True):
    """At once, in place of today's assignment. A meal takes no time."""

    action: str
    target: int | None = None  # whom to persuade


class Assign(Bidding, frozen=True):
    """His work from now on. With none he rests, or if `free` runs his own life."""

    action: str | None = None
    free: bool = False


class Buy(Bidding, frozen=True):
    item: str
    number: int = 1


class Sell(Bidding, frozen=True):
    item: str
    number: int = 1


class Upgrade(Bidding, frozen=True):
    attribute: AttributeName


class TakeUp(Bidding, frozen=True):
    """A new trade loses the old one's Efficiency and Quality; a new focus loses nothing."""

    trade: str
    focus: Focus = "both"


class Learn(Bidding, frozen=True):
    skill: str  # a squad skill


class Tell(Bidding, frozen=True):
    text: str
    about: int | None = None  # the entry of a deed of his
    public: bool = True  # or else for his own side alone


class Commend(Bidding, frozen=True):
    tale: int


LifeOrder = Do | Assign | Buy | Sell | Upgrade | TakeUp | Learn | Tell | Commend
