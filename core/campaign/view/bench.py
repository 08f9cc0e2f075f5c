"""What a designer may ask of a saved campaign: its past, and its rules."""

from typing import NamedTuple, Protocol

from ...battle.view.debrief_facts import LuckScore
from ...battle.view.view import View as FieldView
from ...seat.bench import HistoryReader, Moment, RulesEditor
from ..formulas.forces import ArmyId
from ..protocol.events import AnyEvent
from .view import CampaignView

TRUTH = "<truth>"  # in place of a side, whose name is only letters


class CampaignRecord(HistoryReader, Protocol):
    """A moment's `turn` is its day. Its `round` is 0, except in a battle fought in person."""

    def look(self, moment: Moment, eyes: str) -> CampaignView:
        """A side's, or TRUTH. Marks the save first, if it is an umpire's act."""

    def commander(self, moment: Moment, army: ArmyId) -> CampaignView | None:
        """What its commander knew, if there was such an army. It is an umpire's act."""

    def field(self, moment: Moment, eyes: str) -> FieldView | None:
        """The battle then being fought in person, if these eyes were at it."""

    def events(self, moment: Moment) -> list[AnyEvent]:
        """All that truly happened on the days still kept, up to then, and last the letters
        that were on the road. It is an umpire's act."""

    def luck(self, moment: Moment) -> dict[str, dict[str, LuckScore]]:
        """Of every day up to then, by side and kind of roll. It is an umpire's act."""


class CampaignBench(NamedTuple):
    record: CampaignRecord
    rulebook: RulesEditor
