"""Rule sets: the shipped one, with a designer's changes laid over it."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from ...base.errors import BadInput, unknown
from ...base.messages import Text, message
from ...base.shipped import read_shipped
from ...rules.card_names import with_names_freed
from ...rules.checks import rule_faults
from ...rules.ruleset import Rules
from ...rules.schema import Fault, Key
from ..toml import decoding, reader
from ..toml.changes import edited, overlay, split_setting
from ..toml.reader import Plain, Source

DATA = Path(str(files("tigertally.data")))
FORMAT = 1  # of a rule file
_WHOLE_CARD = {"title", "text", "roles", "test", "success"}


@cache
def shipped_plain() -> Plain:
    plain: Plain = {}
    for path in sorted((DATA / "rules").glob("*.toml")):
        for name, table in read_shipped(path).items():
            plain.setdefault(name, {}).update(table)
    return plain


@cache
def shipped_rules() -> Rules:
    try:
        rules = msgspec.convert(shipped_plain(), Rules)
    except msgspec.ValidationError:
        return checked(shipped_plain(), Source(str(DATA / "rules"), ""))
    if faults := rule_faults(rules):
        raise Source(str(DATA / "rules"), "").refuse(faults)
    return rules


def checked(plain: Plain, source: Source, base: Plain | None = None) -> Rules:
    """`base` is what `plain` was made from, if not the shipped rules."""
    rules, faults = _examine(plain, source, base or shipped_plain())
    if faults:
        raise source.refuse(faults)
    return rules


def _examine(plain: Plain, source: Source, base: Plain) -> tuple[Rules, list[Fault]]:
    """The rules are fit to play by only if there are no faults."""
    reading = decoding.read(plain, Rules)
    _name_slips(reading, base)
    for key in reading.spoilt:
        _restore(reading.plain, base, key)
    rules = decoding.convert(reading, Rules, source)
    faults = rule_faults(rules)
    if faults and base is not shipped_plain():
        # A save's rules may predate a check, which must not bar every other change to them.
        inherited = rule_faults(msgspec.convert(base, Rules))
        faults = [fault for fault in faults if fault not in inherited]
    return rules, reading.with_breaches(faults)


def _name_slips(reading: decoding.Decoded, base: Plain) -> None:
    """A new troop or card that lacks what every one needs is likely an old one misspelt."""
    lacking: dict[Key, list[str]] = {}
    for key, cause in list(reading.faults):
        if len(key) == 2 and cause.code == decoding.MISSING:
            table = base.get(str(key[0]))
            if isinstance(table, dict) and key[1] not in table:
                lacking.setdefault(key, []).append(repr(cause.field("name")))
                reading.faults.remove((key, cause))
    for key, needs in lacking.items():
        slip = unknown("name", str(key[1]), base[str(key[0])])
        reading.faults.append((key, message("rule_checks.new_one_needs", slip=slip, needs=needs)))
        reading.spoilt.append(key)


def _restore(plain: Any, base: Any, key: Key) -> None:
    """Other rules lean on each value, so the unchanged one is the stand-in that breaks none."""
    if key and isinstance(plain, dict) and isinstance(base, dict) and key[0] in base:
        if len(key) > 1 and isinstance(base[key[0]], dict):
            _restore(plain.get(key[0]), base[key[0]], key[1:])
        else:
            plain[key[0]] = deepcopy(base[key[0]])


def load_rules(file: Path | None = None, settings: Sequence[str] = ()) -> Rules:
    return changed_rules(shipped_plain(), file, settings) or shipped_rules()


def changed_rules(base: Plain, file: Path | None, settings: Sequence[str]) -> Rules | None:
    """The file holds only the values to change. Each setting is KEY=VALUE, and comes after it.
    None if there is neither."""
    plain, rules = base, None
    problems: list[Text] = []
    in_file: list[Fault] = []
    if file:
        source = reader.read(file)
        changes = _changes_in(source)
        plain = overlay(with_names_freed(plain, _own_cards(changes)), changes)
        rules, in_file = _examine(plain, source, base)
        problems += source.describe(in_file)
    for setting in settings:
        with reader.noting(problems):
            plain = _with_setting(plain, setting)
    if settings:
        source = Source("--set", "")
        rules, faults = _examine(plain, source, base)
        told = set(in_file)
        problems += source.describe(fault for fault in faults if fault not in told)
    if problems:
        raise BadInput(*problems)
    return rules


def _changes_in(source: Source) -> Plain:
    plain = reader.parse(source)
    decoding.refuse_newer(plain, source, FORMAT)
    if (key := decoding.spelt("format", plain)) and plain.pop(key) not in range(1, FORMAT + 1):
        raise source.refuse([(("format",), message("rule_checks.format", format=FORMAT))])
    return plain


def _own_cards(changes: Plain) -> list[str]:
    """Those that are written out whole, and are not laid face down."""

    def is_own(card: object) -> bool:
        given = {key.lower() for key in card} if isinstance(card, dict) else set()
        return given >= _WHOLE_CARD and "when" not in given

    cards = changes.get(decoding.spelt("cards", changes) or "")
    return [n.lower() for n in cards if is_own(cards[n])] if isinstance(cards, dict) else []


def _leads_somewhere(plain: object, path: Sequence[str]) -> bool:
    if not path:
        return True
    return (
        isinstance(plain, dict) and path[0] in plain and _leads_somewhere(plain[path[0]], path[1:])
    )


def rules_holding(path: Sequence[str], plain: Plain | None = None) -> list[str]:
    """The tables that have this key, for one that was given without its beginning."""
    tables = plain or shipped_plain()
    return [name for name, each in tables.items() if _leads_somewhere(each, path)]


def _with_setting(plain: Plain, setting: str) -> Plain:
    (path, value), key = split_setting(setting), setting.partition("=")[0]
    above = rules_holding(path, plain)
    if above and path[0] not in plain:
        whole = [repr(".".join([name, *path])[:80]) for name in above[:3]]
        raise BadInput(message("rule_checks.partial_key", key=key[:80], name=path[0], whole=whole))
    changed: Plain = edited(plain, path, value, f"--set {key}")
    return changed
