"""Finds the armies and holds near a cell without going through them all."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from ...base.grid import Cell, distance
from ..formulas.forces import Army, Holding
from ..formulas.territory import Presence
from .state import CampaignWorld

T = TypeVar("T", Army, Holding)
_SHIFT = 4  # squares of 16 cells


class Buckets(Generic[T]):
    def __init__(self, things: Iterable[T]) -> None:
        self._squares: defaultdict[Cell, list[T]] = defaultdict(list)
        for thing in things:
            self.add(thing)

    def _square(self, thing: T) -> list[T]:
        return self._squares[thing.cell[0] >> _SHIFT, thing.cell[1] >> _SHIFT]

    def add(self, thing: T) -> None:
        self._square(thing).append(thing)

    def remove(self, thing: T) -> None:
        square = self._square(thing)
        square[:] = [each for each in square if each is not thing]

    def near(self, cell: Cell, reach: int) -> list[T]:
        """Nearest first, then by id: the order must not depend on how they came there."""
        x, y = cell
        found = [
            (gap, thing.id, thing)
            for across in range(x - reach >> _SHIFT, (x + reach >> _SHIFT) + 1)
            for down in range(y - reach >> _SHIFT, (y + reach >> _SHIFT) + 1)
            for thing in self._squares.get((across, down), ())
            if (gap := distance(thing.cell, cell)) <= reach
        ]
        return [thing for _, _, thing in sorted(found)]


class SpatialIndex:
    def __init__(self, world: CampaignWorld) -> None:
        self.world = world
        self.armies, self.holds = Buckets(world.armies.values()), Buckets(world.holds.values())
        self.hold_at = {hold.cell: hold for hold in world.holds.values()}
        self.seat_of = {hold.district: hold for hold in world.holds.values() if hold.district >= 0}

    def enemies(self, side: str, cell: Cell, reach: int) -> list[Army]:
        """Those with troops. An officer alone stands in nobody's way."""
        return [army for army in self.armies.near(cell, reach) if army.side != side and army.squads]

    def friends(self, side: str, cell: Cell, reach: int) -> list[Army]:
        return [army for army in self.armies.near(cell, reach) if army.side == side and army.squads]

    def own_hold(self, army: Army) -> Holding | None:
        hold = self.hold_at.get(army.cell)
        return hold if hold and hold.side == army.side else None


def presences(armies: Iterable[Army]) -> list[Presence]:
    return [Presence(army.id, army.cell, army.fit) for army in armies]
