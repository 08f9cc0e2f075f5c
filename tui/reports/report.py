"""A page of a batch's results: headings, sentences, tables and figures at a fixed width."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ..toolkit.sheet import width_of, wrap
from ..toolkit.widths import unambiguous

SIDE_STYLES = {"red": "red", "blue": "bright_blue", "green": "green", "draw": "yellow"}
NOTHING = "-"
GAP = 2  # before each column of a table


class TextReport:
    def __init__(self, width: int = 80, ascii: bool = False) -> None:
        self.width, self.ascii = max(width, 40), ascii
        self._lines: list[Text] = []

    def line(self, line: str | Text = "", style: str = "") -> None:
        self._lines.append(Text(line, style) if isinstance(line, str) else line)

    def heading(self, title: str, note: str = "") -> None:
        if self._lines:
            self.line()
        if note and width_of(title + note) + 2 <= self.width:
            self.line(Text.assemble((title, "bold"), (f"  {note}", "dim")))
        else:
            self.say(title, "bold", 0)
            self.say(note, "dim")

    def say(self, words: str, style: str = "", indent: int = 2) -> None:
        for line in wrap([(words, "")], self.width - indent) if words else ():
            self.line(" " * indent + "".join(text for text, _ in line).rstrip(), style)

    def table(self, rows: Sequence[Sequence[str | Text]], align: str, head: bool = True) -> None:
        """`align` has a < or a > for each column. Cells are wrapped if the table is too wide."""
        sides = (Column(justify="left" if c == "<" else "right", overflow="fold") for c in align)
        table = Table(*sides, box=None, padding=(0, 0, 0, GAP), show_header=False)
        for number, row in enumerate(rows):
            cells = (Text(cell) if isinstance(cell, str) else cell for cell in row)
            table.add_row(*cells, style="dim" if head and not number else None)
        for segments in Console(width=self.width, height=1).render_lines(table, pad=False):
            line = Text.assemble(*((each.text, each.style or "") for each in segments))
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
