"""What the ground and the roads cost an army. Effort is counted in metres of level road."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from .grounds import GROUNDS
from .schema import Count, Data, Fault

Effort = Annotated[int, Meta(ge=0, le=200_000)]
Rate = Annotated[int, Meta(ge=10, le=5000)]


class ByGround(Data, frozen=True):
    plain: Rate
    hills: Rate
    mountain: Rate
    marsh: Rate
    desert: Rate
    forest: Rate


class Marching(Data, frozen=True, cache_hash=True):
    day: Annotated[int, Meta(ge=1000, le=200_000)]
    roads: tuple[Rate, Rate, Rate]
    ground: ByGround
    bank: Rate
    climb: Count
    descent: Count
    gentle: Count
    steep: Count
    crossing: tuple[Effort, Effort, Effort]
    ford: tuple[Effort, Effort, Effort]
    shunned: Effort

    def faults(self) -> Iterator[Fault]:
        yield from ()

    @property
    def rates(self) -> list[int]:
        """Percent of a level road's effort, in the order of GROUNDS; 0 where there is no way."""
        return [getattr(self.ground, name, 0) for name in GROUNDS]

    @property
    def least_rate(self) -> int:
        return min(*self.roads, *astuple(self.ground))
