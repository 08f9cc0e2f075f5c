"""The kinds of ground that a cell of a campaign map can have."""

from typing import Literal, get_args

Ground = Literal[
    "sea", "lake", "plain", "hills", "mountain", "marsh", "desert", "forest", "uncharted"
]
GROUNDS: tuple[Ground, ...] = get_args(Ground)
