"""Buying an army with points, for a quick battle."""

from collections.abc import Callable, Sequence
from typing import Any

from tigertally.core.battle.scenario import army_list
from tigertally.core.battle.scenario.army_list import Purchase
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.troops import Kit

from ..battle.render.labels import TRAINING
from ..battle.render.unit_sheet import kit_words
from ..common.saying import as_sentence
from ..toolkit.dialogues import Chooser, Row
from ..toolkit.form import Form, FormField, Option
from ..toolkit.sheet import Line, table
from ..toolkit.text import join_list, tr, tr_data, trn


def _strong_points(rules: Rules, squad: Purchase) -> str:
    troop, kit = rules.troops[squad.troop], squad.kit
    weapon, saves = rules.weapons[kit.weapon], rules.armour[kit.armour].saves
    facts = [
        trn("{n} man", "{n} men", squad.men),
        tr("{n} cells a turn", n=troop.pace * rules.time.turn_rounds // 10),
        kit.missile and tr("shoots {n} cells", n=rules.missiles[kit.missile].range),
        weapon.attack and tr("{n:+} in melee", n=weapon.attack),
        weapon.against_horse and tr("{n:+} against horse", n=weapon.against_horse),
        troop.shock and tr("{n:+} in a charge", n=troop.shock),
        weapon.force != 100 and tr("{n}% of a spear's hits", n=weapon.force),
        saves and tr("armour stops {n}% of wounds", n=saves),
    ]
    return join_list(each for each in facts if isinstance(each, str))


class _KitForm(Form):
    """It shows the price as the choices change."""

    detail_rows = 4

    def __init__(
        self, rules: Rules, squad: Purchase, fields: list[FormField], buy: Callable[[Purchase], str]
    ) -> None:
        super().__init__(tr("Buy a squad like this"), fields, lambda _: buy(self._purchase()))
        self._rules, self._squad = rules, squad

    def _purchase(self) -> Purchase:
        got = self.answers
        kit = Kit(got["weapon"], got["armour"], got.get("missile"), self._squad.kit.tool)
        return self._squad._replace(kit=kit, training=got["training"])

    def detail(self, value: Any) -> Sequence[Line]:
        price = tr(
            "The squad costs {n} points.", n=army_list.points_of(self._rules, self._purchase())
        )
        return [[(price, "title")], *super().detail(value)]


class ArmyShop(Chooser):
    sections = ("army_shop", "list")
    footer = "army_shop"
    detail_rows = 4

    def __init__(self, rules: Rules, size: int, fight: Callable[[str], None]) -> None:
        """`fight` is given the army as the name of a quick battle spells it."""
        super().__init__(tr("Buy your army"))
        self.rules, self.size, self.fight, self.refused = rules, size, fight, ""
        self.counts = {army_list.usual(rules, name): 0 for name in army_list.for_sale(rules)}

    @property
    def army(self) -> list[Purchase]:
        return [squad for squad, count in self.counts.items() for _ in range(count)]

    def rows(self, width: int) -> Sequence[Row]:
        lines = table([self._line(squad, count) for squad, count in self.counts.items()])
        return list(map(Row, lines, self.counts))

    def _line(self, squad: Purchase, count: int) -> Line:
        rules, glyph = self.rules, self.stage.look.glyph
        kit = join_list([kit_words(rules, squad.kit), TRAINING[squad.training]()])
        return [
            (f"{glyph['less']} {count:2} {glyph['more']}", "key" if count else "faint"),
            (tr_data(rules.troops[squad.troop].title), "strong" if count else ""),
            (str(army_list.points_of(rules, squad)), ""),
            (kit, "faint"),
        ]

    def detail(self, value: Purchase) -> Sequence[Line]:
        rules, army = self.rules, self.army
        budget = army_list.budget_for(rules, self.size)
        left = tr(
            "{left} of {budget} points left; {squads} of at most {most} squads.",
            left=budget - army_list.total_points(rules, army), budget=budget, squads=len(army),
            most=army_list.most_squads(rules, self.size),
        )  # fmt: skip
        return [
            [(left, "title")],
            [(_strong_points(rules, value), "")],
            [
                (self.refused, "bad")
                if self.refused
                else (tr("The enemy has as many points."), "faint")
            ],
        ]

    def press(self, key: str) -> None:
        self.refused = ""
        super().press(key)

    def _fault(self, army: list[Purchase]) -> str:
        fault = army_list.list_fault(self.rules, army, self.size)
        return as_sentence(fault) if fault else ""

    def _buy(self, squad: Purchase) -> str:
        self.refused = self._fault([*self.army, squad])
        if not self.refused:
            self.counts[squad] = self.counts.get(squad, 0) + 1
            self.index = list(self.counts).index(squad)
        return self.refused

    def do_more(self) -> None:
        if row := self.selection():
            self._buy(row.value)

    def do_less(self) -> None:
        if row := self.selection():
            self.counts[row.value] = max(0, self.counts[row.value] - 1)

    def do_clear(self) -> None:
        self.counts = dict.fromkeys(self.counts, 0)

    def do_equip(self) -> None:
        row = self.selection()
        if row is None:
            return
        rules, squad = self.rules, row.value

        def field(key: str, label: str, wares: dict[str, Any]) -> FormField:
            options = [
                Option(
                    tr_data(ware.title),
                    name,
                    trn("{n} point a man.", "{n} points a man.", ware.points),
                )
                for name, ware in wares.items()
            ]
            return FormField.at(key, label, options, getattr(squad.kit, key))

        levels = [
            Option(title(), nth, tr("{n}% of the price.", n=rules.army_list.training[nth]))
            for nth, title in enumerate(TRAINING)
        ]
        fields = [
            field("weapon", tr("Weapon"), rules.weapons),
            field("armour", tr("Armour"), rules.armour),
        ]
        fields += [field("missile", tr("Missiles"), rules.missiles)] if squad.kit.missile else []
        fields.append(FormField.at("training", tr("Training"), levels, squad.training))
        self.stage.open(_KitForm(rules, squad, fields, self._buy))

    def choose(self, value: Purchase) -> None:
        self.refused = self._fault(self.army)
        if not self.refused:
            self.do_close()
            self.fight(army_list.spell(self.rules, self.army))
