"""The part that opens a campaign's reports: the briefing, the logs, the realm and the rest."""

from typing import Protocol

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas.forces import ArmyId
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.view.agenda import AgendaItem
from tigertally.core.campaign.view.known_land import known_land
from tigertally.core.campaign.view.view import CampaignView

from ...maps.words import describe
from ...toolkit.dialogues import Reader
from ...toolkit.page import Part, Stage
from ...toolkit.sheet import Line
from ...toolkit.text import tr_data
from ..render.briefing import story_lines
from ..render.dossier import dossier
from ..render.events import notes_since
from ..render.words import where
from .logs import CampaignLog, DiceLog, MorningBriefing, RealmPage
from .muster import MusterView


class ReportSource(Protocol):
    """What the reports need of their page."""

    stage: Stage
    view: CampaignView
    since: int

    @property
    def army(self) -> ArmyStatus | None: ...

    @property
    def cursor(self) -> Cell: ...

    def items(self) -> list[AgendaItem]: ...

    def select(self, id: ArmyId) -> None: ...

    def jump(self, cell: Cell, army: ArmyId) -> None: ...


class Reports(Part):
    def __init__(self, page: ReportSource) -> None:
        self.page = page
        self._last_briefed = page.since

    def do_briefing(self) -> None:
        page = self.page
        notes = notes_since(page.view, min(self._last_briefed, page.since))
        self._last_briefed = page.view.day
        page.stage.open(MorningBriefing(page.view, page.items(), notes, page.jump))

    def do_log(self) -> None:
        self.page.stage.open(CampaignLog(self.page.view, self.page.jump))

    def do_why(self) -> None:
        page = self.page
        page.stage.open(DiceLog(page.view, page.army.force if page.army else None))

    def do_realm(self) -> None:
        page = self.page
        side = page.army.force.side if page.army else page.view.side
        page.stage.open(RealmPage(page.view, side, page.jump))

    def do_muster(self) -> None:
        page = self.page
        if page.army:
            page.stage.open(MusterView(page.view, page.army.force.id, page.select))

    def do_goals(self) -> None:
        view = self.page.view
        lines = [part for line in story_lines(view) for part in (line, [])]
        self.page.stage.open(Reader(tr_data(view.briefing.title), lines[:-1]))

    def do_examine(self) -> None:
        view, cell, stage = self.page.view, self.page.cursor, self.page.stage
        ground: list[Line] = [[(text, "faint")] for text in describe(known_land(view), cell)]
        stage.open(Reader(where(view, cell), [*ground, *dossier(view, stage.look, cell)]))
