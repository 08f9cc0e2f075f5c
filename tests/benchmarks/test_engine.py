"""The engine beside that of version 0.1.0, and how a turn's time grows with the armies.

They time whichever build is running: use `./run build` first for the compiled one.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import mean

import pytest
import tomli_w
from benchmarks.measuring import Figure, cost_of, report

from tigertally.core.base import compiled
from tigertally.core.base.grid import cell_name, parse_cell
from tigertally.core.files.scenarios.battles import read_scenario

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "f589cc0"
TURNS, DAYS = 30, 200
# By the public API alone, so that any version can run it.
STEPS = """
import json, sys, time
sys.path[:0] = sys.argv[4:]
from tigertally.core import Match, load_scenario

scenario = load_scenario(sys.argv[1])
seconds = []
for seed in range(1, int(sys.argv[3]) + 1):
    match = Match(scenario, seed=seed, bots=dict.fromkeys(scenario.sides, "ai"))
    for _ in range(int(sys.argv[2])):
        if not match.over:
            start = time.process_time()
            match.step()
            seconds.append(time.process_time() - start)
print(json.dumps(seconds))
"""


def steps(folder, scenario, most, *path, games=1):
    cost = cost_of(folder, sys.executable, "-c", STEPS, scenario, most, games, *path)
    return json.loads(cost.output), cost.megabytes


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    package = tmp_path_factory.mktemp("release") / "tigertally"
    package.mkdir()
    (package / "__init__.py").touch()
    archive = subprocess.run(["git", "-C", ROOT, "archive", FIRST_RELEASE], capture_output=True)
    if archive.returncode:
        pytest.skip("needs the repository's history")
    subprocess.run(["tar", "-x", "-C", package], input=archive.stdout, check=True)
    return package.parent


@pytest.mark.parametrize(
    ("scenario", "most", "of"), [("warlords", DAYS, mean), ("grand", TURNS, max)]
)
def test_against_the_first_release(tmp_path, first_release, scenario, most, of):
    then, memory_then = steps(tmp_path, scenario, most, first_release)
    now, memory = steps(tmp_path, scenario, most)
    report(
        f"{scenario}, {of.__name__} of up to {most} steps, {compiled.engine} engine",
        Figure("version 0.1.0", 1000 * of(then), "ms"),
        Figure("now", 1000 * of(now), "ms"),
        Figure(
            "times as fast", of(then) / of(now), least=4 if compiled.engine == "compiled" else None
        ),
        Figure("memory, against version 0.1.0", memory / memory_then, "times", most=1),
    )


def test_a_turn_with_the_computer_thinking(tmp_path, first_release):
    then, now = (steps(tmp_path, "ford", 100, *path, games=20)[0] for path in ([first_release], []))
    report(
        f"The mean turn of 20 games of ford, {compiled.engine} engine",
        Figure("version 0.1.0", 1000 * mean(then), "ms"),
        Figure("now", 1000 * mean(now), "ms"),
        Figure("times as long", mean(now) / mean(then), most=2),
        Figure("the slowest turn now", 1000 * max(now), "ms"),
    )


def trebled():
    """`grand` twice over, north and south, with a third line behind its two."""
    plain, _ = read_scenario("grand")
    rows = 95
    for layer in ("ground", "height"):
        plain["map"][layer] = "\n".join(plain["map"][layer].split()[:rows] * 2)
    for side, back in ("red", -7), ("blue", 7):
        army = plain[side]
        second_line = {each["name"] for each in army["officers"][5:]}

        def copies(entries, back=back, second_line=second_line):
            for mark, east, south in (
                ("", 0, 0),
                (" II", 0, rows),
                (" III", back, 0),
                (" IV", back, rows),
            ):
                for each in entries:
                    if not east or each.get("under", each["name"]) in second_line:
                        x, y = parse_cell(each["at"])
                        names = {key: each[key] + mark for key in ("name", "under") if key in each}
                        yield each | names | {"at": cell_name((x + east, y + south))}

        army["officers"], army["squads"] = (
            list(copies(army["officers"])),
            list(copies(army["squads"])),
        )
        army["commander"]["at"] = cell_name((0 if side == "red" else 89, rows))
        assert len(army["squads"]) == 300
    return plain


def test_three_times_the_squads(tmp_path):
    (path := tmp_path / "trebled.toml").write_text(tomli_w.dumps(trebled()), "utf-8")
    (hundred, _), (more, memory) = (steps(tmp_path, each, TURNS) for each in ("grand", path))
    report(
        f"The mean of up to {TURNS} turns, {compiled.engine} engine",
        Figure("100 squads a side", 1000 * mean(hundred), "ms"),
        Figure("300 squads a side", 1000 * mean(more), "ms"),
        Figure("times as long", mean(more) / mean(hundred), most=3.5),
        Figure("300 squads a side, memory", memory, "MB"),
    )
