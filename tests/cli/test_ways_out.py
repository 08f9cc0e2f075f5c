"""Every command that opens a screen can be left, in a real terminal."""

import termios

import pytest
from support.shared_battle import scenario_file
from support.ssh import Hosted
from support.stage import Stage, paddock
from support.terminal import Terminal
from typer.main import get_command

from tigertally.core.files.characters import characters_folder
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.lobby import LocalLobby
from tigertally.tui.cli.commands import app
from tigertally.tui.menu.main_menu import MainMenu

CTRL_C = "\x03"
WAYS_OUT = {
    "": CTRL_C,
    "play duel --hotseat": CTRL_C,
    "play rise": CTRL_C,
    "resume": CTRL_C,
    "replay duel-1": "q",
    "edit new.toml": CTRL_C,
    "character --new": "rs",
    "character tatouin --live": CTRL_C,
    "map view north-china": CTRL_C,
    "map edit north-china": CTRL_C,
}


def leave(terminal, keys):
    terminal.wait_until(lambda: b"\x1b[?1049h" in terminal.output and terminal.text.split("\n")[-1])
    assert terminal.send(keys).wait_for_exit() == 0
    assert terminal.output.rindex(b"\x1b[?1049l") > terminal.output.rindex(b"\x1b[?1049h")
    assert termios.tcgetattr(terminal.master)[3] & termios.ECHO


@pytest.mark.parametrize("command", WAYS_OUT)
def test_it_ends_and_gives_the_terminal_back(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if command.startswith(("resume", "replay")):
        lobby = LocalLobby(load_rules())
        lobby.save_battle(match := lobby.begin("duel", "god", "red", 1))
        match.save.close()
    with Terminal(*command.split()) as terminal:
        leave(terminal, WAYS_OUT[command])
    assert any(characters_folder().glob("*.toml")) == (command == "character --new")


def test_a_hosted_seat_asks_for_no_kitty_keys_and_ends(tmp_path):
    args = scenario_file(tmp_path, paddock()), "--port", 0
    with Hosted(tmp_path, *args) as host, host.ssh("red") as red, host.join("blue") as blue:
        for seat in (red, blue):
            leave(seat, CTRL_C)
            assert b"\x1b[>" not in seat.output


def test_no_command_with_a_screen_is_left_out():
    def drawing(command, path):
        if any("--ascii" in each.opts for each in command.params):
            yield path
        for name, each in getattr(command, "commands", {}).items():
            yield from drawing(each, f"{path} {name}".strip())

    batches = {"sim", "compare", "sweep", "balance", "exploit", "matters"}
    for path in {*drawing(get_command(app), "")} - batches - {"host", "join"}:
        assert any(command.startswith(path) for command in WAYS_OUT), path


@pytest.mark.parametrize("how", [Stage.close, Stage.dismiss])
def test_the_last_page_takes_the_program_with_it(how):
    stage = Stage(MainMenu(LocalLobby(load_rules())))
    how(stage, stage.top)
    assert stage.has_quit


def test_ctrl_c_quits_whatever_keys_are_given_to_quitting(tmp_path):
    (file := tmp_path / "settings.toml").write_text('[keys.everywhere]\nquit = "f9"\n')
    assert Stage(MainMenu(LocalLobby(load_rules())), settings_file=file).press("ctrl+c").has_quit
