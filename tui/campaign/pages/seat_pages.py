"""The page for a seat at a shared campaign."""

from tigertally.core.campaign.view.codec import unpack_view
from tigertally.core.seat.connection import TableConnection
from tigertally.core.seat.wire import UMPIRE

from ...toolkit.page import Page
from .shared import SharedCampaignPage
from .spectator import CampaignSpectatorPage
from .umpire import CampaignUmpirePage


def page_at(connection: TableConnection) -> Page:
    if connection.seat == UMPIRE:
        return CampaignUmpirePage(connection)
    if not unpack_view(connection.sight.view).view.side:
        return CampaignSpectatorPage(connection)
    return SharedCampaignPage(connection)
