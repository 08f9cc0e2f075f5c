"""What a terminal sends, and the keys that come of it."""

import pytest
from support.terminal import ENTER, Terminal
from textual._xterm_parser import XTermParser
from textual.events import Key

from tigertally.tui.toolkit.driver import InputFilter

PHRASE = "虎符调兵救赵国"


def keys(*reads):
    sieve, parser = InputFilter(), XTermParser()
    texts = [sieve.feed(data.encode(), 0) for data in reads]
    return [m.key for text in texts if text for m in parser.feed(text) if isinstance(m, Key)]


@pytest.mark.parametrize(
    "stray",
    [
        "\x1b[57443;3u",  # Alt alone, from a terminal that another program left in kitty's mode
        "\x1b[57441;2u",
        "\x1b[57443;1:3u",
        "\x1b ",  # Alt with a key
        "\x1bq",
        "\x1b[1;3C",
        "\x1b]11;rgb:0000/0000/0000\x1b\\",  # answers to another program's questions
        "\x1bP>|tmux 3.3a\x1b\\",
    ],
)
def test_what_is_no_key_of_the_games_presses_none(stray):
    assert keys(stray + "x") == ["x"]
    assert keys(stray[:1], stray[1:], "x") == ["x"]


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        ("\x1b[A", "up"),
        ("\x1bOA", "up"),
        ("\x1b[1;2C", "shift+right"),
        ("\x1b[1;6D", "ctrl+shift+left"),
        ("\x1b[Z", "shift+tab"),
        ("\x1bOQ", "f2"),
        ("\x1b[[B", "f2"),
        ("\x1b[24~", "f12"),
        ("\x1b[1~", "home"),
        ("\x1b[6~", "pagedown"),
        ("\x1b[3~", "delete"),
        ("\x1bOM", "enter"),
        ("\x1b[13;5u", "ctrl+enter"),
    ],
)
def test_the_usual_keys_get_through(sent, key):
    assert keys(sent) == keys(sent[:2], sent[2:]) == [key]


def test_kittys_mode_is_never_asked_for_and_a_phrase_arrives_whole(tmp_path):
    with Terminal("edit", tmp_path / "new.toml") as terminal:
        terminal.wait_for("playable")
        terminal.send("S", ENTER, "\x15", PHRASE).wait_for(PHRASE)
        assert b"\x1b[>" not in terminal.output
