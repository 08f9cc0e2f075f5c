"""The panel beside the editor's map: the brush, the kinds of ground, and both armies."""

from functools import partial

from tigertally.core.base.ids import Side

from ..battle.render.ground import terrain_glyph
from ..toolkit.scrolling import more_marks
from ..toolkit.sheet import Box, Line, Sheet, shortened, width_of, wrap
from ..toolkit.text import tr, tr_data, trn
from ..toolkit.words import SIDE_NAMES
from . import drawing
from .pieces import Piece
from .state import EditorState


class EditorPanel:
    def __init__(self, state: EditorState) -> None:
        self._state, self._draft = state, state.draft
        self._top = 0
        self._listed_side: Side = state.side

    def paint(self, sheet: Sheet, box: Box, pieces: list[Piece], held: Piece | None) -> None:
        for y in range(box.y, box.y + box.height):
            sheet.put(box.x - 1, y, sheet.look.glyph["upright"], "frame")
        box = box._replace(width=min(box.width, 46))
        used = self._paint_brush(sheet, box)
        self._paint_lists(
            sheet, box._replace(y=box.y + used, height=box.height - used), pieces, held
        )

    def _paint_brush(self, sheet: Sheet, box: Box) -> int:
        """Every kind of ground, to click on, with its name if there is room. Returns rows used."""
        state, rules, brush = self._state, self._draft.rules, self._state.brush
        line = [(f" {tr('BRUSH')} ", "title"), (state.brush_words, "strong")]
        if brush.radius:
            line.append((" " + tr("{cells} wide", cells=2 * brush.radius + 1), ""))
        heading = wrap(line, box.width, 1)
        sheet.lines(box._replace(height=len(heading)), heading)
        sheet.spot(box.x, box.y, box.width, partial(state.page.act, "ground"))
        named = box.height > 28
        titles = {ord(each.symbol): tr_data(each.title) for each in rules.terrain.values()}
        each = min(max(map(width_of, titles.values())) + 4, box.width - 1) if named else 2
        across = (box.width - 1) // each
        for number, (tile, title) in enumerate(titles.items()):
            x, y = box.x + 1 + number % across * each, box.y + len(heading) + number // across
            glyph, ink = terrain_glyph(sheet.look, rules, tile)
            chosen = tile == brush.tile and brush.level is None
            sheet.put(x, y, glyph, f"level {ink}" + (" cursor" if chosen and not named else ""))
            if named:
                sheet.put(x + 3, y, title, "key" if chosen else "faint", x + each)
            sheet.spot(x, y, each, partial(state.take_ground, tile))
        return len(heading) + -(-len(titles) // across) + named

    def _paint_lists(self, sheet: Sheet, box: Box, pieces: list[Piece], held: Piece | None) -> None:
        state = self._state
        rows: list[Piece | Side | None] = []
        for group in ("red", "blue", None):
            own = [piece for piece in pieces if piece.side == group]
            rows += [group, *own] if group or own else []
        # It scrolls only to follow a new choice, so it stays still while the cursor roams.
        top, followed = self._top, held if held and held in rows else state.side
        if isinstance(followed, Piece) or followed != self._listed_side:
            wanted = rows.index(followed)
            top = min(max(top, wanted - box.height + 2), wanted - isinstance(followed, Piece))
        top = self._top = max(0, min(top, len(rows) - box.height))
        self._listed_side = state.side
        for y, row in enumerate(rows[top : top + box.height], box.y):
            if isinstance(row, Piece):
                line = drawing.list_line(self._draft, sheet.look, row, box.width - 1)
                sheet.line(box.x, y, line, box.width, "chosen" if row == held else "")
                sheet.spot(box.x, y, box.width, partial(self._click, row))
            elif row:
                sheet.line(box.x, y, self._army_line(sheet, row, box.width), box.width)
                sheet.spot(box.x, y, box.width, partial(setattr, state, "side", row))
            else:
                sheet.put(box.x + 1, y, tr("OBJECTIVES"), "title")
        more_marks(sheet, box.x + box.width - 1, box, top > 0, top + box.height < len(rows))

    def _army_line(self, sheet: Sheet, side: Side, width: int) -> Line:
        army = self._draft.plain[side]
        men = sum(squad["men"] for squad in army.get("squads", ())) + len(army.get("figures", ()))
        label, size = f"{SIDE_NAMES[side]().upper()} ", ", " + trn("{n} man", "{n} men", men)
        return [
            (sheet.look.glyph["pointer"] if side == self._state.side else " ", "key"),
            (label, f"{side}-mark"),
            (shortened(army["name"], width - 1 - width_of(label + size)), "strong"),
            (size, "faint"),
        ]

    def _click(self, piece: Piece) -> None:
        self._state.message = ()
        if piece == self._state.piece_here():
            self._state.page.act("edit")
        else:
            self._state.select(piece)
