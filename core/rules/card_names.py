"""A designer's own card keeps its name, even if a shipped face-down card has the same."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any


def with_names_freed(rules: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Plain rules in which a `lull` or `turn` card of such a name is, for one, `lull-feint`."""
    times = {name: rules["cards"].get(name, {}).get("when", "free") for name in names}
    renamed = {name: f"{when}-{name}" for name, when in times.items() if when != "free"}
    if not renamed:
        return rules

    def new(name: str) -> str:
        return renamed.get(name, name)

    rules = deepcopy(rules)
    rules["cards"] = {new(name): card for name, card in rules["cards"].items()}
    for card in rules["cards"].values():
        card["beats"] = [new(name) for name in card.get("beats", ())]
    for temper in rules["tempers"].values():
        temper["leanings"] = {new(name): n for name, n in temper.get("leanings", {}).items()}
    for troop in rules["troops"].values():
        if troop.get("on_lull"):
            troop["on_lull"] = new(troop["on_lull"])
    for attribute, cards in rules["lives"]["talents"].items():
        rules["lives"]["talents"][attribute] = [new(name) for name in cards]
    return rules
