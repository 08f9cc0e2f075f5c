"""A campaign's debrief: what any commander believed and intended, beside what was so."""

from collections.abc import Sequence

from tigertally.core.campaign.view import debrief_facts
from tigertally.core.campaign.view.bench import TRUTH, CampaignRecord
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.seat.bench import Moment

from ...common.debrief import DebriefPage
from ...common.list_page import ListPage
from ...common.time_unit import DAYS
from ...maps.drawing import Overlay, draw_land
from ...toolkit.dialogues import Chooser, Reader, Row
from ...toolkit.sheet import Box, Line, Sheet, table
from ...toolkit.text import Phrase, tr, tr_data, tr_name
from ..render import debrief, overlay
from ..render.framing import armies_of, framed
from ..render.words import side_name

_MARGIN = 3  # squares


class CampaignDebrief(DebriefPage):
    sections = ("war_debrief",)
    footer = "campaign_debrief"
    unit = DAYS

    def __init__(self, record: CampaignRecord, line: list[Moment], moment: Moment) -> None:
        self.record, self.side = record, record.side
        self.army = 0  # whose commander's beliefs they are; 0 for the lord's
        self.closer = 0  # halvings of the scale that shows every army
        self._scale = 1
        # The turns of a battle do not show on this map.
        days = [each for each in line if not each.round or each in (moment, line[-1])]
        super().__init__(days, moment)

    def look_again(self) -> None:
        moment = self.steps.moment
        self.truth = self.record.look(moment, TRUTH)
        his = self.record.commander(moment, self.army) if self.army else None
        self.view = his or self.record.look(moment, self.side)

    def names(self) -> tuple[str, str]:
        return tr_data(self.view.briefing.title), debrief.commander_name(self.view)

    def paint_maps(self, sheet: Sheet, believed: Box, true: Box) -> tuple[int, int]:
        here = debrief_facts.headquarters_cell(self.view)
        window = framed([here, *armies_of(self.view), *armies_of(self.truth)], believed, _MARGIN)
        if self.closer:
            window = framed([here], believed, _MARGIN, max(1, window.scale >> self.closer))
        self._scale = window.scale
        for view, box in ((self.view, believed), (self.truth, true)):
            marks = overlay.topmost(view, sheet.look, self.view.staff.me, window)
            draw_land(
                sheet,
                view.land,
                window._replace(box=box),
                Overlay(marks, realms=overlay.realms(view)),
            )
        return 1, believed.height

    def findings(self) -> list[Line]:
        view, truth = self.view, self.truth
        found, claims = debrief_facts.beliefs(view, truth), debrief_facts.claims(view, truth)
        status = truth.staff.statuses.get(view.staff.me)
        meant = debrief.intent_sentence(view, status) if status else ""
        return [
            [(debrief.belief_summary(view, found, claims), "strong")],
            *([[(meant, "")]] if meant else []),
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
            self.look_again()
            if self.view.staff.chief:
                self.army = 0  # a lord's heir has his papers

        truth, lines = self.truth, dict[tuple[str, int], Line]()
        for side in truth.briefing.names:
            name = (side_name(truth, side), overlay.side_ink(truth, side))
            forces = [each.force for each in truth.armies() if each.force.side == side]
            lines |= {(side, force.id): [name, (tr_name(force.name), "")] for force in forces}
            if not forces:
                lines[side, 0] = [name, (tr("its fallen lord"), "faint")]
        rows = list(map(Row, table(list(lines.values())), lines))
        chooser = Chooser(tr("Whose beliefs?"), rows, choose)
        shown = [n for n, (_, army) in enumerate(lines, 1) if army == self.view.staff.me]
        chooser.index = shown[0] % len(rows) if shown else 0
        self.stage.open(chooser)

    def do_intents(self) -> None:
        title = tr("What each commander intended on day {day}", day=self.truth.day)
        self.stage.open(Reader(title, debrief.intent_lines(self.truth), 2))

    def do_journeys(self) -> None:
        self.stage.open(_LetterJourneys(self.record, self.steps.line[-1], self.view))

    def do_luck(self) -> None:
        lines = debrief.luck_lines(self.truth, self.record.luck(self.steps.line[-1]))
        self.stage.open(Reader(tr("Luck, over the whole campaign"), lines))


class _LetterJourneys(ListPage):
    detail_rows = 4
    empty = Phrase("He gave no orders.")

    def __init__(self, record: CampaignRecord, last: Moment, view: CampaignView) -> None:
        self.view, events = view, record.events(last)
        self._found = debrief_facts.journeys(record.commander(last, view.staff.me) or view, events)
        name = debrief.commander_name(view)
        super().__init__(tr("The journeys of the orders of {name}", name=name))
        self._laid: dict[int, list[Row]] = {}

    def rows(self, width: int) -> Sequence[Row]:
        if width not in self._laid:
            lines = debrief.journey_lines(self.view, self._found, width)
            self._laid[width] = list(map(Row, lines, self._found))
        return self._laid[width]

    def detail(self, value: debrief_facts.LetterJourney) -> list[Line]:
        return [[(debrief.letter_words(self.view, value), "")], [debrief.fate(self.view, value)]]
