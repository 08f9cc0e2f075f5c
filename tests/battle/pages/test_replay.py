import pytest
from support.bench import SAVE, BenchStage
from support.stage import Stage, paddock

from tigertally.core.battle.game.game import BattleGame
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.match.battle.session import LocalBattleSession
from tigertally.tui.battle.pages.local import LocalBattlePage, replay_of


def march(table):
    """The same orders each time: Li goes east, and three turns pass."""
    return table.press("1").point_at("H3").press("enter").turns(3)


def test_stepping_and_jumping():
    table = BenchStage().turns(4).press("t")
    for keys, turn in (("", 5), (".", 5), (",,", 3), (".", 4), ("<", 1), (",", 1), (">", 5)):
        assert f"Turn {turn} of 5, through the eyes of Han" in table.press(*keys).text
    assert "Turn 2 of 5" in table.press("t").enter("2").text
    table.press("t")
    for wrong in ("0", "6", "two", "-1", ""):
        assert "Give a turn from 1 to 5" in table.enter(wrong).text
    assert isinstance(table.press("escape", "escape").top, LocalBattlePage)
    assert table.match.game.turn == 5


def test_a_replay_shows_the_field_as_it_stood():
    table, seen = BenchStage().press("1").point_at("H3").press("enter"), []
    for _ in range(3):
        seen.append([(unit.id, unit.cell) for unit in table.session.view().army()])
        table.turns(1)
    assert seen[0] != seen[2]
    table.press("t", "<")
    for army in seen:
        assert [(unit.id, unit.cell) for unit in table.top.view.army()] == army
        table.press(".")


def test_running_pausing_and_speed():
    table = BenchStage().turns(4).press("t")
    table.top.press("space")
    assert "Turn 1 of 5" in table.paint().text
    assert "Turn 2 of 5, through the eyes of Han, running" in table.tick().text
    table.top.press("space")
    assert "Turn 2 of 5, through the eyes of Han, from game.tally." in table.settle().text
    delays, after = [], table.after
    table.after = lambda seconds, action: (delays.append(seconds), after(seconds, action))
    assert "Turn 5 of 5, through the eyes of Han, from game.tally." in table.press("space").text
    usual = delays[-1]
    table.press("f", "space")
    assert delays[-1] < usual
    table.press("s", "s", "space")
    assert delays[-1] > usual


def test_the_same_orders_after_a_rewind_give_the_same_game():
    table = march(BenchStage().turns(1))
    (first,) = table.record.lines()
    table.rewind_to(2)
    assert isinstance(table.top, LocalBattlePage)
    assert table.match.hash() == first[1].hash
    kept, second = march(table).record.lines()
    assert kept == first
    assert [moment.hash for moment in second] == [moment.hash for moment in first]
    assert table.remarks("umpire") == [(2, "rewound to here from turn 5")]


def test_other_orders_make_another_line_and_either_can_be_played_on():
    table = march(BenchStage())
    first = table.match.hash()
    assert table.rewind_to(1).turns(3).match.hash() != first
    assert BattleMatch.resume(SAVE).hash() == table.match.hash()
    assert "line 2 of 2" in table.press("t").text
    assert "line 1 of 2" in table.press("a", "enter").text
    assert table.press("enter", "y").match.hash() == first


def test_a_rewind_can_be_declined():
    table = BenchStage().turns(2).press("t", "<", "enter", "n", "escape")
    assert (table.match.game.turn, table.remarks("umpire")) == (3, [])


def test_seeing_past_the_fog_during_play_is_asked_and_marked():
    table = BenchStage().turns(1).press("t", ",", "v")
    assert "See past the fog?" in table.text
    assert "through the eyes of Han" in table.press("n").text
    assert table.remarks("umpire") == []
    assert "of 2, the truth" in table.press("v", "y").text
    assert "through the eyes of Chu" in table.press("v", "y").text
    assert "of 2, the truth" in table.press("v", ".", "v").text
    assert [(each.turn, str(each.text)) for each in BattleMatch.resume(SAVE).save.remarks()] == [
        (2, "the truth was looked at during play"),
        (2, "blue's view was looked at during play"),
    ]
    assert "See past the fog?" in table.press("escape").turns(1).press("t", "v").text


@pytest.mark.parametrize("keys", ["D", "tD"])
def test_a_debrief_during_play_is_an_umpires_act(keys):
    table = BenchStage().turns(1).press(*keys)
    assert "See past the fog?" in table.text
    assert "What was so" in table.press("y").text
    assert table.remarks("umpire") == [(2, "the truth was looked at during play")]


def test_after_the_end_anything_may_be_seen_unmarked():
    table = BenchStage().turns(2).concede().press("t", ",")
    assert "the truth" in table.press("v").text
    assert "through the eyes of Chu" in table.press("v").text
    assert "What was so" in table.press("D").text
    assert table.press("v", "r", "escape", "u").record.remarks() == []


def test_a_replay_never_runs_the_engine_or_changes_the_save(monkeypatch):
    march(BenchStage()).concede()
    before = SAVE.read_bytes()
    for name in ("play_round", "give"):
        monkeypatch.setattr(BattleGame, name, lambda *_: pytest.fail("the engine ran"))
    stage = Stage(replay_of(LocalBattleSession(BattleMatch.resume(SAVE)), None))
    assert "Turn 1 of 4, the truth" in stage.text
    for _ in range(3):
        assert "The end, " in stage.press("<", "space").text
        stage.press("w", "escape", "g", "escape", "r", "escape", "x", "escape", "v")
    stage.press("D", "left", "v", "r", "escape", "u")
    assert SAVE.read_bytes() == before


def test_an_unfinished_save_replays_through_its_own_eyes_and_plays_on():
    BenchStage().turns(2)
    match = BattleMatch.resume(SAVE)
    stage = Stage(replay_of(LocalBattleSession(match), None))
    assert "Turn 1 of 3, through the eyes of Han" in stage.text
    stage.press(".", "enter", "y", "space")
    assert [type(page) for page in stage.pages] == [LocalBattlePage]
    assert match.game.turn == 3


def test_a_finished_battle_has_no_turn_after_its_last():
    table = BenchStage(paddock() | {"turns": 2}).turns(2)
    assert "over; 2 turns played" in table.lines[0] and "Turn 3" not in table.text
    stage = Stage(replay_of(table.session, None))
    assert "Turn 1 of 2" in stage.text and "Turn 2 of 2" in stage.press(".").text
    assert "The end, the truth" in stage.press(".").text and "Turn 3" not in stage.text
    assert "Give a turn from 1 to 2" in stage.press("t").text
