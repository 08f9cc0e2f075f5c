"""The stages of building a map, for a progress bar. Naming them needs no scipy."""

from typing import Literal, get_args

BuildStage = Literal[
    "reading", "ground", "streams", "towns", "roads", "passes", "villages", "regions"
]
STAGES: tuple[BuildStage, ...] = get_args(BuildStage)
