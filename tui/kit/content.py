"""What a kit's pages say, apart from how they are drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from tigertally.core.base.ids import Side


class Section(NamedTuple):
    title: str
    text: str


class Table(NamedTuple):
    title: str
    rows: Sequence[Sequence[str]]  # the heads first
    widths: Sequence[float]  # in proportion
    note: str = ""


class Track(NamedTuple):
    """Room for a pencil: boxes to cross off, or else a space that begins with a number."""

    label: str
    start: int
    boxes: bool = False


class Roster(NamedTuple):
    label: str
    heading: str
    lines: list[str]
    tracks: list[Track]


class CardFace(NamedTuple):
    side: Side
    title: str
    kind: str
    lines: list[Section]  # each with a word that it begins with


def sentences(*parts: object) -> str:
    """Those that are not empty or false."""
    return " ".join(str(part) for part in parts if part)


def signed(*values: int) -> str:
    return " / ".join(f"{value:+}" if value else "0" for value in values)
