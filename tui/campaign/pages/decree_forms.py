"""What the pages of a lord's affairs have in common."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from tigertally.core.base.grid import distance
from tigertally.core.campaign.formulas.forces import Army, Holding
from tigertally.core.campaign.mind.decree_refusals import price_of
from tigertally.core.campaign.protocol.decrees import Decree, Reinforce

from ...toolkit.dialogues import Row
from ...toolkit.form import Form, FormField, Option
from ...toolkit.page import Page
from ...toolkit.sheet import Line
from ...toolkit.text import tr, tr_data, tr_name
from ..render import words
from .order_forms import Answers, OrderSink, entry

_MOST_SQUADS = 8


class DecreeSink(OrderSink, Protocol):
    def decree(self, decree: Decree) -> str | None:
        """Returns a sentence that says why not, if it cannot be issued."""


def decree_entry(sink: DecreeSink, key: str, title: str, text: str, decree: Decree) -> Row:
    """With its price. One that cannot be issued is faint, and says why."""
    why, view = sink.drafts.decree_refusal(decree), sink.view
    told: list[Line] = [[(text, "")], *([[(why, "bad")]] if why else [])]
    if price := price_of(view.rules, view.staff, decree):
        title = tr("{order}, for {coin:,} coin", order=title, coin=price)
    return entry(key, title, told, partial(sink.decree, decree), "faint" if why else "")


class DecreeForm(Form):
    def __init__(
        self,
        sink: DecreeSink,
        title: str,
        fields: Sequence[FormField],
        write: Callable[[Answers], Decree],
    ) -> None:
        super().__init__(title, fields, lambda got: sink.decree(write(got)))
        self._sink, self._write = sink, write

    def detail(self, value: FormField) -> Sequence[Line]:
        decree, view = self._write(self.answers), self._sink.view
        why, price = (
            self._sink.drafts.decree_refusal(decree),
            price_of(view.rules, view.staff, decree),
        )
        cost = tr("It costs {price:,} of your {coin:,} coin.", price=price, coin=view.staff.coin)
        return [[(value.option.text, "")], [(why, "bad") if why else (cost * bool(price), "")]]


def reinforce_form(sink: DecreeSink, towns: Sequence[Holding], armies: Sequence[Army]) -> Page:
    """Either list may have only one entry. The nearest come first."""
    view, near = sink.view, (towns[0].cell if len(towns) == 1 else armies[0].cell)
    text = tr("They are raised there, and march by themselves. They can be caught on the way.")
    sources = [
        Option(tr("{place}, levy {n}", place=words.short(hold.name), n=hold.levy), hold.id, text)
        for hold in sorted(towns, key=lambda each: distance(each.cell, near))
    ]
    forces = sorted(armies, key=lambda each: distance(each.cell, near))
    troops = [
        Option(tr_data(t.title), n, text) for n, t in view.rules.troops.items() if t.formations
    ]
    fields = [
        FormField("from", tr("From"), sources),
        FormField("to", tr("To"), [Option(tr_name(each.name), each.id, text) for each in forces]),
        FormField.at("troop", tr("Troop"), troops, view.rules.campaign.doctrine.troops[0]),
        FormField("n", tr("Squads"), [Option(str(n), n, text) for n in range(1, _MOST_SQUADS + 1)]),
    ]
    return DecreeForm(
        sink, tr("Send men"), fields,
        lambda got: Reinforce(got["from"], got["to"], got["troop"], got["n"]),
    )  # fmt: skip
