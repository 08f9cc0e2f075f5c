"""The guessing game of a lull: the cards, their odds, and how leaders and the AI choose."""

from collections import Counter
from itertools import product

import pytest
from support.battle_cases import BEST, WORST, Case, fight, squad, standing
from support.matches import built

from tigertally.core.base.records import replace
from tigertally.core.battle.formulas.bout_odds import ALL, BoutOdds
from tigertally.core.battle.mind.ai import lulls
from tigertally.core.battle.mind.ai.commander import command
from tigertally.core.battle.mind.ai.outbox import Outbox
from tigertally.core.battle.mind.ai.situation import Situation
from tigertally.core.battle.mind.leader_notes import LeaderNotes
from tigertally.core.battle.mind.lull import choose_for_lull, lull_hand
from tigertally.core.battle.protocol.events import BrokeOff, Showdown
from tigertally.core.battle.protocol.orders import Command, Order, Play
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.battles import read_scenario
from tigertally.core.rules.odds import THROWS
from tigertally.core.seat.codec import pack

CIRCLE = [
    ("press", "give-ground"),
    ("give-ground", "stand"),
    ("stand", "feint"),
    ("feint", "press"),
]


def turned_over(mine, theirs, picture="....av....", *settings, dice=((3, 3), (3, 3)), **more):
    """Both have 60 morale once they have had their lull."""
    units = {"a": standing(mine), "v": standing(theirs)} | more
    case = fight(picture, *settings, **units).run(10)
    case["a"].morale = case["v"].morale = 58
    return case.force("a", showdown=dice[0]).force("v", showdown=dice[1]).run(5)


@pytest.mark.parametrize(("winner", "loser"), CIRCLE)
def test_each_card_beats_the_next(winner, loser):
    event = turned_over(winner, loser).last(Showdown)
    assert (event.card, event.won) == (winner, True)
    assert (event.roll.margin, event.foe_roll.margin) == (1 + 2, 1 - 1)


def test_press_costs_breath_and_an_outguessed_enemy_morale_and_ground():
    case = turned_over("press", "give-ground")
    assert (case["a"].breath, case["a"].stance) == (40 - 10, "driving")
    assert (case["v"].morale, case.at("v"), case.at("a")) == (60 - 4 - 3, "G1", "E1")


def test_giving_ground_restores_morale_and_a_rash_enemy_follows():
    case = turned_over("give-ground", "stand", v=standing("stand", temper="rash"))
    assert (case["a"].morale, case["v"].morale) == (60 + 5, 60 - 4)
    assert (case.at("a"), case.at("v")) == ("D1", "E1")


def test_a_feint_disorders_those_who_press_and_fools_its_own_men_if_they_stand():
    case = turned_over("feint", "press")
    assert (case["v"].disorder > 0, case["v"].morale) == (True, 60 - 4 - 3)
    case = turned_over("feint", "stand")
    assert (case["a"].morale, case["v"].stance) == (60 - 4 - 2, "firm")


def test_the_dice_can_beat_a_right_guess():
    case = turned_over("feint", "press", dice=(WORST, BEST))
    assert (case.last(Showdown).card, case["a"].morale) == ("press", 60 - 3 - 2)


def test_equal_margins_win_nothing():
    case = turned_over("press", "stand")
    assert not case.last(Showdown).won
    assert (case["a"].stance, case["v"].stance) == ("overreached", None)


def test_higher_ground_decides_between_cards_of_which_neither_beats_the_other():
    case = turned_over("press", "stand", height="....1.....")
    assert (case.last(Showdown).card, case.last(Showdown).won) == ("press", True)


def test_breaking_off_gets_clear_unless_they_press_or_there_is_no_room():
    case = turned_over("break-off", "stand")
    assert (case.at("a"), case["a"].foes, case["v"].wait) == ("B1", (), 5 - 1)
    assert turned_over("break-off", "press")["a"].stance == "turned"
    assert not turned_over("break-off", "stand", "...~av....").all(BrokeOff)


def test_a_bouts_stance_ends_with_the_fight():
    case = turned_over("stand", "feint")
    case.rout("v").run(3)
    assert case["a"].stance != "firm"


@pytest.mark.parametrize(
    ("wit", "cells", "bonus"), [(20, 5, 2), (10, 5, 1), (3, 5, -1), (20, 6, 0)]
)
def test_a_commanders_wits_count_for_squads_near_him(wit, cells, bonus):
    red = {"commander": {"name": "@", "at": f"E{1 + cells}", "intelligence": wit}}
    event = turned_over("stand", "feint", red=red).last(Showdown)
    assert event.roll.value == 1 + 2 + bonus


@pytest.mark.parametrize(("mine", "theirs"), [("press", "feint"), ("stand", "press")])
def test_the_odds_shown_are_the_outcomes_over_all_throws(mine, theirs):
    case = turned_over(mine, theirs, height="....1.....", a=standing(mine, experience=60))
    event = case.last(Showdown)
    values = event.roll.value, event.foe_roll.value
    ours, other = values if event.who.side == "red" else values[::-1]
    margins = [(a - b + ours, c - d + other) for (a, b), (c, d) in product(THROWS, THROWS)]
    before = fight("....av....", height="....1.....", a=squad(experience=60)).run(10)
    prospect = BoutOdds(before.rules, before.see("a"), before.see("v")).prospect(mine, theirs)
    assert prospect.wins == sum(a > max(0, b) for a, b in margins)
    assert prospect.loses == sum(b > max(0, a) for a, b in margins) < ALL


def test_a_face_down_card_shows_nowhere_on_the_enemys_map():
    def known(card):
        return pack(fight(a=standing("stand"), v=standing(card)).run(14).view().staff)

    assert known("press") == known("feint")


def choices(temper, foe_card=None, wit=0):
    case = fight("av", f"bout.wit={wit}", a=squad(temper=temper)).run(10)
    mind, me = case.state.minds[case.ids["a"]], case.see("a")
    mind.foe_card = foe_card
    lulls = (replace(me, until=until) for until in range(200))
    return Counter(choose_for_lull(case.rules, mind, each, case.see("v")) for each in lulls)


def test_left_alone_a_leader_mixes_his_cards_by_his_temper():
    assert choices("rash").most_common(1)[0][0] == "press"
    assert choices("cautious").most_common(1)[0][0] == "stand"
    assert set(choices("steady")) == {winner for winner, _ in CIRCLE}


def test_a_clever_leader_answers_the_card_that_he_last_met():
    assert set(choices("rash", "stand", wit=20)) == {"give-ground"}


def test_a_named_card_is_for_one_lull_and_a_standing_choice_for_all():
    def laid(**manner):
        case = fight(a=standing("stand"), v=standing("stand")).run(10)
        case.name("a", "press", **manner).run(20)
        return [{event.card, event.foe_card} for event in case.all(Showdown)]

    assert laid() == [{"press", "stand"}, {"stand"}]
    assert laid(on_lull="press") == [{"press", "stand"}] * 2


@pytest.mark.parametrize(("answer", "habit"), CIRCLE)
def test_the_computer_punishes_a_habit(answer, habit):
    case = fight(".@av", "melee.hit_scale=700").run(10)
    staff = case.view().staff
    staff.leaders[case.ids["v"]] = LeaderNotes([habit] * 6, face_down=habit, read=9)
    tasks = [each.order.task for each in command(case.rules, staff)[0] if type(each) is Command]
    assert answer in [task.card.name for task in tasks if type(task) is Play]


@pytest.mark.parametrize(
    ("laid", "standing"),
    [
        (["stand"] * 4, "give-ground"),
        (["stand"] * 4 + ["break-off"] * 4, "give-ground"),
        (["stand"] * 3, None),
        (["stand"] * 4 + ["press"] * 2, None),
    ],
)
def test_its_riders_carry_the_answer_to_a_whole_armys_habit(laid, standing):
    case = fight(".@av").run(1)
    staff = case.view().staff
    staff.leaders.update({nth: LeaderNotes([card]) for nth, card in enumerate(laid, 1)})
    outbox = Outbox(Situation(case.rules, staff))
    outbox.insist(case.view().unit(case.ids["a"]), Order())
    assert [each.order.on_lull for each in outbox.instructions] == [standing]


def test_by_the_shipped_numbers_each_card_is_the_best_answer_somewhere():
    def best(mine, theirs, card):
        rules = load_rules()
        case = Case("av", a=squad(troop=mine, men=24), v=squad(troop=theirs, men=24)).run(1)
        me, foe = case.see("a"), case.see("v")
        worth = lulls.worths(BoutOdds(rules, me, foe), lull_hand(rules, me), {card: 1})
        return max(worth, key=worth.get)

    assert [best("spears", "spears", loser) for _, loser in CIRCLE] == [each for each, _ in CIRCLE]
    assert best("bows", "horse", "stand") == "break-off"


def test_a_standing_choice_is_read_in_any_letter_case():
    plain, _ = read_scenario("drill")
    del plain["variants"]
    plain["red"]["squads"][0]["order"]["on_lull"] = "Give-GROUND"
    assert built(plain).red.squads[0].order.on_lull == "give-ground"
