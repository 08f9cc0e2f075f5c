import io
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tigertally.core.playtest.batch import run_batch, run_batches
from tigertally.core.playtest.comparison import compare
from tigertally.core.playtest.play_game import play_out
from tigertally.core.playtest.request import TrialRequest

DUEL = TrialRequest("duel").trial()


def test_the_same_games_on_any_number_of_jobs():
    one, two = (run_batch(DUEL, range(5, 13), jobs=jobs) for jobs in (1, 2))
    assert one.games == two.games == [play_out(DUEL, seed)[0] for seed in range(5, 13)]
    assert one.census == two.census


def test_a_generated_battle_is_the_same_game_in_a_batch():
    trial = TrialRequest("quick:small:plain:3").trial()
    assert run_batch(trial, range(1), jobs=1).games == [play_out(trial, 0)[0]]


def test_a_rule_set_does_not_differ_from_itself():
    found = compare(*run_batches([DUEL, TrialRequest("duel").trial()], range(59), jobs=1))
    assert {each.verdict for each in found.differences.values()} == {"no difference"}


@pytest.mark.parametrize("scenario", ["duel", "ford"])
def test_the_heat_map_holds_all_the_dead(scenario):
    game, census = play_out(TrialRequest(scenario).trial(), 1)
    assert census.fallen.total() == sum(side.dead for side in game.sides.values())


def test_a_screen_can_stop_a_comparison_in_its_thread(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    stop, before = Event(), multiprocessing.active_children()
    with ThreadPoolExecutor(1) as thread:
        base, changed = thread.submit(
            run_batches, [DUEL, DUEL], range(100_000), jobs=2, stop=stop,
            progress=lambda done, _: stop.set() if done > 8 else None,
        ).result()  # fmt: skip
    assert base.partial and base.games == changed.games
    assert [game.seed for game in base.games] == list(range(len(base.games)))
    assert multiprocessing.active_children() == before
