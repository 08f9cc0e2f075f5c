"""Seeded ways of making plain data odd, and what must hold of whatever is then accepted."""

import tomllib
from pathlib import Path

from msgspec import inspect as types

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.game.state import decode, encode
from tigertally.core.campaign.world.state import stock
from tigertally.core.files.toml.changes import edited
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.saves.save_file import Setup

SAMPLES = Path(__file__).parents[1] / "formats" / "1"
NUMBERS = 0, 1, 2, -1, -12, 12, 25, 31, 60, 100, 200, 2000, 10_000, 1_000_000, 1 << 70
STRANGE = None, True, 1.5, float("nan"), "", "秦", "A1", [], [[]], {}, {"a": 1}
WORDS = "", " ", "秦", "[/b]", "a\x00.toml", "\x1b[2J", "x" * 300, "../..", "~nobody/a.toml", "-"


def sample(name):
    return tomllib.loads((SAMPLES / f"{name}.toml").read_text("utf-8"))


def places(plain, path=()):
    """The way to every value, and the value."""
    parts = plain.items() if isinstance(plain, dict) else enumerate(plain, 1)
    for part, value in parts:
        yield (*path, str(part)), value
        if isinstance(value, dict | list):
            yield from places(value, (*path, str(part)))


def mutated(plain, dice, words=()):
    """Mostly a value of the same kind, since that is what gets past the reader and into play."""
    everything = list(places(plain))
    for _ in range(dice.randint(1, 3)):
        path, old = dice.choice(list(places(plain)))
        alike = [value for _, value in everything if type(value) is type(old)] or [old]
        kin = [value for way, value in everything if way[-1] == path[-1]] or alike
        same = {int: NUMBERS, str: (*WORDS, *words, *words)}.get(type(old), alike)
        choices = dice.choice([same, same, kin, kin, [None], STRANGE])
        plain = edited(plain, list(path), dice.choice(choices), "")
    return plain


def invented(shape, dice, known, name=""):
    """Any value of the type. `known` has the values that mean something, by a field's name."""
    if name in known and dice.random() < 0.9:
        return dice.choice(known[name])
    match shape:
        case types.UnionType():
            weights = [6 if getattr(each, "tag", "") == "command" else 1 for each in shape.types]
            return invented(dice.choices(shape.types, weights)[0], dice, known)
        case types.StructType():
            fields = [each for each in shape.fields if each.required or dice.random() < 0.4]
            tag = {shape.tag_field: shape.tag} if shape.tag_field else {}
            return tag | {f.encode_name: _field(shape, f, dice, known) for f in fields}
        case types.NamedTupleType():
            return [_field(shape, each, dice, known) for each in shape.fields]
        case types.TupleType(item_types=(types.IntType(), types.IntType())) if not name:
            return invented(shape, dice, known, "cell")
        case types.TupleType():
            return [invented(each, dice, known) for each in shape.item_types]
        case types.VarTupleType() | types.ListType():
            return [invented(shape.item_type, dice, known) for _ in range(dice.randint(0, 3))]
        case types.LiteralType():
            return dice.choice(shape.values)
        case types.BoolType():
            return dice.random() < 0.5
        case types.IntType():
            return dice.choice([1, 2, dice.choice(NUMBERS[:-1]), shape.le or (1 << 63) - 1])
        case types.StrType():
            return dice.choice(WORDS)
        case types.BytesType():
            return dice.randbytes(dice.randrange(9))
    return None


def _field(shape, field, dice, known):
    """A name may be known for one type alone, as in "Command.to"."""
    own = f"{shape.cls.__name__}.{field.name}"
    name = own if own in known else field.name if field.name in known else ""
    return invented(field.type, dice, known, name)


def read_or_refused(read, *arguments):
    try:
        return read(*arguments)
    except BadInput as refusal:
        assert refusal.problems
        assert "\ufffd" not in str(refusal)
        return None


def war(rules, script, seed=1, level="mortal", bot="ai"):
    """The first side has this bot, or with None a person; the others are the computer's."""
    first, *others = script.scenario.sides
    bots = ({first: bot} if bot else {}) | dict.fromkeys(others, "ai")
    setup = Setup("test", "Test", seed, first, level, None, bots)
    return CampaignMatch.begin(rules, script, setup)


def assert_books_balance(match):
    world = match.game.world
    books = world.ledger.grain, world.ledger.men, world.ledger.coin
    assert stock(world) == tuple(sum(book.values()) for book in books)


def assert_plays(match, days):
    for _ in range(days):
        if not match.over:
            match.commit({})
            assert_books_balance(match)
    assert encode(decode(written := match.game.encoded())) == written
