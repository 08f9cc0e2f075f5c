import json
import sys
from pathlib import Path

import pytest
from support.bench import PACE, printed, run, written

from tigertally import core
from tigertally.core import BadInput, Command, Concede, Drum, Go, Match, Order, load_scenario
from tigertally.core.match.battle import match as table


@pytest.fixture
def battle():
    return load_scenario(Path(written()))


def first_squad(view):
    return next(unit for unit in view.army() if unit.cell == (2, 2))


def test_a_view_describes_the_scenario(battle):
    view = Match(battle).view("red")
    assert battle.title == "The Paddock"
    assert (view.turn, view.round, view.side, view.size) == (1, 0, "red", (21, 14))
    assert view.objectives == []
    assert view.ground((20, 13)) == ("grass", 0)
    assert view.ground((21, 0)) is view.ground((-1, 0)) is None
    li = view.unit(first_squad(view).id)
    assert (li.side, li.role, li.troop, li.facing) == ("red", "squad", "spears", "east")
    assert (li.men, li.breath, li.foes, li.round) == (30, 100, 0, 0)
    assert {unit.side for unit in view.enemies()} == {"blue"}


def test_an_order_is_carried_out(battle):
    match = Match(battle, difficulty="God", bots={})
    li = first_squad(match.view("red")).id
    match.step(red=[Command((li,), Order(Go(((4, 2),))))])
    for _ in range(3):
        match.step()
    assert match.view("red").unit(li).cell == (4, 2)
    assert (match.turn, match.over, match.winner, match.ending) == (5, False, None, None)


def test_a_finished_match_has_a_result_and_goes_no_further(battle):
    match = Match(battle)
    match.step(red=[Concede()])
    assert (match.over, match.winner, match.ending) == (True, "blue", "surrender")
    with pytest.raises(BadInput, match="over"):
        match.step()


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ({"red": [Command((1,), Order())]}, "not one of your units"),
        ({"red": [Drum(1), Drum(99)]}, "signals"),
        ({"red": [Order()]}, "is no Command"),
        ({"red": Drum(1)}, "list"),
        ({"rde": []}, "did you mean 'red'"),
    ],
)
def test_a_refused_step_changes_nothing(battle, orders, why):
    match = Match(battle)
    before = match.hash
    with pytest.raises(BadInput, match=why):
        match.step(**orders)
    assert (match.turn, match.hash) == (1, before)


def test_bad_names_and_values_are_bad_input(battle):
    for attempt, why in (
        (lambda: load_scenario("frod"), "'ford'"),
        (lambda: load_scenario("ford", set={"troops.rider.pase": 1}), "'pace'"),
        (lambda: load_scenario("ford", set={PACE: "fast"}), PACE),
        (lambda: load_scenario("ford", rules="absent.toml"), "absent.toml"),
        (lambda: Match(battle, difficulty="mortl"), "'mortal'"),
        (lambda: Match(battle, bots={"red": "rsh"}), "'rush'"),
        (lambda: Match(battle, bots={"red": object()}), "needs a method orders"),
        (lambda: core.run_batch(battle, 0), "at least one"),
    ):
        with pytest.raises(BadInput, match=why):
            attempt()
    with pytest.raises(AttributeError):
        core.World  # noqa: B018


def test_settings_are_python_values():
    changes = {"dice.ties": "die", "dice.criticals": True, "melee.training": (-2, 0, 2)}
    rules = Match(load_scenario("duel", set=changes)).view("red").rules
    assert (rules.dice.ties, rules.dice.criticals, rules.melee.training) == tuple(changes.values())


def test_a_match_a_batch_and_sim_play_the_same_games():
    duel = load_scenario("duel")
    batch = core.run_batch(duel, 2, seed=5)
    sim = json.loads(printed("sim", "duel", "-n", 2, "--seed", 5, "--jobs", 1, "--json"))
    assert batch["games"] == sim["games"]
    assert batch["summary"]["wins"] == sim["summary"]["wins"]
    match = Match(duel, seed=6, bots={"red": "ai", "blue": "ai"})
    while not match.over:
        match.step()
    assert (match.hash, match.winner) == (sim["games"][1]["hash"], sim["games"][1]["winner"])


class Diarist:
    def __init__(self):
        self.asked = []

    def orders(self, view):
        self.asked.append((view.side, view.turn))
        return []


def test_a_bot_is_asked_once_a_turn_unless_its_side_is_given_orders(battle):
    bot = Diarist()
    match = Match(battle, bots={"blue": bot})
    match.step()
    match.step(blue=[])
    match.step()
    assert bot.asked == [("blue", 1), ("blue", 3)]


def test_a_bot_may_be_given_as_its_class(battle):
    class Quitter:
        def orders(self, view):
            return [Concede()]

    match = Match(battle, bots={"blue": Quitter})
    match.step()
    assert match.winner == "red"


BOTS = """
from tigertally.core import Command, Concede, Order

class Tired:
    turns = 0
    def orders(self, view):
        self.turns += 1
        return [Concede()] * (self.turns == 3)

class Stranger:
    def orders(self, view):
        return [Command((1,), Order())]

class Talker:
    def orders(self, view):
        return ["charge"]

class Bare:
    def orders(self, view):
        return Concede()

class Needy(Tired):
    def __init__(self, depth):
        pass

class Mute:
    pass
"""


def sim(bot, *more):
    Path("mine.py").write_text(BOTS)
    Path("garbled.py").write_text("def (")
    return run("sim", written(), "--jobs", 1, "--bot", f"red={bot}", "--bot", "blue=idle", *more)


def test_a_bot_class_is_made_anew_for_each_game():
    games = json.loads(sim("mine:Tired", "-n", 2, "--json").out)["games"]
    assert [(game["ending"], game["turns"]) for game in games] == [("surrender", 2)] * 2


@pytest.mark.parametrize(
    ("bot", "why"),
    [
        ("mine", "module:name"),
        ("./mine.py:Tired", "module:name"),
        ("absent:Tired", "cannot import absent"),
        ("garbled:Tired", "cannot import garbled"),
        ("mine:Tierd", "did you mean 'Tired'"),
        ("mine:Mute", "needs a method orders"),
        ("mine:Needy", "no arguments"),
        ("mine:Stranger", "red's bot, turn 1: that is not one of your units"),
        ("mine:Talker", "red's bot, turn 1: 'charge' is no Command"),
        ("mine:Bare", "red's bot, turn 1: orders come as a list"),
    ],
)
def test_a_faulty_bot_is_explained(bot, why):
    ran = sim(bot, "-n", 1)
    assert (ran.status, ran.out) == (2, "")
    assert why in ran.err


def test_a_save_never_imports_the_bot_that_it_names():
    assert sim("mine:Tired", "-n", 1, "--save", "kept.tally").status == 0
    del sys.modules["mine"]
    assert "red=mine:Tired" in printed("report", "kept.tally")
    match = table.BattleMatch.resume(Path("kept.tally"))
    match.rewind(match.save.steps()[0])
    for _ in range(3):
        match.commit({})
    assert "mine" not in sys.modules
    assert not match.over, "the named bot would have conceded by now"
