"""Line, column, wedge, square and ring. Their numbers are tunable; their characters are not."""

import pytest
from support.battle_cases import BEST, WORST, Case, blow, card, squad

from tigertally.core.battle.formulas.units import pace_of
from tigertally.core.battle.protocol.events import Clash, Played

NOVICE, TRAINED, VETERAN = 0, 30, 60
AROUND = """
    .w.
    xav
"""


def strengths(formation, experience=TRAINED):
    """What a formation adds to attack, and takes from the enemy's: front, flank and rear."""
    case = Case(AROUND, a=squad(formation=formation, experience=experience))
    plain = Case(AROUND, a=squad(experience=experience))
    attack = [case.melee_value("a", foe) - plain.melee_value("a", foe) for foe in "vwx"]
    defence = [plain.melee_value(foe, "a") - case.melee_value(foe, "a") for foe in "vwx"]
    return attack, defence


def pace(formation, experience=TRAINED, on="."):
    case = Case("a", a=squad(formation=formation, experience=experience, on=on))
    return pace_of(case.rules, case.see("a"))


def test_a_line_is_strong_in_front_and_more_so_in_defence():
    attack, defence = strengths("line")
    assert defence[0] > attack[0] > max(attack[1:])
    assert defence[0] > max(defence[1:])


def test_a_line_depends_on_training():
    novice, veteran = strengths("line", NOVICE), strengths("line", VETERAN)
    assert veteran[0][0] > novice[0][0]
    assert veteran[1][0] > novice[1][0]
    assert pace("line", VETERAN) > pace("line", NOVICE)


def test_two_lines_are_mostly_deadlocked():
    line = squad(formation="line")
    case = Case("av", a=line, v=line)
    assert case.melee_value("a", "v") == case.melee_value("v", "a") < 0
    assert case.lay().last(Clash).outcome == "even"


@pytest.mark.parametrize(("goal", "moves"), [("C2", 1), ("C1", 1), ("B1", 0), ("A2", 0)])
def test_a_line_moves_only_forward_and_keeps_its_facing(goal, moves):
    case = Case("...\n.a.", a=squad(formation="line")).repeat(3, a=card("march", goal))
    assert (case.at("a"), case["a"].facing) == (goal if moves else "B2", "east")


@pytest.mark.parametrize(("formation", "stops"), [("line", "C1"), ("crowd", "F1")])
def test_a_lines_wings_bar_the_way_to_enemies(formation, stops):
    case = Case("a.....\n...v..", v=squad(formation=formation))
    case.rout("a").repeat(3, a=card("run", "F1"))
    assert case.at("a") == stops


def test_a_lines_wing_catches_a_squad_that_would_pass_a_crowd():
    picture = "a....\n.....\n..v.."
    assert Case(picture).repeat(4, a=card("march", "E1")).at("a") == "E1"
    case = Case(picture, v=squad(formation="line")).repeat(4, a=card("march", "E1"))
    assert case.at("a") == "B1"


def test_friends_may_stand_in_a_lines_wing():
    line = squad(formation="line")
    assert Case("a.\n.b", a=line, b=line).repeat(2, a=card("march", "B1")).at("a") == "B1"


@pytest.mark.parametrize(("experience", "rounds"), [(NOVICE, 4), (TRAINED, 2), (VETERAN, 1)])
def test_a_line_wheels_in_a_time_set_by_training(experience, rounds):
    line = squad(formation="line", experience=experience)
    case = Case("a", "formations.line.wheel=[3,1,0]", a=line)
    assert case.repeat(rounds - 1, a=card("wheel", facing="south"))["a"].facing == "east"
    assert case.lay(a=card("wheel", facing="south"))["a"].facing == "south"


def test_forming_takes_effect_when_its_time_is_over():
    case = Case("a").lay(a=card("form", formation="square", facing="north"))
    assert case["a"].formation == "crowd"
    assert (case.lay()["a"].formation, case["a"].facing) == ("square", "north")


def test_contact_spoils_a_change_of_formation_and_forbids_another():
    case = Case("a.v").lay(a=card("form", formation="square"), v=card("march", "A1")).lay()
    assert case.last(Played, "a").wasted == "engaged"
    case.repeat(3, a=card("form", formation="square")).repeat(3, a=card("wheel", facing="north"))
    assert (case["a"].formation, case["a"].facing) == ("crowd", "east")


def test_a_wedge_is_quick_and_best_in_front_where_it_defends_worse_than_a_line():
    attack, defence = strengths("wedge")
    assert attack[0] > max(attack[1:])
    assert strengths("line")[1][0] > defence[0] > max(defence[1:])
    assert pace("wedge") > pace("line")


def test_a_wedge_puts_the_blows_on_its_leader():
    formations = Case("a").rules.formations
    die = formations["line"].leader_share
    for formation, breath in (("wedge", 0), ("line", 2)):
        case = Case("av", v=squad(formation=formation)).force("a", melee=BEST)
        case.force("v", melee=WORST, hit=blow(leader=die)).lay()
        assert case["v"].men[0].breath == breath


def test_a_ring_defends_well_all_round_but_can_hardly_attack_and_cannot_move():
    attack, defence = strengths("ring")
    assert min(defence) == max(defence) > 0 > max(attack)
    assert Case("a.", a=squad(formation="ring")).repeat(3, a=card("march", "B1")).at("a") == "A1"


def test_a_ring_of_spears_meets_horse_alike_on_every_side():
    horse = squad(troop="horse", formation="column")
    units = {"v": horse, "x": squad(troop="horse", formation="column", facing="east")}
    case = Case("xav", a=squad(formation="ring", weapon="spear"), **units)
    assert case.melee_value("a", "x") == case.melee_value("a", "v")


def test_a_square_is_slow_and_fair_on_all_sides():
    attack, defence = strengths("square")
    assert len(set(attack)) == len(set(defence)) == 1
    assert 0 < pace("square") < pace("line")


def test_a_column_is_the_fastest_on_a_road_and_weak_in_a_fight():
    assert pace("column", on=":") > max(pace(name, on=":") for name in ("line", "wedge", "square"))
    assert pace("column", on=":") > pace("column")
    column, line = strengths("column"), strengths("line")
    assert column[0][0] < line[0][0]
    assert column[1][0] < line[1][0]
