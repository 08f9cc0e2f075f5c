from fractions import Fraction
from math import sqrt

import pytest
from support.bench import PACE, BenchStage
from support.stage import paddock

from tigertally.core import Command, Order
from tigertally.core.base.records import replace
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view import debrief_facts
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.rules.throws import throw
from tigertally.tui.battle.render.debrief import journey_line, luck_lines

RULES = load_rules(None, ["dice.zero_succeeds=false", "dice.criticals=false"])
RED, BLUE = (ev.Who(n, side, "squad", "spears", (n, 0)) for n, side in ((1, "red"), (2, "blue")))
GOOD, BAD = (6, 1), (1, 6)
POST = "post.earshot=3", "post.first_order=3", "post.arrival=100", f"{PACE}=50"


def roll(dice, value):
    return throw(RULES.dice, dice, (("test", value),))


def words(lines):
    return [" ".join("".join(text for text, _ in line).split()) for line in lines]


def test_luck_is_successes_against_the_exact_odds():
    events = [
        ev.Clash(0, RED, BLUE, roll(GOOD, 1), roll(BAD, 3), "won", None, 1, 0),
        ev.Clash(1, BLUE, RED, roll(GOOD, 3), roll(BAD, 0), "won", None, 1, 0),
        ev.Played(1, RED, "charge", roll(GOOD, -1), 0),
        ev.Played(1, RED, "march", roll(BAD, 0), 0),  # routine, so no matter of luck
        ev.Broke(2, RED, (roll(BAD, 2), roll(BAD, -3)), ()),
    ]
    assert debrief_facts.luck(RULES, events, "red") == [
        ("melee", 2, 1, Fraction(21 + 15, 36), Fraction(21 * 15 + 15 * 21, 1296)),
        ("cards", 1, 1, Fraction(10, 36), Fraction(10 * 26, 1296)),
        ("nerve", 2, 0, Fraction(26 + 3, 36), Fraction(26 * 10 + 3 * 33, 1296)),
        ("all", 5, 2, Fraction(75, 36), Fraction(1249, 1296)),
    ]
    blue = debrief_facts.luck(RULES, events, "blue")[-1]
    assert blue.deviations == pytest.approx((1 - 60 / 36) / sqrt(2 * 30 * 6 / 1296))


@pytest.mark.parametrize(
    ("throws", "verdict", "row"),
    [
        ([], "neither lucky nor unlucky", "all 0 0 0.0 +0.0"),
        ([GOOD, BAD], "neither lucky nor unlucky", "all 2 1 1.2 -0.2"),
        ([GOOD] * 4, "a little lucky", "all 4 4 2.3 +1.7"),  # the manual's example
        ([BAD] * 4, "remarkably unlucky", "all 4 0 2.3 -2.4"),
    ],
)
def test_the_luck_report_in_words(throws, verdict, row):
    view = BenchStage().session.view()._replace(rules=RULES)
    events = [ev.Played(0, RED, "charge", roll(dice, 1), 0) for dice in throws]
    lines = words(luck_lines(view, events))
    assert (lines[0], lines[5]) == (f"Han: {verdict}", row)


def test_belief_is_set_beside_truth():
    scenario = paddock()
    scenario["night"] = 1
    scenario["red"]["believes"] = [{"troop": "horse", "men": 20, "at": "L14"}]
    table = BenchStage(scenario, "light.night.sight=4").press("D", "y")
    assert "He knew of 0 of 2 enemies, and had 3 units wrong." in table.text
    assert "really not on the field" in table.line_with("thought at L14")
    assert "not known to him;" in table.line_with("really at S3")
    assert "not known to him;" in table.line_with("really at S11")
    assert "He knew of 0 of 3 enemies, and had 3 units wrong." in table.press("v").text
    assert "What Chu believed" in table.text


def test_a_god_is_never_wrong():
    table = BenchStage(difficulty="god").turns(2).press("D", "y")
    for turn in (3, 2, 1, 1):
        assert f"turn {turn} of 3" in table.text
        assert "He knew of 2 of 2 enemies, and had 0 units wrong." in table.text
        table.press("left")


def test_a_sighting_is_wrong_beyond_a_cell_or_about_a_melee():
    unit = replace(BenchStage().session.view().army()[0], cell=(2, 2))
    for change, error, wrong in (
        ({"cell": (3, 3)}, 1, False),
        ({"cell": (7, 2)}, 5, True),
        ({"foes": 1}, 0, True),
        ({"role": "stragglers"}, 0, True),
    ):
        belief = debrief_facts.UnitBelief(unit, replace(unit, **change))
        assert (belief.error, belief.wrong) == (error, wrong)


def orders_to_li_and_ma():
    """Li, at C3, is within earshot of A1. Ma, at A12, is ten cells of riding away."""
    scenario = paddock()
    scenario["red"]["squads"][2]["at"] = "A12"
    table = BenchStage(scenario, *POST, "time.turn_rounds=5", "time.round_seconds=12")
    table.match.bots.clear()
    ids = {each.name: id for id, each in table.session.view().briefing.army.items()}
    table.session.commit([Command((ids[name],), Order()) for name in ("Li", "Ma")], "round")
    return table


def journeys(table):
    head = table.record.head()
    return debrief_facts.journeys(table.record.look(head, "red"), table.record.events(head))


def test_every_order_has_its_journey():
    table = orders_to_li_and_ma()
    assert [each.arrived for each in journeys(table)] == [0, None]
    table.session.commit([], "turn")
    table.session.commit([], "turn")
    # Three rounds to write, and two to ride ten cells at five a round.
    assert [(each.entry.left, each.arrived) for each in journeys(table)] == [(0, 0), (3, 5)]
    table.press("D", "y", "r")
    assert "Li " in table.line_with("arrived at once")
    assert "Ma " in table.line_with("(the rider took 36 s to set out)")


def test_a_journey_tells_of_a_lost_rider_and_of_an_order_that_came_too_late():
    table = orders_to_li_and_ma()
    table.session.commit([], "round")
    table.session.commit([], "round")
    view = table.session.view()
    entry = view.staff.ledger[1]
    rider = ev.Who(entry.rider, "red", "courier", "rider", (0, 5))
    for event, told in (
        (ev.Gone(4, rider, "captured"), "rider captured at A6"),
        (ev.Delivered(4, RED, view.staff.knows.me, entry.serial, "in_melee"), "too late: in melee"),
        (ev.Delivered(4, RED, view.staff.knows.me, entry.serial, None), "48 s; he never knew"),
        (ev.Delivered(4, BLUE, BLUE.id, entry.serial, None), "still on its way"),
    ):
        assert told in words([journey_line(view, debrief_facts.journeys(view, [event])[1])])[0]
