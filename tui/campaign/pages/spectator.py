"""The spectators' screen at a shared campaign, which shows only what every side knows already."""

from tigertally.core.campaign.view.remote import RemoteCampaignSession
from tigertally.core.seat.connection import TableConnection

from ...common.table_status import TableStatus
from ...toolkit.sheet import Box, Line, Sheet, wrap
from ...toolkit.text import Phrase, tr, tr_data
from ..render.overlay import side_ink, side_letter
from .table_header import seat_header
from .view_page import CampaignViewPage


class CampaignSpectatorPage(CampaignViewPage):
    title = Phrase("the gallery")
    sections = ("war_gallery", "land", "map")

    def __init__(self, connection: TableConnection) -> None:
        self.session = RemoteCampaignSession(connection)
        super().__init__(self.session.view())
        self.table = self.add(
            TableStatus(self, self.say, connection, self._see, lambda: bool(self.view.outcome))
        )

    def _see(self) -> None:
        self.session.look()
        self.show(self.session.view())

    def guide(self) -> list[str]:
        return [
            tr(
                "This screen is safe for every side to see. It shows no army, and shows each town "
                "as it was on the first day. To see everything, take the umpire's seat."
            )
        ]

    def header(self) -> Line:
        return seat_header(self.table, super().header(), self.view.outcome is not None)

    def hint(self) -> Line:
        aside = self.session.extras
        if aside.out:
            return [(tr("Your army is no more. The others play on without you."), "bad")]
        if aside.unposted:
            advice = tr("You are with no army. Take the seat again when you may have one.")
            return [(advice, "warn")]
        if self.view.side and not self.view.all_seeing:
            return [(tr("You are with an army again. Leave, and take the seat afresh."), "good")]
        if aside.waits:
            return [(tr("The day has stopped for a battle."), "warn")]
        return [(tr("Towns are as on day 1, and no army is shown."), "faint")]

    def paint_panel(self, sheet: Sheet, box: Box) -> None:
        view, company = self.view, self.table.connection.company
        players, lines = {each.seat: each for each in company.players}, list[Line]()
        for side, name in view.briefing.names.items():
            ink, chief = side_ink(view, side), players.pop(side, None)
            state: Line = (
                self.table.state_line(chief, tr_data(name)) if chief else [(tr_data(name), ink)]
            )
            if side in view.staff.fallen:
                state = [(tr("{side}: fallen", side=tr_data(name)), "bad")]
            lines.append([(f"{side_letter(view, side)} ", ink), *state])
        lines += map(self.table.state_line, players.values())
        if not company.players:
            lines += [[], [(tr("Days are running until news."), "faint")]]
        for y in range(box.y, box.y + box.height):
            sheet.put(box.x, y, sheet.look.glyph["upright"], "frame")
        inside = Box(box.x + 2, box.y, box.width - 2, box.height)
        sheet.lines(inside, [part for line in lines for part in wrap(line, inside.width, 2)])
