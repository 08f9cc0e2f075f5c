"""Looking on at a shared campaign, and the gallery's screen."""

from tigertally.core.campaign.view.remote import RemoteCampaignSession
from tigertally.core.seat.connection import TableConnection

from ...common.table_status import STATES, TableStatus
from ...toolkit.sheet import Box, Line, Sheet, wrap
from ..render import overlay as war_map
from .observer import ObserverPage
from .table_header import seat_header


class TableObserverPage(ObserverPage):
    def __init__(self, place: TableConnection) -> None:
        self.session = RemoteCampaignSession(place)
        super().__init__(self.session.view())
        self.place, self.sitting = place, TableStatus(place, self._see, self.say)

    def opened(self) -> None:
        self.sitting.begin(self.stage)

    def _see(self) -> None:
        self.session.look()
        self.show(self.session.view())

    def header(self) -> Line:
        dot, over = self.stage.look.glyph["dot"], self.view.outcome is not None
        return seat_header(self.sitting, super().header(), dot, over)

    def hint(self) -> Line:
        return [("The day has stopped for a battle.", "warn")] if self.session.aside.waits else ()


class CampaignSpectatorPage(TableObserverPage):
    title = "the gallery"
    sections = ("war_gallery", "land", "map")

    def guide(self) -> list[str]:
        return [
            "This screen is safe for every side to see. It shows no army, and shows each town as "
            "it was on the first day. To see everything, take the umpire's seat."
        ]

    def hint(self) -> Line:
        if self.session.aside.out:
            return [("Your army is no more. The others play on without you.", "bad")]
        if self.session.aside.unposted:
            return [("You are with no army. Take the seat again when you may have one.", "warn")]
        if self.view.side and not self.view.all_seeing:
            return [("You are with an army again. Leave, and take the seat afresh.", "good")]
        return super().hint() or [("Towns are as on day 1, and no army is shown.", "faint")]

    def paint_panel(self, sheet: Sheet, box: Box) -> None:
        view, players = self.view, {each.seat: each for each in self.place.company.players}
        lines: list[Line] = []
        for side, name in view.briefing.names.items():
            ink, letter = war_map.livery(view, side)
            state = STATES[players.pop(side).state] if side in players else ("", "")
            lines.append(
                [
                    (f"{letter} {name} ", ink),
                    ("fallen", "bad") if side in view.staff.fallen else state,
                ]
            )
        lines += [[(f"{each.title} ", "strong"), STATES[each.state]] for each in players.values()]
        if not self.place.company.players:
            lines += [[], [("Days are running until news.", "faint")]]
        for y in range(box.y, box.y + box.height):
            sheet.put(box.x, y, sheet.look.glyph["upright"], "frame")
        inside = Box(box.x + 2, box.y, box.width - 2, box.height)
        sheet.lines(inside, [part for line in lines for part in wrap(line, inside.width, 2)])
