"""A patch as its file has it: corrections to a map, made in order."""

import re
import unicodedata
from typing import Annotated, Literal

from msgspec import Meta

from ..rules.schema import Data, Name, Prose
from .campaign_map import Kind

FORMAT = 1

# "34.6, 110.3", latitude first, or the name of a place.
Point = Annotated[str, Meta(min_length=1, max_length=80)]
Points = Annotated[tuple[Point, ...], Meta(min_length=1, max_length=1000)]
Line = Annotated[tuple[Point, ...], Meta(min_length=2, max_length=1000)]
Native = Annotated[str, Meta(min_length=0, max_length=60)]
Km = Annotated[int, Meta(ge=0, le=3000)]
Paint = Literal["sea", "lake", "plain", "hills", "mountain", "marsh", "desert", "forest"]

_NUMBER = r"([-+]?(?:\d+\.?\d*|\.\d+))\s*°?\s*"
_PAIR = re.compile(rf"\(?\s*{_NUMBER}([NSEW]?)\s*[,; ]\s*{_NUMBER}([NSEW]?)\s*\)?", re.IGNORECASE)


def degrees(text: str) -> tuple[float, float] | None:
    """Latitude and longitude from "34.6,110.3" or "34.6N 110.3E"; None if it is no such pair."""
    found = _PAIR.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").strip())
    if not found:
        return None
    marks = found[2].upper(), found[4].upper()
    first, second = (
        -abs(float(number)) if mark in ("S", "W") else float(number)
        for number, mark in zip((found[1], found[3]), marks, strict=True)
    )
    return (second, first) if marks[0] in ("E", "W") else (first, second)


class BaseChange(Data, frozen=True, kw_only=True, omit_defaults=True, tag_field="do"):
    note: Prose = ""


class AreaChange(BaseChange, frozen=True, kw_only=True):
    """One point is a disc, two are a box's opposite corners, and more are an outline."""

    area: Points
    km: Km = 0  # around it
    ragged: Km = 0  # km by which its edge wanders in and out


class River(BaseChange, frozen=True, kw_only=True, tag="river"):
    via: Line
    size: Literal["stream", "river", "great river"] = "river"
    name: Native = ""
    native: Native = ""
    instead_of: tuple[Point, Point] | None = None  # the ends of the stretch that it replaces


class Drain(AreaChange, frozen=True, kw_only=True, tag="drain"):
    up_to: Literal["stream", "river", "great river"] = "great river"


class Repaint(AreaChange, frozen=True, kw_only=True, tag="paint"):
    ground: Paint | None = None
    only: tuple[Paint, ...] = ()
    lift: Annotated[int, Meta(ge=-3000, le=3000)] = 0  # metres


class Road(BaseChange, frozen=True, kw_only=True, tag="road"):
    via: Line
    size: Literal["track", "road", "highway"] = "road"


class CloseRoad(BaseChange, frozen=True, kw_only=True, tag="close"):
    via: Line


class AddPlace(BaseChange, frozen=True, kw_only=True, tag="place"):
    name: Name
    at: Point
    kind: Kind = "town"
    native: Native = ""
    households: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None


class Remove(BaseChange, frozen=True, kw_only=True, tag="remove"):
    places: Points


class Rename(BaseChange, frozen=True, kw_only=True, tag="rename"):
    place: Point
    name: Name
    native: Native | None = None
    kind: Kind | None = None  # of the place that a position means


class Caption(BaseChange, frozen=True, kw_only=True, tag="label"):
    name: Name
    at: Point
    native: Native = ""


Change = River | Drain | Repaint | Road | CloseRoad | AddPlace | Remove | Rename | Caption


class Patch(Data, frozen=True, kw_only=True, omit_defaults=True):
    format: Literal[1] = 1
    title: Name | None = None
    credits: Prose = ""
    bbox: Annotated[str, Meta(max_length=100)] = ""
    change: tuple[Change, ...] = ()
