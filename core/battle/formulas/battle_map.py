"""A map of the field, whole or in part. The truth is simply a map with no blanks."""

from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from ...base.grid import Cell, Facing

_PLAIN = tuple[int, int, int, bytes]


def bits_of(flags: NDArray[np.bool_]) -> int:
    """One for each cell, so that what two men know can be compared in one step."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class BattleMap:
    """Two bytes a cell, terrain symbol then height level, both 0 where unexplored."""

    def __init__(
        self, width: int, height: int, rise: int, data: bytes = b"", explored: int = -1
    ) -> None:
        self.width = width
        self.height = height
        self.rise = rise  # metres a level
        self.data = data or bytes(2 * width * height)
        self._explored = explored
        self.is_complete = (
            0 not in self.data[::2] if explored < 0 else explored == (1 << width * height) - 1
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, BattleMap) and self.data == other.data and self.width == other.width
        )

    def __hash__(self) -> int:
        return hash(self.data)

    def __reduce__(self) -> tuple[object, ...]:
        return BattleMap, self.as_plain()

    @property
    def explored(self) -> int:
        """A bit for each cell, row by row."""
        if self._explored < 0:
            self._explored = bits_of(self.layers()[..., 0] != 0)
        return self._explored

    def layers(self) -> NDArray[np.uint8]:
        """Indexed [y, x, 0] for terrain and [y, x, 1] for level."""
        return np.frombuffer(self.data, np.uint8).reshape(self.height, self.width, 2)

    def as_plain(self) -> tuple[int, int, int, bytes]:
        return self.width, self.height, self.rise, self.data

    @classmethod
    def from_plain(cls, plain: Any) -> "BattleMap":
        width, height, rise, data = msgspec.convert(plain, _PLAIN)
        if len(data) != 2 * width * height:
            raise ValueError("a map does not fit its size")
        return BattleMap(width, height, rise, data)

    def redrawn(self, data: bytes, explored: int = -1) -> "BattleMap":
        return BattleMap(self.width, self.height, self.rise, data, explored)

    def blank(self) -> "BattleMap":
        return self.redrawn(b"", 0)

    def merged(self, other: "BattleMap") -> "BattleMap":
        if other is self or self.is_complete:
            return self
        explored = self.explored | other.explored
        if explored == self.explored:
            return self
        if explored == other.explored:
            return other
        return self.redrawn((self.layers() | other.layers()).tobytes(), explored)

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
            for spot in range(2 * y * self.width + left, 2 * y * self.width + right, 2):
                if not self.data[spot]:
                    return True
        return False

    def marked(self, cell: Cell, tile: int, metres: int) -> "BattleMap":
        """With one cell filled in, if it was unexplored."""
        if self.tile(cell) or not tile:
            return self
        spot = 2 * (cell[1] * self.width + cell[0])
        pair = bytes((tile, metres and metres // self.rise))
        return self.redrawn(self.data[:spot] + pair + self.data[spot + 2 :])

    def rim(self, side: Facing) -> list[Cell]:
        """All the cells on one edge of the map."""
        length = self.height if side in ("west", "east") else self.width
        return [self.edge((n, n), side) for n in range(length)]

    def edge(self, cell: Cell, side: Facing) -> Cell:
        """The cell on that edge of the map, level with this one."""
        if side in ("west", "east"):
            return 0 if side == "west" else self.width - 1, cell[1]
        return cell[0], 0 if side == "north" else self.height - 1
