"""Comparisons in the background, and a whole meeting by its keys."""

from functools import cache
from pathlib import Path
from threading import Event

import pytest
from support.bench import PACE, BenchStage, section

from tigertally.core import BadInput
from tigertally.core.base.messages import message
from tigertally.core.playtest import batch
from tigertally.core.playtest.comparison import compare
from tigertally.core.playtest.request import TrialRequest
from tigertally.tui.battle.pages.local import LocalBattlePage
from tigertally.tui.battle.pages.replay import BattleReplay
from tigertally.tui.cli.comparisons import LocalComparisons

FASTER = f"{PACE}=9999"


@cache
def canned():
    trials = [TrialRequest("duel").trial()] * 2
    return compare(*batch.run_batches(trials, range(3), jobs=1))


class FakeTrials(LocalComparisons):
    """Stays half done until it is let go or stopped."""

    def __init__(self, trouble=None):
        self.asked, self.trouble, self.half_done, self.stop = [], trouble, Event(), None

    def compare(self, pairing, games, oversight):
        _, tell, stop = oversight
        self.asked.append((pairing.base_settings, pairing.changed_settings, games))
        self.stop = stop
        tell(message("playtest.narrowing", n=34, low="-8", high="+31"))
        self.half_done.set()
        assert stop.wait(60), "nobody stopped it"
        if self.trouble:
            raise BadInput(self.trouble)
        return canned()


def start(table):
    table.press("B", "enter")
    assert table.pages[0].trials.half_done.wait(60)
    return table.settle()


def finish(table):
    table.pages[0].trials.stop.set()
    return table.wait_for_the_batch()


def test_play_goes_on_while_a_draft_is_compared():
    trials = FakeTrials()
    table = start(BenchStage(trials=trials).press("R").edit(PACE, 9999)).press("escape")
    assert trials.asked == [([], [FASTER], 400)]
    assert "34 pairs: -8 to +31" in table.turns(2).lines[0]
    assert table.match.game.turn == 3
    assert "batch done" in finish(table).lines[0]
    assert "Comparison over 3 pairs" in table.press("B").text
    table.press("n")
    assert table.remarks("note") == [(3, f"3 paired battles with {FASTER}. {canned().sentence}")]
    assert "Battles each" in table.press("B").text


def test_the_base_is_what_the_game_began_with_or_else_the_shipped_rules():
    table = BenchStage(None, f"{PACE}=9998")
    assert table.rulebook.pairing()[6:8] == ([], [f"{PACE}=9998"])
    table.press("R").edit(PACE, 9999).press("a")
    assert table.rulebook.pairing()[6:8] == ([f"{PACE}=9998"], [FASTER])


def test_it_says_so_when_no_rule_has_been_changed():
    assert "No rule has been changed" in BenchStage().press("B").text


@pytest.mark.parametrize("how", ["asking", "leaving", "quitting"])
def test_a_comparison_is_stopped_by(how):
    trials = FakeTrials()
    table = start(BenchStage(trials=trials))
    assert not table.press("B", "n").pages[0].trials.stop.is_set()
    if how == "quitting":
        for action in table.exits:
            action()
    else:
        for key in ("B", "y") if how == "asking" else ("Q",):
            table.top.press(key)
    assert trials.stop.is_set()
    table.wait_for_the_batch()


def test_a_comparison_that_fails_says_why_and_can_be_tried_again():
    table = finish(start(BenchStage(trials=FakeTrials("no room for pikes"))))
    assert "no room for pikes" in table.text
    assert "batch" not in table.lines[0]
    assert "Battles each" in table.press("B").text


def test_a_real_comparison_and_its_oddest_battle(monkeypatch):
    monkeypatch.setattr(batch, "cores", lambda: 1)
    table = BenchStage("duel", trials=LocalComparisons()).press("R").edit("dice.worst_penalty", 0)
    table.press("escape", "B").set_field("Battles each", "20").press("enter")
    table.wait_for_the_batch()
    _, found = table.top.bench.comparison.found
    assert (found.pairs, found.partial) == (20, False)
    assert found.identical < 20
    changed, seed = table.press("B", "o").top.selection().value
    replay = table.press("enter").top
    assert isinstance(replay, BattleReplay)
    trial = TrialRequest("duel", settings=["dice.worst_penalty=0"] * changed).trial()
    (game,) = batch.run_batch(trial, range(seed, seed + 1), jobs=1).games
    assert replay.controls.line[-1].hash == game.hash
    assert table.match.game.turn == 1


def test_a_whole_meeting():
    table = BenchStage("ford", f"{PACE}=41", trials=FakeTrials()).turns(7)
    assert "Why" in table.press("w").text
    table.press("escape", "n").type("orders come too late").press("enter")
    table.press("t", "t", "5", "enter", "enter", "y")
    table.press("R", "/").type("rider.pace").press("enter", "enter", "8", "2", "enter")
    table.press("a", "escape").turns(2)
    assert (table.match.game.turn, table.match.game.rules.troops["rider"].pace) == (7, 82)

    finish(start(table).turns(1)).press("B", "o", "enter")
    assert "REPLAY" in table.lines[0]
    table.press("escape", "n", "escape")
    assert isinstance(table.top, LocalBattlePage)
    assert "What was so" in table.concede().press("D").text
    table.press("escape", "W", "enter")

    minutes = Path("game.md").read_text(encoding="utf-8")
    assert "surrendered" in section(minutes, "Result")
    assert "### Turn 8, line of play 1\n\n> Note: orders come too late" in minutes
    assert f"### Turn 8, line of play 2\n\n> Note: 3 paired battles with {PACE}=82" in minutes
    assert section(minutes, "Rule changes").splitlines() == [
        f"- From the start: {PACE}=41",
        f"- Turn 5, line of play 2: {PACE}: 41 to 82",
    ]
    assert section(minutes, "Umpire's acts") == "- Turn 5: rewound to here from turn 8"
    first, second = section(minutes, "Lines of play").splitlines()
    assert first == "1. From turn 1: left at turn 8"
    assert second.startswith("2. From turn 5: ")
    assert second.endswith("surrendered. (this one)")
    assert "deviations" in section(minutes, "Luck")
    assert f"tigertally play ford --seed 7 --difficulty mortal --set {PACE}=41" in minutes
