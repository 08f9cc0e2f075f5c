"""What screens and bots may ask of a campaign, without being able to reach it."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol, runtime_checkable

from ...base.grid import Cell, distance
from ...battle.view import session as field
from ...characters.roster import OfficerRoster
from ..protocol.orders import Command, Instruction
from .view import CampaignView

Span = Literal["day", "news"]


@runtime_checkable
class CampaignSession(Protocol):
    """One player's place at a campaign."""

    def view(self) -> CampaignView: ...

    def commit(self, orders: Sequence[Instruction], span: Span) -> None:
        """Plays and saves. It stops short at a battle that he is to lead."""

    def battle(self) -> field.BattleSession | None:
        """His place at that battle, until `leave_battle`."""

    def leave_battle(self) -> None:
        """The computer fights whatever is left of it, and the day goes on."""

    def roster(self, draft: Callable[[Command], None]) -> OfficerRoster:
        """His officers. An order that must wait for the commit goes to `draft`."""

    def drafts(self) -> list[Instruction]: ...

    def keep_drafts(self, orders: Sequence[Instruction]) -> None: ...


def _unemployed(view: CampaignView) -> list[int]:
    waiting = view.staff.sent
    return [
        s.force.id
        for s in view.armies()
        if not (s.orders or s.force.id in waiting) and s.force.squads
    ]


def _by_distance(view: CampaignView, army: int, cells: list[Cell]) -> list[Cell]:
    """Those that it can march to, nearest first."""
    ctx = view.decision_context(army)
    return sorted(filter(ctx.can_reach, cells), key=lambda c: (distance(c, ctx.me.cell), c))
