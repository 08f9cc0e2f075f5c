"""Holding out, breaking, surrender, and the pursuit that does most of the killing."""

from fractions import Fraction

import pytest
from support.battle_cases import BEST, WORST, Case, card, squad

from tigertally.core.battle.protocol.events import (
    Broke,
    CutDown,
    Disordered,
    Nerve,
    Surrendered,
    Wavering,
)
from tigertally.core.battle.protocol.orders import Pursue
from tigertally.core.battle.view.debrief_facts import luck


def pressed(morale, nerve, picture="av..", **units):
    """v loses eight points of morale in one exchange."""
    case = Case(picture, **{"v": squad(morale=morale)} | units).force("a", melee=BEST)
    return case.force("v", melee=WORST, nerve=nerve).lay()


def test_only_a_wavering_squad_tests_its_nerve():
    assert pressed(38, WORST)["v"].role == "squad"
    case = pressed(37, WORST)
    assert (len(case.all(Wavering)), case["v"].role) == (1, "stragglers")


def test_it_tests_only_when_it_has_just_lost_more():
    case = Case("a", a=squad(morale=10)).force("a", nerve=WORST).repeat(3)
    assert case["a"].role == "squad"


def test_the_second_chance_is_made_less_the_failure_margin():
    held = pressed(30, [(1, 4), (5, 3)]).last(Nerve)
    assert [roll.margin for roll in held.rolls] == [-2, 1]
    broke = pressed(30, [(1, 4), (4, 3)]).last(Broke)
    assert [roll.margin for roll in broke.rolls] == [-2, 0]


def test_the_first_roll_uses_resistance_and_the_second_desire():
    case = Case("a", "troops.men.profile={heart=1, resistance=-1, desire=2}").rout("a")
    first, second = case.last(Broke).rolls
    assert (first.value, second.value) == (1 - 1 + 1, 1 + 2 + 1 - 4)


@pytest.mark.parametrize(
    ("picture", "position", "value"),
    [("a....@", {}, 2), ("a.....@", {}, 1), ("a", {"night": 1}, -1)],
)
def test_a_commander_near_steadies_men_and_the_dark_unsettles_them(picture, position, value):
    assert Case(picture, **position).rout("a").last(Broke).rolls[0].value == value


def test_lower_morale_makes_holding_out_harder():
    assert Case("a", "morale.nerve_step=10").rout("a").last(Broke).rolls[0].value == 1 - 3


def test_a_break_shakes_friends_and_cheers_enemies_nearby():
    case = Case("a..v..b....c").rout("a")
    assert [case[name].morale for name in "bcv"] == [80 - 8, 80, 80 + 6]


def test_rest_restores_morale_but_not_past_where_it_began():
    case = Case("a.b")
    case["a"].morale = 50
    case.lay(a="rest", b="rest")
    assert (case["a"].morale, case["b"].morale) == (51, 80)


def test_men_with_water_at_their_backs_fight_and_hold_better():
    case = Case("...~\n.av~\n...~").force("a", melee=BEST).force("v", melee=WORST).lay()
    assert case["v"].morale == 80 - 8 // 2
    assert case.melee_value("v", "a") == 1 + 1


def test_a_surrounded_squad_surrenders_instead_of_running():
    case = Case("..b..\n.....\n.avd.\n.....\n..c..").rout("v")
    assert case.last(Surrendered).men == case.tally("blue").captured == 20
    assert "v" not in case


def test_routed_men_start_on_one_cell_in_bands_and_then_scatter():
    case = Case("b...........a", a=squad(men=30)).rout("a")
    bands = case.units("stragglers")
    assert {band.cell for band in bands} == {(12, 0)}
    assert [len(band.men) for band in bands] == [6] * 5
    assert {(band.troop, band.cause) for band in bands} == {("men", "routed")}
    assert {band.parent for band in bands if band.id != case.ids["a"]} == {case.ids["a"]}
    case.force("a", card=WORST).run(3)
    assert len({band.cell for band in bands}) >= 4
    assert all(band.cell[0] < 12 for band in bands if band.parent)


@pytest.mark.parametrize("men", [20, 30])
@pytest.mark.parametrize(("dice", "disordered"), [(WORST, True), (BEST, False)])
def test_routers_who_run_into_friends_may_disorder_them(men, dice, disordered):
    case = Case(".ba", b=squad(men=men)).rout("a").force("b", trampled=dice)
    case.lay(a=card("run", "B1"))
    assert bool(case.all(Disordered, "b")) == disordered
    assert case["b"].morale == 80 - 8 - 6 * disordered


@pytest.mark.parametrize(("leader", "rounds"), [({"intelligence": 2}, 6), ({"level": 2}, 2)])
def test_an_able_captain_regains_control_sooner(leader, rounds):
    case = Case(".ba", b=squad(**leader)).rout("a").force("b", trampled=WORST)
    case.lay(a=card("run", "B1")).repeat(rounds, b="brace")
    assert case["b"].stance is None
    assert case.lay(b="brace")["b"].stance == "braced"


def test_disorder_tells_on_both_sides_of_a_melee():
    case = Case("av")
    case["a"].disorder = 2
    assert (case.melee_value("a", "v"), case.melee_value("v", "a")) == (1 - 2, 1 + 2)


@pytest.mark.parametrize(
    ("die", "quarter", "fates"), [(59, 99, (0, 0)), (60, 99, (2, 0)), (60, 0, (0, 2))]
)
def test_fugitives_beside_a_free_enemy_escape_or_are_killed_or_taken(die, quarter, fates):
    case = Case("av.........w").force("v", escape=die, quarter=quarter).rout("v")
    tally = case.tally("blue")
    assert (tally.dead, tally.captured) == fates
    assert tally.dead_fleeing == tally.dead


@pytest.mark.parametrize(
    ("position", "chance"),
    [({"v": squad(on="T")}, 80), ({"night": 1}, 85), ({"a": squad(troop="horse")}, 40)],
)
def test_escape_depends_on_ground_light_and_speed(position, chance):
    case = Case("av.........w", "troops.horse.pace=20", **position).force("v", escape=99)
    assert case.rout("v").last(CutDown).chance == chance


def test_a_pursuit_can_be_left_to_the_leader():
    case = Case("a...v.......\n" + "............\n" * 9 + "...........w", "tempers.steady.chases=0")
    case.rout("v").force("v", card=WORST)
    assert case.run(1).at("a") == "A1"
    assert case.order("a", Pursue()).run(3)["a"].cell[0] >= 3


def test_every_blow_at_a_fugitive_counts_towards_luck():
    case = Case("av").rout("v")  # twenty men strike twice, and unforced dice let both get away
    chance = Fraction(case.last(CutDown).chance, 100)
    rows = {row.kind: row for row in luck(case.rules, case.events, "blue")}
    assert rows["flight"] == ("flight", 2, 2, 2 * chance, 2 * chance * (1 - chance))
    assert "flight" not in [row.kind for row in luck(case.rules, case.events, "red")]
