"""The page for a place at a shared campaign."""

from tigertally.core.campaign.view.codec import unpack_picture
from tigertally.core.seat.connection import TableConnection
from tigertally.core.seat.wire import UMPIRE

from ...toolkit.page import Page
from .shared import SharedCampaignPage
from .spectator import CampaignSpectatorPage
from .umpire import CampaignUmpirePage


def page_at(place: TableConnection) -> Page:
    if place.seat == UMPIRE:
        return CampaignUmpirePage(place)
    if not unpack_picture(place.sight.view).view.side:
        return CampaignSpectatorPage(place)
    return SharedCampaignPage(place)
