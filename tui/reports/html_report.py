"""The same report as an HTML page, to send round."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from rich.style import Style
from rich.terminal_theme import DEFAULT_TERMINAL_THEME
from rich.text import Text

from ..common.html_page import element, html_page, markup
from .report import TextReport

Draw = Callable[[TextReport], Text]


class HtmlReport(TextReport):
    def __init__(self) -> None:
        super().__init__(100)
        self._parts: list[Element] = []

    def add(self, part: Element) -> None:
        self._parts.append(part)

    def line(self, line: str | Text = "", style: str = "") -> None:
        if text := str(line).strip():
            self.add(element("pre", text))

    def heading(self, title: str, note: str = "") -> None:
        notes = [element("small", note)] if note else []
        self.add(element("h2" if self._parts else "h1", title, *notes))

    def say(self, words: str, style: str = "", indent: int = 2) -> None:
        if words:
            self.add(element("p", words, class_=style))

    def table(self, rows: Sequence[Sequence[str | Text]], align: str, head: bool = True) -> None:
        table = element("table")
        for number, row in enumerate(rows):
            tag = "th" if head and not number else "td"
            cells = (_cell(tag, cell, side) for cell, side in zip(row, align, strict=True))
            table.append(element("tr", *cells))
        self.add(table)

    def page(self) -> str:
        return html_page(self._parts[0].text or "", map(markup, self._parts))


def _cell(tag: str, cell: str | Text, side: str) -> Element:
    styles = ["text-align: left" if side == "<" else "text-align: right"]
    if isinstance(cell, Text) and cell.style:
        styles.append(Style.parse(str(cell.style)).get_html_style(DEFAULT_TERMINAL_THEME))
    return element(tag, str(cell), style="; ".join(styles))


def as_html(draw: Draw) -> str:
    draw(report := HtmlReport())
    return report.page()
