"""A table with twenty OpenSSH clients on loopback, beside one game on a terminal of its own."""

import os
import select
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import mean, median, quantiles

import pytest
from benchmarks.measuring import Figure, report
from support.ssh import Hosted, keygen
from support.terminal import LEFT, RIGHT, Terminal

SEATS = ["red", "blue", "umpire"] * 3 + ["watch"] * 11
KEYS = 30  # at each screen
PACE = 0.2  # seconds between one person's keys


def resident(pid):
    line = next(x for x in Path(f"/proc/{pid}/status").read_text().split("\n") if "VmRSS" in x)
    return int(line.split()[1]) / 1024


def to_the_map(open_terminal):
    start, data = time.perf_counter(), b""
    terminal = open_terminal()
    while b" help" not in data:
        data += os.read(terminal.master, 1 << 16)
    return terminal, time.perf_counter() - start


def typing(terminals, across):
    """All type at once, evenly staggered. Each delay is from a key to the first of its answer."""
    masters = [terminal.master for terminal in terminals]
    for master in masters:
        os.write(master, across.encode())
    while ready := select.select(masters, [], [], 2)[0]:
        for master in ready:
            os.read(master, 1 << 16)
    start, pressed, delays = time.perf_counter(), {}, []
    for nth in range(KEYS * len(masters)):
        master, key = masters[nth % len(masters)], (RIGHT, LEFT)[nth // len(masters) // 5 % 2]
        pressed.setdefault(master, time.perf_counter())
        os.write(master, key.encode())
        while (wait := start + (nth + 1) * PACE / len(masters) - time.perf_counter()) > 0:
            for each in select.select(masters, [], [], wait)[0]:
                os.read(each, 1 << 16)
                if each in pressed:
                    delays.append(time.perf_counter() - pressed.pop(each))
    delays += [time.perf_counter() - at for at in pressed.values()]
    return 1000 * median(delays), 1000 * quantiles(delays, n=20)[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_twenty_connections(tmp_path, monkeypatch):
    """The players lead a squad's route with the cursor, over the river for red."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    for warm in (False, True):
        alone, launch = to_the_map(lambda: Terminal("play", "ford", "--seed", 1))
        with alone:
            solo = warm and typing([alone], "LLLKK")[1]
    key, public = tmp_path / "id", keygen(tmp_path / "id")
    keys = [word for seat in set(SEATS) for word in ("--key", f"{seat}={public}")]
    with Hosted(tmp_path, "ford", "--seed", 1, "--port", 0, *keys) as host, ExitStack() as stack:
        empty, terminals, waits = resident(host.process.pid), [], []
        for seat in SEATS:
            terminal, seconds = to_the_map(lambda seat=seat: host.ssh(seat, key=key))
            terminals.append(stack.enter_context(terminal))
            waits.append(seconds)
        for terminal in terminals[:2]:
            os.write(terminal.master, b" ")
        usual, slow = typing(terminals, "LLLKK")
        finding = sum("tcod" in Path(f"/proc/{p}/maps").read_text() for p in host.screens())
        assert finding >= SEATS.count("red"), "the routes need no pathfinder"
        screens = [resident(pid) for pid in host.screens()]
        assert len(screens) == len(SEATS)
        share = (resident(host.process.pid) - empty) / len(SEATS)
    report(
        f"{len(SEATS)} connections to ford, each pressing {1 / PACE:g} keys a second",
        Figure("key to screen with no host, 95th percentile", solo, "ms"),
        Figure("key to screen, median", usual, "ms"),
        Figure("key to screen, 95th percentile", slow, "ms", most=50),
        Figure("ratio", slow / solo, "times"),
        Figure("the host before anyone connects", empty, "MB"),
        Figure("a connection, with its share of the host, mean", share + mean(screens), "MB"),
        Figure("a connection, at most", share + max(screens), "MB", most=60),
        Figure("play ford, to the map", launch, "s"),
        Figure("connecting, to the map, median", median(waits), "s"),
        Figure("connecting, to the map, at worst", max(waits), "s", most=2.5),
    )
