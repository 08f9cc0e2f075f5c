"""Names: whose they are, finding them, and showing them."""

import re
from math import dist

import pytest
from maps.test_viewer import find, viewer
from support.country import TOWNS, run

from tigertally.core.files.maps.map_files import load_land
from tigertally.core.maps import chinese
from tigertally.core.maps.builder.draft import KnownPlace
from tigertally.core.maps.builder.names import unofficial
from tigertally.core.maps.queries import locate


def test_a_listed_name_stays_close_to_its_town(folder):
    # Each is too near a larger town to be a town itself.
    lesser = {"Altdorf": (45.5, 10.3), "Flums": (45.1, 10.9)}
    rows = "".join(f"{name},,{lat},{lon},900\n" for name, (lat, lon) in lesser.items())
    (folder / "places.csv").write_text(TOWNS + rows, encoding="utf-8")
    assert run("map", "rebuild", ".", "--out", "ridge.land", "--overwrite").status == 0
    land = load_land("ridge.land")
    for name, point in lesser.items():
        assert dist(locate(land, name), land.cell_of(*point)) <= 5  # 8 km, and a cell's rounding
        for place in land.places:
            if name in place.name and not place.name.startswith("Far "):
                assert dist(place.cell, land.cell_of(*point)) <= 13.5
        assert name in run("map", "route", "ridge.land", "Weston", name).out.splitlines()[-1]


def test_a_route_ends_with_its_goal_though_that_is_a_village_or_nowhere():
    for goal, said in ("Gongchen", "Gongchen 拱辰, village"), ("39.5,116.0", "N 116.0"):
        assert said in run("map", "route", "north-china", "Ji", goal).out.splitlines()[-1]


@pytest.mark.parametrize(
    ("map", "asked", "place"),
    [
        ("north-china", "洛阳", "Luoyang"),
        ("north-china", "长安", "Chang'an"),
        ("north-china", "函谷关", "Hangu Guan"),
        ("north-china", "晉城", "Jincheng"),
        ("north-china", "龍背津", "Longbei ford"),
        ("north-china", "Xi'an", "Chang'an"),
        ("north-china", "西安", "Chang'an"),
        ("alps", "Torino", "Turin"),
        ("alps", "Geneve", "Geneva"),
    ],
)
def test_a_place_answers_to_its_other_names(map, asked, place):
    assert run("map", "at", map, asked, "--json").json["place"] == place


def test_an_unknown_name_is_offered_only_what_is_like_it():
    assert "did you mean '函谷關'" in run("map", "at", "north-china", "函古关").err
    both = run("map", "at", "alps", "St Bernard").err
    assert "'Great St Bernard'" in both
    assert "'Little St Bernard'" in both
    assert "did you mean" not in run("map", "at", "alps", "Timbuktu").err


def test_a_small_place_of_the_very_name_does_not_hide_the_others():
    stage = find(viewer(), "Guan")
    assert "Which?" in stage.text
    assert "Tong Guan" in stage.text


@pytest.mark.parametrize(
    ("listed", "kept"),
    [
        ("Huaiyang Chengguanzhen|淮阳城关镇", "Huaiyang|淮阳"),
        ("Wacheng Neighborhood|娲城", "Wacheng|娲城"),
        ("Yunxixian Chengguanzhen|郧西县城关镇", "Yunxi|郧西"),
        ("Ye Xian|叶县", "Yexian|叶县"),
        ("Tongchuanshi|铜川市", "Tongchuan|铜川"),
        ("Xinxiang|新乡市", "Xinxiang|新乡"),
        ("Yanshi|偃师", "Yanshi|偃师"),
        ("Zürich (Kreis 11) / Oerlikon|", "Oerlikon|"),
        ("Kansas City|", "Kansas City|"),
    ],
)
def test_the_words_of_todays_administration_are_dropped(listed, kept):
    assert "|".join(unofficial(KnownPlace(*listed.split("|"), "town", (0, 0), 0))[:2]) == kept


def test_the_shipped_maps_names_suit_them():
    official = re.compile("Chengguanzhen|Neighborhood|County| Xian\\b")
    assert not [p for p in load_land("north-china").places if official.search(p.name)]
    assert not [p for p in load_land("north-china").places if re.search(r"^Far |\d", p.name)]
    assert not [p for p in load_land("alps").places if p.native]


def test_the_whole_map_names_both_capitals_and_each_river_once():
    stage = viewer(size=(80, 24))
    assert "Luoyang" in stage.text
    assert "Chang'an" in stage.text
    assert stage.text.count("Yellow") == 1
    assert "Yellow" not in stage.press("N").text
    assert "河水" in stage.text


def test_a_route_keeps_the_name_at_its_start_and_fits_its_line():
    stage = find(find(viewer(size=(80, 24)), "Chang'an").press("enter"), "Ji").press("z")
    assert "\n".join(stage.lines[1:-3]).count("Chang'an") == 1
    assert re.search(r"days with baggage, by .* and \d+ more$", stage.lines[-2].rstrip())
    assert "where a route starts" in stage.press("i").text


def test_the_table_of_chinese_characters_is_read_only_for_a_name_that_needs_it():
    chinese._table.cache_clear()
    assert chinese.simplified("luoyang") == "luoyang"
    assert chinese._table.cache_info().currsize == 0
    assert chinese.simplified("長安 洛陽") == "长安 洛阳"
