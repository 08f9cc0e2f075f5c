"""The forms behind a campaign's orders. Each shows what would come of it as its fields turn."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from tigertally.core.base.grid import Cell, distance
from tigertally.core.campaign.formulas import logistics, rations, territory
from tigertally.core.campaign.formulas.forces import Army
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Command, Order
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.dialogues import Chooser, Row
from ...toolkit.form import Form, FormField, Option
from ...toolkit.page import Page, Stage
from ...toolkit.sheet import Line, pad
from ...toolkit.text import join_list, tr
from ...toolkit.words import upper
from ..render import words
from ..render.forecasts import camp_works
from ..render.panel import is_trusted
from .drafts import CampaignDrafts

Answers = dict[str, Any]
_WAITS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45, 60)  # days
_WATCHES = (1, 2, 3, 4, 6, 10)  # cells
_LOADS = 35, 55, 75, 100
_SHARES = (50, 75, 100, 10, 25)  # percent of its grain


class OrderSink(Protocol):
    """Where a form's orders are written."""

    drafts: CampaignDrafts

    @property
    def view(self) -> CampaignView: ...

    @property
    def stage(self) -> Stage: ...

    def give(self, *commands: Command) -> str | None:
        """Returns a sentence that says why not, if they cannot be given."""

    def withdraw(self, army: int) -> None: ...


class OrderForm(Form):
    detail_rows = 5

    def __init__(
        self,
        sink: OrderSink,
        title: str,
        fields: Sequence[FormField],
        write: Callable[[Answers], Command],
        preview: Callable[[Command], Sequence[Line]] = lambda _: (),
    ) -> None:
        super().__init__(title, fields, lambda got: sink.give(write(got)))
        self.sink, self.write, self.preview = sink, write, preview

    def detail(self, value: FormField) -> Sequence[Line]:
        command = self.write(self.answers)
        why, text = self.sink.drafts.refusal(command), value.option.text
        lines: list[Line] = [[(why, "bad")]] if why else []
        return [*lines, *self.preview(command), *([[(text, "")]] if text else [])]


class ActionList(Chooser):
    """Rows whose values are what explains them, and what to do."""

    detail_rows = 4

    def detail(self, value: tuple[Sequence[Line], Callable[[], object]]) -> Sequence[Line]:
        return value[0]

    def choose(self, value: tuple[Sequence[Line], Callable[[], object]]) -> None:
        self.do_close()
        value[1]()


def entry(
    key: str, title: str, told: Sequence[Line], do: Callable[[], object], ink: str = ""
) -> Row:
    return Row([(pad(key, 3), "key"), (title, ink)], (told, do), key)


def camp_menu(view: CampaignView, force: Army, chosen: Callable[[orders.Camp], object]) -> Page:
    def row(key: str, work: orders.Work, text: str) -> Row:
        title = upper(words.work_words(work))
        return entry(key, title, [[(text, "")]], lambda: chosen(orders.Camp(work)))

    works = camp_works(view, force).items()
    rows = [row(key, *work) for key, work in zip("rdtf", works, strict=True)]
    return ActionList(tr("{name} makes camp, until told otherwise", name=force.name), rows)


def delegate_menu(sink: OrderSink, status: ArmyStatus, cursor: Cell) -> Page:
    view, force = sink.view, status.force
    front, place = view.rules.campaign.doctrine.front, words.where(view, cursor)
    others = [
        each.force
        for each in view.armies()
        if each.force.id not in (force.id, view.staff.me)
        and min(distance(each.force.cell, cell) for cell in (cursor, force.cell)) <= front
    ]

    def row(key: str, title: str, text: str, task: orders.Task) -> Row:
        return entry(key, title, [[(text, "")]], lambda: sink.give(Command(force.id, Order(task))))

    care = tr("He sees to water, grain, recruits and battles, and tells you only what is grave.")
    far, prizes = words.km(front), tr("He picks his prizes.")
    defends = tr("He raises troops and defends your towns within {far}.", far=far)
    rows = [
        row("a", tr("His army, with a free hand"), f"{prizes} {care}", orders.Entrust()),
        row("h", tr("His army, to take or hold {place}", place=place), care,
            orders.Entrust(cursor, "army")),
        row("p", tr("The province round {place}", place=place), f"{defends} {care}",
            orders.Entrust(cursor, "province")),
    ]  # fmt: skip
    if view.staff.chief:
        names = join_list(each.name for each in others)
        text = tr("He makes war within {far} of it, and commands {armies}.", far=far, armies=names)
        if not others:
            text = tr("He makes war within {far} of it. No other army is near to command.", far=far)
        task = orders.Entrust(cursor, "front", tuple(each.id for each in others[:50]))
        rows.append(row("f", tr("The front round {place}", place=place), text, task))
    if is_trusted(status):
        text = tr("He camps, and awaits your orders. Any other order takes it back too.")
        rows.insert(0, row("t", tr("Take it back"), text, orders.Camp()))
    title = tr(
        "What to trust {name} (Mental {mental}, {temper}) with",
        name=force.name, mental=force.wit, temper=words.temper_words(view, force.temper),
    )  # fmt: skip
    return ActionList(title, rows)


def wait_form(
    view: CampaignView, cursor: Cell, chosen: Callable[[orders.Wait | None], None]
) -> Page:
    text = tr("The next order that you give waits for this. Meanwhile the army digs in.")
    waits = [orders.Wait(day=view.day + days) for days in _WAITS]
    waits += [orders.Wait(cells=cells, of=of) for of in (cursor, None) for cells in _WATCHES]
    options = [Option(words.wait_words(view, wait), wait, text) for wait in waits]
    fields = [FormField("begin", tr("Begin"), [*options, Option(tr("at once"), None)])]
    return Form(
        tr("Wait: right for days, left for an enemy"), fields, lambda got: chosen(got["begin"])
    )


def depot_form(sink: OrderSink, force: Army) -> Page:
    def keeping(left: int) -> str:
        rest = replace(force, grain=force.grain - left)
        return words.days(rations.days_fed(sink.view.rules, rest))

    text = tr("Away from a store it makes a secret depot, which supply lines can then run from.")
    options = [
        Option(tr("{grain:,} sheng, keeping {days}", grain=grain, days=keeping(grain)), grain, text)
        for grain in (force.grain * share // 100 for share in _SHARES)
    ]
    return OrderForm(
        sink, tr("Leave grain here"), [FormField("leave", tr("Leave"), options)],
        lambda got: Command(force.id, Order(orders.Store(got["leave"]))),
    )  # fmt: skip


def load_form(sink: OrderSink, force: Army) -> Page:
    rules, options = sink.view.rules, []
    for percent in sorted({*_LOADS, force.laden}):
        laden = replace(force, laden=percent)
        laden.grain = logistics.to_carry(rules, laden)
        text = tr(
            "{km} km a day on a level road, with food for {days}. It takes on or leaves grain at "
            "your stores.", km=logistics.days_march(rules, laden) // 1000,
            days=words.days(rations.days_fed(rules, laden)),
        )  # fmt: skip
        options.append(Option(f"{percent}%", percent, text))
    return OrderForm(
        sink, tr("{name}'s load", name=force.name),
        [FormField.at("load", tr("Of a full load"), options, force.laden)],
        lambda got: Command(force.id, Order(orders.Load(got["load"]))),
    )  # fmt: skip


def draw_form(sink: OrderSink, force: Army, cursor: Cell) -> Page:
    view, reach = sink.view, territory.line_reach(sink.view.rules)
    stores = [
        hold
        for hold in view.decision_context(force.id).ours
        if distance(hold.cell, force.cell) <= reach
    ]
    options = [
        Option(tr("the nearest store"), 0, tr("Its quartermaster chooses each evening.")),
        *(
            Option(
                words.short(hold.name), hold.id,
                tr("{far} off, with {grain:,} sheng.",
                   far=words.km(distance(hold.cell, force.cell)), grain=hold.grain),
            )
            for hold in stores
        ),
        Option(tr("nowhere"), None, tr("It lives on what it carries, and spares your stores.")),
    ]  # fmt: skip
    pointed = next((hold.id for hold in stores if hold.cell == cursor), 0)
    return OrderForm(
        sink,
        tr("{name}'s supply line", name=force.name),
        [FormField.at("draw_from", tr("Draw from"), options, pointed)],
        lambda got: Command(force.id, Order(orders.Draw(got["draw_from"]))),
    )
