"""A cursor on a map, and the part of the map that is on the screen."""

from tigertally.core.base.grid import Cell

from .sheet import Box

RULER = 4  # columns left of the map, for the rows' numbers
_MARGIN = 2


def cells_in(box: Box) -> tuple[int, int]:
    """A cell is two columns wide, and the top row has the columns' letters."""
    return (box.width - RULER) // 2, box.height - 1


class Viewport:
    def __init__(self, cursor: Cell) -> None:
        self.cursor = cursor
        self.corner: Cell | None = None
        self.focus = cursor  # the middle of the first frame, if the cursor then shows
        self.box = Box(0, 0, 0, 0)
        self.pinned = False  # the mouse is at work, and the map must not slide from under it

    def frame(self, box: Box, size: tuple[int, int]) -> Cell:
        """Scrolls by half a screen at a time, since any scroll costs a whole redraw."""
        self.box, corner = box, []
        for axis, room in enumerate(cells_in(box)):
            at, start = (
                self.cursor[axis],
                self.corner[axis] if self.corner else self.focus[axis] - room // 2,
            )
            margin = 0 if self.pinned else min(_MARGIN, room // 4)
            if not start + margin <= at < start + room - margin:
                start = at - room // 2
            corner.append(max(0, min(start, size[axis] - room)))
        self.corner = corner[0], corner[1]
        return self.corner

    def cell_at(self, x: int, y: int) -> Cell | None:
        box = self.box
        if self.corner is None or not box.holds(x, y) or x < box.x + RULER or y == box.y:
            return None
        return self.corner[0] + (x - box.x - RULER) // 2, self.corner[1] + y - box.y - 1
