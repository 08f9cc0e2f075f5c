"""Every seat's page, and the hot seat's curtain, by their keys."""

import random

import pytest
from support.shared_battle import Room, divided
from support.stage import Stage

from tigertally.core.battle.protocol.orders import Go, Order
from tigertally.core.files.scenarios.battles import read_scenario
from tigertally.core.multiplayer import opening
from tigertally.core.multiplayer.hotseat import HotSeat
from tigertally.tui.cli.screens import hot_seat_page
from tigertally.tui.menu.hotseat import HotSeatPage


def screens(room, *seats, **options):
    return [room.sit(seat).screen(**options) for seat in seats]


def states_on(stage):
    table = stage.top.table
    return map(table.state_of, table.connection.company.players)


def test_sealing_taking_back_and_the_turn(tmp_path):
    room = Room(tmp_path)
    red, blue = screens(room, "red", "blue")
    red.point_at("H3").press("enter", "space")
    assert "Sealed. Waiting for blue" in red.text
    assert "red is ready" in blue.settle().lines[0]
    red.point_at("J3").press("enter")
    assert "go to J3" not in red.text
    red.press("backspace", "enter", "space")
    blue.press("space")
    assert all("Turn 2" in each.settle().lines[0] for each in (red, blue))
    assert room.ledger("red") == [Order(Go(((9, 2),)))]


def test_a_concession_taken_back_is_not_committed_by_the_clock(tmp_path):
    room = Room(tmp_path, clock=90)
    red, _ = room.sit("red", "blue")
    page = red.screen()
    assert "1:30" in page.lines[0]
    for key in ("X", "y", "backspace"):
        page.top.press(key)
    room.wait(90)
    assert (room.turn, room.match.over) == (2, False)


def test_a_message_is_written_carried_and_shown_as_plain_text(tmp_path):
    room = Room(tmp_path, divided(), people=("peng",), computer=("blue",))
    red, peng = screens(room, "red", "peng")
    assert "You are Peng of Han" in peng.text
    red.press("t").type("[bold]Hold[/] 左翼").press("enter", "backspace")
    red.press("t").type("Then come back").press("enter")
    for _ in range(8):
        red.press("space")
        peng.settle().press("space")
        red.settle()
    assert '"[bold]Hold[/] 左翼"' in peng.press("T").text
    assert "Zhang (red), written T1" in peng.line_with("Then come back")


def test_the_umpire_moves_wounds_forces_changes_a_rule_and_rewinds(tmp_path):
    room = Room(tmp_path)
    red, umpire = screens(room, "red", "umpire")
    red.point_at("H3").press("enter")
    assert "draft: go to H3" in umpire.settle().text
    umpire.press("m", "down", "enter", "d", "4", "enter", "f", "enter", "a")
    for words in ("was moved to C4", "lost 4 men", "will roll 6 less 1"):
        assert words in umpire.text
    assert " 26 " in red.settle().line_with("Li spears")
    umpire.press("escape", "R", "/").type("post.earshot").press("enter", "enter", "7", "enter", "a")
    assert "post.earshot: 3 to 7" in red.settle().text
    umpire.press("escape", "space", "y", "v")
    assert "Turn 2" in red.settle().text
    assert "Ji spears" in umpire.text
    umpire.press("t", "<", "enter", "y")
    assert "gone back to turn 1" in red.settle().text
    assert " 30 " in red.line_with("Li spears")


@pytest.mark.parametrize("seat", ["red", "peng", "umpire", "watch"])
def test_no_key_breaks_a_seats_page_or_writes_a_file(tmp_path, monkeypatch, seat):
    monkeypatch.chdir(tmp_path)
    room = Room(tmp_path, divided(), people=("peng",))
    others = [room.sit(each) for each in room.table.players if each != seat]
    stage, luck = room.sit(seat).screen(size=(60, 18)), random.Random(seat)
    for _ in range(250):
        keys = [key for action in stage.top.actions() for key in action.keys[:1]]
        keys = [key for key in keys if key not in "qX"] + ["enter", "escape", "1", "W", "w"]
        stage.press(luck.choice(keys))
        for other in others:
            if not (other.company.sealed or room.match.over):
                other.commit()
    assert stage.pages
    assert not room.faults
    assert {path.name for path in tmp_path.iterdir()} == {"field.toml", "game.tally"}


def test_an_umpires_pages_offer_no_way_to_a_file(tmp_path):
    [umpire] = screens(Room(tmp_path), "umpire")
    for keys in ((), ("R",), ("escape", "t")):
        names = {action.name for action in umpire.press(*keys).top.actions()}
        assert not names & {"write", "load", "minutes", "trial", "leave"}
    assert "REPLAY" in umpire.text


def test_the_gallery_shows_who_is_ready_and_the_result_but_no_unit(tmp_path):
    red, blue, watch = screens(Room(tmp_path), "red", "blue", "watch")
    red.press("X", "y")
    assert "red (Zhang of Han) is ready" in watch.settle().text
    assert not any(name in watch.text for name in ("Li", "Ji", "spears"))
    blue.press("space")
    assert "Chu won. Han surrendered" in watch.settle().text
    assert "thinking" not in watch.text
    assert [state.label() for state in states_on(watch)] == ["finished"] * 2
    assert "Defeat" in red.settle().text


def hot_seat(room):
    room.game.save.close()
    circle = HotSeat(*opening.reopen(room.path))
    return Stage(HotSeatPage(circle.title, circle.players, circle.sit))


def test_the_curtain_hides_everything_and_each_player_gets_his_own_recap(tmp_path):
    stage = hot_seat(Room(tmp_path, divided()))
    bare = stage.text
    assert "Pass the keyboard to red" in bare
    stage.press("enter").point_at("C2").press("enter", "space", "space", ".")
    assert "Pass the keyboard to blue" in stage.text
    assert "Ji spears" in stage.press("enter").text
    assert "Li" not in stage.text
    stage.press("space")
    assert stage.text == bare
    stage.press("enter")
    assert "Since you last looked" in stage.text
    assert 'Li: "We are at C2, and await your word."' in stage.text
    stage.press("escape", "Q", "down", "enter")
    assert "No news since you last looked" in stage.text
    assert "Turn 2" in stage.lines[0]


def test_behind_the_curtain_a_sealed_commit_survives_quitting_and_can_be_taken_back(tmp_path):
    room = Room(tmp_path)
    hot_seat(room).press("enter").point_at("E3").press("enter", "space")
    stage = hot_seat(room)
    assert "Pass the keyboard to blue" in stage.text
    stage.press("up", "enter", "backspace")
    assert "draft: go to E3" in stage.text
    assert "Pass the keyboard to red" in stage.press("Q").text


@pytest.mark.parametrize(("reds", "blues"), [(".", ["space", "space", "."]), (",", ["space"])])
def test_the_last_to_commit_knows_that_he_is_sealed_while_the_other_has_stopped(
    tmp_path, reds, blues
):
    room = Room(tmp_path, read_scenario("ford")[0], seed=1)
    red, blue = screens(room, "red", "blue")
    red.press("shift+right", "shift+right", "enter", reds)
    blue.press(*blues)
    assert "Enter go" in red.settle().lines[-1]
    assert "Backspace take back" in blue.lines[-1]
    assert "Your orders are sealed" in blue.press("enter").text
    blue.press("backspace")
    assert "Enter go" in blue.lines[-1]
    assert f"Turn {room.turn}" in blue.lines[0]


def test_the_curtain_can_be_drawn_over_any_dialogue(tmp_path):
    stage = hot_seat(Room(tmp_path))
    bare = stage.text
    for keys in (["g"], ["o", "?"], ["z"]):
        assert stage.press("enter", *keys, "Q").text == bare


def test_the_gallery_says_why_it_stands_still_while_a_seat_runs(tmp_path):
    red, blue, watch = screens(Room(tmp_path, divided()), "red", "blue", "watch")
    red.press(".")
    blue.press("space")
    assert "play runs on" in watch.settle().lines[0]
    assert "Play has gone on from here" in watch.text
    red.press("backspace")
    assert "Turn 2" in watch.settle().lines[0]
    assert "Play has gone on" not in watch.text


def test_a_message_is_marked_until_it_is_read_and_only_the_chief_concedes(tmp_path):
    room = Room(tmp_path, divided(), people=("peng",), computer=("blue",))
    red, peng = screens(room, "red", "peng")
    assert "Only the chief, Zhang (red), can concede" in peng.press("X").text
    red.press("t").type("Hold").press("enter")
    for _ in range(8):
        red.settle().press("space")
        peng.settle().press("space")
    assert '"Hold"' in peng.line_with("1 unread (T)")
    assert "T 1 unread" in peng.lines[-1]
    assert "unread" not in peng.press("T", "escape").text
    assert "T mail" in peng.lines[-1]
    assert "Waiting for Peng of Han" in red.settle().press("X", "y").line_with("You concede")


def test_the_curtain_tells_of_waiting_rule_changes_until_they_are_adopted(tmp_path):
    room = Room(tmp_path)
    room.game.save.close()
    stage = Stage(hot_seat_page(*opening.reopen(room.path, None, ["light.night.sight=3"])))
    assert "Rule changes wait as the umpire's draft" in stage.text
    assert "to play" in stage.text
    stage.press("down", "down", "enter", "R", "a", "escape", "Q")
    assert isinstance(stage.top, HotSeatPage) and "Rule changes" not in stage.text
