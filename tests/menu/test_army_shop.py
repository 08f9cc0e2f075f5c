"""Buying an army from the menu."""

from support.pseudo_language import pseudo_language
from support.stage import Stage, menu

from tigertally.core.files.rules.loading import load_rules
from tigertally.tui.menu.army_shop import ArmyShop


def shop():
    stage = menu()
    stage.click(*stage.find("Quick battle")).press(*["enter"] * ("Size" not in stage.text))
    return stage.set_field("Army", "buy my own").press("enter")


def test_he_buys_until_the_points_run_out_and_fights_with_what_he_bought():
    stage = shop()
    assert "1500 of 1500 points left" in stage.text
    assert "from 1 to 7 squads" in stage.press("enter").text
    assert "there are 1500 to spend" in stage.press(*["right"] * 9).text
    assert "+2 against horse" in stage.text
    stage.press("x", "right", "e").set_field("Training", "veteran")
    assert f"costs {30 * (5 + 2 + 2) * 130 // 100 + 40} points" in stage.text
    stage.press("enter", "enter")
    army = [(each.troop, each.training) for each in stage.top.view.army() if each.role == "squad"]
    assert sorted(army) == [("spears", 1), ("spears", 2)]


def test_it_can_be_translated():
    with pseudo_language() as reader:
        stage = Stage(ArmyShop(load_rules(), 5, print))
        reader.look(stage.press("right"))
        stage.press("e").pages.pop(0)
        reader.look(stage)
