"""Rules and scenarios with many values at the ends of their ranges, as far as the checks allow."""

from functools import cache

import msgspec
from msgspec import inspect as types

from tigertally.core.files.rules.loading import shipped_rules
from tigertally.core.files.toml.decoding import shape_of
from tigertally.core.rules.checks import rule_faults

_NAMED = "cards", "troops", "formations", "terrain", "missiles", "stances", "props", "tempers"


def _ends(value, shape, path):
    """Each place in the data, with the farthest values of its type, or the other names."""
    match shape:
        case types.UnionType():
            for each in shape.types:
                tag = isinstance(each, types.StructType) and each.tag_field
                if not tag or value[tag] == each.tag:
                    yield from _ends(value, each, path)
        case types.StructType() if value is not None:
            for field in shape.fields:
                yield from _ends(value.get(field.name), field.type, (*path, field.name))
        case types.DictType() if value:
            for name, each in value.items():
                yield from _ends(each, shape.value_type, (*path, name))
            yield from _borrowed(value, path)
        case types.TupleType() if value:
            for nth, each in enumerate(value):
                yield from _ends(each, shape.item_types[nth], (*path, nth))
        case types.VarTupleType() if value:
            for nth, each in enumerate(value):
                yield from _ends(each, shape.item_type, (*path, nth))
            yield path, [value[: shape.min_length or 0]]
        case types.LiteralType():
            yield path, list(shape.values)
        case types.BoolType():
            yield path, [False, True] if value is None else [not value]
        case types.IntType():
            yield path, [shape.ge, shape.le]
        case types.StrType() if path[-1] not in ("title", "text", "name"):
            for table in _NAMED:
                if value in getattr(shipped_rules(), table):
                    yield path, list(getattr(shipped_rules(), table))


def _borrowed(table, path):
    """One entry's lists and names in another: a card with any card's effects, and so on."""
    entries = [each for each in table.values() if isinstance(each, dict)]
    for field in dict.fromkeys(field for each in entries for field in each):
        others = [each[field] for each in entries if isinstance(each.get(field), list | dict | str)]
        if others and field not in ("title", "text", "symbol"):
            yield from (((*path, name, field), others) for name in table)


def _plain(data):
    return msgspec.json.decode(msgspec.json.encode(data))


@cache
def ends_of_the_rules():
    return ends_of(shipped_rules())


def ends_of(data):
    return list(_ends(_plain(data), shape_of(type(data)), ()))


def changed(data, changes):
    """None if the result is not even of the type."""
    plain = _plain(data)
    # The deepest first, while the lists that hold them are still as they were.
    for (*way, last), value in sorted(changes, key=lambda change: -len(change[0])):
        holder = plain
        for part in way:
            holder = holder[part]
        holder[last] = value
    try:
        return msgspec.convert(plain, type(data))
    except msgspec.ValidationError:
        return None


def rules_with(changes):
    """None if the checks refuse them."""
    rules = changed(shipped_rules(), changes)
    return rules if rules and not rule_faults(rules) else None


def accepted(changes, fit, kept=()):
    """As many of the changes as are `fit` together, found by halving."""
    if fit([*kept, *changes]):
        return [*kept, *changes]
    if len(changes) <= 1:
        return list(kept)
    half = len(changes) // 2
    return accepted(changes[half:], fit, accepted(changes[:half], fit, kept))
