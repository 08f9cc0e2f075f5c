"""Scenario files: finding them, and reading and checking those of battles."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..atlas.quick import is_quick
from ..base.errors import BadInput, unknown
from ..rules.book import Rules
from ..rules.legality import scenario_faults
from ..rules.scenario import FORMAT, Scenario
from . import strict, text
from .casting import with_characters
from .quickly import quick_scenario
from .rulebooks import DATA, shipped_rules
from .text import Plain, Source
from .variants import read_varied

# The order in which a newcomer should meet them; any others follow by name.
_FIRST = (
    "tutorial", "ford", "meeting", "lines", "duel", "night-raid", "siege", "jingxing", "maling",
    "fei-river", "cannae", "grand", "jieting", "changping", "guandu", "warlords", "rise",
)  # fmt: skip


class Listing(NamedTuple):
    name: str
    kind: str
    title: str
    path: Path
    briefing: str


def shipped_scenarios() -> dict[str, Path]:
    paths = {path.stem: path for path in sorted((DATA / "scenarios").glob("*.toml"))}
    return {name: paths[name] for name in _FIRST if name in paths} | paths


def shipped_battles() -> list[str]:
    return [each.name for each in list_scenarios() if each.kind == "battle"]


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


def is_campaign(plain: Plain) -> bool:
    likely = "campaign" if strict.spelt("sides", plain) else "battle"
    kind = plain.get(strict.spelt("kind", plain) or "", likely)
    return isinstance(kind, str) and text.fold(kind) == "campaign"


def names_a_campaign(name: str) -> bool:
    """False for whatever cannot be read, so that the reader of battles says why."""
    try:
        return not is_quick(name) and is_campaign(text.parse(text.read(find_scenario(name))))
    except BadInput:
        return False


def load_scenario(rules: Rules, name: str, variant: str | None = None) -> Scenario:
    return read_varied(partial(checked, rules), *read_scenario(name, rules), variant)


def check_scenario(rules: Rules, plain: Plain, source: Source) -> Scenario:
    """The scenario itself, once it and all its variants are found sound."""
    return read_varied(partial(checked, rules), plain, source, every=True)


def checked(rules: Rules, plain: Plain, source: Source) -> Scenario:
    strict.refuse_newer(plain, source, FORMAT)
    if is_campaign(plain):
        raise source.refuse([(("kind",), "this is a campaign, and a battle is needed here")])
    reading = strict.read(with_characters(rules, plain, source), Scenario)
    scenario = strict.convert(reading, Scenario, source)
    if faults := reading.with_breaches(scenario_faults(rules, scenario)):
        raise source.refuse(faults)
    return scenario
