"""Quick battles go by a name, quick:SIZE:GROUND:SEED, so that any command that plays takes one.

A place on a campaign map may stand for the ground: quick:SIZE:PLACE or quick:SIZE:PLACE@MAP.
A part red=LIST or blue=LIST is an army bought with points, as army_list.py spells it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ...base.errors import BadInput, unknown
from ...base.ids import SIDES
from ...base.messages import located

SIZES = {"small": 5, "medium": 9, "large": 16, "huge": 30}  # squads a side
# For each thousand cells: hills, woods and patches of scrub; then whether a river runs through.
GROUNDS = {
    "mixed": (4, 3, 2, False),
    "plain": (1, 0, 2, False),
    "hills": (10, 1, 2, False),
    "woods": (2, 9, 3, False),
    "river": (3, 2, 1, True),
}


def is_quick(name: str) -> bool:
    return name.split(":")[0].strip().lower() == "quick"


def with_seed(name: str, seed: int) -> str:
    """A quick battle that names no seed for its field takes the game's."""
    named = not is_quick(name) or any(part.strip().isdecimal() for part in name.split(":"))
    return name if named else f"{name}:{seed}"


class QuickBattle(NamedTuple):
    size: str = "medium"
    ground: str = "mixed"
    seed: int = 0
    place: str | None = None  # whatever else the name holds
    bought: Mapping[str, str] = {}  # by side


def parse_quick(name: str) -> QuickBattle:
    """The parts of the name may come in any order."""
    quick = QuickBattle()
    for given in name.split(":")[1:]:
        part = given.strip().lower()
        if part in SIZES:
            quick = quick._replace(size=part)
        elif part in GROUNDS:
            quick = quick._replace(ground=part)
        elif (side := part.partition("=")[0].strip()) in SIDES and "=" in part:
            quick = quick._replace(bought={**quick.bought, side: part.partition("=")[2]})
        elif part.isdecimal() and len(part) < 20:
            quick = quick._replace(seed=int(part))
        elif quick.place is None:
            quick = quick._replace(place=given.strip())
        else:
            raise BadInput(located(name[:60], unknown("size_or_ground", part, [*SIZES, *GROUNDS])))
    return quick
