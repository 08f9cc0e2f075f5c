"""Shows a Sheet, sending the terminal only the cells that changed.

Textual does not compare frames, so a plain refresh costs 11 kB a key over SSH.
"""

from collections.abc import Iterator
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ..render.sheet import Sheet

_GAP = 4  # a shorter run of unchanged cells costs less to send again than to jump over


class Canvas(Widget):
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
        elif regions := list(_changes(old, sheet)):
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        sheet, width = self.sheet, self.size.width
        if sheet is None or y >= sheet.height:
            return Strip.blank(width)
        runs = groupby(zip(sheet.inks[y], sheet.chars[y], strict=True), lambda cell: cell[0])
        segments = [
            Segment("".join([char for _, char in run]), sheet.look.style(ink)) for ink, run in runs
        ]
        return Strip(segments, sheet.width).adjust_cell_length(width)


def _changes(old: Sheet, new: Sheet) -> Iterator[Region]:
    for y in range(new.height):
        chars, inks, old_chars, old_inks = new.chars[y], new.inks[y], old.chars[y], old.inks[y]
        if chars == old_chars and inks == old_inks:
            continue
        changed = [
            x for x in range(new.width) if chars[x] != old_chars[x] or inks[x] != old_inks[x]
        ]
        if "" in chars or "" in old_chars:
            # A cut through a wide character would blank it.
            yield Region(0, y, new.width, 1)
            continue
        start = last = changed[0]
        for x in changed:
            if x - last > _GAP:
                yield Region(start, y, last - start + 1, 1)
                start = x
            last = x
        yield Region(start, y, last - start + 1, 1)
