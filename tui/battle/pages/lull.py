"""The cards that a squad can lay in a lull, each set against each of the enemy's."""

from collections.abc import Callable, Sequence

from tigertally.core.base.grid import cell_name
from tigertally.core.battle.formulas.bar_messages import why_barred
from tigertally.core.battle.formulas.hand import hand_of
from tigertally.core.battle.mind.ai.lulls import odds_for
from tigertally.core.battle.mind.lull import lull_hand
from tigertally.core.battle.protocol.cards import Card
from tigertally.core.battle.protocol.orders import Command, Order, Play
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.view import View

from ...toolkit.dialogues import Chooser, Row
from ...toolkit.sheet import Line, table
from ...toolkit.text import Phrase, tr
from ...toolkit.words import upper
from ..render import lull
from ..render.words import card_title, name_of


class LullPage(Chooser):
    sections = ("lull", "list")
    detail_rows = 9
    empty = Phrase("It has no cards.")

    def __init__(
        self, view: View, unit: Sighting, foe: Sighting, draft: Callable[[Order], str | None]
    ) -> None:
        who, enemy, cell = name_of(view, unit), name_of(view, foe), cell_name(foe.cell)
        super().__init__(upper(tr("{who} against {foe} at {cell}", who=who, foe=enemy, cell=cell)))
        self.view, self.unit, self.foe, self.draft = view, unit, foe, draft
        self.odds, self.refused = odds_for(view.rules, view.staff, unit, foe), ""
        self.hand, self.theirs = hand_of(view.rules, unit, "lull"), lull_hand(view.rules, foe)
        self.index = 1

    def guide(self) -> list[str]:
        bout = self.view.rules.bout
        return [
            tr(
                "Both leaders lay a card face down for the next bout. Both roll, and a card that "
                "beats the other adds {n:+}, and the other {less:+}. The higher success wins.",
                n=bout.edge,
                less=-bout.beaten,
            ),
            tr(
                "The table gives the morale that the enemy should lose over that bout, less your "
                "own loss, for each card that he may lay."
            ),
            tr(
                "Left alone, a leader follows his temper, or answers the card that he last met. "
                "Rash men press, and cautious men stand."
            ),
        ]

    def rows(self, width: int) -> Sequence[Row]:
        view, cards = self.view, self.view.rules.cards
        headings = [(tr("if he lays"), "faint")]
        headings += [(card_title(view, name), self.foe.side) for name in self.theirs]
        heading, *lines = table([headings, *(self._line(name) for name in self.hand)])
        return [Row([("  ", ""), *heading])] + [
            Row([(f"{cards[name].key or ' '} ", "key"), *line], name, cards[name].key)
            for name, line in zip(self.hand, lines, strict=True)
        ]

    def _line(self, name: str) -> Line:
        title = card_title(self.view, name)
        if why_barred(self.view.rules, name, self.unit):
            return [(title, "faint"), *(("-", "faint") for _ in self.theirs)]
        return [(title, "strong"), *(lull.swing_span(self.odds, name, n) for n in self.theirs)]

    def detail(self, value: str | None) -> Sequence[Line]:
        if value is None:
            return []
        view, unit = self.view, self.unit
        why = self.refused or why_barred(view.rules, value, unit)
        state = tr("Morale {morale}, breath {breath}%.", morale=unit.morale, breath=unit.breath)
        return [
            [(tr("The figures are morale gained on him over the next bout."), "faint")],
            lull.known_of(view, self.foe),
            *([[(upper(str(why)), "bad")]] if why else []),
            *lull.card_lines(view, self.odds, value, self.theirs),
            [(f"{state} ", ""), self._delivery()],
        ]

    def _delivery(self) -> tuple[str, str]:
        view, unit = self.view, self.unit
        ride = forecast.delivery(view, Command((unit.id,), Order()))
        lull_rounds = 0 if unit.lull else view.rules.bout.lull * view.briefing.turn_rounds
        if ride.due is None:
            return tr("No rider can go now."), "bad"
        if ride.due >= unit.until + lull_rounds:
            return tr("A rider would be too late for this lull, and wait for the next."), "bad"
        if ride.waits:
            return tr(
                "He will hear in the lull of turn {n}.", n=view.briefing.turn_of(ride.due)
            ), ""
        if ride.route:
            return tr("A rider should just get there, if he finds him at once."), "warn"
        return tr("He will hear you in time."), "good"

    def _move(self, lines: int) -> None:
        super()._move(lines)
        self.index = max(1, self.index)

    def press(self, key: str) -> None:
        self.refused = ""
        super().press(key)

    def choose(self, value: str | None) -> None:
        self._name(value, standing=False)

    def do_always(self) -> None:
        if row := self.selection():
            self._name(row.value, standing=True)

    def _name(self, card: str | None, standing: bool) -> None:
        if card:
            self.index = self.hand.index(card) + 1
            order = Order(Play(Card(card)), on_lull=card if standing else None)
            self.refused = self.draft(order) or ""
            if not self.refused:
                self.do_close()
