"""Many battles without a screen: speed beside another simulator, two jobs, and memory."""

import json
import os
import sys

import pytest
from benchmarks.measuring import Figure, cost_of, report
from support.terminal import TALLY

from tigertally.core.base import compiled

GAMES = 60
LONG_BATCH = int(os.environ.get("LONG_BATCH", "4000"))
CATANATRON = """
import sys
from catanatron import Color, Game, RandomPlayer

for seed in range(1, int(sys.argv[1]) + 1):
    Game([RandomPlayer(colour) for colour in Color], seed=seed).play()
"""


def sim(folder, games, jobs=1):
    cost = cost_of(folder, *TALLY, "sim", "ford", "-n", games, "--jobs", jobs, "--json")
    assert len(json.loads(cost.output)["games"]) == games
    return cost


def catan(folder, games):
    return cost_of(folder, sys.executable, "-c", CATANATRON, games)


def test_speed(tmp_path):
    """The cost of a run of one game is taken off, so that neither is charged for starting."""

    def rate(play, games):
        return games / (play(tmp_path, games + 1).cpu_seconds - play(tmp_path, 1).cpu_seconds)

    theirs, ours = rate(catan, 3 * GAMES), rate(sim, GAMES)
    report(
        f"Games per CPU-second, {compiled.engine} engine",
        Figure("Catanatron, four random players", theirs, "games"),
        Figure("ford, the computer on both sides", ours, "games"),
        Figure(
            "ratio", ours / theirs, "times", least=0.6 if compiled.engine == "compiled" else 0.2
        ),
    )


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
def test_two_jobs(tmp_path):
    one, two = (sim(tmp_path, 3 * GAMES, jobs) for jobs in (1, 2))
    assert json.loads(one.output)["games"] == json.loads(two.output)["games"]
    report(
        f"sim ford -n {3 * GAMES}",
        Figure("one job", one.seconds, "s"),
        Figure("two jobs", two.seconds, "s"),
        Figure("ratio", one.seconds / two.seconds, "times", least=1.7),
    )


def test_long_batch(tmp_path):
    """Only the games' records may accumulate. LONG_BATCH=N in the environment shortens it."""
    few = max(2, LONG_BATCH // 20)
    short, long = (sim(tmp_path, games, 2) for games in (few, LONG_BATCH))
    report(
        "Peak memory of the largest process of sim ford --jobs 2",
        Figure(f"{few} games", short.megabytes, "MB"),
        Figure(f"{LONG_BATCH} games", long.megabytes, "MB"),
        Figure("ratio", long.megabytes / short.megabytes, "times", most=1.25),
    )
