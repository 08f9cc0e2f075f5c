"""The computer goes for what it can reach, and waits for what it was told to wait for."""

from random import Random

import pytest
from support.battle_cases import Case, figure, squad

from tigertally.core.battle.mind.ai import simple_bots
from tigertally.core.battle.mind.ai.commander import command
from tigertally.core.battle.protocol.orders import Command, Go, Order

ISLE = """
@...........................
.....~~~....................
.a...~{}~....................
.....~~~....................
...........................w
...........................&
"""


def computer(rules, staff):
    return command(rules, staff)[0]


BOTS = pytest.mark.parametrize("bot", [computer, simple_bots.rush])


def prize(at):
    return {"name": at, "at": at, "radius": 0, "turns": 1, "side": "red"}


def play(case, bot, turns):
    for _ in range(turns):
        if case.world.verdict:
            break
        case.game.give({"red": bot(case.rules, case.game.headquarters("red"))})
        for _ in range(case.world.turn_rounds):
            if not case.world.verdict:
                case.run(1)
    return case


@pytest.mark.parametrize("known", [True, False])
def test_an_objective_on_an_island_is_left_for_one_that_is_open(known):
    objectives, red = [prize("G3"), prize("M1")], {"knows_ground": known}
    case = Case(ISLE.format("."), objectives=objectives, red=red, difficulty="mortal")
    verdict = play(case, computer, 12).world.verdict
    assert (verdict.winner, verdict.place) == ("red", (12, 0))


def test_rush_too_leaves_the_island():
    picture = ISLE.format("v").replace("w", ".")
    case = Case(picture, objectives=[prize("G3"), prize("M1")])
    assert play(case, simple_bots.rush, 12).world.verdict.place == (12, 0)


@BOTS
def test_an_enemy_on_an_island_is_left_for_one_who_can_be_fought(bot):
    case = Case(ISLE.format("v"), "tempers.steady.reserve=0")
    waited = case.rules.planning.patience // 2 * (bot is computer)  # for the enemy to come to him
    assert play(case, bot, 9 + waited)["a"].foes == (case.ids["w"],)


@BOTS
def test_a_figure_too_goes_for_the_foe_that_he_can_reach(bot):
    picture = "a.~~~.......w\n..~v~........\n..~~~........\n............."
    case = Case(picture, a=figure(), v=figure(), w=figure())
    assert play(case, bot, 8)["a"].cell[0] > 8


def test_of_two_open_objectives_the_shorter_way_is_taken():
    picture = "@a+.....\n" + "..+.....\n" * 12 + "........"
    case = Case(picture, objectives=[prize("D1"), prize("A9")])
    assert play(case, computer, 6).world.verdict.place == (0, 8)


@pytest.mark.parametrize(("troop", "goes"), [("horse", False), ("bows", False), ("spears", True)])
def test_only_a_squad_of_the_line_is_sent_into_an_objective(troop, goes):
    """Horse or bows that ran ahead to it would be beaten before the line came up."""
    picture = "@a" + "." * 28 + "\n" + ("." * 30 + "\n") * 3 + "." * 16 + "b" + "." * 13
    nearer = squad(troop=troop)
    case = Case(picture, "tempers.steady.reserve=0", b=nearer, objectives=[prize("U5")])
    orders = computer(case.rules, case.game.headquarters("red"))
    assert (Command((case.ids["b"],), Order(Go(((20, 4),)))) in orders) == goes


@pytest.mark.parametrize("seed", range(4))
def test_whichever_objective_can_be_reached_is_taken(seed):
    random = Random(seed)
    rows = [random.choices("......T~+", k=20) for _ in range(7)]
    rows[3] = list("@a" + "." * 18)
    x, y = random.randrange(3, 9), random.choice((1, 5))
    for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        rows[y + dy][x + dx] = random.choice("~+")
    rows[y][x] = "."
    objectives = [prize(f"{chr(65 + x)}{y + 1}"), prize("R4")]
    picture = "\n".join(map("".join, rows))
    case = Case(picture, objectives=objectives, red={"knows_ground": False}, difficulty="mortal")
    assert play(case, computer, 20).world.verdict.place == (17, 3)


@pytest.mark.parametrize("unit", [squad, figure])
def test_an_opening_order_waits_for_its_turn_however_late(unit):
    order = {"do": "move", "to": ["F1"], "wait_turn": 8}
    case = Case("a" + "." * 30 + "v", "doctrine.opening_turns=3", a=unit(order=order), v=unit())
    assert play(case, computer, 7).at("a") == "A1"
    assert play(case, computer, 1).at("a") != "A1"
