"""A campaign's debrief: what any commander believed and intended, beside what was so."""

from collections.abc import Sequence

from tigertally.core.campaign.view import debrief_facts
from tigertally.core.campaign.view.bench import TRUTH, CampaignRecord
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.seat.bench import Moment

from ...battle.render.words import possessive
from ...common.debrief import DebriefPage
from ...common.list_page import ListPage
from ...maps.drawing import Overlay, draw_land
from ...toolkit.dialogues import Chooser, Reader, Row
from ...toolkit.sheet import Box, Line, Sheet, fit
from ...toolkit.words import upper
from ..render import debrief
from ..render import overlay as war_map
from ..render.framing import armies_of, framed
from ..render.words import side_name

_MARGIN = 3  # squares


class CampaignDebrief(DebriefPage):
    sections = ("war_debrief",)
    unit = "day"

    def __init__(self, record: CampaignRecord, line: list[Moment], moment: Moment) -> None:
        self.record, self.side = record, record.side
        self.army = 0  # whose commander's beliefs they are; 0 for the lord's
        self.closer = 0  # halvings of the scale that shows every army
        self._scale = 1
        # The turns of a battle do not show on this map.
        days = [each for each in line if not each.round or each in (moment, line[-1])]
        super().__init__(days, moment)

    def look_again(self, moment: Moment) -> None:
        self.truth = self.record.look(moment, TRUTH)
        his = self.record.commander(moment, self.army) if self.army else None
        self.view = his or self.record.look(moment, self.side)

    def names(self) -> tuple[str, str]:
        return self.view.briefing.title, debrief.commander_name(self.view)

    def paint_maps(self, sheet: Sheet, believed: Box, true: Box) -> tuple[int, int]:
        here = debrief_facts.tent_of(self.view)
        window = framed([here, *armies_of(self.view), *armies_of(self.truth)], believed, _MARGIN)
        if self.closer:
            window = framed([here], believed, _MARGIN, max(1, window.scale >> self.closer))
        self._scale = window.scale
        for view, box in ((self.view, believed), (self.truth, true)):
            marks = war_map.topmost(view, sheet.look, self.view.staff.me, window)
            draw_land(sheet, view.land, window._replace(box=box), Overlay(marks))
        return 1, believed.height

    def findings(self) -> list[Line]:
        view, truth = self.view, self.truth
        found, claims = debrief_facts.beliefs(view, truth), debrief_facts.claims(view, truth)
        status = truth.staff.statuses.get(view.staff.me)
        meant = debrief.intent(view, status) if status else ""
        return [
            [(debrief.belief_summary(view, found, claims), "strong")],
            *([[(f"He meant to {meant}.", "")]] if meant else []),
            *(debrief.belief_line(view, truth, each) for each in found if each.wrong),
            *(debrief.claim_line(view, each) for each in claims),
        ]

    def do_zoom_in(self) -> None:
        self.closer += self._scale > 1 or not self.closer

    def do_zoom_out(self) -> None:
        self.closer = max(0, self.closer - 1)

    def do_eyes(self) -> None:
        def choose(whose: tuple[str, int]) -> None:
            self.side, self.army = whose
            self._show(self.index)
            self.army *= not self.view.staff.chief  # a lord's heir has his papers

        truth, rows = self.truth, []
        for side in truth.briefing.names:
            name = (fit(side_name(truth, side), 14) + " ", war_map.livery(truth, side)[0])
            forces = [each.force for each in truth.armies() if each.force.side == side]
            rows += [Row([name, (force.name, "")], (side, force.id)) for force in forces]
            rows += [Row([name, ("its fallen lord", "faint")], (side, 0))] * (not forces)
        chooser = Chooser("Whose beliefs?", rows, choose)
        shown = [n for n, row in enumerate(rows, 1) if row.value[1] == self.view.staff.me]
        chooser.index = shown[0] % len(rows) if shown else 0
        self.stage.open(chooser)

    def do_intents(self) -> None:
        title = f"What each commander intended on day {self.truth.day}"
        self.stage.open(Reader(title, debrief.intent_lines(self.truth), 2))

    def do_journeys(self) -> None:
        self.stage.open(_LetterJourneys(self.record, self.line[-1], self.view))

    def do_luck(self) -> None:
        lines = debrief.luck_lines(self.truth, self.record.luck(self.line[-1]))
        self.stage.open(Reader("Luck, over the whole campaign", lines))


class _LetterJourneys(ListPage):
    detail_rows = 4
    empty = "He gave no orders."

    def __init__(self, record: CampaignRecord, last: Moment, view: CampaignView) -> None:
        self.view, events = view, record.events(last)
        self._found = debrief_facts.journeys(record.commander(last, view.staff.me) or view, events)
        super().__init__(f"The journeys of {possessive(debrief.commander_name(view))} orders")
        self._laid: dict[int, list[Row]] = {}

    def rows(self, width: int) -> Sequence[Row]:
        if width not in self._laid:
            lines = (debrief.journey_line(self.view, each, width) for each in self._found)
            self._laid[width] = list(map(Row, lines, self._found))
        return self._laid[width]

    def detail(self, value: debrief_facts.LetterJourney) -> list[Line]:
        told, ink = debrief.fate(self.view, value)
        return [
            [(f"{upper(debrief.letter_words(self.view, value))}.", "")],
            [(f"{upper(told)}.", ink)],
        ]
