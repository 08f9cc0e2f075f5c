"""Catapults: assembling, collapsing, shooting and packing."""

import pytest
from support.battle_cases import BEST, Case, card, go, prop, squad

from tigertally.core.battle.protocol.events import Collapsed, Played, UnderShot

CREW = squad(men=10, missile="catapult")


def assembled(picture="a.....v", *settings, **units):
    return Case(picture, *settings, **{"a": CREW} | units).lay(a="assemble").repeat(9)


def test_an_engine_takes_its_time_to_assemble_and_cannot_shoot_before():
    case = Case("a.....v", a=CREW).lay(a=card("shoot", at="v")).lay(a="span")
    assert not case.all(Played)
    assert case.lay(a="assemble").repeat(8)["a"].assembly == 10
    assert case.lay()["a"].assembly == 0


def test_it_is_spanned_then_shot_and_its_crew_counts_as_twenty():
    case = assembled("a.....v", "missiles.catapult.force=100", "missiles.catapult.skill=[0,0,0]")
    case.lay(a="span").repeat(2).lay(a=card("shoot", at="v")).repeat(2)
    assert (case.last(UnderShot).hits, case["a"].loaded) == (1 + 2, 0)


@pytest.mark.parametrize(("die", "rounds"), [(0, 5), (None, 10)])
def test_interrupted_assembly_collapses_and_needs_half_to_all_of_its_time(die, rounds):
    case = Case("a..v", a=CREW).force("a", collapse=die)
    case.lay(a="assemble").repeat(3, v=card("march", "A1"))
    assert case.last(Collapsed).rounds == case["a"].assembly == rounds


@pytest.mark.parametrize(("tool", "rounds"), [({}, 8), ({"tool": "packing-gear"}, 4)])
def test_it_moves_only_packed_and_tools_shorten_the_packing(tool, rounds):
    case = assembled(a=squad(men=10, missile="catapult", **tool))
    assert case.lay(a=card("march", "B1")).at("a") == "A1"
    assert case.lay(a="pack").repeat(rounds - 1, a=card("march", "B1")).at("a") == "A1"
    assert case.lay(a=card("march", "B1")).at("a") == "B1"


def test_an_assembled_engine_is_not_carried_along_by_a_melee():
    case = assembled("a.v.", "melee.push_margin=1").force("a", melee=BEST)
    assert case.lay(v=card("march", "A1")).at("a") == "A1"


def test_a_stone_does_its_full_damage_to_a_gate():
    settings = "props.gate.life=12", "missiles.catapult.damage=8"
    case = assembled("a.....v", *settings, v=prop("gate")).force("a", card=BEST)
    case.lay(a="span").repeat(2).lay(a=card("shoot", at="v")).repeat(2)
    assert case.pools("v")[0] == 12 - 2


@pytest.mark.parametrize(("place", "collapses"), [("A5", True), ("A1", False)])
def test_sending_a_crew_elsewhere_breaks_off_its_assembly(place, collapses):
    case = Case("a" + "." * 12 + "v", a=CREW).run(3).order("a", go(place)).run(3)
    assert bool(case.all(Collapsed)) == collapses
    assert (case.at("a") != "A1") == collapses
