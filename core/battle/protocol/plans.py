"""A general's plan: where his line is to stand or strike, and each squad's part in it."""

from typing import Literal

from ...base.grid import Cell, Facing
from ...base.ids import NOBODY, UnitId
from ...base.records import Record
from ...rules.planning import PlanKind

Job = Literal[
    "line", "shot", "horse", "reserve", "wing", "bait", "hidden", "raider", "guard", "runner"
]  # fmt: skip
# Why he thought again.
Reason = Literal[
    "opening", "freed", "sighted", "moved", "beacon", "losses", "reinforced", "stalled",
    "time", "tidings", "shaken",
]  # fmt: skip


class Part(Record, frozen=True, array_like=True):
    job: Job
    post: (
        Cell  # where it waits; or, if it is `abreast`, cells ahead of and beside the line's middle
    )
    abreast: bool = False
    way: tuple[Cell, ...] = ()  # to its post
    onward: tuple[Cell, ...] = ()  # from its post, when its time comes


class BattlePlan(Record, frozen=True):
    kind: PlanKind
    place: Cell  # the middle of the line, or what it makes for
    facing: Facing
    parts: dict[UnitId, Part]
    marches: int | None  # the turn from which the line goes to the enemy, if it ever does
    eager: bool = False  # until then, whether it attacks those who come near
    prey: UnitId = NOBODY
    shift: int = 0  # cells to one side of the enemy's middle at which it aims
    watch: tuple[Cell, ...] = ()  # what it depends on, for the scouts


class Basis(Record, frozen=True, array_like=True):
    """What he believed when he last looked ahead."""

    round: int
    enemy: Cell | None  # the middle of their squads
    seen: int  # their men whom he had seen
    squads: int  # his own
    beacon: bool  # whether the enemy held an objective
    tidings: int  # the goals, sacked camps and squads of his own that he had heard of
    shaken: int  # enemy squads that looked so, out of any fight


class ChosenPlan(Record, frozen=True):
    plan: BattlePlan
    round: int
    reason: Reason
    prospects: tuple[tuple[PlanKind, int], ...]  # of each kind that he weighed, the best first
    basis: Basis
