"""A rule that passes its own test is still no use if it never happens in play."""

from collections import Counter

from tigertally.core import load_scenario, run_batch

# Between them these hold every kind of troop, figure and dealt card.
GAMES = {"meeting": 2, "siege": 3, "jingxing": 2, "lines": 1, "duel": 6, "night-raid": 4}


def test_the_computer_lays_every_card_and_takes_every_formation():
    totals = {"cards": Counter(), "formations": Counter()}
    for name, games in GAMES.items():
        census = run_batch(load_scenario(name), games, seed=1)["summary"]["census"]
        for kind, total in totals.items():
            total.update(census[kind])
    assert [name for total in totals.values() for name, count in total.items() if not count] == []
