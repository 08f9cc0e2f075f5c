"""Which of a designer's rasters hold heights, in what unit, and where on Earth they lie."""

import re
from itertools import combinations
from math import degrees, radians
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import numpy as np
from rasterio.crs import CRS
from rasterio.enums import ColorInterp
from rasterio.warp import transform, transform_bounds

from ...base.errors import BadInput
from ...base.messages import Message, message
from ...maps.projection import RADIUS
from .bounding_box import BoundingBox
from .downloads import first_few
from .height_units import metres_in
from .rasters import opened, rasters_in

WGS84 = CRS.from_epsg(4326)
DEGREE = radians(RADIUS)  # metres
MOST_TILES = 1000
_LAYERS = ("elevation", "z", "height", "altitude", "topo", "elev", "dem", "band1")
_UNIT_TAGS = ("units", "unit", "unittype", "zunits", "verticalunits", "elevationunits")
# Words in a file's name. Downloads pack shading, masks and counts beside the heights.
_HEIGHT_WORDS = {*_LAYERS, "heights", "dsm", "dtm", "dgm", "mnt", "alt", "hgt"}
_OTHER_WORDS = {
    "slope", "aspect", "roughness", "curvature", "shade", "hs", "mask", "msk", "num", "stk", "qa",
    "quality", "count", "std", "err", "error", "uncertainty", "source", "tid", "wbm", "hem", "edm",
    "flm", "landcover", "preview", "browse", "thumbnail",
}  # fmt: skip
_SHADING = re.compile(r"hill[\s_-]?shad|shaded[\s_-]?relief", re.IGNORECASE)


class NotHeights(BadInput):
    """A sound raster, but of something else."""


class Tile(NamedTuple):
    name: str
    address: str  # as GDAL opens it
    box: BoundingBox
    grain: float  # metres between its points
    unit: float  # metres upwards in one of its units
    likeness: tuple[bool, ...]  # signs that it holds heights, the weightiest first


def open_tiles(
    paths: list[Path], notes: list[Message], height_unit: str | None = None
) -> list[Tile]:
    """The finest first, since where tiles overlap the first is believed.

    `height_unit` is for the files that name no unit that we know.
    """
    given = None if height_unit is None else metres_in(height_unit)
    if height_unit is not None and given is None:
        raise BadInput(message("map_files.bad_height_unit", said=height_unit[:40]))
    files = [rasters_in(path) for path in dict.fromkeys(paths)]
    if (count := sum(map(len, files))) > MOST_TILES:
        raise BadInput(message("map_files.too_many_tiles", n=count, most=MOST_TILES))
    tiles = [tile for rasters in files for tile in _heights_among(rasters, given, notes)]
    return sorted(tiles, key=lambda tile: round(tile.grain))


def _heights_among(
    rasters: list[tuple[str, str]], unit: float | None, notes: list[Message]
) -> list[Tile]:
    """Of one file or zip. Where several cover the same ground, only the likeliest are heights."""
    tiles: list[Tile] = []
    refusals: list[Message | str] = []
    for name, address in rasters:
        try:
            tiles.append(_tile(name, address, unit, notes))
        except NotHeights as refusal:
            if _named_heights(name):
                raise
            refusals += refusal.messages
    if refusals and all(_words(tile.name) & _OTHER_WORDS for tile in tiles):
        raise BadInput(*refusals[:10])
    rivals = [(a, b) for a, b in combinations(tiles, 2) if _same_ground(a.box, b.box)]
    beaten = {min(a, b, key=lambda t: t.likeness) for a, b in rivals if a.likeness != b.likeness}
    for a, b in rivals:
        stems = {PurePath(tile.name).stem for tile in (a, b)}  # one grid may come in two formats
        if beaten.isdisjoint((a, b)) and not _named_heights(a.name) and len(stems) > 1:
            raise BadInput(message("map_files.same_ground", a=a.name, b=b.name))
    kept = [tile for tile in tiles if tile not in beaten]
    if left := sorted({name for name, _ in rasters} - {tile.name for tile in kept}):
        notes.append(message("map_files.not_heights", names=first_few(left, 4)))
    return kept


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z]+", PurePath(name).name.lower()))


def _named_heights(name: str) -> bool:
    words = _words(name)
    other = words & _OTHER_WORDS or _SHADING.search(PurePath(name).name)
    return bool(words & _HEIGHT_WORDS) and not other


def _same_ground(a: BoundingBox, b: BoundingBox) -> bool:
    """Neighbouring tiles overlap a little."""
    wide = min(a.east, b.east) - max(a.west, b.west)
    high = min(a.north, b.north) - max(a.south, b.south)
    smaller = min((box.east - box.west) * (box.north - box.south) for box in (a, b))
    return wide > 0 and wide * high > 0.9 * smaller


def _tile(name: str, address: str, given: float | None, notes: list[Message]) -> Tile:
    with opened(name, address) as file:
        if not file.count:
            layers = {each.rsplit(":", 1)[-1].strip("/").lower(): each for each in file.subdatasets}
            if not (chosen := [layer for layer in _LAYERS if layer in layers]):
                raise NotHeights(message("map_files.no_layer", path=name, layers=list(layers)))
            layer = layers[chosen[0]].rsplit(":", 1)[-1]
            return _tile(name, f'NETCDF:"{address}":{layer}', given, notes)
        tags = {
            re.sub(r"[\s_-]", "", key.lower()): value
            for key, value in (file.tags() | file.tags(1)).items()
        }
        said = _unit_named(file, tags)
        unit = metres_in(said) or given
        _refuse_pictures(name, file, tags, measured=unit is not None)
        if said and unit is None:
            raise NotHeights(message("map_files.unknown_unit", path=name, said=said[:40]))
        box = _box(name, file, tags)
        if unit is None and file.crs and file.crs.is_projected and file.crs.units_factor[1] != 1:
            notes.append(
                message("map_files.unit_assumed", path=name, unit=file.crs.units_factor[0])
            )
        down = tags.get("positive", "").lower() == "down"
        likeness = (
            _words(name).isdisjoint(_OTHER_WORDS), _named_heights(name),
            file.dtypes[0] != "uint8", metres_in(said) is not None,
        )  # fmt: skip
        grain = (box.north - box.south) * DEGREE / file.height
        return Tile(name, address, box, grain, (unit or 1) * (-1 if down else 1), likeness)


def _unit_named(file: Any, tags: dict[str, str]) -> str:
    vertical = file.crs.to_dict().get("vunits") if file.crs else None
    places = file.units[0], vertical, *map(tags.get, _UNIT_TAGS)
    return next((str(said).strip() for said in places if said), "")


def _refuse_pictures(name: str, file: Any, tags: dict[str, str], measured: bool) -> None:
    """`measured`: the file or the designer has given its values a unit of length."""
    eight_bit = file.dtypes[0] == "uint8"
    coloured = file.colorinterp[0] in (ColorInterp.palette, ColorInterp.red)
    if coloured or (eight_bit and file.count >= 3):
        raise NotHeights(message("map_files.coloured", path=name))
    titles = (
        PurePath(name).name,
        file.descriptions[0],
        tags.get("longname"),
        tags.get("netcdfvarname"),
    )
    if any(_SHADING.search(title or "") for title in titles):
        raise NotHeights(message("map_files.hillshade", path=name))
    if eight_bit and not measured and (file.scales[0], file.offsets[0]) == (1, 0):
        raise NotHeights(message("map_files.shades", path=name))


def full_circle(crs: Any) -> float | None:
    """In the units of a grid of longitudes and latitudes: 360 degrees or 400 grads."""
    if crs.to_dict().get("proj") != "longlat":
        return None
    return round(360 / degrees(crs.units_factor[1]), 9)


def _box(name: str, file: Any, tags: dict[str, str]) -> BoundingBox:
    """In degrees from Greenwich, whatever the file's own meridian and unit."""
    if file.transform.is_identity:
        raise NotHeights(message("map_files.unplaced", path=name))
    corners = [file.transform * (x, y) for x in (0, file.width) for y in (0, file.height)]
    low, high, crs = np.min(corners, 0), np.max(corners, 0), file.crs or WGS84
    if circle := full_circle(crs):
        west, south, east, north = np.array([*low, *high]) * 360 / circle
        _insist_on_angles(name, file, tags, BoundingBox(west, south, east, north))
        meridian = transform(crs, WGS84, [0], [np.clip((low[1] + high[1]) / 2, -1, 1)])[0][0]
        shift = meridian - 360 * np.trunc(west / 360)
        west, east = west + shift, east + shift
    else:
        west, south, east, north = transform_bounds(crs, WGS84, *low, *high)
        east += 360 * (east < west)
    if not np.isfinite([west, south, east, north]).all():
        raise BadInput(message("map_files.off_the_earth", path=name))
    return BoundingBox(float(west), max(-90, float(south)), float(east), min(90, float(north)))


def _insist_on_angles(name: str, file: Any, tags: dict[str, str], box: BoundingBox) -> None:
    """A grid that says it is in degrees may start at any longitude. A bare one must look so."""
    axes = {key.removesuffix("#units"): unit for key, unit in tags.items() if "#units" in key}
    declared = file.crs or any(unit.lower().startswith("degree") for unit in axes.values())
    spare = max(2, abs(file.transform.a))  # a global grid's outer cells may hang over its edge
    if (
        max(abs(box.south), abs(box.north)) > 90 + spare
        or box.east - box.west > 360 + 2 * spare
        or max(abs(box.west), abs(box.east)) > (720 if declared else 360) + spare
        or (not declared and metres_in(axes.get("x", "")))
    ):
        raise BadInput(
            message(
                "map_files.wrong_projection" if file.crs else "map_files.no_projection", path=name
            )
        )
