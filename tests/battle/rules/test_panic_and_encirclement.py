"""What undoes a whole army: ambush on the march, a step back, panic, and a closed ring."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, squad

from tigertally.core.battle.protocol.events import Disordered, Surrendered

PINS = (
    "morale.ambushed_unready=10",
    "morale.ambushed_winded=5",
    "morale.faltered=[10,4,0]",
    "morale.panic=[200,100,100]",
    "morale.encircled=6",
    "morale.ring_reach=6",
    "morale.ring_squads=4",
    "morale.ring_gap=2",
    "time.turn_rounds=5",
)
NOVICE, TRAINED, VETERAN = 0, 30, 60


def ambushed(formation, breath=None):
    case = Case("a..v", *PINS, a=squad(on="T"), v=squad(formation=formation))
    if breath is not None:
        case.set_breath("v", breath)
    return case.force("v", ambushed=BEST).lay(a=card("charge", at="v"))


@pytest.mark.parametrize(("formation", "loss"), [("crowd", 12), ("column", 12 + 10)])
def test_a_column_is_disordered_by_an_ambush_however_good_its_nerve(formation, loss):
    case = ambushed(formation)
    assert case["v"].losses["ambush"] == loss
    assert bool(case.all(Disordered, "v")) == (formation == "column")


def test_an_ambush_shakes_winded_men_more():
    assert ambushed("crowd", breath=0)["v"].losses["ambush"] == 12 + 5


@pytest.mark.parametrize(
    ("experience", "dice", "loss"),
    [(NOVICE, WORST, 10), (TRAINED, WORST, 4), (VETERAN, WORST, 0), (NOVICE, BEST, 0)],
)
def test_a_failed_step_back_disheartens_raw_men(experience, dice, loss):
    case = Case("...a....v", *PINS, a=squad(experience=experience)).force("a", card=dice)
    assert case.lay(a=card("give-way", "A1"))["a"].morale == 80 - loss


def test_a_failed_step_back_costs_nothing_far_from_the_enemy():
    case = Case("...a....v", *PINS, "sight.ranks=4", a=squad(experience=NOVICE))
    assert case.force("a", card=WORST).lay(a=card("give-way", "A1"))["a"].morale == 80


def test_raw_men_catch_panic_more_easily():
    case = Case("b.a.c", *PINS, b=squad(experience=NOVICE)).rout("a")
    assert (case["b"].morale, case["c"].morale) == (80 - 2 * 8, 80 - 8)


def ring(middle="a...v...d..", south="....c......", *settings):
    open_ground = "...........\n" * 3
    return Case(f"....b......\n{open_ground}{middle}\n{open_ground}{south}", *PINS, *settings)


def test_the_encircled_lose_heart_once_a_turn_without_a_blow():
    case = ring()
    assert case.repeat(4)["v"].morale == 80
    assert case.repeat(1)["v"].losses == {"encircled": 6}


def test_the_encircled_surrender_though_no_enemy_is_beside_them():
    assert ring().rout("v").last(Surrendered).men == 20


@pytest.mark.parametrize(
    "position",
    [
        ("a...v.....d", "....c......", "morale.ring_reach=5"),  # one of the ring is too far off
        ("a...v......", "....c...d.."),  # the way home is open
        ("a...v...d..", "c..........", "morale.ring_gap=1"),  # the gap is too wide
        ("a...v...d.w", "....c......"),  # a friend stands beyond the enemy
        ("a...v...d..", "....c......", "morale.ring_squads=5"),  # too few
    ],
)
def test_a_ring_that_is_not_closed_does_nothing(position):
    case = ring(*position).repeat(5)
    assert case["v"].morale == 80
    assert not case.rout("v").all(Surrendered)


def test_friends_shut_in_together_are_no_help():
    assert ring("a...v.w.d..").repeat(5)["v"].morale == 80 - 6


@pytest.mark.parametrize(("on", "stance"), [("T", None), (".", "braced")])
def test_men_lying_in_wait_ignore_an_enemy_who_cannot_see_them(on, stance):
    order = {"do": "hold", "on_charge": "brace", "wait_signal": 1}
    case = Case("a...v", a=squad(on=on, order=order))
    assert case.run(2)["a"].stance == stance


def test_the_enemys_collapse_frees_an_order_that_is_waiting():
    order = {"do": "hold", "wait_turn": 20}
    case = Case("a.....v", "morale.army_breaks=50", a=squad(order=order))
    case["v"].morale, case["v"].rattled = 0, True
    case.force("v", nerve=WORST).run(4)
    assert case["a"].cell[0] > 0
