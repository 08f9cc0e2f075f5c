"""A grid of characters to draw on. Text put here is only ever text: no markup, no escapes."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from .look import Look
from .typography import as_prose, in_columns
from .widths import unambiguous

Span = tuple[str, str]  # text and ink
Line = Sequence[Span]

_SPACED = r"[\x21-\u2e7f]"  # the scripts that have spaces between words
# Full-width stops, commas and closing brackets, none of which may begin a line.
_CLOSING = r"[\u3001\u3002\u3009\u300b\u300d\u300f\u3011\uff01\uff09\uff0c\uff1a\uff1b\uff1f\u201d]"
# And the opening ones, none of which may end a line.
_OPENING = r"[\u3008\u300a\u300c\u300e\u3010\uff08\u201c]"


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


@lru_cache(4096)
def columns(text: str, unicode: bool = True) -> tuple[str, ...]:
    """One entry for each column; the second column of a wide character is empty."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    found: list[str] = []
    for char in text if unicode else unicodedata.normalize("NFKD", text):
        if unicodedata.combining(char):
            if found and unicode:
                found[-1 if found[-1] else -2] += char
        elif unicodedata.category(char)[0] in "CZ" or not cell_len(char):
            found.append(" ")
        elif not unicode and not char.isascii():
            found.append("?")
        else:
            found += [char, ""] if cell_len(char) == 2 else [char]
    return tuple(found)


def width_of(text: str) -> int:
    return len(columns(text))


def on_cut(text: str) -> None:
    """Told of any text that is not shown whole, so that a test can listen."""


def fit(text: str, width: int) -> str:
    """Cut or padded to exactly this many columns."""
    cells = list(columns(text))
    if len(cells) > width:
        on_cut("".join(cells[width:]).strip() and text)
    if len(cells) > width > 0 and cells[width] == "":
        cells[width - 1] = " "
    return "".join(cells[:width]) + " " * (width - len(cells))


def shortened(text: str, width: int) -> str:
    """For a user's own words, where the beginning is enough."""
    return text if width_of(text) <= width else fit(text, max(0, width - 2)).rstrip() + ".."


def pad(text: str, width: int) -> str:
    """To at least this many columns. It never cuts."""
    return text + " " * (width - width_of(text))


def leading_spans(line: Line, width: int) -> Line:
    """Loses whole spans from its end until it fits, but never the first."""
    while len(line) > 1 and width_of("".join(text for text, _ in line).rstrip()) > width:
        line = line[:-1]
    return line


def table(rows: Sequence[Line], gap: int = 2) -> list[Line]:
    """Each span but a row's last is a column, as wide as the widest text in it."""
    widths: dict[int, int] = {}
    for row in rows:
        for column, (text, _) in enumerate(row[:-1]):
            widths[column] = max(widths.get(column, 0), width_of(text) + gap)
    return [
        [*((pad(text, widths[n]), ink) for n, (text, ink) in enumerate(row[:-1])), *row[-1:]]
        for row in rows
    ]


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Breaks between words, or anywhere in a script without spaces."""
    width = max(width, indent + 2)
    room = width - indent
    opening = _OPENING if room >= 8 else ""  # a narrower line cannot hold both kinds of mark
    middle = rf"(?:{_SPACED}{{1,{room - (6 if opening else 4)}}}|\S)"
    closed = rf"{middle}{_CLOSING}{{1,2}}|" if room >= 6 else ""
    if opening:
        closed = rf"{opening}?{closed}{opening}{middle}|"
    words = re.compile(rf"[^\S\xa0]+|{closed}{_SPACED}{{1,{room}}}|.")
    lines: list[list[Span]] = [[]]
    used = 0
    for text, ink in as_prose(line):
        for word in words.findall(text):
            size = width_of(word)
            if used + size > width:
                lines.append([(" " * indent, "")])
                used = indent
                if word.isspace():
                    continue
            lines[-1].append((word, ink))
            used += size
    if len(lines) > 1 and not "".join(text for text, _ in lines[-1]).strip():
        lines.pop()  # only padding ran over
    return list(lines)


def paragraphs(text: str, width: int, ink: str = "") -> list[Line]:
    return [line for part in text.split("\n") for line in wrap([(part, ink)], width)]


class Sheet:
    def __init__(self, look: Look, width: int, height: int) -> None:
        self.look, self.width, self.height = look, width, height
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [[""] * width for _ in range(height)]
        self.spots: list[tuple[Box, Callable[[], None]]] = []  # what a click there does

    def put(self, x: int, y: int, text: str, ink: str = "", end: int | None = None) -> int:
        """Writes as much as fits before column `end`, and returns the column after it."""
        end = self.width if end is None else min(end, self.width)
        if not (0 <= y < self.height and 0 <= x < end):
            on_cut(text)
            return x
        whole = columns(unambiguous(text) if self.look.ascii else text, self.look.unicode_text)
        cells, row = list(whole[: end - x]), self.chars[y]
        if len(whole) > len(cells):
            on_cut("".join(whole[len(cells) :]).strip() and text)
            if whole[len(cells)] == "":
                cells[-1] = " "
        stop = x + len(cells)
        # Overwriting half of a wide character takes away its other half.
        if cells and x and row[x] == "":
            row[x - 1] = " "
        if cells and stop < self.width and row[stop] == "":
            row[stop] = " "
        row[x:stop], self.inks[y][x:stop] = cells, [ink] * len(cells)
        return stop

    def line(self, x: int, y: int, line: Line, width: int, under: str = "") -> None:
        """Fills the width, marking where the text was cut."""
        end = x + width
        for text, ink in in_columns(line):
            x = self.put(x, y, text, f"{ink} {under}" if under else ink, end)
        self.put(x, y, " " * (end - x), under, end)
        if width_of("".join(text for text, _ in line).rstrip()) > width:
            self.put(end - 1, y, self.look.glyph["cut"], f"faint {under}")

    def lines(self, box: Box, lines: Sequence[Line]) -> None:
        for line in lines[max(0, box.height) :]:
            on_cut("".join(text for text, _ in line))
        for row in range(box.height):
            self.line(box.x, box.y + row, lines[row] if row < len(lines) else (), box.width)

    def frame(self, box: Box, title: str) -> Box:
        """Draws a cleared, titled frame, and returns the room inside it."""
        glyph, (x, y, width, height) = self.look.glyph, box
        corners, across = glyph["corners"], glyph["across"] * (width - 2)
        self.put(x, y, corners[0] + across + corners[1], "frame")
        for row in range(y + 1, y + height - 1):
            self.put(x, row, glyph["upright"] + " " * (width - 2) + glyph["upright"], "frame")
        self.put(x, y + height - 1, corners[2] + across + corners[3], "frame")
        self.put(x + 2, y, f" {title} ", "title", x + width - 2)
        self.spots = []
        return Box(x + 2, y + 1, width - 4, height - 2)

    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.chars)

    def spot(self, x: int, y: int, width: int, action: Callable[[], None]) -> None:
        self.spots.append((Box(x, y, width, 1), action))

    def spot_at(self, x: int, y: int) -> Callable[[], None] | None:
        return next((action for box, action in reversed(self.spots) if box.holds(x, y)), None)
