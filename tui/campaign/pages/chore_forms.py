"""How each chore is given on the muster screen: its form, and the preview of what it would do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, assert_never, get_args

from tigertally.core.base.grid import distance
from tigertally.core.campaign.formulas import economy, logistics, ranks
from tigertally.core.campaign.formulas.forces import Army, Squad
from tigertally.core.campaign.protocol import chores, orders
from tigertally.core.campaign.protocol.orders import Command, Order
from tigertally.core.rules.checks import standard_kit

from ...toolkit.form import FormField, Option
from ...toolkit.page import Page
from ...toolkit.sheet import Line
from ...toolkit.text import join_list, tr, tr_data, tr_name, trc, trn
from ..render import words
from ..render.muster import experience_each, kit_words
from .order_forms import Answers, OrderForm, OrderSink

# A chore's action in [war_muster] of data/ui/keys/campaign.toml is its name in lower case.
CHORES: dict[str, type[orders.Chore]] = {
    kind.__name__.lower(): kind for kind in get_args(orders.Chore)
}
_SQUADS = 12  # that can be recruited at once
_CARRIERS = (10, 20, 50, 100, 200, 1, 2, 5)
_SOME_MEN = (1, 2, 3, 5, 10, 15)
_SHOWN = 4  # squads whose experience is told


class ChoreForms(NamedTuple):
    """Writes one army's chores, for the squads in hand."""

    sink: OrderSink
    force: Army
    squads: tuple[int, ...]

    def begin(self, kind: type[orders.Chore]) -> orders.Chore | Callable[[], Page] | None:
        """The chore, if nothing need be asked, or else its form. None if it is given elsewhere."""
        if issubclass(
            kind, orders.Refill | orders.Rotate | orders.Merge | orders.Halve | orders.Disband
        ):
            return kind(self.squads)
        if issubclass(kind, orders.Recruit):
            return self._recruit
        if issubclass(kind, orders.Equip):
            return self._equip
        if issubclass(kind, orders.Detach):
            return self._detach
        if issubclass(kind, orders.Transfer):
            return self._transfer
        if issubclass(kind, orders.Attach):
            return self._attach
        if issubclass(kind, orders.Appoint):
            return self._appoint
        if issubclass(kind, orders.Hire):
            return self._hire
        if issubclass(
            kind,
            orders.Store | orders.Burn | orders.Scout | orders.Draw | orders.Life | orders.Load
            | orders.Ploy,
        ):  # fmt: skip
            return None
        assert_never(kind)

    def command(self, bid: orders.Chore | orders.Task) -> Command:
        return Command(self.force.id, Order(bid))

    def preview(self, command: Command) -> Sequence[Line]:
        """Its price, and what it does to experience or to the load."""
        chore = command.order.bid
        if isinstance(chore, orders.Task):
            return ()
        spans = (self._price(chore), "strong"), (self._effect(chore), "")
        return [[span] for span in spans if span[0]]

    def _price(self, chore: orders.Chore) -> str:
        rules = self.sink.view.rules
        men, coin = chores.wanted(rules, self.force, chore)
        if not (men and coin):
            return tr("It takes {coin:,} coin.", coin=coin) if coin else ""
        if isinstance(chore, orders.Recruit | orders.Refill):
            return tr(
                "It takes {coin:,} coin and {men} of the levy, then {pay:,} a month in pay.",
                coin=coin, men=words.men(men), pay=men * rules.campaign.realm.pay,
            )  # fmt: skip
        return tr("It takes {coin:,} coin and {men} of the levy.", coin=coin, men=words.men(men))

    def _effect(self, chore: orders.Chore) -> str:
        hold, squads = (
            self.sink.drafts.resources(self.force.id)[0],
            chores.chosen(self.force, chore),
        )
        pool, men = sum(s.experience for s in squads), sum(s.men for s in squads)
        match chore:
            case orders.Recruit():
                if hold:
                    return tr("They begin with {each} experience a man.", each=hold.schooling)
            case orders.Refill() | orders.Rotate():
                if hold:
                    return self._diluted(squads, hold.levy, isinstance(chore, orders.Refill))
            case orders.Merge():
                if men:
                    return tr(
                        "Men bring their share of the pool: {pool} / {men} = {each} a man.",
                        pool=pool, men=men, each=pool // men,
                    )  # fmt: skip
            case orders.Disband():
                if men:
                    return trn(
                        "{n} man takes {pool} experience home, and develops his district.",
                        "{n} men take {pool} experience home, and develop their districts.",
                        men, pool=pool,
                    )  # fmt: skip
            case orders.Hire():
                return self._load_after(chore)
            case (
                orders.Equip() | orders.Halve() | orders.Detach() | orders.Transfer()
                | orders.Attach() | orders.Appoint() | orders.Store() | orders.Burn()
                | orders.Scout() | orders.Draw() | orders.Life() | orders.Load() | orders.Ploy()
            ):  # fmt: skip
                pass
            case _:
                assert_never(chore)
        return ""

    def _diluted(self, squads: Sequence[Squad], levy: int, refill: bool) -> str:
        """Recruits bring nothing to the pool, and veterans take their share home."""
        view, changes = self.sink.view, []
        for squad in squads:
            gap = max(0, view.rules.stacking.squad - squad.men)
            come = min(levy, gap if refill else ranks.overdue(view.rules, squad, view.day))
            gone, levy = 0 if refill else come, levy - come
            pool = squad.experience - squad.experience * gone // max(1, squad.men)
            if come:
                old, new = experience_each(squad), pool // (squad.men + come - gone)
                changes.append(tr("{squad} {old} to {new}", squad=squad.name, old=old, new=new))
        if len(changes) > _SHOWN:
            changes[_SHOWN:] = [tr("and so on")]
        return tr("Experience a man: {changes}.", changes=join_list(changes)) if changes else ""

    def _load_after(self, chore: orders.Hire) -> str:
        rules, after = self.sink.view.rules, self.force.copied()
        after.baggage[chore.carrier] = max(0, after.baggage.get(chore.carrier, 0) + chore.count)
        old, new = (
            logistics.room(rules, each) // max(1, logistics.appetite(rules, each))
            for each in (self.force, after)
        )
        return tr(
            "Fully laden, it would carry food for {days} instead of {old}.",
            days=words.days(new), old=old,
        )  # fmt: skip

    def _form(
        self, title: str, write: Callable[[Answers], orders.Chore], *fields: FormField
    ) -> Page:
        return OrderForm(
            self.sink, title, fields, lambda got: self.command(write(got)), self.preview
        )

    def _recruit(self) -> Page:
        view, rules, troops = self.sink.view, self.sink.view.rules, []
        for name, troop in rules.troops.items():
            kit = standard_kit(troop)
            if troop.formations and all(economy.ware(rules, e) for e in economy.pieces(kit)):
                price = economy.recruit_price(rules, name) * rules.stacking.squad
                title = tr_data(troop.title)
                label = tr("{troop}, {price:,} coin a squad", troop=title, price=price)
                troops.append(
                    Option(label, name, tr("Armed with {kit}.", kit=kit_words(view, kit)))
                )
        return self._form(
            tr("Recruit"),
            lambda got: orders.Recruit(got["troop"], got["squads"]),
            FormField("troop", tr("Troop"), troops),
            FormField("squads", tr("Squads"), [Option(str(n), n) for n in range(1, _SQUADS + 1)]),
        )

    def _wares(self, slot: orders.Slot) -> list[Option]:
        view, found = self.sink.view, []
        for name in chores.arms_for(view.rules, slot):
            if made := economy.ware(view.rules, name):
                label = tr(
                    "{ware} ({slot}), {price} coin each",
                    ware=words.ware_title(view, slot, name), slot=words.slot_words(slot),
                    price=made.price,
                )  # fmt: skip
                text = tr(
                    "Made by workshops of level {level}. What they hand in fetches nothing.",
                    level=made.production,
                )
                found.append(Option(label, (slot, name), text))
        return found

    def _equip(self) -> Page:
        view = self.sink.view
        wares = [ware for slot in get_args(orders.Slot) for ware in self._wares(slot)]
        men = [Option(tr("the first {number} of each", number=n), n) for n in _SOME_MEN]

        def write(got: Answers) -> orders.Equip:
            return orders.Equip(self.squads, got["ware"][0], got["ware"][1], got["men"])

        def unfit(ware: Option) -> tuple[bool, bool, int]:
            """It opens on the dearest arms that they can be given, or at least do not have."""
            chore = write({"ware": ware.value, "men": None})
            lacked = any(chores.to_equip(chore, s) for s in chores.chosen(self.force, chore))
            made = economy.ware(view.rules, chore.name)
            worth = made.price if made and chore.slot in ("weapon", "armour") else 0
            return not lacked, view.why_not(self.command(chore)) is not None, -worth

        return self._form(
            tr("Equip"),
            write,
            FormField.at("ware", tr("With"), wares, min(wares, key=unfit).value if wares else None),
            FormField("men", tr("Men"), [Option(trc("men", "all"), None), *men]),
        )

    def _officers(self) -> list[Option]:
        return [Option(words.officer_name(self.sink.view, id), id) for id in self.force.officers]

    def _detach(self) -> Page:
        text = tr("They take their share of the baggage and grain, and are a new army by tomorrow.")
        ablest = Option(tr("the ablest at hand, or a sergeant"), 0, text)
        tasks = [
            Option(tr("camp, and await your orders"), orders.Camp(), text),
            Option(tr("dig in here"), orders.Camp("dig"), text),
            Option(tr("act as he sees fit"), orders.Entrust(), tr("He chooses his own prizes.")),
            Option(tr("defend this province"), orders.Entrust(self.force.cell, "province"), text),
        ]
        return self._form(
            tr("Detach"),
            lambda got: orders.Detach(self.squads, got["officer"], got["task"]),
            FormField("officer", tr("Under"), [ablest, *self._officers()]),
            FormField("task", tr("Order"), tasks),
        )

    def _transfer(self) -> Page:
        others = [each.force for each in self.sink.view.armies() if each.force.id != self.force.id]
        others.sort(key=lambda other: distance(other.cell, self.force.cell))
        armies = [Option(tr_name(each.name), each.id) for each in others] or [
            Option(tr("no other army"), 0)
        ]
        return self._form(
            tr("Transfer"),
            lambda got: orders.Transfer(self.squads, got["army"]),
            FormField("army", trc("army", "To"), armies),
        )

    def _attach(self) -> Page:
        text, leaders = tr("In battle they keep with that squad, and one order moves them all."), []
        for squad in self.force.squads:
            if squad.id not in self.squads:
                troop = words.troop_title(self.sink.view, squad.troop)
                label = tr("{squad}'s {troop}", squad=squad.name, troop=troop)
                leaders.append(Option(label, squad.id, text))
        nobody = Option(tr("nobody"), 0, tr("They go by themselves again."))
        return self._form(
            tr("Attach"),
            lambda got: orders.Attach(self.squads, got["leader"]),
            FormField("leader", tr("Follow"), [*leaders, nobody]),
        )

    def _appoint(self) -> Page:
        hold, officers = words.hold_at(self.sink.view, self.force.cell), self._officers()
        if hold and hold.side == self.force.side and hold.governor:
            officers.append(Option(tr("the governor of {place}", place=hold.name), hold.governor))
        squad = self.force.squad(self.squads[0]) if self.squads else None
        his = tr("{squad}'s squad", squad=squad.name) if squad else tr("a squad")
        posts = [
            Option(tr("leader of {squad}", squad=his), "leader",
                   tr("He leads it in battle, in its sergeant's place.")),
            Option(tr("governor of this town"), "governor",
                   tr("He stays, and its recruits begin abler.")),
            Option(tr("in the ranks of {squad}", squad=his), "ranks",
                   tr("He fights under another named officer.")),
            Option(tr("on the staff"), "staff",
                   tr("He travels with the army, free for other work.")),
        ]  # fmt: skip
        return self._form(
            tr("Appoint"),
            lambda got: orders.Appoint(got["officer"], got["post"], squad.id if squad else 0),
            FormField("officer", tr("Officer"), officers or [Option(tr("none at hand"), 0)]),
            FormField("post", trc("officer's", "Post"), posts),
        )

    def _hire(self) -> Page:
        kinds = []
        for name, each in self.sink.view.rules.campaign.carriers.items():
            title = tr_data(each.title)
            label = tr("{carriers}, {price} coin each", carriers=title, price=each.price)
            text = tr(
                "Each carries {load} sheng, and eats {eats} a day.", load=each.load, eats=each.eats
            )
            if each.weight:
                text = tr("Each takes the place of {n} sheng of grain.", n=each.weight)
            if each.breach:
                text += " " + tr("It does {n}% of the work of siege towers.", n=each.breach)
            if each.rearms:
                text += " " + tr("After a defeat it brings back {n} fugitives.", n=each.rearms)
            if each.off_road > 100:
                text += " " + tr("They are slow off the road.")
            kinds.append(Option(label, name, text))
        numbers = [Option(tr("hire {number}", number=n), n) for n in _CARRIERS]
        numbers += [Option(tr("let them all go"), None), Option(tr("let 10 go"), -10)]

        def write(got: Answers) -> orders.Hire:
            kind = got["kind"]
            return orders.Hire(kind, got["number"] or -self.force.baggage.get(kind, 0))

        return self._form(
            tr("Carriers"),
            write,
            FormField("kind", tr("Carriers"), kinds),
            FormField("number", tr("Number"), numbers),
        )
