"""The map: small on the first page, and to scale on as many pages as it takes."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tigertally.core.base.grid import AHEAD, Cell, cell_name, column_name, distance
from tigertally.core.base.ids import SIDES
from tigertally.core.battle.scenario.schema import battle_map_of, place, zone_of
from tigertally.core.battle.view.table_setup import TableSetup

from ..common.html_page import colour
from ..toolkit.text import tr
from .document import BLACK, GREY, HEAD, MARGIN, POINT, WHITE, Document

METRES_A_CELL = 10
_RULER, _FOOT = 5.0, 6.0
_HILL = 0x8A, 0x6A, 0x2A  # what ground is tinted with, the more as it is higher


class Tile(NamedTuple):
    """The part of the map that is on one page."""

    columns: range
    rows: range


class Tiling(NamedTuple):
    landscape: bool
    across: int
    tiles: list[Tile]


def tiling(pdf: Document, setup: TableSetup, cell: float) -> Tiling:
    """Whichever way up takes fewer pages. The cells are shared out evenly among them."""
    ground = battle_map_of(setup.scenario.map)

    def parts(cells: int, room: float) -> list[range]:
        pages = -(-cells // int(room // cell))
        return [range(n * cells // pages, (n + 1) * cells // pages) for n in range(pages)]

    def laid(landscape: bool) -> Tiling:
        width, height = sorted((pdf.w, pdf.h), reverse=landscape)
        columns = parts(ground.width, width - 2 * MARGIN - _RULER)
        rows = parts(ground.height, height - 2 * MARGIN - HEAD - _FOOT)
        return Tiling(landscape, len(columns), [Tile(c, r) for r in rows for c in columns])

    return min(laid(False), laid(True), key=lambda each: len(each.tiles))


class _Drawing:
    """A tile with its top left corner at a place on the page."""

    def __init__(
        self, pdf: Document, setup: TableSetup, tile: Tile, x: float, y: float, cell: float
    ) -> None:
        self.pdf, self.setup, self.tile, self.cell = pdf, setup, tile, cell
        self.ground = battle_map_of(setup.scenario.map)
        self._left, self._top = x - tile.columns.start * cell, y - tile.rows.start * cell

    def corner(self, cell: Cell) -> tuple[float, float]:
        return self._left + cell[0] * self.cell, self._top + cell[1] * self.cell

    def cells(self) -> Iterator[Cell]:
        return product(self.tile.columns, self.tile.rows)

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.tile.columns and cell[1] in self.tile.rows

    def paint_ground(self, edge: str) -> None:
        top = max(6, int(self.ground.layers()[..., 1].max()) * self.ground.rise)
        for cell in self.cells():
            plain = bytes.fromhex(colour("ground", chr(self.ground.tile(cell)))[1:])
            share = 0.35 * self.ground.metres(cell) / top
            tinted = bytes(round(a + (b - a) * share) for a, b in zip(plain, _HILL, strict=True))
            fill = f"#{tinted.hex()}"
            self.pdf.box(*self.corner(cell), self.cell, self.cell, fill, edge or fill, 0.1)

    def outline(self, cells: set[Cell], ink: str, weight: float, dashed: bool = False) -> None:
        pdf = self.pdf
        pdf.set_draw_color(ink)
        pdf.set_line_width(weight)
        pdf.set_dash_pattern(*((self.cell / 6, self.cell / 6) if dashed else (0, 0)))
        for (x, y), (dx, dy) in product(sorted(filter(self.holds, cells)), AHEAD.values()):
            if (x + dx, y + dy) not in cells:
                start = x + (dx > 0), y + (dy > 0)
                pdf.line(
                    *self.corner(start), *self.corner((start[0] + abs(dy), start[1] + abs(dx)))
                )
        pdf.set_dash_pattern()

    def paint_marks(self, weight: float) -> None:
        scenario = self.setup.scenario
        for side in SIDES:
            if zone := zone_of(scenario.army(side)):
                self.outline(set(zone.cells()), colour("sides", side), weight / 2, dashed=True)
        for each in scenario.objectives:
            (x, y), span = place(each.at), range(-each.radius, each.radius + 1)
            near = {(x + dx, y + dy) for dx in span for dy in span}
            covered = {cell for cell in near if distance(cell, (x, y)) <= each.radius}
            self.outline(covered, colour("marks", "objective"), weight)

    def paint_rulers(self, size: float, every: int) -> None:
        left, top = self.corner((self.tile.columns.start, self.tile.rows.start))
        for x in self.tile.columns[::every]:
            middle = self.corner((x, 0))[0] + self.cell / 2
            self.pdf.label(middle - 4, top - 4, 8, 4, column_name(x), size, GREY)
        for y in self.tile.rows[::every]:
            middle = self.corner((0, y))[1] + self.cell / 2
            self.pdf.label(
                left - _RULER, middle - 2, _RULER - 1, 4, str(y + 1), size, GREY, align="R"
            )


def overview(pdf: Document, setup: TableSetup, pages: Tiling, most_height: float) -> None:
    """With the armies as they stand, and the seams of the large map."""
    ground = battle_map_of(setup.scenario.map)
    cell = min(9, (pdf.epw - _RULER) / ground.width, most_height / ground.height)
    left, top = MARGIN + _RULER + (pdf.epw - _RULER - cell * ground.width) / 2, pdf.y + 4
    drawing = _Drawing(pdf, setup, Tile(range(ground.width), range(ground.height)), left, top, cell)
    drawing.paint_ground("")
    for columns, rows in pages.tiles:
        corner = drawing.corner((columns.start, rows.start))
        pdf.box(*corner, len(columns) * cell, len(rows) * cell, edge=GREY, weight=0.1)
    drawing.paint_marks(0.4)
    drawing.paint_rulers(6.5, 1 if cell > 3.8 else 5 if cell > 1.2 else 10)
    for piece in (each for each in setup.pieces if not each.late):
        (x, y), unit = drawing.corner(piece.unit.cell), piece.unit
        pdf.box(x, y, cell, cell, colour("sides", unit.side), WHITE, 0.1)
        label = piece.label or setup.rules.props[unit.troop].letter
        pdf.label(x, y, cell, cell, label, 0.75 * cell / POINT, WHITE, bold=True)
    pdf.set_xy(MARGIN, top + cell * ground.height + 4)


def map_page(pdf: Document, setup: TableSetup, pages: Tiling, nth: int, cell: float) -> None:
    row, column = divmod(nth, pages.across)
    down = len(pages.tiles) // pages.across
    heading = tr(
        "Map: row {row} of {rows}, column {column} of {columns}",
        row=row + 1, rows=down, column=column + 1, columns=pages.across,
    )  # fmt: skip
    pdf.begin_page(heading, pages.landscape)
    tile, left, top = pages.tiles[nth], MARGIN + _RULER, MARGIN + HEAD
    drawing = _Drawing(pdf, setup, tile, left, top, cell)
    drawing.paint_ground("#8a8a8a")
    _letter_cells(drawing)
    drawing.paint_marks(0.9)
    drawing.paint_rulers(8, 1)
    for piece in (each for each in setup.pieces if drawing.holds(each.unit.cell)):
        (x, y), unit = drawing.corner(piece.unit.cell), piece.unit
        label, ink = piece.label or setup.rules.props[unit.troop].letter, colour("sides", unit.side)
        pdf.box(x + 0.3 * cell, y + 0.3 * cell, 0.4 * cell, 0.4 * cell, WHITE, ink)
        pdf.label(x + 0.3 * cell, y + 0.3 * cell, 0.4 * cell, 0.4 * cell, label, cell * 0.7, ink)
    foot = top + len(tile.rows) * cell + 2
    pdf.box(left, foot + 1, 50, 1.5, BLACK)
    scale = tr(
        "Print at 100%: this bar is 50 mm. A cell is {cell:g} mm, and stands for {metres} m. North "
        "is at the top.",
        cell=cell, metres=METRES_A_CELL,
    )  # fmt: skip
    pdf.label(left + 53, foot, pdf.epw - _RULER - 53, 3.5, scale, 8, GREY, align="L")


def _letter_cells(drawing: _Drawing) -> None:
    """Each has its name, its height and its ground's sign, so that it reads in black and white."""
    pdf, size, ground, rules = drawing.pdf, drawing.cell, drawing.ground, drawing.setup.rules
    pdf.pen(max(4.5, size / 3), GREY)
    for cell in drawing.cells():
        x, y = drawing.corner(cell)
        pdf.text(x + 0.6, y + 0.6 + pdf.font_size * 0.75, cell_name(cell))
    pdf.pen(max(5.5, size / 2.2), BLACK)
    for cell in filter(ground.metres, drawing.cells()):
        (x, y), metres = drawing.corner(cell), str(ground.metres(cell))
        pdf.text(x + size - 0.8 - len(metres) * pdf.font_size / 2, y + size - 0.8, metres)
    pdf.pen(size, "#444444", bold=True)
    open_ground = ord(rules.terrain[rules.movement.unexplored].symbol)
    widths = {code: pdf.get_string_width(chr(code)) for code in rules.tiles if code}
    for cell in drawing.cells():
        if (code := ground.tile(cell)) != open_ground:
            x, y = drawing.corner(cell)
            pdf.text(x + (size - widths[code]) / 2, y + size / 2 + pdf.font_size / 3, chr(code))
