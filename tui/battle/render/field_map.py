"""What any map of a battlefield has: rulers, marks on cells, routes, and a cursor."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tigertally.core.base.grid import AHEAD, Cell, around, column_name, distance
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Sheet, width_of
from ...toolkit.viewport import NEAR, MapFrame
from .ground import Glyph

Marks = dict[Cell, Glyph]


class Route(NamedTuple):
    cells: Sequence[Cell]
    ink: str
    start: Cell | None = None
    label: str | None = " "  # beside the cross at its end; with None, it has no cross
    dots: str = "route"  # the glyph
    time: str = ""  # written at its end, if there is room


class Overlay(NamedTuple):
    """What a page lays on the map, under the units."""

    marks: Marks = {}
    routes: Sequence[Route] = ()


def objective_marks(view: View, look: Look) -> Marks:
    """A flag, and corners round the ground that counts as holding it."""
    marks: Marks = {}
    for objective in view.briefing.objectives:
        (x, y), radius = objective.cell, objective.radius
        for dx, dy in AHEAD.values():
            rim = x + dx * radius, y + dy * radius
            if distance(rim, objective.cell) > 1:
                marks[rim] = "+ ", "objective"
        marks[objective.cell] = look.glyph["objective"] + " ", "objective"
    return marks


def zone_marks(view: View, look: Look) -> Marks:
    """The edge of his zone, while he can still place his army in it."""
    zone = view.briefing.zone
    if zone is None or view.round or not view.staff.chief:
        return {}
    return {
        cell: (look.glyph["zone"] + " ", "zone")
        for cell in zone.cells()
        if any(view.map.holds(each) and not zone.holds(each) for each in around(cell))
    }


def write(sheet: Sheet, frame: MapFrame, x: int, y: int, text: str, ink: str) -> None:
    """Over the ground, whose shade shows through. Nothing is written beyond the map."""
    area, width = frame.area, width_of(text)
    if area.holds(x, y) and area.holds(x + width - 1, y):
        under = sheet.inks[y][x : x + width]
        sheet.put(x, y, text)
        sheet.inks[y][x : x + width] = [f"{each} plain {ink}" for each in under]


def middle_of(frame: MapFrame, cell: Cell) -> tuple[int, int]:
    x, y = frame.place(cell)
    return x + (frame.zoom.columns - 2) // 2, y


def draw_rulers(sheet: Sheet, frame: MapFrame) -> None:
    (left, top), (across, down), glyph = frame.corner, frame.shown, sheet.look.glyph
    for x in range(left, left + across):
        # Two-letter names would run together, so only every second one is written.
        if len(name := column_name(x)) < frame.zoom.columns or x % 2 == 0:
            sheet.put(middle_of(frame, (x, top))[0], frame.box.y, name, "faint")
    for y in range(top, top + down):
        sheet.put(frame.box.x, frame.place((left, y))[1], f"{y + 1:>3}", "faint")
    beyond = (
        (left > 0, "less"), (top > 0, "more-up"),
        (top + down < frame.size[1], "more-down"), (left + across < frame.size[0], "more"),
    )  # fmt: skip
    arrows = "".join(glyph[name] if more else " " for more, name in beyond)
    sheet.put(frame.box.x, frame.box.y, arrows, "key")


def draw_marks(sheet: Sheet, frame: MapFrame, marks: Marks) -> None:
    for cell, (text, ink) in marks.items():
        write(sheet, frame, *middle_of(frame, cell), text, ink)


def draw_route(sheet: Sheet, frame: MapFrame, route: Route) -> None:
    """Where a cell is large, the dots are joined: by a line for a march, or else by more dots."""
    glyph, ink = sheet.look.glyph, route.ink
    dot, cells = glyph[route.dots], [route.start, *route.cells] if route.start else route.cells
    for one, other in pairwise(cells) if frame.zoom != NEAR else ():
        (x, y), dx, dy = middle_of(frame, one), other[0] - one[0], other[1] - one[1]
        if max(abs(dx), abs(dy)) != 1:
            continue
        if route.dots != "route":
            write(sheet, frame, x + 2 * dx, y + dy, dot, ink)
        elif dy:
            slant = glyph["slants"][dx == dy] if dx else glyph["upright"]
            write(sheet, frame, x + 2 * dx, y + dy, slant, ink)
        else:
            for step in (1, 2, 3):
                write(sheet, frame, x + step * dx, y, glyph["across"], ink)
    for cell in route.cells:
        write(sheet, frame, *middle_of(frame, cell), dot + " " * (frame.zoom == NEAR), ink)
    if route.cells and route.label is not None:
        write(sheet, frame, *middle_of(frame, route.cells[-1]), glyph["goal"] + route.label[0], ink)


def draw_cursor(sheet: Sheet, frame: MapFrame, cell: Cell, on_a_unit: bool) -> None:
    """In reverse, which needs no colour. The lower row of a large counter is left to be read."""
    (x, y), columns, rows = frame.place(cell), frame.zoom.columns, frame.zoom.rows
    rows = min(rows, 1 if on_a_unit else rows) * frame.shows(cell)
    for inks in sheet.inks[y : y + rows]:
        ink = f"{inks[x]} {'plain' if on_a_unit else 'plain preview'} cursor"
        inks[x : x + columns] = [ink] * columns
