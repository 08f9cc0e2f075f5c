"""Invitations belong to one save, and a host loses no game: neither its own nor one it replaces."""

import shutil
import socket
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from support.bench import run
from support.ssh import Hosted, keygen
from support.terminal import PATIENCE

from tigertally.core.base.errors import BadInput
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.toml import reader
from tigertally.core.multiplayer import opening
from tigertally.core.saves.save_file import SaveFile
from tigertally.core.seat import wire
from tigertally.tui.ssh.invitations import Invitations, TableAccess
from tigertally.tui.ssh.server import public_keys

ADMITTED = "a seat needs a terminal"
SEATS = "red", "blue", wire.UMPIRE, wire.WATCH


def passphrases(host):
    return {host.passphrase(seat) for seat in SEATS}


def shared_save(path):
    game, seating = opening.begin(opening.GameRequest("duel", load_rules()), path)
    game.save.close()
    return seating


@pytest.mark.parametrize("scenario", ["duel", "jieting"])
def test_a_host_that_cannot_listen_spares_the_file_that_it_was_to_replace(tmp_path, scenario):
    shared_save(save := tmp_path / "game.tally")
    before = save.read_bytes()
    with socket.create_server(("127.0.0.1", 0)) as ours:
        ran = run("host", scenario, "--save", save, "--overwrite", "--port", ours.getsockname()[1])
    assert "cannot listen" in ran.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {save: before}


def test_a_copy_has_its_own_passphrases_and_the_original_keeps_or_renews_its_own(tmp_path):
    save, copy, moved = (tmp_path / f"{name}.tally" for name in ("game", "copy", "moved"))
    save.write_text("an old file")
    with Hosted(tmp_path, "duel", "--save", save, "--overwrite", "--port", 0) as first:
        shutil.copy(save, copy)
        with Hosted(tmp_path, copy, "--port", 0) as second:
            assert not passphrases(first) & passphrases(second)
            assert ADMITTED in first.attempt("umpire")[1]
    save.rename(moved)
    with Hosted(tmp_path, moved, "--port", 0) as again:
        assert passphrases(again) == passphrases(first)
    with Hosted(tmp_path, moved, "--renew", "--port", 0) as renewed:
        assert not passphrases(renewed) & passphrases(first)
        once = "-o", "NumberOfPasswordPrompts=1"
        said = renewed.attempt("umpire", *once, passphrase=first.passphrase("umpire"))[1]
        assert "Permission denied" in said
        assert ADMITTED in renewed.attempt("umpire")[1]


def test_renewing_leaves_keys_as_they_are():
    invitations = Invitations()
    invitations.invite(SEATS, {"red": ("a key",)})
    invitations.invite(SEATS, {}, renew=True)
    assert (invitations.seats["red"].keys, invitations.seats["red"].passphrase) == (("a key",), "")


def test_invitations_that_name_their_save_only_by_its_path_still_tell_a_copy_from_a_move(tmp_path):
    save, copy = tmp_path / "game.tally", tmp_path / "copy.tally"
    door = TableAccess.of(shared_save(save).token)
    door.write(Invitations(save=str(save)))
    shutil.copy(save, copy)
    assert (door.is_of_another_file(save), door.is_of_another_file(copy)) == (False, True)
    save.rename(moved := tmp_path / "moved.tally")
    assert not door.is_of_another_file(moved)


def test_a_host_whose_save_is_deleted_saves_the_game_afresh_and_plays_on(tmp_path):
    save = tmp_path / "game.tally"
    with Hosted(tmp_path, "duel", "--ai", "blue", "--save", save, "--port", 0) as host:
        with host.ssh("red") as red:
            red.wait_for("Turn 1 ")
            save.unlink()
            red.send(" ").wait_for("Turn 2 ")
        said, spare = (
            host.process.stderr.readline(),
            tmp_path / "data/tigertally/saves/game-1.tally",
        )
        assert "moved or deleted" in said
        assert str(spare) in said
        assert "To go on later" in host.process.stderr.readline()
    with closing(SaveFile.open(spare)) as kept:
        assert [step.turn for step in kept.steps()] == [1, 2]
    with Hosted(tmp_path, spare, "--port", 0) as again:
        assert again.passphrase("red") == host.passphrase("red")


def test_every_key_of_an_rfc_4716_file_is_read(tmp_path):
    def block(file):
        export = ["ssh-keygen", "-e", "-f", file]
        return subprocess.check_output(export, text=True, timeout=PATIENCE)

    files = [keygen(tmp_path / name) for name in "abc"]
    wanted = tuple(" ".join(file.read_text().split()[:2]) for file in files)
    a, b, c = map(block, files)
    path = Path(tmp_path, "keys.pub")
    long_header = b.replace("Comment: ", "Subject: 韓信\nComment: \\\n", 1)
    for content in (
        a + b + c,
        f"\ufeff# ours\n{a}\n\n{long_header}\n{c}".replace("\n", "\r\n"),
        files[0].read_text() + b + files[2].read_text(),
    ):
        path.write_bytes(content.encode())
        assert public_keys(reader.read(path)) == wanted
    unended = b.rpartition("---- END")[0]
    second = a.count("\n") + 1
    for content in (a + unended, a + unended + c, a + b.replace("AAAA", "A", 1)):
        path.write_text(content)
        with pytest.raises(BadInput, match=f"keys.pub:{second}: not an SSH public key"):
            public_keys(reader.read(path))
