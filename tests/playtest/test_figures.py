"""The published figures: their arithmetic, and that each can be measured."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tigertally.core.playtest.published_results import Measurement, measure, published, value_of
from tigertally.core.playtest.record import GameRecord, SideRecord
from tigertally.core.playtest.request import TrialRequest


def game(winner, ending, turns, red, blue):
    """Each side as its dead, those of them killed in flight, and its captured, out of 200 men."""
    sides = {"red": red, "blue": blue}
    records = {side: SideRecord(200, *lost, 4, 6.0, 4, 0) for side, lost in sides.items()}
    return GameRecord(1, winner, ending, turns, 0, "", records)


GAMES = [
    game("red", "broken", 20, (10, 0, 0), (30, 20, 70)),
    game("red", "surrender", 30, (6, 0, 0), (20, 10, 120)),
    game("blue", "broken", 40, (40, 33, 0), (14, 0, 0)),
    game("blue", "time", 60, (0, 0, 0), (0, 0, 0)),
]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("red_wins", 50),
        ("blue_wins", 50),
        ("red_share_of_decided", 200 / 3),
        ("decided", 75),
        ("on_time", 25),
        ("turns", 35),
        ("order_delay", 6),
        ("winner_dead", (5 + 3 + 7) / 3),
        ("loser_dead", (15 + 10 + 20) / 3),
        ("killed_as_fugitives", 100 * 63 / 90),
        ("blue_lost_when_beaten", (50 + 70) / 2),
    ],
)
def test_each_measure(name, expected):
    assert value_of(name, GAMES)[0] == pytest.approx(expected)


def test_a_target_is_met_only_inside_its_bounds():
    figure = next(each for each in published() if (each.least, each.most) == (43, 57))
    met = [Measurement(figure, value, None).met for value in (42.9, 43, 57, 57.1, None)]
    assert met == [False, True, True, False, False]


def test_every_published_figure_names_games_that_can_be_played():
    batches = {games for each in published() for games in (each.games, each.less) if games}
    for games in batches:
        bots = {"red": games.red, "blue": games.blue}
        request = TrialRequest(
            games.fields[-1], None, games.set, games.variant, games.difficulty, bots
        )
        assert request.trial().setup.bots == bots


def test_the_commonest_plan_is_counted_over_both_sides():
    plans = [{"red": "hold", "blue": "advance"}, {"red": "ambush", "blue": "hold"}, {"red": "hold"}]
    games = [replace(GAMES[0], plans=each) for each in plans]
    assert value_of("commonest_plan", games)[0] == pytest.approx(60)


def test_twenty_generated_fields_share_the_seeds_evenly():
    played = {}

    def play(trial, seeds):
        played[trial.arguments[0]] = list(seeds)
        return SimpleNamespace(games=[GAMES[0]] * len(seeds))

    list(measure(published(["commonest"]), TrialRequest(""), range(1, 41), play))
    assert len(played) == 20
    assert {len(seeds) for seeds in played.values()} == {2}
    assert sorted(seed for seeds in played.values() for seed in seeds) == list(range(1, 41))


def test_the_command_measures_the_figures_that_it_is_asked_for():
    code = "from tigertally.tui.cli import main; main()"
    words = ["figures", "race", "column", "-n", "3", "--jobs", "1", "--json"]
    done = subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True)
    (row,) = json.loads(done.stdout)
    assert "column" in row["title"]
    assert done.returncode == (0 if row["met"] else 1)
