"""The one writer of users' files."""

import errno
import os
import stat

import pytest

from tigertally.core.base.errors import BadInput, FileTaken
from tigertally.core.files.writing import write_bytes, write_text


@pytest.fixture
def old(tmp_path):
    (tmp_path / "folder").mkdir()
    (path := tmp_path / "folder" / "old.txt").write_text("old")
    return path


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o664, 0o755])
def test_a_replaced_file_keeps_its_mode(old, mode):
    old.chmod(mode)
    write_text(old, "new", True)
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", mode)


def test_a_new_private_file_is_its_owners_alone(tmp_path):
    write_bytes(tmp_path / "new", b"", False, private=True)
    assert stat.S_IMODE((tmp_path / "new").stat().st_mode) == 0o600


def test_a_symlink_is_written_through_but_only_if_asked(old, tmp_path):
    (link := tmp_path / "link").symlink_to("folder/old.txt")
    with pytest.raises(FileTaken):
        write_text(link, "new", False)
    write_text(link, "new", True)
    assert link.is_symlink()
    assert old.read_text() == "new"


def test_a_loop_of_symlinks_is_an_error(tmp_path):
    (link := tmp_path / "link").symlink_to("link")
    with pytest.raises(BadInput, match="cannot be written"):
        write_text(link, "new", True)


def test_a_pipe_is_written_into_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(pipe, "new", True)
        assert reader.read() == b"new"
    assert pipe.is_fifo()


def test_the_file_is_synced_before_it_is_in_place_and_its_folder_after(old, monkeypatch):
    synced = []

    def note(descriptor):
        synced.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), old.read_text()))

    monkeypatch.setattr(os, "fsync", note)
    write_text(old, "new", True)
    assert synced == [(False, "old"), (True, "new")]


def test_a_full_disk_leaves_the_old_file_and_nothing_else(old, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(BadInput, match="No space left"):
        write_text(old, "new", True)
    assert [each.read_text() for each in old.parent.iterdir()] == ["old"]
