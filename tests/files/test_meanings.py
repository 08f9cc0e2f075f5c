"""`rules` explains a value by its own comment, and never by that of another key."""

import tomlkit
from msgspec import inspect as types

from tigertally.core.files.rules.loading import DATA
from tigertally.core.files.rules.meanings import meaning_of
from tigertally.core.files.rules.rule_values import shipped_values
from tigertally.core.files.toml.decoding import shape_of
from tigertally.core.rules.ruleset import Rules


def comments(container, path=()):
    """As a real parser finds them."""
    for key, item in container.body:
        if isinstance(item, tomlkit.items.Table):
            yield from comments(item.value, (*path, key.key))
        elif key and item.trivia.comment:
            yield (*path, key.key), item.trivia.comment.removeprefix("# ")


def fields_along(path):
    """The class and the field that each step of a key names."""
    shape = shape_of(Rules)
    for part in path:
        if isinstance(shape, types.UnionType):
            shape = shape.types[0]
        if isinstance(shape, types.StructType):
            yield shape.cls, part
            shape = next(each.type for each in shape.fields if each.name == part)
        else:
            shape = shape.value_type


def test_every_key_has_the_text_of_its_own_field():
    files = (DATA / "rules").glob("*.toml")
    written = dict(c for file in files for c in comments(tomlkit.parse(file.read_text("utf-8"))))
    texts = {}
    for path, comment in written.items():
        texts.setdefault(tuple(fields_along(path)), set()).add(comment)
    assert len(written) > 400
    for path in shipped_values():
        fields = tuple(fields_along(path))
        own = {written[path]} if path in written else texts.get(fields) or texts.get(fields[:-1])
        assert meaning_of(path) in (own or {""}), path


def test_keys_of_one_name_are_told_apart():
    assert meaning_of(("lives", "actions", "eat", "meal")) == "takes his best food, and no time"
    for food in ("millet", "fish"):
        assert "added to the condition" in meaning_of(("lives", "items", food, "meal"))
    assert meaning_of(("campaign", "carriers", "carts", "eats")) == "grain a day"
    assert meaning_of(("campaign", "cards", "dig")) == ""
