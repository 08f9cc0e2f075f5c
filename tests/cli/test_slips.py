"""The slips that people make in a meeting, and the way out that each is shown."""

import pytest
from support.bench import rule_file, run

from tigertally.core.base.errors import unknown


def test_a_key_without_its_section_is_given_whole():
    assert "did you mean 'troops.rider.pace'" in run("rules", "--set", "rider.pace=100").err


@pytest.mark.parametrize(
    ("line", "advice"), [("criticals = True", "write true"), ("ties = die", 'write "die", in')]
)
def test_a_bare_word_is_shown_as_toml_wants_it(line, advice):
    rule_file(f"[dice]\n{line}\n")
    assert advice in run("check", "house.toml").err


def test_a_search_of_the_rules_that_finds_nothing_says_so():
    ran = run("rules", "moral.start")
    assert (ran.status, ran.out) == (2, "")
    assert "did you mean 'morale.start'" in ran.err


def test_another_word_for_a_thing_brings_the_list_and_a_slip_does_not():
    troops = "spears", "bows", "horse"
    assert str(unknown("troop", "archers", troops)).endswith("There are spears, bows, horse")
    assert str(unknown("troop", "spers", troops)).endswith("did you mean 'spears'?")
