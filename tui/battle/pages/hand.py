"""A unit's hand, with the exact odds of each card, from which its next card can be named."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tigertally.core.base.grid import Cell, cell_name, distance
from tigertally.core.battle.formulas import units
from tigertally.core.battle.formulas.bar_messages import (
    why_barred,
    why_spend_barred,
    why_target_barred,
)
from tigertally.core.battle.formulas.hand import barred, hand_of
from tigertally.core.battle.protocol.cards import NO_SPEND, Card
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.view import View
from tigertally.core.rules import cards
from tigertally.core.rules.odds import THROWS
from tigertally.core.rules.profile import ENERGIES, Energy
from tigertally.core.rules.throws import value_of

from ...common.dice import modifier_spans
from ...toolkit.dialogues import Chooser, Row
from ...toolkit.form import Form
from ...toolkit.sheet import Line, table
from ...toolkit.text import Phrase, join_list, tr, tr_data
from ...toolkit.words import percent, upper
from ..render.labels import score_name
from ..render.words import card_title, name_of, rounds
from .order_form import facing_field, formation_field

OFFERS: dict[Energy, Phrase] = {
    "power": Phrase("{key[energies.power]} Power (more damage, up to {n})"),
    "speed": Phrase("{key[energies.speed]} Speed (wins ties, up to {n})"),
    "precision": Phrase("{key[energies.precision]} Precision (+1, up to {n})"),
}


class HandPage(Chooser):
    detail_rows = 7
    empty = Phrase("It has no cards.")

    def __init__(
        self,
        view: View,
        unit: Sighting,
        cursor: Cell,
        pointed: Sighting | None,
        lay: Callable[[Card], str | None],
    ) -> None:
        super().__init__(tr("Hand of {who}: name its next card", who=name_of(view, unit)))
        self.view, self.unit, self.cursor, self.pointed, self.lay = view, unit, cursor, pointed, lay
        self.spend, self.refused, self._warned = NO_SPEND, "", ""
        if unit.sheet and any(unit.sheet.profile.score(energy) for energy in ENERGIES):
            self.sections = ("list", "energies")

    def target(self, name: str) -> Sighting | None:
        """The enemy at the cursor, or else the nearest."""
        unit = self.unit
        if not self.view.rules.cards[name].aimed_at_enemy:
            return None
        enemies = [each for each in self.view.enemies() if each.role == unit.role]
        return self.pointed or min(enemies, key=lambda e: distance(unit.cell, e.cell), default=None)

    def _spend_on(self, name: str) -> Card:
        allowed = self.view.rules.cards[name].energies
        spend = replace(self.spend, **{energy: 0 for energy in ENERGIES if energy not in allowed})
        return Card(name, spend=spend)

    def _obstacle(self, name: str) -> str | None:
        rules, rule = self.view.rules, self.view.rules.cards[name]
        if why := why_barred(rules, name, self.unit):
            return str(why)
        if rule.aimed_at_enemy:
            target = self.target(name)
            if target is None:
                return tr("no enemy known")
            why = why_target_barred(rules, name, self.unit, target, self.view.map)
            return str(why) if why else None
        if isinstance(rule.lead, cards.Relieve) and not any(
            each.foes and distance(each.cell, self.unit.cell) == 1 for each in self.view.army()
        ):
            return tr("no friend fights beside it")
        if isinstance(rule.lead, cards.Move) and self.cursor == self.unit.cell:
            return tr("put the cursor where to go")
        return None

    def _fatality(self, name: str) -> str:
        if not (found := forecast.fatal_to(self.view, name, self.unit, self.target(name))):
            return ""
        if found.on_success:
            said = Phrase(
                "A success would kill {who} outright: his Components would leave him no life."
            )
        else:
            said = Phrase(
                "A failure would kill {who} outright: his Components would leave him no life."
            )
        return said(who=name_of(self.view, found.figure))

    def rows(self, width: int) -> Sequence[Row]:
        rules, hand = self.view.rules, hand_of(self.view.rules, self.unit)
        lines = table([self._line(name) for name in hand])
        return [
            Row([(f"{rules.cards[name].key or ' '} ", "key"), *line], name, rules.cards[name].key)
            for name, line in zip(hand, lines, strict=True)
        ]

    def _line(self, name: str) -> Line:
        rules, unit = self.view.rules, self.unit
        rule, why, spend = rules.cards[name], self._obstacle(name), self._spend_on(name).spend
        chance = forecast.card_odds(self.view, unit, name, self.target(name), spend).chance
        throws = chance * len(THROWS)
        exact = f"{throws}/{len(THROWS)} " if throws.denominator == 1 else ""
        odds = tr("always") if rule.routine else f"{exact}{percent(chance)}"
        breath = units.breath_cost(rules, rule, unit) + spend.points * rules.figures.energy_cost
        cost = rounds(units.card_rounds(rules, name, unit)[1])
        if breath:
            cost = join_list([cost, tr("{n} breath", n=breath)])
        if why:
            return [(tr_data(rule.title), "faint"), (odds, "faint"), (why, "warn")]
        fatal = tr("{cost}; can kill outright", cost=cost), "bad"
        last = fatal if self._fatality(name) else (cost, "")
        return [(tr_data(rule.title), "strong"), (odds, "good"), last]

    def detail(self, value: str) -> Sequence[Line]:
        view, rule, target = self.view, self.view.rules.cards[value], self.target(value)
        spend = self._spend_on(value).spend
        modifiers = forecast.card_odds(view, self.unit, value, target, spend).modifiers
        test = tr("d6 - d6 {n:+}", n=value_of(modifiers))
        if target:
            foe, cell = name_of(view, target), cell_name(target.cell)
            test = tr("{test} against {foe} at {cell}", test=test, foe=foe, cell=cell)
        spent = (f"{score_name(each)} {n}" for each in ENERGIES if (n := getattr(spend, each)))
        fatality = "" if self.refused else self._fatality(value)
        return [
            [(upper(self.refused), "bad") if self.refused else (tr_data(rule.text), "")],
            *([[(fatality, "bad")]] if fatality else []),
            [(test, "strong"), (join_list(["", *spent]), "key")],
            modifier_spans(modifiers),
            [(self._energies(rule.energies), "faint")],
        ]

    def _energies(self, allowed: Sequence[Energy]) -> str:
        sheet = self.unit.sheet
        offers = join_list(
            OFFERS[energy](n=sheet.profile.score(energy))
            for energy in ENERGIES
            if sheet and energy in allowed and sheet.profile.score(energy)
        )
        if not (sheet and offers):
            return ""
        said = Phrase("{offers}: {cost} breath a point, and he has {n}.")
        return said(offers=offers, cost=self.view.rules.figures.energy_cost, n=sheet.breath)

    def press(self, key: str) -> None:
        self.refused = ""
        super().press(key)

    def choose(self, value: str) -> None:
        rules, unit, card = self.view.rules, self.unit, self._spend_on(value)
        lead, target = rules.cards[value].lead, self.target(value)
        self.index = hand_of(rules, unit).index(value)
        if isinstance(lead, cards.Form | cards.Wheel):
            fields = [facing_field(unit.facing, False)]
            if isinstance(lead, cards.Form):
                fields.insert(0, formation_field(self.view, unit, unit.formation, False))
            form = Form(
                card_title(self.view, value),
                fields,
                lambda got: self.lay(
                    Card(value, facing=got["facing"], formation=got.get("formation"))
                ),
            )
            self.do_close()
            self.stage.open(form)
            return
        if isinstance(lead, cards.Move):
            if self.cursor == unit.cell:
                self.refused = tr(
                    "Close the hand, put the cursor where to go, and choose it again."
                )
                return
            card = replace(card, path=(self.cursor,))
        # It may be in reach by the time that the card is laid.
        obstacle = self._obstacle(value)
        warnings = obstacle and tr("{why}.", why=obstacle), self._fatality(value)
        if any(warnings) and self._warned != value and not barred(rules, value, unit):
            again = tr("Choose it again to name it all the same.")
            self._warned, self.refused = value, " ".join(filter(None, (*warnings, again)))
            return
        self.refused = self.lay(replace(card, target=target.id if target else None)) or ""
        if not self.refused:
            self.do_close()

    def _spend_more(self, energy: Energy) -> None:
        """Each press adds a point, and one too many goes back to none."""
        row = self.selection()
        more = replace(self.spend, **{energy: getattr(self.spend, energy) + 1})
        points = more.power, more.speed, more.precision
        why = why_spend_barred(self.view.rules, row.value, self.unit, *points) if row else None
        self.refused = str(why) if why and not getattr(self.spend, energy) else ""
        self.spend = replace(self.spend, **{energy: 0}) if why else more

    def do_power(self) -> None:
        self._spend_more("power")

    def do_speed(self) -> None:
        self._spend_more("speed")

    def do_precision(self) -> None:
        self._spend_more("precision")
