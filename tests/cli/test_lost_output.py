"""Commands whose output goes to a full disk, or into a pipe that nobody reads."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.terminal import TALLY

from tigertally.tui.cli.streams import guarded_streams

# One for each way of printing: Click's, print's when buffered and when not, Rich's.
COMMANDS = "--help", "odds 1 --json", "rules", "sim duel -n 1"
needs_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="Linux only")


def run(line, **streams):
    streams = {"stderr": subprocess.PIPE} | streams
    return subprocess.run([*TALLY, *line.split()], text=True, **streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@needs_full_device
@pytest.mark.parametrize("line", COMMANDS)
def test_a_full_disk_is_named_in_one_line(line):
    with open("/dev/full", "w") as full:
        ran = run(line, stdout=full)
    assert ran.returncode == 2
    assert ran.stderr == "the output cannot be written: No space left on device\n"


@pytest.mark.parametrize("line", COMMANDS[:2])
def test_a_closed_pipe_ends_a_command_quietly(line, closed_pipe):
    ran = run(line, stdout=closed_pipe)
    assert (ran.returncode, ran.stderr) == (141, "")


def test_a_closed_pipe_does_not_lose_the_csv(closed_pipe, tmp_path):
    ran = run("sim duel -n 2 -j 1 --csv a.csv", stdout=closed_pipe, cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (141, "")
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 3


def test_no_room_for_a_librarys_own_file_is_named_in_one_line(capsys):
    with pytest.raises(SystemExit) as ended, guarded_streams():
        raise OSError(errno.ENOSPC, "No space left on device")
    assert ended.value.code == 2
    assert capsys.readouterr().err == "a working file cannot be written: No space left on device\n"


@pytest.mark.parametrize("line", ["sim duel --save old.tally --overwrite", "host duel --port 0"])
def test_having_no_temporary_folder_is_named_in_one_line(line, tmp_path):
    Path(tmp_path, "old.tally").write_text("mine")
    limit = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (0, 0))"
    program = sys.executable, "-B", "-c", f"{limit}; {TALLY[-1]}"
    ran = subprocess.run([*program, *line.split()], capture_output=True, text=True, cwd=tmp_path)
    [said] = ran.stderr.splitlines()
    assert ran.returncode == 2 and "cannot be written" in said
    assert Path(tmp_path, "old.tally").read_text() == "mine"


def test_another_missing_file_is_not_taken_for_a_full_disk():
    with pytest.raises(FileNotFoundError), guarded_streams():
        raise OSError(errno.ENOENT, "No such file or directory")


@needs_full_device
def test_an_error_that_cannot_be_printed_keeps_its_status():
    with open("/dev/full", "w") as full:
        assert run("check missing.toml", stderr=full).returncode == 2
