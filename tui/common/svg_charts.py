"""Charts for an HTML page."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from .html_page import colour, element

_WIDTH, _HEIGHT, _LEFT, _FOOT, _TOP = 720, 230, 52, 26, 10
_MOST_LABELS = 14


class _Plot:
    """Things side by side, each with a name beneath it."""

    def __init__(self, names: Sequence[str], ticks: Mapping[float, str]) -> None:
        self.pitch, self._low, self._high = (_WIDTH - _LEFT) / len(names), min(ticks), max(ticks)
        self.svg = element("svg", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", width=_WIDTH, font_size=12)
        for value, label in ticks.items():
            y = self.y(value)
            self.add("line", x1=_LEFT, x2=_WIDTH, y1=y, y2=y, stroke="#ccc")
            self.add("text", label, x=_LEFT - 6, y=y + 4, text_anchor="end")
        for nth in range(0, len(names), -(-len(names) // _MOST_LABELS)):
            self.add("text", names[nth][:14], x=self.x(nth), y=_HEIGHT - 8, text_anchor="middle")

    def x(self, nth: int) -> float:
        return _LEFT + (nth + 0.5) * self.pitch

    def y(self, value: float) -> float:
        share = (min(max(value, self._low), self._high) - self._low) / (self._high - self._low)
        return _TOP + (1 - share) * (_HEIGHT - _TOP - _FOOT)

    def add(self, tag: str, *text: str, **attributes: object) -> None:
        self.svg.append(element(tag, *text, **attributes))


def bar_chart(names: Sequence[str], heights: Sequence[int]) -> Element:
    plot = _Plot(names, {0: "0", max(1, *heights): str(max(1, *heights))})
    for nth, height in enumerate(heights):
        left, top = plot.x(nth) - 0.4 * plot.pitch, plot.y(height)
        plot.add(
            "rect", x=left, y=top, width=0.8 * plot.pitch, height=plot.y(0) - top,
            fill=colour("marks", "chart"),
        )  # fmt: skip
    return plot.svg


def interval_chart(
    names: Sequence[str], points: Sequence[tuple[float, float, float]], ticks: Mapping[float, str]
) -> Element:
    plot, ink = _Plot(names, ticks), colour("marks", "chart")
    for nth, (low, middle, high) in enumerate(points):
        x = plot.x(nth)
        plot.add("line", x1=x, x2=x, y1=plot.y(low), y2=plot.y(high), stroke=ink, stroke_width=2)
        plot.add("circle", cx=x, cy=plot.y(middle), r=4, fill=ink)
    return plot.svg


def line_chart(
    names: Sequence[str], lines: Mapping[str, Sequence[float]], ticks: Mapping[float, str]
) -> Element:
    """The lines go by their sides. All but the first are dashed, for those who see no colours."""
    plot = _Plot(names, ticks)
    for number, (side, values) in enumerate(lines.items()):
        points = " ".join(f"{plot.x(n):.1f},{plot.y(value):.1f}" for n, value in enumerate(values))
        plot.add(
            "polyline", points=points, fill="none", stroke=colour("sides", side), stroke_width=2.5,
            stroke_dasharray="7 4" if number else "none",
        )  # fmt: skip
    return plot.svg
