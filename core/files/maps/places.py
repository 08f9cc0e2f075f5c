"""Lists of places: a spreadsheet's CSV, or GeoNames' own format."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np

from ...base.errors import BadInput, unknown
from ...base.messages import Message, located, message
from ...maps.builder.draft import KnownPlace
from ...maps.campaign_map import KINDS, Kind, plain_name
from ...maps.projection import Projection
from .downloads import first_few, read_download, tidy_name
from .populations import multiple_in, population

_HEADINGS = {
    "name": ("name", "placename", "place", "site", "town", "city", "nameen", "asciiname", "名称",
             "名稱", "地名"),
    "native": ("native", "namezh", "nativename", "localname", "namelocal", "chinese", "中文名"),
    "others": ("alternatenames",),
    "lat": ("lat", "latitude", "y", "纬度", "緯度"),
    "lon": ("lon", "longitude", "long", "lng", "x", "经度", "經度"),
    "people": ("population", "pop", "popmax", "人口"),
    "kind": ("kind", "type", "类型", "類型"),
    "class": ("featureclass",),
    "code": ("featurecode",),
    "country": ("countrycode",),
}  # fmt: skip
_GEONAMES = {
    "name": 1, "others": 3, "lat": 4, "lon": 5, "class": 6, "code": 7, "country": 8, "people": 14,
}  # fmt: skip
_KINDS: dict[str, Kind] = {kind: kind for kind in KINDS} | {
    "capital": "city", "fortress": "town", "fort": "town", "gate": "pass", "ferry": "ford",
    "bridge": "ford", "battle": "battlefield", "depot": "battlefield", "camp": "battlefield",
    "": "town",
}  # fmt: skip
_GEONAMES_WIDTH = 19
# GeoNames' feature codes.
_CROSSINGS: dict[str, Kind] = {"PASS": "pass", "GAP": "pass", "SDL": "pass", "FORD": "ford"}
_GONE = ("PPLQ", "PPLW", "PPLH")  # abandoned, destroyed, historical
_QUARTER = "PPLX"  # of a city
_HEAD_ROWS = 20  # searched for the headings
_MOST_FAULTS = 10
_KNOWN_ABROAD = 20_000  # people in a town whose other names are kept
_MOST_OTHERS = 200
_ANGLE = re.compile(
    r"([NSEW]?)\s*([-+]?[\d.]+)\s*°?\s*(?:([\d.]+)\s*['′]\s*(?:([\d.]+)\s*[\"′']{1,2})?)?\s*([NSEW]?)"
)


def read_places(
    path: Path,
    frame: Projection,
    notes: list[Message],
    sites: bool = False,
    encoding: str | None = None,
) -> list[KnownPlace]:
    """Those on the map. A list of sites must say what each is; any other lists towns."""
    text = read_download(path, (".csv", ".txt", ".tsv"), encoding)
    rows, faults, unplaced = [], [], []
    try:
        for line, row, fault in _rows(path, text):
            try:
                if fault:
                    raise BadInput(fault)
                if not sites and not (row.get("lat") or row.get("lon")):
                    unplaced.append(line)
                elif entry := _entry(row, sites):
                    rows.append(entry)
            except BadInput as error:
                faults.append(located(f"{path}:{line}", error.messages[0]))
                if len(faults) == _MOST_FAULTS:
                    break
    except csv.Error as error:
        faults.append(message("map_files.not_a_table", path=path, cause=error))
    if faults:
        raise BadInput(*faults)
    if unplaced:
        notes.append(message("map_files.no_position", path=path, line=unplaced[0], n=len(unplaced)))
    lat, lon = np.array([row.spot for row in rows]).reshape(-1, 2).T
    x, y, on = _placed(frame, lat, lon)
    if not on.any() and _placed(frame, lon, lat)[2].any():
        raise BadInput(message("map_files.headings_swapped", path=path))
    if not on.any():
        notes.append(message("map_files.no_place_on_map", path=path, n=len(rows)))
    elif sites and not on.all():
        off = [row.name for row, kept in zip(rows, on, strict=True) if not kept]
        notes.append(message("map_files.sites_off", path=path, names=first_few(off, 8)))
    kept = (rows[n]._replace(spot=(float(x[n]), float(y[n]))) for n in np.flatnonzero(on))
    return list(dict.fromkeys(kept))


def _placed(frame: Projection, lat: np.ndarray, lon: np.ndarray) -> tuple[np.ndarray, ...]:
    x, y = frame.project(lat, lon)
    return x, y, (x >= 0) & (x < frame.width) & (y >= 0) & (y < frame.height) & (abs(lat) <= 90)


def _rows(path: Path, text: str) -> Iterator[tuple[int, dict[str, str], Message | None]]:
    """Each row after the headings, with its line and any fault in its shape.

    The separator is whichever finds headings. A row also has the `multiple` of its population.
    """
    for separator in "\t,;|":
        for number, row in enumerate(islice(_reader(text[:100_000], separator, False), _HEAD_ROWS)):
            columns, heads = _columns(row), [bool(cell.strip()) for cell in row]
            multiple = multiple_in(row[columns["people"]]) if "people" in columns else ""
            if not columns and len(row) > 14 and row[0].isdecimal() and len(row[6]) == 1:
                columns, heads, number = _GEONAMES, [True] * _GEONAMES_WIDTH, number - 1
            if columns:
                # GeoNames quotes nothing, and its names hold stray quotation marks.
                bare = separator == "\t" and "code" in columns and '\t"' not in text
                reader = _reader(text, separator, True, bare)
                for row in islice(reader, number + 1, None):
                    if any(map(str.strip, row)) and not row[0].startswith("#"):
                        cells = {key: row[n].strip() for key, n in columns.items() if n < len(row)}
                        fault = None
                        if _overflows(row, heads, columns["lat"]):
                            fault = message(
                                "map_files.too_many_cells",
                                n=len(row),
                                headings=sum(heads),
                                separator=separator,
                            )
                        yield reader.line_num, cells | {"multiple": multiple}, fault
                return
    raise BadInput(message("map_files.no_headings", path=path, n=_HEAD_ROWS))


def _overflows(row: list[str], heads: list[bool], lat: int) -> bool:
    """Whether a separator inside a value has pushed the row's cells out of their columns."""
    named = len(heads) - heads[::-1].index(True)
    # A spreadsheet pads the headings to the longest row. Words there are only remarks.
    spilt = any(cell.strip()[:1].isdecimal() for cell in row[named:])
    # 47,37,8,54 may push out only cells that are empty.
    split = len(row) > len(heads) + 1 and all(
        cell.strip(" -").isdecimal() for cell in row[lat : lat + 4]
    )
    return spilt or split or any(map(str.strip, row[len(heads) :]))


def _reader(text: str, separator: str, strict: bool, bare: bool = False) -> Any:
    return csv.reader(
        io.StringIO(text, newline=None),
        delimiter=separator,
        skipinitialspace=True,
        strict=strict and not bare,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
    )


def _columns(row: list[str]) -> dict[str, int]:
    heads = [plain_name(re.sub(r"[(（](?!zh).*[)）]", "", cell[:100])) for cell in row]
    found = {
        key: next(heads.index(name) for name in names if name in heads)
        for key, names in _HEADINGS.items()
        if not set(names).isdisjoint(heads)
    }
    return found if found.keys() >= {"name", "lat", "lon"} else {}


def _entry(row: dict[str, str], sites: bool) -> KnownPlace | None:
    """Its spot is still latitude and longitude."""
    if plain_name(row.get("lat", "")[:20]) in _HEADINGS["lat"]:  # the headings again
        return None
    if not (kind := _kind(row, sites)):
        return None
    lat, lon = _angle(row, "lat"), _angle(row, "lon")
    if abs(lat) > 90:
        swapped = abs(lon) <= 90
        raise BadInput(
            message("map_files.lat_swapped" if swapped else "map_files.lat_past_90", lat=lat)
        )
    native = row.get("native", "")
    if not native and row.get("country", "") in ("CN", "TW", "HK", "MO", "JP"):
        chinese = re.findall("(?<![^,])[\u3400-\u9fff]+(?![^,])", row.get("others", ""))
        native = min(chinese, key=lambda name: (len(name) < 2, len(name)), default="")
    if not (name := tidy_name(row.get("name", "")) or tidy_name(native)):
        raise BadInput(message("map_files.no_name"))
    people = population(row.get("people", ""), row["multiple"])
    others = row.get("others", "").split(",")[:_MOST_OTHERS] if people >= _KNOWN_ABROAD else ()
    return KnownPlace(
        name, tidy_name(native), kind, (lat, lon), people, (*filter(None, map(tidy_name, others)),)
    )


def _kind(row: dict[str, str], sites: bool) -> Kind | None:
    """None for what does not belong on the map. A place that is gone may be one of the period's."""
    code, said = row.get("code", "").upper(), plain_name(row.get("kind", "")[:80])
    if code in _CROSSINGS:
        return _CROSSINGS[code]
    if row.get("class", "P").upper() != "P" or code == _QUARTER:
        return None
    if not sites:
        return None if code in _GONE else _CROSSINGS.get(said.upper(), "town")
    if said not in _KINDS:
        raise BadInput(unknown("kind", said, KINDS))
    return _KINDS[said]


def _angle(row: dict[str, str], key: str) -> float:
    said = row.get(key, "")
    try:
        angle = float(said)
    except ValueError:
        plain = unicodedata.normalize("NFKC", said[:40].replace("º", "°")).upper().lstrip("'")
        found = _ANGLE.fullmatch(plain.replace(",", ".").replace("−", "-"))
        if not found or any(part.count(".") > 1 or part == "." for part in found.groups("")):
            raise BadInput(message("map_files.not_an_angle", column=key, said=said[:30])) from None
        angle = abs(float(found[2])) + float(found[3] or 0) / 60 + float(found[4] or 0) / 3600
        angle *= -1 if found[2][0] == "-" or found[1] + found[5] in ("S", "W") else 1
    if not (isfinite(angle) and abs(angle) <= 360):
        raise BadInput(message("map_files.not_an_angle", column=key, said=said[:30]))
    return angle
