"""A table of names and numbers."""

from collections.abc import Sequence

from ...toolkit.sheet import Line, Span, fit, width_of

_LEAST_NAME = 14  # columns, below which the table loses its last figures instead


def figures_table(
    headings: Sequence[str], rows: Sequence[tuple[Span, Sequence[int]]], width: int
) -> list[Line]:
    """The headings, and then a line for each row. A row may stop short of the last column."""
    cells = [list(headings), *([f"{each:,}" for each in figures] for _, figures in rows)]
    widths = [2 + max(width_of(r[n]) for r in cells if n < len(r)) for n in range(len(headings))]
    widest = max((width_of(name) for (name, _), _ in rows), default=0)
    while len(widths) > 1 and sum(widths) + min(widest, _LEAST_NAME) > width:
        widths.pop()
    room = max(1, min(widest, width - sum(widths)))
    head, *body = (
        "".join(" " * (n - width_of(text)) + text for text, n in zip(row, widths, strict=False))
        for row in cells
    )
    lines: list[Line] = [[(" " * room + head, "faint")]]
    for ((name, ink), _), figures in zip(rows, body, strict=True):
        lines.append([(fit(name, room), ink), (figures, "")])
    return lines
