"""The page for a place at a table. Each kind of game has its entry here."""

from collections.abc import Callable

from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.seat.connection import TableConnection
from tigertally.core.seat.wire import UMPIRE, WATCH

from ..battle.pages.shared import SharedBattlePage
from ..battle.pages.spectator import BattleSpectatorPage
from ..battle.pages.umpire import BattleUmpirePage
from ..toolkit.page import Page


def _battle(place: TableConnection) -> Page:
    if place.seat == UMPIRE:
        return BattleUmpirePage(place)
    return BattleSpectatorPage(place) if place.seat == WATCH else SharedBattlePage(place)


def _campaign(place: TableConnection) -> Page:
    # Imported here, so that a battle's seat never loads the campaign.
    from ..campaign.pages.seat_pages import page_at

    return page_at(place)


PAGES: dict[str, Callable[[TableConnection], Page]] = {"battle": _battle, "campaign": _campaign}


def page_for(place: TableConnection) -> Page:
    if place.kind not in PAGES:
        raise BadInput(unknown("kind_of_game", place.kind, PAGES))
    return PAGES[place.kind](place)
