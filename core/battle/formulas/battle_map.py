"""A map of the field, whole or in part. The truth is simply a map with no blanks."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...base.grid import Cell, Facing


class BattleMap:
    """Two bytes a cell, terrain symbol then height level, both 0 where unexplored.

    They are kept in one integer, so that merging what two men have seen is a single OR.
    """

    def __init__(self, width: int, height: int, rise: int, bits: int = 0) -> None:
        self.width = width
        self.height = height
        self.rise = rise  # metres a level
        self.bits = bits

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, BattleMap) and self.bits == other.bits and self.width == other.width
        )

    def __hash__(self) -> int:
        return hash(self.data)

    @cached_property
    def data(self) -> bytes:
        return self.bits.to_bytes(2 * self.width * self.height, "little")

    def layers(self) -> NDArray[np.uint8]:
        """Indexed [y, x, 0] for terrain and [y, x, 1] for level."""
        return np.frombuffer(self.data, np.uint8).reshape(self.height, self.width, 2)

    def as_plain(self) -> tuple[int, int, int, bytes]:
        return self.width, self.height, self.rise, bytes(self.data)

    @classmethod
    def from_plain(cls, plain: tuple[int, int, int, bytes]) -> "BattleMap":
        width, height, rise, cells = plain
        return cls(width, height, rise).redrawn(cells)

    def redrawn(self, data: bytes) -> "BattleMap":
        return BattleMap(self.width, self.height, self.rise, int.from_bytes(data, "little"))

    def blank(self) -> "BattleMap":
        return BattleMap(self.width, self.height, self.rise)

    def merged(self, other: "BattleMap") -> "BattleMap":
        if other is self:
            return self
        bits = self.bits | other.bits
        if bits == self.bits:
            return self
        return other if bits == other.bits else BattleMap(self.width, self.height, self.rise, bits)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def clamp(self, cell: Cell) -> Cell:
        return min(max(cell[0], 0), self.width - 1), min(max(cell[1], 0), self.height - 1)

    def tile(self, cell: Cell) -> int:
        return self.data[2 * (cell[1] * self.width + cell[0])]

    def metres(self, cell: Cell) -> int:
        return self.data[2 * (cell[1] * self.width + cell[0]) + 1] * self.rise

    def strange_near(self, cell: Cell) -> bool:
        """Whether the cell or any beside it is unexplored."""
        left, right = 2 * max(0, cell[0] - 1), 2 * min(self.width, cell[0] + 2)
        for y in range(max(0, cell[1] - 1), min(self.height, cell[1] + 2)):
            if 0 in self.data[2 * y * self.width + left : 2 * y * self.width + right : 2]:
                return True
        return False

    def marked(self, cell: Cell, tile: int, metres: int) -> "BattleMap":
        """With one cell filled in, if it was unexplored."""
        if self.tile(cell) or not tile:
            return self
        pair = tile | (metres and metres // self.rise) << 8
        bits = self.bits | pair << 16 * (cell[1] * self.width + cell[0])
        return BattleMap(self.width, self.height, self.rise, bits)

    def rim(self, side: Facing) -> list[Cell]:
        """All the cells on one edge of the map."""
        length = self.height if side in ("west", "east") else self.width
        return [self.edge((n, n), side) for n in range(length)]

    def edge(self, cell: Cell, side: Facing) -> Cell:
        """The cell on that edge of the map, level with this one."""
        if side in ("west", "east"):
            return 0 if side == "west" else self.width - 1, cell[1]
        return cell[0], 0 if side == "north" else self.height - 1
