"""Shows a Sheet, sending the terminal only the cells that changed.

Textual does not compare frames, so a plain refresh costs 11 kB a key over SSH, and a refresh of
a few cells sends their row again from the widget's left edge.
"""

from collections.abc import Iterator
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from .sheet import Sheet
from .textual_internals import send_to_terminal

Run = tuple[int, int, int]  # a row, its first column and the column after its last
_GAP = 4  # a shorter run of unchanged cells costs less to send again than to jump over


class Canvas(Widget):
    """It must fill the screen, since it gives places in the terminal's own terms."""

    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.sheet: Sheet | None = None

    def show(self, sheet: Sheet) -> None:
        old, self.sheet = self.sheet, sheet
        if old is None or (old.width, old.height, old.look) != (
            sheet.width,
            sheet.height,
            sheet.look,
        ):
            self.refresh()
        elif runs := list(_changes(old, sheet)):
            send_to_terminal(self, "".join(
                f"\x1b[{y + 1};{start + 1}H{_strip(sheet, y, start, stop).render(self.app.console)}"
                for y, start, stop in runs
            ))  # fmt: skip

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        sheet, width = self.sheet, self.size.width
        if sheet is None or y >= sheet.height:
            return Strip.blank(width)
        return _strip(sheet, y, 0, sheet.width).adjust_cell_length(width)


def _strip(sheet: Sheet, y: int, start: int, stop: int) -> Strip:
    segments, x = [], start
    for ink, run in groupby(sheet.inks[y][start:stop]):
        end = x + len(list(run))
        segments.append(Segment("".join(sheet.chars[y][x:end]), sheet.look.style(ink)))
        x = end
    return Strip(segments, stop - start)


def _changes(old: Sheet, new: Sheet) -> Iterator[Run]:
    for y in range(new.height):
        chars, inks, old_chars, old_inks = new.chars[y], new.inks[y], old.chars[y], old.inks[y]
        if chars == old_chars and inks == old_inks:
            continue
        if "" in chars or "" in old_chars:
            # A cut through a wide character would blank it.
            yield y, 0, new.width
            continue
        changed = [
            x for x in range(new.width) if chars[x] != old_chars[x] or inks[x] != old_inks[x]
        ]
        start = last = changed[0]
        for x in changed:
            if x - last > _GAP:
                yield y, start, last + 1
                start = x
            last = x
        yield y, start, last + 1
