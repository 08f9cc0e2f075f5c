"""The holds that one commander knows of, sorted for his decisions and kept from day to day."""

from itertools import compress
from operator import is_not

from ...base.grid import Cell, distance
from ..formulas.forces import Holding, HoldingId


class HoldingIndex:
    """It is never saved: `update` makes it just what it would be if it were built afresh.

    New word of a hold comes as a new `Holding`, so one that is the same object has not changed.
    """

    def __init__(self) -> None:
        self._side = ""
        self._known: list[Holding] = []
        self.at: dict[Cell, Holding] = {}  # without ruins
        self.barred: frozenset[Cell] = frozenset()
        self.depots: list[Cell] = []
        self._own: list[Cell] = []
        self._sorted_from: Cell | None = None

    def update(self, side: str, holds: dict[HoldingId, Holding]) -> None:
        before, known = self._known, list(holds.values())
        self._known = known
        if side != self._side or len(known) != len(before):
            self._rebuild(side)
            return
        for nth in compress(range(len(known)), map(is_not, known, before)):
            old, new = before[nth], known[nth]
            if not _is_sorted_alike(old, new):
                self._rebuild(side)
                return
            if self.at.get(new.cell) is old:
                self.at[new.cell] = new

    def _rebuild(self, side: str) -> None:
        self._side, self._sorted_from = side, None
        self.at = at = {hold.cell: hold for hold in self._known if not hold.ruined}
        self.barred = frozenset([cell for cell, hold in at.items() if hold.bars(side)])
        self.depots = [cell for cell, hold in at.items() if hold.kind == "depot"]
        self._own = [cell for cell, hold in at.items() if hold.side == side]

    def own(self, start: Cell) -> list[Holding]:
        """Nearest first."""
        at = self.at
        if start != self._sorted_from:
            self._own.sort(key=lambda cell: (distance(cell, start), at[cell].id))
            self._sorted_from = start
        return [at[cell] for cell in self._own]


def _is_sorted_alike(old: Holding, new: Holding) -> bool:
    same_place = old.id == new.id and old.cell == new.cell and old.kind == new.kind
    return same_place and old.side == new.side and (old.militia > 0) == (new.militia > 0)
