"""What the commands print, in a language of longer, double-width words."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.bench import printed, run
from support.pseudo_language import pseudo_language
from support.terminal import TALLY

from tigertally.core.files.rules.loading import load_rules
from tigertally.core.multiplayer.opening import GameRequest, begin_in_memory
from tigertally.core.multiplayer.table import Table
from tigertally.tui.cli.invitations import announce
from tigertally.tui.ssh.invitations import Invitations
from tigertally.tui.toolkit.sheet import width_of

# Help is worded as the commands are imported, so it takes a process of its own.
EVERY_HELP = """
import re
from support.pseudo_language import pseudo_language
from typer.main import get_command

def read(command):
    words, _, example = command.help.rpartition(": tigertally ")
    assert example, command.name
    reader.read(words)
    for parameter in command.params:
        # Typer words its own two options.
        if not parameter.name.endswith("_completion"):
            reader.read(re.sub(r"--[a-z]+", "", parameter.help or ""))
    for each in getattr(command, "commands", {}).values():
        read(each)

with pseudo_language() as reader:
    from tigertally.tui.cli.commands import app
    read(get_command(app))
"""


def test_the_help_of_every_command():
    tests = Path(__file__).parents[1]
    ran = subprocess.run(
        [sys.executable, "-c", EVERY_HELP], capture_output=True, text=True, cwd=tests
    )
    assert ran.returncode == 0, ran.stderr


def test_help_loads_neither_the_screen_nor_the_engine():
    command = sys.executable, "-X", "importtime", *TALLY[1:], "--help"
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.split()[-1] for line in lines}
    assert "typer" in loaded
    assert not loaded & {"rich", "textual", "numpy", "tigertally.core.rules"}


def second_columns(text):
    """Where the second cell of each line begins."""
    return {
        width_of(line) - width_of(line.split("  ", 1)[1].lstrip()) for line in text.splitlines()
    }


def test_tables_are_translated_and_aligned():
    printed("sim", "duel", "--save", "A.tally")
    facts = json.loads(printed("inspect", "A.tally", "--json"))
    names = [each["name"] for each in json.loads(printed("scenarios", "--json"))]
    with pseudo_language() as reader:
        reader.allow(*names, facts["hash"], facts["side"], facts["difficulty"])
        saved, listed = printed("inspect", "A.tally"), printed("scenarios")
        odds = printed("odds", 1, "--against", 0)
        reader.read(f"{saved}{listed}{odds}")
    assert len(second_columns(saved)) == len(second_columns(listed)) == 1
    assert len({width_of(line.split("%")[0]) for line in odds.splitlines()}) == 1


def test_supply_and_figures():
    with pseudo_language() as reader:
        reader.read(printed("supply", "--porters", 0.25))
        measured = run("figures", "race", "column", "-n", 1, "-j", 1).out
        reader.read(measured)
    assert len(measured.splitlines()) == 3


def test_the_comments_of_settings_and_rules():
    with pseudo_language() as reader:
        _path, *lines = printed("settings", "--keys").splitlines()
        reader.allow(*json.loads(printed("settings", "--json")))
        for line in lines + printed("rules", "dice").splitlines():
            reader.read(line.rpartition("# ")[2] if "# " in line else "")


@pytest.mark.parametrize(
    "line",
    [
        "sim duel -n 2 --save A",
        "sim duel --bot RED",
        "sweep duel KEY 1",
        "supply --porters -1",
        "figures NOTHING",
        "settings NOTHING",
        "host duel --key RED",
        "play duel --hotseat --character A",
    ],
)
def test_refusals(line):
    with pseudo_language() as reader:
        ran = run(*line.split())
        reader.read(ran.err.removeprefix("--bot"))
    assert ran.status == 2 and ran.err


@pytest.mark.parametrize("ssh", [True, False])
def test_invitations(ssh, capsys):
    game, seating = begin_in_memory(GameRequest("duel", load_rules(), None, 1, {}, ("blue",)))
    table, invited = Table(game, seating, print), Invitations(title="Duel", save="/A", ssh=ssh)
    invited.invite(table.seats, {"umpire": ("KEY",)})
    with pseudo_language() as reader:
        announce(invited, table, "SHA", False)
        said = capsys.readouterr().out
        passphrases = [each.passphrase for each in invited.seats.values()]
        reader.allow("tigertally host join ssh blue", *table.seats, *passphrases)
        reader.read(said)
    assert said.count("@127.0.0.1") == (len(table.seats) if ssh else 0)
