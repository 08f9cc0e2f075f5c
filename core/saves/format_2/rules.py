"""A rule set from format 1 to 2: it gains bouts, lulls and the commander's cards."""

from functools import reduce
from importlib.resources import files
from operator import getitem
from typing import Any

from ...base.shipped import read_shipped
from ...rules.card_names import with_names_freed


def upgrade_rules(rules: Any) -> None:
    """Whatever a designer had changed or added stays as he had it."""
    changes = read_shipped(files("tigertally.data") / "upgrades" / "format-2.toml")
    new_cards = changes["entries"]["cards"]
    own = {name: rules["cards"].pop(name) for name in new_cards if name in rules["cards"]}
    talents = {k: v for k, v in rules["lives"]["talents"].items() if own.keys() & set(v)}
    for table, entries in changes["entries"].items():
        rules[table] = rules[table] | {n: e for n, e in entries.items() if n not in rules[table]}
    _fill(rules, changes["values"])
    for key, (old, new) in changes["retuned"].items():
        *tables, name = key.split(".")
        table = reduce(getitem, tables, rules)
        if table[name] == old:
            table[name] = new
    rules |= with_names_freed(rules, own)
    rules["cards"] |= own
    rules["lives"]["talents"] |= talents


def _fill(table: Any, values: dict[str, Any]) -> None:
    for name, value in values.items():
        if name not in table:
            table[name] = value
        elif isinstance(value, dict):
            _fill(table[name], value)
