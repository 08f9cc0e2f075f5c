"""The debrief of a game of any kind: two maps, believed and true, and the mistakes beneath."""

from abc import abstractmethod

from tigertally.core.seat.bench import Moment

from ..toolkit.dialogues import Reader
from ..toolkit.page import Page
from ..toolkit.sheet import Box, Line, Sheet, width_of, wrap
from ..toolkit.text import Phrase, tr
from .list_page import ListPage
from .playback import Stepper
from .time_unit import TimeUnit

_LEAST_LIST = 6  # rows kept for the mistakes under the maps


class DebriefPage(Page):
    title = Phrase("the debrief")
    unit: TimeUnit

    def __init__(self, line: list[Moment], moment: Moment) -> None:
        self.steps = self.add(Stepper(line, line.index(moment), self.look_again))
        self.look_again()

    @abstractmethod
    def look_again(self) -> None:
        """At `steps.moment`."""

    @abstractmethod
    def names(self) -> tuple[str, str]:
        """Of the game, and of whoever's beliefs these are."""

    @abstractmethod
    def paint_maps(self, sheet: Sheet, believed: Box, true: Box) -> tuple[int, int]:
        """Returns how far they are set in from the left of their boxes, and their height."""

    @abstractmethod
    def findings(self) -> list[Line]:
        """A summary, and then the mistakes."""

    def paint(self, sheet: Sheet) -> None:
        (title, name), half = self.names(), sheet.width // 2
        heading, when = " " + tr("DEBRIEF"), self.steps.position(self.unit)
        whole = f" {title}, {when}"
        facts = whole if width_of(heading + whole) <= sheet.width else f" {when}"
        sheet.line(0, 0, [(heading, "bar-key"), (facts, "bar")], sheet.width, "bar")
        box = Box(0, 2, half - 1, sheet.height - 4 - max(_LEAST_LIST, sheet.height // 5))
        inset, height = self.paint_maps(sheet, box, box._replace(x=half))
        believed = tr("What {name} believed", name=name)
        sheet.put(max(0, min(inset, half - 1 - width_of(believed))), 1, believed, "title", half - 1)
        sheet.put(half + inset, 1, tr("What was so"), "title")
        below = Box(1, height + 2, sheet.width - 1, sheet.height - height - 3)
        lines = [part for line in self.findings() for part in wrap(line, below.width, 2)]
        if len(lines) > below.height:
            more = tr("{mistakes} shows the rest.", mistakes=self.key_for("mistakes"))
            lines[below.height - 1 :] = [[(more, "faint")]]
        sheet.lines(below, lines)
        self.paint_footer(sheet)

    def do_mistakes(self) -> None:
        page = Reader(tr("What {name} had wrong", name=self.names()[1]), self.findings(), 2)
        page.width = ListPage.width
        self.stage.open(page)
