"""Scenario and rule files as people really write them, and what they are told when they err."""

import codecs
import unicodedata

import msgspec
import pytest

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.scenario.schema import battle_map_of
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.battles import (
    check_scenario,
    load_scenario,
    shipped_battles,
    shipped_scenarios,
)
from tigertally.core.files.toml import reader

SCENARIO = """\
title = "鉅鹿"
turns = 20

[map]
ground = '''
..........
....T.....
..........
..........
'''

[red]
name = "楚"
home = "west"
commander = { name = "項羽", at = "A1" }
squads = [
    { name = "José", troop = "spears", men = 30, at = "B2", formation = "line" },
    { name = "Ying", troop = "bows", men = 20, at = "B4" },
]

[blue]
name = "Qin"
home = "east"
commander = { name = "Zhang", at = "J1" }

[[blue.squads]]
name = "Wang"
troop = "swords"
men = 25
at = "I3"

[[blue.figures]]
name = "Su"
troop = "warrior"
at = "I1"
profile = { body = 1 }
"""
RULES = """\
[post]
earshot = 7

[troops.spears]
title = "長矛 à pied"
pace = 13
formations = ["square", "line"]
"""
WAYS_OF_SAVING = {
    "a byte order mark": lambda s: codecs.BOM_UTF8 + s.encode(),
    "CRLF": lambda s: s.replace("\n", "\r\n").encode(),
    "CR": lambda s: s.replace("\n", "\r").encode(),
    "UTF-16 LE": lambda s: codecs.BOM_UTF16_LE + s.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda s: codecs.BOM_UTF16_BE + s.encode("utf-16-be"),
    "blank rows": lambda s: s.replace("\n", "\n \n\n").encode(),
    "indents and trailing spaces": lambda s: s.replace("\n", "  \n\t").encode(),
    "no last newline": lambda s: s.rstrip().encode(),
    "decomposed accents": lambda s: unicodedata.normalize("NFD", s).encode(),
    "capitals": lambda s: capitalised(s).encode(),
    "whole numbers with a point": lambda s: (
        s.replace("= 20", "= 20.0").replace("= 13", "= 13.0").encode()
    ),
}


def capitalised(content):
    for word in ("spears", "line", "west", "troop", "men", "title", "post", "red", "blue", "pace"):
        content = content.replace(word, word.upper())
    return content


@pytest.fixture
def write(tmp_path):
    def write(content, *changes):
        for old, new in changes:
            assert content.count(old) == 1, old
            content = content.replace(old, new)
        path = tmp_path / "file.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def read(path, variant=None):
    return load_scenario(load_rules(), str(path), variant)


def problems_of(load, *arguments):
    with pytest.raises(BadInput) as refusal:
        load(*arguments)
    return refusal.value.problems


def assert_told(problems, *expected):
    """Exactly these problems, each known by the fragments of its line."""
    for fragments in expected:
        assert any(all(part in line for part in fragments) for line in problems), problems
    assert len(problems) == len(expected), problems


@pytest.mark.parametrize("name", shipped_battles())
def test_every_shipped_scenario_is_sound_with_all_its_variants(name):
    source = reader.read(shipped_scenarios()[name])
    assert check_scenario(load_rules(), reader.parse(source), source) == read(name.upper())


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_a_scenario_reads_the_same_however_it_was_saved(write, way):
    scenario, clean = read(write(WAYS_OF_SAVING[way](SCENARIO))), read(write(SCENARIO))
    assert (scenario.title, scenario.red.squads[0].name) == ("鉅鹿", "José")
    assert battle_map_of(scenario.map) == battle_map_of(clean.map)
    assert msgspec.structs.replace(scenario, map=clean.map) == clean


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_a_rule_file_reads_the_same_however_it_was_saved(write, way):
    rules = load_rules(write(WAYS_OF_SAVING[way](RULES)))
    expected = msgspec.to_builtins(load_rules())
    expected["post"]["earshot"] = 7
    expected["troops"]["spears"] |= {
        "title": "長矛 à pied",
        "pace": 13,
        "formations": ("square", "line"),
    }
    assert msgspec.to_builtins(rules) == expected


# Each is the change that makes the fault, and what its line of the refusal must hold.
FAULTS = {
    "a misspelt key": (("turns =", "trns ="), (":2: trns", "did you mean 'turns'")),
    "a misspelt value": (('"east"', '"eats"'), (":23: blue.home", "did you mean 'east'")),
    "a misspelt troop": (('"swords"', '"sowrds"'), (":28: blue.squads.1.troop", "'swords'?")),
    "a misspelt table": (('commander = { name = "項', 'comander = { name = "項'),
                         (":15: red.comander", "did you mean 'commander'")),
    "a wrong type": (("men = 20", 'men = "20"'), (":18: red.squads.2.men", "a whole number")),
    "out of range": (("men = 25", "men = -1"), (":29: blue.squads.1.men", "from 1 to", "not -1")),
    "a missing key": (('name = "Qin"', "# no name"), (":21: blue", "'name' is missing")),
    "a ragged map": (("....T.....", "....T...."), ("map.ground", "row 2 has 9 cells", "10 wide")),
    "31 men": (("men = 30", "men = 31"), (":17: red.squads.1.men", "31 men", "at most 30")),
    "two squads on a cell": (('"B4"', '"B2"'), (":18: red.squads.2.at", "two squads on B2")),
    "dead at creation": (("body = 1", "body = -2, heart = -2, mind = -2"),
                         (":36: blue.figures.1.profile", "dead at creation")),
    "no cell": (('"J1"', '"1J"'), (":24: blue.commander.at", "is not a cell")),
}  # fmt: skip


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_reported_once_with_its_file_line_key_and_cause(write, fault):
    change, fragments = FAULTS[fault]
    path = write(SCENARIO, change)
    assert_told(problems_of(read, path), (str(path), *fragments))


def test_faults_of_spelling_type_range_shape_and_rule_are_all_reported_at_once(write):
    path = write(SCENARIO, *(change for change, _ in FAULTS.values()))
    assert_told(problems_of(read, path), *(fragments for _, fragments in FAULTS.values()))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (('troop = "swords"', "troop = 3"), "must be text"),
        (('at = "I3"', "at = [8, 2]"), "must be text"),
        (('name = "Wang"', 'name = " "'), "is empty"),
        (('name = "Wang"', 'name = "\\u001b[2J"'), "control character"),
        (('{ name = "Zhang", at = "J1" }', '"Zhang"'), "must be a table"),
        (("profile = { body = 1 }", "profile = { body = 1.5 }"), "must be a whole number"),
        (("turns = 20", "turns = true"), "must be a whole number, not true"),
        (("turns = 20", "turns = 20\nTurns = 30"), "is given twice"),
        (("turns = 20", "format = 2"), "newer than this version"),
        (("men = 25", "mne = 25"), "did you mean 'men'"),
        (('"I3"', '"K3"'), "off the map, which ends at J4"),
        (("....T.....", "....森....."), "'森' at E2"),
        (('"Qin"', "“Qin”"), "straight quotes"),
        (("men = 25", "men ＝ 25"), "full-width"),
    ],
)
def test_one_slip_brings_one_complaint(write, change, cause):
    assert_told(problems_of(read, write(SCENARIO, change)), (cause,))


def test_a_file_in_another_encoding_is_refused_rather_than_garbled(write):
    assert_told(problems_of(read, write(SCENARIO.encode("gb18030"))), (":1: ", "save", "UTF-8"))


def test_an_unknown_scenario_or_file_is_named(tmp_path):
    assert_told(problems_of(read, "frod"), ("did you mean 'ford'",))
    assert_told(problems_of(read, tmp_path / "none.toml"), ("none.toml", "no such file"))
    assert_told(problems_of(read, tmp_path), ("is a folder",))


def test_all_the_faults_of_a_rule_file_are_reported_at_once(write):
    path = write(
        "[morale]\nstrat = 70\nsteady = 101\n"
        '[troops.spears]\npace = "fast"\nweapon = "speer"\n'
        "[troops.swrods]\npace = 12\n"
        "[profiles]\nlife_base = 1.5\n"
    )
    assert_told(
        problems_of(load_rules, path),
        (f"{path}:2: morale.strat", "did you mean 'start'"),
        (":3: morale.steady", "from 0 to 100, not 101"),
        (":5: troops.spears.pace", "a whole number"),
        (":6: troops.spears.weapon", "did you mean 'spear'"),
        (":7: troops.swrods", "did you mean 'swords'"),
        (":10: profiles.life_base", "a whole number"),
    )


def test_settings_come_after_the_file_and_need_no_quotes(write):
    settings = ["post.earshot=9", "Dice.Criticals = TRUE", "dice.ties=Both", "morale.hits.2=7"]
    rules = load_rules(write(RULES), settings)
    assert (rules.post.earshot, rules.troops["spears"].pace, rules.morale.hits[1]) == (9, 13, 7)
    assert (rules.dice.criticals, rules.dice.ties) == (True, "both")


def test_changed_rules_leave_the_shipped_ones_alone(write):
    before = msgspec.to_builtins(load_rules(None, ["post.earshot=1"]))
    load_rules(write(RULES), ["morale.hits.2=7"])
    problems_of(load_rules, None, ["morale.hits.2=x", "troops.spears=3"])
    assert msgspec.to_builtins(load_rules(None, ["post.earshot=1"])) == before


def test_all_bad_settings_are_reported_at_once_with_the_files_faults(write):
    path = write("[post]\nearshot = -1\n")
    settings = ["morale.strat=70", "pace", "troops.speers.pace=9", "post.rider=ridder",
                "morale.hits.4=1", "dice.ties=7"]  # fmt: skip
    assert_told(
        problems_of(load_rules, path, settings),
        (f"{path}:2: post.earshot", "not -1"),
        ("--set", "morale.strat", "did you mean 'start'"),
        ("--set pace", "KEY=VALUE"),
        ("--set", "troops.speers", "did you mean 'spears'"),
        ("--set", "post.rider", "did you mean 'rider'"),
        ("--set morale.hits.4", "choose from 1, 2, 3"),
        ("--set", "dice.ties", "not 7"),
    )


@pytest.mark.parametrize(
    "key", ['"red.squads.josé.men"', "red.squads.1.men", 'red.squads."José".men']
)
def test_a_variant_changes_only_what_it_names(write, key):
    path = write(f'{SCENARIO}[variants.thin]\nremove = ["blue.figures.Su"]\nset = {{ {key} = 9 }}')
    plain, thin = read(path), read(path, "Thin")
    assert [squad.men for squad in plain.red.squads] == [30, 20]
    assert [squad.men for squad in thin.red.squads] == [9, 20]
    assert (len(plain.blue.figures), len(thin.blue.figures)) == (1, 0)
    assert_told(problems_of(read, path, "thni"), ("did you mean 'thin'",))


def test_the_faults_of_all_variants_are_reported_at_once_under_their_names(write):
    source = reader.read(
        write(
            f"{SCENARIO}[variants.big.set]\n"
            '"red.squads.Ying.men" = 31\n"red.squads.Yign.at" = "C4"\n"turns" = "many"\n'
            '[variants.lonely]\nremove = ["blue.commander"]\n'
        )
    )
    assert_told(
        problems_of(check_scenario, load_rules(), reader.parse(source), source),
        ("variants.big", "31 men"),
        ("variants.big", "did you mean 'Ying'"),
        ("variants.big", "turns", "a whole number"),
        ("variants.lonely", "needs a commander"),
    )


def test_a_misspelt_variant_does_not_hide_the_scenarios_own_faults(write):
    path = write(f"{SCENARIO}[variants.thin]\nremoev = []\n", ("men = 30", "men = 31"))
    assert_told(problems_of(read, path), ("31 men",), (":38: ", "did you mean 'remove'"))


A_SQUAD = '{ name = "Ying", troop = "bows", men = 20, at = "B4" },'
TOO_MUCH = {
    "bytes": (("turns = 20", "#" * (2 << 20)), "limit of 2 MB"),
    "columns": (("....T.....", "." * 201), "the limit is 200 each way"),
    "rows": (("....T.....\n", "..........\n" * 198), "the limit is 200 each way"),
    "squads": ((A_SQUAD, A_SQUAD * 300), "has 301 entries, but must have from 0 to 300"),
    "keys": (("men = 25", "\n".join(f"k{n} = 1" for n in range(20_000))), "the limit is 1000"),
    "nesting": (("turns = 20", "turns = " + "[" * 5000 + "]" * 5000), "nested more than 20"),
    "name": (('"Qin"', f'"{"秦" * 61}"'), "the limit is 60"),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_what_is_past_a_limit_is_refused_in_one_line_that_states_it(write, what):
    change, cause = TOO_MUCH[what]
    assert_told(problems_of(read, write(SCENARIO, change)), (cause,))


def test_a_flood_of_faults_is_cut_short_and_counted(write):
    crowd = "".join(f'{{ name = "{n}", troop = "bows", men = 0, at = "?" }},' for n in range(100))
    problems = problems_of(read, write(SCENARIO, (A_SQUAD, crowd)))
    assert len(problems) == 41
    assert problems[-1].endswith("and 160 more problems")
