"""Reads elevation files, and samples them on a map's grid. Only this needs rasterio."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import ceil, cos, floor, radians
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import rasterio
from rasterio.enums import Resampling
from rasterio.errors import RasterioError
from rasterio.warp import transform, transform_bounds
from rasterio.windows import Window
from scipy import ndimage

from ..atlas.making.draft import SPLIT, Elevation
from ..base.errors import BadInput
from ..rules.globe import CELL, RADIUS, Floats, Frame
from .boxes import Box
from .reading import reading

# Others, such as VRT, can name further files and addresses to be fetched.
_DRIVERS = ("GTiff", "SRTMHGT", "AAIGrid", "netCDF")
# Many NetCDF grids give no units for their axes.
_SETTINGS = {"GDAL_CACHEMAX": 128 << 20, "GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS": "YES"}
_FORMATS = "GeoTIFF, SRTM .hgt, ESRI ASCII or NetCDF"
_ENDINGS = (".tif", ".tiff", ".hgt", ".asc", ".nc")
_HEIGHTS = ("elevation", "z", "height", "altitude", "topo", "elev", "dem", "band1")
_FEET = ("ft", "foot", "feet", "us survey foot")
_LOWEST, _HIGHEST = -11_500, 9000
_UNSAID_VOID = -9999  # many files use it without saying so
_KNOTS = 8 * SPLIT  # samples between the points that are projected exactly
_DEGREE = radians(RADIUS)
MOST_TILES = 1000


class Tile(NamedTuple):
    path: Path
    address: str  # as GDAL opens it
    box: Box
    grain: float  # metres between its points


@contextmanager
def _opened(path: Path, address: str) -> Iterator[Any]:
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(rasterio.Env(**_SETTINGS))
        for driver in _DRIVERS:
            try:
                file = stack.enter_context(rasterio.open(address, driver=driver))
                break
            except (RasterioError, UnicodeError):
                continue
        else:
            if ".hgt" in address.lower():
                raise BadInput(
                    f"{path}: not an SRTM tile. One is placed by its name, such as N44W072.hgt, "
                    "and holds 1201 or 3601 heights each way; is it renamed or cut short?"
                )
            raise BadInput(f"{path}: not an elevation file that can be read ({_FORMATS})")
        try:
            yield file
        except BadInput:
            raise
        # GDAL's and PROJ's own errors have no public base class.
        except Exception as error:
            cause = str(error.__cause__ or error)[:200]
            raise BadInput(f"{path}: cannot be read; is it damaged or cut short? {cause}") from None


def _addresses(path: Path) -> list[str]:
    with reading(path):
        whole = str(path.resolve())
    if path.suffix.lower() != ".zip":
        return [f"/vsigzip/{whole}" if path.suffix.lower() == ".gz" else whole]
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
    except (zipfile.BadZipFile, OSError):
        raise BadInput(f"{path}: not a whole zip file; download it again") from None
    if not (names := [name for name in names if name.lower().endswith(_ENDINGS)]):
        raise BadInput(f"{path}: holds no elevation file ({_FORMATS})")
    return [f"/vsizip/{{{whole}}}/{name}" for name in names]


def open_tiles(paths: list[Path]) -> list[Tile]:
    """The finest first, since where tiles overlap the first is believed."""
    addresses = [(path, address) for path in dict.fromkeys(paths) for address in _addresses(path)]
    if len(addresses) > MOST_TILES:
        raise BadInput(f"{len(addresses)} elevation files; the limit is {MOST_TILES}")
    return sorted((_tile(*each) for each in addresses), key=lambda tile: round(tile.grain))


def _tile(path: Path, address: str) -> Tile:
    with _opened(path, address) as file:
        if not file.count:
            layers = {name.rsplit(":", 1)[-1].strip("/").lower(): name for name in file.subdatasets}
            if not (chosen := [name for name in _HEIGHTS if name in layers]):
                raise BadInput(f"{path}: no layer is named elevation; it has {', '.join(layers)}")
            return _tile(path, f'NETCDF:"{address}":{layers[chosen[0]].rsplit(":", 1)[-1]}')
        if file.count >= 3 and file.dtypes[0] == "uint8":
            raise BadInput(f"{path}: is a picture in colours, not a grid of heights")
        if file.transform.is_identity:
            raise BadInput(f"{path}: does not say where on Earth it lies")
        corners = [file.transform * (x, y) for x in (0, file.width) for y in (0, file.height)]
        (west, south), (east, north) = np.min(corners, 0), np.max(corners, 0)
        if not _in_degrees(file):
            west, south, east, north = transform_bounds(file.crs, 4326, west, south, east, north)
            east += 360 * (east < west)
        elif max(abs(south), abs(north)) > 92 or max(abs(west), abs(east)) > 362:
            raise BadInput(
                f"{path}: its corners are not in degrees, and it names no projection; "
                "put its .prj file beside it"
            )
        box = Box(float(west), max(-90, float(south)), float(east), min(90, float(north)))
        if not np.isfinite(box).all():
            raise BadInput(f"{path}: its corners do not lie on the Earth in its projection")
        return Tile(path, address, box, (box.north - box.south) * _DEGREE / file.height)


def _in_degrees(file: Any) -> bool:
    return not file.crs or bool(file.crs.is_geographic)


def sample(tiles: list[Tile], frame: Frame) -> Elevation:
    shape = frame.height * SPLIT, frame.width * SPLIT
    metres = np.full(shape, np.nan, np.float32)
    covered, zero = np.zeros(shape, bool), np.zeros(shape, bool)
    y, x = np.indices([side // _KNOTS + 2 for side in shape]) * _KNOTS
    lat, lon = frame.unproject((x + 0.5) / SPLIT, (y + 0.5) / SPLIT)
    grains: dict[float, int] = {}
    for tile in tiles:
        with _opened(tile.path, tile.address) as file:
            for knots, columns, rows in _placings(file, tile.box, lat, lon):
                part = tuple(
                    slice(side.start * _KNOTS, min(most, (side.stop - 1) * _KNOTS))
                    for side, most in zip(knots, shape, strict=True)
                )
                column, row = (_between(each, metres[part].shape) for each in (columns, rows))
                on = (column >= 0) & (column <= file.width) & (row >= 0) & (row <= file.height)
                covered[part] |= on
                if (on := on & np.isnan(metres[part])).any():
                    metres[part][on], zero[part][on] = _heights(file, column[on], row[on], tile)
                    grains[tile.grain] = grains.get(tile.grain, 0) + int(on.sum())
    return Elevation(metres, covered, zero, max(grains, key=grains.__getitem__, default=CELL))


def _placings(
    file: Any, box: Box, lat: Floats, lon: Floats
) -> Iterator[tuple[tuple[slice, slice], Floats, Floats]]:
    """The knots around the file, and the column and row of the file that each falls on.

    A file of the whole globe is met twice by a map that lies across its seam.
    """
    pad = 1.5 * _KNOTS * CELL / SPLIT / _DEGREE
    wide = pad / max(0.02, cos(radians(min(90, float(np.abs(lat).max())))))
    for turn in (0, -360, 360, 720):
        near = (lon + turn >= box.west - wide) & (lon + turn <= box.east + wide)
        near &= (lat >= box.south - pad) & (lat <= box.north + pad)
        if near.any():
            knots = ndimage.find_objects(near.astype(int))[0]
            x, y = lon[knots] + turn, lat[knots]
            if min(x.shape) > 1:
                if not _in_degrees(file):
                    x, y = np.reshape(
                        transform(4326, file.crs, x.ravel(), y.ravel()), (2, *x.shape)
                    )
                yield knots, *(~file.transform * (x, y))


def _between(knots: Floats, shape: tuple[int, ...]) -> Floats:
    (y, down), (x, across) = (np.divmod(np.arange(side), _KNOTS) for side in shape)
    rows = knots[:, x] + (knots[:, x + 1] - knots[:, x]) * across / _KNOTS
    return np.asarray(rows[y] + (rows[y + 1] - rows[y]) * down[:, None] / _KNOTS)


def _heights(file: Any, column: Floats, row: Floats, tile: Tile) -> tuple[Any, Any]:
    """The height at each point, and whether it is a stored 0. Only their window is read."""
    left, top = (max(0, floor(each.min()) - 3) for each in (column, row))
    width = min(file.width, ceil(column.max()) + 3) - left
    height = min(file.height, ceil(row.max()) + 3) - top
    thin = max(1, int(CELL / SPLIT / tile.grain))
    # Every other point is enough for a sample, and unlike a mean it cannot blend in a void.
    fine = 2 if thin >= 4 else 1
    shape = ceil(height / thin) * fine, ceil(width / thin) * fine
    window = Window(left, top, width, height)
    read = file.read(1, window=window, out_shape=shape, masked=True, resampling=Resampling.nearest)
    grid = read.astype(np.float32).filled(np.nan)
    grid[grid == _UNSAID_VOID] = np.nan
    grid = grid * file.scales[0] + file.offsets[0]
    grid *= 0.3048 if (file.units[0] or "").lower() in _FEET else 1
    void = ~((grid >= _LOWEST) & (grid <= _HIGHEST))
    if void.all():
        return np.nan, False
    if void.any():
        grid = grid[tuple(ndimage.distance_transform_edt(void, None, False, True))]
    at = np.array([(row - top) * shape[0] / height, (column - left) * shape[1] / width]) - 0.5

    def read_off(values: Any, order: int = 1) -> Any:
        return ndimage.map_coordinates(values, at, np.float32, order, "nearest")

    metres = read_off(grid)
    if tile.grain > CELL:
        # Straight lines between far-apart points would leave creases, and streams in them.
        curved = read_off(grid, 3)
        metres = np.where((metres > 0) & (curved > 0), curved, metres)
    metres[read_off(void.astype(np.float32)) > 0.5] = np.nan
    return metres, (read_off((grid == 0).astype(np.float32)) > 0.5) & ~np.isnan(metres)
