"""What a player may tell a character to do."""

from msgspec import Struct

from ..rules.characters import AttributeName
from .character import Focus


class TaggedOrder(Struct, frozen=True, tag_field="do", tag=str.lower, omit_defaults=True):
    pass


class Do(TaggedOrder, frozen=True):
    """At once, in place of today's assignment. A meal takes no time."""

    action: str
    target: int | None = None  # whom to persuade


class Assign(TaggedOrder, frozen=True):
    """His work from now on. With none he rests, or if `free` runs his own life."""

    action: str | None = None
    free: bool = False


class Buy(TaggedOrder, frozen=True):
    item: str
    number: int = 1


class Sell(TaggedOrder, frozen=True):
    item: str
    number: int = 1


class Upgrade(TaggedOrder, frozen=True):
    attribute: AttributeName


class TakeUp(TaggedOrder, frozen=True):
    """A new trade loses the old one's Efficiency and Quality; a new focus loses nothing."""

    trade: str
    focus: Focus = "both"


class Learn(TaggedOrder, frozen=True):
    skill: str  # a squad skill


class Tell(TaggedOrder, frozen=True):
    text: str
    about: int | None = None  # the entry of a deed of his
    public: bool = True  # or else for his own side alone
    manner: str | None = None  # the trait that he tells it for; words alone earn nothing


class Commend(TaggedOrder, frozen=True):
    tale: int


CharacterOrder = Do | Assign | Buy | Sell | Upgrade | TakeUp | Learn | Tell | Commend
