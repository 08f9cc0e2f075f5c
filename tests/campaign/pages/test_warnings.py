"""What the screen tells a lord before it is too late, and how it sums up when it is."""

from support.campaign_cases import ROW, country
from support.campaign_stage import named, play, shipped
from support.mutations import SAMPLES

from tigertally.core.campaign.protocol.orders import Camp, Command, Order

AT_STAKE = [{"side": "blue", "hold": ["Town 5"]}]


def test_a_march_that_leaves_the_place_at_stake_bare_says_so():
    warning = "no army would guard Town 5, whose loss ends the war"
    assert warning in play(goals=AT_STAKE).go(12).prose
    assert warning not in play(goals=AT_STAKE).go(6).prose
    assert warning not in play([named("Li", 5), named("Xu", 5)], goals=AT_STAKE).go(12).prose
    assert warning not in play().go(12).prose


def test_the_preview_knows_that_no_carts_pass_an_enemys_town():
    holds = {"red": [{"at": 5}], "blue": [{"at": 12}, {"at": 70}]}
    walled_in = country(towns=(5, 12, 70))
    stage = play(land=walled_in, holds=holds)
    assert "fed from Town 5" in stage.go(9).prose
    assert "its supply line would be cut there" in stage.go((24, ROW)).prose


def test_the_days_stop_twenty_and_three_days_before_a_date_in_the_story():
    stage = shipped(str(SAMPLES / "rise.toml")).press("enter")
    assert "In 49 days, thirty robbers come for Gongchen" in stage.prose
    stops = []
    while stage.top.view.day < 30:
        stops.append(stage.press(".").settle().top.view.day)
    assert stops[-1] == 30
    assert "In 20 days, thirty robbers come for Gongchen" in stage.prose
    while stage.top.view.day < 47:
        stage.press(".").settle()
    assert "In 3 days, thirty robbers come for Gongchen" in stage.prose


def test_a_lord_without_a_town_is_told_where_men_are_to_be_had():
    stage = shipped(str(SAMPLES / "rise.toml")).press("enter", "b")
    assert "Victory needs 45 men more: call for volunteers" in stage.prose
    assert "call for volunteers" in stage.press("escape", "m").prose


def test_a_remnant_is_brought_to_his_notice():
    assert "is down to" not in play([named("Li", 5), named("Xu", 9, 1)]).press("b").prose
    few = named("Xu", 9, 1, each={"men": 7})
    assert "Xu's army is down to 7 men" in play([named("Li", 5), few]).press("b").prose


def test_the_result_counts_the_days_without_food():
    stage = play([named("Li", 40, grain=0)], holds={"blue": [{"at": 70}]}, days=3)
    stage.top.orders.give(Command(stage.top.selected, Order(Camp())))
    row = next(line for line in stage.press(*["space"] * 3).lines if "│ Red " in line)
    assert row.split("│")[1].split()[-2:] == ["0", "3"]


def test_a_place_that_the_campaign_names_is_found_and_one_to_be_held_is_not_raided():
    stage = shipped("changping").press("enter", "/", *"zhao's", "space", *"walls", "enter")
    walls = next(each for each in stage.top.view.holds() if each.name == "Zhao's walls")
    assert stage.top.cursor == walls.cell
    barn = {"red": [{"at": 5}], "blue": [{"at": 9, "kind": "depot", "name": "Barn"}, {"at": 70}]}
    assert "Enter: raid Barn" in play(holds=barn).go(9).prose
    spot = "{},{}".format(*country().latlon((9, ROW)))
    stage = play(holds=barn, goals=[{"side": "red", "hold": [spot]}]).go(9)
    assert "Enter: attack Barn" in stage.prose
    assert "Li took Barn unopposed" in stage.press("enter", "space", "space").prose
