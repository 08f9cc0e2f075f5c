"""A cursor on a map, and the part of the map that is on the screen."""

from typing import NamedTuple

from tigertally.core.base.grid import Cell

from .sheet import Box

RULER = 4  # columns left of the map, for the rows' numbers
_MARGIN = 2


class Zoom(NamedTuple):
    """Of the screen, to a cell."""

    columns: int
    rows: int


NEAR, CLOSE = Zoom(2, 1), Zoom(4, 2)


def cells_in(box: Box, zoom: Zoom) -> tuple[int, int]:
    """The top row has the columns' letters."""
    return (box.width - RULER) // zoom.columns, (box.height - 1) // zoom.rows


class MapFrame(NamedTuple):
    """Where a part of a map is drawn."""

    box: Box  # with the rulers
    corner: Cell
    size: tuple[int, int]  # of the whole map
    zoom: Zoom = NEAR

    @property
    def shown(self) -> tuple[int, int]:
        across, down = cells_in(self.box, self.zoom)
        return min(across, self.size[0] - self.corner[0]), min(down, self.size[1] - self.corner[1])

    @property
    def area(self) -> Box:
        """That the cells cover."""
        (across, down), (columns, rows) = self.shown, self.zoom
        return Box(self.box.x + RULER, self.box.y + 1, across * columns, down * rows)

    def place(self, cell: Cell) -> tuple[int, int]:
        """Of a cell's top left character, whether or not that is on the screen."""
        x, y = cell[0] - self.corner[0], cell[1] - self.corner[1]
        return self.box.x + RULER + x * self.zoom.columns, self.box.y + 1 + y * self.zoom.rows

    def shows(self, cell: Cell) -> bool:
        return self.area.holds(*self.place(cell))


class Viewport:
    def __init__(self, cursor: Cell) -> None:
        self.cursor = cursor
        self.corner: Cell | None = None
        self.focus = cursor  # the middle of the first frame, if the cursor then shows
        self.box, self.zoom = Box(0, 0, 0, 0), NEAR
        self.pinned = False  # the mouse is at work, and the map must not slide from under it

    def frame(self, box: Box, size: tuple[int, int], zoom: Zoom = NEAR) -> MapFrame:
        """Scrolls by half a screen at a time, since any scroll costs a whole redraw."""
        if self.corner and zoom != self.zoom:
            self.look_towards(self.cursor)
        self.box, self.zoom, corner = box, zoom, []
        for axis, room in enumerate(cells_in(box, zoom)):
            at, margin = self.cursor[axis], 0 if self.pinned else min(_MARGIN, room // 4)
            if self.corner:
                start = self.corner[axis]
            else:
                start = max(at - room + margin + 1, min(self.focus[axis] - room // 2, at - margin))
            if not start + margin <= at < start + room - margin:
                start = at - room // 2
            corner.append(max(0, min(start, size[axis] - room)))
        self.corner = corner[0], corner[1]
        return MapFrame(box, self.corner, size, zoom)

    def shows(self, cell: Cell) -> bool:
        """With room to spare."""
        return self.corner is not None and all(
            0 < at - start < room - 1
            for at, start, room in zip(
                cell, self.corner, cells_in(self.box, self.zoom), strict=True
            )
        )

    def look_towards(self, focus: Cell) -> None:
        """The next frame is as near to having that in its middle as the cursor allows."""
        self.corner, self.focus = None, focus

    def cell_at(self, x: int, y: int) -> Cell | None:
        box, (columns, rows) = self.box, self.zoom
        if self.corner is None or not box.holds(x, y) or x < box.x + RULER or y == box.y:
            return None
        across, down = (x - box.x - RULER) // columns, (y - box.y - 1) // rows
        return self.corner[0] + across, self.corner[1] + down
