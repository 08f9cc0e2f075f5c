"""Giving a campaign's orders by keys, and what the screen says of them."""

import re

import pytest
from support.campaign_cases import ROW, country
from support.campaign_stage import named, play, sit

from tigertally.core.campaign.protocol import orders
from tigertally.core.match.campaign.match import CampaignMatch


def test_a_march_takes_the_days_that_its_preview_gave():
    # 50 km at 20 km a day, less 30% for a full load, and there is a line to keep it full.
    stage = play().go(30)
    assert "Enter: march to 50 km east of Town 5. 50 km, 4 days; slowed by its" in stage.prose
    assert "fed from Town 5" in stage.prose
    stage.press("enter", ".")
    assert stage.lines[0].startswith(" Day 5 ")
    assert stage.force("Li").cell == (30, ROW)
    assert "Li is 50 km east of Town 5, and awaits orders" in stage.prose


def test_a_route_is_not_worked_out_while_the_cursor_moves():
    stage = play().press("+", "+")
    for _ in range(9):
        stage.top.press("right")
        assert " km, " not in stage.paint().text
    assert "18 km, 2 days" in stage.settle().text


def test_the_story_is_shown_and_does_not_stand_in_the_way_of_a_day():
    stage = sit(play(briefing="Hold the road.", days=40, on_time="red").match)
    assert "Hold the road." in stage.text
    assert "After day 40, victory goes to you." in stage.prose
    assert "Hold the road." not in stage.press("space").text
    assert stage.lines[0].startswith(" Day 2 of 40")


def test_esc_stops_the_days_and_another_key_skips_to_their_end():
    stage = play().go(60).press("enter").settle()
    stage.top.press(".")
    stage.tick().top.press("escape")
    assert stage.settle().top.view.day == 3
    stage.top.press(".")
    stage.top.press("space")
    assert stage.force("Li").cell == (60, ROW)


@pytest.mark.parametrize(
    ("at", "words", "kind"),
    [
        (70, "besiege Town 70", orders.Besiege),
        (20, "attack Foe", orders.Attack),
        (30, "besiege Dug", orders.Besiege),
        (40, "raid Hoard", orders.Raid),
        (12, "join Wu", orders.Join),
    ],
)
def test_enter_does_the_obvious_thing(at, words, kind):
    blue = [named("Foe", 20), named("Dug", 30, works=100)]
    holds = {"red": [{"at": 5}], "blue": [{"at": 70}, {"at": 40, "name": "Hoard", "grain": 99}]}
    stage = play([named("Li", 5), named("Wu", 12)], blue, holds=holds).go(at)
    assert f"Enter: {words}." in stage.prose
    assert type(stage.press("enter").top.orders.drafts.commands[0].order.bid) is kind


def test_haste_tells_its_cost_in_stragglers():
    # 26 km is 14 at the usual pace and 12 of dash, and 12 in 45 of each squad of 30 is 8.
    stage = play().go(18).press("f").settle()
    assert "at a brisk march. 26 km, 1 day; 32 men fall behind" in stage.prose


def test_waypoints_a_queue_and_a_wait():
    stage = play().go((10, 3)).press("a").go(14).press("enter")
    stage.go(20).press("A", "u", "right", "enter", "enter", "space")
    first, second = stage.match.game.headquarters("red").orders
    assert first.bid == orders.March(((10, 3), (14, ROW)))
    assert second == orders.Order(orders.March(((20, ROW),)), orders.Wait(day=3))


def test_a_distant_army_is_written_to():
    stage = play([named("Li", 5), named("Wu", 45)], level="mortal").press("tab").go(50)
    assert "for the courier" in stage.prose
    stage.press("enter", "space")
    assert "Letter, due day" in stage.prose or "Letter, unanswered" in stage.prose
    assert stage.force("Wu").cell == (45, ROW)


def test_a_hidden_enemy_is_not_on_the_screen():
    stage = play(blue=[named("Foe", 25)], level="mortal").go(25)
    assert "Foe" not in stage.text + stage.press("x").text
    assert "Foe (Blue): about 120 men" in play(blue=[named("Foe", 25)]).go(25).text


def test_a_refusal_gives_its_reason():
    def lake(ground, **_):
        ground[3, 10] = 1

    stage = play(land=country(towns=(5, 70), paint=lake)).go((10, 3)).press("enter")
    assert "No army can go there: it is lake." in stage.text
    assert not stage.top.orders.drafts.commands


def test_drafts_survive_quitting_and_can_be_cancelled(tmp_path):
    play(save=tmp_path / "war").go(9).press("enter", "q").match.save.close()
    stage = sit(CampaignMatch.resume(tmp_path / "war"), size=(120, 30))
    assert "Draft: march to 8 km east of Town 5" in stage.prose
    stage.press("backspace", "space")
    assert stage.force("Li").cell == (5, ROW)


def test_a_front_is_delegated_in_one_order_and_taken_back():
    stage = play([named("Li", 5), named("Wu", 12), named("Ma", 14)])
    stage.press("2", "d", "f", "space")
    assert stage.orders("Wu") == [orders.Entrust((12, ROW), "front", (stage.force("Ma").id,))]
    stage.press("d", "t", "space")
    assert stage.orders("Wu") == [orders.Camp()]


def test_the_lord_rides_alone_to_another_army():
    stage = play([named("Li", 5), named("Wu", 40, 2)]).go(40).press("o", "R", ".")
    for _ in range(3):
        stage.press("space")
    armies = [each for each in stage.match.game.world.armies.values() if each.side == "red"]
    assert sorted((each.cell[0], each.men) for each in armies) == [(5, 120), (40, 60)]
    assert stage.force("Li").cell == (40, ROW)


def test_a_depot_is_left_and_burned():
    stage = play([named("Li", 20)]).press("o", "L", "enter", "space")
    assert stage.match.game.headquarters("red").hold_at((20, ROW)).kind == "depot"
    stage.press("o", "B", "space")
    assert "Li burned" in stage.prose


def test_the_briefing_jumps_to_its_item():
    stage = play([named("Li", 5), named("Wu", 33)], coin=0).press("c", "r", "b")
    assert "Wu has no orders." in stage.text
    assert "Li has no orders." not in stage.text
    stage.press("/").type("Wu").press("enter", "enter")
    assert (stage.top.selected, stage.top.cursor) == (stage.force("Wu").id, (33, ROW))


def test_why_gives_the_sums_and_the_dice():
    stage = play([named("Li", 5, baggage={"mules": 10})]).press("space", "w")
    assert "120 men x 2 + 10 mules x 3 = 270 sheng a day." in stage.text
    assert "luck 4 - bad luck 3" in stage.press("end").text


def test_the_reach_of_five_days_grain():
    # As it lightens, 14 + 16.4 + 18.8 + 20 + 20 km: 44 km out and back, or 89 km one way.
    stage = play(size=(160, 30)).go(5).press("v")
    inks = [
        stage.sheet.inks[y][x]
        for x, y in (stage.top.window.spot((n, ROW)) for n in (27, 28, 49, 50))
    ]
    assert ["war-back" in ink for ink in inks] == [True, False, False, False]
    assert ["war-one-way" in ink for ink in inks] == [False, True, True, False]


def test_a_battle_in_person_survives_quitting(tmp_path):
    stage = play([named("Li", 10, 2)], [named("Foe", 11, 1), named("Far", 70)], save=tmp_path / "w")
    stage.go(11).press("enter", "space")
    assert "Your army has 60 men. About 30 of theirs" in stage.prose
    stage.press("l", "space", "q").match.save.close()
    stage = sit(CampaignMatch.resume(tmp_path / "w"))
    assert "Turn 2 " in stage.lines[0]
    stage.press("Q", "m", "c", "r")
    assert "The battle must be fought first." in stage.text
    stage.press("space", "Q", "c")
    assert stage.lines[0].startswith(" Day 2 ")
    assert "fought dead captured fled" in stage.prose


def test_conceding_ends_it_with_the_tallies():
    stage = play().press("X", "y")
    assert "Defeat. Red surrendered." in stage.text
    assert stage.line_with("│ Red").split("│")[1].split()[:2] == ["Red", "120"]
    assert "The campaign is over." in stage.press("escape", "c", "r").text


def test_hints_follow_what_he_does_and_can_be_hidden():
    stage = play()
    assert "Try: Point where" in stage.text
    assert "Try: Enter drafts" in stage.go(40).text
    assert "Try: Space sends" in stage.press("enter").text
    assert "Try: Press ." in stage.press("space").text
    assert "Try:" not in stage.press("I").text


def test_a_siege_that_takes_the_water_stops_the_days_when_ripe():
    # Foe's hill is two cells from the stream, and dry ground waters 40 of his 120.
    land = country(towns=(5, 70), ground="hills")
    stage = play([named("Li", (20, 8), 8)], [named("Foe", (20, 9), works=100)], land=land)
    assert "his water" not in stage.go((20, 9)).prose  # that is for the player to see
    stage.press("enter", ".", ".")
    assert "Foe's men are plainly in a bad way, and Li has the odds." in stage.prose
    assert "Enter: attack Foe." in stage.press("b", "enter").prose


def test_the_briefing_has_all_the_news_since_it_was_last_read():
    stage = play().go(7).press("enter", "space", "space", "space")
    assert "awaits orders" in stage.press("b").text.split("The morning")[1].split("╰")[0]
    stage.press("escape", "space", "b")
    assert "awaits orders" not in stage.text.split("The morning")[1].split("╰")[0]


def test_a_hint_that_is_not_taken_gives_way_after_three_days():
    stage = play().go(40).press("enter", "space")
    assert "Try: Press ." in stage.press("space", "space").text
    assert "Try: Press ." not in stage.press("space").text


def test_the_offer_of_battle_says_how_many_the_road_admits():
    stage = play([named("Li", 10, 20)], [named("Foe", 11, 20), named("Far", 70)])
    stage.go(11).press("enter", "space")
    admitted = max(stage.match.rules.campaign.pace.roads)
    found = re.search(r"has 600 men\. The road admits only (\d+)", stage.prose)
    assert found and int(found[1]) <= admitted


def test_a_run_asks_first_if_no_army_has_orders_and_only_once():
    stage = play(days=100).press(".")
    assert "No army has orders" in stage.text
    assert stage.press("n").top.view.day == 1
    day = stage.press(".", "y").top.view.day
    assert 1 < day < stage.press(".").pages[0].view.day


def test_a_run_turns_to_the_army_whose_news_has_stopped_it():
    stage = play([named("Li", 5), named("Wu", 20)]).press("tab").go(26).press("enter", "@", ".")
    assert stage.top.selected == stage.force("Wu").id and "awaits orders" in stage.prose
