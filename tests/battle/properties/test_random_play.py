"""Any legal orders at all: no crash, no battle without end, and no man made or mislaid."""

import pytest
from support.matches import DIFFICULTIES, assert_sound, begin, play

from tigertally.core.battle.game.state import decode, encode
from tigertally.core.files.scenarios.battles import shipped_battles

PAIRINGS = (("random", "random"), ("random", "ai"), ("rush", "random"), ("ai", "random"))
SCENARIOS = [name for name in shipped_battles() if name != "grand"]


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_random_play_comes_to_a_sound_end(scenario, difficulty):
    seed = SCENARIOS.index(scenario) + DIFFICULTIES.index(difficulty)
    match = begin(scenario, seed, difficulty, *PAIRINGS[seed % len(PAIRINGS)])
    while not match.over:
        match.commit({})
        assert_sound(match)
    assert match.view("red").outcome.verdict == match.view("blue").outcome.verdict
    written = encode(match.game.state)
    assert encode(decode(written)) == written


@pytest.mark.parametrize(("difficulty", "blue"), [("mortal", "ai"), ("god", "random")])
def test_random_play_opens_a_grand_battle_soundly(difficulty, blue):
    match = play(begin("grand", 1, difficulty, "random", blue), 2, assert_sound)
    assert match.game.turn == 3


@pytest.mark.parametrize("theft", ["a man", "experience"])
def test_the_count_notices_what_goes_missing(theft):
    match = begin("lines")
    unit = next(unit for unit in match.game.world.units.values() if unit.role == "squad")
    if theft == "a man":
        unit.breath -= unit.men.pop().breath
    else:
        unit.experience -= 1
    with pytest.raises(AssertionError):
        assert_sound(match)
