"""The commander's own hand. He has +3 in Heart and Desire, +1 in the rest, 3 life and 3 breath."""

import pytest
from support.battle_cases import BEST, WORST, Case, fight, go, squad, standing

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.mind.ai import own_hand
from tigertally.core.battle.mind.ai.situation import Situation
from tigertally.core.battle.mind.leader_notes import LeaderNotes
from tigertally.core.battle.protocol.events import Challenged, Commanded, MindRead
from tigertally.core.battle.protocol.sightings import Verdict
from tigertally.core.seat.codec import pack


def shaken(picture="@.av", **units):
    case = Case(picture, **units)
    case["a"].morale = 40
    return case


def logged(case, kind, side="red"):
    return [note.event for note in case.view(side).staff.log if type(note.event) is kind]


@pytest.mark.parametrize(("picture", "morale"), [("@..av", 40 + 4 + 3), ("@...av", 40)])
def test_steadying_restores_morale_within_earshot(picture, morale):
    case = shaken(picture).name("@", "steady").run(1)
    assert (case["a"].morale, case.pools("@")) == (morale, (3, 2))


def test_it_makes_nobody_more_than_steady():
    case = shaken().force("@", command=BEST)
    case["a"].morale = 50
    assert case.name("@", "steady").run(1)["a"].morale == 55


@pytest.mark.parametrize(("picture", "life"), [("@.av", 2), ("@.a....v", 3)])
def test_a_failure_wounds_him_if_the_enemy_is_near(picture, life):
    case = shaken(picture).force("@", command=WORST).name("@", "steady").run(1)
    assert (case["a"].morale, case.pools("@")[0]) == (40, life)


def test_it_can_cost_him_his_life_and_the_battle():
    case = shaken().force("@", command=WORST)
    for _ in range(3):
        case.name("@", "steady").run(5)
    assert case.world.verdict == Verdict("blue", "broken")


def test_cards_cost_breath_which_a_turn_without_one_restores():
    case = Case("@.av")
    for _ in range(3):
        case.name("@", "read").run(5)
    with pytest.raises(BadInput, match="too little breath"):
        case.name("@", "read")
    assert case.run(5).pools("@")[1] == 1 + 1


def test_a_strong_commander_gets_his_breath_back_as_he_goes():
    case = Case("..av", red={"commander": {"name": "@", "at": "A1", "strength": 10}})
    assert case.name("@", "read").run(5).pools("@")[1] == 3 - 1 + 1


def test_he_lays_one_only_as_a_turn_opens_and_only_for_himself():
    with pytest.raises(BadInput, match="only as a turn opens"):
        Case("@.av").run(1).name("@", "read")
    case = Case("@.av").name("@", "read").name("@", "steady").run(5)
    assert [event.card for event in case.all(Commanded)] == ["steady"]


def test_leading_gives_a_squad_two_in_melee_for_twenty_rounds():
    case = Case("@.av").force("a", melee=WORST).force("v", melee=WORST)
    case.name("@", "lead", "a").run(19)
    assert case.melee_value("a", "v") == 1 + 2
    assert case.run(1).melee_value("a", "v") == 1
    with pytest.raises(BadInput, match="within 3 cells"):
        Case("@...av").name("@", "lead", "a")


def test_reading_shows_him_alone_the_temper_the_goal_and_the_face_down_card():
    marching = squad(order={"do": "move", "to": ["K14"]})
    case = fight("@.av......w", v=standing("feint", temper="rash"), w=marching, difficulty="mortal")
    case.run(5).name("@", "read").run(5)
    found = [(each.temper, each.card, each.goal) for each in logged(case, MindRead)]
    assert found[0] == ("rash", "feint", None)
    assert logged(case, MindRead, "blue") == logged(case, Commanded, "blue") == []
    early = fight("@.av......w", w=marching).name("@", "read").run(5)
    assert (None, (10, 13)) in [(each.card, each.goal) for each in logged(early, MindRead)]


def test_a_false_signal_halts_a_squad_that_cannot_hear_its_commander():
    marching = squad(order={"do": "move", "to": ["K12"]})
    case = Case("@a........v", v=marching).name("@", "false-signal", "v").run(5 + 1)
    assert case.at("v") == "K1"
    assert case.run(1).at("v") == "K2"
    case = Case("@a........v&", v=marching).name("@", "false-signal", "v").run(2)
    assert case.at("v") == "K3"


def test_it_looses_a_squad_that_waits_for_a_drum():
    waiting = squad(order={"do": "move", "to": ["K12"], "wait_signal": 1})
    assert Case("@a........v", v=waiting).name("@", "false-signal", "v").run(2).at("v") == "K3"


def test_a_champion_fights_in_a_lull_and_both_squads_feel_it():
    case = fight("@.av", a=standing("stand"), v=standing("stand"))
    with pytest.raises(BadInput, match="nobody"):
        case.run(5).name("@", "champion", "v")
    case.run(5).name("@", "champion", "v").run(1)
    duel = case.last(Challenged)
    assert (duel.name, duel.roll.margin, duel.foe_roll.margin) == ("a", 1 + 2, 1)
    assert (case["a"].morale, case["v"].morale, case.pools("v")[0]) == (86, 74, 2 - 1)


@pytest.mark.parametrize(("his", "life", "wasted"), [("steady", 2, "foiled"), ("read", 3, None)])
def test_marking_him_wounds_and_foils_only_a_commander_who_shows_himself(his, life, wasted):
    case = shaken("@.av.&").force("&", command=(4, 3))
    case.name("@", his).name("&", "mark", "@").run(1)
    assert (case.pools("@")[0], case.last(Commanded, "@").wasted) == (life, wasted)
    assert case["a"].morale == 40


def test_the_higher_margin_is_not_foiled():
    case = shaken("@.av.&").force("@", command=BEST)
    case.name("@", "steady").name("&", "mark", "@").run(1)
    assert case["a"].morale == 40 + 4 + (5 + 3 - 1)


def test_a_secret_card_leaves_no_trace_with_the_enemy():
    def known(*card):
        case = Case("@.av.&", difficulty="mortal")
        return pack((case.name("&", *card) if card else case).run(5).view().staff)

    assert known("read") == known()


def best_card(case):
    situation = Situation(case.rules, case.view().staff)
    return max(own_hand.options(situation, situation.me), key=lambda each: each.worth).card.name


def test_each_card_is_the_best_somewhere():
    weak = "melee.hit_scale=700"
    assert best_card(shaken().run(5)) == "lead"
    failing = Case("@.av", weak)
    failing["a"].morale = 35
    assert best_card(failing.run(5)) == "steady"
    assert best_card(fight("@.av", weak).run(5)) == "read"
    assert best_card(fight("@.av", weak, a=squad(strength=20, level=2)).run(10)) == "champion"
    flanker = squad(order={"do": "move", "to": ["D3"]})
    assert best_card(Case("@.av........w", weak, w=flanker).run(5)) == "false-signal"
    rival = Case("@.av.&", weak).run(10)
    rival.view().staff.leaders[rival.ids["&"]] = LeaderNotes(["lead"] * 6)
    assert best_card(rival) == "mark"


def test_a_commander_runs_from_a_free_enemy_to_the_side_of_a_friend():
    case = Case("a..@..v").order("a", go("A1")).run(3)
    assert case.at("@") in ("B1", "B2")
