"""A card as it is laid face down: which one, and at what."""

from msgspec import Struct

from ...base.grid import Cell, Facing
from ...base.ids import UnitId


class Spend(Struct, frozen=True, array_like=True):
    """Points of Energy declared before the roll."""

    power: int = 0
    speed: int = 0
    precision: int = 0

    @property
    def points(self) -> int:
        return self.power + self.speed + self.precision


NO_SPEND = Spend()


class Card(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    path: tuple[Cell, ...] = ()
    target: UnitId | None = None
    facing: Facing | None = None
    formation: str | None = None
    spend: Spend = NO_SPEND
