"""What a campaign's couriers carry, and what a lord is told before it begins."""

from typing import Literal

from msgspec import Struct

from ...base.grid import Cell
from ...base.messages import Text
from ...battle.protocol.dispatches import SideDifficulty
from ...characters.character import Character
from ..formulas.forces import Army, ArmyId, Holding, HoldingId
from .decrees import Decree
from .events import AnyEvent, Pause
from .orders import Command, Order, Task
from .petitions import Petition, Treaty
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
    aim: Cell | None = None  # what he means to take or guard, with a free hand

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
    treaties: tuple[Treaty, ...] = ()
    most_squads: int = 0  # that the realm can keep in one army


class Missive(Struct, frozen=True, tag=True):
    """A decree on its way. An envoy for a ransom bears the captive's petition instead."""

    given: int
    decree: Decree | None
    captive: Petition | None = None


class Report(Struct, frozen=True, tag=True):
    day: int
    status: ArmyStatus | None  # None from a town, a scout, or what is left of an army
    armies: tuple[ArmySighting, ...]
    holds: tuple[Holding, ...]
    events: tuple[AnyEvent, ...]
    districts: tuple[int, ...] = ()  # that a scout has ridden through


class Goal(Struct, frozen=True):
    """A way to win. All that it names must be so at once."""

    side: str | None  # None for any
    holds: tuple[HoldingId, ...] = ()
    share: int = 0  # percent of the towns
    men: int = 0  # under arms


class CampaignBriefing(Struct, frozen=True):
    title: Text
    text: Text
    names: dict[str, str]  # of the sides
    plan: Literal["attack", "defend"]
    means: SideDifficulty
    days: int
    on_time: str | None
    breaks: int  # a side is beaten with no more than this percent of its men; 0 never is
    goals: tuple[Goal, ...]
    towns: int  # how many there are
    dates: tuple[tuple[int, str], ...] = ()  # what he knows is coming, earliest first
    month: int = 0  # in which it begins; 0 if it has no seasons
    aim: Cell | None = None  # where he is told to look for the enemy
    province: int = 0  # the seed that drew it, if one did
    lives: tuple[str, ...] = ()  # the sides that are each one man's life
    outlaws: tuple[str, ...] = ()
    feuds: tuple[tuple[str, str], ...] = ()  # each lord, with the one whom he cannot forgive
