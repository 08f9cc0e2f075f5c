"""Ways to win besides breaking an army and holding a place, and the computer's pursuit of them."""

import pytest
from support.battle_cases import Case, faults, go

from tigertally.core.battle.mind.ai.commander import take_command

APART = "@a" + "." * 22 + "v\n.\n.\n.b" + "." * 22 + "w"
GATE = {"name": "the gate", "at": "E1", "radius": 0}


def delay(place):
    goal = {"side": "red", "do": "delay", "place": "the gate", "turn": 2}
    return Case(APART, objectives=[place], goals=[goal])


def finish(case, rounds):
    for _ in range(rounds):
        if not case.world.verdict:
            case.run(1)
    verdict = case.world.verdict
    return verdict and (verdict.winner, verdict.ending)


def test_a_delay_is_won_as_its_last_turn_ends():
    case = delay(GATE)
    assert finish(case, 9) is None
    assert finish(case, 1) == ("red", "goal")


def test_a_delay_is_missed_if_the_enemy_gets_there():
    case = delay(GATE | {"at": "W1"}).order("v", go("W1"))
    assert finish(case, 15) is None
    assert case.world.goals[0].met is False


@pytest.mark.parametrize(("men", "result"), [(20, ("red", "goal")), (21, None)])
def test_enough_men_must_reach_the_place(men, result):
    goal = {"side": "red", "do": "reach", "place": "the gate", "men": men}
    case = Case(APART, objectives=[GATE], goals=[goal]).order("a", go("E1"))
    assert finish(case, 10) == result


def test_men_who_escape_leave_the_field_and_add_up():
    goal = {"side": "red", "do": "escape", "place": "the gate", "men": 40}
    case = Case(APART, objectives=[GATE], goals=[goal]).order("a", go("E1"))
    assert finish(case, 10) is None
    assert "a" not in case
    assert finish(case.order("b", go("E1")), 15) == ("red", "goal")


@pytest.mark.parametrize(
    ("do", "person", "winner"), [("take", "v", "red"), ("protect", "b", "blue")]
)
def test_a_person_taken_wins_and_a_ward_lost_loses(do, person, winner):
    case = Case(APART, goals=[{"side": "red", "do": do, "person": person}])
    assert finish(case.rout(person), 6) == (winner, "goal")


@pytest.mark.parametrize(("worth", "winner"), [(2, "blue"), (4, "red")])
def test_points_decide_when_time_runs_out(worth, winner):
    hill = {"name": "the hill", "at": "Y1", "radius": 0, "points": 3}
    goal = {"side": "red", "do": "protect", "person": "a", "points": worth}
    assert finish(Case(APART, objectives=[hill], goals=[goal], turns=2), 11) == (winner, "points")


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ({"do": "delay", "place": "the gate"}, "turn"),
        ({"do": "reach", "place": "the gate", "men": 41}, "40"),
        ({"do": "take", "person": "a"}, "'a'"),
    ],
)
def test_a_goal_that_cannot_work_is_refused_with_the_cause(goal, cause):
    assert cause in faults(APART, objectives=[GATE], goals=[{"side": "red", **goal}])


@pytest.mark.parametrize("do", ["escape", "reach"])
def test_the_computer_makes_for_a_goal_that_lies_away_from_the_enemy(do):
    place = {"name": "the pass", "at": "C15", "radius": 1}
    goal = {"side": "red", "do": do, "place": "the pass", "men": 20}
    case = Case(APART, objectives=[place], goals=[goal])
    for _ in range(8):
        if not case.world.verdict:
            case.game.give({"red": take_command(case.rules, case.game.headquarters("red"))})
            finish(case, 5)
    assert finish(case, 0) == ("red", "goal")
