"""What a GeoJSON feature's properties say of it: whether it is water, and how large."""

from bisect import bisect_right
from typing import Any

from ...base.errors import BadInput, unknown
from ...base.messages import Message, located
from ...maps.builder.draft import UNSIZED
from ...maps.campaign_map import GREAT_RIVER, RIVER, STREAM, WATERS
from ...rules.map_generation import WaterRules
from ..toml.reader import fold

_SMALL = (
    "stream", "brook", "creek", "burn", "beck", "rivulet", "canal", "ditch", "drain", "wadi",
    "tidal_channel",
)  # fmt: skip
_SIZES = dict.fromkeys(_SMALL, STREAM) | {"river": RIVER, "great_river": GREAT_RIVER}
_NOT_WATER = {
    "dam", "weir", "lock_gate", "sluice_gate", "floodgate", "check_dam", "waterfall", "fairway",
    "pressurised", "boatyard", "fuel", "dyke", "dike", "levee", "embankment", "pipeline", "pier",
    "bridge", "road", "railway", "boundary", "coastline", "shoreline", "cliff", "ridge",
}  # fmt: skip
_CLASS_KEYS = ("waterway", "fclass", "featurecla", "type", "kind", "class", "natural")
# OpenStreetMap's keys for other things.
_OTHER_KEYS = ("highway", "railway", "boundary", "barrier", "power", "building", "man_made")
_WATER_KEYS = ("size", "waterway", "water", "natural")


def _word(said: dict[str, Any], key: str) -> str:
    return fold(str(said.get(key) or "")[:80])


def is_water(said: dict[str, Any]) -> bool:
    if _word(said, "size") in _SIZES or _word(said, "waterway") in _SIZES:
        return True
    if any(_word(said, key) in _NOT_WATER for key in ("size", *_CLASS_KEYS)):
        return False
    return any(map(said.get, _WATER_KEYS)) or not any(map(said.get, _OTHER_KEYS))


def river_size(rules: WaterRules, said: dict[str, Any], where: Message) -> int:
    """By the most exact thing that is said of it."""
    if size := _word(said, "size"):
        if size not in _SIZES:
            raise BadInput(located(where, unknown("size", size, WATERS[STREAM:])))
        return _SIZES[size]
    if _word(said, "waterway") in _SIZES:
        return _SIZES[_word(said, "waterway")]
    if isinstance(drained := said.get("upland_skm"), int | float):  # HydroRIVERS
        return max(STREAM, bisect_right(rules.catchments, drained))
    classes = [_SIZES[word] for key in _CLASS_KEYS if (word := _word(said, key)) in _SIZES]
    rank = str(said.get("scalerank")).strip().removesuffix(".0")
    if rank.isdecimal() and STREAM not in classes:
        return GREAT_RIVER if int(rank) <= rules.great_rank else RIVER
    return classes[0] if classes else UNSIZED
