"""The charts of a batch, drawn by plotext for a terminal."""

from collections.abc import Callable, Mapping, Sequence
from threading import Lock
from typing import Any

import plotext  # type: ignore[import-untyped]

from ..common.svg_charts import bar_chart, interval_chart
from .html_report import HtmlReport
from .report import TextReport

SHARES: dict[float, str] = {0: "0%", 0.5: "50%", 1: "100%"}
_MOST_BARS = 18
_ASCII = str.maketrans("─│┌┐└┘├┤┬┴┼█●", "-|+++++++++#o")
_one_figure = Lock()  # plotext has one for the whole process


def histogram(report: TextReport, counts: Mapping[int, int]) -> None:
    """Whole numbers share a bar when there are too many for one each."""
    least, most = min(counts), max(counts)
    span = -(-(most - least + 1) // _MOST_BARS)
    starts = range(least, most + 1, span)
    heights = [sum(counts.get(start + n, 0) for n in range(span)) for start in starts]

    if isinstance(report, HtmlReport):
        report.add(bar_chart([str(start) for start in starts], heights))
        return

    def draw(figure: Any) -> None:
        figure.draw(figure.bar(list(starts), heights, marker="█", width=0.5))
        figure.ruler("x").ticks(list(starts), [str(start) for start in starts])
        figure.ruler("y").lim(0, max(heights))
        figure.ruler("y").ticks([0, max(heights)], ["0", str(max(heights))])

    _chart(report, 9, draw)


def intervals(
    report: TextReport,
    names: Sequence[str],
    points: Sequence[tuple[float, float, float]],
    ticks: Mapping[float, str],
) -> None:
    """Each point is a figure between the ends of its interval. The scale runs between the ticks."""
    if isinstance(report, HtmlReport):
        report.add(interval_chart(names, points, ticks))
        return
    least, most = min(ticks), max(ticks)
    points = [(max(least, low), middle, min(most, high)) for low, middle, high in points]
    places = list(range(1, len(names) + 1))

    def draw(figure: Any) -> None:
        for place, (low, _, high) in zip(places, points, strict=True):
            stroke = [low + (high - low) * n / 20 for n in range(21)]
            figure.draw(figure.signal([place] * len(stroke), stroke, marker="│"))
        figure.draw(figure.signal(places, [share for _, share, _ in points], marker="●"))
        figure.ruler("x").lim(0.5, len(names) + 0.5)
        figure.ruler("x").ticks(places, [name[:12] for name in names])
        figure.ruler("y").lim(least, most)
        figure.ruler("y").ticks(list(ticks), list(ticks.values()))

    _chart(report, 14, draw)


def _chart(report: TextReport, height: int, draw: Callable[[Any], None]) -> None:
    with _one_figure:
        figure = plotext.figure
        figure.clear()
        plotext.terminal.limit(False, False)
        figure.plot_size(report.width - 2, height)
        draw(figure)
        chart: str = figure.build().string(colorless=True)
    for line in chart.splitlines():
        report.line(f"  {line.translate(_ASCII) if report.ascii else line}".rstrip())
