"""The forms of the muster screen's commands."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tigertally.core.base.grid import distance
from tigertally.core.campaign.formulas import economy
from tigertally.core.campaign.formulas.forces import Army
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.protocol.chores import arms_for, to_equip
from tigertally.core.campaign.protocol.orders import Command, Order
from tigertally.core.rules.checks import standard_kit

from ...battle.render.words import possessive
from ...toolkit.form import FormField, Option
from ...toolkit.page import Page
from ...toolkit.sheet import Line
from ..render import muster as war_muster
from ..render import words
from .order_forms import Answers, OrderForm, OrderSink

_SQUADS = 12  # that can be recruited at once
_CARRIERS = (10, 20, 50, 100, 200, 1, 2, 5)
_SOME_MEN = (1, 2, 3, 5, 10, 15)


class ChoreForms(NamedTuple):
    """Writes one army's chores, for the squads in hand."""

    desk: OrderSink
    force: Army
    squads: tuple[int, ...]

    def command(self, bid: orders.Chore | orders.Task) -> Command:
        return Command(self.force.id, Order(bid))

    def effect(self, command: Command) -> Sequence[Line]:
        hold, bid = self.desk.drafts.means(self.force.id)[0], command.order.bid
        if isinstance(bid, orders.Task):
            return ()
        return war_muster.effect(self.desk.view, self.force, hold, bid)

    def _form(
        self, title: str, fields: list[FormField], write: Callable[[Answers], orders.Chore]
    ) -> Page:
        return OrderForm(
            self.desk, title, fields, lambda got: self.command(write(got)), self.effect
        )

    def recruit(self) -> Page:
        view, rules, troops = self.desk.view, self.desk.view.rules, []
        for name, troop in rules.troops.items():
            kit = standard_kit(troop)
            if troop.formations and not economy.beyond(rules, economy.pieces(kit), 99):
                price = economy.recruit_price(rules, name) * rules.stacking.squad
                text = f"Armed with {war_muster.kit_words(view, kit)}."
                troops.append(Option(f"{troop.title}, {price:,} coin a squad", name, text))
        numbers = [Option(str(n), n) for n in range(1, _SQUADS + 1)]
        fields = [FormField("troop", "Troop", troops), FormField("squads", "Squads", numbers)]
        return self._form(
            "Recruit", fields, lambda got: orders.Recruit(got["troop"], got["squads"])
        )

    def equip(self) -> Page:
        view = self.desk.view
        wares = [
            Option(
                f"{words.ware_title(view, slot, name)} ({slot}), {made.price} coin each",
                (slot, name),
                f"Made by workshops of level {made.production}. What they hand in fetches nothing.",
            )
            for slot in ("weapon", "armour", "missile", "tool")
            for name in arms_for(view.rules, slot)
            if (made := economy.ware(view.rules, name))
        ]  # fmt: skip
        men = [Option("all", None), *(Option(f"the first {n} of each", n) for n in _SOME_MEN)]

        def write(got: Answers) -> orders.Equip:
            return orders.Equip(self.squads, got["with"][0], got["with"][1], got["men"])

        def unfit(ware: Option) -> tuple[bool, bool, int]:
            """It opens on the dearest arms that they can be given, or at least do not have."""
            chore = write({"With": ware.value, "Men": None})
            lacked = any(to_equip(chore, s) for s in self.force.squads if s.id in self.squads)
            made = economy.ware(view.rules, chore.name)
            worth = made.price if made and chore.slot in ("weapon", "armour") else 0
            return not lacked, bool(view.refusal(self.command(chore))), -worth

        first = min(wares, key=unfit).value if wares else None
        return self._form(
            "Equip",
            [FormField.at("with", "With", wares, first), FormField("men", "Men", men)],
            write,
        )

    def _officers(self) -> list[Option]:
        return [Option(words.officer_name(self.desk.view, id), id) for id in self.force.officers]

    def detach(self) -> Page:
        text = "They take their share of the baggage and grain, and are a new army by tomorrow."
        ablest = Option("the ablest at hand, or a sergeant", 0, text)
        tasks = [
            Option("camp, and await your orders", orders.Camp(), text),
            Option("dig in here", orders.Camp("dig"), text),
            Option("act as he sees fit", orders.Entrust(), "He chooses his own prizes."),
            Option("defend this province", orders.Entrust(self.force.cell, "province"), text),
        ]
        fields = [
            FormField("under", "Under", [ablest, *self._officers()]),
            FormField("to", "To", tasks),
        ]
        return self._form(
            "Detach", fields, lambda got: orders.Detach(self.squads, got["under"], got["to"])
        )

    def transfer(self) -> Page:
        here = self.force
        others = [each.force for each in self.desk.view.armies() if each.force.id != here.id]
        others.sort(key=lambda other: distance(other.cell, here.cell))
        armies = [Option(each.name, each.id) for each in others] or [Option("no other army", 0)]
        return self._form(
            "Transfer",
            [FormField("to", "To", armies)],
            lambda got: orders.Transfer(self.squads, got["to"]),
        )

    def attach(self) -> Page:
        text = "In battle they keep with that squad, and one order moves them all."
        leaders = [
            Option(
                f"{possessive(each.name)} {words.troop_title(self.desk.view, each.troop)}",
                each.id,
                text,
            )
            for each in self.force.squads
            if each.id not in self.squads
        ]
        field = FormField(
            "follow", "Follow", [*leaders, Option("nobody", 0, "They go by themselves again.")]
        )
        return self._form("Attach", [field], lambda got: orders.Attach(self.squads, got["follow"]))

    def appoint(self) -> Page:
        hold = words.hold_at(self.desk.view, self.force.cell)
        officers = self._officers()
        if hold and hold.side == self.force.side and hold.governor:
            officers.append(Option(f"the governor of {hold.name}", hold.governor))
        squad = self.force.squad(self.squads[0]) if self.squads else None
        his = f"{possessive(squad.name)} squad" if squad else "a squad"
        posts = [
            Option(f"leader of {his}", "leader", "He leads it in battle, in its sergeant's place."),
            Option("governor of this town", "governor", "He stays, and its recruits begin abler."),
            Option(f"in the ranks of {his}", "ranks", "He fights under another named officer."),
            Option("on the staff", "staff", "He travels with the army, free for other work."),
        ]
        fields = [
            FormField("officer", "Officer", officers or [Option("none at hand", 0)]),
            FormField("post", "Post", posts),
        ]

        def write(got: Answers) -> orders.Appoint:
            return orders.Appoint(got["officer"], got["post"], squad.id if squad else 0)

        return self._form("Appoint", fields, write)

    def hire(self) -> Page:
        kinds = [
            Option(
                f"{each.title}, {each.price} coin each", name,
                f"Each carries {each.load} sheng, and eats {each.eats} a day."
                + " They are slow off the road." * (each.off_road > 100),
            )
            for name, each in self.desk.view.rules.campaign.carriers.items()
        ]  # fmt: skip
        numbers = [Option(f"hire {n}", n) for n in _CARRIERS]
        numbers += [Option("let them all go", None), Option("let 10 go", -10)]

        def write(got: Answers) -> orders.Hire:
            kind = got["carriers"]
            return orders.Hire(kind, got["number"] or -self.force.baggage.get(kind, 0))

        return self._form(
            "Carriers",
            [FormField("carriers", "Carriers", kinds), FormField("number", "Number", numbers)],
            write,
        )
