"""The editor's screen: the map, the header above it, and the message and problems beneath."""

from collections.abc import Iterable
from functools import partial
from pathlib import PurePath

from tigertally.core.base.grid import Cell, cell_name

from ..battle.render import field_map
from ..battle.render.field_map import Marks
from ..toolkit.sheet import Box, Line, Sheet, shortened, width_of, wrap
from ..toolkit.text import tr, tr_data, trn
from ..toolkit.viewport import RULER
from ..toolkit.words import upper
from . import drawing
from .brushes import level_at
from .panel import EditorPanel
from .pieces import Piece, pieces_of, stacked
from .state import EditorState

_PANEL, _WIDE_PANEL = 30, 42


class EditorLayout:
    def __init__(self, state: EditorState) -> None:
        self.state, self._draft, self._panel = state, state.draft, EditorPanel(state)

    def paint(
        self, sheet: Sheet, said: Line, held: Piece | None, over: Marks, lit: Iterable[Cell] = ()
    ) -> None:
        state, draft, look, ground = self.state, self._draft, sheet.look, self._draft.map
        state.viewport.cursor = ground.clamp(state.cursor)
        pieces = pieces_of(draft)
        side = _PANEL if sheet.width < 110 else _WIDE_PANEL
        width = min(sheet.width - side - 1, max(RULER + 2 * ground.width + 1, sheet.width // 2))
        height = min(sheet.height - 6, max(ground.height + 1, 18))
        tall = sheet.height - height > 8 and width >= 76
        marks = drawing.under_marks(draft, look, pieces, held)
        for piece in [*stacked(pieces), *([held] if held else [])]:
            marks[piece.cell] = drawing.glyph_of(draft, look, piece)
        frame = state.viewport.frame(Box(0, 1, width, height), (ground.width, ground.height))
        drawing.draw_bare_map(sheet, frame, draft, state.brush.level is not None, lit)
        field_map.draw_marks(sheet, frame, marks | over)
        field_map.draw_cursor(sheet, frame, state.cursor, state.cursor in marks | over)
        self._paint_header(sheet)
        panel = Box(width + 1, 1, sheet.width - width - 1, sheet.height - 2 if tall else height)
        self._panel.paint(sheet, panel, pieces, held)
        below = Box(1, height + 1, (width if tall else sheet.width) - 1, sheet.height - height - 2)
        self._paint_below(sheet, below, said)

    def _paint_header(self, sheet: Sheet) -> None:
        draft, dot = self._draft, f" {sheet.look.glyph['dot']} "
        faults = len(draft.faults)
        states = [trn("{n} problem", "{n} problems", faults) if faults else tr("playable")]
        if warnings := len(draft.warnings):
            states.append(trn("{n} warning", "{n} warnings", warnings))
        if draft.changed:
            states.insert(0, tr("unsaved"))
        if draft.variant:
            states.insert(0, tr("variant {name}", name=shortened(draft.variant, 20)))
        state = f" {dot.join(states)} "
        room = max(0, sheet.width - width_of(state))
        title = shortened(f" {draft.plain['title']}", room)
        file = PurePath(draft.files.file).name if draft.files.file else tr("no file yet")
        facts = ""
        for fact in (f"{draft.map.width}x{draft.map.height}", file):
            if width_of(title + facts + dot + fact) <= room:
                facts += dot + fact
        sheet.line(0, 0, [(title, "strong"), (facts, "")], room, "bar")
        sheet.line(room, 0, [(state, "bad" if faults else "")], sheet.width - room, "bar")

    def _cell_line(self) -> Line:
        draft, cell = self._draft, self.state.cursor
        ground = tr(
            "{ground}, height {level} ({metres} m).",
            ground=tr_data(draft.rules.tiles[draft.map.tile(cell)].title),
            level=level_at(draft.map, cell),
            metres=draft.map.metres(cell),
        )
        here = sum(piece.cell == cell for piece in pieces_of(draft))
        several = trn(
            "{n} thing here: {key[editor.next]} goes to it.",
            "{n} things here: {key[editor.next]} goes through them.",
            here,
        )
        line = [(cell_name(cell), "key"), (f" {ground}", "")]
        return [*line, (f" {several}", "faint")] if here > 1 else line

    def _paint_below(self, sheet: Sheet, box: Box, said: Line) -> None:
        draft, act = self._draft, self.state.page.act
        lines = wrap(self._cell_line(), box.width)
        lost: list[Line] = []
        if draft.unprotected:
            lost = wrap([(tr("No recovery copy: {why}", why=draft.unprotected), "bad")], box.width)
        lines += wrap(said, box.width)[: max(1, box.height - len(lines) - len(lost[:1]))] + lost
        # The header counts the problems, so those that do not fit can be left out.
        for fault in draft.faults or draft.warnings:
            words = upper(drawing.fault_words(draft, fault))
            told = wrap([("! ", "key"), (words, "bad" if draft.faults else "warn")], box.width, 2)
            if len(lines) + len(told) > box.height:
                break
            sheet.spot(box.x, box.y + len(lines), box.width, partial(act, "problems"))
            lines += told
        if box.height - len(lines) > 5:
            lines += [[]] * max(1, 4 - len(lines))
            sheet.spot(box.x, box.y + len(lines), box.width, partial(act, "scenario"))
            terms = drawing.terms(draft, self.state.page.key_for("scenario"))
            lines = [*lines, *(part for line in terms for part in wrap(line, box.width))]
            del lines[box.height :]
        sheet.lines(box, lines)
