"""A scenario's arrivals and events. A turn is five rounds."""

import pytest
from support.battle_cases import Case, faults, go, rules_with, scenario_of, squad

from tigertally.core.battle.protocol.events import Announced, Reinforced
from tigertally.core.battle.scenario.warnings import scenario_warnings

APART = "a" + "." * 18 + "v\n.\n.\nb" + "." * 18 + "w"


def messages(case, side):
    log = case.game.headquarters(side).log
    return [note.event.text for note in log if isinstance(note.event, Announced)]


def test_a_squad_comes_on_as_its_turn_opens_and_not_before():
    case = Case(APART, b=squad(arrives=3)).run(9)
    assert "b" not in case
    assert case.tally("red").men == 20
    assert case.run(2).at("b") == "A4"
    assert case.tally("red").men == 40
    news = [note.event for note in case.game.headquarters("red").log]
    assert [each.men for each in news if isinstance(each, Reinforced)] == [20]


def test_the_enemy_is_not_told_of_an_arrival():
    picture = "a" + "." * 35 + "v\n.\n.\nb"
    case = Case(picture, "light.day.sight=20", difficulty="mortal", b=squad(arrives=2)).run(7)
    staff = case.game.headquarters("blue")
    assert "b" in case
    assert case.ids["b"] not in staff.knows.contacts
    assert staff.briefing.arrivals == ()
    assert not any(isinstance(note.event, Reinforced) for note in staff.log)


def test_a_message_reaches_only_the_side_that_is_told():
    event = {"name": "word", "turn": 2, "message": "Hold on.", "tell": "red"}
    case = Case(APART, events=[event]).run(6)
    assert (messages(case, "red"), messages(case, "blue")) == (["Hold on."], [])


def test_a_place_entered_brings_on_squads_after_the_delay():
    event = {"name": "trap", "at": "D1", "radius": 0, "by": "red", "delay": 2, "side": "blue"}
    case = Case(APART, events=[event | {"arrive": ["w"]}]).run(20)
    assert "w" not in case
    case.order("a", go("D1")).run(14)  # there in turn 5, noticed as 6 opens, due in 8
    assert "w" not in case
    assert "w" in case.run(2)


def test_a_leader_lost_shakes_only_those_who_are_named():
    picture = APART + "\n.\n.\n.\n.\n.\n.\n.\n.\nc" + "." * 18 + "x"
    event = {"name": "fall", "lost": "v", "side": "blue", "morale": -20, "whom": ["x"]}
    case = Case(picture, "morale.witness=1", events=[event]).rout("v").run(6)
    assert (case["w"].morale, case["x"].morale) == (80, 60)


@pytest.mark.parametrize(("share", "light"), [(50, "night"), (51, "day")])
def test_a_share_of_men_gone_changes_the_light(share, light):
    event = {"name": "gloom", "side": "blue", "losses": share, "light": "night"}
    assert Case(APART, events=[event]).rout("v").run(6).world.light == light


def test_an_ally_changes_sides_with_all_his_men():
    event = {"name": "treason", "turn": 2, "side": "blue", "defect": ["w"]}
    case = Case(APART, events=[event], w=squad(men=17)).run(6)
    assert "w" not in case
    assert sorted(len(unit.men) for unit in case.units("squad", "red")) == [17, 20, 20]
    assert (19, 3) in [unit.cell for unit in case.units("squad", "red")]


def test_one_event_waits_for_another():
    events = [
        {"name": "storm", "after": "cloud", "delay": 1, "weather": "rain"},
        {"name": "cloud", "turn": 2},
    ]
    case = Case(APART, events=events).run(9)
    assert case.world.weather is None
    assert case.run(2).world.weather == "rain"


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ({"message": "Hm."}, "condition"),
        ({"turn": 2}, "effect"),
        ({"turn": 2, "weather": "rian"}, "rain"),
        ({"lost": "nobody", "light": "dusk"}, "nobody"),
        ({"after": "it", "light": "dusk"}, "itself"),
    ],
)
def test_an_event_that_cannot_work_is_refused_with_the_cause(event, cause):
    assert cause in faults(APART, events=[{"name": "it", **event}])


@pytest.mark.parametrize(("turn", "warned"), [(18, False), (19, True)])
def test_an_event_that_would_come_too_late_is_warned_of(turn, warned):
    event = {"name": "late", "turn": turn, "delay": 2, "light": "dusk"}
    warnings = scenario_warnings(rules_with(), scenario_of(APART, turns=20, events=[event]))
    assert [key for key, _ in warnings] == [("events", 0)] * warned
