"""Long orders, their triggers and their answers, as leaders carry them out."""

from support.battle_cases import BEST, Case, card, go, officer, scout, squad

from tigertally.core.base.grid import distance, parse_cell
from tigertally.core.battle.protocol.cards import Card
from tigertally.core.battle.protocol.events import Arrived, Clash, Engaged, Played
from tigertally.core.battle.protocol.orders import Drum, Follow, Hold, Lead, Play, Scout, Trigger
from tigertally.core.battle.view import forecast


def test_an_order_lasts_through_its_waypoints_to_a_final_facing_and_formation():
    case = Case("a").order("a", go("F1", "F6"), facing="west", formation="square")
    trail = [case.run(1).at("a") for _ in range(20)]
    assert "E1" in trail
    assert (trail[-1], case["a"].facing, case["a"].formation) == ("F6", "west", "square")
    assert any(type(note.event) is Arrived for note in case.view().staff.log)


def test_one_order_moves_several_squads_abreast():
    case = Case("a\n.\nb").order("ab", go("E1")).run(4)
    assert (case.at("a"), case.at("b")) == ("E1", "E3")


def test_a_long_order_can_be_cancelled_in_any_round():
    assert Case("a").order("a", go("J1")).run(2).order("a", Hold()).run(5).at("a") == "C1"


def test_the_previewed_route_is_the_one_marched():
    case = Case("a.~...\n..~...\n......")
    order = case.command("a", go("F1")).order
    route = forecast.march(case.view(), case.see("a"), order).route
    case.order("a", order.task)
    trail = dict.fromkeys([(0, 0), *(case.run(1)["a"].cell for _ in range(10))])
    assert list(trail)[1:] == route


def test_full_squads_go_round_each_other():
    case = Case("a.b..", a=squad(men=30), b=squad(men=30)).order("a", go("E1")).run(10)
    assert (case.at("a"), case.at("b")) == ("E1", "C1")


def test_squads_queue_through_a_ford():
    case = Case("a..~....\nb..=....\nc..~....\n~~~~~~~~").order("abc", go("G1")).run(25)
    assert [case[name].cell[0] >= 5 for name in "abc"] == [True] * 3


def test_an_order_with_no_way_keeps_its_goal_and_says_why():
    case = Case("a.~..\n~~~..").order("a", go("E1")).run(6)
    status = case.view().staff.statuses[case.ids["a"]]
    assert (status.pause, status.done, status.order.task) == ("no-way", False, go("E1"))


def test_moving_into_the_enemy_is_the_attack():
    assert Case("a....v").order("a", go("F1")).run(4).all(Engaged, "a")


def test_a_squad_in_a_bout_takes_no_orders_but_the_reserve_does():
    case = Case(".av\n...\n...\n..b").run(1)
    case.order("a", go("A1")).order("b", go("C1", enemy=case.ids["v"])).run(4)
    assert [entry.progress for entry in case.view().staff.ledger] == ["unsent", "delivered"]
    assert set(case["v"].foes) == {case.ids["a"], case.ids["b"]}


def test_a_named_card_is_laid_next_and_the_march_goes_on():
    case = Case("a").order("a", go("J1")).run(1).order("a", Play(Card("brace"))).run(2)
    assert [each.card for each in case.all(Played, "a")] == ["march", "brace", "march"]


def test_an_order_waits_for_its_turn():
    case = Case("a").order("a", go("J1"), wait=Trigger("turn", 2))
    assert (case.run(5).at("a"), case.run(1).at("a")) == ("A1", "B1")


def test_an_order_waits_for_its_own_drum_signal():
    case = Case("a").order("a", go("J1"), wait=Trigger("signal", 2)).run(1)
    case.game.give({"red": [Drum(1)]})
    assert case.run(2).at("a") == "A1"
    case.game.give({"red": [Drum(2)]})
    assert case.run(1).at("a") == "B1"


def test_a_drum_is_not_heard_beyond_its_reach():
    case = Case("a", "post.drum=5").order("a", go("J1"), wait=Trigger("signal", 1)).run(1)
    case.game.give({"red": [Drum(1)]})
    assert case.run(2).at("a") == "A1"


def test_an_order_waits_for_contact():
    case = Case("a..........v").order("a", go("A6"), wait=Trigger("contact")).run(3)
    assert case.at("a") == "A1"
    assert case.repeat(3, v=card("march", "A1")).run(1).at("a") == "A2"


def test_the_answer_to_a_charge_travels_with_the_order():
    case = Case("a......v", "tempers.rash.charges_braced=true", v=squad(temper="rash"))
    case.force("a", card=BEST).order("a", Hold(), on_charge="brace")
    case.order("v", go("A1", enemy=case.ids["a"])).run(20)
    assert case.all(Clash)[0].charge == "repulsed"


def test_the_answer_on_sight_halts_a_march():
    case = Case("a...........v", a=squad(missile="bow")).order("a", go("K1"), on_sight="shoot")
    assert case.run(6).at("a") == "C1"
    assert case.last(Played, "a").card == "shoot"


def test_a_squad_follows_another():
    case = Case("b.a")
    case.order("a", go("K1")).order("b", Follow(case.ids["a"])).run(12)
    assert case.at("a") == "K1"
    assert distance(case["a"].cell, case["b"].cell) <= 3


def test_a_scout_goes_to_look_and_comes_back():
    case = Case("@a..........b", a=scout()).order("a", Scout((parse_cell("L8"),)))
    trail = [case.run(1)["a"].cell for _ in range(15)]
    assert min(distance(cell, parse_cell("L8")) for cell in trail) <= 1
    assert distance(trail[-1], (0, 0)) <= 3


def test_a_subordinate_commander_runs_his_own_squads():
    picture = "ab" + "." * 28 + "\n.c" + "." * 28
    case = Case(picture, a=officer(), b=squad(under="a"))
    case.order("a", Lead("attack", parse_cell("Z1"))).run(40)
    assert case["b"].cell[0] > 10
    assert case.at("c") == "B2"


def test_a_halt_stops_a_march_in_the_middle_of_its_wait():
    """Agility 2 waits five rounds, and would walk five cells on the one card."""
    case = Case("a.........", a=squad(agility=2)).order("a", go("J1")).run(2)
    assert case.order("a").run(3).at("a") == "C1"
