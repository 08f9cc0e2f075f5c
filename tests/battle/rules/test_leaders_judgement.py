"""What a leader does for himself when his order no longer fits what he sees."""

import pytest
from support.battle_cases import Case, fight, go, squad

OPEN = "\n".join(["." * 30] * 4)
LINE = squad(formation="line")


@pytest.mark.parametrize(("formation", "kept"), [("wedge", False), ("square", True)])
def test_a_wedge_that_has_met_a_front_is_given_up_in_the_lull(formation, kept):
    order = {"do": "hold", "formation": formation, "on_lull": "stand"}
    case = fight("av", a=squad(formation=formation, order=order)).run(15)
    assert case["a"].formation == (formation if kept else "crowd")


def test_the_formation_of_an_attack_does_not_stop_a_squad_from_facing_all_round():
    case = fight(f"{OPEN}\n....wav\n{OPEN}", a=LINE, w=squad(facing="east"))
    mind = case.state.minds[case.ids["a"]]
    attack = case.command("a", go("G5", enemy=case.ids["v"]), formation="line").order
    mind.adopt(case.see("a"), attack, 0, from_chief=True)
    assert case.rules.formations[case.run(15)["a"].formation].all_round


def test_a_line_told_to_charge_on_sight_marches_past_one_whom_it_cannot_charge():
    picture = f"......v{'.' * 23}\n{'~' * 30}\n{OPEN}\na{'.' * 29}"
    case = Case(picture, a=LINE).order("a", go("P7"), on_sight="charge")
    assert case.run(20).at("a") == "P7"


def test_shooters_sent_at_a_far_enemy_stop_for_one_in_their_way():
    picture = f"{OPEN}\na....v{'.' * 22}w\n{OPEN}"
    case = Case(picture, a=squad(troop="bows"))
    case.order("a", go("AC5", enemy=case.ids["w"])).run(6)
    assert case["a"].cell[0] < 4
    assert case["a"].ammunition < case.rules.missiles["bow"].ammunition


def test_a_way_round_a_flank_is_dropped_when_the_enemy_is_free_and_at_hand():
    case = Case(f"{OPEN}\n...a..v\n{OPEN}")
    case.order("a", go("H9", "G5", enemy=case.ids["v"])).run(3)
    assert case["a"].foes == (case.ids["v"],)
