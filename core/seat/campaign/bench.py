"""What a designer may ask of a saved campaign: its past, and its rules."""

from typing import NamedTuple, Protocol

from ...protocol.campaign.events import AnyEvent
from ..bench import Annals, Moment, Rulebook
from ..view import View as FieldView
from .view import View

TRUTH = "the truth"  # as eyes; a side's name has no space


class Record(Annals, Protocol):
    """A moment's `turn` is its day. Its `round` is 0, except in a battle fought in person."""

    def look(self, moment: Moment, eyes: str) -> View:
        """A side's, or TRUTH. Marks the save first, if it is an umpire's act."""

    def field(self, moment: Moment, eyes: str) -> FieldView | None:
        """The battle then being fought in person, if these eyes were at it."""

    def events(self, moment: Moment) -> list[AnyEvent]:
        """All that truly happened on the days still kept, up to then. It is an umpire's act."""


class Bench(NamedTuple):
    record: Record
    rulebook: Rulebook
