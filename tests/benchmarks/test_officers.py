"""What five hundred officers add to a day."""

import time
from statistics import mean

from benchmarks.measuring import Figure, report
from msgspec import msgpack

from tigertally.core.base.dice import Dice
from tigertally.core.characters.character import Surroundings
from tigertally.core.characters.chronicle import Chronicle
from tigertally.core.characters.creation import generate
from tigertally.core.characters.day import live_a_day
from tigertally.core.characters.service import brood, would_defect
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.character_sandbox import LOCATIONS

OFFICERS, DAYS, STAY = 500, 120, 15


def test_five_hundred_free_officers():
    """All choose their own work, move every fortnight, and have their deeds entered."""
    rules, dice, book = load_rules(), Dice(1), Chronicle()
    settings = [*LOCATIONS.values(), Surroundings(troops=300, fed=True, marching=True)]
    officers = [generate(rules, 1, number, number % 3) for number in range(OFFICERS)]
    seconds, rolls = [], 0
    for today in range(1, DAYS + 1):
        start = time.process_time()
        for id, him in enumerate(officers):
            setting = settings[(id + (today + id) // STAY) % len(settings)]
            day = live_a_day(rules, him, setting, dice, today, id)
            officers[id] = brood(rules, day.character, today)
            would_defect(rules, officers[id], dice, today, id)
            if day.deeds:
                side = "red" if id % 2 else "blue"
                book.record(rules, today, id, him.name, side, day.deeds, aside=True)
            rolls += len(day.rolls)
        seconds.append(time.process_time() - start)
    start = time.process_time()
    for roll in range(rolls):
        dice.pair(roll, 1, "work")
    bare = time.process_time() - start
    report(
        f"{OFFICERS} active officers, over {DAYS} days",
        Figure("CPU time added to a day, mean", 1000 * mean(seconds), "ms", most=50),
        Figure("on the first day, when all choose their work", 1000 * seconds[0], "ms"),
        Figure("on the slowest day after it", 1000 * max(seconds[1:]), "ms"),
        Figure("against throwing their dice alone", sum(seconds) / bare, "times"),
        Figure("an officer in a snapshot", len(msgpack.encode(officers)) // OFFICERS, "bytes"),
    )
