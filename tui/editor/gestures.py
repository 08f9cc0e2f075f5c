"""Things done by pointing at the map: carrying a piece, laying a route, stretching a rectangle."""

from abc import abstractmethod
from collections.abc import Callable

from tigertally.core.base.grid import Cell, cell_name
from tigertally.core.battle.formulas.units import most_waypoints

from ..battle.render.words import possessive
from ..toolkit.map_page import MapPage
from ..toolkit.sheet import Sheet
from ..toolkit.words import count
from . import drawing
from .board import EditorBoard
from .brushes import rectangle
from .pieces import Piece, pieces_of


class Gesture(MapPage):
    """It borrows the editor's screen and cursor until it is finished or given up."""

    sections: tuple[str, ...] = ("pointing", "map")

    def __init__(self, board: EditorBoard) -> None:
        self.board, self.draft, self.viewport = board, board.draft, board.viewport
        board.pen = None

    @abstractmethod
    def show(self, sheet: Sheet) -> None: ...

    @abstractmethod
    def finish(self) -> None: ...

    def clamp(self, cell: Cell) -> Cell:
        return self.board.clamp(cell)

    def paint(self, sheet: Sheet) -> None:
        self.show(sheet)
        sheet.spots = []  # the lists beside the map wait until this is over
        self.paint_footer(sheet)

    def click(self, x: int, y: int, button: int) -> None:
        cell = self.viewport.cell_at(x, y)
        if cell and self.draft.chart.holds(cell):
            self.viewport.cursor = cell
            self.clicked(button)

    def clicked(self, button: int) -> None:
        self.do_finish()

    def do_finish(self) -> None:
        self.do_close()
        self.finish()


class MovePiece(Gesture):
    title = "placing"

    def __init__(
        self, board: EditorBoard, piece: Piece, verb: str, put: Callable[[Cell], None]
    ) -> None:
        super().__init__(board)
        self.piece, self.verb, self.put = piece, verb, put

    def show(self, sheet: Sheet) -> None:
        glyph = drawing.glyph_of(self.draft, sheet.look, self.piece)
        said = f"{self.verb} {self.piece.name}: "
        said += self.worded("choose a cell, then press {finish} or click.")
        held = self.piece if self.piece in pieces_of(self.draft) else None
        self.board.paint_board(sheet, [(said, "draft")], held, {self.cursor: glyph})

    def finish(self) -> None:
        self.put(self.cursor)


class DragRectangle(Gesture):
    title = "a rectangle"

    def __init__(self, board: EditorBoard, fill: Callable[[list[Cell]], None]) -> None:
        super().__init__(board)
        self.corner, self.fill = self.cursor, fill

    def show(self, sheet: Sheet) -> None:
        size = "x".join(str(abs(a - b) + 1) for a, b in zip(self.corner, self.cursor, strict=True))
        brush = self.board.brush.words(self.draft.rules, self.draft.chart)
        said = f"{size} of {brush} from {cell_name(self.corner)}: "
        said += self.worded("go to the far corner, then {finish}.")
        cells = rectangle(self.corner, self.cursor)
        self.board.paint_board(sheet, [(said, "draft")], None, {}, cells)

    def finish(self) -> None:
        self.fill(rectangle(self.corner, self.cursor))


class DrawRoute(Gesture):
    title = "waypoints"
    sections = ("routing", "map")

    def __init__(self, board: EditorBoard, piece: Piece, lay: Callable[[list[Cell]], None]) -> None:
        super().__init__(board)
        self.piece, self.lay = piece, lay
        self.stops: list[Cell] = []
        troop = piece.troop(self.draft.rules)
        wit = piece.entry.get("intelligence") or (troop.intelligence if troop else 1)
        self.most = most_waypoints(self.draft.rules, wit)

    def _whole(self) -> list[Cell]:
        there = self.cursor == (self.stops[-1] if self.stops else self.piece.cell)
        return self.stops if there or len(self.stops) >= self.most else [*self.stops, self.cursor]

    def show(self, sheet: Sheet) -> None:
        marks = drawing.route_marks(self.draft, sheet.look, self.piece, self._whole(), "draft")
        left = count(self.most - len(self.stops), "more waypoint")
        keys = self.worded("{waypoint} adds a waypoint, {finish} ends")
        said = f"{possessive(self.piece.name)} route: {keys}. He can remember {left}."
        unordered = self.piece._replace(entry=self.piece.entry | {"order": {}})
        self.board.paint_board(sheet, [(said, "draft")], unordered, marks)

    def clicked(self, button: int) -> None:
        if button == 1 and self._whole() != self.stops:
            self.do_waypoint()
        else:
            self.do_finish()

    def do_waypoint(self) -> None:
        self.stops = self._whole()

    def do_back(self) -> None:
        if self.stops:
            self.stops.pop()
        else:
            self.do_close()

    def finish(self) -> None:
        if stops := self._whole():
            self.lay(stops)
