"""The market, beside what he carries."""

from collections.abc import Sequence

from tigertally.core.characters.market import capacity_of, load_of, offer_for, on_sale, price_of
from tigertally.core.characters.orders import Buy, Sell

from ..toolkit.dialogues import Prompt, Row
from ..toolkit.sheet import Line, fit
from .sheet import fact, item_lines
from .tabs import OfficerTab

_FIGURES = 16  # columns


class MarketPage(OfficerTab):
    title = "Market"
    sections = ("officer-market", *OfficerTab.sections)
    hint = "Each place has its own prices, green where they are low. Psychic gets better offers."
    empty = "There is no market here, and his pack is empty."

    def heading(self, width: int) -> Line:
        title = "" if self.entry.setting.market else "No market here"
        return [(fit(title, width - _FIGURES), "warn"), ("  buy  sell  has", "faint")]

    def rows(self, width: int) -> Sequence[Row]:
        rules, (_, him, setting, _), rows = self.rules, self.entry, []
        for name, item in rules.lives.items.items():
            held, sold = him.inventory.get(name, 0), on_sale(rules, setting, name)
            if held or sold:
                price = price_of(rules, setting, name)
                offer = offer_for(rules, him, setting, name, 1) if setting.market else "-"
                line = [
                    (fit(item.title, width - _FIGURES), "strong" if held else ""),
                    (f"{price if sold else '-':>5}", "good" if price < item.price else ""),
                    (f"{offer:>6}", "faint"),
                    (f"{held or '':>5}", "strong"),
                ]
                rows.append(Row(line, name))
        return rows

    def detail(self, value: str | None) -> Sequence[Line]:
        rules, him = self.rules, self.him
        load = fact("His load", f"{load_of(rules, him)} of {capacity_of(rules, him)} kg")
        return [*(item_lines(rules, him, value) if value else ()), load]

    def _deal(self, kind: type[Buy | Sell], number: int) -> str | None:
        item = self.in_hand()
        if item is None:
            self.say(self.empty, "bad")
            return None
        return self.give(kind(item, number), "Bought." if kind is Buy else "Sold.")

    def _ask(self, kind: type[Buy | Sell], offered: str) -> None:
        def accept(text: str) -> str | None:
            return self._deal(kind, int(text)) if text.isdecimal() else "Type a whole number."

        self.stage.open(Prompt(f"{kind.__name__} how many?", offered, accept))

    def do_buy(self) -> None:
        self._deal(Buy, 1)

    def do_sell(self) -> None:
        self._deal(Sell, 1)

    def do_buy_many(self) -> None:
        self._ask(Buy, "")

    def do_sell_many(self) -> None:
        self._ask(Sell, str(self.him.inventory.get(self.in_hand(), "")))
