"""A report over a game, which can be kept as a note or written as a web page."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tigertally.core.files.writing import write_text

from ..common.file_prompts import ask_where
from ..toolkit.dialogues import Reader
from ..toolkit.keys import KeyAction
from ..toolkit.sheet import Sheet
from ..toolkit.text import tr

if TYPE_CHECKING:
    from rich.text import Text

    from .html_report import Draw


class ResultsPage(Reader):
    width = 100

    def __init__(self, title: str, draw: "Draw", file: str, again: Callable[[], None]) -> None:
        """`file` is the name that it offers for the web page."""
        super().__init__(title, [], 4)
        self._draw, self._file, self._again, self._drawn = draw, file, again, 0
        self.lacking: set[str] = set()  # actions that this result has no use for

    def actions(self) -> list[KeyAction]:
        return [each for each in super().actions() if each.name not in self.lacking]

    def paint(self, sheet: Sheet) -> None:
        # Rich's tables and the charts' library are slow to load, and most games never need them.
        from .report import TextReport

        if (width := self.inner_width(sheet)) != self._drawn:
            text = self._draw(TextReport(width, sheet.look.ascii))
            lines = text.split("\n", allow_blank=True)
            self.lines = [[(line.plain, "strong" if _is_bold(line) else "")] for line in lines]
            self._drawn = width
        super().paint(sheet)

    def do_again(self) -> None:
        self.do_close()
        self._again()

    def do_send_round(self) -> None:
        from .html_report import as_html

        def write(path: Path, overwrite: bool) -> None:
            write_text(path, as_html(self._draw), overwrite)
            self.title = tr("Written to {path}", path=path)

        ask_where(self.stage, tr("Write this as a web page"), self._file, write)


def _is_bold(line: "Text") -> bool:
    """Whether it is a heading."""
    return any(span.start == 0 and span.style == "bold" for span in line.spans)
