"""Orders mean what they say: holding, feigning, keeping clear, and keeping a formation."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, fight, go, squad, standing

from tigertally.core.battle.protocol.events import Broke, Clash, CutDown, Engaged, Paused, Reformed
from tigertally.core.battle.protocol.orders import Order
from tigertally.core.battle.view import forecast

PUSH = "melee.push_margin=6"


def told(case, kind, side="red"):
    return [note.event for note in case.view(side).staff.log if type(note.event) is kind]


@pytest.mark.parametrize(
    ("temper", "attacks", "place"),
    [
        ("cautious", False, "A1"),
        ("steady", False, "A1"),
        ("rash", False, "B1"),
        ("cautious", True, "B1"),
    ],
)
def test_only_a_rash_leader_or_an_order_follows_up_a_push(temper, attacks, place):
    case = Case("av....", PUSH, a=squad(temper=temper)).force("a", melee=BEST)
    if attacks:
        case.order("a", go("B1", enemy=case.ids["v"]))
    assert (case.force("v", melee=WORST).run(1).at("v"), case.at("a")) == ("C1", place)


def pushed_back(**red):
    """Red's squad holds C1, and loses one exchange badly."""
    case = Case("..av..", PUSH, **red).force("a", melee=WORST).force("v", melee=BEST).run(1)
    assert case.at("a") == "B1"
    return case.force("v", melee=WORST).run(8)


def test_a_squad_that_holds_goes_back_into_its_place():
    case = pushed_back()
    assert case.at("a") == "C1" and case["a"].foes


def test_one_that_was_told_to_yield_does_not():
    assert not pushed_back(a=squad(order={"do": "hold", "on_charge": "give-way"}))["a"].foes


def test_an_attack_on_a_place_stops_there():
    case = Case("av.....", PUSH).force("a", melee=BEST).force("v", melee=WORST)
    case.order("a", go("C1")).run(8)
    assert (case.at("a"), case["a"].facing) == ("C1", "east")


@pytest.mark.parametrize(("troop", "closes"), [("bows", True), ("spears", False)])
def test_told_to_charge_he_walks_at_shooters_who_are_just_out_of_reach(troop, closes):
    holding = {"do": "hold", "on_charge": "march"}
    case = Case("a.....v", v=squad(troop=troop, order=holding)).order("a", on_sight="charge")
    assert (case.run(6).at("a") != "A1") == closes


def lured(temper):
    case = Case(
        "." * 16 + "a.......v", a=squad(troop="horse", intelligence=6), v=squad(temper=temper)
    )
    return case.order("a", go("X1"), on_sight="feign").run(30)


def test_a_feigned_flight_draws_a_rash_man_well_out_and_turns_on_him():
    case = lured("rash")
    assert case.all(Engaged, "v")[0].who.cell[0] <= 24 - 6
    first = case.all(Clash)[0]
    assert (first.who.side, first.charge) == ("red", "landed")
    assert ("their_stance:strung out", 2) in first.roll.modifiers


def test_it_does_not_draw_a_cautious_one_and_is_given_up_with_a_word():
    case = lured("cautious")
    here = case.at("a")
    assert (case.at("v"), case.run(30).at("a")) == ("Y1", here)
    assert [each.reason for each in told(case, Paused)].count("not-drawn") == 1


OPEN = "\n".join(["." * 20] * 3 + ["a" + "." * 19] + ["." * 20] * 2 + ["." * 10 + "v" + "." * 9])


@pytest.mark.parametrize(("on_sight", "caught"), [(None, False), ("march", True)])
def test_a_march_goes_round_an_enemy_who_steps_into_its_way_unless_told_not_to(on_sight, caught):
    case = Case(OPEN, v=squad(order={"do": "move", "to": ["K4"]}))
    case.order("a", go("R4"), on_sight=on_sight).run(25)
    assert (bool(case.all(Engaged)), case.at("a") == "R4") == (caught, not caught)


def test_the_preview_says_where_a_march_that_cannot_keep_clear_is_caught():
    case = Case("a.....v...\n" + "~" * 14)
    view = case.view()
    march = forecast.march(view, view.unit(case.ids["a"]), Order(go("J1")))
    assert (march.caught_by.id, march.marcher.cell) == (case.ids["v"], (5, 0))
    assert case.order("a", go("J1")).run(8).last(Engaged, "a").who.cell == (5, 0)


def test_a_leader_says_that_he_forms_column_and_goes_back_into_line():
    case = Case("a" + "." * 30, a=squad(formation="line")).order("a", go("Z1")).run(40)
    changes = [(each.formation, each.why) for each in told(case, Reformed)]
    assert (changes, case["a"].formation) == ([("column", "march"), ("line", "back")], "line")


def test_he_leaves_a_square_once_the_danger_on_its_flank_is_gone():
    case = Case("v....a....w", a=squad(formation="line")).run(5)
    assert [each.why for each in told(case, Reformed)] == ["threatened"]
    case.field().remove(case["v"])
    case.state.minds.pop(case.ids["v"])
    assert case.lay().run(6)["a"].formation == "line"


@pytest.mark.parametrize(
    ("picture", "more"),
    [("v....a....w", {"v": squad(troop="bows")}), ("v..b.a....w", {"b": squad(formation="ring")})],
)
def test_he_keeps_his_line_before_shooters_and_an_enemy_whom_a_neighbour_faces(picture, more):
    assert Case(picture, a=squad(formation="line"), **more).run(5)["a"].formation == "line"


def test_he_leaves_a_ring_in_a_lull_if_one_enemy_is_left():
    case = fight("av", a=standing("stand", formation="line"), v=standing("stand")).run(9)
    case["a"].formation = "ring"
    assert case.run(6)["a"].formation == "line"


@pytest.mark.parametrize(("on", "times"), [(".", 4), ("T", 1)])
def test_horse_ride_down_shooters_in_the_open(on, times):
    def hits(missile):
        rider = "troops.men.mounted=true", "terrain.woods.defence=1"
        bows = squad(troop="bows" if missile else "swords", on=on, formation="square")
        case = Case("av", *rider, v=bows).force("a", melee=BEST).force("v", melee=WORST).lay()
        return case.last(Clash).hits // (case.last(Clash).roll.margin + 2)

    assert (hits(True), hits(False)) == (times, 1)


def test_giving_way_spares_foot_nothing_before_horse():
    def lost(*settings):
        case = Case("av", *settings, v=squad(troop="swords")).force("a", melee=BEST)
        case["v"].stance = "yielding"
        case.force("v", melee=WORST).lay()
        return (80 - case["v"].morale) / case.last(Clash).hits

    assert lost("troops.men.mounted=true") == 1 > lost()


@pytest.mark.parametrize(
    ("picture", "hunter", "gives_up"),
    [("av..", "horse", True), ("av..", "men", False), ("av.~\n...~\n~~~~", "men", True)],
)
def test_beaten_men_give_up_in_a_body_to_horse_or_with_no_way_home(picture, hunter, gives_up):
    case = Case(picture, a=squad(troop=hunter)).force("v", give_up=0).force("a", melee=WORST)
    case.force("v", melee=WORST).rout("v")
    assert (case.last(CutDown).gave_up, case.tally("blue").captured) == (20 * gives_up,) * 2


def test_one_raw_squads_panic_does_not_rout_an_army_that_no_enemy_is_near():
    raw = {name: squad(experience=0, morale=60) for name in "abcde"}
    ranks = "\n".join(name + "." * 18 + ("v" if name == "e" else ".") for name in "abcde")
    case = Case(ranks, "morale.friend_broke=40", **raw)
    for name in "bcde":
        case.force(name, nerve=WORST)
    case.rout("a").repeat(10)
    assert [each.who.id for each in case.all(Broke)] == [case.ids["a"]]
    assert case["b"].morale == 30


def test_men_who_have_lost_their_camp_regain_no_morale():
    camp = [{"name": "camp", "at": "H1", "camp": "red"}]
    case = Case("a......v", objectives=camp).lay().repeat(6, a=card("rest"))
    assert case["a"].morale == 80 - 35
