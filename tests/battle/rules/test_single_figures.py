"""Single figures: life and breath, moving, striking and spending Energies."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, figure

from tigertally.core.battle.protocol.events import Played

STOUT = {"body": 1, "mind": 1, "desire": 1}  # life 3, breath 3, attack +2
STRIKE = card("strike", at="v")


def pair(picture="av", *settings, a=None, v=STOUT, **entry):
    return Case(picture, *settings, a=figure(a, **entry), v=figure(v))


def test_pools_start_full_from_components_and_means():
    assert pair().pools("a") == (1, 2)
    assert pair().pools("v") == (3, 3)


@pytest.mark.parametrize(
    ("level", "life", "breath"),
    [(1, 0, 1), (2, 1, 0), (3, 1, 1), (4, 0, 2), (5, 1, 2), (6, 2, 0), (7, 2, 1), (8, 2, 2)],
)
def test_the_eight_damage_levels(level, life, breath):
    case = pair("av", f"weapons.stick.damage={level}").force("a", card=BEST).lay(a=STRIKE)
    assert case.pools("v") == (3 - life, 3 - breath)


@pytest.mark.parametrize(
    ("level", "power", "life", "breath"), [(2, 1, 1, 1), (2, 2, 1, 2), (5, 1, 2, 0), (7, 2, 2, 2)]
)
def test_power_raises_the_level_but_never_spares_life(level, power, life, breath):
    case = pair("av", f"weapons.stick.damage={level}", a={"power": 2})
    case.lay(a=card("strike", at="v", power=power))
    assert (case.pools("v"), case.pools("a")) == ((3 - life, 3 - breath), (1, 2 - power))


def test_energy_that_he_lacks_or_that_the_card_does_not_take_is_not_spent():
    assert pair().lay(a=card("strike", at="v", power=1)).pools("a") == (1, 2)
    case = pair("a..v", a={"power": 1}).lay(a=card("step", "B1", power=1))
    assert (case.at("a"), case.pools("a")) == ("B1", (1, 2))


def test_only_the_higher_margin_wounds():
    case = pair(a=STOUT).force("a", card=(4, 3)).lay(a=STRIKE, v=card("strike", at="a"))
    assert (case.pools("a")[0], case.pools("v")[0]) == (3, 2)
    assert case.last(Played, "v").wasted == "parried"


def test_when_both_fail_nobody_is_hurt():
    case = pair(a=STOUT).force("a", card=WORST).force("v", card=(1, 4))
    case.lay(a=STRIKE, v=card("strike", at="a"))
    assert case.pools("a") == case.pools("v") == (3, 3)


def test_a_man_who_is_doing_something_else_does_not_parry():
    assert pair().force("v", card=BEST).lay(a=STRIKE, v="pass").pools("v")[0] == 2


def test_figures_side_by_side_fight_only_if_they_choose_and_may_walk_away():
    case = pair(".av").lay().lay(a=card("step", "A1"))
    assert (case.at("a"), case.pools("a"), case.pools("v")) == ("A1", (1, 2), (3, 3))


@pytest.mark.parametrize("resistance", [-1, 0, 2])
def test_resistance_is_a_penalty_on_the_attacker(resistance):
    target = {"resistance": resistance}
    assert pair(v=target).value("a", "strike", "v") == 1 - resistance
    assert pair("av", "figures.resistance_defends=false", v=target).value("a", "strike", "v") == 1


def test_the_attacker_uses_his_score_in_the_targets_kingdom():
    beast = {"kingdom": "animal"}
    assert pair(v=beast).value("a", "strike", "v") == 0
    assert pair(a={"kingdoms": {"animal": 2}}, v=beast).value("a", "strike", "v") == 2


def test_the_instrument_picks_the_component():
    case = pair("av", "weapons.stick.component=heart", a={"heart": 2, "body": -1})
    assert case.value("a", "strike", "v") == 2 + 1


@pytest.mark.parametrize(("picture", "penalty"), [("av", 0), ("wav", -1), (".x.\nwav", -2)])
def test_being_outnumbered(picture, penalty):
    case = Case(picture, **{name: figure() for name in "avwx" if name in picture})
    assert case.value("a", "strike", "v") == 1 + penalty


def test_an_attack_of_the_heart_takes_breath_and_no_life():
    case = pair("av", "cards.daunt.success.1.level=4").lay(a=card("daunt", at="v"))
    assert case.pools("v") == (3, 1)


def test_a_failure_has_its_own_effect():
    case = pair().force("a", card=WORST).lay(a=card("daunt", at="v"))
    assert (case.pools("a"), case.pools("v")) == ((1, 1), (3, 3))


def test_without_breath_he_must_pass_and_passing_restores_a_point():
    case = pair().set_breath("a", 0).lay(a=STRIKE)
    assert (case.last(Played, "a").card, case.pools("a")) == ("pass", (1, 1))
    assert case.repeat(3, a="pass").pools("a") == (1, 2)


@pytest.mark.parametrize(
    ("desire", "on", "breaths"),
    [(1, "true", [2, 4, 5]), (-1, "true", [0, 1, 1, 2]), (1, "false", [1, 2])],
)
def test_desire_sets_recovery_and_the_listless_still_recover(desire, on, breaths):
    case = pair("av", f"figures.desire_recovers={on}", a={"desire": desire, "perception": 2})
    case.set_breath("a", 0)
    assert [case.lay(a="pass").pools("a")[1] for _ in breaths] == breaths


def test_wounds_do_not_heal_by_themselves():
    assert pair().lay(a=STRIKE).repeat(5, v="pass").pools("v")[0] == 2


@pytest.mark.parametrize(
    ("profile", "breath", "setting", "cells"),
    [
        ({}, 2, "action_moves=true", 2),
        ({}, 1, "action_moves=true", 1),
        ({"action": 1}, 3, "action_moves=true", 4),
        ({"action": 1}, 3, "action_moves=false", 3),
        ({"action": -1}, 1, "action_moves=true", 1),
        ({}, 2, "movement=margin", 2 + 3),
        ({"body": 1}, 2, "movement=margin", 2 + 4),
        ({"action": 1}, 3, "movement=die", 5 + 1),
    ],
)
def test_how_far_a_figure_moves_and_walking_is_free(profile, breath, setting, cells):
    case = pair("a.........v", f"figures.{setting}", a=profile).set_breath("a", breath)
    case.force("a", card=(5, 3)).lay(a=card("step", "J1"))
    assert (case["a"].cell, case.pools("a")[1]) == ((cells, 0), breath)


def test_a_man_winded_before_his_moment_cannot_move():
    case = pair("..av", "cards.daunt.success.1.level=4").force("v", card=BEST)
    assert case.lay(a=card("step", "A1"), v=card("daunt", at="a")).at("a") == "C1"


def test_the_movement_test_is_body_perception_and_his_own_kingdom():
    profile = {"body": 1, "perception": 1, "kingdom": "animal", "kingdoms": {"animal": 2}}
    assert pair(a=profile).value("a", "step") == 4


@pytest.mark.parametrize(
    ("perception", "on", "hit"), [(1, "true", 1), (0, "true", 0), (1, "false", 0)]
)
def test_perception_lengthens_a_shot(perception, on, hit):
    case = pair(
        "a...........v", f"figures.perception_reaches={on}", a={"perception": perception},
        missile="bow",
    )  # fmt: skip
    assert case.force("a", card=BEST).lay(a=card("snap", at="v")).pools("v")[0] == 3 - hit


def test_perception_does_not_lengthen_a_blow():
    assert pair("a.v", a={"perception": 2}).lay(a=STRIKE).last(Played).wasted == "out-of-reach"
