"""Fills in the people of a scenario who are given as `character = "bai-qi"`."""

from pathlib import Path
from typing import Any

from msgspec import to_builtins

from ...base.errors import BadInput
from ...base.ids import SIDES, Side
from ...base.messages import located, message
from ...base.records import replace
from ...battle.scenario.checks import scenario_faults
from ...battle.scenario.schema import BattleScenario
from ...rules.entries import PersonEntry
from ...rules.ruleset import Rules
from ...rules.schema import Fault, Key
from ..toml.reader import Plain, Source, faults_at, fold

_PEOPLE = ("commander", "officers", "squads", "named", "figures")


def with_characters(rules: Rules, plain: Plain, source: Source) -> Plain:
    """What the scenario says of him itself, such as another name, stands."""
    faults: list[Fault] = []

    def filled(value: Any, key: Key, role: str) -> Any:
        if isinstance(value, list):
            return [filled(each, (*key, n), role) for n, each in enumerate(value)]
        if not isinstance(value, dict):
            return value
        inner = _PEOPLE if key else SIDES
        table = {
            name: filled(each, (*key, name), fold(name)) if fold(name) in inner else each
            for name, each in value.items()
        }
        given = next((name for name in table if fold(name) == "character"), None)
        if given is None or role not in _PEOPLE:
            return table
        try:
            values = _values(rules, table.pop(given), Path(source.name).parent)
        except BadInput as error:
            faults.extend(faults_at((*key, given), error))
            return table
        own = set(map(fold, table))
        return {name: each for name, each in values.items() if name not in own} | table

    cast: Plain = filled(plain, (), "")
    if faults:
        raise source.refuse(faults)
    return cast


def with_player(rules: Rules, scenario: BattleScenario, side: Side, name: str) -> BattleScenario:
    """A character in the place of that side's commander, or else of its first figure."""
    from ...characters.service import cast_as
    from ..characters import load_character

    him, army = load_character(rules, name), scenario.army(side)
    if army.commander:
        army = replace(army, commander=cast_as(rules, him, army.commander))
    else:
        army = replace(army, figures=(cast_as(rules, him, army.figures[0]), *army.figures[1:]))
    cast = replace(scenario, **{side: army})
    if faults := scenario_faults(rules, cast):
        raise BadInput(*(located("--character", why) for _, why in faults))
    return cast


def _values(rules: Rules, name: Any, folder: Path) -> Plain:
    # Few scenarios name a character, and the others open sooner without these.
    from ...characters.service import cast_as
    from ..characters import load_character

    if not isinstance(name, str):
        raise BadInput(message("scenario_checks.character_name"))
    beside = Path(name).suffix and not name.startswith("~/")
    him = load_character(rules, str(folder / name) if beside else name)
    values: Plain = to_builtins(cast_as(rules, him, PersonEntry(name="")))
    return values
