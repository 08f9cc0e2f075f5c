"""A value that a designer can change, and that nothing reads, would mislead him."""

import ast
from pathlib import Path

from msgspec import Struct, inspect

from tigertally.core.rules.ruleset import Rules

ROOT = Path(__file__).parents[2]
# These are read by a name that is worked out in play: a score, the day's card, the ground, a rank.
BY_NAME = {"Profile", "ByGround", "ByLand", "CoverRules", "DayCards", "Petitions", "Ploys", "Ranks"}


def tables(kind, under=""):
    """Each kind of table in the rule files, with the key that it stands under."""
    if isinstance(kind, inspect.StructType):
        yield kind.cls, under
        for field in kind.fields:
            yield from tables(field.type, field.name)
    parts = [getattr(kind, part, None) for part in ("type", "item_type", "value_type")]
    for part in (*parts, *getattr(kind, "types", ()), *getattr(kind, "item_types", ())):
        if part:
            yield from tables(part, under)


def words_of(source):
    """The attributes that a module reads, and all the names that it mentions."""
    nodes = list(ast.walk(ast.parse(source)))
    read = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        match node:
            case ast.Call(ast.Name("gain" | "_raised") | ast.Attribute(attr="gain"), arguments):
                # These add up a town's buildings by a value's name.
                read |= {"buildings", *(a.value for a in arguments if isinstance(a, ast.Constant))}
    return read, read | {node.id for node in nodes if isinstance(node, ast.Name)}


def unread(rules, sources):
    """A value is read where a module takes its name from something, and knows of its table."""
    modules, keys = [words_of(source) for source in sources], {}
    for table, under in tables(inspect.type_info(rules)):
        keys.setdefault(table, {table.__name__, table.__name__.lower()}).add(under)
    return sorted(
        f"{table.__name__}.{name}"
        for table, known_as in keys.items()
        if table.__name__ not in BY_NAME
        for name in table.__struct_fields__
        if not any(name in read and (table is rules or names & known_as) for read, names in modules)
    )


def test_every_rule_value_is_read():
    files = [path for folder in ("core", "tui") for path in (ROOT / folder).rglob("*.py")]
    assert unread(Rules, [path.read_text("utf-8") for path in files]) == []


class Dice(Struct):
    faces: int
    colour: int


class Game(Struct):
    dice: Dice


def test_a_namesake_in_another_table_is_no_reading():
    assert unread(Game, ["rules.dice.faces", "flag.colour"]) == ["Dice.colour"]
