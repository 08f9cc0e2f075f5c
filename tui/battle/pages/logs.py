"""A commander's lists: the cards of the last turn, the log, and the ledger of orders."""

from collections.abc import Callable, Sequence
from typing import assert_never

from tigertally.core.base.grid import Cell
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.mind.staff import LedgerEntry, LogEntry
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.orders import Order
from tigertally.core.battle.view.view import View

from ...common.list_page import ListPage
from ...toolkit.dialogues import Row
from ...toolkit.sheet import Line, Span
from ...toolkit.text import Phrase, tr, tr_name
from ...toolkit.words import upper
from ..render import ladder, panel
from ..render.columns import columns
from ..render.events import log_entries
from ..render.sentences import sentence
from ..render.words import age, duration, name_by_id, order_words, task_words, turn_stamp


class CardLog(ListPage):
    """Opens on the weightiest thing that has lately befallen one unit."""

    detail_rows = 10
    empty = Phrase("No card has been turned over yet. Commit a turn with {key[battle.commit]}.")

    def __init__(self, view: View, unit: UnitId) -> None:
        super().__init__(tr("Why: last turn's cards by round and margin, then earlier tests"))
        self.view = view
        rolled = [
            note
            for note in view.staff.log
            if ladder.rolls_of(view, note.event) or isinstance(note.event, ev.Broke)
        ]
        self.cards = [
            n
            for n in ladder.rungs(view)
            if n.event.who.role not in ("scout", "stragglers") or ladder.contested(view, n.event)
        ]
        self.notes = self.cards + rolled[::-1]

        known = view.staff.recall(unit)

        def weight(number: int) -> tuple[bool, bool, bool, int]:
            event = self.notes[number].event
            about = unit in (event.who.id, getattr(event, "foe", event.who).id)
            # Fugitives scatter into bands, so any of the same side and troop may be its men.
            its_rout = (
                isinstance(event, ev.Broke)
                and known is not None
                and known.role == "stragglers"
                and (known.side, known.troop) == (event.who.side, event.who.troop)
            )
            return its_rout, about, ladder.contested(view, event), event.round

        self.index = max(range(len(self.notes)), key=weight, default=0)

    def rows(self, width: int) -> Sequence[Row]:
        rows = [
            Row(ladder.rung(self.view, note.event, min(width, 60)), note) for note in self.cards
        ]
        for note in self.notes[len(rows) :]:
            turn = turn_stamp(self.view, note.event.round) + " "
            rows.append(Row([(turn, "faint"), (sentence(self.view, note.event), "")], note))
        return rows

    def detail(self, value: LogEntry) -> Sequence[Line]:
        return ladder.explain(self.view, value.event)


class BattleLog(ListPage):
    detail_rows = 7
    footer = "battle_log"
    empty = Phrase("No news yet.")

    def __init__(self, view: View, point_at: Callable[[Cell], None]) -> None:
        self.point_at = point_at
        super().__init__(
            tr("Log, newest first"), [Row(line, note) for note, line in log_entries(view)[::-1]]
        )
        self.view = view

    def choose(self, value: LogEntry) -> None:
        self.do_close()
        event = value.event
        if isinstance(event, ev.ObjectiveTaken | ev.ObjectiveLost | ev.CampLost):
            self.point_at(self.view.briefing.objectives[event.index].cell)
        elif event.known_to != "all" and not isinstance(event, ev.Announced):
            self.point_at(event.who.cell)

    def detail(self, value: LogEntry) -> Sequence[Line]:
        view, event = self.view, value.event
        source = tr("You saw it yourself.")
        if value.source:
            posting = view.briefing.army.get(value.source)
            late = duration(view, value.heard - event.round)
            name = tr_name(posting.name) if posting else tr("a rider")
            source = tr("Told by {name}, {time} after it happened.", name=name, time=late)
        row = self.selection()
        told = (
            [row.line] if row and not ladder.rolls_of(view, event) else ladder.explain(view, event)
        )
        when = upper(tr("{age}.", age=age(view, event.round)))
        return [[(f"{when} {source}", "faint")], *told]


class OrderLedger(ListPage):
    detail_rows = 3
    empty = Phrase("No orders yet. Select a squad, move the cursor and press {key[battle.send]}.")

    def __init__(self, view: View, drafted: panel.Drafted) -> None:
        self.view, staff, title = view, view.staff, tr("Ledger of orders")
        if view.briefing.difficulty.post == "couriers":
            said = Phrase("Ledger of orders, riders at hand {n} of {all}")
            title = said(n=staff.riders, all=staff.all_riders)
        draft = tr("draft, not yet committed"), "draft"
        entries = [("", unit, order, draft) for unit in drafted for order in drafted[unit]]
        for entry in reversed(staff.ledger):
            turn = turn_stamp(view, entry.given)
            entries.append((turn, entry.to, entry.order, self._progress(entry)))
        lines = columns([self._line(*each) for each in entries], 22)
        super().__init__(title, list(map(Row, lines, (each[1:3] for each in entries))))

    def _line(self, turn: str, unit: UnitId, order: Order, progress: Span) -> Line:
        posting = self.view.briefing.army[unit]
        return [
            (turn, "faint"),
            (f"{posting.label} {tr_name(posting.name)}", self.view.side),
            (task_words(self.view, order.task, as_written=True), ""),
            progress,
        ]

    def _progress(self, entry: LedgerEntry) -> Span:
        match entry.progress:
            case "unsent" | "riding":
                return panel.due_words(self.view, entry), "riding"
            case "delivered":
                if took := (entry.settled or entry.given) - entry.given:
                    return tr("delivered in {time}", time=duration(self.view, took)), "good"
                return tr("delivered at once"), "good"
            case "refused":
                why = ev.why_declined(entry.refusal) if entry.refusal else ""
                return tr("not taken: {why}", why=why), "bad"
            case "undelivered":
                return tr("he could not be found"), "bad"
            case "lost":
                return tr("its rider was lost"), "bad"
            case "recalled":
                return tr("replaced before it left"), "faint"
            case _:
                assert_never(entry.progress)

    def detail(self, value: tuple[UnitId, Order]) -> Sequence[Line]:
        who, order = name_by_id(self.view, value[0]), order_words(self.view, value[1], True)
        return [[(tr("To {who}: {order}.", who=who, order=order), "")]]
