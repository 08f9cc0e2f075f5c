"""The campaign screen's cursor on the full map, with the route's preview on."""

import time
from statistics import median

import pytest
from benchmarks.measuring import Figure, report
from support.campaign_stage import shipped
from support.stage import battle
from support.terminal import DOWN, ENTER, LEFT, RIGHT, UP, Terminal

WALK = ["right"] * 10 + ["down"] * 6 + ["left"] * 14 + ["up"] * 5
KEYS = {"right": RIGHT, "down": DOWN, "left": LEFT, "up": UP}


@pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=["80x24", "160x45"])
def test_bytes(size):
    """Each key is followed by a rest long enough for its route to be drawn."""
    counts = []
    with Terminal("play", "warlords", "--seed", 1, size=size) as terminal:
        terminal.wait_for(r"\? help")
        terminal.send(ENTER).drain()
        for key in WALK:
            before = len(terminal.output)
            terminal.send(KEYS[key]).wait_for(r"km, \d+ day")
            terminal.drain(0.3)
            counts.append(len(terminal.output) - before)
        idle = terminal.drain(2)
    report(
        f"The campaign at {size[0]}x{size[1]}, 256 colours, route preview on",
        Figure(f"a cursor key, median of {len(counts)}", median(counts), "bytes", most=1000),
        Figure("a cursor key, at worst", max(counts), "bytes"),
        Figure("idle for 2 s", idle, "bytes", most=0),
    )


def milliseconds(stage):
    """For a key and its frame; and then for whatever was put off until the cursor rested."""
    keys, rests = [], []
    for key in WALK:
        start = time.process_time()
        stage.top.press(key)
        stage.paint()
        keys.append(1000 * (time.process_time() - start))
        stage.settle()
        rests.append(1000 * (time.process_time() - start) - keys[-1])
    return median(keys), median(rests)


def test_a_cursor_key_against_the_battle_screens():
    field, _ = milliseconds(battle("ford"))
    key, route = milliseconds(shipped("warlords").press("enter"))
    report(
        "A cursor key and its frame at 80x24, in CPU time",
        Figure("on the battle screen", field, "ms"),
        Figure("on the campaign's", key, "ms"),
        Figure("campaign against battle", key / field, most=2),
        Figure("the route and its frame, once the cursor rests", route, "ms"),
    )
