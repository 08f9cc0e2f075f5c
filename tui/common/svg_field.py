"""A battle's map for an HTML page."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar
from xml.etree.ElementTree import Element

from tigertally.core.base.grid import AHEAD, Cell, Facing, column_name

from .html_page import colour, element

T = TypeVar("T")
_CELL, _RULER = 20, 1.5  # pixels; cells
_UNEXPLORED = "\0"
_LABELS_EVERY = 5


class FieldPicture:
    """Drawn in cells. `ground` has a row of terrain symbols for each row of the map."""

    def __init__(self, ground: Sequence[str], levels: Sequence[Sequence[int]] = ()) -> None:
        width, height = len(ground[0]), len(ground)
        self.svg: Element = element(
            "svg", viewBox=f"{-_RULER} -1 {width + _RULER} {height + 1}", font_size=0.6,
            width=round(_CELL * (width + _RULER)), text_anchor="middle",
        )  # fmt: skip
        for y, row in enumerate(ground):
            for symbol, x, run in _runs(row):
                fill = "#e9e9e9" if symbol == _UNEXPLORED else colour("ground", symbol)
                self._add(
                    "rect", x=x, y=y, width=run, height=1, fill=fill, shape_rendering="crispEdges"
                )
        top = max((max(row) for row in levels), default=0)
        for y, heights in enumerate(levels):
            for level, x, run in _runs(heights):
                if level:
                    shade = 0.3 * level / max(3, top)
                    self._add(
                        "rect", x=x, y=y, width=run, height=1, fill="#6b4a12", opacity=shade,
                        shape_rendering="crispEdges",
                    )  # fmt: skip
        for x in range(0, width, _LABELS_EVERY):
            self._add("text", column_name(x), x=x + 0.5, y=-0.3, fill="#666")
        for y in range(0, height, _LABELS_EVERY):
            self._add("text", str(y + 1), x=-_RULER / 2, y=y + 0.7, fill="#666")

    def _add(self, tag: str, *children: Element | str, **attributes: object) -> None:
        self.svg.append(element(tag, *children, **attributes))

    def shade(self, cell: Cell, strength: float, tip: str) -> None:
        self._add(
            "rect", element("title", tip), x=cell[0], y=cell[1], width=1, height=1,
            fill=colour("marks", "dead"), opacity=strength,
        )  # fmt: skip

    def objective(self, cell: Cell, radius: int, name: str) -> None:
        x, y, ink = cell[0] + 0.5, cell[1] + 0.5, colour("marks", "objective")
        self._add("circle", cx=x, cy=y, r=radius + 0.5, fill="none", stroke=ink, stroke_width=0.08)
        self._add("text", name, x=x, y=y - radius - 0.7, fill=ink)

    def squad(
        self, cell: Cell, side: str, facing: Facing, wings: int, label: str, tip: str
    ) -> None:
        (x, y), (dx, dy), ink = (cell[0] + 0.5, cell[1] + 0.5), AHEAD[facing], colour("sides", side)
        if wings:
            ends = {"x1": x - 1.4 * dy, "y1": y - 1.4 * dx, "x2": x + 1.4 * dy, "y2": y + 1.4 * dx}
            self._add("line", stroke=ink, stroke_width=0.3, **ends)
        nose = (
            (0.8 * dx, 0.8 * dy),
            (0.4 * (dx + dy), 0.4 * (dy + dx)),
            (0.4 * (dx - dy), 0.4 * (dy - dx)),
        )
        self._add("polygon", points=" ".join(f"{x + a:g},{y + b:g}" for a, b in nose), fill=ink)
        self._add(
            "rect", element("title", tip), x=x - 0.45, y=y - 0.45, width=0.9, height=0.9, fill=ink
        )
        self._add("text", label, x=x, y=y + 0.22, fill="#fff", pointer_events="none")

    def individual(self, cell: Cell, side: str, label: str, tip: str) -> None:
        x, y, ink = cell[0] + 0.5, cell[1] + 0.5, colour("sides", side)
        self._add(
            "circle", element("title", tip), cx=x, cy=y, r=0.42, fill="#fff", stroke=ink,
            stroke_width=0.1,
        )  # fmt: skip
        self._add("text", label, x=x, y=y + 0.2, fill=ink, pointer_events="none")


def _runs(row: Sequence[T]) -> Iterator[tuple[T, int, int]]:
    """Each value, with where its run begins and how long it is."""
    start = 0
    for value, same in groupby(row):
        yield value, start, (length := len(list(same)))
        start += length
