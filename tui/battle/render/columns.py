"""Columns that one long entry does not widen for every row."""

from collections.abc import Sequence

from ...toolkit.sheet import Line, pad, width_of


def columns(rows: Sequence[Line], most: int) -> list[Line]:
    """Like `table`, but an entry wider than `most` only pushes its own row along."""
    widths: dict[int, int] = {}
    for row in rows:
        for column, (text, _) in enumerate(row[:-1]):
            widths[column] = max(widths.get(column, 0), min(most, width_of(text)))
    return [
        [*((pad(text, widths[n]) + " ", ink) for n, (text, ink) in enumerate(row[:-1])), row[-1]]
        for row in rows
    ]
