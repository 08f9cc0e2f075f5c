"""Labelled facts and columns of figures, measured so that they line up in any language."""

from collections.abc import Sequence

from ..toolkit.list_detail import right
from ..toolkit.sheet import Line, pad, width_of


class _Fact(list[tuple[str, str]]):
    """A line whose first span is a label."""


def fact(label: str, text: str, ink: str = "", *more: tuple[str, str]) -> Line:
    return _Fact([(label, "faint"), (text, ink), *more])


def aligned(lines: Sequence[Line]) -> list[Line]:
    """Gives the labels of the facts among them one width."""
    width = max((width_of(line[0][0]) for line in lines if isinstance(line, _Fact)), default=0)
    return [
        [(pad(line[0][0], width + 1), "faint"), *line[1:]] if isinstance(line, _Fact) else line
        for line in lines
    ]


def with_figures(rows: Sequence[Line], width: int, texts: int = 1, gap: int = 2) -> list[Line]:
    """The first spans of each row stay at the left. The rest are columns at the right edge."""
    columns = zip(*(row[texts:] for row in rows), strict=True)
    widths = [max(width_of(text) for text, _ in column) for column in columns]
    lines: list[Line] = []
    for row in rows:
        figures = list(row[texts:])
        for n, (text, ink) in enumerate(figures[1:], 1):
            figures[n] = right(text, widths[n] + gap), ink
        used = sum(width_of(text) for text, _ in (*row[:texts], *figures))
        lines.append([*row[:texts], (" " * max(1, width - used), ""), *figures])
    return lines
