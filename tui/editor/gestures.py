"""Things done by pointing at the map: carrying a piece, laying a route, stretching a rectangle."""

from abc import abstractmethod
from collections.abc import Callable

from tigertally.core.base.grid import Cell, cell_name
from tigertally.core.battle.formulas.units import most_waypoints

from ..toolkit.map_page import MapPage
from ..toolkit.sheet import Sheet
from ..toolkit.text import Phrase, tr, trn
from . import drawing
from .brushes import rectangle
from .layout import EditorLayout
from .pieces import Piece, pieces_of


class Gesture(MapPage):
    """It borrows the editor's screen and cursor until it is finished or given up."""

    sections: tuple[str, ...] = ("pointing", "map")

    def __init__(self, layout: EditorLayout) -> None:
        self.layout, self.draft, self.viewport = layout, layout.state.draft, layout.state.viewport
        layout.state.pen = None

    @abstractmethod
    def show(self, sheet: Sheet) -> None: ...

    @abstractmethod
    def finish(self) -> None: ...

    def clamp(self, cell: Cell) -> Cell:
        return self.draft.map.clamp(cell)

    def paint(self, sheet: Sheet) -> None:
        self.show(sheet)
        sheet.spots = []  # the lists beside the map wait until this is over
        self.paint_footer(sheet)

    def click(self, x: int, y: int, button: int) -> None:
        cell = self.viewport.cell_at(x, y)
        if cell and self.draft.map.holds(cell):
            self.viewport.cursor = cell
            self.clicked(button)

    def clicked(self, button: int) -> None:
        self.do_finish()

    def do_finish(self) -> None:
        self.do_close()
        self.finish()


class MovePiece(Gesture):
    title = Phrase("placing")

    def __init__(
        self, layout: EditorLayout, piece: Piece, doing: str, put: Callable[[Cell], None]
    ) -> None:
        super().__init__(layout)
        self.piece, self.doing, self.put = piece, doing, put

    def show(self, sheet: Sheet) -> None:
        glyph = drawing.glyph_of(self.draft, sheet.look, self.piece)
        how = tr("Choose a cell, then press {key[pointing.finish]} or click.")
        said = f"{self.doing} {how}"
        held = self.piece if self.piece in pieces_of(self.draft) else None
        self.layout.paint(sheet, [(said, "draft")], held, {self.cursor: glyph})

    def finish(self) -> None:
        self.put(self.cursor)


class DragRectangle(Gesture):
    title = Phrase("a rectangle")

    def __init__(self, layout: EditorLayout, fill: Callable[[list[Cell]], None]) -> None:
        super().__init__(layout)
        self.corner, self.fill = self.cursor, fill

    def show(self, sheet: Sheet) -> None:
        size = "x".join(str(abs(a - b) + 1) for a, b in zip(self.corner, self.cursor, strict=True))
        said = tr(
            "{size} of {ground} from {cell}: go to the far corner, then {key[pointing.finish]}.",
            size=size,
            ground=self.layout.state.brush_words,
            cell=cell_name(self.corner),
        )
        cells = rectangle(self.corner, self.cursor)
        self.layout.paint(sheet, [(said, "draft")], None, {}, cells)

    def finish(self) -> None:
        self.fill(rectangle(self.corner, self.cursor))


class DrawRoute(Gesture):
    title = Phrase("waypoints")
    sections = ("routing", "map")

    def __init__(
        self, layout: EditorLayout, piece: Piece, set_route: Callable[[list[Cell]], None]
    ) -> None:
        super().__init__(layout)
        self.piece, self.set_route = piece, set_route
        self.stops: list[Cell] = []
        troop = piece.troop(self.draft.rules)
        intelligence = piece.entry.get("intelligence") or (troop.intelligence if troop else 1)
        self.most = most_waypoints(self.draft.rules, intelligence)

    def _with_cursor(self) -> list[Cell]:
        there = self.cursor == (self.stops[-1] if self.stops else self.piece.cell)
        return self.stops if there or len(self.stops) >= self.most else [*self.stops, self.cursor]

    def show(self, sheet: Sheet) -> None:
        marks = drawing.route_marks(
            self.draft, sheet.look, self.piece, self._with_cursor(), "draft"
        )
        said = trn(
            "Route of {name}: {key[routing.waypoint]} adds a waypoint, {key[routing.finish]} ends. "
            "He can remember {n} more waypoint.",
            "Route of {name}: {key[routing.waypoint]} adds a waypoint, {key[routing.finish]} ends. "
            "He can remember {n} more waypoints.",
            self.most - len(self.stops),
            name=self.piece.name,
        )
        unordered = self.piece._replace(entry=self.piece.entry | {"order": {}})
        self.layout.paint(sheet, [(said, "draft")], unordered, marks)

    def clicked(self, button: int) -> None:
        if button == 1 and self._with_cursor() != self.stops:
            self.do_waypoint()
        else:
            self.do_finish()

    def do_waypoint(self) -> None:
        self.stops = self._with_cursor()

    def do_back(self) -> None:
        if self.stops:
            self.stops.pop()
        else:
            self.do_close()

    def finish(self) -> None:
        if stops := self._with_cursor():
            self.set_route(stops)
