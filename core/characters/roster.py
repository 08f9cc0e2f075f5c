"""What the officers' screens may ask of a campaign."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from ..base.messages import Message
from ..rules.ruleset import Rules
from .character import Character, DayResult, Surroundings
from .chronicle import ChronicleEntry
from .orders import CharacterOrder


class RosterEntry(NamedTuple):
    """One of a seat's characters, as far as the seat knows."""

    id: int
    character: Character
    surroundings: Surroundings
    days: Sequence[tuple[int, DayResult]] = ()  # his latest outcomes with their dates, oldest first


class OfficerRoster(Protocol):
    @property
    def rules(self) -> Rules: ...

    @property
    def today(self) -> int: ...

    def entries(self) -> Sequence[RosterEntry]:
        """At least one, with the player's own character first."""

    def chronicle(self) -> Sequence[ChronicleEntry]:
        """As this seat's side sees it."""

    def refusal(self, id: int, order: CharacterOrder) -> Message | None: ...

    def give(self, id: int, order: CharacterOrder) -> DayResult | None:
        """The outcome, or None if it waits for the commit or a courier. May raise BadInput."""

    def write(self, path: Path, text: str, overwrite: bool) -> None:
        """Writes a file for the player. May raise BadInput, or FileTaken."""
