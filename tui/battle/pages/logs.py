"""The headquarters' papers: the cards of the last turn, the log, and the ledger of orders."""

from collections.abc import Callable, Sequence

from tigertally.core.base.grid import Cell
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.mind.staff import LedgerEntry, LogEntry
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.orders import Order
from tigertally.core.battle.view.view import View

from ...common.list_page import ListPage
from ...toolkit.dialogues import Row
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line, fit
from ...toolkit.words import upper
from ..render import ladder, panel
from ..render.events import log_entries, sentence
from ..render.words import age, duration, name_by_id, order_words, task_words


class CardLog(ListPage):
    """Opens on the weightiest thing that has lately befallen one unit."""

    detail_rows = 10
    empty = "No card has been turned over yet. Commit a turn with {battle.commit}."

    def __init__(self, view: View, unit: UnitId) -> None:
        super().__init__("Why: last turn's cards by round and margin, then earlier tests")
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
            turn = f"T{self.view.briefing.turn_of(note.event.round)} "
            rows.append(Row([(turn, "faint"), (sentence(self.view, note.event), "")], note))
        return rows

    def detail(self, value: LogEntry) -> Sequence[Line]:
        return ladder.explain(self.view, value.event)


class BattleLog(ListPage):
    detail_rows = 7
    empty = "No news yet."

    def __init__(self, view: View, point_at: Callable[[Cell], None]) -> None:
        self.point_at = point_at
        super().__init__(
            "Log, newest first", [Row(line, note) for note, line in log_entries(view)[::-1]]
        )
        self.view = view

    def footer_actions(self) -> list[KeyAction]:
        return [KeyAction("choose", ("enter",), "show on the map", ""), *super().footer_actions()]

    def choose(self, value: LogEntry) -> None:
        self.do_close()
        event = value.event
        if isinstance(event, ev.ObjectiveTaken | ev.ObjectiveLost | ev.CampLost):
            self.point_at(self.view.briefing.objectives[event.index].cell)
        elif event.known_to != "all":
            self.point_at(event.who.cell)

    def detail(self, value: LogEntry) -> Sequence[Line]:
        view, event = self.view, value.event
        source = "You saw it yourself"
        if value.source:
            posting = view.briefing.army.get(value.source)
            late = duration(view, value.heard - event.round)
            source = f"Told by {posting.name if posting else 'a rider'}, {late} after it happened"
        row = self.in_hand()
        told = (
            [row.line] if row and not ladder.rolls_of(view, event) else ladder.explain(view, event)
        )
        return [[(f"{upper(age(view, event.round))}. {source}.", "faint")], *told]


class OrderLedger(ListPage):
    detail_rows = 3
    empty = "No orders yet. Select a squad, move the cursor and press {battle.send}."

    def __init__(self, view: View, drafted: panel.Drafted) -> None:
        staff = view.staff
        riders = f", riders at hand {staff.riders} of {staff.all_riders}"
        super().__init__("Ledger of orders" + riders * (view.briefing.difficulty.post == "couriers"))
        self.view = view
        self._rows = [
            self._row("", unit, order, "draft, not yet committed", "draft")
            for unit, orders in drafted.items()
            for order in orders
        ] + [
            self._row(f"T{view.briefing.turn_of(e.given)}", e.to, e.order, *self._progress(e))
            for e in reversed(staff.ledger)
        ]

    def _row(self, turn: str, unit: UnitId, order: Order, state: str, ink: str) -> Row:
        posting = self.view.briefing.army[unit]
        line = [
            (fit(turn, 4), "faint"),
            (fit(f"{posting.label} {posting.name}", 11) + " ", self.view.side),
            (fit(task_words(self.view, order.task, as_written=True), 22) + " ", ""),
            (state, ink),
        ]
        return Row(line, (unit, order))

    def _progress(self, entry: LedgerEntry) -> tuple[str, str]:
        if entry.progress in ("unsent", "riding"):
            return panel.due_words(self.view, entry), "riding"
        if entry.progress == "delivered" and entry.settled is not None:
            took = entry.settled - entry.given
            return f"delivered {f'in {duration(self.view, took)}' if took else 'at once'}", "good"
        words = {
            "refused": f"not taken: {entry.refusal}",
            "undelivered": "he could not be found",
            "lost": "its rider was lost",
            "recalled": "replaced before it left",
        }
        return words[entry.progress], "faint" if entry.progress == "recalled" else "bad"

    def detail(self, value: tuple[UnitId, Order]) -> Sequence[Line]:
        unit, order = value
        words = order_words(self.view, order, as_written=True)
        return [[(f"To {name_by_id(self.view, unit)}: {words}.", "")]]
