"""How a war stands: who is near his goal, whose land is whose, and its turning points."""

import pytest
from support.campaign_cases import ROW, CampaignCase, army, country
from support.campaign_stage import named, play, shipped

from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.protocol import orders as o

TOWNS = 5, 20, 135, 150, 165


def heard(case, kind):
    return [note for note in case.view().staff.log if isinstance(note.event, kind)]


def five_towns(level):
    """Four of them win. Blue has two, and stands before a third that has no militia."""
    holds = {
        "red": [{"at": 5}, {"at": 135, "militia": 0}],
        "blue": [{"at": 150}, {"at": 165}],
    }
    return CampaignCase(
        country(170, towns=TOWNS), [army(5)], [army(137)], holds, level=level, towns="all",
        goals=[{"share": 80}],
    )  # fmt: skip


def test_the_days_stop_once_when_a_rival_nears_victory():
    case = five_towns("god")
    case.days(2)
    assert not heard(case, ev.NearsVictory)
    case.order(case.blue[0], o.Besiege((135, ROW))).days(25)
    [note] = heard(case, ev.NearsVictory)
    assert (note.event.who.side, note.event.towns, note.event.needed) == ("blue", 3, 4)
    assert note.news


def test_a_mortal_is_warned_only_when_word_has_come():
    def warned(level):
        case = five_towns(level)
        case.order(case.blue[0], o.Besiege((135, ROW))).days(35)
        return heard(case, ev.NearsVictory)[0].heard

    assert warned("mortal") > warned("god")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_the_standings_are_always_in_view(size):
    stage = play(goals=[{"share": 100}], size=size)
    assert stage.line_with("You ").endswith("1/2") and stage.line_with("Blue").endswith("1/2")


def test_whose_land_is_whose_shows_without_colour():
    stage = shipped("warlords", colours=0, ascii=True, size=(160, 45)).press("enter", "-", "-")
    land = "".join(line[:119] for line in stage.lines[1:36])
    assert all(f"#{letter}" in land for letter in "whj") and " w:" in land and "X" in land


def test_a_defector_is_a_scene():
    foe = named("Foe", 8, officers=[{"name": "Xu You", "loyalty": 0}])
    stage = play([named("Li", 5)], [foe], level="mortal")
    stage.match.game.ctx.dice.percent = lambda *_: 0
    for _ in range(90):
        if "comes over" in stage.press("space").text:
            break
    assert "Xu You comes over" in stage.text and "sat in Foe's council" in stage.prose
