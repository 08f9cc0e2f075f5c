"""Campaign files: reading and checking them, with the map and the characters that they name."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from ...base.errors import BadInput
from ...campaign.scenario.checks import MOST_FAULTS, campaign_faults
from ...campaign.scenario.provinces import with_its_lords
from ...campaign.scenario.schema import FORMAT, CampaignScenario, LoadedCampaign, OfficerEntry
from ...characters.character import Character
from ...rules.ruleset import Rules
from ...rules.schema import Fault, Key
from ..characters import load_character
from ..maps.map_files import load_land
from ..toml import decoding, reader
from ..toml.changes import points_as_text
from ..toml.reader import Plain, Source
from .battles import find_scenario
from .variants import Reader, read_varied

_POINTS = "at", "to", "hold", "wait_near", "aim"


def load_campaign(
    rules: Rules, name: str, variant: str | None = None, settings: Sequence[str] = ()
) -> LoadedCampaign:
    source = reader.read(find_scenario(name))
    read = campaign_reader(rules, source)
    return read_varied(read, reader.parse(source), source, variant, settings=settings)


def read_campaign(
    rules: Rules, plain: Plain, source: Source, variant: str | None = None, every: bool = False
) -> LoadedCampaign:
    return read_varied(campaign_reader(rules, source), plain, source, variant, every)


def campaign_reader(rules: Rules, source: Source) -> Reader[LoadedCampaign]:
    """Reads the campaign of this file, or any variant of it."""
    return partial(_checked, rules, Path(source.name).parent)


def _beside(folder: Path, name: str) -> str:
    """A file is looked for beside the campaign; a bare name is a shipped one."""
    return str(folder / name) if Path(name).suffix and not name.startswith("~/") else name


def _checked(rules: Rules, folder: Path, plain: Plain, source: Source) -> LoadedCampaign:
    decoding.refuse_newer(plain, source, FORMAT)
    scenario = decoding.decode(points_as_text(plain, _POINTS), CampaignScenario, source)
    scenario = with_its_lords(scenario)
    try:
        land = load_land(_beside(folder, scenario.map))
    except BadInput as error:
        raise source.refuse(reader.faults_at(("map",), error)) from None
    faults: list[Fault] = campaign_faults(rules, land, scenario)
    cast: dict[str, Character] = {}
    for key, name in _characters(scenario):
        if name not in cast and len(faults) <= MOST_FAULTS:
            try:
                cast[name] = load_character(rules, _beside(folder, name))
            except BadInput as error:
                faults += reader.faults_at((*key, "character"), error)
    if faults:
        raise source.refuse(faults)
    return LoadedCampaign(scenario, land, cast)


def _characters(scenario: CampaignScenario) -> Iterator[tuple[Key, str]]:
    for side, entry in scenario.sides.items():
        for nth, army in enumerate(entry.armies):
            posts: dict[Key, OfficerEntry] = {("commander",): army.commander}
            posts |= {("officers", n): each for n, each in enumerate(army.officers)}
            for post, officer in posts.items():
                if officer.character:
                    yield ("sides", side, "armies", nth, *post), officer.character
