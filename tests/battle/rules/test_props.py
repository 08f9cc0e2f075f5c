"""Dogs, gates and the like: they never act, and harm only those who fail against them."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, figure, prop

from tigertally.core.battle.protocol.events import Played, Spotted

DOG = "props.dog.life=1", "props.dog.penalty=1", "props.dog.alarm=3", "props.dog.failure.1.level=3"
STOUT = {"body": 1, "mind": 1}


def yard(picture="av......w", kind="dog", **entry):
    return Case(picture, *DOG, a=figure(STOUT, **entry), v=prop(kind), w=figure())


def test_a_prop_never_acts():
    case = yard().repeat(3, v=card("strike", at="a"))
    assert (case.all(Played), case.pools("a")) == ([], (3, 2))


def test_a_prop_is_a_penalty_and_a_kingdom():
    assert yard().value("a", "strike", "v") == 1 + 0 - 1


def test_a_prop_is_removed_with_its_life():
    assert "v" not in yard().force("a", card=BEST).lay(a=card("strike", at="v"))


def test_failing_against_a_dog_is_a_bite():
    assert yard().force("a", card=WORST).lay(a=card("strike", at="v")).pools("a") == (2, 1)


def test_a_missed_shot_from_afar_is_not():
    case = yard("a..v....w", missile="bow").force("a", card=WORST).lay(a=card("snap", at="v"))
    assert case.pools("a")[0] == 3


@pytest.mark.parametrize(("picture", "barks"), [("a..v....w", True), ("a...v...w", False)])
def test_a_dog_gives_away_those_who_come_near(picture, barks):
    case = yard(picture).force("a", card=BEST).lay(a="sneak")
    assert bool(case.all(Spotted, "a")) == case.sees("w", "a") == barks


def test_a_gate_stops_a_figure():
    assert yard(kind="wicket").lay(a=card("step", "C1")).at("a") == "A1"
