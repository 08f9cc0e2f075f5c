"""The market, beside what he carries."""

from collections.abc import Sequence

from tigertally.core.characters.market import capacity_of, load_of, offer_for, on_sale, price_of
from tigertally.core.characters.orders import Buy, Sell

from ..toolkit.dialogues import Prompt, Row
from ..toolkit.sheet import Line
from ..toolkit.text import Phrase, tr, tr_data, trc
from .explanations import item_lines
from .layout import aligned, fact, with_figures
from .tabs import OfficerTab


class MarketPage(OfficerTab):
    title = Phrase("Market")
    sections = ("officer-market", *OfficerTab.sections)
    empty = Phrase("There is no market here, and his pack is empty.")

    def hint(self) -> str:
        return tr(
            "Each place has its own prices, green where they are low. Psychic gets better offers."
        )

    def heading(self, width: int) -> Line:
        return self._table(width)[0].line

    def rows(self, width: int) -> Sequence[Row]:
        return self._table(width)[1:]

    def _table(self, width: int) -> list[Row]:
        """The heading is measured with the rows."""
        rules, (_, him, around, _) = self.rules, self.entry
        labels = trc("price", "buy"), trc("price", "sell"), trc("goods", "has")
        notice = "" if around.market else tr("No market here")
        lines: dict[str, Line] = {"": [(notice, "warn"), *((each, "faint") for each in labels)]}
        for name, item in rules.lives.items.items():
            held, sold = him.inventory.get(name, 0), on_sale(rules, around, name)
            if held or sold:
                price = price_of(rules, around, name)
                offer = offer_for(rules, him, around, name, 1) if around.market else "-"
                lines[name] = [
                    (tr_data(item.title), "strong" if held else ""),
                    (str(price if sold else "-"), "good" if price < item.price else ""),
                    (str(offer), "faint"),
                    (str(held or ""), "strong"),
                ]
        return [*map(Row, with_figures([*lines.values()], width), lines)]

    def detail(self, value: str | None) -> Sequence[Line]:
        rules, him = self.rules, self.him
        load = tr("{load} of {most} kg", load=load_of(rules, him), most=capacity_of(rules, him))
        return aligned(
            [*(item_lines(rules, him, value) if value else ()), fact(tr("His load"), load)]
        )

    def _deal(self, kind: type[Buy | Sell], number: int) -> str | None:
        item = self.selection()
        if item is None:
            self.say(str(self.empty), "bad")
            return None
        return self.give(kind(item, number), tr("Bought.") if kind is Buy else tr("Sold."))

    def _ask(self, kind: type[Buy | Sell], title: str, offered: str) -> None:
        def accept(text: str) -> str | None:
            return self._deal(kind, int(text)) if text.isdecimal() else tr("Type a whole number.")

        self.stage.open(Prompt(title, offered, accept))

    def do_buy(self) -> None:
        self._deal(Buy, 1)

    def do_sell(self) -> None:
        self._deal(Sell, 1)

    def do_buy_many(self) -> None:
        self._ask(Buy, tr("Buy how many?"), "")

    def do_sell_many(self) -> None:
        self._ask(Sell, tr("Sell how many?"), str(self.him.inventory.get(self.selection(), "")))
