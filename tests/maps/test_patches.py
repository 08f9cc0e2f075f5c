"""Correcting a map: at a build, in a batch, and by keys."""

import re
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from support.country import GAP, RULES, run
from support.stage import Stage

from tigertally.core.files.maps.editing import MapFileEditor
from tigertally.core.files.maps.map_files import load_land
from tigertally.core.maps.campaign_map import GREAT_RIVER, HIGHWAY, RIVER
from tigertally.core.maps.map_file import pack_map
from tigertally.tui.maps.editor import MapEditor

PATCH = """
title = "Old ridge"
change = [
    { do = "river", size = "great river", name = "Old", via = ["45.9, 10.9", "44.9, 10.9"] },
    { do = "river", size = "great river", instead_of = ["45.7, 10.9", "45.5, 10.9"], via = [
        "45.7, 10.9", [45.6, 11.1], "45.5, 10.9",
    ] },
    { do = "paint", ground = "forest", area = ["45.05, 10.05", "45.15, 10.25"] },
    { do = "drain", area = "45.7N 10.2E", km = 12 },
    { do = "place", name = "Red", native = "赤\u3000壁", kind = "battlefield", at = "45.1,11.1" },
    { do = "rename", place = "weston", name = "Wessex" },
    { do = "remove", places = ["Easton"] },
    { do = "road", size = "highway", via = ["Wessex", "45.05, 10.1"] },
]
"""
BUILD = "map", "build", "--elevation", "elevation.tif", "--places", "places.csv"


def assert_patched(land):
    def at(layer, lat, lon, near=0):
        x, y = land.cell_of(lat, lon)
        return layer[y - near : y + near + 1, x - near : x + near + 1].max()

    assert land.title == "Old ridge"
    assert at(land.water, 45.6, 11.1, 1) == at(land.water, 45.2, 10.9, 1) == GREAT_RIVER
    assert at(land.water, 45.6, 10.9, 1) < GREAT_RIVER
    assert ndimage.label(land.water == GREAT_RIVER)[1] == 1  # no gap, even at a corner
    assert land.terrain(land.cell_of(45.1, 10.15)) == "forest"
    assert not at(land.water, 45.7, 10.2, 3)
    assert land.find("赤壁").kind == "battlefield"
    assert at(land.road, 45.1, 11.1)
    assert land.find("西鎮").name == "Wessex"
    assert land.find("Easton") is None or land.find("Easton").cell != land.cell_of(45.3, 11.0)
    assert at(land.road, 45.05, 10.1) == HIGHWAY


def test_a_patch_is_made_at_a_build(folder):
    Path("old.toml").write_text(PATCH, encoding="utf-8")
    assert "a map patch of 8 changes" in run("check", "old.toml").out
    assert run(*BUILD, "--patch", "old.toml", "--out", "ridge.land", "--overwrite").status == 0
    assert_patched(load_land("ridge.land"))
    assert "a map of 48 by 45 cells" in run("check", "ridge.land").out


def test_edits_survive_a_rebuild(folder):
    Path("old.toml").write_text(PATCH, encoding="utf-8")
    assert run("map", "edit", "ridge.land", "--patch", "old.toml").status == 0
    edited = load_land("ridge.land")
    assert_patched(edited)
    assert "made its 8 edits again" in run(*BUILD, "--out", "ridge.land", "--overwrite").out
    assert pack_map(load_land("ridge.land")) == pack_map(edited)


def test_closing_the_only_road_parts_the_network(folder):
    def networks():
        return ndimage.label(load_land("ridge.land").road, np.ones((3, 3)))[1]

    before, (lat, lon) = networks(), GAP
    Path("p.toml").write_text(
        f'[[change]]\ndo = "close"\nvia = [[{lat}, {lon - 0.1}], [{lat}, {lon + 0.1}]]'
    )
    assert run("map", "edit", "ridge.land", "--patch", "p.toml").status == 0
    assert networks() == before + 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('do = "remove"\nplaces = ["Westno"]', "p.toml:3: .*did you mean 'Weston'"),
        ('do = "place"\nname = "X"\nat = "10.2, 45.3"', "p.toml:4: .*write the latitude first"),
        ('do = "paint"\narea = ["45.3, 10.2"]\nground = "forrest"', "did you mean 'forest'"),
        ('do = "rode"', "did you mean 'road'"),
    ],
)
def test_a_patch_that_does_not_fit_changes_nothing(folder, change, cause):
    Path("p.toml").write_text(f"[[change]]\n{change}\n")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    ran = run("map", "edit", "ridge.land", "--patch", "p.toml")
    assert ran.status == 2
    assert re.search(cause, ran.err)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_shipped_map_is_edited_as_a_copy(folder):
    Path("p.toml").write_text('[[change]]\ndo = "rename"\nplace = "Milan"\nname = "Mediolanum"\n')
    assert run("map", "edit", "alps", "--patch", "p.toml").status == 0
    assert load_land("alps.land").find("Mediolanum").cell == load_land("alps").find("Milan").cell
    assert "already exists" in run("map", "edit", "alps", "--patch", "p.toml").err


def test_the_editor_saves_each_change_and_takes_it_back(folder):
    stage = Stage(MapEditor(MapFileEditor(RULES, "ridge.land", Path("ridge.land"))))
    stage.press("/").type("weston").press("enter", "+", "+", "enter", "n", "ctrl+u")
    stage.type("Ye / 鄴").press("enter")
    assert load_land("ridge.land").find("鄴").name == "Ye"
    assert "Ye 鄴" in stage.text
    stage.press("up", "space", "K", "H", "space", "enter", "g", "end", "enter")
    assert "forest" in stage.lines[-3]
    assert "forest" not in stage.press("u").lines[-3]
    assert "paint" not in Path("ridge.edits.toml").read_text(encoding="utf-8")
    stage.press("p").type("lost.toml").press("enter")
    assert "Nothing was changed" in stage.text
    assert "lost.toml: no such file" in stage.text


def test_the_manuals_patch_fits_north_china(folder):
    page = (Path(__file__).parents[2] / "docs" / "maps.md").read_text(encoding="utf-8")
    Path("han.toml").write_text(re.search("```toml\n(.*?)```", page, re.S)[1], encoding="utf-8")
    assert run("map", "edit", "north-china", "--patch", "han.toml").status == 0
    assert load_land("north-china.land").find("延津").kind == "ford"


def test_comments_among_the_kept_edits_outlast_another_edit(folder):
    Path("old.toml").write_text(PATCH, encoding="utf-8")
    mine = '# From the survey.\ntitle = "Ridge"  # for now\n'
    Path("ridge.edits.toml").write_text(mine)
    assert run("map", "edit", "ridge.land", "--patch", "old.toml").status == 0
    kept = Path("ridge.edits.toml").read_text(encoding="utf-8")
    assert "# From the survey." in kept and "# for now" in kept and kept.count("[[change]]") == 8


def test_a_patch_given_twice_is_kept_once(folder):
    Path("old.toml").write_text(PATCH, encoding="utf-8")
    edit = "map", "edit", "ridge.land", "--patch", "old.toml"
    assert "made 8 changes;" in run(*edit).out
    kept = Path("ridge.edits.toml").read_bytes()
    assert "made 0 changes, passed over 8 already made" in run(*edit).out
    assert Path("ridge.edits.toml").read_bytes() == kept


def test_edits_that_no_longer_fit_say_once_why_and_how_to_go_on(folder):
    paint = '[[change]]\ndo = "paint"\nground = "forest"\narea = ["Berlin"]\n'
    Path("ridge.edits.toml").write_text(paint * 3)
    refusal = run(*BUILD, "--out", "ridge.land", "--overwrite").err
    assert refusal.count("unknown place 'Berlin'") == 1
    assert "rename that file" in refusal
    assert "`map build` again with --out ridge.land" in run("map", "rebuild", "ridge.land").err


@pytest.mark.parametrize("order", [1, -1])
def test_an_edit_that_makes_a_crossing_makes_its_ford(folder, order):
    changes = (
        '[[change]]\ndo = "river"\nvia = ["45.72, 9.9", "45.72, 10.45"]\n',
        '[[change]]\ndo = "road"\nvia = ["45.66, 10.08", "45.78, 10.08"]\n',
    )
    Path("p.toml").write_text("".join(changes[::order]))
    assert run("map", "edit", "ridge.land", "--patch", "p.toml").status == 0
    land = load_land("ridge.land")
    (x, y), (there, _) = (
        land.nearest(land.cell_of(45.72, 10.08), ["ford"]).cell,
        land.cell_of(45.72, 10.08),
    )
    assert land.road[y, x] and land.water[y, x] >= RIVER
    assert abs(x - there) <= 6  # fords stand 12 km apart
