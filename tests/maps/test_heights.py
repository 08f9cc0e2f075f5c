"""Units, pictures, zips and unusual grids: each gives the right heights or is refused."""

import zipfile

import numpy as np
import pytest
import rasterio
from scipy.io import netcdf_file
from support.country import built, grid, height, raster, run

from tigertally.core.base.errors import BadInput

BOX = 10, 45, 10.2, 45.2
MIDDLE = 45.1, 10.1


def level(path, value, dtype="int16", unit=None, **options):
    raster(path, np.full((6, 6), value, dtype), options.pop("box", BOX), **options)
    if unit:
        with rasterio.open(path, "r+") as file:
            file.units = (unit,)
    return path


def zipped(*paths):
    whole = paths[-1].with_suffix(".zip")
    with zipfile.ZipFile(whole, "w") as archive:
        for path in paths:
            archive.write(path, path.name)
    return whole


@pytest.mark.parametrize(
    ("unit", "value"),
    [
        *((unit, 1004) for unit in ("ftUS", "US survey foot", "Foot_US", "us-ft", "FEET", "ft")),
        ("meters above sea level", 306),
        ("m a.s.l.", 306),
        ("dm", 3060),
        ("centimetres", 30_600),
        ("km", 0.306),
    ],
)
def test_heights_are_turned_into_metres(tmp_path, unit, value):
    assert height(built(level(tmp_path / "a.tif", value, "float32", unit)), *MIDDLE) == 306


def test_feet_may_be_named_by_the_projection_or_the_designer(tmp_path):
    assert height(built(level(tmp_path / "a.tif", 1004, crs="EPSG:4269+6360")), *MIDDLE) == 306
    bare, metric = level(tmp_path / "b.tif", 1004), level(tmp_path / "c.tif", 306, unit="m")
    assert [height(built(each, height_unit="ft"), *MIDDLE) for each in (bare, metric)] == [306, 306]


def test_a_build_tells_its_range_of_heights(tmp_path):
    values = np.full((24, 24), 1000, "int16")
    values[:12] = 2000
    build = "map", "build", "--elevation", raster(tmp_path / "a.tif", values, BOX), "--height-unit"
    assert "from 305 to 610 m" in run(*build, "ft", "--out", tmp_path / "a.land").out
    told = run(*build, "m", "--out", tmp_path / "b.land", "--json").json
    assert (told["lowest"], told["highest"]) == (1000, 2000)


def test_unknown_units_and_impossible_heights_are_refused(tmp_path):
    with pytest.raises(BadInput, match=r"'cubit', is no known unit.*--height-unit"):
        built(level(tmp_path / "a.tif", 500, unit="cubit"))
    feet = grid(BOX, lambda lat, lon: 8000 + 20_000 * (lat - 45 + lon - 10))
    with pytest.raises(BadInput, match=r"above any mountain.*--height-unit"):
        built(raster(tmp_path / "b.tif", feet, BOX))


def test_pictures_are_refused(tmp_path):
    paletted = level(tmp_path / "tints.tif", 3, "uint16")
    with rasterio.open(paletted, "r+") as file:
        file.write_colormap(1, {3: (0, 99, 0, 255)})
    grey = level(tmp_path / "a.tif", 180, "uint8")
    for picture in paletted, grey, level(tmp_path / "dem_hillshade.tif", 0.7, "float32"):
        with pytest.raises(BadInput, match="picture"):
            built(picture)
    assert height(built(grey, height_unit="m"), *MIDDLE) == 180


@pytest.mark.parametrize(
    ("other", "dtype", "heights"),
    [
        ("a.tif", "uint8", "z1.tif"),
        ("a_hillshade.tif", "int16", "z1.tif"),
        ("a_slope.tif", "float32", "b.tif"),
        ("dem_slope.tif", "float32", "dem.tif"),
        ("ALPSMLC30_N045E010_STK.tif", "int16", "ALPSMLC30_N045E010_DSM.tif"),
        ("a.tif", "int16", "elevation.tif"),
    ],
)
def test_in_a_zip_the_elevation_wins(tmp_path, other, dtype, heights):
    files = level(tmp_path / other, 20, dtype), level(tmp_path / heights, 700)
    assert height(built(zipped(*files)), *MIDDLE) == 700


def test_a_zip_gives_all_of_its_tiles_but_no_guess_between_layers(tmp_path):
    west, east = (
        level(tmp_path / "a.tif", 20),
        level(tmp_path / "b.tif", 700, box=(10.2, 45, 10.4, 45.2)),
    )
    land = built(zipped(west, east))
    assert (height(land, *MIDDLE), height(land, 45.1, 10.3)) == (20, 700)
    with pytest.raises(BadInput, match=r"a\.tif and .*c\.tif cover the same ground"):
        built(zipped(west, level(tmp_path / "c.tif", 700)))


@pytest.mark.parametrize(
    ("crs", "degrees", "meridian"), [("EPSG:4807", 0.9, 2.337229), ("EPSG:4806", 1, 12.452333)]
)
def test_a_grid_in_grads_or_from_another_meridian_lies_where_it_should(
    tmp_path, crs, degrees, meridian
):
    box = 0, 45, 0.5, 45.5
    values = grid(box, lambda y, x: 500 + 1000 * x + 400 * (y - 45))
    land = built(raster(tmp_path / "a.tif", values, box, crs))
    lat, lon = land.latlon(land.cell_of(45.25 * degrees, meridian + 0.25 * degrees))
    true = 500 + 1000 * (lon - meridian) / degrees + 400 * (lat / degrees - 45)
    assert height(land, lat, lon) == pytest.approx(true, abs=3)


def netcdf(path, lon, **said):
    with netcdf_file(path, "w") as file:
        for name, axis, way in ("lat", np.arange(5.25, 15, 0.5), "north"), ("lon", lon, "east"):
            file.createDimension(name, len(axis))
            variable = file.createVariable(name, "d", (name,))
            variable[:], variable.units = axis, f"degrees_{way}"
        heights = file.createVariable("z", "f", ("lat", "lon"))
        heights[:] = (1000 + 500 * np.sin(np.radians(lon * 10))) * (-1 if said else 1)
        for key, value in said.items():
            setattr(heights, key, value)
    return path


@pytest.mark.parametrize(
    ("first", "last", "middle"),
    [(20, 380, 10), (20, 380, 20), (20, 380, 0), (20, 380, 180), (100, 460, 75), (350, 375, 5)],
)
def test_a_netcdf_may_start_at_any_longitude(tmp_path, first, last, middle):
    file = netcdf(tmp_path / "a.nc", np.arange(first + 0.25, last, 0.5))
    land = built(file, bbox=f"{middle - 0.6},10,{middle + 0.6},10.2")
    for near in middle - 0.5, middle + 0.5:
        lat, lon = land.latlon(land.cell_of(10.1, near))
        assert height(land, lat, lon) == pytest.approx(
            1000 + 500 * np.sin(np.radians(lon * 10)), abs=6
        )


def test_depths_are_turned_over(tmp_path):
    file = netcdf(tmp_path / "a.nc", np.arange(0.25, 20, 0.5), positive="down")
    assert height(built(file, bbox="8.9,10,9.1,10.2"), 10.1, 9) == pytest.approx(1500, abs=2)
