"""The debrief: what a commander believed, beside what was so."""

from collections.abc import Callable

from tigertally.core.base.ids import ENEMY
from tigertally.core.seat import hindsight
from tigertally.core.seat.bench import Annals, Eyes, Moment, Record

from ..render import debrief
from ..render.miniature import draw_miniature
from ..render.sheet import Box, Line, Sheet, wrap
from ..render.words import order_words, possessive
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


class Debrief(Page):
    title = "the debrief"
    sections = ("debrief",)

    def __init__(self, record: Record, line: list[Moment], index: int) -> None:
        self.record, self.line, self.side = record, line, record.side
        self._show(index)

    def _show(self, index: int) -> None:
        self.index = max(0, min(index, len(self.line) - 1))
        self.truth = self.record.look(self.line[self.index], "truth")
        self.view = self.record.look(self.line[self.index], self.side)

    def paint(self, sheet: Sheet) -> None:
        view, truth, half = self.view, self.truth, sheet.width // 2
        name, found = view.briefing.names[self.side], hindsight.beliefs(view, truth)
        heading = f" {view.briefing.title}, turn {view.turn} of {self.line[-1].turn}"
        sheet.line(0, 0, [(" DEBRIEF", "bar-key"), (heading, "bar")], sheet.width, "bar")
        room = sheet.height - 4 - _LEAST_LIST
        height = 1 + -(-view.chart.height // -(-view.chart.height // (room - 1)))
        for x, title, picture in ((0, f"What {name} believed", view), (half, "What was so", truth)):
            scale = draw_miniature(sheet, Box(x, 2, half - 1, room), picture)
            sheet.put(scale.x, 1, title, "title", x + half)
        intent = f" He meant to: {view.staff.intent}." if view.staff.intent else ""
        lines: list[Line] = wrap(
            [(debrief.belief_summary(view, found), "strong"), (intent, "")], sheet.width - 1
        )
        lines += [debrief.belief_line(view, truth, each) for each in found if each.wrong]
        sheet.lines(Box(1, height + 2, sheet.width - 1, sheet.height - height - 3), lines)
        self.paint_footer(sheet)

    def do_forward(self) -> None:
        self._show(self.index + 1)

    def do_back(self) -> None:
        self._show(self.index - 1)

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
        return [[(f"{order_words(self.view, value.entry.order)}: ", ""), fate]]
