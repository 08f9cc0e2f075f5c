"""The tutorial, played by doing what its lessons say."""

import re

import pytest
from support.stage import Stage

from tigertally.core.base.grid import cell_name
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.lobby import LocalLobby
from tigertally.tui.battle.pages.local import LocalBattlePage
from tigertally.tui.menu.main_menu import MainMenu

# What each lesson asks for: keys or cells, and then the key to repeat until it is done.
ASKED = {
    "An order": ("I11 enter", None),
    "Commit": ("", "space"),
    "The cards": ("w escape", None),
    "A courier": ("2 H11 enter", None),
    "The delay": ("", "space"),
    "A stale report": ("3 e enter", None),
    "Wait for news": ("", "."),
    "See for yourself": ("@ M12 enter", "space"),
    "Attack": ("1 e enter", None),
    "Close with him": ("", "space"),
    "A bout": ("@ behind enter", "space"),
    "A lull": ("v s", None),
    "Your own card": ("C l", None),
    "Turn them over": ("", "space"),
    "The reserve": ("2 e down down down down a e enter", None),
    "Finish it": ("", "."),
}


def table(session):
    return LocalBattlePage(session, None)


def tutorial(seed=1, side="red", **options):
    return Stage(table(LocalLobby(load_rules()).start("tutorial", "mortal", side, seed)), **options)


def lesson(stage):
    found = re.search(r"\d+/16 ([\w ]+)\.", stage.text)
    return found and found[1]


def obey(stage, title):
    assert lesson(stage) == title, stage.text
    once, again = ASKED[title]
    for key in once.split():
        if key == "behind":
            x, y = stage.top.view.army()[0].cell
            key = cell_name((x - 2, y))
        stage.point_at(key) if re.fullmatch(r"[A-Z]\d+", key) else stage.press(key)
    for _ in range(12):
        if again and lesson(stage) == title:
            stage.press(again)


@pytest.mark.parametrize(("seed", "size"), [(1, (80, 24)), (2, (60, 18)), (3, (160, 45))])
def test_doing_as_each_lesson_says_wins_the_battle(seed, size):
    stage = tutorial(seed, size=size)
    for title in ASKED:
        obey(stage, title)
    assert "Victory" in stage.text
    assert "That was the lesson" in stage.press("end").text
    assert (
        "from the flank"
        in stage.resize(160, 45).press("escape", "g", "/").type("broke at").press("enter").text
    )


def test_what_the_lessons_tell_of_really_happens():
    stage = tutorial()
    assert stage.glyph_at("O3") == "s?"
    for title in list(ASKED)[:4]:
        obey(stage, title)
    assert "riding, due" in stage.press("space").text
    assert stage.glyph_at("G2").startswith("2")
    for title in list(ASKED)[4:7]:
        obey(stage, title)
    assert stage.glyph_at("R6") == "s?"


def test_a_newcomer_finds_it_near_the_top_and_goes_on_from_the_same_lesson():
    stage = Stage(MainMenu(LocalLobby(load_rules()), table))
    assert stage.find("Tutorial")[1] < stage.find("Scenarios")[1]
    stage.press("t")
    for title in list(ASKED)[:4]:
        obey(stage, title)
    again = Stage(MainMenu(LocalLobby(load_rules()), table))
    assert again.find("Continue")[1] < again.find("Scenarios")[1] < again.find("Tutorial")[1]
    assert lesson(again.press("enter")) == "The delay"


def test_the_other_side_has_no_lessons():
    assert lesson(tutorial(side="blue")) is None
