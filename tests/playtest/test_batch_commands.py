import csv
import json
import os
import pty
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tigertally.core.base.errors import BadInput
from tigertally.core.files.scenarios.battles import find_scenario
from tigertally.core.playtest.batch import Batch
from tigertally.core.playtest.csv_export import write_csv
from tigertally.core.playtest.play_game import empty_census
from tigertally.core.playtest.request import TrialRequest
from tigertally.tui.cli.commands import app

MANUAL = (Path(__file__).parents[2] / "docs" / "batches.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_json_fields_and_an_outliers_command():
    found = json.loads(run("sim duel -n 6 -j 1 --set dice.criticals=true --json"))
    game, summary = found["games"][0], found["summary"]
    assert set(game) == {
        "seed",
        "winner",
        "ending",
        "turns",
        "cards",
        "hash",
        "sides",
        "plans",
        "drama",
        "career",
    }
    fields = {"men", "dead", "dead_after_break", "captured", "orders", "mean_order_delay"}
    assert set(game["sides"]["red"]) >= fields
    assert set(summary["census"]) == {"cards", "formations", "events"}
    assert summary["census"]["cards"]["charge"] == 0
    odd = summary["outliers"][0]
    again = json.loads(run(odd["save"].removeprefix("tigertally") + " --json"))
    assert again["games"] == [found["games"][odd["seed"] - 1]]
    assert Path(odd["replay"].split()[-1]).is_file()


@pytest.mark.parametrize("example", re.findall(r"^tigertally (\w+ ford .*)$", MANUAL, re.M))
def test_the_manuals_examples_fit_a_plain_terminal(example):
    text = run(example.replace("ford", "duel") + " -n 3 -j 1 --ascii")
    assert text.isascii() and "\x1b" not in text
    assert all(len(line) <= 80 for line in text.splitlines() if "tigertally" not in line)


def test_a_title_stays_text_in_csv():
    Path("a.toml").write_text(find_scenario("duel").read_text().replace("The Duel", "=1+1"))
    run("sim a.toml -n 2 -j 1 --csv a.csv")
    rows = csv.DictReader(Path("a.csv").read_text().splitlines())
    assert [row["scenario"] for row in rows] == ["'=1+1"] * 2


def test_a_csv_that_cannot_be_written_leaves_the_old_one_and_prints_the_results():
    Path("a.csv").write_text("mine")
    limit = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (100, 100))"
    program = f"{limit}; from tigertally.tui.cli import main; main()"
    line = "sim duel -n 2 -j 1 --json --csv a.csv --overwrite"
    ran = subprocess.run(
        [sys.executable, "-B", "-c", program, *line.split()], capture_output=True, text=True
    )
    assert (ran.returncode, ran.stderr) == (2, "a.csv: cannot be written: File too large\n")
    assert len(json.loads(ran.stdout)["games"]) == 2
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.csv": "mine"}


def test_a_batch_without_a_game_replaces_no_csv():
    Path("a.csv").write_text("mine")
    trial = TrialRequest("duel").trial()
    write_csv(Path("a.csv"), True, [Batch(trial, range(9), [], empty_census(trial))])
    assert Path("a.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sim duel --bot red=rsh", "rush"),
        ("sim duel --bot rush", "SIDE=NAME"),
        ("sim duel -n 2 --save a", "single game"),
        ("sim duel --save taken", "--overwrite"),
        ("sim duel --csv taken", "--overwrite"),
        ("sim duel -n 999999 --csv no/such.csv", "cannot be written"),
        ("sweep duel post.earshot 1..9999", "at most"),
        ("sweep duel post.earshut 1,2", "earshot"),
    ],
)
def test_bad_flags(line, cause):
    Path("taken").write_text("mine")
    with pytest.raises(BadInput, match=cause):
        run(line)
    assert Path("taken").read_text() == "mine"


def test_ctrl_c_gives_partial_results():
    ours, theirs = pty.openpty()
    program = "from tigertally.tui.cli import main; main()"
    with subprocess.Popen(
        [sys.executable, "-c", program, "sim", "duel", "-n", "5000", "-j", "2", "--json"],
        stdout=subprocess.PIPE, stderr=theirs, start_new_session=True,
        env=os.environ | {"TERM": "xterm"},
    ) as process:  # fmt: skip
        os.close(theirs)
        bar = b""
        while not re.search(rb"[ m][1-9]\d+/5000", bar):
            bar += os.read(ours, 4096)
        os.killpg(process.pid, signal.SIGINT)
        found = json.loads(process.communicate()[0])
    os.close(ours)
    assert process.returncode == 130
    assert found["summary"]["partial"] and len(found["games"]) == found["summary"]["games"]
