"""Rule sets: the shipped one, with a designer's changes laid over it."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec

from ..base.errors import BadInput
from ..rules.book import Rules
from ..rules.references import rule_faults
from . import strict, text
from .changes import edited, overlay, value_from
from .text import MOST_NESTING, Plain, Source

DATA = Path(str(files("tigertally.data")))


@cache
def shipped_plain() -> Plain:
    plain: Plain = {}
    for path in sorted((DATA / "rules").glob("*.toml")):
        plain |= tomllib.loads(path.read_text(encoding="utf-8"))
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


def checked(plain: Plain, source: Source) -> Rules:
    rules = strict.decode(plain, Rules, source)
    if faults := rule_faults(rules):
        raise source.refuse(faults)
    return rules


def load_rules(file: Path | None = None, settings: Sequence[str] = ()) -> Rules:
    """The file holds only the values to change. Each setting is KEY=VALUE, and comes after it."""
    plain, rules = shipped_plain(), shipped_rules()
    if file:
        source = text.read(file)
        plain = overlay(plain, text.parse(source))
        rules = checked(plain, source)
    for setting in settings:
        key, equals, value = setting.partition("=")
        path = key.strip().split(".")
        if not (equals and value.strip() and all(path)) or len(path) > MOST_NESTING:
            raise BadInput(f"--set {setting}: write KEY=VALUE, such as troops.rider.pace=80")
        plain = edited(plain, path, value_from(value), f"--set {key}")
    return checked(plain, Source("--set", "")) if settings else rules
