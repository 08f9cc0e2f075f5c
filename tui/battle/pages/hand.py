"""A unit's hand, with the exact odds of each card, from which its next card can be named."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tigertally.core.base.grid import Cell, cell_name, distance
from tigertally.core.battle.formulas import units
from tigertally.core.battle.formulas.hand import barred, hand_of, spend_barred, target_barred
from tigertally.core.battle.protocol.cards import NO_SPEND, Card
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.view import View
from tigertally.core.rules import cards
from tigertally.core.rules.profile import ENERGIES, Energy
from tigertally.core.rules.rolls import THROWS, value_of

from ...common.dice import modifier_spans
from ...toolkit.dialogues import Chooser, Row
from ...toolkit.form import Form
from ...toolkit.sheet import Line, fit
from ...toolkit.words import count, percent, upper
from ..render.words import name_of
from .order_form import facing_field, formation_field

_GIVES = {"power": "more damage", "speed": "wins ties", "precision": "+1"}


class HandPage(Chooser):
    detail_rows = 7
    empty = "It has no cards."

    def __init__(
        self,
        view: View,
        unit: Sighting,
        cursor: Cell,
        pointed: Sighting | None,
        lay: Callable[[Card], str | None],
    ) -> None:
        super().__init__(f"Hand of {name_of(view, unit)}: name its next card")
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
        if why := barred(rules, name, self.unit):
            return why
        if rule.aimed_at_enemy:
            target = self.target(name)
            if target is None:
                return "no enemy known"
            return target_barred(rules, name, self.unit, target, self.view.map)
        if isinstance(rule.lead, cards.Move) and self.cursor == self.unit.cell:
            return "put the cursor where to go"
        return None

    def _burial(self, name: str) -> str:
        if not (found := forecast.fatal_to(self.view, name, self.unit, self.target(name))):
            return ""
        whom, outcome = (
            name_of(self.view, found.figure),
            "success" if found.on_success else "failure",
        )
        return f"a {outcome} would bury {whom} outright: his Components would leave him no life"

    def rows(self, width: int) -> Sequence[Row]:
        rules, unit, rows = self.view.rules, self.unit, []
        for name in hand_of(rules, unit):
            rule, why, spend = rules.cards[name], self._obstacle(name), self._spend_on(name).spend
            chance = forecast.card_odds(self.view, unit, name, self.target(name), spend).chance
            throws = chance * len(THROWS)
            exact = f"{throws}/{len(THROWS)} " if throws.denominator == 1 else ""
            odds = "always" if rule.routine else f"{exact}{percent(chance)}"
            breath = units.breath_cost(rules, rule, unit) + spend.points * rules.figures.energy_cost
            cost = count(units.card_rounds(rules, name, unit)[1], "round")
            cost += f", {breath} breath" if breath else ""
            line = [
                (f"{rule.key or ' '} ", "key"),
                (fit(rule.title, 17), "faint" if why else "strong"),
                (fit(odds, 11), "faint" if why else "good"),
                (why, "warn") if why else (cost, ""),
                ("; can kill outright" * bool(not why and self._burial(name)), "bad"),
            ]
            rows.append(Row(line, name, rule.key))
        return rows

    def detail(self, value: str) -> Sequence[Line]:
        view, rule, target = self.view, self.view.rules.cards[value], self.target(value)
        spend = self._spend_on(value).spend
        modifiers = forecast.card_odds(view, self.unit, value, target, spend).modifiers
        against = f" against {name_of(view, target)} at {cell_name(target.cell)}" if target else ""
        spent = "".join(f", {e.title()} {n}" for e in ENERGIES if (n := getattr(spend, e)))
        burial = "" if self.refused else self._burial(value)
        return [
            [(upper(self.refused), "bad") if self.refused else (rule.text, "")],
            *([[(f"{upper(burial)}.", "bad")]] if burial else []),
            [(f"d6 - d6 {value_of(modifiers):+}{against}", "strong"), (spent, "key")],
            modifier_spans(modifiers),
            [(self._energies(rule.energies), "faint")],
        ]

    def _energies(self, allowed: Sequence[Energy]) -> str:
        sheet = self.unit.sheet
        offers = [
            f"{key} {energy.title()} ({_GIVES[energy]}, up to {sheet.profile.score(energy)})"
            for key, energy in enumerate(ENERGIES, 1)
            if sheet and energy in allowed and sheet.profile.score(energy)
        ]
        if not (sheet and offers):
            return ""
        cost = self.view.rules.figures.energy_cost
        return f"{', '.join(offers)}: {cost} breath a point, and he has {sheet.breath}."

    def press(self, key: str) -> None:
        self.refused = ""
        super().press(key)

    def choose(self, value: str) -> None:
        rules, unit, card = self.view.rules, self.unit, self._spend_on(value)
        lead, target = rules.cards[value].lead, self.target(value)
        self.index = hand_of(rules, unit).index(value)
        if isinstance(lead, cards.Form | cards.Wheel):
            fields = [formation_field(self.view, unit, unit.formation, False)] * isinstance(
                lead, cards.Form
            )
            form = Form(
                rules.cards[value].title,
                [*fields, facing_field(unit.facing, False)],
                lambda got: self.lay(
                    Card(value, facing=got["facing"], formation=got.get("formation"))
                ),
            )
            self.do_close()
            self.stage.open(form)
            return
        if isinstance(lead, cards.Move):
            if self.cursor == unit.cell:
                self.refused = "close the hand, put the cursor where to go, and choose it again."
                return
            card = replace(card, path=(self.cursor,))
        # It may be in reach by the time that the card is laid.
        why = "; and ".join(filter(None, (self._obstacle(value), self._burial(value))))
        if why and self._warned != value and not barred(rules, value, unit):
            self._warned, self.refused = value, f"{why}. Choose it again to name it all the same."
            return
        self.refused = self.lay(replace(card, target=target.id if target else None)) or ""
        if not self.refused:
            self.do_close()

    def _spend_more(self, energy: str) -> None:
        """Each press adds a point, and one too many goes back to none."""
        row = self.in_hand()
        more = replace(self.spend, **{energy: getattr(self.spend, energy) + 1})
        points = more.power, more.speed, more.precision
        why = spend_barred(self.view.rules, row.value, self.unit, *points) if row else None
        self.refused = why if why and not getattr(self.spend, energy) else ""
        self.spend = replace(self.spend, **{energy: 0}) if why else more

    def do_power(self) -> None:
        self._spend_more("power")

    def do_speed(self) -> None:
        self._spend_more("speed")

    def do_precision(self) -> None:
        self._spend_more("precision")
