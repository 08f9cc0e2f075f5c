"""The editor's keys for ground and height."""

from collections.abc import Iterable

from tigertally.core.base.grid import Cell

from ..toolkit.page import Part
from ..toolkit.text import tr
from . import brushes, menus
from .gestures import DragRectangle
from .layout import EditorLayout


class GroundTools(Part):
    def __init__(self, layout: EditorLayout) -> None:
        self.layout, self.state, self.draft = layout, layout.state, layout.state.draft

    def paint_along(self, way: Iterable[Cell], stroke: object = None) -> None:
        self._paint((cell for centre in way for cell in self.state.brush.cells(centre)), stroke)

    def _paint(self, cells: Iterable[Cell], stroke: object = None) -> None:
        state = self.state
        plain = brushes.painted(self.draft.plain, self.draft.map, state.brush, cells)
        state.change(tr("painting {ground}", ground=state.brush_words), plain, stroke or state.pen)

    def do_paint(self) -> None:
        self.paint_along([self.state.cursor])

    def do_pen(self) -> None:
        self.state.pen = None if self.state.pen else object()
        if self.state.pen:
            self.do_paint()

    def do_cancel(self) -> None:
        self.state.pen = None

    def do_rectangle(self) -> None:
        self.state.open(DragRectangle(self.layout, self._paint))

    def do_flood(self) -> None:
        state = self.state
        self._paint(brushes.patch(self.draft.map, state.cursor, state.brush.level is not None))

    def do_ground(self) -> None:
        self.state.open(menus.ground_menu(self.state))

    def do_height(self) -> None:
        self.state.open(menus.height_menu(self.state))

    def do_sample(self) -> None:
        state = self.state
        if state.brush.level is None:
            state.take_ground(self.draft.map.tile(state.cursor))
        else:
            state.take_height(brushes.level_at(self.draft.map, state.cursor))

    def _widen(self, cells: int) -> None:
        brush = self.state.brush
        self.state.brush = brush._replace(radius=max(0, min(brush.radius + cells, brushes.WIDEST)))

    def do_wider(self) -> None:
        self._widen(1)

    def do_narrower(self) -> None:
        self._widen(-1)

    def _lift(self, what: str, steps: int) -> None:
        cells = self.state.brush.cells(self.state.cursor)
        self.state.change(what, brushes.raised(self.draft.plain, self.draft.map, cells, steps))

    def do_raise(self) -> None:
        self._lift(tr("raising the ground"), 1)

    def do_lower(self) -> None:
        self._lift(tr("lowering the ground"), -1)

    def do_resize(self) -> None:
        self.state.pen = None
        self.state.open(menus.resize_prompt(self.state))
