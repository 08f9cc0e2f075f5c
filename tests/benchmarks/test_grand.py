"""A hundred squads a side, and how the time of a turn grows on the way there."""

import json
import math
import sys
import time
from statistics import linear_regression, mean

import tomli_w
from benchmarks.measuring import Figure, cost_of, report

from tigertally.core.files.scenarios.battles import read_scenario

TURNS = 30  # long enough for the lines to meet
DIVISIONS = 1, 2, 4, 7, 10


def cut_down(divisions):
    """The same field, with only each side's first officers and their squads."""
    plain, _ = read_scenario("grand")
    for side in ("red", "blue"):
        army = plain[side]
        army["officers"] = army["officers"][:divisions]
        kept = {officer["name"] for officer in army["officers"]}
        army["squads"] = [squad for squad in army["squads"] if squad.get("under") in kept]
    return plain


def time_turns(scenario, save):
    """Each turn with the computer on both sides: thought out, played, saved and painted."""
    from support.stage import Stage

    from tigertally.core.battle.view.bots import AiBot
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.match.lobby import LocalLobby
    from tigertally.tui.battle.pages.battle import BattlePage

    lobby, seconds = LocalLobby(load_rules()), []
    stage = Stage(
        page := BattlePage(lobby.save_battle(lobby.begin(scenario, "mortal", "red", 1), save))
    )
    while len(seconds) < TURNS and not page.view.outcome:
        start = time.perf_counter()
        page.drafts.instructions = AiBot().orders(page.view)
        stage.press("space")
        seconds.append(time.perf_counter() - start)
    return seconds


def test_grand(tmp_path, monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath / "tests"))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    means = {}
    for divisions in DIVISIONS:
        plain, path = cut_down(divisions), tmp_path / f"{divisions}.toml"
        path.write_text(tomli_w.dumps(plain), "utf-8")
        cost = cost_of(tmp_path, sys.executable, __file__, path, path.with_suffix(".tally"))
        seconds = json.loads(cost.output)
        means[len(plain["red"]["squads"])] = mean(seconds)
    assert (min(means), max(means)) == (10, 100)
    growth = linear_regression(*([math.log(n) for n in each] for each in (means, means.values())))
    report(
        f"grand, up to {TURNS} turns, each played, saved and painted",
        *(Figure(f"{n} squads a side, mean turn", 1000 * s, "ms") for n, s in means.items()),
        Figure("time grows as squads to the power of", growth.slope, most=1.25),
        Figure("the same from the last step alone", last_power(means)),
        Figure("100 squads a side, slowest turn", 1000 * max(seconds), "ms", most=1000),
        Figure("100 squads a side, peak memory", cost.megabytes, "MB", most=200),
    )


def last_power(means):
    """Fixed costs flatter the small armies, and so the fit over all of them."""
    (fewer, quicker), (more, slower) = list(means.items())[-2:]
    return math.log(slower / quicker) / math.log(more / fewer)


if __name__ == "__main__":
    from pathlib import Path

    print(json.dumps(time_turns(sys.argv[1], Path(sys.argv[2]))))
