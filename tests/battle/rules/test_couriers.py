"""Orders and news that travel by courier."""

import pytest
from support.battle_cases import Case, card, go, scout

from tigertally.core.base.grid import parse_cell
from tigertally.core.battle.protocol.events import Delivered, Gone, Intercepted, Sighted
from tigertally.core.battle.protocol.orders import Scout
from tigertally.core.battle.view import forecast

ROAD = "@" + "." * 20 + "a...."
# The commander is shut in by woods, and sees nothing of a.
BLIND = "@T" + "." * 19 + "a" + "." * 20 + "\nTT" + "." * 40


def mortal(picture, *settings, **units):
    return Case(picture, *settings, difficulty="mortal", **units)


def ledger(case):
    return [entry.progress for entry in case.view().staff.ledger]


def rider_of(case):
    """Plays on until the rider is in the saddle."""
    for _ in range(10):
        for unit in case.run(1).units("courier"):
            if unit.parent == case.ids["@"]:
                return unit
    raise AssertionError("no rider was sent")


def test_within_earshot_a_commander_is_obeyed_at_once():
    assert mortal("@..a.").order("a", go("E1")).run(1).at("a") == "E1"
    assert mortal("@...a.").order("a", go("F1")).run(1).at("a") == "E1"


def test_an_order_is_ridden_at_the_riders_pace_and_handed_over_from_the_next_cell():
    case = mortal(ROAD).order("a", go("Z1"))
    rider = rider_of(case)
    assert not case.run(3).all(Delivered)
    assert (len(case.run(1).all(Delivered)), rider.cell) == (1, parse_cell("U1"))
    assert (case.at("a"), case.run(1).at("a")) == ("V1", "W1")


def test_the_commander_learns_of_the_delivery_when_the_rider_is_back():
    case = mortal(BLIND).order("a", go("Z1"))
    rider_of(case)
    assert case.run(5).all(Delivered)
    assert (ledger(case), case.view().staff.riders) == (["riding"], 3)
    assert (ledger(case.run(6)), case.view().staff.riders) == (["delivered"], 4)


def test_without_a_rider_an_order_waits_on_the_desk():
    picture = ROAD + "\n" + ("." * 26 + "\n") * 12 + "." * 21 + "b...."
    case = mortal(picture, "post.riders=1", "post.bundle=3")
    case.order("a", go("Z1")).order("b", go("Z14")).run(8)
    assert ledger(case)[1] == "unsent"
    assert case.run(20).at("b") == "Z14"


@pytest.mark.parametrize(("die", "delivered"), [(69, 1), (70, 0)])
def test_a_courier_must_find_the_leader_among_his_men(die, delivered):
    case = mortal(ROAD).order("a", go("Z1"))
    assert len(case.force(rider_of(case), arrival=die).run(4).all(Delivered)) == delivered


def test_a_distant_squad_is_stale_on_its_commanders_map():
    case = mortal(BLIND).repeat(3, a=card("march", "Z1"))
    known = case.view().unit(case.ids["a"])
    assert (case.at("a"), known.cell, known.round) == ("Y1", parse_cell("V1"), 0)


def test_an_order_to_a_squad_that_is_gone_unreported_is_accepted_and_comes_back():
    case = mortal(BLIND + "\nb" + "." * 41)
    del case.world.units[case.ids["a"]], case.state.minds[case.ids["a"]]
    case.order("a", go("Z1"))
    trail = {rider.cell for _ in range(30) for rider in case.run(1).units("courier")}
    assert max(x for x, _ in trail) >= 20
    assert ledger(case) == ["undelivered"]


def test_a_rider_who_finds_his_squad_in_a_bout_waits_for_the_lull():
    case = mortal(BLIND.replace("a.", "av"), "bout.rounds=20").order("a", go("C1")).run(25)
    assert [(each.round, each.refusal) for each in case.all(Delivered, "a")] == [(20, None)]


@pytest.mark.parametrize(("quarter", "fate"), [(0, "captured"), (99, "killed")])
def test_a_courier_can_be_killed_or_taken_with_his_letter(quarter, fate):
    case = mortal(ROAD + "\n" + "." * 10 + "v" + "." * 15).order("a", go("Z1"))
    rider = rider_of(case)
    rider.cell = parse_cell("K1")
    rider.wait = 2
    case.force(rider, escape=99, quarter=quarter).run(10)
    assert (case.last(Gone).fate, case.at("a")) == (fate, "V1")
    assert [each.order.task for each in case.all(Intercepted)] == [go("Z1")] * (fate == "captured")


def test_a_leader_sends_a_dated_report_of_what_he_sees():
    case = mortal(BLIND.replace("a" + "." * 15, "a" + "." * 14 + "v")).run(3)
    assert case.ids["v"] not in [each.id for each in case.view().enemies()]
    (note,) = [
        note
        for note in case.run(10).view().staff.log
        if type(note.event) is Sighted and note.event.who.id == case.ids["v"]
    ]
    assert (note.source, note.event.round) == (case.ids["a"], 0)
    assert note.heard >= 20 // 3


def test_a_scout_brings_back_the_ground_and_the_enemy():
    picture = "@aT" + "." * 30 + "v\nTTT" + "." * 31
    case = mortal(picture, a=scout(), red={"knows_ground": False})
    assert case.view().map.tile(parse_cell("AG1")) == 0
    case.order("a", Scout((parse_cell("L1"),))).run(12)
    assert case.view().map.tile(parse_cell("AG1")) == ord(".")
    assert case.view().unit(case.ids["v"]).round < case.view().round


@pytest.mark.parametrize("cells", [5, 11, 21, 30])
def test_an_order_arrives_when_the_preview_says_if_nothing_goes_wrong(cells):
    case = mortal("@" + "." * (cells - 1) + "a..", "post.arrival=100")
    promised = forecast.delivery(case.view(), case.command("a")).due
    assert case.order("a").run(20).last(Delivered).round == promised
