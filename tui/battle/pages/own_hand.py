"""The commander's own hand, from which he may lay one card a turn."""

from collections.abc import Callable, Sequence

from tigertally.core.base.grid import Cell, cell_name
from tigertally.core.battle.formulas.bar_messages import why_barred
from tigertally.core.battle.formulas.command_cards import breath_regained, needs_target
from tigertally.core.battle.formulas.hand import hand_of
from tigertally.core.battle.formulas.units import breath_cost
from tigertally.core.battle.protocol.cards import Card
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import decisions, forecast
from tigertally.core.battle.view.view import View
from tigertally.core.rules import cards
from tigertally.core.rules.throws import value_of

from ...common.dice import modifier_spans
from ...toolkit.dialogues import Chooser, Row
from ...toolkit.sheet import Line, Span, table
from ...toolkit.text import Phrase, join_list, tr, tr_data, trn
from ...toolkit.words import percent, upper
from ..render.lull import beats_words
from ..render.words import card_title, short_name

_NOBODY: dict[type[cards.Effect], Phrase] = {
    cards.Hearten: Phrase("no shaken squad within {n}"),
    cards.Inspire: Phrase("no squad to lead within {n}"),
    cards.Confuse: Phrase("no free enemy within {n}"),
    cards.Challenge: Phrase("no enemy in a lull within {n}"),
    cards.Harm: Phrase("no commander seen within {n}"),
}


class OwnHandPage(Chooser):
    sections = ("own_hand", "list")
    detail_rows = 7
    empty = Phrase("It has no cards.")

    def __init__(
        self, view: View, me: Sighting, cursor: Cell, lay: Callable[[Card], str | None]
    ) -> None:
        man = view.staff.statuses[me.id].roster[0]
        super().__init__(tr("Your own card: life {life}, breath {n}", life=man.life, n=man.breath))
        self.view, self.me, self.life, self.lay, self.refused = view, me, man.life, lay, ""
        self.hand = hand_of(view.rules, me, "turn")
        # The first of each list is the target.
        self.touched = {
            name: sorted(decisions.touched_by(view, me, name), key=lambda unit: unit.cell != cursor)
            for name in self.hand
        }

    def guide(self) -> list[str]:
        return [
            tr(
                "You may lay one card as each turn opens, from where you stand, face down against "
                "the enemy commander's. A card that beats his adds {n:+}, and foils his if it has "
                "the higher success.",
                n=self.view.rules.bout.edge,
            )
        ]

    def rows(self, width: int) -> Sequence[Row]:
        rules = self.view.rules
        lines = table([self._line(name) for name in self.hand])
        return [
            Row([(f"{rules.cards[name].key or ' '} ", "key"), *line], name, rules.cards[name].key)
            for name, line in zip(self.hand, lines, strict=True)
        ]

    def _line(self, name: str) -> Line:
        rules, rule = self.view.rules, self.view.rules.cards[name]
        odds = percent(forecast.card_odds(self.view, self.me, name).chance)
        cost = tr("{n} breath", n=breath_cost(rules, rule, self.me))
        if why := self._obstacle(name):
            return [(tr_data(rule.title), "faint"), (odds, "faint"), (cost, "faint"), (why, "warn")]
        return [(tr_data(rule.title), "strong"), (odds, "good"), (cost, ""), self._whom(name)]

    def _obstacle(self, name: str) -> str | None:
        rule = self.view.rules.cards[name]
        if why := why_barred(self.view.rules, name, self.me):
            return str(why)
        if self.touched[name]:
            return None
        return _NOBODY.get(type(rule.lead), Phrase("no enemy seen within {n}"))(n=rule.reach)

    def _whom(self, name: str) -> Span:
        units, glyph = self.touched[name], self.stage.look.glyph
        if not needs_target(self.view.rules.cards[name]):
            return trn("{n} squad in reach", "{n} squads in reach", len(units)), ""
        whom = f"{short_name(self.view, units[0])} {cell_name(units[0].cell)}"
        return f"{glyph['less']} {whom} {glyph['more']}" if units[1:] else whom, units[0].side

    def detail(self, value: str) -> Sequence[Line]:
        view, rule = self.view, self.view.rules.cards[value]
        modifiers = forecast.card_odds(view, self.me, value).modifiers
        rest = tr(
            "A turn without a card restores {n} breath.",
            n=breath_regained(view.rules, self.me, True),
        )
        lines: list[Line] = [
            [(tr_data(rule.text) + " ", ""), (beats_words(view, value), "strong")],
            [(tr("d6 - d6 {n:+}", n=value_of(modifiers)), "strong"), *modifier_spans(modifiers)],
            [(self._rival() + " ", "warn"), (rest, "faint")],
        ]
        if self.life == 1 and any(isinstance(each, cards.Harm) for each in rule.failure):
            lines.insert(0, [(tr("One more wound will kill you."), "bad")])
        return [[(upper(self.refused), "bad")], *lines] if self.refused else lines

    def _rival(self) -> str:
        view = self.view
        rivals = [each.id for each in view.enemies() if each.role == "commander"]
        laid = [
            name
            for id in rivals
            if id in view.staff.leaders
            for name in view.staff.leaders[id].cards
        ]
        if not laid:
            return tr("You have seen no card of his yet.")
        return tr("He has laid {cards}.", cards=join_list(card_title(view, each) for each in laid))

    def _turn(self, steps: int) -> None:
        if (row := self.selection()) and (units := self.touched[row.value]):
            self.touched[row.value] = units[steps:] + units[:steps]

    def do_next_target(self) -> None:
        self._turn(1)

    def do_previous_target(self) -> None:
        self._turn(-1)

    def press(self, key: str) -> None:
        self.refused = ""
        super().press(key)

    def choose(self, value: str) -> None:
        self.index = self.hand.index(value)
        aimed = needs_target(self.view.rules.cards[value]) and self.touched[value]
        card = Card(value, target=self.touched[value][0].id if aimed else None)
        self.refused = self._obstacle(value) or self.lay(card) or ""
        if not self.refused:
            self.do_close()
