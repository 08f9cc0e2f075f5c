"""The compiled engine plays the plain one's games, and never stands in for other source."""

import json
import os
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from support.terminal import TALLY

from tigertally.core.base import compiled

needs_both = pytest.mark.skipif(compiled.engine != "compiled", reason="needs ./run build")


def run(build, *words):
    environment = os.environ | {"TIGERTALLY_COMPILE": "1" if build == "compiled" else "0"}
    done = subprocess.run([*TALLY, *words], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@needs_both
def test_the_version_says_which_engine_is_running():
    for build in ("compiled", "plain"):
        assert f"({build} engine)" in run(build, "--version")


@needs_both
@pytest.mark.parametrize("scenario", ["ford", "siege", "night-raid", "duel", "maling", "jieting"])
def test_both_play_the_same_games(scenario):
    words = "sim", scenario, "-n", "2", "--jobs", "1", "--bot", "blue=random", "--json"
    plain, fast = (json.loads(run(build, *words))["games"] for build in ("plain", "compiled"))
    assert plain == fast


@needs_both
@pytest.mark.parametrize("scenario", ["ford", "jieting"])
def test_each_opens_the_saves_of_the_other(scenario):
    for build in ("plain", "compiled"):
        run(build, "sim", scenario, "--save", f"{build}.tally")
    reports = run("plain", "report", "compiled.tally"), run("compiled", "report", "plain.tally")
    assert reports[0].replace("compiled.tally", "") == reports[1].replace("plain.tally", "")


@pytest.fixture
def built(tmp_path):
    """A core of one module, with a "binary" that could not be loaded."""
    core = tmp_path / "tigertally" / "core"
    (core / "base").mkdir(parents=True)
    shutil.copy(compiled.__file__, core / "base")
    for package in (core.parent, core / "base"):
        (package / "__init__.py").touch()
    (core / "__init__.py").write_text("from .base import compiled\ncompiled.load()\n")
    (core / "melee.py").write_text("HITS = 1\n")
    (folder := core / compiled.FOLDER).mkdir()
    (folder / f"melee{EXTENSION_SUFFIXES[0]}").write_bytes(b"")
    (folder / compiled.CHECKSUM_FILE).write_text(compiled.source_checksum(str(core)))
    return core


def found(core, **environment):
    code = (
        "from importlib.util import find_spec; from tigertally.core.base import compiled; "
        "print(compiled.engine, find_spec('tigertally.core.melee').origin)"
    )
    said = subprocess.check_output(
        [sys.executable, "-S", "-c", code], cwd=core.parents[1], env=environment, text=True
    )
    engine, origin = said.strip().split(" ", 1)
    return engine, Path(origin).name


def test_a_binary_is_used_while_its_source_is_unchanged(built):
    assert found(built) == ("compiled", f"melee{EXTENSION_SUFFIXES[0]}")
    assert found(built, TIGERTALLY_COMPILE="0") == ("plain", "melee.py")


def test_an_edit_of_the_same_size_and_date_is_not_hidden(built):
    before = (built / "melee.py").stat()
    (built / "melee.py").write_text("HITS = 2\n")
    os.utime(built / "melee.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert found(built) == ("stale", "melee.py")


def test_half_a_build_is_not_used(built):
    (built / compiled.FOLDER / compiled.CHECKSUM_FILE).unlink()
    assert found(built) == ("plain", "melee.py")
