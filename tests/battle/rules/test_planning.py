"""The computer's generals choose whole plans, from their own beliefs and the rules' numbers."""

from collections import Counter

import pytest
from support.battle_cases import Case, go, squad
from support.matches import begin, play

from tigertally.core.battle.mind.ai.commander import command
from tigertally.core.battle.mind.ai.ground import GroundReading
from tigertally.core.battle.mind.ai.situation import Situation
from tigertally.core.battle.protocol.events import Played
from tigertally.core.battle.protocol.orders import Command, Place
from tigertally.core.files.rules.loading import load_rules

RIVER = (
    """
@.......~~..........
........~~..........
a.......==.........v
........==..........
b.......~~.........w
"""
    + "........~~..........\n" * 6
)


def opening(scenario, *settings, side="red"):
    match = begin(scenario, red=None, blue=None, rules=load_rules(None, settings))
    return command(match.rules, match.game.headquarters(side))


def test_he_finds_the_ford_and_the_bank_from_which_to_close_it():
    case = Case(RIVER)
    ground = GroundReading(Situation(case.rules, case.game.headquarters("red")))
    crossing = ground.crossings((19, 3), (0, 3))[0]
    assert crossing.middle in [(x, y) for x in (8, 9) for y in (2, 3)]
    assert crossing.facing == "east"
    assert {x for x, _ in crossing.posts} == {7}


def test_in_a_wooded_defile_he_hides_his_men_with_orders_ready_for_the_drum():
    instructions, thinking = opening("maling")
    waiting = [each for each in instructions if isinstance(each, Command) and each.order.wait]
    assert thinking.plan.plan.kind == "ambush"
    assert len([each for each in instructions if isinstance(each, Place)]) >= 8
    assert len(waiting) >= 4
    assert {each.order.wait.until for each in waiting} == {"signal"}


@pytest.mark.parametrize(
    "setting", ["plans.ambush.intelligence=12", "tempers.steady.likes.ambush=-1000"]
)
def test_a_plan_beyond_his_wit_or_against_his_temper_is_not_weighed(setting):
    chosen = opening("maling", setting)[1].plan
    assert "ambush" not in dict(chosen.prospects)


def test_with_no_budget_he_looks_no_way_ahead():
    assert opening("maling", "planning.budget=0")[1].plan is None


def test_thinking_twice_gives_the_same_orders():
    match = play(begin("ford", 3), 3)
    staff = match.game.headquarters("blue")
    assert command(match.rules, staff) == command(match.rules, staff)


def test_a_change_of_plan_is_kept_with_its_turn_and_its_reason():
    reinforced = Case("@a" + "." * 25 + "v\n.\n.\n.b", b=squad(arrives=2))
    staff = reinforced.game.headquarters("red")
    first = command(reinforced.rules, staff)[1].plan
    staff.plans = [first]
    reinforced.run(6)
    second = command(reinforced.rules, reinforced.game.headquarters("red"))[1].plan
    assert (first.reason, first.basis.squads, second.basis.squads) == ("opening", 1, 2)
    assert second.round == 0 or second.reason == "reinforced"


def test_a_strictly_better_charge_is_the_one_that_is_played():
    better = (
        'cards.onset={title="Onset", text="", roles=["squad"], rounds=2, exertion=10, bonus=3,'
        ' test={component="body", means="action"}, success=[{does="charge", pace=200, shock=4}]}'
    )
    case = Case("@a.....v", better)
    case.order("a", go("H1", enemy=case.ids["v"])).run(8)
    played = Counter(event.card for event in case.all(Played, "a"))
    assert (played["onset"], played["charge"]) == (1, 0)


def test_mounted_shooters_ride_off_from_foot_who_come_at_them():
    picture = "." * 40 + "\n" + "." * 14 + "a......v"
    case = Case(picture, a=squad(troop="horse-bows"))
    case.order("v", go("O2", enemy=case.ids["a"])).run(20)
    assert not case["a"].foes
    assert case["a"].morale == 80
