"""Each time and chance that a battle screen predicts, against what then happens."""

from random import Random

import pytest
from support.battle_cases import Case, figure, go, scout, squad

from tigertally.core.base.grid import cell_name
from tigertally.core.battle.protocol.events import Clash, Delivered, Played
from tigertally.core.battle.protocol.orders import Order, Withdraw
from tigertally.core.battle.view import forecast
from tigertally.tui.battle.render import inspection, panel
from tigertally.tui.battle.render.unit_sheet import unit_sheet

MARCHERS = [
    squad(),
    squad(formation="line", experience=0),
    squad(formation="ring"),
    squad(troop="spears", formation="line", facing="north"),
    squad(troop="horse", formation="wedge"),
    squad(troop="swords", intelligence=1, agility=3),
    squad(armour="heavy", formation="column"),
    squad(missile="catapult"),
    scout(),
]


def country(random, width=22, height=7):
    return [random.choices(".....==T+~", k=width) for _ in range(height)]


def drawn(rows, **cells):
    for letter, (x, y) in cells.items():
        rows[y][x] = letter
    return "\n".join(map("".join, rows))


def last_step(case, most=400):
    """The number of rounds after which the unit had moved for the last time."""
    cell, last = case["a"].cell, 0
    for round in range(1, most):
        case.run(1)
        if "a" not in case:
            return round
        if case["a"].cell != cell:
            cell, last = case["a"].cell, round
        if case["a"].foes or (last and case.state.minds[case.ids["a"]].done):
            break
    return last


def foreseen(case, order):
    view = case.view()
    return forecast.march(view, view.unit(case.ids["a"]), order)


@pytest.mark.parametrize("seed", range(27))
def test_a_march_takes_as_long_as_foreseen(seed):
    random = Random(seed)
    rows, marcher = country(random), MARCHERS[seed % len(MARCHERS)]
    stops = [(random.randrange(4, 22), random.randrange(7)) for _ in range(1 + seed % 2)]
    for x, y in stops:
        rows[y][x] = "."
    heights = "\n".join("".join(random.choices("0001", k=22)) for _ in rows)
    case = Case(drawn(rows, a=(1, 3), b=(0, 0)), a=marcher, height=heights, turns=200)
    gait = "hurry" if marcher[0] == "squads" and seed % 4 == 3 else None
    order = Order(go(*map(cell_name, stops)), gait=gait)
    march = foreseen(case, order)
    case.force("a", card=(6, 1)).order("a", order.task, gait=gait)
    assert (march.rounds, march.marcher.cell) == (last_step(case), case["a"].cell)


def test_a_figure_is_slowed_by_woods_as_foreseen():
    case = Case("aTTTTTT.\n~~~~~~~~\n.......v", a=figure(), v=figure())
    march = foreseen(case, Order(go("H1")))
    assert march.rounds == last_step(case.order("a", go("H1"))) > 4


def test_a_withdrawal_is_foreseen_by_the_nearest_way_out():
    case = Case("~~~~~\n~..a.\n~....\n.....")
    march = foreseen(case, Order(Withdraw()))
    assert (march.arrives, march.route[-1]) == (True, (0, 3))
    assert march.rounds == last_step(case.order("a", Withdraw()))


@pytest.mark.parametrize(
    "picture",
    ["a.........v", "a..~....\n...~.v..\n...~....\n........", "a.......\n.\n.\n.\n.....v"],
)
@pytest.mark.parametrize("formation", ["line", "column"])
def test_an_attack_meets_the_enemy_when_where_and_at_the_odds_foreseen(picture, formation):
    units = {"a": squad(formation=formation), "v": squad(formation="ring")}
    case = Case(picture, "cards.charge.intelligence=9", **units)
    view, task = case.view(), go(case.at("v"), enemy=case.ids["v"])
    march, enemy = foreseen(case, Order(task)), view.unit(case.ids["v"])
    odds = forecast.matchup(view, view.unit(case.ids["a"]), enemy)
    assert odds == forecast.matchup(view, march.marcher, enemy)
    assert (march.rounds, march.marcher.cell) == (last_step(case.order("a", task)), case["a"].cell)
    clash = case.last(Clash)
    rolls = {clash.who.side: clash.roll.modifiers, clash.foe.side: clash.foe_roll.modifiers}
    assert (rolls["red"], rolls["blue"]) == (odds.mine, odds.theirs)


def test_archers_odds_are_those_of_the_place_that_they_will_shoot_from():
    case = Case("a" + "." * 14 + "v", a=squad(missile="bow"), height="9")
    view, task = case.view(), go("P1", enemy=case.ids["v"])
    marcher = foreseen(case, Order(task)).marcher
    odds = forecast.card_odds(view, marcher, "shoot", view.unit(case.ids["v"]))
    case.order("a", task).run(12)
    shot = next(each for each in case.all(Played, "a") if each.card == "shoot")
    assert shot.roll.modifiers == odds.modifiers
    assert "higher_ground" not in dict(odds.modifiers)


def deliveries(case):
    names = {id: name for name, id in case.ids.items()}
    return {names[each.who.id]: each.round for each in case.all(Delivered)}


@pytest.mark.parametrize("seed", range(8))
def test_orders_arrive_when_foreseen_however_few_the_riders(seed):
    random = Random(seed)
    rows = [random.choices("......=T", k=40) for _ in range(9)]
    places = {"@": (0, 4), "a": (20, 1), "b": (38, 7), "c": (22, 3)}
    case = Case(drawn(rows, **places), f"post.riders={2 + seed % 3}", difficulty="mortal")
    commands = [case.command(name) for name in "abc"]
    last = forecast.delivery(case.view(), commands[-1], commands[:-1]).due
    case.game.give({"red": commands})
    view = case.view()
    due = [forecast.journey_of(view, entry).due for entry in view.staff.ledger]
    assert dict(zip("abc", due, strict=True)) == deliveries(case.run(30))
    assert last == due[-1]


def test_no_time_is_promised_when_earlier_orders_take_every_rider():
    case = Case("@" + "." * 8 + "a" + "." * 30 + "b", "post.riders=1", difficulty="mortal")
    assert forecast.delivery(case.view(), case.command("b")).due
    assert forecast.delivery(case.view(), case.command("b"), [case.command("a")]).due is None


@pytest.mark.parametrize("difficulty", ["god", "wizard"])
def test_an_order_that_needs_no_rider_arrives_when_foreseen(difficulty):
    case = Case("@.........a", difficulty=difficulty)
    due = forecast.delivery(case.view(), case.command("a")).due
    assert deliveries(case.order("a").run(12)) == {"a": due}


def test_no_time_is_promised_for_a_squad_that_no_rider_can_reach():
    case = Case("@......~~~\n.......~a~\n.......~~~", difficulty="mortal")
    view, command = case.view(), case.command("a")
    ride, march = forecast.delivery(view, command), foreseen(case, command.order)
    line = inspection.preview_line(view, case.see("a"), command.order, ride, march)
    assert "no known way for a rider" in line[-1][0]
    view = case.order("a").view()
    assert panel.due_words(view, view.staff.ledger[0]) == "no known way for a rider"
    assert not deliveries(case.run(20))


def sheet_of(case, name):
    view = case.view()
    look = type("Look", (), {"ascii": True})
    lines = unit_sheet(view, look, view.unit(case.ids[name]), None)
    return " ".join(text for line in lines for text, _ in line)


@pytest.mark.parametrize(("seconds", "cells"), [(12, 5), (6, 10)])
def test_cells_a_minute_are_walked_in_a_minute(seconds, cells):
    case = Case("a" + "." * 14, f"time.round_seconds={seconds}")
    assert f"{cells} cells a minute" in sheet_of(case, "a")
    assert case.order("a", go("O1")).run(60 // seconds)["a"].cell == (cells, 0)


def test_an_engine_is_assembled_in_the_rounds_shown():
    case = Case("a", a=squad(missile="catapult", armour="heavy"))
    rounds = int(sheet_of(case, "a").split("packed (")[1].split()[0])
    assert case.repeat(rounds - 1, a="assemble")["a"].assembly
    assert not case.lay()["a"].assembly
