"""A campaign map: layers of 2 km cells, and the places, roads and regions on them."""

from typing import Literal

Ground = Literal[
    "sea", "lake", "plain", "hills", "mountain", "marsh", "desert", "forest", "uncharted"
]
GROUNDS: tuple[Ground, ...] = (
    "sea", "lake", "plain", "hills", "mountain", "marsh", "desert", "forest", "uncharted",
)  # fmt: skip
