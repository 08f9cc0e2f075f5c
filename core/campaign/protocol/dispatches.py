"""What a campaign's couriers carry, and what a lord is told before it begins."""

from typing import Literal

from msgspec import Struct

from ...battle.protocol.dispatches import SideDifficulty
from ...characters.character import Character
from ..formulas.forces import Army, ArmyId, Holding, HoldingId
from .events import AnyEvent, Pause
from .orders import Command, Order, Task
from .sightings import ArmySighting, OfficerStatus


class ArmyStatus(Struct, frozen=True):
    """What a commander says of his own army."""

    force: Army
    orders: tuple[Order, ...] = ()
    doing: Task | None = None  # what he made of them that day
    pause: Pause | None = None
    serial: int = 0  # of the last letter that he had from his lord
    front: ArmyId = 0  # whose orders he takes besides
    people: tuple[OfficerStatus, ...] = ()  # only where a person will read of them

    @property
    def commander(self) -> Character | None:
        return next((e.character for e in self.people if e.id == self.force.commander), None)


class Letter(Struct, frozen=True, tag=True):
    """Commands for one army, with what the sender knows of the country round it."""

    sender: ArmyId
    from_chief: bool
    given: int
    serial: int
    commands: tuple[Command, ...]
    armies: tuple[ArmySighting, ...]
    holds: tuple[Holding, ...]
    coin: int
    statuses: tuple[ArmyStatus, ...] = ()  # of the armies of a front
    commission: int = 0  # the day on which a front's commander was given it


class Report(Struct, frozen=True, tag=True):
    day: int
    status: ArmyStatus | None  # None from a town, a scout, or what is left of an army
    armies: tuple[ArmySighting, ...]
    holds: tuple[Holding, ...]
    events: tuple[AnyEvent, ...]


class Goal(Struct, frozen=True):
    """A way to win. All that it names must be so at once."""

    side: str | None  # None for any
    holds: tuple[HoldingId, ...] = ()
    share: int = 0  # percent of the towns
    men: int = 0  # under arms


class CampaignBriefing(Struct, frozen=True):
    title: str
    text: str
    names: dict[str, str]  # of the sides
    plan: Literal["attack", "defend"]
    means: SideDifficulty
    days: int
    on_time: str | None
    breaks: int  # a side is beaten with no more than this percent of its men; 0 never is
    goals: tuple[Goal, ...]
    towns: int  # how many there are
    dates: tuple[tuple[int, str], ...] = ()  # what he knows is coming, earliest first
