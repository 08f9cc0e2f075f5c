"""The map on the screen."""

import re
from random import Random

import pytest
from support.country import RULES
from support.stage import Stage, menu

from tigertally.core.files.maps.map_files import load_land
from tigertally.tui.maps.drawing import MapMark, Overlay
from tigertally.tui.maps.page import CampaignMapPage
from tigertally.tui.maps.viewer import MapViewer


def viewer(**options):
    return menu(**options).press("m", "enter")


def find(stage, name):
    return stage.press("/").type(name).press("enter")


def test_it_opens_on_the_whole_map_with_the_great_river_and_the_ranges():
    stage = viewer(ascii=True)
    window, land = stage.top.window, stage.top.land
    assert window.spot((0, 0)) and window.spot((land.width - 1, land.height - 1))
    assert stage.text.isascii()
    assert "TAIHANG" in stage.text
    for on_the_bend in (39.0, 106.7), (40.8, 108.0), (38.5, 110.9):
        x, y = window.spot(land.cell_of(*on_the_bend))
        assert "@" in stage.sheet.chars[y][x - 1 : x + 3]


@pytest.mark.parametrize("name", ["changping", "長平", "35.87, 112.87"])
def test_a_place_is_found_in_either_script_or_by_position(name):
    assert find(viewer(), name).lines[-3].startswith(" Changping 長平, battlefield: ")


def test_part_of_a_name_gives_a_list_and_a_slip_the_nearest_name():
    stage = find(viewer(), "g gu")
    assert "Tong Guan" in stage.text
    assert "did you mean 'Luoyang'" in find(stage.press("escape"), "Luoyagn").text


def test_zooming_keeps_the_cursor_and_ends_at_single_cells():
    stage = find(viewer(), "Ye")
    x, y = stage.top.cursor
    assert "2 km a row" in stage.press(*"-----+++++++++").lines[0]
    assert stage.press("right").top.cursor == (x + 1, y)
    assert "2 km a row" not in stage.press("z").lines[0]
    assert "2 km a row" in stage.press("z").lines[0]


def test_a_route_follows_the_cursor_with_its_days():
    stage = find(find(viewer(size=(160, 45)), "Chang'an").press("enter"), "Luoyang")
    km, days = map(float, re.search(r"(\d+) km, ([\d.]+) days", stage.lines[-2]).groups())
    assert 345 < km < 420  # 345 km as the crow flies
    assert 12 <= km / days <= 20
    assert "Tong Guan" in stage.lines[-2]
    assert "days" not in stage.press("escape").text
    assert "Main menu" in stage.press("escape").text


def test_a_cursor_key_changes_two_cells_of_the_map():
    stage = find(viewer(), "Ye")
    old, new = stage.sheet, stage.press("left").sheet
    changed = [
        (x, y)
        for y in range(1, old.height - 3)
        for x in range(old.width)
        if (old.chars[y][x], old.inks[y][x]) != (new.chars[y][x], new.inks[y][x])
    ]
    assert len(changed) == 4


def test_a_mark_shows_at_every_zoom():
    class Marked(CampaignMapPage):
        def overlay(self):
            return Overlay([MapMark(self.cursor, "@1", "red-unit", "Bai Qi")])

    land = load_land("north-china")
    stage = Stage(Marked(land, land.find("Ye").cell, 1))
    for _ in range(8):
        assert "@1" in stage.text
        assert "Bai Qi" in stage.text
        stage.press("-")


def test_the_menu_sets_a_quick_battle_at_a_real_place():
    stage = menu().press("b").set_field("Size", "small").set_field("Ground", "North China")
    assert "Quick battle: Baima" in find(stage.press("enter"), "Baima").press("enter").lines[0]
    assert "Quick battle: Tong Guan" in find(viewer(), "潼關").press("b", "enter").lines[0]


@pytest.mark.parametrize("colours", [256, 16, 0])
def test_no_keys_or_size_break_it(surveyed, colours):
    dice = Random(colours)
    land = load_land("alps" if colours else surveyed / "ridge.land")
    stage = Stage(MapViewer(land, RULES.marching, lambda cell: None), colours=colours)
    for _ in range(12):
        stage.resize(dice.randint(60, 130), dice.randint(16, 40))
        stage.click(dice.randrange(60), dice.randrange(1, 12))
        stage.press(*dice.choices([*"+-zNHJKL", "enter"], k=5))
        assert stage.top.window.spot(stage.top.cursor)
        for ink in {ink for row in stage.sheet.inks for ink in row}:
            stage.look.style(ink)  # raises if the look has no such ink
    assert "great river" in stage.press("i").text
