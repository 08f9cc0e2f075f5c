"""The building blocks of every data file: frozen, strict, and bounded."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..base.messages import Message


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Shift = Annotated[int, Meta(ge=-12, le=12)]
Points = Annotated[int, Meta(ge=-100, le=100)]
Cells = Annotated[int, Meta(ge=0, le=200)]
Attribute = Annotated[int, Meta(ge=1, le=25)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Prose = Annotated[str, Meta(max_length=4000)]
Letter = Annotated[str, Meta(pattern=r"^[!-~]$")]

ByAspect = tuple[Shift, Shift, Shift]  # front, flank, rear
ByTraining = tuple[Shift, Shift, Shift]  # novice, trained, veteran

Role = Literal["squad", "stragglers", "figure", "commander", "scout", "courier", "prop"]
Cause = Literal["routed", "deserted", "lagging", "detached"]

# Where in a file something is wrong, and why.
Key = tuple[str | int, ...]
Fault = tuple[Key, Message]
