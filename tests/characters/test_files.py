"""Character files and the character command."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from support.bench import printed, run
from support.characters import RULES, man
from support.stage import paddock

from tigertally.core.base.errors import BadInput
from tigertally.core.files.characters import (
    check_character,
    load_character,
    save_character,
    shipped_characters,
)
from tigertally.core.files.scenarios.battles import checked
from tigertally.core.files.scenarios.characters import with_characters
from tigertally.core.files.toml.reader import Source
from tigertally.core.rules.profile import Profile

TATOUIN = shipped_characters()["tatouin"].read_text(encoding="utf-8")
MANUAL = (Path(__file__).parents[2] / "docs/officers.md").read_text(encoding="utf-8")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "him.toml"


def test_the_sheet_says_what_is_open_and_what_is_missing():
    sheet = json.loads(printed("character", "Tatouin", "--json"))
    actions = {action["name"]: action for action in sheet["actions"]}
    assert (actions["eat"]["open"], actions["eat"]["missing"]) == (True, [])
    assert not actions["rob-passer-by"]["open"]
    assert actions["fell-tree"]["missing"][0] == "Endurance Easy (5; he has 1)"
    assert sheet["tiers"]["physical"] == "Normal"


def test_every_ready_made_loads_and_survives_his_own_file(file):
    assert len(shipped_characters()) >= 11
    for name in shipped_characters():
        him = load_character(RULES, name)
        assert load_character(RULES, str(save_character(RULES, him, file, True))) == him
    assert load_character(RULES, "白起") == load_character(RULES, "Bai Qi")


def test_a_players_own_is_found_by_name_and_hides_no_other():
    new = man(name="Tatouin", psychic=1, mental=4, profile=Profile(heart=1))
    assert save_character(RULES, new).name == "tatouin-2.toml"
    assert load_character(RULES, "tatouin-2") == new
    assert "tatouin-2" in printed("character")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("might = 4", "might = 5", r"him.toml:\d+: attributes: add up to 26; the limit is 25"),
        ("agility = 8", "agility = 11", "attributes.agility: is 11; the limit is 10"),
        ("mental = 1", "mental = 0", "attributes.mental: must be from 1 to 25, not 0"),
        ("mental = 1\n", "", "'mental' is missing"),
        ("millet", "milet", "unknown item 'milet'; did you mean 'millet'"),
        ("millet = 3", "timber = 10", "weighs 50 kg, and he can carry 45"),
        ("coin = 40", "coin = -1", "coin: must be from 0"),
        ("coin = 40", "coin = 900", "worth 906; the limit is 300"),
        ("coin = 40", "reputation = 50", "reputation: must be earned in play"),
        ("dutiful", "dutyful", "did you mean 'dutiful'"),
        ("format = 1", "format = 2", "upgrade Tiger Tally"),
        ("[inventory]", "[profile]\nbody = -1\n[inventory]", "dead at creation"),
        ('"Tatouin"', '"Ta\\u001b[2J"', "control character"),
    ],
)
def test_an_illegal_file_is_refused_with_its_cause(file, old, new, cause):
    file.write_text(TATOUIN.replace(old, new), encoding="utf-8")
    ran = run("character", file, "--json")
    assert (ran.status, ran.out) == (2, "")
    assert re.search(cause, ran.err)


def test_a_file_reads_the_same_as_people_save_and_type_it(file):
    typed = TATOUIN.replace("might", "Might").replace("dutiful", "Dutiful")
    typed = typed.replace("[inventory]", '[Inventory]\n"Woodcutter\'s axe" = 1')
    file.write_text(typed, encoding="utf-8-sig", newline="\r\n")
    him = load_character(RULES, "tatouin")
    him.inventory["axe"] = 1
    assert load_character(RULES, str(file)) == him


def test_a_character_can_be_cast_in_a_scenario(file):
    file.write_text(TATOUIN, encoding="utf-8")
    plain, source = paddock(), Source(str(file.with_name("field.toml")), "")
    plain["red"]["commander"] = {"character": "bai-qi", "at": "A1", "temper": "rash"}
    plain["red"]["figures"] = [{"character": "him.toml", "troop": "warrior", "at": "B2"}]
    red = checked(RULES, with_characters(RULES, plain, source), source).red
    chief = red.commander
    assert (chief.name, chief.intelligence, chief.level, chief.temper) == ("Bai Qi", 18, 5, "rash")
    assert (red.figures[0].name, red.figures[0].strength) == ("Tatouin", 10)
    plain["red"]["commander"]["character"] = "bai-qu"
    with pytest.raises(BadInput, match=r"red\.commander\.character: .*did you mean 'bai-qi'"):
        with_characters(RULES, plain, source)


def test_the_manuals_file_is_legal():
    written = re.search(r"```toml\n(format.*?)```", MANUAL, re.S)[1]
    summary = check_character(RULES, tomllib.loads(written), Source("manual", written))
    assert summary.english == "a new character, Pu Yuan, of 25 points"
