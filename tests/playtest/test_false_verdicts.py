"""How often the verdicts mislead, over made-up games whose true chances are known."""

from random import Random

import pytest

from tigertally.core.playtest import comparison, verdicts
from tigertally.core.playtest.batch import Batch
from tigertally.core.playtest.play_game import empty_census
from tigertally.core.playtest.record import GameRecord, SideRecord
from tigertally.core.playtest.request import TrialRequest
from tigertally.tui.reports.comparison import comparison_text, sweep_text
from tigertally.tui.reports.report import TextReport

DUEL = TrialRequest("duel").trial()
BOLD, UNSETTLED = ("higher", "lower"), "too few games to tell"


def made_up(dice, red=0.48, captured=None):
    """Its measures are unrelated, which is the worst case, and some are lopsided or rare."""

    def side():
        fleeing = int(dice.expovariate(0.2))
        taken = dice.choice([0] * 9 + [40]) if captured is None else captured
        dead, delay = fleeing + dice.randrange(30), dice.uniform(1, 9)
        return SideRecord(100, dead, fleeing, taken, 5, delay, 5, dice.randrange(2))

    (winner,) = dice.choices(["red", "blue", None], [red, 0.96 - red, 0.04])
    sides = {"red": side(), "blue": side()}
    return GameRecord(1, winner, "broken", dice.randrange(10, 60), 9, "", sides)


def batch(games):
    return Batch(DUEL, range(len(games)), games, empty_census(DUEL))


@pytest.mark.parametrize(("values", "pairs", "pages"), [(2, 60, 400), (10, 25, 100), (20, 15, 60)])
def test_luck_marks_at_most_one_page_in_twenty(monkeypatch, values, pairs, pages):
    monkeypatch.setattr(comparison, "summarise", lambda batch: None)  # slow, and has no verdict
    dice = Random(1)
    pool = [made_up(dice) for _ in range(3000)]
    marked = 0
    for _ in range(pages):
        batches = [batch(dice.choices(pool, k=pairs)) for _ in range(values)]
        steps = comparison.sweep("key", range(values), batches).steps
        marked += any(d.verdict in BOLD for step in steps for d in step.against_first.values())
    # A true rate of 5% stays within two standard errors of it.
    assert marked <= 0.05 * pages + 2 * (0.05 * 0.95 * pages) ** 0.5


def test_compare_is_as_strict_as_a_sweep_of_two_and_finds_a_true_change():
    dice = Random(2)
    old, new = (batch([made_up(dice, red) for _ in range(200)]) for red in (0.35, 0.6))
    found = comparison.compare(old, new)
    assert found.differences == comparison.sweep("key", "ab", [old, new]).steps[1].against_first
    assert found.verdict == "higher"


@pytest.mark.parametrize("pairs", [2, 5, 9, 10, 30, 100])
def test_a_verdict_is_bold_just_when_its_interval_leaves_out_zero(pairs):
    dice = Random(pairs)
    for _ in range(15):
        old = [made_up(dice, 0.3, captured=0) for _ in range(pairs)]
        new = [made_up(dice, dice.uniform(0.3, 0.9), captured=3) for _ in range(pairs)]
        for each in comparison.differences(old, new).values():
            assert each.low <= each.difference <= each.high
            assert (each.verdict == "higher", each.verdict == "lower") == (
                each.low > 0,
                each.high < 0,
            )
            assert pairs >= 10 or each.verdict == UNSETTLED


@pytest.mark.parametrize(("moved", "verdict"), [(5, UNSETTLED), (6, "higher")])
def test_a_mean_needs_more_changed_pairs_than_luck_sends_one_way(moved, verdict):
    # Five coins fall alike one time in 16, and six one time in 32.
    changes = [1] * moved + [0] * (10 - moved)
    assert verdicts.verdict(*verdicts.mean_change(changes, 0.05), 10, 0.1) == verdict


@pytest.mark.parametrize("pairs", [1, 2, 10, 58])
def test_a_few_identical_pairs_settle_nothing(pairs):
    dice = Random(3)
    games = batch([made_up(dice) for _ in range(pairs)])
    found = comparison.compare(games, games)
    assert {each.verdict for each in found.differences.values()} == {UNSETTLED}
    assert "no difference" not in comparison_text(found, TextReport()).plain.lower()


@pytest.mark.parametrize(("gain", "loss"), [(0.2, 0.1), (0.18, 0.12), (0.04, 0.0), (0.1, 0.1)])
def test_the_advised_games_settle_it_four_times_in_five(gain, loss):
    dice, alpha, tries = Random(4), 0.025, 200
    advised = verdicts.games_needed(round(100 * gain), round(100 * loss), 100, alpha)

    def settled(pairs):
        changes = dice.choices([1, -1, 0], [gain, loss, 1 - gain - loss], k=pairs)
        return verdicts.verdict(*verdicts.share_change(changes, alpha), pairs, 0.05) != UNSETTLED

    assert sum(settled(advised) for _ in range(tries)) >= 0.75 * tries  # 80%, less luck
    assert sum(settled(advised // 4) for _ in range(tries)) < 0.75 * tries


def test_a_sweep_shows_the_captured():
    dice = Random(5)
    batches = [batch([made_up(dice, captured=men) for _ in range(12)]) for men in (7, 31)]
    lines = sweep_text(
        comparison.sweep("key", ["a", "b"], batches), TextReport()
    ).plain.splitlines()
    head, first, second = lines[-3:]
    end = head.index("captured") + len("captured")
    assert first[:end].endswith(" 7.0 / 7.0") and second[:end].endswith(" 31.0 / 31.0")
    assert max(map(len, lines)) <= 80
