"""Scenario files: finding, reading and checking them, and their variants."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..atlas.quick import is_quick
from ..base.errors import BadInput, unknown
from ..rules.book import Rules
from ..rules.fields import Data, Prose
from ..rules.legality import scenario_faults
from ..rules.scenario import FORMAT, Scenario
from . import strict, text
from .changes import edited
from .quickly import quick_scenario
from .rulebooks import DATA, shipped_rules
from .text import MOST_NESTING, Plain, Source

# The order in which a newcomer should meet them; any others follow by name.
_FIRST = (
    "ford", "meeting", "lines", "duel", "night-raid", "siege", "jingxing", "maling", "fei-river",
    "cannae", "grand",
)  # fmt: skip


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


def read_scenario(name: str, rules: Rules | None = None) -> tuple[Plain, Source]:
    """From its file, or made on the spot if it is a quick battle."""
    if is_quick(name):
        return quick_scenario(rules or shipped_rules(), name), Source(name, "")
    source = text.read(find_scenario(name))
    return text.parse(source), source


def load_scenario(rules: Rules, name: str, variant: str | None = None) -> Scenario:
    plain, source = read_scenario(name, rules)
    scenario, variants = _with_variants(rules, plain, source)
    if variant is None:
        return scenario
    if (known := strict.spelt(variant, variants)) is None:
        raise BadInput(f"{source.name}: {unknown('variant', variant, variants)}")
    return _varied(rules, plain, variants[known], f"{source.name}: variants.{known}")


def check_scenario(rules: Rules, plain: Plain, source: Source) -> Scenario:
    """The scenario itself, once it and all its variants are found sound."""
    scenario, variants = _with_variants(rules, plain, source)
    problems: list[str] = []
    for name, variant in variants.items():
        with text.noting(problems):
            _varied(rules, plain, variant, f"{source.name}: variants.{name}")
    if problems:
        raise BadInput(*problems)
    return scenario


def checked(rules: Rules, plain: Plain, source: Source) -> Scenario:
    version = plain.get(strict.spelt("format", plain) or "", FORMAT)
    if type(version) is int and version > FORMAT:
        raise source.refuse([(("format",), f"{version} is newer than this version reads; upgrade")])
    reading = strict.read(plain, Scenario)
    scenario = strict.convert(reading, Scenario, source)
    if faults := reading.with_breaches(scenario_faults(rules, scenario)):
        raise source.refuse(faults)
    return scenario


def _unvaried(plain: Plain) -> Plain:
    key = strict.spelt("variants", plain)
    return {name: value for name, value in plain.items() if name != key}


def _with_variants(
    rules: Rules, plain: Plain, source: Source
) -> tuple[Scenario, dict[str, Variant]]:
    problems: list[str] = []
    with text.noting(problems):
        scenario = checked(rules, _unvaried(plain), source)
    with text.noting(problems):
        listed = {"variants": plain.get(strict.spelt("variants", plain) or "variants", {})}
        variants = strict.decode(listed, _Variants, source).variants
    if problems:
        raise BadInput(*problems)
    return scenario, variants


def _varied(rules: Rules, plain: Plain, variant: Variant, where: str) -> Scenario:
    """The scenario is sound, so any fault is the variant's and is reported under its name."""
    plain = _unvaried(plain)
    problems: list[str] = []
    for key, value in [*dotted_settings(variant.set), *((key, None) for key in variant.remove)]:
        with text.noting(problems):
            plain = edited(plain, key.split(".")[:MOST_NESTING], value, f"{where}: {key}")
    with text.noting(problems):
        scenario = checked(rules, plain, Source(where, ""))
    if problems:
        raise BadInput(*problems)
    return scenario


def dotted_settings(table: Plain, above: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads a dotted key without quotes as nested tables, but it means the same."""
    for key, value in table.items():
        if isinstance(value, dict) and value and "." not in key:
            yield from dotted_settings(value, f"{above}{key}.")
        else:
            yield above + key, value
