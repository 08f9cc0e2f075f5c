"""The whole field in a small box, one character to a cell or to several."""

from typing import NamedTuple

from tigertally.core.base.grid import Cell, column_name
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Box, Sheet
from ...toolkit.viewport import RULER
from . import field_map

_RULED = 4  # characters between the letters of the ruler


class Scale(NamedTuple):
    x: int  # where the first cell is drawn
    y: int
    across: int  # cells to a character
    down: int

    def place(self, cell: Cell) -> tuple[int, int]:
        return self.x + cell[0] // self.across, self.y + cell[1] // self.down

    def cell(self, x: int, y: int) -> Cell:
        return (x - self.x) * self.across, (y - self.y) * self.down


def _letter(view: View, look: Look, unit: Sighting) -> field_map.Glyph:
    glyph, ink = field_map.unit_glyph(view, look, unit)
    backwards = unit.facing == "west" and unit.role in ("squad", "figure") and "?" not in glyph
    return "!" if unit.role == "stragglers" else glyph[backwards], ink


def draw_miniature(
    sheet: Sheet, box: Box, view: View, marks: field_map.Marks | None = None
) -> Scale:
    """`marks` are one character each, and lie under the units."""
    look, ground = sheet.look, view.map
    # A character is twice as tall as it is wide, so it can take twice as many rows as columns.
    down = -(-ground.height // max(1, box.height - 1))
    across = max(-(-ground.width // max(1, box.width - RULER)), down // 2, 1)
    left = box.x + max(RULER, (box.width - ground.width // across) // 2)
    scale = Scale(left, box.y + 1, across, down)
    rows = field_map.ground_rows(look, view.rules, ground, view.staff.distances)
    for x in range(0, ground.width, across * _RULED):
        sheet.put(scale.place((x, 0))[0], box.y, column_name(x), "faint", box.x + box.width)
    for y in range(0, ground.height, down):
        sheet.put(left - RULER, scale.place((0, y))[1], f"{y + 1:>3}", "faint")
        for x in range(0, ground.width, across):
            sheet.put(*scale.place((x, y)), rows[y][0][2 * x], rows[y][1][2 * x])
    for cell, mark in (marks or {}).items():
        sheet.put(*scale.place(cell), *mark)
    for objective in view.briefing.objectives:
        sheet.put(*scale.place(objective.cell), look.glyph["objective"], "objective")
    for unit in field_map.on_the_map(view):
        if unit.role != "courier":
            sheet.put(*scale.place(unit.cell), *_letter(view, look, unit))
    return scale
