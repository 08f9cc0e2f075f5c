"""What the screen says of a unit, and of why it does as it does, is so."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, go, squad

from tigertally.core.battle.protocol.events import Rallied
from tigertally.tui.battle.render import inspection, panel, words


def status(case, name="a"):
    view = case.view()
    return panel.doing(view, view.unit(case.ids[name]))


@pytest.mark.parametrize("throw", [BEST, WORST])
def test_archers_who_have_shot_their_last_arrow_say_so(throw):
    case = Case("a....v", "missiles.bow.ammunition=1", a=squad(missile="bow"))
    case.force("a", card=throw).lay(a=card("snap", at="v")).run(1)
    assert "no ammunition" in status(case) and "busy" not in status(case)


def test_the_last_volley_leaves_no_stance_behind():
    case = Case("a....v", "missiles.bow.ammunition=1", a=squad(missile="bow"))
    assert case.lay(a=card("snap", at="v"))["a"].stance is None


@pytest.mark.parametrize(
    ("laid", "stance", "lasts"),
    [
        (card("snap", at="v"), "shooting", False),
        (card("rest"), "resting", False),
        (card("chase", to="B1"), "chasing", False),
        (card("brace"), "braced", True),
    ],
)
def test_idle_men_keep_only_a_stance_that_serves_them(laid, stance, lasts):
    case = Case("a......v", a=squad(missile="bow")).force("a", card=BEST).lay(a=laid)
    assert case["a"].stance == stance
    assert case.repeat(4)["a"].stance == (stance if lasts else None)


def test_archers_caught_shooting_pay_for_it_in_the_melee():
    case = Case("a.v", a=squad(missile="bow")).force("a", card=BEST)
    case.lay(a=card("snap", at="v"), v=card("march", at="a")).repeat(2)
    assert case["a"].foes and case["a"].stance == "shooting"


def test_a_slow_climb_is_not_blamed_on_others():
    case = Case("a#.\n~~~").order("a", go("C1"))
    assert not any("held up" in status(case.run(1)) for _ in range(9))
    assert case.at("a") == "C1"


def test_a_squad_behind_a_friend_in_a_defile_is_held_up_by_others():
    case = Case("ab..\n~~~~").order("a", go("D1")).run(8)
    assert "held up by others" in status(case)


def test_a_squads_own_cell_is_never_unexplored():
    picture = "@.TTT" + "." * 30 + "a\n..TTT"
    case = Case(picture, difficulty="mortal", red={"knows_ground": False}).run(1)
    view = case.view()
    for unit in view.army():
        assert "unexplored" not in inspection.look_line(view, unit.cell)[1][0]
    assert "unexplored" in inspection.look_line(view, (20, 0))[1][0]


def test_a_rallied_remnant_holds_instead_of_resuming_its_attack():
    case = Case("......a.b.........v", b=squad(level=2))
    case.order("a", go("S1", enemy=case.ids["v"])).run(1).rout("a")
    case.force("b", card=BEST).order("b").run(6)
    assert case.all(Rallied)
    cell = case.at("a")
    assert case.run(10).at("a") == cell
    assert f"holds {cell}" in status(case)


def test_a_record_keeps_an_orders_target_as_it_was_written():
    case = Case("a........v.....")
    task = go("J1", enemy=case.ids["v"])
    view = case.repeat(4, v=card("march", to="N1")).run(1).view()
    assert case.at("v") != "J1" and words.task_words(view, task).endswith(case.at("v"))
    assert words.task_words(view, task, as_written=True).endswith("at J1")
