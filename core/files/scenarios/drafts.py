"""Scenarios in the making: they must fit the file format, but may still break the rules."""

import re
from hashlib import blake2b
from pathlib import Path

import msgspec

from ...base.errors import BadInput
from ...base.messages import message
from ...battle.scenario.checks import scenario_faults
from ...battle.scenario.schema import FORMAT, BattleScenario
from ...rules.ruleset import Rules
from ...rules.schema import Data, Fault
from ..folders import saves_folder
from ..toml import decoding, reader
from ..toml.changes import edited
from ..toml.reader import MOST_NESTING, Plain, Source
from .battles import checked
from .variants import Variant, dotted_settings

UNNAMED = Source("", "")
_WIDTH, _HEIGHT = 22, 14  # the whole of it shows at 80x24


class _Listed(Data, frozen=True):
    variants: dict[str, Variant]


def new_scenario(title: str) -> Plain:
    def army(name: str, home: str, chief: str, leader: str, rear: str, front: str) -> Plain:
        return {
            "name": name,
            "home": home,
            "commander": {"name": chief, "at": rear},
            "squads": [{"name": leader, "troop": "spears", "men": 30, "at": front}],
        }

    return {
        "format": FORMAT,
        "title": "".join(filter(str.isprintable, title)).strip()[:60]
        or message("generated.untitled").english,
        "map": {"ground": ("." * _WIDTH + "\n") * _HEIGHT},
        "red": army("Han", "west", "Zhang", "Li", "C7", "F7"),
        "blue": army("Chu", "east", "Xiang", "Ji", "T7", "Q7"),
    }


def unvaried(plain: Plain) -> Plain:
    return {key: value for key, value in plain.items() if reader.fold(key) != "variants"}


def tidied(plain: Plain, source: Source = UNNAMED) -> Plain:
    """Its keys are spelt our way, but its variants stay exactly as they were written."""
    tidy: Plain = decoding.tidy(unvaried(plain), BattleScenario, source)
    if variants := plain.get(decoding.spelt("variants", plain) or ""):
        decoding.tidy({"variants": variants}, _Listed, source)
        tidy["variants"] = variants
    return tidy


def draft_of(rules: Rules, plain: Plain, source: Source) -> Plain:
    """Anything whose map can be drawn is opened, so that the editor can be used to mend it."""
    try:
        tidy = tidied(plain, source)
    except BadInput:
        checked(rules, unvaried(plain), source)  # it names the faults against the rules as well
        raise
    if faults := [fault for fault in _breaches(rules, tidy) if fault[0][0] == "map"]:
        raise source.refuse(faults)
    return tidy


def _breaches(rules: Rules, plain: Plain) -> list[Fault]:
    """Of data that has been tidied. This runs at every stroke, so it is not read strictly again."""
    return scenario_faults(rules, msgspec.convert(unvaried(plain), BattleScenario))


def draft_faults(rules: Rules, plain: Plain) -> list[Fault]:
    """A variant would only repeat its scenario's faults, so it is checked once those are gone."""
    if faults := _breaches(rules, plain):
        return list(dict.fromkeys(faults))
    for name in plain.get("variants", ()):
        try:
            checked(rules, unvaried(with_variant(plain, name)), UNNAMED)
        except BadInput as error:
            faults += reader.faults_at(("variants", name), error)
    return faults


def with_variant(plain: Plain, name: str) -> Plain:
    variant, varied = decoding.decode(plain["variants"][name], Variant, UNNAMED), unvaried(plain)
    for key, value in [*dotted_settings(variant.set), *((key, None) for key in variant.remove)]:
        varied = edited(varied, key.split(".")[:MOST_NESTING], value, key)
    return varied | {"variants": plain["variants"]}


def recovery_path(origin: str) -> Path:
    """One for each file or name. It is kept with the saves, since a file's folder may be shared."""
    stem = re.sub(r"[^\w-]+", "-", Path(origin).stem)[:40]
    mark = blake2b(origin.encode(errors="replace"), digest_size=4).hexdigest()
    return saves_folder().parent / "recovery" / f"{stem}-{mark}.toml"
