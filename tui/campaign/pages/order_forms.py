"""The forms behind a campaign's orders. Each shows what would come of it as its fields turn."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from tigertally.core.base.grid import Cell, distance
from tigertally.core.campaign.formulas import rations, territory
from tigertally.core.campaign.formulas.forces import Army
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Command, Order
from tigertally.core.campaign.view.view import CampaignView

from ...battle.render.words import possessive
from ...toolkit.dialogues import Chooser, Row
from ...toolkit.form import Form, FormField, Option
from ...toolkit.page import Page, Stage
from ...toolkit.sheet import Line, fit
from ...toolkit.words import upper
from ..render import words
from ..render.forecasts import camp_works
from ..render.panel import is_trusted
from .drafts import CampaignDrafts

Answers = dict[str, Any]
_WAITS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45, 60)  # days
_WATCHES = (1, 2, 3, 4, 6, 10)  # cells
_SHARES = (50, 75, 100, 10, 25)  # percent of its grain


class OrderSink(Protocol):
    """Where a form's orders are written."""

    view: CampaignView
    drafts: CampaignDrafts
    stage: Stage

    def give(self, *commands: Command) -> str | None:
        """Returns why not, if they cannot be given."""

    def withdraw(self, army: int) -> None: ...


class OrderForm(Form):
    detail_rows = 5

    def __init__(
        self,
        desk: OrderSink,
        title: str,
        fields: Sequence[FormField],
        write: Callable[[Answers], Command],
        tell: Callable[[Command], Sequence[Line]] = lambda _: (),
    ) -> None:
        super().__init__(title, fields, lambda got: desk.give(write(got)))
        self.desk, self.write, self.tell = desk, write, tell

    def detail(self, value: FormField) -> Sequence[Line]:
        command = self.write(self.answers)
        why, text = self.desk.drafts.refusal(command), value.options[value.index].text
        lines: list[Line] = [[(f"{upper(why)}.", "bad")]] if why else []
        return [*lines, *self.tell(command), *([[(text, "")]] if text else [])]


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
    return Row([(fit(key, 3), "key"), (title, ink)], (told, do), key)


def camp_menu(view: CampaignView, force: Army, chosen: Callable[[orders.Camp], object]) -> Page:
    def row(key: str, work: orders.Work, text: str) -> Row:
        title = upper(words.WORKS[work])
        return entry(key, title, [[(text, "")]], lambda: chosen(orders.Camp(work)))

    works = camp_works(view, force).items()
    rows = [row(key, *work) for key, work in zip("rdtf", works, strict=True)]
    return ActionList(f"{force.name} makes camp, until told otherwise", rows)


def delegate_menu(desk: OrderSink, status: ArmyStatus, cursor: Cell) -> Page:
    view, force = desk.view, status.force
    front, place = view.rules.campaign.doctrine.front, words.where(view, cursor)
    others = [
        each.force
        for each in view.armies()
        if each.force.id not in (force.id, view.staff.me)
        and min(distance(each.force.cell, cell) for cell in (cursor, force.cell)) <= front
    ]

    def row(key: str, title: str, text: str, task: orders.Task) -> Row:
        return entry(key, title, [[(text, "")]], lambda: desk.give(Command(force.id, Order(task))))

    care = "He sees to water, grain, recruits and battles, and tells you only what is grave."
    rows = [
        row("a", "His army, with a free hand", f"He picks his prizes. {care}", orders.Entrust()),
        row("h", f"His army, to take or hold {place}", care, orders.Entrust(cursor, "army")),
        row(
            "p", f"The province round {place}",
            f"He raises troops and defends your towns within {words.km(front)}. {care}",
            orders.Entrust(cursor, "province"),
        ),
    ]  # fmt: skip
    if view.staff.chief:
        under = ", ".join(each.name for each in others) or "no other army, since none is near"
        text = f"He makes war within {words.km(front)} of it, and commands {under}."
        task = orders.Entrust(cursor, "front", tuple(each.id for each in others[:50]))
        rows.append(row("f", f"The front round {place}", text, task))
    if is_trusted(status):
        text = "He camps, and awaits your orders. Any other order takes it back too."
        rows.insert(0, row("t", "Take it back", text, orders.Camp()))
    return ActionList(f"Trust {force.name} (Mental {force.wit}, {force.temper}) with", rows)


def wait_form(
    view: CampaignView, cursor: Cell, chosen: Callable[[orders.Wait | None], None]
) -> Page:
    text = "The next order that you give waits for this. Meanwhile the army digs in."
    waits = [orders.Wait(day=view.day + days) for days in _WAITS]
    waits += [orders.Wait(cells=cells, of=of) for of in (cursor, None) for cells in _WATCHES]
    options = [Option(words.wait_words(view, wait), wait, text) for wait in waits]
    fields = [FormField("begin", "Begin", [*options, Option("at once", None)])]
    return Form("Wait: right for days, left for an enemy", fields, lambda got: chosen(got["begin"]))


def depot_form(desk: OrderSink, force: Army) -> Page:
    def keeping(left: int) -> str:
        rest = replace(force, grain=force.grain - left)
        return words.days(rations.days_fed(desk.view.rules, rest))

    text = "Away from a store it makes a secret depot, which supply lines can then run from."
    options = [
        Option(f"{grain:,} sheng, keeping {keeping(grain)}", grain, text)
        for grain in (force.grain * share // 100 for share in _SHARES)
    ]
    return OrderForm(
        desk, "Leave grain here", [FormField("leave", "Leave", options)],
        lambda got: Command(force.id, Order(orders.Store(got["leave"]))),
    )  # fmt: skip


def draw_form(desk: OrderSink, force: Army, cursor: Cell) -> Page:
    view, reach = desk.view, territory.line_reach(desk.view.rules)
    stores = [
        hold
        for hold in view.decision_context(force.id).ours
        if distance(hold.cell, force.cell) <= reach
    ]
    options = [
        Option("the nearest store", 0, "Its quartermaster chooses each evening."),
        *(
            Option(
                words.short(hold.name), hold.id,
                f"{words.km(distance(hold.cell, force.cell))} off, with {hold.grain:,} sheng.",
            )
            for hold in stores
        ),
        Option("nowhere", None, "It lives on what it carries, and spares your stores."),
    ]  # fmt: skip
    pointed = next((hold.id for hold in stores if hold.cell == cursor), 0)
    return OrderForm(
        desk,
        f"{possessive(force.name)} supply line",
        [FormField.at("draw_from", "Draw from", options, pointed)],
        lambda got: Command(force.id, Order(orders.Draw(got["draw_from"]))),
    )
