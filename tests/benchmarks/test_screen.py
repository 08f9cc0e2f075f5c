"""The battle screen on a real pseudo-terminal, beside a minimal Textual app on the same."""

import os
import sys
import time
from statistics import median

import pytest
from benchmarks.measuring import Figure, measured, report, used
from support.terminal import DOWN, ENTER, LEFT, RIGHT, TALLY, UP, Terminal

FORD = "play", "ford", "--seed", 1
LAUNCHES = 9
# A screenful of coloured cells, and a cursor that is moved in Textual's usual way.
STOCK_MAP = """
from rich.text import Text
from textual.app import App
from textual.widgets import Static

class Map(App):
    at = 0
    def compose(self):
        yield Static("? help")
    def on_key(self, event):
        if event.key == "q":
            return self.exit()
        self.at += 1
        text, across = Text(), self.size.width // 2
        for cell in range(across * self.size.height):
            style = "reverse" if cell == self.at else f"color({22 + cell // 8 % 2})"
            text.append(". " + "\\n" * (cell % across == across - 1), style)
        self.query_one(Static).update(text)

Map().run()
"""
MINIMAL_APP = """
from textual.app import App
from textual.widgets import Static

class Minimal(App):
    BINDINGS = [("q", "quit")]
    def compose(self):
        yield Static("? help")

Minimal().run()
"""


def python(source):
    return sys.executable, "-c", source


def seconds_until(terminal, words, start):
    """Watches the raw bytes, so that the time does not include pyte's."""
    data = b""
    while words not in data:
        data += os.read(terminal.master, 1 << 16)
    seconds = time.perf_counter() - start
    terminal.feed(data)
    return seconds


def launch(program, *args):
    start = time.perf_counter()
    with Terminal(*args, program=program, controlling=False) as terminal:
        return seconds_until(terminal, b" help", start)


def test_launch(monkeypatch):
    """The first pair is thrown away: it fills the disk's cache and leaves compiled modules."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    pairs = [(launch(python(MINIMAL_APP)), launch(TALLY, *FORD)) for _ in range(LAUNCHES + 1)]
    minimal, ours = map(median, zip(*pairs[1:], strict=True))
    report(
        f"Launch, median of {LAUNCHES}",
        Figure("a minimal Textual app's first frame", 1000 * minimal, "ms"),
        Figure("play ford, to the map", 1000 * ours, "ms"),
        Figure("ratio", ours / minimal, "times", most=1.8),
    )


def bytes_for(terminal, keys):
    counts = []
    terminal.drain()
    for key in keys:
        before = len(terminal.output)
        terminal.send(key).wait_until(lambda before=before: len(terminal.output) > before)
        terminal.drain(0.08)
        counts.append(len(terminal.output) - before)
    return counts


@pytest.mark.parametrize("size", [(80, 24), (200, 50)], ids=["80x24", "200x50"])
def test_bytes(size):
    """The cursor leads the first squad's route over the river, and round to the south."""
    with Terminal(*FORD, size=size) as terminal:
        terminal.wait_for(r"\? help")
        walk = [RIGHT] * 22 + [DOWN] * 9 + [LEFT] * 14 + [UP] * 5
        counts = bytes_for(terminal, walk)
        assert "march" in terminal.text, "the preview is not on"
        idle = terminal.drain(3)
    with Terminal(size=size, program=python(STOCK_MAP)) as terminal:
        terminal.wait_for(r"\? help")
        stock = bytes_for(terminal, [RIGHT] * 5)
    report(
        f"Bytes at {size[0]}x{size[1]}, 256 colours, route preview on",
        Figure("a cursor key through Textual's Static, median", median(stock), "bytes"),
        Figure(f"a cursor key, median of {len(counts)}", median(counts), "bytes", most=200),
        Figure("a cursor key, at worst", max(counts), "bytes"),
        Figure("idle for 3 s", idle, "bytes", most=0),
    )


def test_bytes_of_a_turn():
    """Each is left to play its animation to the end."""
    turns = []
    with Terminal(*FORD, size=(80, 24)) as terminal:
        terminal.wait_for(r"\? help")
        terminal.send("M", "L" * 5, ENTER).wait_for("Draft for")
        for turn in range(2, 16):
            before = len(terminal.output)
            terminal.send(" ").wait_for(f"Turn {turn} ")
            while terminal.drain(1.5):
                pass
            turns.append(len(terminal.output) - before)
    report(
        f"Bytes of a turn with its animation at 80x24, over {len(turns)} turns of ford",
        Figure("median", median(turns), "bytes"),
        Figure("at worst", max(turns), "bytes", most=30_000),
    )


def test_a_turn_and_memory(tmp_path):
    """From Space to the first frame of the next turn, which is saved before it is shown."""
    record, turns, keys = tmp_path / "used", [], []
    with Terminal(program=measured(record, *TALLY, *FORD)) as terminal:
        terminal.wait_for(r"\? help")
        terminal.send("M", "L" * 5, ENTER).wait_for("Draft for")
        while "The battle is over" not in terminal.text:
            for key, times in ("\x0c", keys), (" ", turns):
                terminal.drain(0.15)
                start = time.perf_counter()
                os.write(terminal.master, key.encode())
                # A frame is written whole, and ends by putting the cursor home.
                times.append(1000 * seconds_until(terminal, b"\x1b[1;1H", start))
            terminal.wait_for(f"Turn {len(turns) + 1} |The battle is over")
        assert terminal.send("q").wait_for_exit() == 0
    _, ours = used(record)
    with Terminal(program=measured(record, *python(MINIMAL_APP))) as terminal:
        terminal.wait_for(r"\? help")
        assert terminal.send("q").wait_for_exit() == 0
    report(
        f"A whole battle of ford by keys, {len(turns)} turns",
        Figure("the screen drawn afresh, median", median(keys), "ms"),
        Figure("a turn committed, saved and drawn, median", median(turns), "ms", most=100),
        Figure("the slowest turn", max(turns), "ms"),
        Figure("peak memory of a minimal Textual app", used(record)[1], "MB"),
        Figure("peak memory", ours, "MB", most=100),
    )
