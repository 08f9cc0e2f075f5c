"""The commands, through the program's own entry point."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest
import tomli_w
from support.stage import Stage, paddock
from support.terminal import PATIENCE, TALLY
from typer.main import get_command

from tigertally.core.base import compiled
from tigertally.tui import cli
from tigertally.tui.cli import screens
from tigertally.tui.cli.commands import app

SQUADS_A_SIDE = {"small": 5, "medium": 9, "large": 16, "huge": 30}
GROUNDS = "mixed", "plain", "hills", "woods", "river"


class Ran(NamedTuple):
    status: int
    out: str
    err: str
    stage: Stage | None

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """A command that would open the screen opens a Stage. Any other exception fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.setattr(screens, "need_a_terminal", lambda: None)

    def run(*args):
        stages = []
        monkeypatch.setattr(screens, "show", lambda ascii, *pages: stages.append(Stage(*pages)))
        monkeypatch.setattr(sys, "argv", ["tigertally", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return Ran(ended.value.code or 0, *capsys.readouterr(), next(iter(stages), None))

    return run


def commands(command, *path):
    below = getattr(command, "commands", {})
    return [path, *(each for name in below for each in commands(below[name], *path, name))]


@pytest.mark.parametrize("path", commands(get_command(app)), ids=" ".join)
def test_every_help_has_an_example(run, path):
    ran = run(*path, "--help")
    assert ran.status == 0
    assert re.search(" ".join(["Example: tigertally", *path]), ran.out)


def test_the_version_is_the_projects(run):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    version, engine = project["project"]["version"], compiled.engine.replace("stale", "plain")
    assert run("--version")[:2] == (0, f"tigertally {version} ({engine} engine)\n")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play frod", ["frod", "ford"]),
        ("play missing.toml", ["missing.toml"]),
        ("play .", ["."]),
        ("play", ["SCENARIO"]),
        ("play ford --difficulty wizzard", ["wizzard", "wizard"]),
        ("play ford --side bleu", ["bleu", "blue"]),
        ("play ford --seed -1", ["--seed"]),
        ("play ford --seed many", ["--seed"]),
        ("play ford --variant none", ["none"]),
        ("play ford --set dice.critcals=true", ["critcals", "criticals"]),
        ("play ford --set dice.criticals", ["dice.criticals"]),
        ("play ford --rules missing.toml", ["missing.toml"]),
        ("play ford --save .", ["is a folder"]),
        ("play quick:hugee", ["hugee", "huge"]),
        ("play quick:small:rivr", ["rivr", "river"]),
        ("paly ford", ["paly", "play"]),
        ("resume", ["no saved game"]),
        ("resume missing.tally", ["missing.tally"]),
        ("inspect missing.tally --json", ["missing.tally"]),
        ("inspect .", ["."]),
        ("odds three", ["VALUE", "integer"]),
        ("odds 1 --against", ["--against"]),
        ("odds 1000", ["VALUE", "100"]),
        ("odds 1 --agianst 2", ["--agianst"]),
        ("check missing.toml", ["missing.toml"]),
        ("check", ["FILE"]),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(run, command, words, tmp_path):
    ran = run(*command.split())
    assert (ran.status, ran.out, ran.stage) == (2, "", None)
    assert all(word in ran.err for word in words), ran.err
    assert not list(tmp_path.iterdir())


def test_without_a_terminal_play_says_so_and_saves_nothing(tmp_path):
    command = *TALLY, "play", "ford", "--save", tmp_path / "game.tally"
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (2, "")
    assert "needs a terminal" in done.stderr
    assert "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


def test_play_opens_on_the_map_as_red_and_mortal_unless_told(run):
    usual = run("play", "ford").stage
    assert (usual.top.view.side, "Mortal" in usual.lines[0]) == ("red", True)
    told = run("play", "ford", "--side", "Blue", "--difficulty", "SAINT").stage
    assert (told.top.view.side, "Saint" in told.lines[0]) == ("blue", True)


def test_inspect_follows_a_game_and_the_seed_fixes_its_hash(run):
    games = {
        name: run("play", "ford", "--seed", name[0], "--save", name) for name in ("1a", "1b", "2")
    }
    assert run("inspect", "1a", "--json").json["turn"] == 1
    for ran in games.values():
        ran.stage.press("space")
    first, same, other = (run("inspect", name, "--json").json for name in games)
    assert {"format", "scenario", "turn", "over", "hash"} <= set(first)
    assert (first["scenario"], first["turn"], first["over"]) == ("ford", 2, False)
    assert first["hash"] == same["hash"] != other["hash"]
    games["2"].stage.press("X", "y")
    assert run("inspect", "2", "--json").json["over"] is True
    assert re.search(r"turn +2\n", run("inspect", "1a").out)


def test_resume_takes_the_last_game_or_the_one_named(run):
    run("play", "ford", "--save", "first").stage.press("space")
    run("play", "duel")
    assert "The Duel" in run("resume").stage.lines[0]
    assert re.search("The Ford .* Turn 2 ", run("resume", "first").stage.lines[0])


def test_a_finished_game_resumes_at_its_result(run):
    run("play", "duel").stage.press("X", "y")
    assert "Defeat" in run("resume").stage.text


def test_a_new_game_replaces_a_save_only_when_told(run):
    ford = run("play", "ford", "--save", "game").stage.press("space")
    ford.top.session.match.save.close()  # as the end of its process would
    refused = run("play", "duel", "--save", "game")
    assert (refused.status, "--overwrite" in refused.err) == (2, True)
    assert run("inspect", "game", "--json").json["turn"] == 2
    run("play", "duel", "--save", "game", "--overwrite")
    assert run("inspect", "game", "--json").json["scenario"] == "duel"


@pytest.mark.parametrize("command", ["resume", "inspect"])
@pytest.mark.parametrize(
    "content", [b"", b"a letter home\n" * 99, b"SQLite format 3\0" + b"7" * 999]
)
def test_a_file_that_is_no_save_is_refused_and_left_alone(run, command, content):
    Path("other").write_bytes(content)
    ran = run(command, "other")
    assert (ran.status, "other" in ran.err) == (2, True)
    assert Path("other").read_bytes() == content


def test_every_listed_scenario_passes_check(run):
    listed = run("scenarios", "--json").json
    assert {"ford", "meeting"} <= {each["name"] for each in listed}
    table = run("scenarios").out
    for each in listed:
        assert set(each) == {"name", "kind", "title", "path"}
        assert each["kind"] in ("battle", "campaign")
        assert each["title"] in table
    checked = run("check", *(each["path"] for each in listed), "--json").json
    assert [each["ok"] for each in checked] == [True] * len(listed)


def test_check_reports_every_bad_file_and_passes_the_good(run):
    plain = paddock()
    Path("good.toml").write_text(tomli_w.dumps(plain))
    plain["red"]["squads"][0]["troop"] = "spaers"
    Path("typo.toml").write_text(tomli_w.dumps(plain))
    Path("broken.toml").write_text("title = 'x'\n[map\n")
    Path("house.toml").write_text("[dice]\ncriticals = true\n")
    ran = run("check", "typo.toml", "good.toml", "broken.toml", "house.toml")
    assert ran.status == 2
    assert re.search(r"typo\.toml.*spaers.*spears", ran.err)
    assert re.search(r"broken\.toml.*2", ran.err)
    assert re.findall(r"(\w+)\.toml: ok", ran.out) == ["good", "house"]
    as_json = run("check", "typo.toml", "good.toml", "--json")
    assert [each["ok"] for each in json.loads(as_json.out)] == [False, True]


@pytest.mark.parametrize(
    ("value", "in_36"),
    list(zip(range(-5, 7), (0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36), strict=True)),
)
def test_the_odds_of_a_test(run, value, in_36):
    assert run("odds", value, "--json").json == {"success": in_36 / 36}
    assert f" {in_36} in 36" in run("odds", value).out


@pytest.mark.parametrize(
    ("value", "against", "in_1296"),
    [(0, 0, (400, 400, 55, 441)), (1, 1, (490, 490, 91, 225)), ("+3", 1, (816, 291, 99, 90))],
)
def test_the_odds_of_a_duel(run, value, against, in_1296):
    odds = run("odds", value, "--against", against, "--json").json
    assert [odds[name] for name in ("wins", "loses", "ties", "both_fail")] == [
        count / 1296 for count in in_1296
    ]


def test_a_duel_of_negative_values(run):
    odds = run("odds", -5, "--against", -1, "--json").json
    assert (odds["wins"], odds["loses"], odds["both_fail"]) == (0, 10 / 36, 26 / 36)


def test_the_odds_follow_a_changed_rule(run):
    odds = run("odds", 0, "--set", "dice.zero_succeeds=true", "--json").json
    assert odds["success"] == 21 / 36


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("size", SQUADS_A_SIDE)
def test_a_quick_battle_of_every_size_and_ground_opens_and_plays(run, size, ground):
    stage = run("play", f"quick:{size}:{ground}:3", "--difficulty", "god").stage
    view = stage.top.view
    for units in (view.army(), view.enemies()):
        assert sum(unit.role == "squad" for unit in units) == SQUADS_A_SIDE[size]
    assert "Turn 1 round 2" in stage.press(",").lines[0]


def test_a_quick_battles_seed_fixes_its_field(run):
    def ground(name, *more):
        return run("play", name, "--difficulty", "god", *more).stage.top.view.map.data

    assert ground("quick:small:4") == ground("quick:small", "--seed", 4) != ground("quick:small:5")
