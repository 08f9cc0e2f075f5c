"""Reports and the comparison's dialogues, in a language of longer, double-width words."""

from functools import cache
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace
from support.bench import BenchStage
from support.pseudo_language import SIZES, pseudo_language, stretched
from support.shared_campaign import road, written
from support.stage import Stage

from tigertally.core.base.messages import message
from tigertally.core.battle.protocol import sightings as battle
from tigertally.core.campaign.protocol import sightings as campaign
from tigertally.core.playtest.batch import run_batch
from tigertally.core.playtest.comparison import compare, sweep
from tigertally.core.playtest.json_export import json_document
from tigertally.core.playtest.record import Census, GameRecord, SideRecord
from tigertally.core.playtest.request import TrialRequest
from tigertally.core.playtest.results import ending_name
from tigertally.core.playtest.summary import summarise
from tigertally.core.seat.bench import RulePair
from tigertally.tui.reports.background_comparison import BackgroundComparison
from tigertally.tui.reports.comparison import comparison_text, sweep_text
from tigertally.tui.reports.report import TextReport
from tigertally.tui.reports.summary import summary_text
from tigertally.tui.toolkit.dialogues import Reader
from tigertally.tui.toolkit.sheet import columns, width_of

ENDINGS = get_args(battle.Ending) + get_args(campaign.CampaignEnding)
KINDS = "battle", "campaign"


@cache
def one_real_game(kind):
    name = "duel" if kind == "battle" else written(road(2))
    return run_batch(TrialRequest(name).trial()._replace(arguments=()), range(1), jobs=1)


def batch(kind, games, red=0.5, asked=None, plays=9):
    """Made-up games. Cards and the like go by capital letters, so no word need be allowed."""
    dice, real = Random(f"{red}"), one_real_game(kind)

    def game(seed):
        sides = {
            side: SideRecord(100, dice.randrange(9, 40), 8, dice.randrange(9), 5, 2.5, 5, 1)
            for side in ("red", "blue")
        }
        [winner] = dice.choices(["red", "blue", None], [red, 0.95 - red, 0.05])
        return GameRecord(seed, winner, dice.choice(ENDINGS), dice.randrange(1, 40), 9, "", sides)

    census = Census.of("AB", "AB", "AB")
    for counts in (census.cards, census.formations, census.events, census.succeeded):
        counts["A"] = plays
    census.obsolete[message("playtest.army_gone")] = 3
    census.fallen[1, 1] = 7
    seeds = range(asked or games)
    return real._replace(seeds=seeds, games=[game(seed) for seed in range(games)], census=census)


def every_report(kind):
    for games, asked in ((0, 5), (1, 1), (30, 40)):
        yield summary_text, summarise(batch(kind, games, asked=asked))
    for games, red in ((3, 0.6), (20, 0.5), (60, 0.5), (20, 0.6), (90, 0.9), (90, 0.1)):
        yield comparison_text, compare(batch(kind, games), batch(kind, games, red, plays=20))
    yield sweep_text, sweep("KEY", "123", [batch(kind, 20, red) for red in (0.1, 0.5, 0.9)])


@pytest.mark.parametrize("kind", KINDS)
def test_every_report_is_translated_and_fits(kind):
    reports = list(every_report(kind))
    with pseudo_language() as reader:
        reader.allow("red blue Red", *summarise(batch(kind, 1)).fallen.cells)
        for draw, found in reports:
            for width in (80, 120):
                text = draw(found, TextReport(width)).plain
                reader.read(text)
                assert max(map(width_of, text.splitlines())) <= width


def edges(line):
    """The columns at which a cell of a table ends."""
    cells = [*columns(line), " ", " "]
    return {n for n in range(1, len(cells) - 1) if cells[n - 1] != " " == cells[n] == cells[n + 1]}


@pytest.mark.parametrize("width", [80, 120])
@pytest.mark.parametrize(
    ("title", "figures"),
    [("Wins", 3), ("Losses", 3), ("Orders", 3), ("Cards", 5), ("Differences a game", 4)],
)
def test_figures_stand_under_their_headings(title, figures, width):
    old, new = batch("battle", 30), batch("battle", 30, 0.9)
    with pseudo_language():
        text = summary_text(summarise(old), TextReport(width)).plain
        text += "\n\n" + comparison_text(compare(old, new), TextReport(width)).plain
    [block] = [each for each in text.split("\n\n") if each.startswith(stretched(title))]
    # A table's rows have gaps within them, which sentences lack.
    rows = [line for line in block.splitlines()[1:] if len(edges(line)) > figures - 1]
    assert len(rows) > 1
    assert len(set.intersection(*map(edges, rows))) >= figures


def test_a_table_that_is_too_wide_is_wrapped_and_loses_nothing():
    report = TextReport(40)
    report.table([["", "甲" * 15, "乙" * 15], ["[b]", "1", "2"]], "<>>")
    text = report.text().plain
    assert max(map(width_of, text.splitlines())) <= 40
    assert (text.count("甲"), text.count("乙"), text.count("[b]")) == (15, 15, 1)


def test_json_is_english_in_any_language():
    with pseudo_language():
        old = batch("battle", 3)
        old.games[:] = [replace(game, turns=n + 1) for n, game in enumerate(old.games)]
        found = json_document([], compare(old, old))["summary"]
    assert found["verdict"] == "too few games to tell" and type(found["verdict"]) is str
    assert found["sentence"] == "Too few games to tell: play at least 10 of each."
    assert found["differences"]["red_dead_after_break"]["title"] == "red dead fleeing"
    assert found["base"]["obsolete_orders"] == {"the army was no more": 3}
    assert found["base"]["turns"]["games"] == {"1": 1, "2": 1, "3": 1}
    assert all(each["why"].isascii() for each in found["base"]["outliers"])


def test_every_ending_has_a_name():
    assert [ending_name(each).english for each in ENDINGS] == list(ENDINGS)


class Runner:
    def __init__(self, kind):
        self.found = compare(batch(kind, 20), batch(kind, 20, 0.9))

    def compare(self, pairing, games, oversight):
        assert oversight.stop.wait(60), "nobody stopped it"
        return self.found


@pytest.mark.parametrize("kind", KINDS)
def test_the_dialogues_of_a_comparison(kind):
    unchanged = RulePair("-", None, "mortal", None, None, None, [], [])
    changed = unchanged._replace(changed_settings=["KEY=1"])
    stage, said = Stage(Reader("-", []), size=SIZES[0]), []
    stage.at_exit = lambda action: None
    hooks = lambda text, _: said.append(text), None, said.append, lambda _: "B"
    comparison = BackgroundComparison(stage, Runner(kind), *hooks, kind)
    with pseudo_language() as reader:
        reader.allow("red blue Red")
        for pairing, key in ((unchanged, "escape"), (changed, "enter"), (changed, "y")):
            comparison.offer(lambda pairing=pairing: pairing)
            reader.look(stage)
            reader.read(comparison.work.status)
            stage.press(key)
        BenchStage.wait_for_the_batch(stage)
        reader.read(comparison.work.status)
        comparison.offer(lambda: changed)
        for key in ("end", "n", "o"):
            reader.look(stage)
            stage.press(key)
        reader.look(stage)
        reader.read("\n".join(said))
    assert len(said) == 2
