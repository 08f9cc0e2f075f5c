"""Every standoff and siege, and what can be done about each."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas.forces import Army, ArmyId
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.protocol.decrees import SendOfficer
from tigertally.core.campaign.protocol.orders import Command, Order
from tigertally.core.campaign.view.fronts import Front, fronts
from tigertally.core.rules.statecraft import PloyRule

from ...toolkit.dialogues import Row
from ...toolkit.page import Page
from ...toolkit.sheet import Line, table
from ...toolkit.text import tr, tr_data
from ...toolkit.words import upper
from ..render import forecasts, words
from ..render.fronts import front_lines, front_row
from . import cursor_orders
from .decree_forms import DecreeSink, decree_entry, reinforce_form
from .order_forms import ActionList, draw_form, entry
from .petition import HeadedList

Jump = Callable[[Cell, ArmyId], None]
_KEYS: dict[orders.PloyKind, str] = {
    "sortie": "r", "provoke": "p", "challenge": "c", "towers": "b", "feint": "w", "tempt": "t",
}  # fmt: skip


def fronts_page(sink: DecreeSink, jump: Jump) -> Page:
    view, found = sink.view, fronts(sink.view)
    lines = table([front_row(view, front) for front in found])
    values = [(front_lines(view, each), partial(_open_front, sink, jump, each)) for each in found]
    page = ActionList(tr("Fronts"), list(map(Row, lines, values)))
    page.width, page.detail_rows = 96, 5
    page.empty = tr("No army of yours faces an enemy, and nothing is besieged.")
    return page


def _open_front(sink: DecreeSink, jump: Jump, front: Front) -> None:
    jump(front.cell, front.force.id if front.force else 0)
    if front.force:
        rows = [*_breaking(sink, front, front.force), *_keeping(sink, front.force)]
        page = HeadedList(tr("{name}'s front", name=front.force.name), rows)
        page.heading, page.detail_rows = front_lines(sink.view, front)[-2:], 2
        sink.stage.open(page)


def _order_entry(sink: DecreeSink, key: str, title: str, text: str, *commands: Command) -> Row:
    why = sink.drafts.refusal(commands[0])
    told: list[Line] = [[(why, "bad") if why else (text, "")]]
    return entry(key, title, told, partial(sink.give, *commands), "faint" * bool(why))


def _breaking(sink: DecreeSink, front: Front, force: Army) -> list[Row]:
    view, lord = sink.view, sink.view.armies()[0].force
    attack = orders.Attack(front.at)
    odds = upper(forecasts.odds_words(view, force, attack)[0]) + "."
    if force.id == lord.id:
        odds += " " + tr("You lead it on the field, where fine play can beat the odds.")
    rows = [_order_entry(sink, "a", tr("Attack"), odds, Command(force.id, Order(attack)))]
    if force.id != lord.id:
        text = tr("You ride there and take command, so that you can lead its battle.")
        ride = (Command(lord.id, Order(orders.Join(force.id))),)
        alone = cursor_orders.ride_alone(view, lord, force.id, sink.drafts) if lord.squads else ride
        rows.append(_order_entry(sink, "g", tr("Go there in person"), text, *alone))
    for kind in get_args(orders.PloyKind) if front.foe else ("towers",):
        rule: PloyRule = view.rules.statecraft.ploy(kind)
        title = upper(tr_data(rule.title))
        if rule.price:
            title = tr("{order}, for {coin:,} coin", order=title, coin=rule.price)
        ploy = Command(force.id, Order(orders.Ploy(kind, front.at)))
        rows.append(_order_entry(sink, _KEYS[kind], title, tr_data(rule.text), ploy))
    return rows


def _keeping(sink: DecreeSink, force: Army) -> list[Row]:
    view, open, lord = sink.view, sink.stage.open, sink.view.armies()[0]
    grain = tr("Choose the store that its carts come from.")
    rows = [
        entry(
            "S",
            tr("Send grain..."),
            [[(grain, "")]],
            lambda: open(draw_form(sink, force, force.cell)),
        )
    ]
    if towns := [hold for hold in view.decision_context().ours if hold.district >= 0]:
        text = tr("A town raises squads, which march to join it.")
        form = reinforce_form(sink, towns, [force])
        rows.append(entry("m", tr("Send men..."), [[(text, "")]], partial(open, form)))
    for him in lord.people if force.id != lord.force.id else ():
        if him.id in lord.force.officers:
            title = tr("Send {name}", name=words.officer_name(view, him.id))
            text = tr("He will lead a squad there, and take over if its commander falls.")
            rows.append(decree_entry(sink, "", title, text, SendOfficer(him.id, force.id)))
    return rows
