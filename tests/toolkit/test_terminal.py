"""The real program on a real pseudo-terminal."""

import random
import re
import signal
import sys
import termios

import pytest
import tomli_w
from support.stage import Stage, paddock
from support.terminal import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, Terminal, inspect

from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.match.lobby import LocalLobby
from tigertally.tui.battle.pages.battle import BattlePage

GONE_WITHIN = 2  # seconds, as promised
ALTERNATE_SCREEN, USUAL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.tally"


@pytest.fixture
def play(tmp_path, save):
    """Opens the paddock, and waits for its map."""
    opened = []

    def play(*args, plain=None, **options):
        path = tmp_path / "paddock.toml"
        path.write_text(tomli_w.dumps(plain or paddock()), "utf-8")
        command = "play", path, "--difficulty", "god", "--seed", 1, "--save", save, *args
        opened.append(terminal := Terminal(*command, **options))
        terminal.wait_for(r"(?s)Turn 1 .*\? help")
        return terminal

    yield play
    for terminal in opened:
        terminal.__exit__()


def turn_of(save):
    """By loading the whole game, which checks it."""
    return BattleMatch.resume(save).game.turn


def sgr_codes(terminal):
    found = re.findall(rb"\x1b\[([\d;]*)m", terminal.output)
    return {int(code) for codes in found for code in codes.split(b";") if code}


def test_a_whole_battle_from_the_menu_to_its_result():
    with Terminal() as terminal:
        terminal.wait_for("Main menu")
        terminal.send("s", ENTER, ENTER).wait_for(r"The Ford . Mortal . Turn 1 ")
        terminal.send("M", "L" * 5, ENTER).wait_for("Draft for 8 units")
        for turn in range(2, 200):
            terminal.send(" ").wait_for(rf"Turn {turn} of|The battle is over")
            if "The battle is over" in terminal.text:
                break
        terminal.wait_for(r"(Victory|Defeat|draw)\b")
        assert turn > 5
        assert terminal.send("q").wait_for_exit() == 0
    [saved] = LocalLobby(load_rules()).saves()
    assert inspect(saved.name)["over"] is True


def test_quitting_gives_the_terminal_back(play):
    terminal = play()
    assert terminal.send("q").wait_for_exit() == 0
    assert terminal.output.rindex(USUAL_SCREEN) > terminal.output.rindex(ALTERNATE_SCREEN)
    assert not terminal.screen.cursor.hidden
    assert termios.tcgetattr(terminal.master)[3] & termios.ECHO


def test_quitting_says_how_to_go_on_and_that_name_serves_other_commands():
    with Terminal("play", "duel") as terminal:
        terminal.wait_for("Turn 1 ")
        assert terminal.send("q").wait_for_exit() == 0
        assert b"To go on: tigertally resume duel-1" in terminal.output
    assert inspect("duel-1")["turn"] == 1


def test_kill_9_loses_neither_the_turn_nor_the_drafts(play, save):
    terminal = play()
    terminal.send("  ").wait_for("Turn 3 ")
    terminal.send(RIGHT, DOWN, ENTER).wait_for("draft: go to D4")
    while_playing = inspect(save)
    terminal.signal(signal.SIGKILL)
    terminal.wait_for_exit()
    assert inspect(save) == while_playing
    assert (while_playing["turn"], while_playing["over"]) == (3, False)
    with Terminal("resume") as resumed:
        resumed.wait_for("(?s)Turn 3 .*draft: go to D4")
        resumed.send(" ").wait_for("Turn 4 ")


def test_kill_9_among_commits_keeps_every_turn_that_was_shown(play, save):
    terminal = play()
    shown = int(terminal.send(" " * 8).wait_for(r"Turn ([2-9]) ")[1])
    terminal.send(" " * 8).signal(signal.SIGKILL)
    terminal.wait_for_exit()
    assert shown <= turn_of(save) <= 17


@pytest.mark.parametrize("ending", ["closed", "closed with no SIGHUP", "SIGTERM"])
def test_no_process_outlives_its_terminal(play, save, ending):
    terminal = play(controlling=ending != "closed with no SIGHUP")
    terminal.send(" ").wait_for("Turn 2 ")
    if ending == "SIGTERM":
        terminal.signal(signal.SIGTERM)
        assert terminal.wait_for_exit(GONE_WITHIN) == 0
        assert USUAL_SCREEN in terminal.output
    else:
        terminal.hang_up()
        terminal.wait_for_exit(GONE_WITHIN)
    assert not terminal.left_a_process()
    assert turn_of(save) == 2


STRAYS = (
    b"\xe9",  # a Latin-1 key
    b"\xff\xfe\x80\x00",
    b"\xe9\x9f",  # two thirds of a character
    b"\x1b[M#\xc3\xa9",  # an old-style mouse report, whose place happens to be valid UTF-8
    b"\x1b[M#\xff\x80",
    b"\x1b[<0;9999;9999M",
    b"\x1b[<0;-1M",
    b"\x1b[<;;M",
    b"\x1b[99999999999u",
    b"\x1b[?1;2c",  # a late answer to another program's question
    b"\x1b[2 q",
    b"\x1b[200~ q\r\x1b[201~",
    b"\x1b[200~a paste that never ends",
)


def test_stray_bytes_give_no_orders_and_the_next_key_works(play, save):
    terminal = play()
    for stray, column in zip(STRAYS, "DEFGHIJKLMNOP", strict=True):
        terminal.send(stray)
        if stray.endswith(b"never ends"):
            terminal.drain(2)
        terminal.send(RIGHT).wait_for(f"\n {column}3 grass")
    terminal.send(ENTER).wait_for("Draft for Li's spears: go to P3")
    assert turn_of(save) == 1


def test_random_bytes_never_crash_it(play, save):
    terminal, quitting = play(), b"qQ\x03\x11"
    noise = random.Random(1).randbytes(1500).translate(None, quitting)
    terminal.send(noise, "\x1b[I")
    terminal.resize(30, 5)
    terminal.wait_for("Too small")
    assert terminal.send("q").wait_for_exit() == 0
    assert turn_of(save) >= 1


def test_both_kinds_of_mouse_report_and_both_cancel_keys_work(play):
    terminal = play()
    column, row = terminal.text.split("\n")[1].index("G") + 1, 7
    terminal.send(f"\x1b[<2;{column};{row}M\x1b[<2;{column};{row}m").wait_for("draft: go to G5")
    terminal.send(ESCAPE).wait_for("Draft cancelled")
    terminal.send(b"\x1b[M", bytes([32 + 2, 32 + column, 32 + row + 1])).wait_for("draft: go to G6")
    terminal.send(BACKSPACE).wait_for("Draft cancelled")


def test_a_drag_paints_in_the_editor(tmp_path):
    with Terminal("edit", tmp_path / "new.toml") as terminal:
        terminal.wait_for("playable")
        terminal.send("\x1b[<35;9;4M\x1b[<0;9;4M\x1b[<32;17;4M\x1b[<0;17;4m\x1b[<35;21;6M")
        terminal.wait_for("unsaved")
        terminal.wait_for("G2 ")


def test_it_survives_any_size_and_takes_no_orders_while_too_small(play, save):
    terminal = play()
    before = terminal.text
    terminal.resize(59, 17)
    terminal.wait_for("Too small: 59x17")
    terminal.send(" ")
    terminal.resize(1, 1)
    terminal.wait_for(r"\A…\Z")
    for size in (2, 60), (300, 1), (500, 100), (60, 18), (1, 1), (200, 50):
        terminal.resize(*size)
    terminal.wait_until(lambda: "? help" in terminal.text.split("\n")[49])
    terminal.resize(80, 24)
    terminal.wait_until(lambda: terminal.text == before)
    # So quickly that it may only ever hear of the size that it has already.
    terminal.resize(5, 5)
    terminal.resize(80, 24)
    terminal.wait_until(lambda: terminal.text == before)
    assert turn_of(save) == 1


def test_sending_only_the_changes_leaves_the_true_picture(play, save, tmp_path):
    plain = paddock()
    plain["red"]["squads"][0]["name"] = "韩信"
    plain["red"]["squads"][1]["name"] = "[bold]x"
    terminal = play(plain=plain)
    lobby = LocalLobby(load_rules())
    twin = Stage(
        BattlePage(lobby.save_battle(lobby.begin(str(tmp_path / "paddock.toml"), "god", "red", 1)))
    )
    sent = {"right": RIGHT, "down": DOWN, "up": UP, "left": LEFT, "enter": ENTER, "tab": "\t"}
    sent |= {"backspace": BACKSPACE, "space": " "}
    keys = "right down L enter x down backspace tab c down backspace e enter space r backspace z"
    for key in keys.split():
        twin.press(key)
        terminal.send(sent.get(key, key)).wait_until(lambda: terminal.text == twin.text, twin.text)
    terminal.send(BACKSPACE, LEFT).wait_until(lambda: "SQUADS" in terminal.text)
    terminal.drain()
    patched, written = terminal.cells(), len(terminal.output)
    terminal.screen.reset()
    terminal.send("\x0c").wait_until(lambda: terminal.cells() == patched)
    assert len(terminal.output) > written


def test_a_cursor_key_sends_little_and_idling_sends_nothing(play):
    terminal = play(size=(200, 50))
    terminal.send(" ").wait_for("Turn 2 ")
    terminal.send(RIGHT).wait_for("D3 grass")
    terminal.drain()
    before = len(terminal.output)
    for column in "EFGHI":
        terminal.send(RIGHT).wait_for(f"{column}3 grass")
    terminal.drain(0.5)
    assert len(terminal.output) - before <= 5 * 1000
    assert terminal.read(1) == 0


def test_the_linux_console_gets_sixteen_colours(play):
    terminal = play(env={"TERM": "linux"})
    terminal.send(RIGHT, "c").wait_for("Hand of Li")
    codes = sgr_codes(terminal)
    assert codes & {*range(31, 38), *range(91, 98)}
    assert not codes & {38, 48}


def test_no_color_sends_none_and_shows_the_cursor_in_reverse(play):
    terminal = play(env={"NO_COLOR": "1"})
    terminal.send(RIGHT, DOWN).wait_for("D4 grass")
    row, column = terminal.screen.buffer[5], terminal.text.split("\n")[1].index("D")
    terminal.wait_until(lambda: [x for x in range(40) if row[x].reverse] == [column, column + 1])
    terminal.send("c").wait_for("Hand of Li")
    assert not sgr_codes(terminal) & {*range(30, 39), *range(40, 49), *range(90, 108)}


@pytest.mark.parametrize(("args", "env"), [((), {"LANG": "C"}), (("--ascii",), {})])
def test_the_c_locale_and_the_ascii_option_send_only_ascii(play, args, env):
    terminal = play(*args, env=env)
    terminal.send(RIGHT, "?").wait_for("Help: the battle")
    assert terminal.output.isascii()


@pytest.mark.parametrize("method", ["do_commit", "paint"])
def test_a_crash_exits_non_zero_and_gives_the_terminal_back(method):
    faulty = (
        "from tigertally.tui.battle.pages.battle import BattlePage as Battle; "
        "from tigertally.tui.cli import main; "
        f"Battle.{method} = lambda *_: 1 / 0; main()"
    )
    with Terminal("play", "duel", program=(sys.executable, "-c", faulty)) as terminal:
        if method == "do_commit":
            terminal.wait_for("Turn 1 ")
            terminal.send(" ")
        assert terminal.wait_for_exit() != 0
        assert b"ZeroDivisionError" in terminal.output.split(USUAL_SCREEN)[-1]
