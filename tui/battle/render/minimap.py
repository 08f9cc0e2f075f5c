"""The whole field in a small box."""

from typing import NamedTuple

from tigertally.core.base.grid import Cell, column_name
from tigertally.core.battle.formulas.battle_map import BattleMap
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View
from tigertally.core.rules.ruleset import Rules

from ...toolkit.look import Look
from ...toolkit.sheet import Box, Sheet
from ...toolkit.viewport import RULER, MapFrame
from .counters import on_the_map, unit_glyph
from .field_map import Marks
from .ground import Glyph, ground_rows

_RULED = 4  # characters between the letters of the ruler


class Scale(NamedTuple):
    x: int  # where the first cell is drawn
    y: int
    columns: int  # that the whole map takes
    rows: int
    size: tuple[int, int]  # of the map

    @property
    def across(self) -> int:
        """Cells to a character."""
        return -(-self.size[0] // self.columns)

    @property
    def down(self) -> int:
        return -(-self.size[1] // self.rows)

    def place(self, cell: Cell) -> tuple[int, int]:
        (width, height), (x, y) = self.size, cell
        return self.x + x * self.columns // width, self.y + y * self.rows // height

    def cell(self, x: int, y: int) -> Cell:
        """The first of those that are drawn there."""
        across = max(0, (x - self.x + 1) * self.size[0] - 1) // self.columns
        return across, max(0, (y - self.y + 1) * self.size[1] - 1) // self.rows


def _letter(view: View, look: Look, unit: Sighting) -> Glyph:
    glyph, ink = unit_glyph(view, look, unit)
    backwards = unit.facing == "west" and unit.role in ("squad", "figure") and "?" not in glyph
    return "!" if unit.role == "stragglers" else glyph[backwards], ink


def scale_for(box: Box, ground: BattleMap) -> Scale:
    """As large as fits, in the middle of the box. A character is twice as tall as it is wide."""
    rows = max(1, min(ground.height, box.height))
    columns = max(1, min(box.width, 2 * ground.width * rows // ground.height))
    if columns * ground.height < ground.width * rows:
        rows = max(1, columns * ground.height // ground.width)
    size = ground.width, ground.height
    return Scale(box.x + (box.width - columns) // 2, box.y, columns, rows, size)


def draw_small_ground(
    sheet: Sheet, scale: Scale, rules: Rules, ground: BattleMap, distances: bytes
) -> None:
    whole = MapFrame(Box(0, 0, RULER + 2 * ground.width, ground.height + 1), (0, 0), scale.size)
    rows = ground_rows(sheet.look, rules, ground, distances, whole)
    for y in range(scale.y, scale.y + scale.rows):
        for x in range(scale.x, scale.x + scale.columns):
            column, row = scale.cell(x, y)
            column = 2 * column + (x > scale.place((column, row))[0] and scale.across == 1)
            sheet.put(x, y, rows[row][0][column], rows[row][1][column])


def draw_miniature(sheet: Sheet, box: Box, view: View, marks: Marks | None = None) -> Scale:
    """With rulers. `marks` are one character each, and lie under the units."""
    look, ground = sheet.look, view.map
    scale = scale_for(Box(box.x + RULER, box.y + 1, box.width - RULER, box.height - 1), ground)
    for x in range(scale.x, scale.x + scale.columns - 1, _RULED):
        sheet.put(x, box.y, column_name(scale.cell(x, 0)[0]), "faint", box.x + box.width)
    for y in range(scale.y, scale.y + scale.rows):
        sheet.put(scale.x - RULER, y, f"{scale.cell(0, y)[1] + 1:>3}", "faint")
    draw_small_ground(sheet, scale, view.rules, ground, view.staff.distances)
    for cell, mark in (marks or {}).items():
        sheet.put(*scale.place(cell), *mark)
    for objective in view.briefing.objectives:
        sheet.put(*scale.place(objective.cell), look.glyph["objective"], "objective")
    for unit in on_the_map(view):
        if unit.role != "courier":
            sheet.put(*scale.place(unit.cell), *_letter(view, look, unit))
    return scale
