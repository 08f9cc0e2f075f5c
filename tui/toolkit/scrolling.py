"""A list of rows with a pointer, which scrolls to keep the selected one in view."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from .sheet import Box, Line, Sheet, width_of, wrap

PAGE = 10  # rows that Page Up and Page Down move
POINTER = 2  # columns left of a row


class Row(NamedTuple):
    line: Line
    value: Any = None
    key: str | None = None  # chooses it at once


def wrap_row(line: Line, width: int) -> list[Line]:
    """What runs over hangs under the last column that begins in the left half."""
    if width_of("".join(text for text, _ in line).rstrip()) <= width:
        return [line]
    indent, x = 2, 0
    for text, _ in line[:-1]:
        x += width_of(text)
        if text.endswith(" ") and x <= width // 2:
            indent = x
    return wrap(line, width, indent)


def rows_height(rows: Sequence[Row], width: int, most: int) -> int:
    """The lines that they take, counted no further than `most`."""
    if len(rows) >= most:
        return most
    return min(most, sum(len(wrap_row(row.line, width - POINTER)) for row in rows))


def paint_rows(
    sheet: Sheet, box: Box, rows: Sequence[Row], index: int, top: int, click: Callable[[int], None]
) -> tuple[int, int]:
    """Scrolls from `top` no more than it must. Returns the first row shown, and the one after
    the last. Only rows near those are wrapped, since a list may have thousands."""
    wrapped: dict[int, list[Line]] = {}

    def lines(number: int) -> list[Line]:
        if number not in wrapped:
            wrapped[number] = wrap_row(rows[number].line, box.width - POINTER)
        return wrapped[number]

    def first_if_last_is(last: int) -> int:
        used = len(lines(last))
        while last and (used := used + len(lines(last - 1))) <= box.height:
            last -= 1
        return last

    if not rows:
        return 0, 0
    top = min(max(top, first_if_last_is(index)), index, first_if_last_is(len(rows) - 1))
    y, bottom = box.y, box.y + box.height
    for number in range(top, len(rows)):
        ink, shown = "chosen" if number == index else "", lines(number)[: bottom - y]
        for part, line in enumerate(shown):
            pointer = sheet.look.glyph["pointer"] if ink and not part else " "
            sheet.line(box.x, y, [(f"{pointer} ", "key"), *line], box.width, ink)
            sheet.spot(box.x, y, box.width, partial(click, number))
            y += 1
        if len(shown) < len(lines(number)):
            return top, number
    return top, len(rows)


def more_marks(sheet: Sheet, x: int, box: Box, above: bool, below: bool) -> None:
    if above:
        sheet.put(x, box.y, sheet.look.glyph["more-up"], "key")
    if below:
        sheet.put(x, box.y + box.height - 1, sheet.look.glyph["more-down"], "key")
