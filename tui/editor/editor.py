"""The scenario editor's page: its parts, the mouse, undoing and trying."""

from typing import Any, NamedTuple

from tigertally.core.base.grid import Cell, straight_line
from tigertally.core.frontend.scenario_editing import ScenarioEditing
from tigertally.core.rules.schema import Key

from ..toolkit.map_page import MapPage
from ..toolkit.sheet import Line, Sheet
from ..toolkit.text import Phrase, tr
from ..toolkit.words import SIDE_NAMES
from . import drawing
from .brushes import rectangle
from .draft import ScenarioDraft
from .ground_tools import GroundTools
from .layout import EditorLayout
from .piece_tools import PieceTools
from .pieces import pieces_of
from .saving import DraftSaver
from .state import EditorState
from .test_play import test_play_form
from .variants import VariantList


class _Drag(NamedTuple):
    stroke: object  # all of it is undone as one
    piece: Key | None  # what it carries; with nothing, it paints


class ScenarioEditor(MapPage):
    title = Phrase("the scenario editor")
    sections = ("editor", "map")
    quit_help = Phrase("Quit, asking first if there are unsaved changes")

    def __init__(self, files: ScenarioEditing) -> None:
        self.draft = ScenarioDraft(files)
        self.state = EditorState(self, self.draft)
        self.viewport, self._layout = self.state.viewport, EditorLayout(self.state)
        self._ground = self.add(GroundTools(self._layout))
        self._pieces = self.add(PieceTools(self._layout))
        self._saver = self.add(DraftSaver(self.state))
        self._last_test: dict[str, Any] = {"difficulty": "god"}
        self._drag: _Drag | None = None

    def opened(self) -> None:
        remark = self.draft.files.remark
        first = tr(
            "{key[editor.ground]} chooses ground, {key[editor.paint]} paints, {key[editor.add]} "
            "adds a unit, {key[editor.try]} tries it. {key[everywhere.actions]} lists everything."
        )
        self.state.message = [(f"{remark} " if remark else "", "warn"), (first, "")]
        super().opened()

    def guide(self) -> list[str]:
        return [
            tr(
                "Choose ground with {key[editor.ground]}, or a height with 0 to 9, and paint with "
                "{key[editor.paint]}. {key[editor.edit]} adds a unit for the side marked in the "
                "list, or opens the one at the cursor. {key[editor.try]} tries it."
            ),
            tr(
                "Red's letters are capitals and blue's are small. @ and & are their commanders, "
                "and a letter with ? is an enemy who is only believed to be there."
            ),
            tr(
                "Mouse: drag to paint, or to move a unit. Click to place the cursor and again to "
                "paint or to open a unit. The right button always paints. The kinds of ground and "
                "the lists can be clicked too."
            ),
        ]

    def footer_name(self) -> str:
        on_piece = self.state.piece_here() and not self.state.pen
        return "editor_piece" if on_piece else "editor_ground"

    def paint(self, sheet: Sheet) -> None:
        state, piece = self.state, self.state.piece_here()
        if state.pen:
            text = tr("The pen is down: moving and clicking paint. {key[editor.pen]} lifts it.")
            said: Line = [(text, "draft")]
        elif piece:
            said = drawing.summary(piece)
        else:
            text = tr(
                "{key[editor.paint]} paints {ground}. {key[editor.edit]} adds something for "
                "{side}.",
                ground=state.brush_words,
                side=SIDE_NAMES[state.side],
            )
            said = [(text, "faint")]
        lit = state.brush.cells(self.cursor) if state.brush.radius else []
        self._layout.paint(sheet, state.message or said, piece, {}, lit)
        self.paint_footer(sheet)

    def clamp(self, cell: Cell) -> Cell:
        return self.draft.map.clamp(cell)

    def move(self, dx: int, dy: int) -> None:
        """With the pen down, a long stride paints every cell on its way."""
        start = self.cursor
        super().move(dx, dy)
        if self.state.pen:
            self._ground.paint_along(rectangle(start, self.cursor))

    def press(self, key: str) -> None:
        self.state.message, self._drag, self.viewport.pinned = (), None, False
        if len(key) == 1 and key in "0123456789":
            self.state.take_height(int(key))
        else:
            super().press(key)

    def click(self, x: int, y: int, button: int) -> None:
        state, cell = self.state, self.viewport.cell_at(x, y)
        state.message, self._drag = (), None
        if cell and self.draft.map.holds(cell):
            again, self.viewport.cursor, self.viewport.pinned = cell == self.cursor, cell, True
            piece = None if button == 3 or state.pen else state.piece_here()
            self._drag = _Drag(state.pen or object(), piece.key if piece else None)
            if piece and again:
                self.act("edit")
            elif button == 3 or state.pen or again:
                self._ground.paint_along([cell], self._drag.stroke)

    def drag(self, x: int, y: int) -> bool:
        """A quick hand skips cells, so the way between two reports is painted too."""
        start, cell = self.cursor, self.viewport.cell_at(x, y)
        if not (self._drag and cell) or (cell := self.clamp(cell)) == start:
            return False
        (stroke, key), self.viewport.cursor = self._drag, cell
        if piece := next((each for each in pieces_of(self.draft) if each.key == key), None):
            self._pieces.put(piece, cell, stroke)
        else:
            self._ground.paint_along([start, *straight_line(start, cell)], stroke)
        return True

    def hold_quit(self) -> bool:
        return self._saver.ask_before_quitting()

    def do_undo(self) -> None:
        what = self.draft.undo()
        done = tr("Undid {what}. {key[editor.redo]} does it again.", what=what)
        self._after_undo(done if what else tr("There is nothing to undo."))

    def do_redo(self) -> None:
        what = self.draft.redo()
        self._after_undo(
            tr("Redid {what}.", what=what) if what else tr("There is nothing to redo.")
        )

    def _after_undo(self, said: str) -> None:
        self.state.pen, self.viewport.cursor = None, self.clamp(self.cursor)
        self.state.say(said, "")

    def do_variants(self) -> None:
        self.state.pen = None
        self.stage.open(VariantList(self.state))

    def do_try(self) -> None:
        self.state.pen = None
        if any(key[0] != "variants" for key, _ in self.draft.faults):
            self.state.say(tr("It cannot be played until these are mended."))
            self.act("problems")
        else:
            self.stage.open(test_play_form(self.state, self._last_test))
