"""A battle's debrief: what a commander believed, beside what was so."""

from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.view import debrief_facts
from tigertally.core.battle.view.bench import BattleRecord
from tigertally.core.seat.bench import Eyes, Moment

from ...common.debrief import DebriefPage
from ...common.list_page import ListPage
from ...common.time_unit import TURNS
from ...toolkit.dialogues import Reader, Row
from ...toolkit.sheet import Box, Line, Sheet
from ...toolkit.text import Phrase, tr, tr_data
from ..render import debrief
from ..render.minimap import draw_miniature
from ..render.plans import plan_history, plan_marks, plan_summary
from ..render.words import intent_sentence, order_words


class BattleDebrief(DebriefPage):
    sections = ("debrief",)
    footer = "battle_debrief"
    unit = TURNS

    def __init__(self, record: BattleRecord, line: list[Moment], moment: Moment) -> None:
        self.record, self.side = record, record.side
        super().__init__(line, moment)

    def look_again(self) -> None:
        self.truth = self.record.look(self.steps.moment, "truth")
        self.view = self.record.look(self.steps.moment, self.side)

    def names(self) -> tuple[str, str]:
        return tr_data(self.view.briefing.title), tr_data(self.view.briefing.names[self.side])

    def paint_maps(self, sheet: Sheet, believed: Box, true: Box) -> tuple[int, int]:
        draw_miniature(sheet, true, self.truth)
        scale = draw_miniature(sheet, believed, self.view, plan_marks(self.view, sheet.look))
        return scale.x, 1 + scale.rows

    def findings(self) -> list[Line]:
        view, truth = self.view, self.truth
        found = debrief_facts.beliefs(view, truth)
        summary = [
            (debrief.belief_summary(view, found), "strong"),
            ("" if view.staff.plans else f" {intent_sentence(view)}", ""),
        ]
        plan: list[Line] = [[(text, "draft")] for text in [plan_summary(view)] if text]
        return [summary, *plan, *debrief.belief_lines(view, truth, found)]

    def do_eyes(self) -> None:
        self.side = ENEMY[self.side]
        self.look_again()

    def do_journeys(self) -> None:
        self.stage.open(_OrderJourneys(self.record, self.steps.line[-1], self.side))

    def do_plans(self) -> None:
        """Those of the whole battle; if this side made none, the other's."""
        last = self.steps.line[-1]
        view = self.record.look(last, self.side)
        view = view if view.staff.plans else self.record.look(last, ENEMY[self.side])
        title = tr("The plans of {name}", name=view.office)
        self.stage.open(Reader(title, plan_history(view), 2))

    def do_luck(self) -> None:
        last = self.steps.line[-1]
        lines = debrief.luck_lines(self.record.look(last, "truth"), self.record.events(last))
        self.stage.open(Reader(tr("Luck, over the whole battle"), lines))


class _OrderJourneys(ListPage):
    detail_rows = 3
    empty = Phrase("He gave no orders.")

    def __init__(self, record: BattleRecord, last: Moment, side: Eyes) -> None:
        view = self.view = record.look(last, side)
        found = debrief_facts.journeys(view, record.events(last))
        rows = list(map(Row, debrief.journey_lines(view, found), found))
        name = tr_data(view.briefing.names[view.side])
        super().__init__(tr("The journeys of the orders of {name}", name=name), rows)

    def detail(self, value: debrief_facts.OrderJourney) -> list[Line]:
        fate = debrief.journey_line(self.view, value)[-1]
        return [[(f"{order_words(self.view, value.entry.order, as_written=True)}: ", ""), fate]]
