"""Who gets in, and how little he gets: all against one host of the test's own."""

import codecs
import os
import socket
import stat
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from support.shared_battle import scenario_file
from support.ssh import MAP, Hosted, eventually, keygen
from support.stage import paddock
from support.terminal import PATIENCE
from typer.testing import CliRunner

from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import verbatim
from tigertally.core.files.toml import reader
from tigertally.core.seat import wire
from tigertally.tui.cli.commands import app
from tigertally.tui.ssh import limits
from tigertally.tui.ssh.client import MOST_REQUEST, TableClient, framed
from tigertally.tui.ssh.invitations import TableAccess
from tigertally.tui.ssh.server import public_keys

ADMITTED = "a seat needs a terminal"  # what a good login without one is told


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    keygen(folder / "other")
    args = scenario_file(folder, paddock()), "--port", 0, "--key", f"red={keygen(folder / 'id')}"
    with Hosted(folder, *args) as host:
        yield host


@pytest.fixture
def access(host, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", host.env["XDG_DATA_HOME"])
    [access] = TableAccess.open_now()
    return access


def test_it_listens_on_loopback_and_its_files_are_private(host):
    assert host.said["listen"] == "127.0.0.1"
    home = host.folder / "data" / "tigertally"
    kept = [path.resolve() for part in ("tables", "saves") for path in (home / part).iterdir()]
    assert sorted(path.suffix or path.name for path in kept if not path.is_socket()) == [
        ".json", ".tally", "host_key",
    ]  # fmt: skip
    assert any(path.is_socket() for path in kept)
    for path in kept:
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
    assert host.passphrase("blue").encode() not in Path(host.said["save"]).read_bytes()


def test_no_key_exchange_or_mac_with_a_broken_hash_is_offered(host):
    offer = host.attempt("blue", "-vv")[1].partition("peer server KEXINIT proposal")[2]
    for heading in ("KEX algorithms", "MACs ctos", "MACs stoc"):
        names = offer.partition(f"{heading}: ")[2].split()[0].split(",")
        assert any("sha2" in name for name in names)
        assert [name for name in names if "sha1" in name or "md5" in name] == []


def test_a_credential_opens_its_own_seat_and_no_other(host):
    key, blue = host.folder / "id", host.passphrase("blue")
    assert ADMITTED in host.attempt("red", key=key)[1]
    assert ADMITTED in host.attempt("blue", passphrase=blue.upper().replace("-", " "))[1]
    once = "-o", "NumberOfPasswordPrompts=1"
    for seat, credential in [
        ("blue", {"key": key}),
        ("umpire", {"key": key}),
        ("red", {"key": host.folder / "other"}),
        ("red", {"passphrase": blue}),
        ("watch", {"passphrase": blue}),
        ("nobody", {"passphrase": blue}),
        ("nobody", {"passphrase": "-"}),
    ]:
        status, said = host.attempt(seat, *once, **credential)
        assert (status, "Permission denied" in said) == (255, True), (seat, said)


def test_wrong_passphrases_are_cut_short_and_then_shut_that_seat_for_a_while(host):
    patient = "-o", "NumberOfPasswordPrompts=20"
    for _ in range(limits.FAILURES // limits.PASSPHRASES + 1):
        said = host.attempt("umpire", *patient, passphrase="guess")[1]
        assert "too many wrong passphrases" in said
        assert said.count("Permission denied") < limits.PASSPHRASES
    assert "wait a minute" in said
    assert ADMITTED in host.attempt("blue")[1]


def test_one_connection_cannot_try_key_after_key(host, tmp_path):
    keys = [keygen(tmp_path / str(n)).with_suffix("") for n in range(limits.KEYS)]
    offered = [word for key in keys for word in ("-i", key)]
    said = host.attempt("red", *offered, "-i", host.folder / "id", key=host.folder / "other")[1]
    assert "too many keys" in said


def test_there_is_no_command_file_transfer_or_forwarding(host):
    made = host.folder / "made"
    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        insist = "-N", "-o", "ExitOnForwardFailure=yes"
        for options, then, refusal in [
            ((), ("touch", made), "exec request failed"),
            (("-tt",), ("touch", made), "exec request failed"),
            ((), ("scp", "-t", made), "exec request failed"),
            (("-s",), ("sftp",), "subsystem request failed"),
            (("-W", target), (), "open failed"),
            ((*insist, "-R", f"127.0.0.1:0:{target}"), (), "remote port forwarding failed"),
            ((*insist, "-R", f"{made}:{target}"), (), "remote port forwarding failed"),
        ]:
            status, said = host.attempt("blue", *options, then=then)
            assert (status, refusal in said) == (255, True), said
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()
    assert not made.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_seats_process_has_a_bounded_screen_none_of_the_hosts_files_and_a_limit_on_input(host):
    setting = f"SetEnv=TEXTUAL_LOG={host.folder / 'log'} LC_ALL=../x"
    with host.ssh("blue", "-o", setting, size=(3000, 20)) as blue:
        blue.wait_for(MAP)
        assert max(map(len, blue.text.split("\n"))) <= limits.COLUMNS
        [screen] = host.screens()
        environment = Path(f"/proc/{screen}/environ").read_text()
        assert "TERM=xterm-256color" in environment
        assert not any(name in environment for name in ("TEXTUAL_LOG", "LC_ALL", "HOME=", "XDG"))
        opened = [str(each.readlink()) for each in Path(f"/proc/{screen}/fd").iterdir()]
        assert not [path for path in opened if str(host.folder) in path]
        os.set_blocking(blue.master, False)
        blue.send(b"\x1b[200~")

        def cut_off():
            with suppress(OSError):
                os.write(blue.master, b"x" * 4096)
            blue.read(0)
            return blue.process.poll() is not None

        eventually(cut_off)
        blue.drain(0)
        assert b"too much input" in blue.output
    eventually(lambda: not host.screens())


def test_strangers_who_only_wait_cannot_fill_the_doorway(host):
    with ExitStack() as stack:
        waiting = []
        for _ in range(limits.STRANGERS + 1):
            connection = socket.create_connection(("127.0.0.1", host.port), PATIENCE)
            waiting.append(stack.enter_context(connection))
            assert connection.recv(100).startswith(b"SSH-2.0")
        with suppress(ConnectionError):
            while waiting[0].recv(4096):
                pass
        assert ADMITTED in host.attempt("blue")[1]


def seated(access, seat, version=wire.VERSION):
    connection = access.connect()
    connection.sendall(framed(wire.Hello(version, seat)))
    return connection, TableClient(connection).take_seat()


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ((MOST_REQUEST + 1).to_bytes(4), "longer than"),
        (b"\0\0\0\2\xc1\xc1", "could not be read"),
        (framed(wire.Notice(verbatim("hello"))), "could not be read"),
        (framed(wire.TakeBack()) * 4 * limits.REQUESTS, "too fast"),
    ],
    ids=["long", "garbled", "not a request", "hasty"],
)
def test_a_connection_that_misbehaves_is_closed(access, sent, why):
    connection, table = seated(access, "red")
    with closing(connection):
        connection.sendall(sent)
        eventually(lambda: table.farewell)
    assert why in str(table.farewell)


def test_an_unknown_seat_or_version_is_told_so(access):
    with pytest.raises(BadInput, match="did you mean 'blue'"):
        seated(access, "bleu")
    with pytest.raises(BadInput, match="another version"):
        seated(access, "blue", wire.VERSION + 1)


def test_the_oldest_screen_at_a_crowded_seat_gives_way(access):
    seats = [seated(access, "red") for _ in range(limits.SCREENS + 1)]
    eventually(lambda: seats[0][1].farewell)
    assert [table.farewell for _, table in seats] == [limits.CROWDED] + [None] * limits.SCREENS
    for connection, _ in seats[1:]:
        connection.shutdown(socket.SHUT_RDWR)


def test_a_process_that_never_reads_holds_up_no_turn(access):
    with closing(access.connect()) as deaf:
        deaf.sendall(framed(wire.Hello(wire.VERSION, "umpire")))
        seats = [seated(access, seat) for seat in ("red", "blue")]
        for turn in range(1, 13):
            for _, table in seats:
                table.ask(wire.Commit(5 * turn - 5, b"", "turn"))
        assert table.sight.now == 60
        assert 12 * len(table.sight.view) > deaf.getsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF)
        for connection, _ in seats:
            connection.shutdown(socket.SHUT_RDWR)


def refusal(*args):
    error = CliRunner().invoke(app, list(map(str, args))).exception
    assert isinstance(error, BadInput), error
    return str(error)


def test_mistakes_on_the_command_line_are_named(host, access, tmp_path):
    save, key = host.said["save"], host.folder / "id"
    assert "private key" in refusal("host", "ford", "--key", f"red={key}")
    assert "SEAT=FILE.pub" in refusal("host", "ford", "--key", f"{key}.pub")
    assert "did you mean 'blue'" in refusal("host", "duel", "--key", f"bleu={key}.pub")
    assert "being hosted now" in refusal("host", save)
    assert "being hosted now" in refusal("resume", save)
    assert "being hosted now" in refusal("host", "duel", "--save", save, "--overwrite")
    assert "already exists" in refusal("host", "duel", "--save", save)
    assert "keeps its own" in refusal("host", save, "--seed", 1)
    assert "did you mean 'watch'" in refusal("join", "wacth")
    assert "in use" in refusal("host", "duel", "--port", host.port, "--save", tmp_path / "a.tally")
    assert not list(tmp_path.iterdir())


def test_join_with_no_host_says_how_to_start_one():
    assert "tigertally host ford" in refusal("join", "red")


def test_a_key_file_is_read_however_it_was_saved(host, tmp_path):
    one, other = ((host.folder / f"{name}.pub").read_text() for name in ("id", "other"))
    path, wanted = tmp_path / "key.pub", " ".join(one.split()[:2])
    for data in (
        codecs.BOM_UTF8 + one.replace("\n", "\r\n").encode(),
        one.encode("utf-16"),
        f"# 韓信\n\n  {wanted} 韓信@home  \n\n".encode(),
    ):
        path.write_bytes(data)
        assert public_keys(reader.read(path)) == (wanted,)
    path.write_text(one + other)
    assert len(public_keys(reader.read(path))) == 2
    for content, why in (("# none\n", "no public key"), (one + one[:40], "key.pub:2: not an SSH")):
        path.write_text(content)
        with pytest.raises(BadInput, match=why):
            public_keys(reader.read(path))
