"""The page for a connection to a table. Each kind of game has its entry here."""

from collections.abc import Callable

from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.seat.connection import TableConnection
from tigertally.core.seat.wire import UMPIRE, WATCH

from ..battle.pages.shared import SharedBattlePage
from ..battle.pages.spectator import BattleSpectatorPage
from ..battle.pages.umpire import BattleUmpirePage
from ..toolkit.page import Page


def _battle(connection: TableConnection) -> Page:
    if connection.seat == UMPIRE:
        return BattleUmpirePage(connection)
    return (
        BattleSpectatorPage(connection)
        if connection.seat == WATCH
        else SharedBattlePage(connection)
    )


def _campaign(connection: TableConnection) -> Page:
    # Imported here, so that a battle's seat never loads the campaign.
    from ..campaign.pages.seat_pages import page_at

    return page_at(connection)


PAGES: dict[str, Callable[[TableConnection], Page]] = {"battle": _battle, "campaign": _campaign}


def page_for(connection: TableConnection) -> Page:
    if connection.kind not in PAGES:
        raise BadInput(unknown("kind_of_game", connection.kind, PAGES))
    return PAGES[connection.kind](connection)
