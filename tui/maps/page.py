"""Any page with a cursor on a campaign map. A page built on it says what to lay over the map."""

from collections.abc import Sequence
from functools import lru_cache

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell
from tigertally.core.maps.campaign_map import Alias, CampaignMap, Label, Place, names_of, plain_name
from tigertally.core.maps.patch import degrees
from tigertally.core.maps.projection import CELL
from tigertally.core.maps.queries import called, locate

from ..toolkit.dialogues import Chooser, Prompt, Reader, Row
from ..toolkit.map_page import MapPage
from ..toolkit.sheet import Box, Line, Sheet, leading_spans, table, width_of
from ..toolkit.text import tr, tr_data, tr_name
from ..toolkit.viewport import Viewport
from . import words
from .drawing import Names, Overlay, by_importance, clear_relief, draw_land, legend, marked
from .ground import Window

_SCALES = (1, 2, 3, 5, 8, 12, 20, 32, 50)  # cells to a row
_MARGIN = 2
_USUAL_WIDTH = 79
_MOST_FOUND = 200
_NAMES: tuple[Names, ...] = ("latin", "native", "none")


@lru_cache(4)
def _landmarks(land: CampaignMap, scale: int) -> dict[Cell, Cell]:
    """The most notable place in each square of the zoom."""
    places = sorted((place for place in land.places if marked(place, scale)), key=by_importance)
    return {(p.cell[0] // scale, p.cell[1] // scale): p.cell for p in reversed(places)}


class CampaignMapPage(MapPage):
    sections: tuple[str, ...] = ("land", "map")
    status_rows = 2

    def __init__(
        self, land: CampaignMap, cursor: Cell | None = None, scale: int | None = None
    ) -> None:
        """With no scale it opens on the whole map."""
        self.land = land
        self.viewport = Viewport(cursor or (land.width // 2, land.height // 2))
        self.names: Names = "latin"
        self.scale = scale or _SCALES[-1] * 2  # wider than the whole map means the whole map
        self.window: Window | None = None
        self.status_width = _USUAL_WIDTH  # until it is painted
        self._closer = 2  # where the whole map's key goes back to

    # What a page built on this one may change.

    def header(self) -> Line:
        return [(f" {tr_data(self.land.title)}", "strong")]

    def overlay(self) -> Overlay:
        return Overlay()

    def panel_width(self, sheet: Sheet) -> int:
        """Columns to the right of the map."""
        return 0

    def paint_panel(self, sheet: Sheet, box: Box) -> None:
        """Called if the panel has a width."""

    def status(self) -> Sequence[Line]:
        """`status_rows` lines under the map."""
        return [self.look_line()]

    def key_lines(self) -> Sequence[Line]:
        """What the page's own marks mean, for the key."""
        return []

    # The map.

    def look_line(self) -> Line:
        land, cell = self.land, self.cursor
        where = words.whereabouts(land, cell, self.stage.look.unicode_text)
        first, *others = words.ground_parts(land, cell)
        ground = [(first, ""), *((f", {each}", "") for each in others)]
        line = [(f"{where}: ", "strong"), *ground] if where else ground
        return leading_spans(line, self.status_width)

    def clamp(self, cell: Cell) -> Cell:
        return self.land.clamp(cell)

    def _shown_scale(self) -> int:
        return min(self.scale, self._widest(self.window.box)) if self.window else 1

    def _widest(self, box: Box) -> int:
        return max(
            -(-self.land.width // max(1, box.width // 2)), -(-self.land.height // box.height)
        )

    def _settle(self, cell: Cell) -> None:
        """From afar, the cursor takes what is drawn in its square: a mark, or else a place."""
        scale, (x, y) = self._shown_scale(), self.clamp(cell)
        square = x // scale, y // scale
        middle = self.clamp((square[0] * scale + scale // 2, square[1] * scale + scale // 2))
        self.viewport.cursor = _landmarks(self.land, scale).get(square, middle)
        for mark in self.overlay().marks if scale > 1 else ():
            if (mark.cell[0] // scale, mark.cell[1] // scale) == square:
                self.viewport.cursor = mark.cell

    def move(self, dx: int, dy: int) -> None:
        scale = self._shown_scale()
        self._settle((self.cursor[0] + dx * scale, self.cursor[1] + dy * scale))

    def click(self, x: int, y: int, button: int) -> None:
        if self.window and self.window.box.holds(x, y):
            self._settle(self.window.cell(x, y))

    def wheel(self, steps: int) -> None:
        self.act("zoom_out" if steps > 0 else "zoom_in")

    def go_to(self, cell: Cell, scale: int | None = None) -> None:
        self.viewport.cursor, self.scale = self.clamp(cell), scale or self.scale

    def _frame(self, box: Box) -> Window:
        """Scrolls by half a screen at a time, since any scroll costs a whole redraw."""
        scale, old, corner = min(self.scale, self._widest(box)), self.window, []
        for axis, room in enumerate((box.width // 2, box.height)):
            at, size = self.cursor[axis] // scale, -(-self.land.metres.shape[1 - axis] // scale)
            start = old.corner[axis] if old and old.scale == scale else at - room // 2
            margin = min(_MARGIN, room // 4)
            if not start + margin <= at < start + room - margin:
                start = at - room // 2
            corner.append(max(0, min(start, size - room)) if size > room else (size - room) // 2)
        return Window(box, (corner[0], corner[1]), scale)

    def paint(self, sheet: Sheet) -> None:
        side, rows = self.panel_width(sheet), max(1, sheet.height - 2 - self.status_rows)
        self.status_width = sheet.width - 1
        self.window = window = self._frame(Box(0, 1, sheet.width - side, rows))
        draw_land(sheet, self.land, window, self.overlay(), self.names)
        if spot := window.spot(self.cursor):
            x, y = spot
            clear_relief(sheet, x, y)
            # A wide character is under the cursor whole, or not at all.
            for column in range(x - (sheet.chars[y][x] == ""), x + 2):
                sheet.inks[y][column] += " preview cursor"
        if side:
            self.paint_panel(sheet, Box(sheet.width - side, 1, side, rows))
        zoom = " " + tr("{km} km a row", km=window.scale * CELL // 1000) + " "
        room = sheet.width - width_of(zoom)
        sheet.line(0, 0, leading_spans(self.header(), room), room, "bar")
        sheet.put(room, 0, zoom, "bar")
        sheet.lines(Box(1, 1 + rows, self.status_width, self.status_rows), self.status())
        self.paint_footer(sheet)

    def do_zoom_in(self) -> None:
        self.scale = max((each for each in _SCALES if each < self._shown_scale()), default=1)

    def do_zoom_out(self) -> None:
        wider = (each for each in _SCALES if each > self._shown_scale())
        self.scale = min(wider, default=_SCALES[-1] * 2)

    def do_whole(self) -> None:
        if self.window and self.scale < self._widest(self.window.box):
            self._closer, self.scale = self.scale, _SCALES[-1] * 2
        else:
            self.scale = self._closer

    def do_names(self) -> None:
        self.names = _NAMES[(_NAMES.index(self.names) + 1) % len(_NAMES)]

    def do_key(self) -> None:
        credits: list[Line] = [
            [(tr_data(each), "faint")] for each in self.land.credits.splitlines()
        ]
        lines = [*self.key_lines(), *legend(self.stage.look), *([[]] if credits else []), *credits]
        self.stage.open(Reader(tr("The map's key"), lines))

    def own_names(self) -> Sequence[tuple[str, Cell]]:
        """Of things that are laid on the map, and are not in it."""
        return ()

    def do_find(self) -> None:
        hint = tr("A name or a part of one, in either script; or LAT,LON.")
        self.stage.open(Prompt(tr("Find"), "", self._find, hint))

    def _find(self, text: str) -> str | None:
        def show(cell: Cell) -> None:
            self.go_to(cell, min(self.scale, 3))

        land, wanted, native = self.land, plain_name(text), self.stage.look.unicode_text
        if not text:
            return None
        if own := [
            cell
            for name, cell in self.own_names()
            if wanted and wanted in (plain_name(name), plain_name(tr_name(name)))
        ]:
            show(own[0])
            return None
        places = land.search(text)[:_MOST_FOUND] if wanted and not degrees(text) else []
        labels = {
            label.name: label
            for label in reversed(land.labels)
            if wanted and any(name.startswith(wanted) for name in names_of(label))
        }
        today = {
            alias.cell: alias
            for alias in reversed(land.aliases)
            if wanted and any(name.startswith(wanted) for name in names_of(alias))
        }
        meant = called(land, text)
        found: list[tuple[Place | Label | Alias, str]] = [
            *((p, words.term(p.kind)) for p in places),
            *((label, "") for label in labels.values()),
            *(
                (alias, words.whereabouts(land, alias.cell, False, brief=True))
                for alias in today.values()
            ),
        ]
        found.sort(key=lambda pair: pair[0] is not meant)
        lines = table([[(words.named(each, native), ""), (kind, "faint")] for each, kind in found])
        rows = [*map(Row, lines, [each.cell for each, _ in found])]
        # A small place that happens to bear the whole text must not hide the others.
        sure = isinstance(meant, Place) and (meant.historic or meant.kind == "city")
        if sure or not rows:
            try:
                show(locate(land, text))
            except BadInput as error:
                return str(error)
        elif len(rows) == 1:
            show(rows[0].value)
        else:
            self.stage.open(Chooser(tr("Which?"), rows, show))
        return None
