import json
import shlex
from math import exp
from pathlib import Path

import pytest
from support.bench import printed, run
from support.made_up_games import MadeUpRunner, game

from tigertally.core.files.scenarios.battles import find_scenario
from tigertally.core.playtest.balance.question import balance_question
from tigertally.core.playtest.balance.search import balance, meets
from tigertally.core.playtest.findings import BalanceVerdict
from tigertally.core.playtest.request import TrialRequest

START = "morale.start"  # 80 as shipped


def search(chance, words=f"{START} 40..100", games=600, runner=None, **asked):
    def play(trial, seed, dice):
        turns = trial.rules.morale.start // 2 + dice.randrange(-3, 4)
        return game(seed, dice.random() < chance(trial.rules), turns)

    runner = (runner or MadeUpRunner)(play)
    question = balance_question(TrialRequest("duel").trial(), words.split(), **asked)
    return runner, *balance(runner, question, games)


def even_at_60(rules):
    return 1 / (1 + exp((60 - rules.morale.start) / 10))


def test_it_finds_the_even_value_and_confirms_it_on_seeds_of_its_own():
    runner, fresh, found = search(even_at_60)
    assert abs(found.value - 60) <= 3 and found.verdict is BalanceVerdict.REACHED
    assert len(runner.seeds) == len(set(runner.seeds)) == found.games <= 600
    assert [each.seed for each in fresh] == runner.seeds[-len(fresh) :]
    assert found.share == pytest.approx(sum(g.winner == "red" for g in fresh) / len(fresh), 1e-5)


def test_of_two_answers_it_takes_the_nearer_and_leaves_an_idle_key_alone():
    def even_at_50_and_90(rules):
        return 0.95 - 0.45 * ((rules.morale.start - 70) / 20) ** 2

    *_, found = search(even_at_50_and_90, f"{START} 45..95 post.riders 0..8", 900)
    assert abs(found.values[START] - 90) <= 3
    assert abs(found.values["post.riders"] - 4) <= 1


def test_it_says_when_the_target_is_out_of_reach():
    *_, found = search(even_at_60, f"{START} 75..100", 150)
    assert found.verdict is BalanceVerdict.OUT_OF_REACH and found.value <= 80
    assert "out of reach" in found.sentence.english


def test_a_handful_of_games_confirms_nothing():
    *_, found = search(lambda rules: 0.5, games=40)
    assert found.verdict is BalanceVerdict.UNCONFIRMED and "Too few" in found.sentence.english


def test_a_target_just_outside_a_wide_interval_is_not_met():
    assert not meets(0.5, 0.42, 0.36, 0.495, 0.01)
    assert meets(0.5, 0.44, 0.37, 0.51, 0.01) and meets(0.5, 0.495, 0.494, 0.496, 0.01)


def test_a_stopped_search_gives_its_best_guess():
    *_, found = search(even_at_60, runner=lambda play: MadeUpRunner(play, stop_after=250))
    assert found.partial and found.share is None and abs(found.value - 60) <= 8


def test_it_writes_a_variant_that_plays_as_was_confirmed():
    Path("a.toml").write_text("# mine\n" + find_scenario("duel").read_text())
    words = "balance", "a.toml", "turns", "1..9", "morale.nerve", "-1..3", "-n", 40, "-j", 1
    aim = "--measure", "length", "--target", 2
    result = json.loads(printed(*words, *aim, "--out", "b.toml", "--json"))
    summary = result["summary"]
    assert summary["values"] == {"turns": 2, "morale.nerve": 2}
    assert Path("b.toml").read_text().startswith(Path("a.toml").read_text())
    again = "sim", *shlex.split(summary["command"])[2:], "--seed", summary["first_fresh_seed"]
    assert json.loads(printed(*again, "-n", 1, "--json"))["games"] == result["games"][:1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("turns 9..3", "lower number to a higher"),
        ("turns 0..9", "turns 0..9"),
        ("turns 3-9", "LOW..HIGH"),
        ("turns", "each key with its range"),
        ("morale.strat 1..9", "did you mean 'start'"),
        ("dice.ties 1..9", "dice.ties"),
        ("turns 1..9 turns 2..3", "twice"),
        ("turns 1..9 --target 1.5", "from 0 to 1"),
        ("turns 1..9 --measure lenght", "did you mean 'length'"),
        ("morale.start 1..9 --measure length --target 99", "cannot last more than 63"),
        ("turns 1..9 --side green", "green"),
        ("turns 1..9 --out taken", "--overwrite"),
        ("turns 1..9 --html no/such.html", "no/such.html"),
        ("turns 1..9 --jsno", "no such option"),
    ],
)
def test_a_bad_question_is_refused_before_any_game(words, cause):
    Path("taken").write_text("mine")
    refused = run("balance", "duel", *words.split(), "-n", 100_000)
    assert refused.status == 2 and cause in refused.err
    assert Path("taken").read_text() == "mine"
