"""Starting and resuming, words for every event, users' names, and random keys.

For seeds 0 to 19: PYTHONPATH=tests python tests/campaign/pages/test_screens.py 0 20
"""

import random
import re
import sys
from typing import Literal, get_args, get_origin

import msgspec
import pytest
from battle.pages.test_random_keys import LOOKS, hammer
from support.campaign_stage import named, play, shipped
from support.stage import Stage, menu
from support.terminal import Terminal

from tigertally.core.base.messages import Message, message
from tigertally.core.campaign.formulas.forces import Holding
from tigertally.core.campaign.protocol import decrees, events, orders
from tigertally.core.campaign.protocol.petitions import Petition, Treaty
from tigertally.core.campaign.protocol.sightings import ArmyDetails, ArmySighting
from tigertally.core.files.scenarios.battles import list_scenarios
from tigertally.core.rules.rolls import Roll
from tigertally.tui.campaign.pages.campaign import CampaignPage
from tigertally.tui.campaign.pages.view_page import CampaignViewPage
from tigertally.tui.campaign.render import events as war_news
from tigertally.tui.campaign.render.overlay import side_ink, side_letter

CAMPAIGNS = [each.name for each in list_scenarios() if each.kind == "campaign"]
HABITS = (
    ["tab", "e", "enter"], ["space"], ["space"], ["e", "o", "down", "enter"], ["d", "h"],
    ["m", "space", "d", "enter"], ["m", "enter"], ["L", "a", "J", "f", "enter"], ["b", "enter"],
    ["O", "2", "down", "down", "a", "."], ["v"],
)  # fmt: skip
SAMPLES = {
    int: 2,
    str: "Wen",
    bool: True,
    Message: message("campaign.over"),
    tuple[int, int]: (9, 7),
    tuple[tuple[int, int], ...]: ((9, 7),),
    Roll: Roll(4, 3, (("rest", 3),), 4, True),
    events.Who: events.Who(1, "red", "Li", (5, 7)),
    ArmySighting: ArmySighting(2, "blue", "Wen", 1, (9, 7), 40),
    ArmyDetails: ArmyDetails(1, "deserters", 9, 9, 9, 0),
    events.Losses: events.Losses(9, 1, 1, 1),
    orders.Task: orders.Camp(),
    Petition: Petition(1, "famine", 1, 9, (5, 7), 200, place="Town"),
    decrees.Decree: decrees.Budget(50),
    Treaty: Treaty(("red", "blue"), 9),
    orders.Chore | orders.Join: orders.Burn(),
    tuple[Holding, ...]: (),
    tuple[ArmySighting, ...]: (),
    tuple[orders.Task, ...]: (orders.Camp(),),
    tuple[orders.Command, ...]: (),
}


def sample(kind):
    if kind in SAMPLES:
        return SAMPLES[kind]
    return get_args(kind)[0] if get_origin(kind) is Literal else sample(get_args(kind)[0])


def test_every_event_has_words_of_its_own():
    view, told = play().top.view, set()
    for kind in get_args(events.AnyEvent):
        event = kind(*(sample(field.type) for field in msgspec.structs.fields(kind)))
        assert "There is word" not in war_news.sentence(view, event), kind
        told.add(war_news.explain(view, event)[0][0][0])
    assert len(told) == len(get_args(events.AnyEvent))


def test_a_users_names_stay_text():
    name = "[red]韩信{0}%s"
    stage = play([named(name, 5)]).press("space")
    for key in "bmwx":
        assert name in stage.press(key).text.split("Day 2 of")[-1]
        stage.press("escape")


def test_every_side_has_its_own_letter_and_colour():
    view = shipped("warlords").top.view
    sides = view.briefing.names
    assert len({side_ink(view, side) for side in sides}) == len(sides)
    assert len({side_letter(view, side) for side in sides}) == len(sides)


def test_a_large_screen_lists_the_armys_squads():
    stage = shipped("guandu")
    squads = stage.top.army.force.squads
    assert "Squads" not in stage.text
    stage.resize(160, 45)
    assert all(re.search(f"{squad.name} +{squad.troop} +30 ", stage.text) for squad in squads)
    assert len(squads) == 6


def test_the_menu_begins_a_campaign_and_continues_it():
    menu().press("a", "enter", "enter", "space")
    stage = menu()
    assert "Jieting, AD 228, Mortal, day 2" in stage.text
    assert stage.press("c").lines[0].startswith(" Day 2 of")


def test_the_result_takes_the_keys_of_the_map_and_the_menu_then_offers_a_new_game():
    stage = menu().press("a", "enter", "enter", "enter", "X", "y")
    assert "The campaign is over" in stage.text
    assert "See the last game" in stage.press("Q").text
    assert "Difficulty" in stage.press("enter").text


def test_rise_begins_with_a_character():
    stage = menu().press("a", *["down"] * CAMPAIGNS.index("rise"), "enter")
    assert "A new character" in stage.set_field("You are", "my own").press("enter").text
    stage.press("o", "enter")
    assert stage.pages[1].view.life.him.name == "Bai Qi"


def test_play_and_resume_on_a_terminal(tmp_path):
    with Terminal("play", "jieting", "--side", "Shu", "--save", tmp_path / "war") as terminal:
        terminal.wait_for("Day 1 of .* Shu")
        terminal.send(" ").wait_for("Day 2 of")
        assert terminal.send("q").wait_for_exit() == 0
    with Terminal("resume") as terminal:
        terminal.wait_for("Day 2 of .* Shu")


def test_a_view_without_armies_can_be_watched():
    view = play().top.view
    empty = msgspec.structs.replace(view.staff, statuses={})
    stage = Stage(CampaignViewPage(view._replace(staff=empty, all_seeing=True)))
    for action in stage.top.actions()[:-3]:
        assert "Day 1" in stage.press(action.keys[0]).text
        del stage.pages[1:]


def hammer_a_campaign(name, seed, bouts):
    dice = random.Random(f"{name} {seed}")
    level = ("mortal", "god", "saint", "wizard")[seed % 4]
    stage = shipped(name, dice.choice(["red", "blue"]), level, seed, **dice.choice(LOOKS))
    # Beneath it, so that leaving the campaign leaves something to press keys on.
    stage.pages.insert(0, CampaignViewPage(stage.top.view))
    stage.pages[0].stage = stage
    for _ in range(bouts):
        if len(stage.pages) > 1 and isinstance(stage.pages[1], CampaignPage):
            del stage.pages[2:]
            for key in dice.choice(HABITS):
                stage.top.press(key)
        hammer(stage, dice, 6)
    return stage.match.game.world.day


@pytest.mark.parametrize(("seed", "name"), list(enumerate(CAMPAIGNS)))
def test_random_play_on_every_campaign(name, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hammer_a_campaign(name, seed, 14)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(seed, [hammer_a_campaign(name, seed, 60) for name in CAMPAIGNS], flush=True)
