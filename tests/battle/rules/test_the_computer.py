"""The AI commander's habits."""

import pytest
from support.battle_cases import Case, scout, squad

from tigertally.core.battle.mind.ai.commander import command
from tigertally.core.battle.protocol.orders import Command, Go, Scout, Withdraw


def orders(case, side="red", looks_ahead=True):
    """By the name of each unit that is given one."""
    names = {id: name for name, id in case.ids.items()}
    given, _ = command(case.rules, case.game.headquarters(side), looks_ahead)
    return {names[each.to[0]]: each.order for each in given if isinstance(each, Command)}


def attackers(case):
    """In a plain advance: looking ahead, he might choose to stand."""
    given = orders(case, looks_ahead=False)
    return {name for name, order in given.items() if getattr(order.task, "enemy", None)}


FOUR = "\n".join(
    f"{name}.....{foe}...\n..........\n.........." for name, foe in zip("abcd", "vw..", strict=True)
)


def test_it_attacks_with_its_line_and_keeps_a_quarter_of_its_foot_back():
    assert attackers(Case(FOUR)) == {"a", "b", "c"}


def test_a_commander_who_holds_nothing_back_attacks_with_all():
    assert attackers(Case(FOUR, "tempers.steady.reserve=0")) == {"a", "b", "c", "d"}


@pytest.mark.parametrize("difficulty", ["wizard", "mortal", "saint"])
def test_knowing_the_same_it_chooses_the_same_at_every_difficulty(difficulty):
    """Everyone is in sight and in earshot, so the difficulty hides nothing and delays nothing."""
    picture = "@a....v\n.b....."
    assert orders(Case(picture, difficulty=difficulty)) == orders(Case(picture, difficulty="god"))


def test_it_sends_its_scout_when_it_knows_of_no_enemy():
    case = Case("@bT" + "." * 30 + "v\na.T" + "." * 31, difficulty="mortal", b=scout())
    assert isinstance(orders(case)["b"].task, Scout)


def test_it_goes_round_the_flank_of_an_enemy_who_is_held():
    picture = "\n".join(
        [".........."] * 4 + ["....av....", "..........", "b........."] + [".........."] * 3
    )
    case = Case(picture, "tempers.steady.reserve=0").run(1)
    task = orders(case)["b"].task
    assert isinstance(task, Go)
    (x, _), enemy = task.waypoints
    assert (task.enemy, enemy) == (case.ids["v"], case["v"].cell)
    assert x >= enemy[0], "he faces west, so level with him or east of him is off his front"


@pytest.mark.parametrize(
    ("sides", "commit_after", "goes_in"), [(".", 25, True), ("~", 25, False), ("~", 0, True)]
)
def test_its_reserve_waits_for_an_open_flank_until_the_fight_drags_on(sides, commit_after, goes_in):
    field = [sides * 10] * 4
    rules = "tempers.steady.reserve=50", f"doctrine.commit_after={commit_after}"
    case = Case("\n".join([*field, "b....av...", *field]), *rules).run(1)
    assert case["a"].foes
    assert ("b" in attackers(case)) == goes_in


def test_it_withdraws_from_a_lost_fight():
    case = Case(
        "a.........vwx\nb............", "morale.army_breaks=50", a=squad(men=10), b=squad(men=8)
    )
    staff = case.game.headquarters("red")
    staff.first_melee, staff.fates[case.ids["b"]] = 0, "killed"
    assert isinstance(orders(case)["a"].task, Withdraw)


@pytest.mark.parametrize("morale", [80, 60])
def test_a_defender_stays_put_until_he_has_lost_heart_where_he_stands(morale):
    """Men who came to the field dispirited have not been galled by anything."""
    case = Case("a.........v", a=squad(morale=morale), red={"plan": "defend"})
    assert attackers(case) == set()
    case["a"].morale -= 9
    assert attackers(case.run(1)) == {"a"}


def test_it_does_not_send_foot_at_shooters_through_the_spears_that_cover_them():
    picture = "\n".join(["." * 12] * 3 + ["a....v..w..."] + ["." * 12] * 3)
    case = Case(picture, "tempers.steady.reserve=0", w=squad(troop="bows"))
    assert orders(case, looks_ahead=False)["a"].task.enemy == case.ids["v"]


def test_it_sends_fighters_to_a_place_before_the_enemy_can_begin_his_count():
    picture = "\n".join(["." * 30] * 3 + ["a" + "." * 20 + "v" + "." * 8] + ["." * 30] * 3)
    village = {"name": "the village", "at": "R1", "radius": 0, "turns": 5, "side": "blue"}
    assert orders(Case(picture, objectives=[village]))["a"].task == Go(((17, 0),))
