"""Bows and crossbows: aiming, hasty shots, spanning, breath and ammunition."""

import pytest
from support.battle_cases import BEST, WORST, Case, blow, card, figure, squad

from tigertally.core.battle.protocol.events import Played, UnderShot
from tigertally.core.files.rules.loading import shipped_rules

AIM, SNAP = card("shoot", at="v"), card("snap", at="v")
BOWS, CROSSBOWS = squad(missile="bow"), squad(missile="crossbow")


def test_a_volley_costs_its_mark_breath_and_morale():
    case = Case("a...v", a=BOWS).force("a", card=(5, 3)).lay(a=AIM).repeat(2)
    assert (case.last(UnderShot).hits, case.last(UnderShot).dead) == (3 + 2, 0)
    assert (case["v"].breath, case["v"].morale) == (35, 75)


@pytest.mark.parametrize(("die", "dead"), [(4, 3), (5, 0)])
def test_a_few_hits_kill(die, dead):
    case = Case("a...v", a=BOWS).force("v", hit=blow(wound=die)).lay(a=AIM).repeat(2)
    assert len(case["v"].men) == 20 - dead


def test_shooting_is_body_perception_and_mechanical():
    profile = {"body": 1, "perception": 2, "action": 1, "kingdoms": {"mechanical": 1}}
    case = Case("a..v", "cards.shoot.bonus=0", a=figure(profile, missile="bow"), v=figure())
    assert case.value("a", "shoot", "v") == 4


@pytest.mark.parametrize(("experience", "rounds"), [(0, 3), (20, 2), (60, 1)])
def test_an_aimed_bow_shot_takes_longer_for_novices(experience, rounds):
    case = Case("a...v", a=squad(missile="bow", experience=experience)).force("a", card=BEST)
    assert case.lay(a=AIM).repeat(3).last(UnderShot).round == rounds


@pytest.mark.parametrize(("level", "rounds"), [(0, 3), (2, 2), (3, 1)])
def test_a_single_archer_aims_by_his_own_level(level, rounds):
    case = Case("a...v", a=figure(missile="bow", level=level), v=figure())
    assert case.lay(a=AIM).repeat(3).last(Played).round == rounds


@pytest.mark.parametrize(("agility", "shots"), [(10, 2), (1, 1)])
def test_hasty_bow_shots_come_at_once_and_several_together(agility, shots):
    case = Case("a...v", f"troops.men.agility={agility}", a=BOWS).force("a", card=(5, 3))
    case.lay(a=SNAP)
    assert case.last(UnderShot).hits == shots * (1 + 2)
    assert (case["a"].ammunition, case["a"].breath) == (40 - shots, 40 - 2 * shots)


def test_a_miss_spends_the_arrows_and_the_breath():
    case = Case("a...v", a=BOWS).force("a", card=WORST).lay(a=SNAP)
    assert (case["a"].ammunition, case["a"].breath, case["v"].morale) == (38, 36, 80)


def test_an_empty_quiver_ends_the_shooting():
    case = Case("a...v", "missiles.bow.ammunition=3", a=BOWS).repeat(4, a=SNAP)
    assert (len(case.all(Played)), case["a"].ammunition) == (2, 0)


def test_spent_archers_cannot_draw_but_a_spanned_crossbow_still_shoots():
    assert not Case("a...v", a=BOWS).set_breath("a", 0).lay(a=SNAP).all(Played)
    assert Case("a...v", a=CROSSBOWS).set_breath("a", 0).lay(a=SNAP).all(Played)


@pytest.mark.parametrize(("shot", "aiming"), [(AIM, 1), (SNAP, 0)])
def test_a_crossbow_shoots_once_sooner_if_hastily_then_takes_three_rounds_to_span(shot, aiming):
    case = Case("a...v", a=CROSSBOWS).force("a", card=BEST).repeat(2, a=shot)
    assert [each.round for each in case.all(UnderShot)] == [aiming]
    assert case.lay(a="span").lay()["a"].loaded == 0
    assert (case.lay()["a"].loaded, case["a"].breath) == (1, 40 - 1)
    assert case.lay(a=shot).lay().last(UnderShot).round == 5 + aiming


def test_a_repeater_shoots_several_times_a_round_until_it_is_empty():
    settings = "missiles.repeater.magazine=8", "missiles.repeater.hasty_shots=5"
    case = Case("a..v", *settings, a=squad(missile="repeater"))
    assert [case.lay(a=SNAP)["a"].loaded for _ in range(3)] == [3, 0, 0]
    assert len(case.all(Played)) == 2


def test_a_mark_that_walks_out_of_range_wastes_an_aimed_shot():
    case = Case("a.........v.", a=BOWS).lay(a=AIM, v=card("march", "L1")).repeat(2)
    assert case.last(Played, "a").wasted == "out-of-reach"


@pytest.mark.parametrize(
    ("picture", "position", "change"),
    [
        ("a.....v", {}, 0),
        ("a......v", {}, -1),
        ("a.v", {"v": squad(on="T")}, -2),
        ("a.v", {"v": squad(armour="heavy")}, -2),
        ("a.v", {"v": squad(facing="north")}, 1),
        ("a.v", {"height": "1"}, 1),
        ("a.v", {"dusk": 1}, -1),
        ("a.v", {"night": 1}, -2),
        ("a.bv", {}, -2),
    ],
)
def test_range_cover_armour_side_height_light_and_melee(picture, position, change):
    assert Case(picture, a=BOWS, **position).lay().value("a", "shoot", "v") == 1 + change


def test_a_crossbow_pierces_light_armour():
    assert Case("a.v", a=CROSSBOWS, v=squad(armour="light")).value("a", "shoot", "v") == 1


def test_how_bows_and_crossbows_compare():
    missiles = shipped_rules().missiles
    bow, great, crossbow = missiles["bow"], missiles["great-bow"], missiles["crossbow"]
    assert bow.range < crossbow.range < great.range
    assert bow.exertion > crossbow.exertion + crossbow.span_exertion > 0
    assert great.price < crossbow.price
    assert great.production < crossbow.production
    assert bow.skill[0] < crossbow.skill[0]
    assert bow.skill[2] > crossbow.skill[2]


def test_the_first_volley_on_a_squad_is_news_and_the_later_ones_are_not():
    case = Case("a...v", v=squad(missile="bow")).force("v", card=BEST)
    case.order("v", on_sight="shoot").run(12)
    logged = [note for note in case.view().staff.log if isinstance(note.event, UnderShot)]
    assert (len(case.all(UnderShot, "a")) > 1, len(logged)) == (True, 1)
