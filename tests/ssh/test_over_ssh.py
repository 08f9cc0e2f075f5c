"""Whole games through the real OpenSSH client."""

import signal
import sys
from pathlib import Path

import pytest
from support.shared_battle import scenario_file
from support.ssh import MAP, Hosted, eventually, keygen
from support.stage import paddock
from support.terminal import ENTER, RIGHT, Terminal, inspect

from tigertally.tui.toolkit.settings import settings_file

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def test_two_people_fight_a_whole_battle_while_a_third_has_stopped_reading(tmp_path):
    plain, key, save = paddock(), tmp_path / "id", tmp_path / "game.tally"
    plain["blue"]["squads"] = [{"name": "Ji", "troop": "levies", "men": 10, "at": "J3"}]
    args = scenario_file(tmp_path, plain), "--difficulty", "god", "--seed", 1, "--save", save
    with (
        Hosted(tmp_path, *args, "--port", 0, "--key", f"red={keygen(key)}") as host,
        host.ssh("red", key=key) as red,
        host.ssh("blue") as blue,
        host.ssh("watch", size=(500, 200)) as stalled,
    ):
        red.wait_for("Li spears")
        blue.wait_for("Ji levies")
        stalled.wait_until(lambda: b"watch" in stalled.output)
        stalled.send("\x0c")
        stalled.signal(signal.SIGSTOP)

        red.resize(120, 40)
        red.wait_until(lambda: "? help" in red.text.split("\n")[39])
        red.send("e", ENTER).wait_for("Draft for Li")
        red.send(" ").wait_for("Sealed. Waiting for blue")
        blue.wait_for("red is ready")
        assert "attack" not in blue.text
        turn = 1
        while "The battle is over" not in red.text:
            turn += 1
            blue.send(" ")
            for player in (red, blue):
                player.wait_for(f"Turn {turn} |The battle is over")
            if "The battle is over" not in red.text:
                red.send(" ")
        red.wait_for("Victory")
        blue.wait_for("Defeat")
        assert red.send("q").wait_for_exit() == 0
    assert inspect(save)["over"]


@on_linux
def test_a_killed_client_rejoins_and_a_killed_host_resumes(tmp_path):
    save = tmp_path / "game.tally"
    args = scenario_file(tmp_path, paddock()), "--ai", "blue", "--save", save
    with Hosted(tmp_path, *args, "--port", 0) as first:
        with first.ssh("red") as red:
            red.wait_for(MAP)
            red.send(" ").wait_for("Turn 2 ")
            red.send(RIGHT * 3, ENTER).wait_for("Draft for")
        eventually(lambda: not first.screens())
        with first.ssh("red") as red:
            red.wait_for("draft: go to F3")
            [screen] = first.screens()
            red.drain()  # pyte cannot read an escape sequence that is cut short
            first.process.kill()
            assert red.wait_for_exit() == 255
        status = Path(f"/proc/{screen}/status")
        eventually(lambda: not status.exists() or "zombie" in status.read_text())
    with Hosted(tmp_path, *args) as second, second.ssh("red") as red:
        assert second.said == first.said
        red.wait_for("draft: go to F3")
        red.send(" ").wait_for("Turn 3 ")
        second.process.terminate()
        red.wait_for_exit()
        assert b"the host has stopped" in red.output
        assert second.process.wait() == 0


@on_linux
def test_a_client_that_falls_silent_is_dropped(tmp_path):
    with Hosted(tmp_path, "duel", "--port", 0, KEEPALIVE_SECONDS=0.5) as host:
        with host.ssh("red") as red:
            eventually(host.screens)
            red.signal(signal.SIGSTOP)
            eventually(lambda: not host.screens())
        assert "a seat needs a terminal" in host.attempt("red")[1]


def test_join_takes_a_seat_and_the_clock_plays_the_turn(tmp_path):
    deep = tmp_path / ("a folder too long for a socket's address " * 3)
    deep.mkdir()
    # A seat that read the host's settings would refuse to start.
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("not settings")
    args = scenario_file(tmp_path, paddock()), "--ai", "red", "--no-ssh", "--clock", 1
    with Hosted(deep, *args) as host, host.join("Blue") as blue:
        assert host.port is None
        blue.wait_for("Time is up")
        host.process.terminate()
        assert blue.wait_for_exit() == 1
        assert host.process.wait() == 0
    assert not list(deep.rglob("*.sock"))


def test_a_hot_seat_game_resumes_behind_the_curtain(tmp_path):
    with Terminal("play", scenario_file(tmp_path, paddock()), "--hotseat") as terminal:
        terminal.wait_for("Pass the keyboard to red")
        terminal.send(ENTER, " ").wait_for("Pass the keyboard to blue")
    with Terminal("resume") as terminal:
        terminal.wait_for("Pass the keyboard to blue")
        terminal.send(ENTER, " ", ENTER).wait_for("Turn 2 ")
