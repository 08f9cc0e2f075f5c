"""Drafting orders by keys and mouse, and what the screen then says."""

import re

import pytest
from support.stage import Stage, battle, cell, menu, paddock

from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.lobby import LocalLobby
from tigertally.tui.battle.pages.battle import BattlePage


@pytest.fixture
def game():
    return battle(ascii=True)


def drafts(stage):
    """By the unit's name, as the ledger lists them."""
    rows = [line for line in stage.press("r").lines if "draft, not yet committed" in line]
    stage.press("escape")
    return dict(re.search(r"[\d@] (\w+) +(.*?) +draft, not", row).groups() for row in rows)


def commit_until(stage, words):
    for _ in range(15):
        if words in stage.text:
            return stage
        stage.press("space")
    raise AssertionError(f"never saw {words!r}\n{stage.text}")


def test_the_map_is_within_three_keys_of_the_menu():
    stage = menu()
    assert "Main menu" in stage.text
    stage.press("s", "enter", "enter")
    assert re.search(r"The Ford . Mortal . Turn 1\b", stage.lines[0])
    assert "SQUADS" in stage.text


def test_the_menu_sets_difficulty_side_and_a_quick_battle():
    stage = menu().press("b").set_field("Size", "small").set_field("Seed", "3")
    stage.set_field("Difficulty", "Wizard").set_field("Side", "blue").press("enter")
    assert "Wizard" in stage.lines[0]
    assert stage.top.view.side == "blue"
    assert sum(unit.role == "squad" for unit in stage.top.view.army()) == 5


def test_the_menu_continues_the_game_that_was_left():
    stage = menu().press("s", "enter", "enter", "space", "Q")
    assert "The Ford, Mortal, turn 2" in stage.text
    assert "Turn 2 " in stage.press("c").lines[0]


def test_escape_does_not_quit_the_menu_but_q_does():
    assert not menu().press("escape", "backspace").has_quit
    assert menu().press("q").has_quit


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        (["right", "down"], "D4"),
        (["l", "l", "j", "h", "k"], "D3"),
        (["shift+right", "shift+down"], "H8"),
        (["shift+left", "shift+up"], "A1"),
        (["tab"], "C7"),
        (["shift+tab"], "A1"),
        (["3"], "C13"),
        (["@"], "A1"),
        (["e"], "S3"),
        (["e", "e"], "S11"),
    ],
)
def test_keys_put_the_cursor_where_the_look_line_says(game, keys, place):
    assert f"\n {place} grass" in game.press(*keys).text


def test_the_route_follows_the_cursor_and_orders_nothing(game):
    game.point_at("G3")
    assert [game.glyph_at(f"{column}3") for column in "DEFGH"] == ["* ", "* ", "* ", "X ", ". "]
    assert "Li's spears: hears at once, march" in game.text
    assert game.press("left").glyph_at("G3") == ". "
    assert drafts(game) == {}


def test_a_draft_does_nothing_until_it_is_committed(game):
    game.point_at("G3").press("enter", "tab")
    assert "draft: go to G3" in game.text
    assert (game.glyph_at("C3"), game.glyph_at("G3")) == ("1>", "X1")
    commit_until(game, "holds G3")
    assert (game.glyph_at("C3"), game.glyph_at("G3")) == (". ", "1>")
    assert drafts(game) == {}


def test_a_second_draft_replaces_the_first(game):
    assert drafts(game.point_at("G3").press("enter", "right", "enter")) == {"Li": "go to H3"}


@pytest.mark.parametrize("key", ["backspace", "escape"])
def test_cancel_takes_back_a_draft(game, key):
    game.point_at("G3").press("enter", key)
    assert drafts(game) == {}
    assert game.press("space").glyph_at("C3") == "1>"


def test_cancelling_a_standing_order_drafts_a_halt(game):
    game.point_at("P3").press("enter", "space", "backspace")
    assert "halt" in game.text
    halted = game.press("space", "space").top.view.unit(game.top.selected).cell
    assert game.press("space").top.view.unit(game.top.selected).cell == halted != cell("P3")


def test_waypoints_are_added_and_taken_back_one_at_a_time(game):
    game.point_at("F3").press("a").point_at("F1").press("a").point_at("H5")
    assert (game.glyph_at("F3"), game.glyph_at("F1")) == ("1 ", "2 ")
    assert drafts(game.press("backspace", "enter")) == {"Li": "go to H5 by F3"}


def test_a_leader_remembers_one_waypoint_more_than_his_intelligence():
    plain = paddock()
    plain["red"]["squads"][0]["intelligence"] = 2
    game = battle(plain).press(*["right", "a"] * 5, "enter")
    [command] = game.top.orders.drafts.instructions
    assert len(command.order.task.waypoints) == 3


def test_marked_squads_take_one_order_and_keep_their_places(game):
    game.press("m", "tab", "m", "shift+tab").point_at("G4").press("enter")
    assert drafts(game) == {"Li": "go to G4", "Wu": "go to G8"}
    assert drafts(game.press("backspace")) == {"Wu": "go to G8"}


def test_marking_all_leaves_out_the_commander_and_cancel_clears_the_marks(game):
    assert "3 marked" in game.press("M").text
    assert drafts(game.press("backspace", "right", "enter")) == {"Li": "go to D3"}


def test_enter_attacks_an_enemy_and_selects_a_friend(game):
    assert "attack" in drafts(game.press("e", "enter"))["Li"]
    game.point_at("C7").press("enter", "right", "enter")
    assert drafts(game)["Wu"] == "go to D7"


def test_an_order_to_a_squad_in_a_bout_waits_for_its_lull(game):
    commit_until(game.press("e", "enter"), "in melee")
    assert "hears in its lull" in game.point_at("F1").text
    assert "due in the lull" in game.press("enter", ",").text


def test_the_order_form_drafts_what_its_fields_show(game):
    game.point_at("G3").press("o").set_field("Facing", "south").set_field("Formation", "column")
    game.set_field("Start", "turn 3").press("enter")
    [command] = game.top.orders.drafts.instructions
    order = command.order
    assert (order.task.waypoints, order.facing) == ((cell("G3"),), "south")
    assert (order.formation, order.wait.until, order.wait.number) == ("column", "turn", 3)
    assert game.press("space", "space").glyph_at("C3").strip("<>^v") == "1"
    assert commit_until(game, "column, holds G3").glyph_at("G3") == "1v"


def test_a_form_that_is_closed_drafts_nothing(game):
    assert drafts(game.point_at("G3").press("o", "down", "right", "escape")) == {}


def test_formation_and_facing_change_on_the_spot(game):
    game.press("f").set_field("Formation", "column").set_field("Facing", "north").press("enter")
    assert commit_until(game, "column, holds C3").glyph_at("C3") == "1^"


def test_a_drum_frees_the_order_that_waits_for_it(game):
    game.point_at("G3").press("o").set_field("Start", "2").press("enter", "space", "d", "1")
    assert game.press("space", "space").glyph_at("C3") == "1>"
    assert "Drum 2 will be beaten" in game.press("d", "2").text
    assert "Drum 2 will not be beaten" in game.press("d", "2").text
    commit_until(game.press("d", "2"), "holds G3")


def test_the_hand_gives_the_exact_odds_of_the_value_that_it_shows(game):
    in_36 = dict(zip(range(-5, 7), (0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36), strict=True))
    game.press("c")
    checked = set()
    for _ in game.top.shown():
        row = game.line_with("| > ")
        if odds := re.search(r"(\d+)/36 (\d+)%", row):
            value = int(re.search(r"d6 - d6 ([+-]\d+)", game.text)[1])
            throws = in_36[max(-5, min(value, 6))]
            assert (int(odds[1]), int(odds[2])) == (throws, round(100 * throws / 36)), row
            checked.add(value)
        game.press("down")
    assert len(checked) > 1


def test_a_card_named_from_the_hand_is_laid(game):
    game.press("c", load_rules().cards["brace"].key, "space")
    assert re.search(r"r\d 1 Li +Brace", game.text)


def test_the_hand_says_why_a_card_cannot_be_laid(game):
    game.press("c")
    assert "out of reach" in game.line_with("Charge")
    assert "put the cursor where to go" in game.line_with("March")
    assert "Hand of Li" in game.press(load_rules().cards["march"].key).text
    assert drafts(game.press("escape")) == {}


def test_a_figure_spends_energy_from_the_hand():
    plain = paddock()
    for side, name, at in (("red", "Guan", "C3"), ("blue", "Pang", "D3")):
        figure = {"name": name, "troop": "warrior", "at": at, "profile": {"precision": 1}}
        plain[side] = {"name": side, "home": plain[side]["home"], "figures": [figure]}
    game = battle(plain, ascii=True).press("c")
    for _ in game.top.shown():
        if "against" not in game.text:
            game.press("down")

    def value():
        return int(re.search(r"d6 - d6 ([+-]\d+)", game.text)[1])

    before = value()
    assert "Precision 1" in game.press("3").text
    assert value() == before + 1


def test_an_order_by_courier_is_followed_from_the_desk_to_delivery():
    game = battle(difficulty="mortal", ascii=True).press("3").point_at("H13")
    assert re.search(r"Ma's horse: rider \d+ \w+, march \d+", game.text)
    game.press("enter", ",")
    assert "Turn 1 round 2" in game.lines[0]
    assert game.glyph_at("C13") == "3>"
    assert re.search(r"3 Ma +go to H13 .*due turn \d", game.press("r").text)
    commit_until(game.press("escape"), "holds H13").press("space", "space")
    assert re.search(r"3 Ma +go to H13 +delivered in \d", game.press("r").text)


def test_until_news_stops_at_news_or_after_ten_minutes():
    quiet = battle().press(".")
    assert quiet.top.view.turn == 1 + load_rules().time.quiet_turns
    eventful = battle().point_at("E3").press("enter", ".")
    assert eventful.top.view.turn < quiet.top.view.turn
    assert "arrived at E3" in eventful.text


def test_a_key_skips_the_animation(game):
    game.point_at("K3").press("enter")
    game.top.press("space")
    first_frame = game.paint().line_with("  3 ")
    game.top.press("ctrl+l")
    skipped = game.paint().line_with("  3 ")
    assert first_frame != skipped == game.settle().line_with("  3 ")


def test_the_mouse_selects_points_and_sends(game):
    game.click(*game.place_of("C7")).click(*game.place_of("F7"))
    assert "\n F7 grass" in game.text
    assert drafts(game) == {}
    assert drafts(game.click(*game.place_of("F7"))) == {"Wu": "go to F7"}
    game.click(*game.find("Ma horse")).click(*game.place_of("G12"), button=3)
    assert drafts(game) == {"Wu": "go to F7", "Ma": "go to G12"}


def test_the_footer_and_lists_can_be_clicked(game):
    assert "Turn 2 " in game.click(*game.find("Space commit")).lines[0]
    game.press("d")
    game.click(*game.find("Signal 2")).click(*game.find("Signal 2"))
    assert "Drum 2 will be beaten" in game.text


def test_a_dialogue_keeps_clicks_from_the_page_beneath(game):
    x, y = game.find("Wu bows")
    game.press("X").click(x, y).press("escape")
    assert "\n C3 grass" in game.text


def test_a_paste_gives_no_orders(game):
    game.top.paste("lll\r Xy")
    assert "Turn 1 " in game.paint().lines[0]
    assert drafts(game) == {}


def test_drafts_survive_a_quit_and_not_a_commit(tmp_path):
    lobby, save = LocalLobby(load_rules()), tmp_path / "game.tally"
    first = Stage(BattlePage(lobby.save_battle(lobby.begin("ford", "god", "red", 1), save)))
    written = drafts(first.press("right", "enter", "tab", "right", "enter"))
    assert len(written) == 2
    assert first.press("q").has_quit
    second = Stage(BattlePage(lobby.resume(str(save))))
    assert drafts(second) == written
    second.press("space", "q")
    assert drafts(Stage(BattlePage(lobby.resume(str(save))))) == {}
