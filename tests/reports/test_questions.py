"""The bench's tools from inside a game, by their keys. The games are made up."""

from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.bench import PACE, BenchStage
from support.made_up_games import MadeUpRunner, game
from support.pseudo_language import names_in, pseudo_language

from tigertally.tui.battle.pages.local import LocalBattlePage
from tigertally.tui.cli import comparisons, kits


def play(trial, seed, dice):
    """Red wins with a bonus to nerve of 4, in ten turns or more, or by rushing."""
    rushes = trial.setup.bots["red"] == "rush"
    return game(
        seed, rushes or (trial.rules.morale.nerve >= 4 and seed % 2 and trial.scenario.turns > 9)
    )


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(comparisons, "_running", lambda _: nullcontext(MadeUpRunner(play)))
    return BenchStage("duel", trials=comparisons.LocalComparisons())


def ask(table, row, words=None, games=None):
    table.press("T", *["down"] * row, "enter")
    if words:
        table.enter(words)
    if games:
        table.set_field(table.top.fields[0].label, games)
    return table.press("enter").wait_for_the_batch()


def test_a_balanced_rule_is_one_key_from_being_played(table):
    ask(table.turns(1), 2, "morale.nerve 0..4", "60")
    assert "batch done: T" in table.lines[0]
    assert "a: Play on with morale.nerve=4." in table.press("T").text
    table.press("n", "w").enter("a.html").press("a")
    assert (table.match.rules.morale.nerve, table.match.game.turn, len(table.pages)) == (4, 2, 1)
    assert "morale.nerve=4" in table.remarks("note")[0][1] and "<svg" in Path("a.html").read_text()


def test_a_scenarios_key_begins_the_game_again_with_the_same_dice(table):
    ask(table, 1, "turns 5,20 morale.nerve 2,4", "10").press("T")
    assert "a: Begin again with turns=20 and morale.nerve=4." in table.text
    match = table.press("a").top.session.match
    assert isinstance(table.top, LocalBattlePage) and match.save.path != table.match.save.path
    assert (match.scenario.turns, match.rules.morale.nerve, match.setup.seed) == (20, 4, 7)
    assert "turns=20" in table.top.session.bench.record.command()


def test_an_exploit_opens_as_a_replay(table):
    assert "straight at the nearest enemy" in ask(table, 3, games="150").press("T").text
    assert "REPLAY" in table.press("a").lines[0]


def test_a_bad_key_is_refused_in_its_prompt(table):
    assert "did you mean 'nerve'" in table.press("T", "down", "enter").enter("morale.nerv 1,2").text


def test_a_comparison_stops_when_sure_and_its_draft_can_be_adopted(table):
    table.rulebook.set("morale.nerve", "4")
    table.press("B", "enter").wait_for_the_batch().press("B")
    assert table.pages[0].bench.comparison.found[1].pairs < 60
    assert table.press("a").match.rules.morale.nerve == 4 and len(table.pages) == 1


def test_a_kit_is_printed_by_the_draft(table, monkeypatch):
    def prepare_kit(trial, path, overwrite, paper):
        return lambda *_: SimpleNamespace(pages=trial.rules.troops["rider"].pace)

    monkeypatch.setattr(kits, "prepare_kit", prepare_kit)
    table.rulebook.set(PACE, "99")
    table.press("T", "end", "enter", "enter").enter("a.pdf")
    assert "The kit is in a.pdf: 99 pages." in table.wait_for_the_batch().text


@pytest.mark.parametrize(
    ("row", "words"), [(1, "turns 5,20 morale.nerve 2,4"), (2, "morale.nerve 0..4"), (3, None)]
)
def test_every_word_is_translated(table, row, words):
    with pseudo_language() as reader:
        reader.allow(
            "red blue Red turns morale nerve figures strength", *names_in(table.match.scenario)
        )
        reader.allow("tigertally play replay sim duel rules bot balanced opening toml tally")
        reader.allow("findings data home", Path.cwd().parent)
        for key in ("T", *["down"] * row, "enter"):
            reader.read(table.press(key).text)
        reader.read((table.enter(words) if words else table).text)
        table.press("left", "left", "enter").wait_for_the_batch().press("T")
        reader.read(
            "\n".join(
                text
                for line in table.top.lines
                for text, _ in line
                if "/" not in text and "findings" not in text
            )
        )
