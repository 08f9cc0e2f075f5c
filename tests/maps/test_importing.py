"""Heights, rivers and places in the forms that people download and save."""

import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
from rasterio.warp import transform
from scipy.io import netcdf_file
from support.country import BOX, RULES, TOWNS, built, grid, height, raster, run

from tigertally.core.base.errors import BadInput
from tigertally.core.files.maps.bounding_box import BoundingBox, frame_for
from tigertally.core.files.maps.places import read_places
from tigertally.core.files.maps.waterways import read_waterways
from tigertally.core.maps.campaign_map import DRY, GREAT_RIVER, RIVER, STREAM

SMALL = 10, 45, 10.5, 45.4
FRAME = frame_for(BoundingBox(*BOX))


def slope(lat, lon):
    return 500 + 1000 * (lat - 45) + 400 * (lon - 10)


def geotiff(folder):
    return [raster(folder / "a.tif", grid(SMALL, slope), SMALL)]


def ascii_grid(folder):
    return [raster(folder / "a.asc", grid(SMALL, slope), SMALL, None, "AAIGrid")]


def two_tiles(folder):
    boxes = (10, 45, 10.25, 45.4), (10.25, 45, 10.5, 45.4)
    return [raster(folder / f"{n}.tif", grid(box, slope), box) for n, box in enumerate(boxes)]


def with_voids(folder):
    values = grid(SMALL, slope).astype("int16")
    values[22:26, 28:32], values[11:13, 11:13] = -32768, -9999
    return [raster(folder / "a.tif", values, SMALL, nodata=-32768)]


def utm(folder):
    box = 570_000, 4_975_000, 630_000, 5_035_000
    y, x = (np.indices((120, 120)) + 0.5) * 500
    lon, lat = transform(32632, 4326, (box[0] + x).ravel(), (box[3] - y).ravel())
    values = slope(np.array(lat), np.array(lon)).reshape(120, 120)
    return [raster(folder / "a.tif", values, box, "EPSG:32632")]


def zipped_srtm(folder):
    y, x = np.indices((1201, 1201)) / 1200
    with zipfile.ZipFile(folder / "download.zip", "w") as archive:
        archive.writestr("N45E010.hgt", slope(46 - y, 10 + x).astype(">i2").tobytes())
    return [folder / "download.zip"]


def netcdf(folder):
    with netcdf_file(folder / "a.nc", "w") as file:
        for name, first, count in ("lat", 45, 48), ("lon", 10, 60):
            file.createDimension(name, count)
            file.createVariable(name, "d", (name,))[:] = first + (np.arange(count) + 0.5) / 120
        file.createVariable("source", "f", ("lat", "lon"))[:] = 7
        file.createVariable("elevation", "f", ("lat", "lon"))[:] = grid(SMALL, slope)[::-1]
    return [folder / "a.nc"]


@pytest.mark.parametrize(
    "files", [geotiff, ascii_grid, two_tiles, with_voids, utm, zipped_srtm, netcdf]
)
def test_every_format_gives_the_same_ground(tmp_path, files):
    land = built(*files(tmp_path), bbox="10,45,10.5,45.4")
    for point in (45.2, 10.25), (45.3, 10.1), (45.05, 10.45):
        assert height(land, *point) == pytest.approx(
            slope(*land.latlon(land.cell_of(*point))), abs=8
        )


@pytest.mark.parametrize(
    ("west", "bbox", "east_of_middle"),
    [(0, "-0.5,10,0.5,11", 0.3), (-180, "179.5,10,-179.5,11", -179.7), (0, "284,10,285,11", -75.2)],
)
def test_a_global_file_is_read_across_its_seam_and_past_180(tmp_path, west, bbox, east_of_middle):
    def waves(lat, lon):
        return 1000 + 500 * np.sin(np.radians(lon * 20))

    box = west, -90, west + 360, 90
    land = built(raster(tmp_path / "a.tif", grid(box, waves, 2), box), bbox=bbox)
    for lon in east_of_middle, east_of_middle - 0.6:
        assert height(land, 10.5, lon) == pytest.approx(waves(0, lon), abs=6)


def test_what_the_elevation_does_not_reach_is_uncharted(tmp_path):
    land = built(*geotiff(tmp_path), bbox="10,45,11,45.4")
    assert land.terrain(land.cell_of(45.2, 10.8)) == "uncharted"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bbox 45,10,45.8,11", "swapped; write W,S,E,N: 10,45,11,45.8"),
        ("--bbox 33,105,39,116", "swapped"),
        ("--bbox 20,45,21,46", "lies outside the elevation, which covers 10,45,11.2,45.8"),
        ("--bbox -30,20,60,70", "too large"),
        ("--bbox 11,45,10,46", "west must be less"),
        ("--bbox 10,45,11", "four numbers"),
        ("places.csv", "places.csv: not an elevation file"),
        ("missing.tif", "missing.tif: no such file"),
        ("--rivers places.csv", "places.csv:1: not GeoJSON"),
        ("--places elevation.tif", "elevation.tif:1: not UTF-8"),
        ("--height-unit cubits", "--height-unit cubits: write m, ft"),
        ("--encoding klingon", "unknown encoding"),
        ("--encoding lost.csv=gbk", "lost.csv is not among"),
    ],
)
def test_a_mistake_is_named_and_the_old_map_kept(folder, options, cause):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    ran = run(
        "map", "build", "--out", "ridge.land", "--overwrite", "--elevation", "elevation.tif",
        *options.split(),
    )  # fmt: skip
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def places(folder, text, encoding="utf-8", **options):
    (folder / "p.csv").write_bytes(text.encode(encoding))
    return read_places(folder / "p.csv", FRAME, [], **options)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TOWNS.replace("\n", "\r\n"), "utf-8-sig"),
        (TOWNS.replace(",", "\t"), "utf-8"),
        (TOWNS.replace(",", ";").replace(".", ",").replace("000", ".000"), "utf-8"),
        ("My towns,,\n\n" + TOWNS.replace("lat,lon", " Latitude ,LONGITUDE") + ",,,,\n", "utf-8"),
        (TOWNS.replace("45.3", "45°18'N").replace("9000", '"9,000"'), "utf-8"),
    ],
)
def test_a_list_of_places_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    west, east = places(tmp_path, text, encoding)
    assert (west.name, west.native[0], west.people, east.people) == ("Weston", "西", 9000, 8000)
    assert west.spot == pytest.approx(tuple(map(float, FRAME.project(45.3, 10.2))))


def test_geonames_gives_its_towns_and_passes_but_not_its_hotels(tmp_path):
    row = '1\t{}\tx\t"odd,高平,高平市\t45.3\t10.2\t{}\tCN\t\t24\t\t\t\t500\t\t9\tAsia\t2012-01-18\n'
    kinds = ("Gaoping", "P\tPPL"), ("Col", "T\tPASS"), ("Inn", "S\tHTL")
    found = places(tmp_path, "".join(row.format(*each) for each in kinds).replace('"odd', 'o"dd'))
    assert [(p.name, p.native, p.kind) for p in found] == [
        ("Gaoping", "高平", "town"),
        ("Col", "高平", "pass"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TOWNS.replace("lat,lon", "lon,lat"), "swapped"),
        (TOWNS.replace("11.0", "east"), "p.csv:3: lon: must be in degrees, not 'east'"),
        ("town,height\nWeston,3\n", "no headings name, lat and lon"),
        (
            "name,kind,lat,lon\nGap,pas,45.3,10.2\n",
            "p.csv:2: unknown kind 'pas'; did you mean 'pass'",
        ),
    ],
)
def test_a_bad_list_is_refused_with_its_line(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        places(tmp_path, text, sites=True)


def geojson(folder, *features):
    listed = [
        {"type": "Feature", "properties": said, "geometry": {"type": kind, "coordinates": points}}
        for kind, points, said in features
    ]
    (folder / "r.json").write_text(json.dumps({"type": "FeatureCollection", "features": listed}))
    return folder / "r.json"


def test_lines_are_rivers_and_polygons_lakes_with_their_islands(tmp_path):
    def square(half):
        return [
            [10.35 + x * half, 45.28 + y * half] for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]

    rivers = geojson(
        tmp_path,
        ("LineString", [[9, 45.1, 0], [11, 45.1, 0]], {"name": "Long", "ScaleRank": "1"}),
        (
            "MultiLineString",
            [[[10.1, 45.15], [10.1, 46]], [[-170, -45], [-169, -45]]],
            {"size": "river"},
        ),
        ("Polygon", [square(0.09), square(0.03)], {}),
    )
    land = built(*geotiff(tmp_path), rivers=[rivers])
    x, y = land.cell_of(45.3, 10.1)
    assert (land.water[:, 1:-1] == GREAT_RIVER).any(0).all()
    assert land.water[y, x - 1 : x + 2].max() == RIVER
    assert [land.terrain(land.cell_of(45.28, lon)) for lon in (10.29, 10.35)] == ["lake", "plain"]


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([[45.1, 10.1], [45.3, 10.9]], "swapped"),
        ([[600_000, 5_000_000], [601_000, 5_000_000]], "not in degrees"),
        ([["a", "b"], 3], "feature 1: not a GeoJSON line"),
    ],
)
def test_bad_rivers_are_refused(tmp_path, points, cause):
    with pytest.raises(BadInput, match=cause):
        read_waterways(RULES.atlas.waters, geojson(tmp_path, ("LineString", points, {})), FRAME, [])


@pytest.mark.parametrize(
    ("said", "size"),
    [
        (None, STREAM),
        ({"name": "Nameless"}, STREAM),
        ({"size": "Brook"}, STREAM),
        ({"waterway": "brook"}, STREAM),
        ({"fclass": "stream"}, STREAM),
        ({"featurecla": "Canal", "scalerank": 8}, STREAM),
        ({"UPLAND_SKM": 300.5}, STREAM),
        ({"UPLAND_SKM": 20_000}, RIVER),
        ({"waterway": "river", "boundary": "administrative"}, RIVER),
        ({"featurecla": "River"}, RIVER),
        ({"scalerank": 8}, RIVER),
        ({"size": "Great River"}, GREAT_RIVER),
        ({"waterway": "dam"}, DRY),
        ({"waterway": "weir", "scalerank": 1}, DRY),
        ({"natural": "coastline"}, DRY),
        ({"highway": "primary"}, DRY),
    ],
)
def test_a_line_is_a_river_only_if_its_file_says_so(tmp_path, said, size):
    box = 10, 45, 10.15, 45.1  # too small to feed a stream of its own
    line = geojson(tmp_path, ("LineString", [[10, 45.05], [10.15, 45.05]], said))
    land = built(raster(tmp_path / "a.tif", grid(box, slope), box), rivers=[line])
    assert land.water.max() == size


def test_a_dam_is_no_lake_and_a_misspelt_size_is_refused(tmp_path):
    def read(kind, points, said):
        return read_waterways(
            RULES.atlas.waters, geojson(tmp_path, (kind, points, said)), FRAME, []
        )

    points = [[10.1, 45.1], [10.3, 45.1], [10.3, 45.3]]
    assert read("Polygon", [points], {"waterway": "dam"}) == []
    with pytest.raises(BadInput, match="feature 1: unknown size 'rivr'; did you mean 'river'"):
        read("LineString", points, {"size": "rivr"})


def test_a_map_is_replaced_only_when_asked(folder):
    old, build = Path("ridge.land").read_bytes(), ("build", "--elevation", "elevation.tif")
    Path("p.toml").write_text('title = "Other"')
    for command in build, ("rebuild", "."), ("edit", "alps", "--patch", "p.toml"):
        ran = run("map", *command, "--out", "ridge.land")
        assert ran.status == 2 and "--overwrite" in ran.err
        assert Path("ridge.land").read_bytes() == old
    assert run("map", *build, "--out", "ridge.land", "--overwrite").status == 0
    assert Path("ridge.land").read_bytes() != old


def test_a_rebuild_replaces_its_folders_own_map_but_no_other_file(tmp_path):
    (tmp_path / "vale").mkdir()
    raster(tmp_path / "vale" / "elevation.tif", grid(SMALL, slope), SMALL)
    assert [run("map", "rebuild", tmp_path / "vale").status for _ in range(2)] == [0, 0]
    (tmp_path / "vale.land").write_text("my notes")
    assert "--overwrite" in run("map", "rebuild", tmp_path / "vale").err
    assert (tmp_path / "vale.land").read_text() == "my notes"


@pytest.mark.skipif("TIGERTALLY_SRTM" not in os.environ, reason="needs a folder with N44W072.hgt")
def test_the_notches_of_the_white_mountains_are_found():
    land = built(Path(os.environ["TIGERTALLY_SRTM"]) / "N44W072.hgt")
    for notch in (44.219, -71.411), (44.17, -71.685):  # Crawford and Franconia
        (x, y), found = land.cell_of(*notch), land.nearest(land.cell_of(*notch), ("pass",)).cell
        assert np.hypot(found[0] - x, found[1] - y) <= 3
