"""The debrief: what a commander believed, beside what was so."""

from abc import abstractmethod

from tigertally.core.seat.bench import Moment

from ..toolkit.dialogues import Reader
from ..toolkit.keys import KeyAction
from ..toolkit.page import Page
from ..toolkit.sheet import Box, Line, Sheet, wrap
from .list_page import ListPage

_LEAST_LIST = 6  # rows kept for the mistakes under the maps


class DebriefPage(Page):
    """Two maps and the mistakes beneath them, for a game of any kind."""

    title = "the debrief"
    unit = "turn"

    def __init__(self, line: list[Moment], moment: Moment) -> None:
        self.line = line
        self._show(line.index(moment))

    @abstractmethod
    def look_again(self, moment: Moment) -> None: ...

    @abstractmethod
    def names(self) -> tuple[str, str]:
        """Of the game, and of whoever's beliefs these are."""

    @abstractmethod
    def paint_maps(self, sheet: Sheet, believed: Box, true: Box) -> tuple[int, int]:
        """Returns how far they are set in from the left of their boxes, and their height."""

    @abstractmethod
    def findings(self) -> list[Line]:
        """A summary, and then the mistakes."""

    def _show(self, index: int) -> None:
        self.index = max(0, min(index, len(self.line) - 1))
        self.look_again(self.line[self.index])

    def paint(self, sheet: Sheet) -> None:
        (title, name), half = self.names(), sheet.width // 2
        when = f"{self.unit} {self.line[self.index].turn} of {self.line[-1].turn}"
        sheet.line(
            0, 0, [(" DEBRIEF", "bar-key"), (f" {title}, {when}", "bar")], sheet.width, "bar"
        )
        box = Box(0, 2, half - 1, sheet.height - 4 - max(_LEAST_LIST, sheet.height // 5))
        inset, height = self.paint_maps(sheet, box, box._replace(x=half))
        sheet.put(inset, 1, f"What {name} believed", "title", half - 1)
        sheet.put(half + inset, 1, "What was so", "title")
        below = Box(1, height + 2, sheet.width - 1, sheet.height - height - 3)
        lines = [part for line in self.findings() for part in wrap(line, below.width, 2)]
        if len(lines) > below.height:
            lines[below.height - 1] = [(self.worded("{mistakes} shows the rest."), "faint")]
        sheet.lines(below, lines)
        self.paint_footer(sheet)

    def footer_actions(self) -> list[KeyAction]:
        keys = {each.name: each.keys[0] for each in self.actions()}
        step = KeyAction("forward", (f"{keys['back']}/{keys['forward']}",), self.unit, "")
        return [step, *super().footer_actions()]

    def do_forward(self) -> None:
        self._show(self.index + 1)

    def do_back(self) -> None:
        self._show(self.index - 1)

    def do_first(self) -> None:
        self._show(0)

    def do_last(self) -> None:
        self._show(len(self.line))

    def do_mistakes(self) -> None:
        page = Reader(f"What {self.names()[1]} had wrong", self.findings(), 2)
        page.width = ListPage.width
        self.stage.open(page)
