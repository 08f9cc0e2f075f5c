"""The charts of a batch, drawn by plotext."""

from collections.abc import Callable, Mapping, Sequence
from threading import Lock
from typing import Any

import plotext  # type: ignore[import-untyped]

from .report import TextReport

_MOST_BARS = 18
_ASCII = str.maketrans("─│┌┐└┘├┤┬┴┼█●", "-|+++++++++#o")
_one_figure = Lock()  # plotext has one for the whole process


def histogram(report: TextReport, counts: Mapping[int, int]) -> None:
    """Whole numbers share a bar when there are too many for one each."""
    least, most = min(counts), max(counts)
    span = -(-(most - least + 1) // _MOST_BARS)
    starts = range(least, most + 1, span)
    heights = [sum(counts.get(start + n, 0) for n in range(span)) for start in starts]

    def draw(figure: Any) -> None:
        figure.draw(figure.bar(list(starts), heights, marker="█", width=0.5))
        figure.ruler("x").ticks(list(starts), [str(start) for start in starts])
        figure.ruler("y").lim(0, max(heights))
        figure.ruler("y").ticks([0, max(heights)], ["0", str(max(heights))])

    _chart(report, 9, draw)


def shares(
    report: TextReport, names: Sequence[str], points: Sequence[tuple[float, float, float]]
) -> None:
    """Each point is a share between the ends of its interval."""
    places = list(range(1, len(names) + 1))

    def draw(figure: Any) -> None:
        for place, (low, _, high) in zip(places, points, strict=True):
            stroke = [low + (high - low) * n / 20 for n in range(21)]
            figure.draw(figure.signal([place] * len(stroke), stroke, marker="│"))
        figure.draw(figure.signal(places, [share for _, share, _ in points], marker="●"))
        figure.ruler("x").lim(0.5, len(names) + 0.5)
        figure.ruler("x").ticks(places, [name[:12] for name in names])
        figure.ruler("y").lim(0, 1)
        figure.ruler("y").ticks([0, 0.5, 1], ["0%", "50%", "100%"])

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
