"""Encodings, populations, ragged rows and GeoNames' kinds of place."""

from math import dist
from pathlib import Path

import pytest
from support.country import BOX, GAP, built, run

from tigertally.core.base.errors import BadInput
from tigertally.core.files.maps.bounding_box import BoundingBox, frame_for
from tigertally.core.files.maps.map_files import load_land
from tigertally.core.files.maps.places import read_places
from tigertally.core.maps.queries import locate

FRAME = frame_for(BoundingBox(*BOX))


def places(folder, text, saved_as="utf-8", **options):
    (folder / "p.csv").write_bytes(text.encode(saved_as))
    return read_places(folder / "p.csv", FRAME, [], **options)


def geonames(*rows):
    line = "1\t{}\tx\t\t{}\t{}\t{}\t{}\tIT\t\t24\t\t\t\t0\t\t9\tEurope\t2012-01-18\n"
    return "".join(line.format(name, *at, *code.split(".")) for name, code, at in rows)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Plzeň", "cp1250"), ("Şanlıurfa", "cp1254"), ("서울", "cp949"), ("京都", "cp932"),
        ("洛阳", "gbk"), ("長安", "big5"), ("Zürich", "cp1252"), ("Zürich", "utf-16"),
        ("Bern", "utf-16-le"),
    ],
)  # fmt: skip
def test_an_encoding_is_asked_for_and_never_guessed(tmp_path, name, encoding):
    text = f"name,lat,lon\n{name},45.3,10.2\n"
    with pytest.raises(BadInput, match=r"not UTF-8.*--encoding"):
        places(tmp_path, text, encoding)
    assert [place.name for place in places(tmp_path, text, encoding, encoding=encoding)] == [name]


def test_an_encoding_is_for_all_lists_or_for_one(folder):
    Path("old.csv").write_bytes("name,lat,lon\nPlzeň,45.6,10.2\n".encode("cp1250"))
    build = "map", "build", "--elevation", "elevation.tif", "--sites", "old.csv", "--out"
    assert run(*build, "a.land", "--encoding", "cp1250").status == 0
    assert (
        run(*build, "b.land", "--places", "places.csv", "--encoding", "old.csv=cp1250").status == 0
    )
    assert [load_land(map).find("Plzen").name for map in ("a.land", "b.land")] == ["Plzeň"] * 2
    assert load_land("b.land").find("Weston").native == "西鎮"


@pytest.mark.parametrize(
    ("said", "people"),
    [
        *((said, 1_200_000) for said in (
            "120万", "120萬人", "120만", "1.2M", "1,2 Mio.", "1.2 million", "1200k", "1,200k",
            "12 lakh", "1,200,000", "1.200.000", "1 200 000", "1'200'000", "12,00,000", "1.2E+06",
            "1,2E+06", "1200000.0", "1,200,000.00", "1.200.000,00", "１２０万", "c. 1,200,000",
            "1,200,000 (2020)", "1,200,000[3]", "0.012亿",
        )),
        ("1.234M", 1_234_000), ("1.234", 1234), ("1億2000万", 120_000_000), ("1万2", 12_000),
        ("3万5000", 35_000), ("", 0), ("n/a", 0), ("-", 0), ("-99", 0),
    ],
)  # fmt: skip
def test_a_population_is_read_as_it_was_meant(tmp_path, said, people):
    (town,) = places(tmp_path, f'name,lat,lon,population\nA,45.3,10.2,"{said}"\n')
    assert town.people == people


@pytest.mark.parametrize(
    ("heading", "said"), [("人口（万人）", "120.5"), ("Pop (millions)", "1.205")]
)
def test_a_heading_may_give_the_populations_scale(tmp_path, heading, said):
    assert places(tmp_path, f"name,lat,lon,{heading}\nA,45.3,10.2,{said}\n")[0].people == 1_205_000


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Zurich,47,37,8,54,400000", "has 6 cells, but there are 4 headings"),
        ("A,45.3,10.2,400,000", "has 5 cells"),
        ("Zurich,47,37,8,54,", "has 6 cells"),
        ("A,,,45.3,10.2", "has 5 cells"),
        ("A,45.3,10.2,many", "population: must be a number"),
        ("A,45.3,10.2,5000-8000", "population: must be a number"),
        ("A,45.3,10.2,1.2.3", "population: must be a number"),
    ],
)
def test_a_row_that_cannot_be_understood_is_refused_with_its_line(tmp_path, row, cause):
    with pytest.raises(BadInput, match=f"p.csv:2: {cause}"):
        places(tmp_path, f"name,lat,lon,population\n{row}\nB,45.4,10.3,9,,\n")


def test_headings_padded_by_a_spreadsheet_hide_no_split_number(tmp_path):
    with pytest.raises(BadInput, match=r"p\.csv:3: has 5 cells, but there are 3 headings"):
        places(tmp_path, "name,lat,lon,,\nA,45.3,10.2,a remark,\nZurich,47,37,8,54\n")


def test_geonames_gives_crossings_and_what_is_gone_only_as_a_site(tmp_path):
    codes = "T.GAP", "T.SDL", "T.FORD", "P.PPLQ", "P.PPLW", "P.PPLH", "U.GAPU", "P.PPLA"
    text = geonames(*((code, code, (45.3, 10.2)) for code in codes))
    today = {"T.GAP": "pass", "T.SDL": "pass", "T.FORD": "ford", "P.PPLA": "town"}
    assert {place.name: place.kind for place in places(tmp_path, text)} == today
    sites = {place.name for place in places(tmp_path, text, sites=True)}
    assert sites == {*today, "P.PPLQ", "P.PPLW", "P.PPLH"}


def test_listed_gaps_and_fords_name_the_maps_own_and_are_no_towns(folder):
    Path("r.json").write_text(
        '{"type": "Feature", "properties": {"size": "river"},'
        '"geometry": {"type": "LineString", "coordinates": [[10.42, 44.9], [10.42, 45.9]]}}'
    )
    inputs = {"rivers": [Path("r.json")], "places": [Path("places.csv")]}
    land = built(Path("elevation.tif"), **inputs)
    ford = land.nearest(land.cell_of(45.4, 10.42), ["ford"]).cell
    rows = ("Wind Gap", "T.GAP", GAP), ("Ox Wade", "T.FORD", land.latlon(ford))
    Path("IT.txt").write_text(geonames(*rows, ("Lone Saddle", "T.SDL", (45.1, 11.1))))
    inputs["places"].append(Path("IT.txt"))
    land = built(Path("elevation.tif"), **inputs)
    kinds = {place.name: place.kind for place in land.places}
    assert (kinds["Wind Gap"], kinds["Ox Wade"]) == ("pass", "ford")
    assert not any("Saddle" in name for name in kinds)
    assert dist(locate(land, "Lone Saddle"), land.cell_of(45.1, 11.1)) == 0
