"""Sides, and the ids of units."""

from hashlib import blake2b
from typing import Literal

Side = Literal["red", "blue"]
SIDES: tuple[Side, Side] = ("red", "blue")
ENEMY: dict[Side, Side] = {"red": "blue", "blue": "red"}

UnitId = int
NOBODY: UnitId = 0


def opaque(*parts: int | str) -> int:
    """A number that names its parts without betraying them.

    Counted ids would tell a commander how many units he has not seen.
    """
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=6).digest()) or 1
