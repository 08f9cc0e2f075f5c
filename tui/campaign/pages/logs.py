"""A campaign's lists: the morning briefing, the log, the dice and sums, and the realm."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas import economy
from tigertally.core.campaign.formulas.forces import Army, ArmyId, Holding
from tigertally.core.campaign.mind.staff import DayLogEntry
from tigertally.core.campaign.view.agenda import AgendaItem, accounts
from tigertally.core.campaign.view.view import CampaignView

from ...common.list_page import ListPage
from ...toolkit.dialogues import Row
from ...toolkit.scrolling import POINTER
from ...toolkit.sheet import Box, Line, Sheet, wrap
from ...toolkit.text import Phrase, tr, trc, trn
from ..render import agenda, events
from ..render.dossier import hold_line
from ..render.figures import figures_table
from ..render.overlay import side_ink
from ..render.sums import sums
from ..render.words import short, side_name

Jump = Callable[[Cell, ArmyId], None]


class _Place(NamedTuple):
    cell: Cell | None
    army: ArmyId
    detail: Callable[[], Sequence[Line]]


def _news_row(view: CampaignView, note: DayLogEntry) -> Row:
    def detail() -> list[Line]:
        lines = events.explain(view, note.event)
        if (late := note.heard - note.event.day) > 0:
            took = trn(
                "The word took {n} day to reach you.", "The word took {n} days to reach you.", late
            )
            lines.append([(took, "faint")])
        return lines

    place = _Place(events.cell_of(note.event), note.event.who.id, detail)
    return Row(events.news_line(view, note), place)


def _agenda_row(item: AgendaItem) -> Row:
    line = agenda.item_line(item)
    place = _Place(item.cell, item.army, lambda: [line, [(agenda.advice(item), "strong")]])
    return Row([(trc("agenda", "Decide") + " ", "key"), *line], place)


class _PlaceList(ListPage):
    """Each of its rows has a place on the map."""

    footer = "places"

    def __init__(self, title: str, rows: Sequence[Row], jump: Jump) -> None:
        super().__init__(title, rows)
        self._jump = jump

    def choose(self, value: _Place) -> None:
        self.do_close()
        if value.cell:
            self._jump(value.cell, value.army)

    def detail(self, value: _Place) -> Sequence[Line]:
        return value.detail()


class MorningBriefing(_PlaceList):
    detail_rows = 6
    empty = Phrase("Nothing needs deciding, and there is no news.")

    def __init__(
        self,
        view: CampaignView,
        items: Sequence[AgendaItem],
        notes: Sequence[DayLogEntry],
        jump: Jump,
    ):
        rows = [_agenda_row(item) for item in items]
        rows += [_news_row(view, note) for note in events.weightiest(notes)]
        super().__init__(tr("The morning of day {day}", day=view.day), rows, jump)


class CampaignLog(_PlaceList):
    detail_rows = 6
    empty = Phrase("No news yet.")

    def __init__(self, view: CampaignView, jump: Jump) -> None:
        rows = [_news_row(view, note) for note in reversed(view.staff.log)]
        super().__init__(tr("Log: the last to reach you comes first"), rows, jump)


class DiceLog(ListPage):
    detail_rows = 9
    empty = Phrase("No day has been played yet.")

    def __init__(self, view: CampaignView, force: Army | None) -> None:
        rows = [
            Row([(answer, "strong")], [[(line, "")] for line in working])
            for answer, working in (sums(view, force) if force else ())
        ]
        rolled = [n for n in (*view.staff.log, *view.staff.cards) if events.roll_of(n.event)]
        for note in sorted(rolled, key=lambda note: -note.event.day):
            rows.append(Row(events.news_line(view, note), events.explain(view, note.event)))
        if force:
            title = tr("Why: the sums for {name}, and then every roll", name=force.name)
        else:
            title = tr("Why: every roll")
        super().__init__(title, rows)

    def detail(self, value: list[Line]) -> Sequence[Line]:
        return value


class RealmPage(_PlaceList):
    detail_rows = 2
    empty = Phrase("You hold no place.")

    def __init__(self, view: CampaignView, side: str, jump: Jump) -> None:
        super().__init__(tr("The realm of {side}", side=side_name(view, side)), (), jump)
        self._view, self._summary = view, _realm_summary(view, side)
        holds = [hold for hold in view.holds() if hold.side == side]
        self._holds = sorted(holds, key=lambda hold: -economy.households(view.land, hold))
        self._tables: dict[int, list[Line]] = {}

    def _table(self, width: int) -> list[Line]:
        if width not in self._tables:
            headings = [
                trc("realm", "grain"), trc("realm", "taxes"), trc("realm", "harvest"),
                trc("realm", "peace"), trc("realm", "levy"), trc("realm", "shops"),
                trc("realm", "bandits"),
            ]  # fmt: skip
            rows = [
                ((short(hold.name), "bad" if hold.besieged else "strong"), self._figures(hold))
                for hold in self._holds
            ]
            self._tables[width] = figures_table(headings, rows, width)
        return self._tables[width]

    def _figures(self, hold: Holding) -> list[int]:
        if hold.district < 0:
            return [max(0, hold.grain)]
        place = self._view.rules, self._view.land, hold
        return [
            max(0, hold.grain), economy.tax(*place), economy.harvest(*place), hold.peace,
            hold.levy, economy.production(*place), hold.bandits,
        ]  # fmt: skip

    def rows(self, width: int) -> Sequence[Row]:
        def place(hold: Holding) -> _Place:
            return _Place(hold.cell, 0, lambda: [hold_line(self._view, hold)])

        return list(map(Row, self._table(width)[1:], map(place, self._holds)))

    def open_box(self, sheet: Sheet, rows: int) -> Box:
        width = self.inner_width(sheet)
        top = [part for line in self._summary for part in wrap(line, width)]
        top.append([(" " * POINTER, ""), *self._table(width - POINTER)[0]])
        top = top[-sheet.height // 3 :]
        box = super().open_box(sheet, rows + len(top))
        sheet.lines(box._replace(height=len(top)), top)
        return box._replace(y=box.y + len(top), height=box.height - len(top))


def _realm_summary(view: CampaignView, side: str) -> list[Line]:
    books = accounts(view, side)
    balance = books.taxes - books.pay
    treasury = "" if view.all_seeing else tr("Treasury {coin:,}.", coin=view.staff.coin) + " "
    month = tr("A month: taxes {taxes:,}, soldiers' pay {pay:,}.", taxes=books.taxes, pay=books.pay)
    harvest = tr(
        "Harvest {grain:,} sheng. Next reckoning: day {day}.", grain=books.harvest, day=books.day
    )
    towns = [hold.side for hold in view.holds() if hold.kind == "town"]
    rivals = sorted(view.briefing.names, key=lambda side: -towns.count(side))
    return [
        [
            (treasury, "strong"),
            (f"{month} ", ""),
            (tr("Balance {coin:+,}.", coin=balance), "good" if balance >= 0 else "bad"),
            (f" {harvest}", ""),
        ],
        [(tr("Towns, as far as is known:") + " ", "faint")]
        + [(f"{side_name(view, s)} {towns.count(s)}  ", side_ink(view, s)) for s in rivals],
    ]
