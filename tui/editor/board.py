"""The editor's screen: the map, the brush and the lists beside it, and the problems beneath."""

from collections.abc import Iterable
from functools import partial
from pathlib import PurePath

from tigertally.core.base.grid import Cell, cell_name
from tigertally.core.base.ids import Side
from tigertally.core.rules.schema import Key

from ..battle.render import field_map
from ..battle.render.field_map import Marks
from ..toolkit.map_page import MapPage
from ..toolkit.map_ruler import RULER
from ..toolkit.sheet import Box, Line, Sheet, fit, width_of, wrap
from ..toolkit.viewport import Viewport
from ..toolkit.words import count, upper
from . import drawing
from .brushes import Brush, level_at
from .draft import ScenarioDraft
from .pieces import Piece, pieces_of

_PANEL, _WIDE_PANEL = 30, 42


class EditorBoard(MapPage):
    def __init__(self, draft: ScenarioDraft) -> None:
        self.draft = draft
        self.side: Side = "red"
        self.selected: Key = ()
        self.message: Line = ()
        self.pen: object = None  # while it is down, the stroke that it is drawing
        tiles = [ord(terrain.symbol) for terrain in draft.rules.terrain.values()]
        self.brush = Brush(tiles[min(2, len(tiles) - 1)])
        first = next(iter(pieces_of(draft)), None)
        self.viewport = Viewport(first.cell if first else (0, 0))
        self._list_top = 0
        self._listed_side: Side = self.side

    def clamp(self, cell: Cell) -> Cell:
        return self.draft.chart.clamp(cell)

    def say(self, text: str, ink: str = "warn") -> None:
        self.message = [(text, ink)]

    def in_hand(self) -> Piece | None:
        """The piece at the cursor; of several, the one that was picked from the list."""
        here = [p for p in drawing.stacked(pieces_of(self.draft)) if p.cell == self.cursor]
        return next((p for p in here if p.key == self.selected), here[-1] if here else None)

    def select(self, piece: Piece) -> None:
        self.selected, self.viewport.cursor, self.pen = piece.key, piece.cell, None
        self.side = piece.side or self.side

    def take_ground(self, tile: int) -> None:
        self.brush = self.brush._replace(tile=tile, level=None)

    def paint(self, sheet: Sheet) -> None:
        held = self.in_hand()
        if self.pen:
            text = "The pen is down: moving and clicking paint. {pen} lifts it."
            said: Line = [(self.worded(text), "draft")]
        elif held:
            said = drawing.summary(held)
        else:
            brush = self.brush.words(self.draft.rules, self.draft.chart)
            paint, edit = self.key_for("paint"), self.key_for("edit")
            said = [(f"{paint} paints {brush}. {edit} adds something for {self.side}.", "faint")]
        lit = self.brush.cells(self.cursor) if self.brush.radius else []
        self.paint_board(sheet, self.message or said, held, {}, lit)
        self.paint_footer(sheet)

    def paint_board(
        self, sheet: Sheet, said: Line, held: Piece | None, over: Marks, lit: Iterable[Cell] = ()
    ) -> None:
        draft, look, chart = self.draft, sheet.look, self.draft.chart
        self.viewport.cursor = self.clamp(self.cursor)
        size, pieces = (chart.width, chart.height), pieces_of(draft)
        side = _PANEL if sheet.width < 110 else _WIDE_PANEL
        width = min(sheet.width - side - 1, max(RULER + 2 * chart.width + 1, sheet.width // 2))
        height = min(sheet.height - 6, max(chart.height + 1, 18))
        tall = sheet.height - height > 8 and width >= 76
        rows = drawing.ground(look, draft.rules, chart, self.brush.level is not None)
        marks = drawing.under_marks(draft, look, pieces, held)
        for piece in [*drawing.stacked(pieces), *([held] if held else [])]:
            marks[piece.cell] = drawing.glyph_of(draft, look, piece)
        for x, y in filter(chart.holds, lit):
            marks.setdefault((x, y), ("".join(rows[y][0][2 * x : 2 * x + 2]), "chosen"))
        box = Box(0, 1, width, height)
        field_map.draw_map(
            sheet, box, self.viewport.frame(box, size), rows, marks | over, self.cursor
        )
        self._paint_header(sheet)
        panel = Box(width + 1, 1, sheet.width - width - 1, sheet.height - 2 if tall else height)
        self._paint_panel(sheet, panel, pieces, held)
        below = Box(1, height + 1, (width if tall else sheet.width) - 1, sheet.height - height - 2)
        self._paint_talk(sheet, below, said)

    def _paint_header(self, sheet: Sheet) -> None:
        draft, dot = self.draft, f" {sheet.look.glyph['dot']} "
        file = PurePath(draft.files.file).name if draft.files.file else "no file yet"
        state = count(len(draft.faults), "problem") if draft.faults else "playable"
        state = f"{'unsaved' + dot if draft.changed else ''}{state} "
        state = f"variant {draft.variant}{dot}{state}" if draft.variant else state
        room = max(0, sheet.width - width_of(state) - 1)
        left = f"{dot}{draft.chart.width}x{draft.chart.height}{dot}{file}"
        sheet.line(0, 0, [(f" {draft.plain['title']}", "strong"), (left, "")], room, "bar")
        sheet.line(
            room, 0, [(f" {state}", "bad" if draft.faults else "")], sheet.width - room, "bar"
        )

    def _paint_talk(self, sheet: Sheet, box: Box, said: Line) -> None:
        draft, chart, cell = self.draft, self.draft.chart, self.cursor
        here = [piece.name for piece in pieces_of(draft) if piece.cell == cell]
        ground = f" {draft.rules.tiles[chart.tile(cell)].title}, height {level_at(chart, cell)}"
        several = self.worded(f" {len(here)} things here: {{next}} goes through them.")
        several *= len(here) > 1
        lines: list[Line] = [
            [
                (cell_name(cell), "key"),
                (f"{ground} ({chart.metres(cell)} m).", ""),
                (several, "faint"),
            ],
            *wrap(said, box.width)[: box.height - 1 - bool(draft.faults or draft.unprotected)],
        ]
        if draft.unprotected:
            lines.append([(f"No recovery copy: {draft.unprotected}", "bad")])
        for fault in draft.faults[: max(0, box.height - len(lines))]:
            sheet.spot(box.x, box.y + len(lines), box.width, partial(self.act, "problems"))
            lines.append([("! ", "key"), (upper(drawing.fault_words(draft, fault)), "bad")])
        if box.height - len(lines) > 5:
            terms = drawing.terms(draft, self.key_for("scenario"))
            lines += [[]] * max(1, 4 - len(lines))
            sheet.spot(box.x, box.y + len(lines), box.width, partial(self.act, "scenario"))
            lines += [part for line in terms for part in wrap(line, box.width)]
        sheet.lines(box, lines)

    def _paint_panel(self, sheet: Sheet, box: Box, pieces: list[Piece], held: Piece | None) -> None:
        for y in range(box.y, box.y + box.height):
            sheet.put(box.x - 1, y, sheet.look.glyph["upright"], "frame")
        box = box._replace(width=min(box.width, 46))
        used = self._paint_brush(sheet, box)
        self._paint_lists(
            sheet, box._replace(y=box.y + used, height=box.height - used), pieces, held
        )

    def _paint_brush(self, sheet: Sheet, box: Box) -> int:
        """Every kind of ground, to click on, with its name if there is room. Returns rows used."""
        rules, brush = self.draft.rules, self.brush
        size = f" {2 * brush.radius + 1} wide" * bool(brush.radius)
        line = [(" BRUSH ", "title"), (brush.words(rules, self.draft.chart), "strong"), (size, "")]
        sheet.line(box.x, box.y, line, box.width)
        sheet.spot(box.x, box.y, box.width, partial(self.act, "ground"))
        each = 14 if box.height > 28 else 2
        across = (box.width - 1) // each
        for number, terrain in enumerate(rules.terrain.values()):
            x, y, tile = (
                box.x + 1 + number % across * each,
                box.y + 1 + number // across,
                ord(terrain.symbol),
            )
            glyph, ink = field_map.terrain_glyph(sheet.look, rules, tile)
            chosen = tile == brush.tile and brush.level is None
            sheet.put(x, y, glyph, f"level0 {ink}" + " cursor" * (chosen and each == 2))
            sheet.put(x + 2, y, fit(f" {terrain.title}", each - 2), "key" if chosen else "faint")
            sheet.spot(x, y, each, partial(self.take_ground, tile))
        return 1 + -(-len(rules.terrain) // across) + (each > 2)

    def _paint_lists(self, sheet: Sheet, box: Box, pieces: list[Piece], held: Piece | None) -> None:
        draft = self.draft
        rows: list[Piece | Side | None] = []
        for group in ("red", "blue", None):
            own = [piece for piece in pieces if piece.side == group]
            rows += [group, *own] if group or own else []
        # It scrolls only to follow a new choice, so it stays still while the cursor roams.
        top, followed = self._list_top, held if held and held in rows else self.side
        if isinstance(followed, Piece) or followed != self._listed_side:
            wanted = rows.index(followed)
            top = min(max(top, wanted - box.height + 2), wanted - isinstance(followed, Piece))
        top = self._list_top = max(0, min(top, len(rows) - box.height))
        self._listed_side = self.side
        for y, row in enumerate(rows[top : top + box.height], box.y):
            if isinstance(row, Piece):
                line = drawing.list_line(draft, sheet.look, row, box.width - 1)
                sheet.line(box.x, y, line, box.width, "chosen" * (row == held))
                sheet.spot(box.x, y, box.width, partial(self._point, row))
            elif row:
                sheet.line(box.x, y, self._army_line(row), box.width)
                sheet.spot(box.x, y, box.width, partial(setattr, self, "side", row))
            else:
                sheet.put(box.x, y, " OBJECTIVES", "title")
        edge = box.x + box.width - 1
        if top:
            sheet.put(edge, box.y, sheet.look.glyph["more-up"], "key")
        if top + box.height < len(rows):
            sheet.put(edge, box.y + box.height - 1, sheet.look.glyph["more-down"], "key")

    def _army_line(self, side: Side) -> Line:
        army = self.draft.plain[side]
        men = sum(squad["men"] for squad in army.get("squads", ())) + len(army.get("figures", ()))
        return [
            (self.stage.look.glyph["pointer"] if side == self.side else " ", "key"),
            (f"{side.upper()} ", f"{side}-mark"),
            (army["name"], "strong"),
            (f", {count(men, 'man', 'men')}", "faint"),
        ]

    def _point(self, piece: Piece) -> None:
        self.message = ()
        if piece == self.in_hand():
            self.act("edit")
        else:
            self.select(piece)
