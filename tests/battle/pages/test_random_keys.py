"""No run of keys, clicks and sizes raises.

For seeds 0 to 99: PYTHONPATH=tests python tests/ui/test_random_keys.py 0 100
"""

import random
import sys
from functools import partial

import pytest
from rich.cells import cell_len
from support.stage import Stage

from tigertally.core.base.errors import BadInput
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.battles import list_scenarios
from tigertally.core.match.lobby import LocalLobby
from tigertally.tui.app import LEAST
from tigertally.tui.battle.pages.battle import BattlePage
from tigertally.tui.battle.pages.local import LocalBattlePage
from tigertally.tui.menu.main_menu import MainMenu
from tigertally.tui.toolkit.footer import footer_label
from tigertally.tui.toolkit.keys import key_name

BATTLES = [each.name for each in list_scenarios() if each.kind == "battle"]
DIFFICULTIES = "god", "wizard", "mortal", "saint"
LOOKS = {"colours": 256}, {"colours": 16}, {"colours": 0, "ascii": True, "unicode_text": False}
STRAYS = *"0123456789yn韩é[\\", "enter", "f5", "ctrl+u", "delete", "insert"
ENDINGS = "quit", "leave", "concede"
# So that the armies meet: uniform keys alone would leave them where they began.
HABITS = (
    ["tab", "e", "enter"],
    ["M", "e", "enter"],
    ["tab", "shift+right", "enter"],
    ["space"],
    ["space", "space"],
    ["o", "right", "down", "right", "enter"],
    ["tab", "c", "down", "down", "enter"],
)


class NoTrials:
    def compare(self, *_):
        raise BadInput("no batch is played in a test of keys")


table = partial(LocalBattlePage, trials=NoTrials())


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Some keys write files."""
    monkeypatch.chdir(tmp_path)


def one_move(stage, dice):
    kind, (width, height) = dice.random(), stage.size
    if kind < 0.04:
        wide, tall = dice.choice([(0, 0), (25, 8), (160, 45)])
        stage.resize(LEAST[0] + dice.randint(0, wide), LEAST[1] + dice.randint(0, tall))
    elif kind < 0.16:
        stage.click(dice.randrange(width), dice.randrange(height), dice.choice([1, 1, 2, 3]))
    elif kind < 0.18:
        stage.top.wheel(dice.choice([-1, 1]))
    elif kind < 0.19:
        stage.top.paste("韩\x1b[31m\n" * dice.randrange(99))
    elif kind < 0.26:
        stage.top.press(dice.choice(STRAYS))
    elif kind < 0.5:
        for key in dice.choice(HABITS) if isinstance(stage.top, BattlePage) else ["escape"]:
            if stage.pages:
                stage.top.press(key)
    else:
        action = dice.choice(stage.top.actions())
        if action.name not in ENDINGS or dice.random() < 0.05:
            stage.top.press(dice.choice(action.keys))
    stage.tick()


def hammer(stage, dice, moves):
    for _ in range(moves):
        one_move(stage, dice)
        if not stage.pages:
            return
        rows = ["".join(row) for row in stage.sheet.chars]
        assert {cell_len(row) for row in rows} == {stage.size[0]}, stage.text
        assert all(row.isprintable() for row in rows), stage.text
        assert footer_label("help") in rows[-1] or key_name("escape") in rows[-1], stage.text
        assert stage.look.unicode_text or stage.text.isascii(), stage.text
        for ink in {ink for row in stage.sheet.inks for ink in row}:
            stage.look.style(ink)


def hammer_a_battle(name, seed, moves):
    dice, lobby = random.Random(f"{name} {seed}"), LocalLobby(load_rules())
    session = lobby.start(name, DIFFICULTIES[seed % 4], dice.choice(["red", "blue"]), seed)
    hammer(Stage(MainMenu(lobby, table), table(session), **dice.choice(LOOKS)), dice, moves)
    return session.view().turn


@pytest.mark.parametrize(("seed", "name"), list(enumerate(BATTLES)))
def test_random_play_on_every_scenario(name, seed):
    hammer_a_battle(name, seed, 12 if name == "grand" else 120)


def test_random_play_from_the_menu():
    hammer(Stage(MainMenu(LocalLobby(load_rules()), table)), random.Random(1), 150)


if __name__ == "__main__":
    import os
    import tempfile
    import traceback

    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
        os.chdir(folder)
        for seed in range(int(sys.argv[1]), int(sys.argv[2])):
            for name in BATTLES:
                try:
                    turn = hammer_a_battle(name, seed, 25 if name == "grand" else 600)
                    print(name, seed, "reached turn", turn, flush=True)
                except Exception:
                    print(name, seed, traceback.format_exc(-4), flush=True)
