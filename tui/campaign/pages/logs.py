"""A lord's papers: the morning briefing, the log, the dice and sums, and the realm's accounts."""

from collections.abc import Callable, Sequence

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas import economy
from tigertally.core.campaign.formulas.forces import Army, ArmyId, Holding
from tigertally.core.campaign.mind.staff import DayLogEntry
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.view.agenda import AgendaItem, accounts
from tigertally.core.campaign.view.view import CampaignView

from ...battle.render.words import possessive
from ...common.list_page import ListPage
from ...toolkit.dialogues import Row
from ...toolkit.keys import KeyAction, worded
from ...toolkit.sheet import Box, Line, Sheet, fit, wrap
from ..render import briefing as war_primer
from ..render import events as war_news
from ..render import forecasts as war_sums
from ..render.overlay import livery
from ..render.panel import hold_line
from ..render.words import days, short, side_in_words, side_name

Jump = Callable[[Cell, ArmyId], None]


def scene_of(event: ev.AnyEvent) -> Cell | None:
    match event:
        case ev.Sighted():
            return event.enemy.cell
        case ev.Informed():
            return event.army.cell
        case ev.LineCut() | ev.DepotFound() | ev.Fought():
            return event.at
        case ev.ScoutBack():
            return event.to
    return None if isinstance(event, ev.SideFell) else event.who.cell


class _PlaceList(ListPage):
    """Each of its rows has a place on the map."""

    def __init__(self, title: str, view: CampaignView, rows: Sequence[Row], jump: Jump) -> None:
        super().__init__(title, rows)
        self.view, self.jump = view, jump

    def footer_actions(self) -> list[KeyAction]:
        return [KeyAction("choose", ("enter",), "go there", ""), *super().footer_actions()]

    def choose(self, value: AgendaItem | DayLogEntry | Holding) -> None:
        self.do_close()
        if isinstance(value, DayLogEntry):
            if cell := scene_of(value.event):
                self.jump(cell, value.event.who.id)
        else:
            self.jump(value.cell, value.army if isinstance(value, AgendaItem) else 0)

    def detail(self, value: AgendaItem | DayLogEntry | Holding) -> Sequence[Line]:
        if isinstance(value, Holding):
            return [hold_line(self.view, value)]
        if isinstance(value, AgendaItem):
            advice = worded(war_primer.advice(value), ("war_orders", "war_watch"))
            return [war_primer.item_line(value), [(advice, "strong")]]
        late = value.heard - value.event.day
        came: list[Line] = [[(f"The word took {days(late)} to reach you.", "faint")]]
        return war_news.explain(self.view, value.event) + came * (late > 0)


class MorningBriefing(_PlaceList):
    detail_rows = 6
    empty = "Nothing needs deciding, and there is no news."

    def __init__(
        self,
        view: CampaignView,
        items: Sequence[AgendaItem],
        notes: Sequence[DayLogEntry],
        jump: Jump,
    ):
        rows = [Row([("Decide ", "key"), *war_primer.item_line(item)], item) for item in items]
        rows += [Row(war_news.news_line(view, note), note) for note in war_news.weightiest(notes)]
        super().__init__(f"The morning of day {view.day}", view, rows, jump)


class CampaignLog(_PlaceList):
    detail_rows = 6
    empty = "No news yet."

    def __init__(self, view: CampaignView, jump: Jump) -> None:
        rows = [Row(war_news.news_line(view, note), note) for note in reversed(view.staff.log)]
        super().__init__("Log: the last to reach you comes first", view, rows, jump)


class DiceLog(ListPage):
    detail_rows = 9
    empty = "No day has been played yet."

    def __init__(self, view: CampaignView, force: Army | None) -> None:
        rows = [
            Row([(answer, "strong")], [[(line, "")] for line in working])
            for answer, working in (war_sums.sums(view, force) if force else ())
        ]
        rolled = [n for n in (*view.staff.log, *view.staff.cards) if war_news.roll_of(n.event)]
        for note in sorted(rolled, key=lambda note: -note.event.day):
            rows.append(Row(war_news.news_line(view, note), war_news.explain(view, note.event)))
        whose = f"{possessive(force.name)} sums, and then " if force else ""
        super().__init__(f"Why: {whose}every roll", rows)

    def detail(self, value: list[Line]) -> Sequence[Line]:
        return value


class RealmPage(_PlaceList):
    detail_rows = 2
    empty = "You hold no place."

    def __init__(self, view: CampaignView, side: str, jump: Jump) -> None:
        rules, land, rows = view.rules, view.land, []
        holds = [hold for hold in view.holds() if hold.side == side]
        for hold in sorted(holds, key=lambda hold: -economy.households(land, hold)):
            numbers = f"{max(0, hold.grain):8,}"
            if hold.district >= 0:
                numbers += (
                    f"{economy.tax(rules, land, hold):7,}{economy.harvest(rules, land, hold):8,}"
                    f"{hold.peace:6}{hold.levy:5}{economy.production(rules, land, hold):6}"
                    f"{hold.bandits:8}"
                )
            ink = "bad" if hold.besieged else "strong"
            rows.append(Row([(fit(short(hold.name), 18), ink), (numbers, "")], hold))
        super().__init__(f"The realm of {side_in_words(view, side)}", view, rows, jump)
        self.side = side

    def _summary(self) -> list[Line]:
        view, books = self.view, accounts(self.view, self.side)
        balance = books.taxes - books.pay
        towns = [hold.side for hold in view.holds() if hold.kind == "town"]
        rivals = sorted(view.briefing.names, key=lambda side: -towns.count(side))
        return [
            [
                (f"Treasury {view.staff.coin:,}. " * (not view.all_seeing), "strong"),
                (f"A month: taxes {books.taxes:,}, soldiers' pay {books.pay:,}, ", ""),
                (f"{balance:+,}", "good" if balance >= 0 else "bad"),
                (f"; harvest {books.harvest:,} sheng. Next reckoning: day {books.day}.", ""),
            ],
            [("Towns, as far as is known: ", "faint")]
            + [(f"{side_name(view, s)} {towns.count(s)}  ", livery(view, s)[0]) for s in rivals],
            [(f"{'':20}   grain  taxes harvest peace levy shops bandits", "faint")],
        ]

    def open_box(self, sheet: Sheet, rows: int) -> Box:
        width = self.inner_width(sheet)
        *prose, heading = self._summary()
        top = [*(part for line in prose for part in wrap(line, width)), heading]
        top = top[-sheet.height // 4 :]
        box = super().open_box(sheet, rows + len(top))
        sheet.lines(box._replace(height=len(top)), top)
        return box._replace(y=box.y + len(top), height=box.height - len(top))
