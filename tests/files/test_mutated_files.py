"""Whatever is done to a file, it is either refused with a reason or can be played and saved."""

import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.matches import assert_sound, begin, built, play
from support.mutations import places

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.game.state import decode, encode
from tigertally.core.files.rules import loading
from tigertally.core.files.scenarios.battles import load_scenario
from tigertally.core.files.toml.changes import edited
from tigertally.core.files.toml.reader import Source

SCENARIO = """\
title = "A skirmish of all arms"
turns = 30
dusk = 3
objectives = [{ name = "the hill", at = "F3", radius = 1, turns = 9, camp = "blue" }]

[map]
ground = '''
....T.......
......=.....
............
......,...n.
............
'''
height = '''
............
....11......
....12......
............
............
'''

[red]
name = "Han"
home = "west"
plan = "attack"
commander = { name = "Zhang", at = "A3", riders = 2, level = 1 }
officers = [{ name = "Peng", at = "A5", order = { do = "attack", to = ["J4"] } }]
scouts = [{ name = "Yan", at = "B1", order = { do = "scout", to = ["H1"] } }]
believes = [{ troop = "spears", men = 20, at = "K1" }]
figures = [{ name = "Fan", troop = "warrior", at = "E5", profile = { body = 1 }, strength = 9 }]

[[red.squads]]
name = "Li"
troop = "spears"
men = 20
at = "E3"
morale = 40
experience = 10
intelligence = 6
named = [{ name = "Deng", strength = 9 }]
issue = [{ men = 3, weapon = "spear" }]
order = { do = "move", to = ["H3"], formation = "column", wait_turn = 1 }

[[red.squads]]
name = "Wu"
troop = "bows"
men = 10
at = "C2"
follows = "Li"

[[red.squads]]
name = "Ma"
troop = "horse"
men = 10
at = "C5"
under = "Peng"

[blue]
name = "Chu"
home = "east"
knows_ground = true
commander = { name = "Xiang", at = "L3" }
props = [{ kind = "gate", at = "J2" }]
figures = [{ name = "Bu", troop = "warrior", at = "G5", cards = ["fury"] }]
squads = [
    { name = "Ji", troop = "swords", men = 20, at = "F3", facing = "west", morale = 30 },
    { name = "Yu", troop = "crossbows", men = 10, at = "J4", temper = "rash" },
]
"""
QUICK = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
NUMBERS = st.sampled_from([0, 1, 2, -1, -12, 12, 25, 31, 60, 100, 200, 2000, 10_000, 1 << 70])
STRANGE = st.sampled_from([None, True, 1.5, float("nan"), "", "秦", "A1", [], [[]], {}, {"a": 1}])


@st.composite
def mutations(draw, plain):
    """Mostly a value of the same kind, since that is what gets past the reader and into play."""
    everything = list(places(plain))
    for _ in range(draw(st.integers(1, 2))):
        path, old = draw(st.sampled_from(list(places(plain))))
        alike = [value for _, value in everything if type(value) is type(old)] or [old]
        kin = [value for way, value in everything if way[-1] == path[-1]] or alike
        same = NUMBERS if type(old) is int else st.sampled_from(alike)
        value = draw(st.one_of(same, st.sampled_from(kin), STRANGE))
        plain = edited(plain, list(path), value, "")
    return plain


def assert_refused_or_playable(read):
    try:
        rules, scenario = read()
    except BadInput as refusal:
        assert refusal.problems
        assert "\ufffd" not in str(refusal)
        return
    difficulty = next(reversed(rules.difficulty))
    match = play(begin(scenario, 1, difficulty, "ai", "random", rules), 4, assert_sound)
    assert encode(decode(written := encode(match.game.state))) == written


def test_the_scenario_that_is_mutated_comes_to_blows():
    match = play(begin(built(tomllib.loads(SCENARIO))), 4, assert_sound)
    assert match.view("red").staff.first_melee is not None


@QUICK
@given(mutations(tomllib.loads(SCENARIO)))
def test_a_scenario_with_other_values(plain):
    assert_refused_or_playable(lambda: (loading.load_rules(), built(plain)))


@QUICK
@given(mutations(loading.shipped_plain()))
def test_rules_with_other_values(plain):
    def read():
        rules = loading.checked(plain, Source("rules", ""))
        return rules, built(tomllib.loads(SCENARIO), rules)

    assert_refused_or_playable(read)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("mutated") / "scenario.toml"


@QUICK
@given(st.integers(0, len(SCENARIO)), st.integers(0, 12), st.binary(max_size=3))
def test_a_scenario_with_stray_or_lost_bytes(path, at, lost, stray):
    path.write_bytes(SCENARIO.encode()[:at] + stray + SCENARIO.encode()[at + lost :])
    rules = loading.load_rules()
    assert_refused_or_playable(lambda: (rules, load_scenario(rules, str(path))))
