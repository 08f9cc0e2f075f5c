"""What one pair of eyes takes in."""

from typing import Literal

from ...base.grid import Cell
from ...base.ids import NOBODY, Side, UnitId
from ...base.records import Record
from ...rules.battle import LightName
from ...rules.schema import Cause
from ...rules.troops import Kit, OfficerRule
from ..formulas.condition import UnitCondition
from ..formulas.sight import Viewshed


class Soldier(Record, frozen=True, array_like=True, gc=False):
    number: int
    life: int
    breath: int
    kit: Kit
    officer: OfficerRule | None = None  # a named man


class Sighting(UnitCondition, frozen=True):
    """A unit as it looked in one round. Of an enemy, only what shows."""

    id: UnitId = NOBODY
    side: Side = "red"
    round: int = 0
    moving: bool = False
    cause: Cause | None = None  # of stragglers
    parent: UnitId = NOBODY  # the squad that stragglers came from, or a courier's sender
    wait: int = 0
    until: int = 0  # the round at which its bout or its lull ends


class Control(Record, frozen=True, array_like=True):
    """Who holds an objective that can win him the battle, and for how many turns he has."""

    holder: Side
    turns: int


class Observation(Record, frozen=True, gc=False):
    round: int
    light: LightName
    friends: list[Sighting]
    enemies: list[Sighting]
    sight: Viewshed


Ending = Literal["broken", "objective", "surrender", "withdrawn", "time", "goal", "points"]


class Verdict(Record, frozen=True):
    winner: Side | None
    ending: Ending
    place: Cell | None = None  # of the objective that decided it
    goal: int | None = None  # the index of the goal that did


class Casualties(Record):
    """What became of an army's men and their experience."""

    men: int = 0
    dead: int = 0
    dead_fleeing: int = 0
    captured: int = 0
    left: int = 0
    experience: int = 0
    experience_gained: int = 0
    experience_lost: int = 0
    orders: int = 0
    delivered: int = 0
    delay: int = 0  # rounds, summed over the delivered orders
