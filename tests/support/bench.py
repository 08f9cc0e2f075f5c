"""A saved game with the bench beside it, and the command line run in this process."""

import sys
import threading
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import tomli_w
from support.stage import Stage, paddock

from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.lobby import LocalLobby
from tigertally.tui.battle.pages.local import LocalBattlePage
from tigertally.tui.cli import main

SAVE = Path("game.tally")
PACE = "troops.rider.pace"
SLINGS = """
[troops.slings]
title = "投石兵"
letter = "z"
profile = { perception = 1, kingdoms = { mechanical = 1 } }
pace = 12
weapon = "knife"
missile = "bow"
armour = "none"
formations = ["line"]

[cards.trot]
title = "Trot"
text = "A \\"brisk\\" walk."
roles = ["squad"]
test = { component = "body", means = "action" }
success = [{ does = "move", pace = 120 }, { does = "stance", name = "chasing" }]
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*words):
    out, err = StringIO(), StringIO()
    argv = ["tigertally", *map(str, words)]
    with patch.object(sys, "argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            return Ran(stop.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("a command always ends by exiting")


def printed(*words):
    ran = run(*words)
    assert ran.status == 0, ran.err
    return ran.out


def written(scenario=None, name="field.toml"):
    Path(name).write_text(tomli_w.dumps(scenario or paddock()), encoding="utf-8")
    return name


def rule_file(text):
    Path("house.toml").write_text(text, encoding="utf-8")
    return Path("house.toml")


def section(minutes, title):
    return minutes.split(f"\n## {title}\n")[1].split("\n## ")[0].strip()


class BenchStage(Stage):
    """The screen of a saved battle, and for the test's eyes the match behind it."""

    def __init__(self, scenario=None, *settings, difficulty="mortal", trials=None, file=None):
        lobby = LocalLobby(load_rules(file, settings), file)
        name = scenario if isinstance(scenario, str) else written(scenario)
        self.match = lobby.begin(name, difficulty, "red", 7)
        SAVE.unlink(missing_ok=True)  # an earlier sitting's, which may still be open
        self.session = lobby.save_battle(self.match, SAVE)
        self.record, self.rulebook, _ = self.session.bench
        self.exits = []
        super().__init__(LocalBattlePage(self.session, trials), size=(120, 40))

    def at_exit(self, action):
        self.exits.append(action)

    def turns(self, count):
        return self.press(*["space"] * count)

    def enter(self, text):
        """Replaces a prompt's line, and accepts it."""
        self.top.press("ctrl+u")
        self.top.paste(text)
        return self.press("enter")

    def edit(self, key, value):
        """On the rules screen."""
        return self.press("/").enter(key).press("enter").enter(str(value))

    def rewind_to(self, turn):
        return self.press("t", "t").enter(str(turn)).press("enter", "y")

    def concede(self):
        return self.press("X", "y", "escape")

    def wait_for_the_batch(self):
        for thread in threading.enumerate():
            if thread.name == "trial":
                thread.join()
        return self.settle()

    def remarks(self, kind):
        return [(each.turn, str(each.text)) for each in self.record.remarks() if each.kind == kind]
