"""What the main menu may ask for."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ..base.grid import Cell
from ..base.ids import Side
from ..base.messages import Text
from ..battle.formulas.battle_map import BattleMap
from ..battle.view.session import BattleSession
from ..rules.ruleset import Rules

if TYPE_CHECKING:
    from ..campaign.view.life_story import LifeStory
    from ..campaign.view.session import CampaignSession
    from ..characters.character import Character
    from ..maps.campaign_map import CampaignMap


class ScenarioOffer(NamedTuple):
    name: str
    title: Text
    briefing: Text
    over: bool = False  # of a save
    war: bool = False  # a campaign, and not a battle


class CampaignChoices(NamedTuple):
    """What is to be chosen before a campaign begins."""

    sides: list[ScenarioOffer]
    variants: list[ScenarioOffer]
    create: bool  # the player makes or chooses his own character
    life: str  # the side that is one man's life, if any


class Lobby(Protocol):
    rules: Rules

    def scenarios(self) -> list[ScenarioOffer]: ...

    def saves(self) -> list[ScenarioOffer]:
        """The latest first. A save's name is its path."""

    def quick_choices(self) -> tuple[dict[str, int], list[str]]:
        """A quick battle's sizes, with their squads a side, and its kinds of ground."""

    def maps(self) -> list[ScenarioOffer]: ...

    def land(self, name: str) -> CampaignMap: ...

    def field(self, scenario: str) -> BattleMap:
        """The ground of a battle."""

    def theatre(self, campaign: str) -> tuple[CampaignMap, list[Cell]]:
        """A campaign's map, and the places on it that everyone knows to be held."""

    def start(
        self,
        scenario: str,
        difficulty: str,
        side: Side,
        seed: int | None,
        character: str | None = None,
    ) -> BattleSession: ...

    def campaigns(self) -> list[ScenarioOffer]: ...

    def choices(self, campaign: str) -> CampaignChoices: ...

    def characters(self) -> dict[str, Character]: ...

    def start_campaign(
        self,
        name: str,
        difficulty: str,
        side: str,
        variant: str | None,
        lord: Character | None,
        settings: Sequence[str] = (),
    ) -> CampaignSession: ...

    def past_lives(self) -> list[LifeStory]:
        """The latest first."""

    def write(self, path: Path, text: str, overwrite: bool) -> None: ...

    def resume(self, name: str) -> BattleSession | CampaignSession: ...
