"""A campaign's officers as their pages need them, from a seat's own view."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ...base.errors import BadInput
from ...base.messages import Message, message
from ...characters.character import DayResult
from ...characters.chronicle import ChronicleEntry
from ...characters.orders import CharacterOrder
from ...characters.roster import RosterEntry
from ...rules.ruleset import Rules
from ..protocol.orders import Command, Life, Order
from .view import CampaignView


class CampaignRoster:
    """Those who are with him obey `at_once`, if the table allows that. The rest are written to."""

    def __init__(
        self,
        look: Callable[[], CampaignView],
        draft: Callable[[Command], None],
        at_once: Callable[[Life], DayResult] | None = None,
        write: Callable[[Path, str, bool], None] | None = None,
    ) -> None:
        self._look, self._draft, self._at_once, self._write = look, draft, at_once, write

    @property
    def rules(self) -> Rules:
        return self._look().rules

    @property
    def today(self) -> int:
        return self._look().day

    def entries(self) -> Sequence[RosterEntry]:
        people = {each.id: each for status in self._look().armies() for each in status.people}
        return [RosterEntry(b.id, b.character, b.setting, b.days) for b in people.values()]

    def chronicle(self) -> Sequence[ChronicleEntry]:
        return self._look().staff.chronicle

    def _command(self, id: int, order: CharacterOrder) -> Command:
        view = self._look()
        armies = [s.force.id for s in view.armies() if any(each.id == id for each in s.people)]
        return Command(armies[0] if armies else view.staff.me, Order(Life(id, order)))

    def refusal(self, id: int, order: CharacterOrder) -> Message | None:
        view = self._look()
        return message("campaign.over") if view.outcome else view.why_not(self._command(id, order))

    def give(self, id: int, order: CharacterOrder) -> DayResult | None:
        if why := self.refusal(id, order):
            raise BadInput(why)
        command = self._command(id, order)
        if self._at_once and command.to == self._look().staff.me:
            return self._at_once(Life(id, order))
        self._draft(command)
        return None

    def write(self, path: Path, text: str, overwrite: bool) -> None:
        if self._write is None:
            raise BadInput(message("campaign.no_files_from_seat"))
        self._write(path, text, overwrite)
