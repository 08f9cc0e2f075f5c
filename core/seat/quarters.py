"""What the officers' screens may ask of a campaign."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from ..lives.character import Character, Day, Setting
from ..lives.chronicle import Entry
from ..lives.orders import LifeOrder
from ..rules.book import Rules


class Lodger(NamedTuple):
    """One of a seat's characters, as far as the seat knows."""

    id: int
    character: Character
    setting: Setting
    days: Sequence[tuple[int, Day]] = ()  # his latest outcomes with their dates, oldest first


class Quarters(Protocol):
    @property
    def rules(self) -> Rules: ...

    @property
    def today(self) -> int: ...

    def lodgers(self) -> Sequence[Lodger]:
        """At least one, with the player's own character first."""

    def chronicle(self) -> Sequence[Entry]:
        """As this seat's side sees it."""

    def refusal(self, id: int, order: LifeOrder) -> str | None: ...

    def give(self, id: int, order: LifeOrder) -> Day | None:
        """The outcome, or None if it waits for the commit or a courier. May raise BadInput."""

    def write(self, path: Path, text: str, overwrite: bool) -> None:
        """Writes a file for the player. May raise BadInput, or Taken."""
