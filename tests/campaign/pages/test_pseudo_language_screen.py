"""The campaign's own screen, its reports and its printed pages, in a longer, wider language."""

import re
from typing import get_args

from support.campaign_cases import RULES, country
from support.campaign_stage import named, play, shipped, sit
from support.pseudo_language import pseudo_language
from support.shared_campaign import face_to_face, solo

from tigertally.core.campaign.protocol.orders import Concede
from tigertally.core.campaign.view.agenda import AgendaItem, Matter
from tigertally.core.campaign.view.bench import TRUTH
from tigertally.tui.campaign.pages.logs import MorningBriefing
from tigertally.tui.campaign.render.minutes import campaign_minutes
from tigertally.tui.campaign.render.rule_sheet import campaign_sheet

OTHER_PAGES = "officers", "muster", "help", "actions", "find", "concede", "until_news", "commit"


def allow_names(reader, view):
    """With their beginnings, since a name may be cut."""
    armies, land = [each.force for each in view.armies()], view.land
    things = [*armies, *view.holds(), *view.others(), *land.places, *land.labels]
    things += [squad for army in armies for squad in army.squads]
    words = {word for each in things for word in each.name.split()}
    reader.allow(*(word[:n] for word in words for n in range(2, len(word) + 1)), land.credits)


def read_reports(reader, stage, keys="bwgrx"):
    for key in keys:
        reader.look(stage.press(key))
        for _ in range(3):
            reader.look(stage.press("down"))
        stage.press("escape")


def test_a_small_campaign_from_its_story_to_its_result():
    red = [named("Li", 5, baggage={"mules": 10}), named("Wu", 40, grain=0)]
    blue = [named("Foe", 9, 1), named("Dug", 30, works=100)]
    holds = {"red": [{"at": 5}], "blue": [{"at": 70}, {"at": 20, "name": "Hoard", "grain": 99}]}
    goals = [{"side": "blue", "hold": ["Town 5"]}]
    match = play(red, blue, holds=holds, goals=goals, land=country(towns=(5, 70))).match
    with pseudo_language() as reader:
        stage = sit(match)
        allow_names(reader, stage.top.view)
        reader.look(stage)
        reader.try_every_action(stage.press("enter"), OTHER_PAGES)
        stage.press("@", "escape", "escape", "v", "v", "I")
        for at in (9, 20, 30, 40, 70, (12, 3)):
            reader.look(stage.go(at))
        reader.look(stage.press("f", "A", "enter"))
        reader.look(stage.press("2").go(30).press("enter", "space", "space"))
        read_reports(reader, stage.press("escape"))
        reader.look(stage.press("X"))
        reader.look(stage.press("y"))
        assert stage.pages[0].view.outcome
        reader.look(stage.press("escape"))


def test_a_shipped_campaign():
    match = shipped("guandu").match
    with pseudo_language() as reader:
        stage = sit(match)
        allow_names(reader, stage.top.view)
        reader.look(stage)
        reader.look(stage.press("enter", "tab", "e"))
        allow_names(reader, stage.press("enter", "space").top.view)
        reader.look(stage)
        read_reports(reader, stage.press("@"))


def test_every_matter_of_the_morning_briefing():
    stage = play()
    view = stage.top.view
    items = [
        AgendaItem(matter, (5, 7), 0, "Li", 12, "Foe", pause="no_way")
        for matter in get_args(Matter)
    ]
    with pseudo_language() as reader:
        allow_names(reader, view)
        stage.open(MorningBriefing(view, items, [], stage.top.jump))
        stage.resize(80, 24)
        for _ in items:
            reader.read(stage.press("down").text)
        assert stage.top.index == len(items) - 1


def test_the_rule_sheet():
    with pseudo_language() as reader:
        reader.read(campaign_sheet(RULES))


def test_the_minutes_during_play_and_after():
    session = solo(face_to_face())
    record = session.bench.record
    with pseudo_language() as reader:
        allow_names(reader, record.look(record.head(), TRUTH))
        reader.allow(*record.command(), record.path, "replay", *session.view().briefing.names)
        for orders in ([], [Concede()]):
            session.commit(orders, "day")
            reader.read(re.sub("(?m)^```text", "", campaign_minutes(record)))
        assert record.head().over
