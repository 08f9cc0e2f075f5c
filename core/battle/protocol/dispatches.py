"""What couriers carry, and what a commander is told before the battle."""

from typing import Literal

from ...base.grid import Cell, Facing, distance
from ...base.ids import NOBODY, Side, UnitId
from ...base.messages import Text
from ...base.records import Record
from ...rules.battle import Eyes, LightName, Post
from ...rules.schema import Role
from ..formulas.battle_map import BattleMap
from .events import AnyEvent, Pause
from .orders import Order
from .sightings import Sighting, Soldier

Plan = Literal["attack", "defend"]
GoalKind = Literal["delay", "reach", "escape", "take", "protect"]
# What the computer means to do this turn.
Intent = Literal[
    "flee", "pursue", "withdraw", "fight", "commit_reserve", "keep_reserve", "hold", "advance",
    "search",
]  # fmt: skip


class Letter(Record, frozen=True):
    """An order on its way, with a sketch of the ground and of whom it concerns."""

    sender: UnitId
    serial: int
    to: UnitId
    order: Order
    given: int
    from_chief: bool
    map: BattleMap
    sightings: tuple[Sighting, ...]


class UnitStatus(Record, frozen=True):
    """What a leader says of his own unit."""

    unit: UnitId
    round: int
    order: Order
    given: int  # the round in which that order was given
    passed: int  # waypoints
    done: bool
    pause: Pause | None
    follows: UnitId
    roster: tuple[Soldier, ...]
    experience: int


class Report(Record, frozen=True):
    author: UnitId
    round: int
    map: BattleMap
    sightings: tuple[Sighting, ...]
    events: tuple[AnyEvent, ...]
    statuses: tuple[UnitStatus, ...] = ()


class Posting(Record, frozen=True):
    """A unit's place in its army."""

    id: UnitId
    label: str
    name: str
    role: Role
    superior: UnitId
    led: bool = True
    follows: UnitId = NOBODY
    spirit: int = 100  # the morale that it was mustered with


class Objective(Record, frozen=True):
    name: str
    cell: Cell
    radius: int
    turns: int
    side: Side | None
    camp: Side | None
    points: int = 0  # for whoever holds it when time runs out

    def covers(self, cell: Cell) -> bool:
        return distance(cell, self.cell) <= self.radius

    def counts_for(self, side: Side | None) -> bool:
        """Whether holding it does that side any good, and so lights its beacon."""
        return side is not None and self.turns + self.points > 0 and self.side in (None, side)

    def won_by(self, side: Side | None) -> bool:
        """Whether holding it can win the battle for that side."""
        return side is not None and self.turns > 0 and self.side in (None, side)


class Goal(Record, frozen=True):
    """Something that a side may win by, apart from breaking the enemy or holding a place."""

    side: Side
    do: GoalKind
    place: int | None  # the index of an objective
    person: UnitId  # or his squad
    name: str  # his
    men: int
    turn: int
    points: int  # without any, meeting it wins at once


class Arrival(Record, frozen=True):
    """A squad that its commander expects."""

    name: str
    turn: int
    troop: str
    men: int
    cell: Cell


class ScenarioEvent(Record, frozen=True):
    """It comes about once, as the first turn opens in which all its conditions hold."""

    name: str
    side: Side | None
    turn: int = 0
    area: tuple[Cell, int] | None = None  # with its radius
    by: Side | None = None
    lost: UnitId = NOBODY
    losses: int = 0  # percent
    after: str | None = None
    delay: int = 0  # turns from its conditions to its effects
    message: str = ""
    told: tuple[Side, ...] = ()
    arrive: tuple[UnitId, ...] = ()
    defect: tuple[tuple[UnitId, UnitId], ...] = ()  # each squad, and its id in the other army
    morale: int = 0
    whom: tuple[UnitId, ...] = ()  # whose morale; if none, all of the side
    light: LightName | None = None
    weather: str | None = None


class SideDifficulty(Record, frozen=True):
    """A side's difficulty: whose eyes it has, how its orders travel, and its luck."""

    title: str  # empty for the umpire and for spectators
    eyes: Eyes
    post: Post
    delay: int
    bias: int
    assistant: bool


class Zone(Record, frozen=True):
    left: int
    top: int
    right: int
    bottom: int

    def holds(self, cell: Cell) -> bool:
        return self.left <= cell[0] <= self.right and self.top <= cell[1] <= self.bottom

    def gap(self, other: "Zone") -> int:
        """Cells from one to the other; 0 or less if they overlap."""
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.top - other.bottom, other.top - self.bottom)

    def cells(self) -> list[Cell]:
        rows, columns = range(self.top, self.bottom + 1), range(self.left, self.right + 1)
        return [(x, y) for y in rows for x in columns]


class Briefing(Record, frozen=True):
    title: Text
    text: Text
    side: Side
    names: dict[Side, str]
    homes: dict[Side, Facing]
    plan: Plan
    difficulty: SideDifficulty
    turn_rounds: int
    turns: int
    on_time: Side | None
    light: tuple[tuple[int, Literal["dusk", "night"]], ...]
    objectives: tuple[Objective, ...]
    army: dict[UnitId, Posting]
    men: int
    zone: Zone | None = None  # where he may place his units before the first round
    goals: tuple[Goal, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    foreseen: tuple[ScenarioEvent, ...] = ()  # the events that both sides know may come
    under_arms: dict[Side, int] = {}  # minutes, before the first turn
    hint: Text = ""
    history: Text = ""  # how it really ended

    def turn_of(self, round: int) -> int:
        return round // self.turn_rounds + 1
