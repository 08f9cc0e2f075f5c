"""The manual's examples are run as they are printed, and its lists are held to the code's."""

import json
import re
import shlex
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from support.bench import printed
from support.made_up_games import MadeUpRunner, game

from tigertally import core
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.rules.rule_values import values_of
from tigertally.core.rules.cards import AnyEffect, CardRule
from tigertally.tui.cli import batch_runner

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.S | re.M)


def write_files(name, language):
    for block in blocks(name, language):
        if named := re.match(r"# (\S+\.\w+)\n", block):
            Path(named[1]).write_text(block, encoding="utf-8")


def commands(name):
    lines = [line for block in blocks(name, "sh") for line in block.splitlines()]
    return [shlex.split(line, comments=True)[1:] for line in lines]


def listed_under(heading):
    section = page("api").split(f"## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^\| `(\w+)", section, re.M)


def test_a_new_card_troop_and_formation_need_no_code():
    write_files("designing", "toml")
    (sim,) = [words for words in commands("designing") if words[0] == "sim"]
    census = json.loads(printed(*sim, "-n", 5, "-j", 1, "--json"))["summary"]["census"]
    assert census["cards"]["ground-pikes"] > 0
    assert census["formations"]["hedge"] > 0

    match = core.Match(core.load_scenario("lane.toml", rules="pikes.toml"), bots={"blue": "idle"})
    fighting = set()
    while not match.over:
        match.step()
        fighting |= {(u.troop, u.formation) for u in match.view("red").army() if u.foes}
    assert ("pikes", "hedge") in fighting


@pytest.mark.parametrize("name", ["designing", "api"])
def test_the_commands_run(name, monkeypatch):
    def play(trial, seed, dice):
        return game(seed, dice.random() < trial.scenario.red.squads[0].men / 28)

    if name == "designing":  # its meeting takes thousands of games
        monkeypatch.setattr(batch_runner, "GameRunner", lambda **_: MadeUpRunner(play))
    write_files(name, "toml")
    write_files(name, "python")
    for words in commands(name):
        few = ["-n", 40] * (words[0] in ("matters", "balance", "exploit"))
        assert words[0] == "play" or printed(*words, *few)


def test_the_python_examples_run(capsys):
    write_files("api", "python")
    for block in blocks("api", "python"):
        exec(block, {"__name__": "example"})
    match, batch, towns = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"(red|blue|None) [a-z]+ \d+ [0-9a-f]{16}", match)
    assert re.fullmatch(r"[\d.]+ \[\d+, \d+, \d+\]", batch)
    assert "'Xu'" in towns and towns.count(",") >= 1


def test_the_example_bot_gives_orders():
    write_files("api", "python")
    result = core.run_batch(core.load_scenario("lines"), 1, bots={"red": "nearest:Nearest"})
    assert result["games"][0]["sides"]["red"]["orders"] > 0


def test_the_api_page_lists_exactly_the_public_names():
    assert sorted(listed_under("Names")) == sorted(core.__all__)
    assert all(getattr(core, name) for name in core.__all__)
    assert set(listed_under("A match")) == {n for n in vars(core.Match) if not n.startswith("_")}
    view = core.Match(core.load_scenario("lines")).view("red")
    lords = core.Match(core.load_scenario("jieting")).view("red")
    assert sorted(listed_under("A campaign's orders")) == sorted(core.war.__all__)
    holders = (view, "A view"), (view.army()[0], "A unit"), (lords, "A campaign's view")
    for holder, heading in holders:
        assert listed_under(heading)
        assert [name for name in listed_under(heading) if not hasattr(holder, name)] == []


def test_the_table_of_effects_is_the_closed_set():
    table = page("designing").split("| `does` |")[1].split("\n\n")[0]
    rows = dict(re.findall(r"^\| `([\w-]+)` \|([^|]*)\|", table, re.M))
    assert {name: fields.strip() for name, fields in rows.items()} == {
        effect.__struct_config__.tag: ", ".join(
            f"`{field.name}`" if field.required else f"[`{field.name}`]"
            for field in msgspec.structs.fields(effect)
        )
        for effect in get_args(AnyEffect)
    }
    assert [
        name for name in CardRule.__struct_fields__ if f"`{name}`" not in page("designing")
    ] == []


@pytest.mark.parametrize("name", ["rules", "designing"])
def test_every_rule_key_that_is_named_exists(name):
    write_files("designing", "toml")
    rules = load_rules(Path("pikes.toml"))
    keys = {".".join(path[:n]) for path in values_of(rules) for n in range(2, len(path) + 1)}
    named = re.findall(rf"\b(?:{'|'.join(rules.__struct_fields__)})\.[a-z_.-]*[a-z]", page(name))
    assert named
    assert [key for key in named if key not in keys and not key.endswith(".md")] == []
