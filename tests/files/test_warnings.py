"""`check` accepts a goal that is met at the start or can never be met, and says so."""

import json

import pytest
import tomli_w
from typer.testing import CliRunner

from tigertally.core.files.check import check_file
from tigertally.core.files.rules.loading import shipped_rules
from tigertally.core.files.scenarios.battles import shipped_scenarios
from tigertally.tui.cli.commands import app

GROUND = """
..............................
.....~~~......................
.....~.~......................
.....~~~......................
..............................
"""


def battle(**objective):
    def army(name, home, chief, at):
        squad = {"name": name, "troop": "swords", "men": 20, "at": at}
        commander = {"name": f"Lord {name}", "at": chief}
        return {"name": name, "home": home, "commander": commander, "squads": [squad]}

    return {
        "title": "Prize",
        "turns": 8,
        "objectives": [{"name": "well", "at": "M3", "radius": 0, "turns": 1} | objective],
        "map": {"ground": GROUND},
        "red": army("R", "west", "A1", "B3"),
        "blue": army("B", "east", "AD5", "AD4"),
    }


def campaign(goal, days=30, map="north-china", red="Hangu Guan", blue="Luoyang"):
    def side(name, at, holds):
        armies = [{"at": at, "squads": [{"troop": "spears"}]}]
        return {"name": name, "holds": holds, "armies": armies}

    sides = {"red": side("R", red, []), "blue": side("B", blue, [{"at": blue}])}
    facts = {"kind": "campaign", "title": "Keep", "map": map, "days": days}
    return facts | {"goals": [goal], "sides": sides}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "goal.toml"


def warnings_for(file, plain):
    file.write_text(tomli_w.dumps(plain))
    check_file(shipped_rules(), file, warnings := [])
    return [each.english for each in warnings]


@pytest.mark.parametrize(
    ("plain", "said"),
    [
        (battle(at="G3", side="red"), "red cannot reach well at G3"),
        (battle(at="G3"), "neither side can reach well at G3"),
        (battle(turns=9), "well must be held for 9 turns, but the battle lasts only 8"),
        (battle(at="B3"), "red holds well at the start, and wins in turn 1"),
        (battle(at="B3", turns=0, camp="blue"), "blue loses that camp at once"),
        (campaign({"side": "blue", "hold": ["Luoyang"]}), "blue meets this goal at the start"),
        (campaign({"share": 100}), "blue meets this goal at the start"),
        (campaign({"men": 10}), "more than one side meets this goal at the start"),
        (
            campaign({"side": "red", "hold": ["Luoyang"]}, days=1, red="Shanggui"),
            "no army of red can reach Luoyang by day 1",
        ),
    ],
)
def test_a_goal_that_cannot_work(file, plain, said):
    [warning] = warnings_for(file, plain)
    assert said in warning


@pytest.mark.parametrize(
    "plain",
    [
        battle(),
        battle(turns=8),
        battle(at="G3", radius=2),
        battle(at="B3", side="blue"),
        battle(at="B3", turns=8),
        campaign({"side": "red", "hold": ["Luoyang"]}),
        campaign({"side": "blue", "hold": ["Luoyang"], "men": 500}),
    ],
)
def test_a_goal_that_can(file, plain):
    assert warnings_for(file, plain) == []


def test_a_variant_is_warned_only_of_its_own(file):
    variants = {"same": {"set": {"title": "Same"}}, "short": {"set": {"turns": 2}}}
    own, varied = warnings_for(file, battle(at="G3", turns=3) | {"variants": variants})
    assert "neither side" in own and "variants" not in own
    assert "variants.short" in varied and "lasts only 2" in varied


@pytest.mark.parametrize("name", ["siege", "cannae", "night-raid", "rise"])
def test_a_shipped_scenario_has_none(name):
    check_file(shipped_rules(), shipped_scenarios()[name], warnings := [])
    assert warnings == []


def test_the_command_prints_it_and_accepts_the_file(file):
    [warning] = warnings_for(file, battle(turns=9))
    said = CliRunner().invoke(app, ["check", str(file)])
    assert said.exit_code == 0 and f"warning: {warning}" in said.output
    [result] = json.loads(CliRunner().invoke(app, ["check", str(file), "--json"]).output)
    assert (result["ok"], result["problems"], result["warnings"]) == (True, [], [warning])
