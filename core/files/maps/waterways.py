"""Rivers and lakes from GeoJSON."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ...base.errors import BadInput
from ...base.messages import Message, message
from ...maps.builder.draft import UNSIZED, Spot, Waterway
from ...maps.projection import MOST_SIDE, Projection
from ...rules.map_generation import WaterRules
from ..toml.reader import fold
from .downloads import read_download, tidy_name
from .river_sizes import is_water, river_size


def read_waterways(
    rules: WaterRules,
    path: Path,
    frame: Projection,
    notes: list[Message],
    encoding: str | None = None,
) -> list[Waterway]:
    """Lines are rivers and polygons are lakes. Only those that reach the map are kept."""
    text = read_download(path, (".geojson", ".json"), encoding)
    try:
        plain = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(
            message("map_files.not_json", path=path, line=error.lineno, cause=error.msg)
        ) from None
    except (RecursionError, ValueError):
        raise BadInput(message("map_files.json_too_deep", path=path)) from None
    if not isinstance(plain, dict) or plain.get("type") in (None, "Topology"):
        raise BadInput(message("map_files.no_features", path=path))
    features: Any = plain.get("features", [plain])
    found, swapped, shapes, dry = [], False, 0, 0
    if not isinstance(features, list):
        raise BadInput(message("map_files.features_not_a_list", path=path))
    for number, feature in enumerate(features, 1):
        where = message("map_files.feature", path=path, number=number)
        try:
            said = {fold(key): value for key, value in (feature.get("properties") or {}).items()}
            name, native = (tidy_name(str(said.get(key) or "")) for key in ("name", "name_zh"))
            for lake, lines in _shapes(feature.get("geometry", feature)):
                shapes += 1
                points = [
                    np.array([point[:2] for point in line], float).T for line in lines if line
                ]
                if not all((np.abs(each) <= 360).all() for each in points):
                    raise BadInput(message("map_files.feature_not_degrees", feature=where))
                drawn = _on_map(frame, points, lake)
                if drawn and not is_water(said):
                    dry += 1
                elif drawn:
                    size = 0 if lake else river_size(rules, said, where)
                    found.append(Waterway(name, native, size, drawn))
                elif not (found or swapped):
                    swapped = bool(_on_map(frame, [each[::-1] for each in points], False))
        except (AttributeError, TypeError, ValueError, KeyError, OverflowError, RecursionError):
            raise BadInput(message("map_files.bad_feature", feature=where)) from None
    if not (found or dry) and swapped:
        raise BadInput(message("map_files.geojson_swapped", path=path))
    if dry:
        notes.append(message("map_files.not_water", path=path, n=dry))
    if unsized := sum(each.size == UNSIZED for each in found):
        notes.append(message("map_files.unsized", path=path, n=unsized))
    if not (found or dry):
        notes.append(message("map_files.no_water_on_map", path=path, n=shapes))
    return found


def _shapes(geometry: Any) -> Iterator[tuple[bool, list[Any]]]:
    """Whether each is a lake, and its lines."""
    match geometry and geometry["type"]:
        case "LineString":
            yield False, [geometry["coordinates"]]
        case "MultiLineString":
            yield False, geometry["coordinates"]
        case "Polygon":
            yield True, geometry["coordinates"]
        case "MultiPolygon":
            yield from ((True, rings) for rings in geometry["coordinates"])
        case "GeometryCollection":
            for each in geometry["geometries"]:
                yield from _shapes(each)
        case None | "Point" | "MultiPoint":
            pass
        case _:
            raise ValueError


def _on_map(frame: Projection, lines: list[np.ndarray], lake: bool) -> list[list[Spot]]:
    """In cells. A river is cut to the stretches that come near the map."""
    kept: list[list[Spot]] = []
    for lon, lat in lines:
        x, y = frame.project(lat, lon)
        if (np.abs(lat) > 90).any() or not _meets(frame, x.min(), x.max(), y.min(), y.max()):
            continue
        spots = list(zip(x.tolist(), y.tolist(), strict=True))
        if lake:
            kept.append(spots)
            continue
        across, down = np.sort([x[:-1], x[1:]], 0), np.sort([y[:-1], y[1:]], 0)
        near = _meets(frame, *across, *down) & (np.hypot(np.diff(x), np.diff(y)) < 2 * MOST_SIDE)
        ends = np.flatnonzero(np.diff(near, prepend=False, append=False)).reshape(-1, 2)
        kept += [spots[first : last + 1] for first, last in ends]
    return kept


def _meets(frame: Projection, left: Any, right: Any, top: Any, bottom: Any) -> Any:
    return (right >= 0) & (left < frame.width) & (bottom >= 0) & (top < frame.height)
