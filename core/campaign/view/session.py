"""What screens may ask of a campaign, without being able to reach it."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol, runtime_checkable

from ...battle.view import session as field
from ...characters.roster import OfficerRoster
from ..protocol.orders import Command, Instruction
from .view import CampaignView

Span = Literal["day", "news"]


@runtime_checkable
class CampaignSession(Protocol):
    """One player's access to a campaign."""

    def view(self) -> CampaignView: ...

    def commit(self, orders: Sequence[Instruction], span: Span) -> None:
        """Plays and saves. It stops short at a battle that he is to lead."""

    def battle(self) -> field.BattleSession | None:
        """His session of that battle, until `leave_battle`."""

    def leave_battle(self) -> None:
        """The computer fights whatever is left of it, and the day goes on."""

    def roster(self, draft: Callable[[Command], None]) -> OfficerRoster:
        """His officers. An order that must wait for the commit goes to `draft`."""

    def drafts(self) -> list[Instruction]: ...

    def keep_drafts(self, orders: Sequence[Instruction]) -> None: ...
