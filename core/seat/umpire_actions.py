"""What an umpire may do or ask in either game, as it goes over the wire."""

from typing import Literal

from msgspec import Struct

from ..base.ids import Side
from .bench import Moment


class UmpireAction(Struct, frozen=True, tag=True):
    pass


class ListArmy(UmpireAction, frozen=True):
    side: Side


class Events(UmpireAction, frozen=True):
    moment: Moment


class Rewind(UmpireAction, frozen=True):
    moment: Moment


class AddNote(UmpireAction, frozen=True):
    moment: Moment
    text: str


class SetRule(UmpireAction, frozen=True):
    key: str
    text: str


class Call(UmpireAction, frozen=True):
    what: Literal["head", "lines", "remarks", "values", "discard", "adopt"]
