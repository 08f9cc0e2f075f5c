"""The same seed and orders give the same battle, wherever and however it is played."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from support.builds import skip_if_compiled
from support.matches import begin, built, play, squad, unit_named

from tigertally.core.battle.game import game as battle_game
from tigertally.core.battle.protocol.events import Clash
from tigertally.core.battle.referee import sums
from tigertally.core.battle.world import perception
from tigertally.core.match.battle.match import BattleMatch

HASHES = """
from support.matches import begin, play
for game in [("ford", 1, "mortal", "ai", "random"), ("night-raid", 2, "saint", "random", "ai"),
             ("siege", 3, "wizard", "ai", "ai")]:
    print(play(begin(*game), 15).hash())
"""


def test_fresh_processes_agree_whatever_their_hash_seed():
    def hashes(hash_seed):
        tests = str(Path(__file__).parents[2])
        env = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": tests}
        command = [sys.executable, "-c", HASHES]
        return subprocess.run(command, env=env, capture_output=True, check=True).stdout.split()

    first = hashes("1")
    assert len(set(first)) == 3
    assert hashes("2") == first


def test_another_seed_gives_another_battle():
    def fate(seed):
        world = play(begin("lines", seed), 12).game.world
        return [(unit.cell, unit.breath, unit.morale) for unit in world.units.values()]

    assert fate(1) == fate(1) != fate(2)


@pytest.mark.parametrize(
    ("scenario", "difficulty", "red", "blue", "turns"),
    [
        ("ford", "mortal", "ai", "ai", 25),
        ("meeting", "saint", "random", "ai", 15),
        ("lines", "god", "rush", "random", 20),
        ("siege", "wizard", "ai", "random", 15),
        ("duel", "mortal", "random", "ai", 20),
        ("night-raid", "saint", "ai", "random", 20),
        ("grand", "mortal", "ai", "ai", 2),
    ],
)
def test_reloading_after_every_turn_equals_an_unbroken_game(
    tmp_path, scenario, difficulty, red, blue, turns
):
    unbroken, reloaded = (begin(scenario, 5, difficulty, red, blue) for _ in range(2))
    reloaded.save_to(tmp_path / "game.tally")
    while unbroken.game.turn <= turns and not unbroken.over:
        reloaded.save.close()
        reloaded = BattleMatch.resume(tmp_path / "game.tally")
        unbroken.commit({})
        reloaded.commit({})
        assert reloaded.hash() == unbroken.hash(), f"before turn {unbroken.game.turn}"
    assert reloaded.over == unbroken.over
    reloaded.save.close()


def test_rounds_committed_and_reloaded_one_by_one_equal_whole_turns(tmp_path):
    whole, piecemeal = play(begin("lines", 3), 4), begin("lines", 3)
    piecemeal.save_to(tmp_path / "game.tally")
    while piecemeal.game.world.round < whole.game.world.round:
        piecemeal.commit({}, one_round=True)
        piecemeal.save.close()
        piecemeal = BattleMatch.resume(tmp_path / "game.tally")
    piecemeal.save.close()
    assert piecemeal.hash() == whole.hash()


def test_an_unseen_fight_does_not_shift_your_rolls():
    def exchanges(yonder):
        """A wall of crags parts two pairs of squads. The far pair is listed, and rolls, first."""
        far, near = {"do": "move", "to": ["AK3"]}, {"do": "move", "to": ["G3"]}
        plain = {
            "title": "Two fights",
            "map": {"ground": ("." * 20 + "%%" + "." * 20 + "\n") * 5},
            "red": {
                "name": "Han", "home": "west", "commander": {"name": "Zhang", "at": "A1"},
                "squads": [squad("Far", (33, 2), order=far if yonder else None),
                           squad("Near", (3, 2), men=30, order=near)],
            },
            "blue": {
                "name": "Chu", "home": "east", "commander": {"name": "Xiang", "at": "N1"},
                "squads": [squad("Yonder", (36, 2)), squad("Here", (6, 2), men=30)],
            },
        }  # fmt: skip
        match, events = begin(built(plain), 11, "mortal", None, None), []
        here = {unit_named(match, name).id for name in ("Near", "Here")}
        for _ in range(3):
            match.commit({}, watch=events.extend)
        clashes = [event for event in events if type(event) is Clash]
        return [each for each in clashes if each.who.id in here], len(clashes)

    (alone, few), (beside, many) = exchanges(yonder=False), exchanges(yonder=True)
    assert 0 < few < many
    assert alone == beside


def test_a_mirrored_battle_favours_no_side():
    """A fair field gives one side fewer than 5 of 30 wins about once in 17,000 tries."""

    def army(name, home, x, post):
        squads = [squad(f"{name} {y}", (x, y), men=12, morale=40) for y in (2, 5)]
        commander = {"name": name, "at": post}
        return {"name": name, "home": home, "commander": commander, "squads": squads}

    scenario = built({
        "title": "Mirror", "turns": 60, "map": {"ground": ("." * 17 + "\n") * 8},
        "red": army("Qi", "west", 5, "C4"), "blue": army("Jin", "east", 11, "O4"),
    })  # fmt: skip
    wins = Counter()
    for seed in range(90):
        wins[play(begin(scenario, seed), 100).game.world.verdict.winner] += 1
        if wins["red"] + wins["blue"] == 30:
            break
    assert min(wins["red"], wins["blue"]) >= 5, wins


@pytest.mark.parametrize("scenario", ["ford", "siege", "maling"])
def test_no_shortcut_of_the_engine_changes_a_battle(scenario, monkeypatch):
    """Against a game in which every sum is done afresh, and every fugitive looks about him."""
    skip_if_compiled()

    def played():
        match = begin(scenario, 3, "mortal", "ai", "ai")
        while not match.over:
            match.commit({})
        return match.hash()

    usual = played()
    monkeypatch.setattr(sums, "same_posture", lambda *_: False)
    monkeypatch.setattr(battle_game, "flight_watch", lambda *_: None)
    monkeypatch.setattr(perception, "_FEW", 0)
    assert played() == usual
