"""Scenario files: finding, reading and checking them, and their variants."""

from pathlib import Path
from typing import Any, NamedTuple

from ..base.errors import BadInput, unknown
from ..rules.book import Rules
from ..rules.fields import Data, Prose
from ..rules.legality import scenario_faults
from ..rules.scenario import FORMAT, Scenario
from . import strict, text
from .changes import edited
from .rulebooks import DATA
from .text import MOST_NESTING, Plain, Source

# The order in which a newcomer should meet them; any others follow by name.
_FIRST = ("ford", "meeting", "lines", "duel", "night-raid", "siege", "grand")


class Variant(Data, frozen=True):
    """Changes to a scenario, by dotted key. A list's entry goes by its name or its number."""

    text: Prose = ""
    remove: tuple[str, ...] = ()
    set: dict[str, Any] = {}


class _Variants(Data, frozen=True):
    variants: dict[str, Variant]


class Listing(NamedTuple):
    name: str
    kind: str
    title: str
    path: Path
    briefing: str


def shipped_scenarios() -> dict[str, Path]:
    paths = {path.stem: path for path in sorted((DATA / "scenarios").glob("*.toml"))}
    return {name: paths[name] for name in _FIRST if name in paths} | paths


def list_scenarios() -> list[Listing]:
    found = []
    for name, path in shipped_scenarios().items():
        plain = text.parse(text.read(path))
        kind, briefing = plain.get("kind", "battle"), plain.get("briefing", "").strip()
        found.append(Listing(name, kind, plain["title"], path, briefing))
    return found


def find_scenario(name: str) -> Path:
    shipped = shipped_scenarios()
    if known := strict.spelt(name, shipped):
        return shipped[known]
    path = Path(name).expanduser() if name.startswith("~/") else Path(name)
    if path.suffix or len(path.parts) > 1 or (len(name) < 200 and path.is_file()):
        return path
    raise BadInput(unknown("scenario", name, shipped))


def load_scenario(rules: Rules, name: str, variant: str | None = None) -> Scenario:
    source = text.read(find_scenario(name))
    plain, variants = _split(text.parse(source), source)
    if variant is not None:
        if (known := strict.spelt(variant, variants)) is None:
            raise BadInput(f"{source.name}: {unknown('variant', variant, variants)}")
        plain = _vary(plain, variants[known], f"{source.name}: variants.{known}")
    return checked(rules, plain, source)


def check_scenario(rules: Rules, plain: Plain, source: Source) -> Scenario:
    """The scenario itself, once it and all its variants are found sound."""
    plain, variants = _split(plain, source)
    scenario = checked(rules, plain, source)
    for name, variant in variants.items():
        where = f"{source.name}: variants.{name}"
        checked(rules, _vary(plain, variant, where), Source(where, ""))
    return scenario


def checked(rules: Rules, plain: Plain, source: Source) -> Scenario:
    version = plain.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        raise source.refuse([(("format",), f"{version} is newer than this version reads; upgrade")])
    scenario = strict.decode(plain, Scenario, source)
    if faults := scenario_faults(rules, scenario):
        raise source.refuse(faults)
    return scenario


def _split(plain: Plain, source: Source) -> tuple[Plain, dict[str, Variant]]:
    key = strict.spelt("variants", plain)
    if key is None:
        return plain, {}
    variants = strict.decode({"variants": plain[key]}, _Variants, source).variants
    return {name: value for name, value in plain.items() if name != key}, variants


def _vary(plain: Plain, variant: Variant, where: str) -> Plain:
    for key, value in [*variant.set.items(), *((key, None) for key in variant.remove)]:
        plain = edited(plain, key.split(".")[:MOST_NESTING], value, f"{where}: {key}")
    return plain
