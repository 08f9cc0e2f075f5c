"""Brings the heights in elevation files on to a map's grid."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, cos, floor, radians
from typing import Any

import numpy as np
from rasterio.crs import CRS
from rasterio.enums import Resampling
from rasterio.io import MemoryFile
from rasterio.transform import Affine
from rasterio.vrt import WarpedVRT
from rasterio.warp import transform
from rasterio.windows import Window
from scipy import ndimage

from ...base.errors import BadInput
from ...base.messages import message
from ...maps.builder.draft import SPLIT, Elevation, Heights
from ...maps.projection import CELL, RADIUS, Floats, Projection
from .bounding_box import BoundingBox
from .elevation import DEGREE, WGS84, Tile, full_circle
from .rasters import opened

_STEP = CELL / SPLIT  # metres between samples
_BLOCK = 8 * SPLIT  # samples between the points that tell which part of a file is needed
_LOWEST, _HIGHEST = -11_500, 9000
_UNSAID_VOID = -9999  # many files use it without saying so
_MOST_STRAYS = 20  # different values past any mountain: more are neither marks nor spikes
_TOLERANCE = 0.001  # of a file's cell; the usual eighth would move a coarse file by kilometres


def reproject(tiles: list[Tile], frame: Projection, margin: int = 0) -> Elevation:
    """With `margin` more cells on every side."""
    shape = (frame.height + 2 * margin) * SPLIT, (frame.width + 2 * margin) * SPLIT
    # The null grid gives our sphere the latitudes of WGS 84, so other datums are shifted to it.
    sphere = f"+R={RADIUS} +nadgrids=@null"
    crs = CRS.from_proj4(f"+proj=laea +lat_0={frame.lat} +lon_0={frame.lon} {sphere}")
    west, north = -(frame.x + margin) * CELL, (frame.y + margin) * CELL
    metres = np.full(shape, np.nan, np.float32)
    covered, zero = np.zeros(shape, bool), np.zeros(shape, bool)
    y, x = np.indices([side // _BLOCK + 2 for side in shape]) * _BLOCK / SPLIT - margin
    lat, lon = frame.unproject(x, y)
    grains: dict[float, int] = Counter()
    for tile in tiles:
        if not (blocks := _blocks_near(tile.box, lat, lon)):
            continue
        down, across = part = tuple(
            slice(side.start * _BLOCK, (side.stop - 1) * _BLOCK) for side in blocks
        )
        if not metres[part].size:
            continue
        height, width = metres[part].shape
        corner = Affine(
            _STEP, 0, west + across.start * _STEP, 0, -_STEP, north - down.start * _STEP
        )
        grid = {"crs": crs, "transform": corner, "width": width, "height": height}
        with opened(tile.name, tile.address) as file:
            for heights, void, zeros in (
                layers
                for window in _windows(file, lat[blocks], lon[blocks])
                for layers in _warped(file, window, tile, grid)
            ):
                covered[part] |= ~np.isnan(void)
                new = (void <= 0.5) & np.isnan(metres[part])
                metres[part][new], zero[part][new] = heights[new], zeros[new] > 0.5
                grains[tile.grain] += int(new.sum())
    grain = max(grains, key=grains.__getitem__, default=CELL)
    return Elevation(metres, covered, zero, grain, margin)


def _blocks_near(box: BoundingBox, lat: Floats, lon: Floats) -> tuple[slice, slice] | None:
    pad = 1.5 * _BLOCK * _STEP / DEGREE
    wide = pad / max(0.02, cos(radians(min(90, float(np.abs(lat).max())))))
    near = (lon - box.west + wide) % 360 <= box.east - box.west + 2 * wide
    near &= (lat >= box.south - pad) & (lat <= box.north + pad)
    return ndimage.find_objects(near.astype(int))[0] if near.any() else None


def _windows(file: Any, lat: Floats, lon: Floats) -> Iterator[Window]:
    """The parts of the file around the points. A map across a global file's seam needs two."""
    crs = file.crs or WGS84
    x, y = np.array(transform(WGS84, crs, ((lon + 180) % 360 - 180).ravel(), lat.ravel()))
    on_earth = np.isfinite(x + y)
    x, y, turns = x[on_earth], y[on_earth], [0.0]
    if not x.size:
        return
    if circle := full_circle(crs):
        x = (x - x[x.size // 2] + circle / 2) % circle + x[x.size // 2] - circle / 2
        turns = [circle * turn for turn in range(-3, 4)]
    for turn in turns:
        column, row = ~file.transform * (x + turn, y)
        left, top = (max(0, floor(each.min()) - 3) for each in (column, row))
        width = min(file.width, ceil(column.max()) + 3) - left
        height = min(file.height, ceil(row.max()) + 3) - top
        if width > 0 and height > 0:
            yield Window(left, top, width, height)


def _read(file: Any, window: Window, tile: Tile) -> Heights:
    """Metres, or NaN, at no finer a grain than the map can use."""
    thin = max(1, int(_STEP / tile.grain))
    # Every other point is enough for a sample, and unlike a mean it cannot blend in a void.
    fine = 2 if thin >= 4 else 1
    shape = ceil(window.height / thin) * fine, ceil(window.width / thin) * fine
    read = file.read(1, window=window, out_shape=shape, masked=True, resampling=Resampling.nearest)
    stored = read.astype(np.float32).filled(np.nan)
    metres: Heights = (stored * file.scales[0] + file.offsets[0]) * tile.unit
    # The ends of the 16-bit ranges mark voids too, and in feet would pass for heights.
    metres[np.isin(stored, (_UNSAID_VOID, -32768, -32767, 32767, 65535))] = np.nan
    if np.unique(strays := metres[metres > _HIGHEST]).size > _MOST_STRAYS:
        raise BadInput(message("map_files.too_high", path=tile.name, metres=float(strays.max())))
    metres[(metres < _LOWEST) | (metres > _HIGHEST)] = np.nan
    return metres


def _warped(file: Any, window: Window, tile: Tile, grid: dict[str, Any]) -> Iterator[Heights]:
    """Three layers: metres, the share that is void, and the share that is a stored 0.

    All are NaN beyond the window. One that lies across the date line comes in two halves.
    """
    metres = _read(file, window, tile)
    if (void := np.isnan(metres)).all():
        metres[:] = 0
    elif void.any():
        metres = metres[tuple(ndimage.distance_transform_edt(void, None, False, True))]
    (height, width), crs = metres.shape, file.crs or WGS84
    place = file.transform * Affine.translation(window.col_off, window.row_off)
    place *= Affine.scale(window.width / width, window.height / height)
    turns = [0.0]
    if circle := full_circle(crs):
        first, last = sorted(round((place * (x, 0))[0] / circle) for x in (0, width))
        turns = [circle * turn for turn in range(first, last + 1)]
    for turn in turns:
        source = crs, Affine.translation(-turn, 0) * place
        layers = _warp(np.stack([metres, void, metres == 0]), *source, Resampling.bilinear, grid)
        if tile.grain > CELL:
            # Straight lines between far-apart points would leave creases, and streams in them.
            # GDAL's spline passes through the points only if they are filtered first.
            filtered = ndimage.spline_filter(metres, 3, np.float32, "nearest")
            (curved,) = _warp(filtered[None], *source, Resampling.cubic_spline, grid)
            layers[0] = np.where((layers[0] > 0) & (curved > 0), curved, layers[0])
        yield layers


def _warp(
    layers: Heights, crs: CRS, place: Affine, resampling: Resampling, grid: dict[str, Any]
) -> Heights:
    count, height, width = layers.shape
    # A scale of 1 samples points, where GDAL would blur ridges and shores.
    options = {"tolerance": _TOLERANCE, "nodata": np.nan, "XSCALE": 1, "YSCALE": 1, **grid}
    with MemoryFile() as memory:
        with memory.open("GTiff", width, height, count, crs, place, "float32") as copy:
            copy.write(layers)
        with (
            memory.open() as source,
            WarpedVRT(source, src_crs=crs, resampling=resampling, **options) as warped,
        ):
            return np.asarray(warped.read())
