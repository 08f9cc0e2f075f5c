"""The editor's keys for ground and height."""

from collections.abc import Iterable

from tigertally.core.base.grid import Cell
from tigertally.core.frontend.scenario_editing import Plain

from . import brushes, menus
from .board import EditorBoard
from .gestures import DragRectangle


class Painter(EditorBoard):
    def move(self, dx: int, dy: int) -> None:
        """With the pen down, a long stride paints every cell on its way."""
        start = self.cursor
        super().move(dx, dy)
        if self.pen:
            way = brushes.rectangle(start, self.cursor)
            self._paint_cells(cell for centre in way for cell in self.brush.cells(centre))

    def _change(self, what: str, plain: Plain, stroke: object = None) -> bool:
        if why := self.draft.change(what, plain, stroke):
            self.say(f"Not done: {why}.", "bad")
        return not why

    def _paint_cells(self, cells: Iterable[Cell], stroke: object = None) -> None:
        draft = self.draft
        plain = brushes.painted(draft.plain, draft.chart, self.brush, cells)
        what = f"painting {self.brush.words(draft.rules, draft.chart)}"
        self._change(what, plain, stroke or self.pen)

    def do_paint(self) -> None:
        self._paint_cells(self.brush.cells(self.cursor))

    def do_pen(self) -> None:
        self.pen = None if self.pen else object()
        if self.pen:
            self.do_paint()

    def do_cancel(self) -> None:
        self.pen = None

    def do_rectangle(self) -> None:
        self.stage.open(DragRectangle(self, self._paint_cells))

    def do_flood(self) -> None:
        self._paint_cells(
            brushes.patch(self.draft.chart, self.cursor, self.brush.level is not None)
        )

    def do_ground(self) -> None:
        self.stage.open(menus.ground_menu(self))

    def do_height(self) -> None:
        self.stage.open(menus.height_menu(self, self._take_height))

    def _take_height(self, level: int) -> None:
        self.brush = self.brush._replace(level=level)

    def do_sample(self) -> None:
        if self.brush.level is None:
            self.take_ground(self.draft.chart.tile(self.cursor))
        else:
            self._take_height(brushes.level_at(self.draft.chart, self.cursor))

    def do_wider(self) -> None:
        self.brush = self.brush._replace(radius=min(brushes.WIDEST, self.brush.radius + 1))

    def do_narrower(self) -> None:
        self.brush = self.brush._replace(radius=max(0, self.brush.radius - 1))

    def _lift(self, what: str, steps: int) -> None:
        cells = self.brush.cells(self.cursor)
        self._change(what, brushes.raised(self.draft.plain, self.draft.chart, cells, steps))

    def do_raise(self) -> None:
        self._lift("raising the ground", 1)

    def do_lower(self) -> None:
        self._lift("lowering the ground", -1)

    def do_resize(self) -> None:
        self.pen = None
        self.stage.open(menus.resize_prompt(self))
