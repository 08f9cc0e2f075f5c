"""The whole field at once, several cells to a character."""

from tigertally.core.base.grid import Cell, column_name
from tigertally.core.seat.view import View

from ..render import field, inspection, panel
from ..render.sheet import Sheet
from ..widgets.viewport import Viewport
from .mappage import MapPage


class Overview(MapPage):
    title = "overview"
    sections = ("overview", "map")

    def __init__(self, view: View, viewport: Viewport) -> None:
        self.view, self.viewport = view, viewport
        self.scale, self.left = (1, 1), 0

    def clamp(self, cell: Cell) -> Cell:
        return self.view.chart.clamp(cell)

    def move(self, dx: int, dy: int) -> None:
        super().move(dx * self.scale[0], dy * self.scale[1])

    def click(self, x: int, y: int, button: int) -> None:
        self.viewport.cursor = self.clamp(
            ((x - self.left) * self.scale[0], (y - 2) * self.scale[1])
        )
        self.do_close()

    def paint(self, sheet: Sheet) -> None:
        view, look, chart = self.view, sheet.look, self.view.chart
        # A character is twice as tall as it is wide, so it takes twice as many rows as columns.
        down = -(-chart.height // (sheet.height - 4))
        across = max(-(-chart.width // (sheet.width - field.RULER)), down // 2, 1)
        self.scale = across, down
        self.left = left = max(field.RULER, (sheet.width - chart.width // across) // 2)
        rows = field.ground_rows(look, view.rules, chart, view.staff.shed)
        sheet.line(0, 0, panel.header(view, look), sheet.width, "bar")
        for x in range(0, chart.width, across * 4):
            sheet.put(left + x // across, 1, column_name(x), "faint")
        for y in range(0, chart.height, down):
            sheet.put(left - field.RULER, 2 + y // down, f"{y + 1:>3}", "faint")
            for x in range(0, chart.width, across):
                sheet.put(left + x // across, 2 + y // down, rows[y][0][2 * x], rows[y][1][2 * x])
        marks = {
            each.cell: (look.glyph["objective"], "objective") for each in view.briefing.objectives
        }
        for unit in field.on_the_map(view):
            glyph, ink = field.unit_glyph(view, look, unit)
            backwards = (
                unit.facing == "west" and unit.role in ("squad", "figure") and "?" not in glyph
            )
            marks[unit.cell] = "!" if unit.role == "stragglers" else glyph[backwards], ink
        for (x, y), (glyph, ink) in marks.items():
            sheet.put(left + x // across, 2 + y // down, glyph, ink)
        sheet.inks[2 + self.cursor[1] // down][left + self.cursor[0] // across] += " preview cursor"
        sheet.line(1, sheet.height - 2, inspection.look_line(view, self.cursor), sheet.width - 1)
        self.paint_footer(sheet)
