"""The whole field at once."""

from tigertally.core.base.grid import Cell
from tigertally.core.battle.view.view import View

from ...toolkit.map_page import MapPage
from ...toolkit.sheet import Box, Sheet, leading_spans
from ...toolkit.text import Phrase
from ...toolkit.viewport import Viewport
from ..render import inspection, panel
from ..render.minimap import Scale, draw_miniature


class Overview(MapPage):
    title = Phrase("overview")
    sections = ("overview", "map")

    def __init__(self, view: View, viewport: Viewport) -> None:
        self.view, self.viewport = view, viewport
        self.scale = Scale(0, 0, 1, 1, (1, 1))

    def clamp(self, cell: Cell) -> Cell:
        return self.view.map.clamp(cell)

    def move(self, dx: int, dy: int) -> None:
        super().move(dx * self.scale.across, dy * self.scale.down)

    def click(self, x: int, y: int, button: int) -> None:
        self.viewport.cursor = self.clamp(self.scale.cell(x, y))
        self.do_close()

    def paint(self, sheet: Sheet) -> None:
        sheet.line(
            0,
            0,
            leading_spans(panel.header(self.view, sheet.look), sheet.width),
            sheet.width,
            "bar",
        )
        self.scale = draw_miniature(sheet, Box(0, 1, sheet.width, sheet.height - 3), self.view)
        x, y = self.scale.place(self.cursor)
        sheet.inks[y][x] += " preview cursor"
        here = leading_spans(inspection.look_line(self.view, self.cursor), sheet.width - 1)
        sheet.line(1, sheet.height - 2, here, sheet.width - 1)
        self.paint_footer(sheet)
