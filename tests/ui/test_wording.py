"""Small things that a reader notices: possessives, titles, plurals and where a line breaks."""

import pytest
from stage import battle, paddock

from tigertally.core.protocol.events import Wounded
from tigertally.tui.render.life_words import service_words
from tigertally.tui.render.primer import goals
from tigertally.tui.render.sheet import width_of, wrap


def test_a_side_with_a_plural_name_and_a_lord_of_his_own_house():
    scenario = paddock()
    scenario["blue"]["name"] = "Gauls"
    scenario["red"]["name"], scenario["red"]["commander"]["name"] = "Cao", "Cao Cao"
    assert "Cao Cao. To win: break Gauls' army" in goals(battle(scenario).top.view)[0]
    assert battle().top.view.office == "Zhang of Han"


def test_recruits_are_counted_in_words():
    assert service_words("recruits", 1) == "1 man recruited"
    assert service_words("recruits", 3) == "3 men recruited"


@pytest.mark.parametrize("width", range(6, 24))
def test_a_chinese_stop_never_begins_a_line(width):
    text = "兵者，國之大事。「死生之地」也。Qi。不可不察也。"
    lines = ["".join(part for part, _ in line) for line in wrap([(text, "")], width)]
    assert "".join(lines) == text
    assert all(width_of(line) <= width and line[0] not in "，。」" for line in lines)


def test_running_until_news_stops_at_a_wound_to_his_own_figure():
    stage = battle("duel", blue="ai")
    for _ in range(60):
        if not stage.pages[0].view.outcome:
            start = stage.top.view.round
            view = stage.press(".").pages[0].view
            wounds = [
                note.heard
                for note in view.staff.log
                if isinstance(note.event, Wounded) and note.event.who.side == "red"
            ]
            assert all(heard <= start or heard == view.round for heard in wounds)
    assert wounds
