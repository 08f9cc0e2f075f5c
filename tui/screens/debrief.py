"""The debrief: what a commander believed, beside what was so."""

from abc import abstractmethod
from collections.abc import Callable

from tigertally.core.base.ids import ENEMY
from tigertally.core.seat import hindsight
from tigertally.core.seat.bench import Annals, Eyes, Moment, Record

from ..render import debrief
from ..render.miniature import draw_miniature
from ..render.sheet import Box, Line, Sheet, wrap
from ..render.words import order_words, possessive
from ..widgets.keys import Action
from .dialogues import Reader, Row, confirm
from .page import Page, Stage
from .records import Record as Listing

_LEAST_LIST = 6  # rows kept for the mistakes under the maps


def as_umpire(stage: Stage, record: Annals, eyes: str, action: Callable[[], None]) -> None:
    if record.secret(eyes):
        yes = "Yes, look, and mark the save as an umpire's"
        stage.open(confirm("The game is not over. See past the fog?", yes, action))
    else:
        action()


def line_in_play(record: Annals) -> tuple[list[Moment], Moment]:
    """With the moment to open on. A game's end is all fugitives; its middle tested beliefs."""
    head = record.head()
    line = next(line for line in reversed(record.lines()) if head in line)
    halfway = next(each for each in line if 2 * each.turn > head.turn)
    return line, halfway if head.over else head


class Debriefing(Page):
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

    def footer_actions(self) -> list[Action]:
        keys = {each.name: each.keys[0] for each in self.actions()}
        step = Action("forward", (f"{keys['back']}/{keys['forward']}",), self.unit, "")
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
        page.width = Listing.width
        self.stage.open(page)


class Debrief(Debriefing):
    sections = ("debrief",)

    def __init__(self, record: Record, line: list[Moment], moment: Moment) -> None:
        self.record, self.side = record, record.side
        super().__init__(line, moment)

    def look_again(self, moment: Moment) -> None:
        self.truth = self.record.look(moment, "truth")
        self.view = self.record.look(moment, self.side)

    def names(self) -> tuple[str, str]:
        return self.view.briefing.title, self.view.briefing.names[self.side]

    def paint_maps(self, sheet: Sheet, believed: Box, true: Box) -> tuple[int, int]:
        draw_miniature(sheet, true, self.truth)
        scale = draw_miniature(sheet, believed, self.view)
        return scale.x, 1 + -(-self.view.chart.height // scale.down)

    def findings(self) -> list[Line]:
        view, truth = self.view, self.truth
        found = hindsight.beliefs(view, truth)
        intent = f" He meant to: {view.staff.intent}." if view.staff.intent else ""
        summary = [(debrief.belief_summary(view, found), "strong"), (intent, "")]
        return [summary, *(debrief.belief_line(view, truth, each) for each in found if each.wrong)]

    def do_eyes(self) -> None:
        self.side = ENEMY[self.side]
        self._show(self.index)

    def do_journeys(self) -> None:
        self.stage.open(_Journeys(self.record, self.line[-1], self.side))

    def do_luck(self) -> None:
        last = self.line[-1]
        lines = debrief.luck_lines(self.record.look(last, "truth"), self.record.events(last))
        self.stage.open(Reader("Luck, over the whole battle", lines))


class _Journeys(Listing):
    detail_rows = 3
    empty = "He gave no orders."

    def __init__(self, record: Record, last: Moment, side: Eyes) -> None:
        view = self.view = record.look(last, side)
        found = hindsight.journeys(view, record.events(last))
        rows = [Row(debrief.journey_line(view, each), each) for each in found]
        super().__init__(
            f"The journeys of {possessive(view.briefing.names[view.side])} orders", rows
        )

    def detail(self, value: hindsight.Journey) -> list[Line]:
        fate = debrief.journey_line(self.view, value)[-1]
        return [[(f"{order_words(self.view, value.entry.order, as_written=True)}: ", ""), fate]]
