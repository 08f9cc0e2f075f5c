"""What a character may be at creation, and how a designer classes him."""

import pytest
from support.battle_cases import Case, faults, figure

from tigertally.core.battle.formulas.bar_messages import why_target_barred
from tigertally.core.files.rules.loading import shipped_rules
from tigertally.core.rules.profile import Profile, classify


def refused(profile, **entry):
    return faults("a.v", a=figure(profile, **entry), v=figure())


def test_the_example_warrior():
    case = Case("av", a=figure({"body": 1, "mind": -1, "action": 1, "perception": -1}), v=figure())
    assert case.pools("a") == (1, 2)
    assert (case.value("a", "strike", "v"), case.value("a", "step")) == (3, 1)
    assert case["a"].figure.profile == case.rules.troops["warrior"].profile


@pytest.mark.parametrize(
    "profile",
    [
        {},
        {"body": 2, "mind": -2},
        {"body": 1, "instincts": 1, "heart": 1, "mind": 1},
        {"power": 2, "kingdoms": {"human": 3, "animal": 2}},
    ],
)
def test_legal_builds(profile):
    assert refused(profile) == ""


@pytest.mark.parametrize(
    ("profile", "reason"),
    [
        ({"body": 3}, "body is 3"),
        ({"action": -3, "desire": 2}, "action is -3"),
        ({"power": 3}, "power is 3"),
        ({"speed": -1}, "speed is -1"),
        ({"kingdoms": {"animal": 3}}, "animal is 3"),
        ({"kingdoms": {"human": 4}}, "human is 4"),
        ({"kingdoms": {"human": 0}}, "human is 0"),
        ({"kingdom": "fairy"}, "unknown Kingdom"),
        ({"body": 1, "heart": 1, "mind": 1, "action": 1, "desire": 1}, "at most 4"),
        ({"body": -1}, "dead at creation"),
        ({"action": -1, "desire": -1}, "unable ever to act"),
    ],
)
def test_builds_that_are_refused(profile, reason):
    assert reason in refused(profile)


def test_a_new_kingdom_can_be_invented():
    units = {"a": figure({"kingdom": "fairy"}), "v": figure()}
    case = Case("av", 'kingdoms.fairy={title="Fairy"}', **units)
    assert (case.value("a", "step"), case.value("v", "strike", "a")) == (1, 0)


def test_only_humans_use_a_sword():
    assert "cannot use a sword" in refused({"kingdom": "animal"}, weapon="sword")


def test_a_kingdom_can_be_proof_against_a_component():
    case = Case("av", a=figure(), v=figure({"kingdom": "mineral"}))
    assert "Heart cannot touch" in str(
        why_target_barred(case.rules, "daunt", case.see("a"), case.see("v"))
    )
    assert why_target_barred(case.rules, "strike", case.see("a"), case.see("v")) is None


@pytest.mark.parametrize(
    ("profile", "classes"),
    [
        (Profile(), ("average", "null", "none")),
        (Profile(body=1, mind=-1, action=1, perception=-1), ("average", "accentuated", "none")),
        (Profile(body=1, heart=1), ("strong", "attenuated", "components")),
        (Profile(desire=-1), ("weak", "attenuated", "means")),
        (Profile(body=2, action=-1, desire=1), ("strong", "accentuated", "means")),
    ],
)
def test_classification(profile, classes):
    assert classify(shipped_rules().profiles, profile) == classes
