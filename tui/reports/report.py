"""A page of a batch's results: headings, sentences, tables and figures at a fixed width."""

from collections.abc import Sequence
from textwrap import wrap

from rich.cells import cell_len
from rich.text import Text

from ..toolkit.widths import unambiguous

SIDE_STYLES = {"red": "red", "blue": "bright_blue", "green": "green", "draw": "yellow"}
NOTHING = "-"


class Report:
    def __init__(self, width: int = 80, ascii: bool = False) -> None:
        self.width, self.ascii = max(width, 40), ascii
        self._lines: list[Text] = []

    def line(self, line: str | Text = "", style: str = "") -> None:
        self._lines.append(Text(line, style) if isinstance(line, str) else line)

    def heading(self, title: str, note: str = "") -> None:
        if self._lines:
            self.line()
        if note and cell_len(title + note) + 2 <= self.width:
            self.line(Text.assemble((title, "bold"), (f"  {note}", "dim")))
        else:
            self.say(title, "bold", 0)
            self.say(note, "dim")

    def say(self, words: str, style: str = "", indent: int = 2) -> None:
        for line in wrap(words, self.width - indent, break_on_hyphens=False):
            self.line(" " * indent + line, style)

    def table(self, rows: Sequence[Sequence[str | Text]], align: str, head: bool = True) -> None:
        """`align` has a < or a > for each column."""
        texts = [[Text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
        widths = [max(cell.cell_len for cell in column) for column in zip(*texts, strict=True)]
        for number, row in enumerate(texts):
            line = Text(style="dim" if head and not number else "")
            for cell, width, side in zip(row, widths, align, strict=True):
                gap = " " * (width - cell.cell_len)
                line.append_text(
                    Text.assemble("  ", *((cell, gap) if side == "<" else (gap, cell)))
                )
            line.rstrip()
            self.line(line)

    def text(self) -> Text:
        text = Text("\n").join(self._lines)
        if self.ascii:
            text.plain = unambiguous(text.plain)
        return text


def percent(share: float | None, places: int = 0) -> str:
    return NOTHING if share is None else f"{share:.{places}%}"


def number(value: float | None) -> str:
    return NOTHING if value is None else f"{value:.1f}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
