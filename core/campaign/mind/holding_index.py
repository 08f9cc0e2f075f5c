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
            if old.id != new.id or old.cell != new.cell or old.kind != new.kind:
                self._rebuild(side)
                return
            if old.side == new.side and (old.militia > 0) == (new.militia > 0):
                if self.at.get(new.cell) is old:
                    self.at[new.cell] = new
            elif new.kind != "depot" and self.at.get(new.cell) is old:
                self._change_hands(old, new)
            else:
                self._rebuild(side)
                return

    def _change_hands(self, old: Holding, new: Holding) -> None:
        cell, side = new.cell, self._side
        self.at[cell] = new
        self.barred = self.barred | {cell} if new.bars(side) else self.barred - {cell}
        if old.side == side:
            self._own.remove(cell)
        if new.side == side:
            self._own.append(cell)
            self._sorted_from = None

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
