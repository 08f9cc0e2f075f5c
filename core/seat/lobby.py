"""What the main menu may ask for."""

from typing import NamedTuple, Protocol

from ..base.ids import Side
from ..lives.character import Character
from ..rules.book import Rules
from ..rules.land import Land
from .campaign import chair as war
from .chair import Chair


class Offer(NamedTuple):
    name: str
    title: str
    briefing: str
    over: bool = False  # of a save


class Choices(NamedTuple):
    """What is to be chosen before a campaign begins."""

    sides: list[Offer]
    variants: list[Offer]
    create: bool  # the player makes or chooses his own character


class Lobby(Protocol):
    rules: Rules

    def scenarios(self) -> list[Offer]: ...

    def saves(self) -> list[Offer]:
        """The latest first. A save's name is its path."""

    def quick_choices(self) -> tuple[list[str], list[str]]:
        """The sizes and the kinds of ground that a quick battle can have."""

    def maps(self) -> list[Offer]: ...

    def land(self, name: str) -> Land: ...

    def start(self, scenario: str, difficulty: str, side: Side, seed: int | None) -> Chair: ...

    def campaigns(self) -> list[Offer]: ...

    def choices(self, campaign: str) -> Choices: ...

    def characters(self) -> dict[str, Character]: ...

    def start_campaign(
        self, name: str, difficulty: str, side: str, variant: str | None, lord: Character | None
    ) -> war.Chair: ...

    def resume(self, name: str) -> Chair | war.Chair: ...
