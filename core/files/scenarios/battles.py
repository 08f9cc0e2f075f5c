"""Scenario files: finding them, and reading and checking those of battles."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...base.errors import BadInput, unknown
from ...base.messages import message
from ...base.shipped import read_shipped
from ...battle.scenario.checks import scenario_faults
from ...battle.scenario.quick_names import is_quick
from ...battle.scenario.schema import FORMAT, BattleScenario, with_messages
from ...rules.ruleset import Rules
from ..rules.loading import DATA, shipped_rules
from ..toml import decoding, reader
from ..toml.reader import Plain, Source
from .characters import with_characters
from .variants import read_varied

# The order in which a newcomer should meet them; any others follow by name.
_FIRST = (
    "tutorial", "ford", "meeting", "lines", "duel", "night-raid", "siege", "jingxing", "maling",
    "fei-river", "cannae", "leuctra", "carrhae", "hulao", "grand", "jieting", "changping", "guandu",
    "warlords", "rise",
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
        plain = read_shipped(path)
        kind, briefing = plain.get("kind", "battle"), plain.get("briefing", "").strip()
        found.append(Listing(name, kind, plain["title"], path, briefing))
    return found


def find_scenario(name: str) -> Path:
    shipped = shipped_scenarios()
    if known := decoding.spelt(name, shipped):
        return shipped[known]
    path = Path(name).expanduser() if name.startswith("~/") else Path(name)
    if path.suffix or len(path.parts) > 1 or (len(name) < 200 and path.is_file()):
        return path
    raise BadInput(unknown("scenario", name, shipped))


def read_scenario(name: str) -> tuple[Plain, Source]:
    """From its file, or made on the spot if it is a quick battle."""
    if is_quick(name):
        return _in_english(_generated(shipped_rules(), name)), Source(name, "")
    source = reader.read(find_scenario(name))
    return reader.parse(source), source


def _generated(rules: Rules, name: str) -> Plain:
    # The generators and the campaign's maps take time to load, and most battles need neither.
    from .quick_battle import quick_scenario

    return quick_scenario(rules, name)


def _in_english(quick: Plain) -> Plain:
    return quick | {key: quick[key].english for key in ("title", "briefing")}


def is_campaign(plain: Plain) -> bool:
    likely = "campaign" if decoding.spelt("sides", plain) else "battle"
    kind = plain.get(decoding.spelt("kind", plain) or "", likely)
    return isinstance(kind, str) and reader.fold(kind) == "campaign"


def names_a_campaign(name: str) -> bool:
    """False for whatever cannot be read, so that the reader of battles says why."""
    try:
        return not is_quick(name) and is_campaign(reader.parse(reader.read(find_scenario(name))))
    except BadInput:
        return False


def load_scenario(
    rules: Rules, name: str, variant: str | None = None, settings: Sequence[str] = ()
) -> BattleScenario:
    read = partial(checked, rules)
    if not is_quick(name):
        return read_varied(read, *read_scenario(name), variant, settings=settings)
    quick = _generated(rules, name)
    scenario = read_varied(read, _in_english(quick), Source(name, ""), variant, settings=settings)
    return with_messages(scenario, quick["title"], quick["briefing"])


def check_scenario(rules: Rules, plain: Plain, source: Source) -> BattleScenario:
    """The scenario itself, once it and all its variants are found sound."""
    return read_varied(partial(checked, rules), plain, source, every=True)


def checked(rules: Rules, plain: Plain, source: Source) -> BattleScenario:
    decoding.refuse_newer(plain, source, FORMAT)
    if is_campaign(plain):
        raise source.refuse([(("kind",), message("scenario_checks.not_a_battle"))])
    reading = decoding.read(with_characters(rules, plain, source), BattleScenario)
    scenario = decoding.convert(reading, BattleScenario, source)
    if faults := reading.with_breaches(scenario_faults(rules, scenario)):
        raise source.refuse(faults)
    return scenario
