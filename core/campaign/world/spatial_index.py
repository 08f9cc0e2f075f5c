"""Finds the armies and holds near a cell without going through them all."""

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
        self._squares: dict[Cell, list[T]] = {}  # none of them empty
        for thing in things:
            self.add(thing)

    def add(self, thing: T) -> None:
        self._squares.setdefault(_square_of(thing.cell), []).append(thing)

    def remove(self, thing: T) -> None:
        square = _square_of(thing.cell)
        if others := [each for each in self._squares.pop(square, ()) if each is not thing]:
            self._squares[square] = others

    def near(self, cell: Cell, reach: int) -> list[T]:
        """Nearest first, then by id: the order must not depend on how they came there."""
        x, y = cell
        left, right = x - reach >> _SHIFT, (x + reach >> _SHIFT) + 1
        top, bottom = y - reach >> _SHIFT, (y + reach >> _SHIFT) + 1
        if (right - left) * (bottom - top) > len(self._squares):
            squares = list(self._squares)
        else:
            squares = [
                (across, down) for across in range(left, right) for down in range(top, bottom)
            ]
        found: list[T] = []
        for square in squares:
            for thing in self._squares.get(square, ()):
                if distance(thing.cell, cell) <= reach:
                    found.append(thing)
        return _nearest_first(found, cell) if len(found) > 1 else found


def _square_of(cell: Cell) -> Cell:
    return cell[0] >> _SHIFT, cell[1] >> _SHIFT


def _nearest_first(things: list[T], cell: Cell) -> list[T]:
    return sorted(things, key=lambda thing: (distance(thing.cell, cell), thing.id))


class SpatialIndex:
    def __init__(self, world: CampaignWorld) -> None:
        self.world = world
        self.armies, self.holds = Buckets(world.armies.values()), Buckets(world.holds.values())
        self.hold_at = {hold.cell: hold for hold in world.holds.values()}
        self.seat_of = {hold.district: hold for hold in world.holds.values() if hold.district >= 0}
        self.partners: dict[str, list[str]] = {}
        self.note_treaties()

    def note_treaties(self) -> None:
        """After any change to them."""
        self.partners = {}
        for treaty in self.world.treaties:
            for side in treaty.sides:
                self.partners.setdefault(side, []).append(treaty.other(side))

    def at_war(self, side: str, other: str) -> bool:
        return side != other and (side not in self.partners or other not in self.partners[side])

    def strangers(self, side: str, cell: Cell) -> list[Army]:
        """Other sides' armies in that very cell, be there a truce or not."""
        return [army for army in self.armies.near(cell, 0) if army.side != side and army.squads]

    def enemies(self, side: str, cell: Cell, reach: int) -> list[Army]:
        """Those with troops. An officer alone stands in nobody's way."""
        found = []
        for army in self.armies.near(cell, reach):
            if army.squads and self.at_war(side, army.side):
                found.append(army)
        return found

    def friends(self, side: str, cell: Cell, reach: int) -> list[Army]:
        return [army for army in self.armies.near(cell, reach) if army.side == side and army.squads]

    def own_hold(self, army: Army) -> Holding | None:
        hold = self.hold_at.get(army.cell)
        return hold if hold and hold.side == army.side else None


def presences(armies: Iterable[Army]) -> list[Presence]:
    return [Presence(army.id, army.cell, army.fit) for army in armies]
