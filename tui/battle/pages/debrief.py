"""The debrief: what a commander believed, beside what was so."""

from collections.abc import Callable

from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.view import debrief_facts
from tigertally.core.battle.view.bench import BattleRecord
from tigertally.core.seat.bench import Eyes, HistoryReader, Moment

from ...common.debrief import DebriefPage
from ...common.list_page import ListPage
from ...toolkit.dialogues import Reader, Row, confirm
from ...toolkit.page import Stage
from ...toolkit.sheet import Box, Line, Sheet
from ..render import debrief
from ..render.minimap import draw_miniature
from ..render.words import order_words, possessive


def as_umpire(stage: Stage, record: HistoryReader, eyes: str, action: Callable[[], None]) -> None:
    if record.secret(eyes):
        yes = "Yes, look, and mark the save as an umpire's"
        stage.open(confirm("The game is not over. See past the fog?", yes, action))
    else:
        action()


def line_in_play(record: HistoryReader) -> tuple[list[Moment], Moment]:
    """With the moment to open on. A game's end is all fugitives; its middle tested beliefs."""
    head = record.head()
    line = next(line for line in reversed(record.lines()) if head in line)
    halfway = next(each for each in line if 2 * each.turn > head.turn)
    return line, halfway if head.over else head


class BattleDebrief(DebriefPage):
    sections = ("debrief",)

    def __init__(self, record: BattleRecord, line: list[Moment], moment: Moment) -> None:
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
        return scale.x, 1 + -(-self.view.map.height // scale.down)

    def findings(self) -> list[Line]:
        view, truth = self.view, self.truth
        found = debrief_facts.beliefs(view, truth)
        intent = f" He meant to: {view.staff.intent}." if view.staff.intent else ""
        summary = [(debrief.belief_summary(view, found), "strong"), (intent, "")]
        return [summary, *(debrief.belief_line(view, truth, each) for each in found if each.wrong)]

    def do_eyes(self) -> None:
        self.side = ENEMY[self.side]
        self._show(self.index)

    def do_journeys(self) -> None:
        self.stage.open(_OrderJourneys(self.record, self.line[-1], self.side))

    def do_luck(self) -> None:
        last = self.line[-1]
        lines = debrief.luck_lines(self.record.look(last, "truth"), self.record.events(last))
        self.stage.open(Reader("Luck, over the whole battle", lines))


class _OrderJourneys(ListPage):
    detail_rows = 3
    empty = "He gave no orders."

    def __init__(self, record: BattleRecord, last: Moment, side: Eyes) -> None:
        view = self.view = record.look(last, side)
        found = debrief_facts.journeys(view, record.events(last))
        rows = [Row(debrief.journey_line(view, each), each) for each in found]
        super().__init__(
            f"The journeys of {possessive(view.briefing.names[view.side])} orders", rows
        )

    def detail(self, value: debrief_facts.OrderJourney) -> list[Line]:
        fate = debrief.journey_line(self.view, value)[-1]
        return [[(f"{order_words(self.view, value.entry.order, as_written=True)}: ", ""), fate]]
