"""The page for a place at a shared campaign."""

from tigertally.core.seat.campaign.picture import unpack_picture
from tigertally.core.seat.place import Place
from tigertally.core.seat.wire import UMPIRE

from ..page import Page
from .onlookers import WarGallery
from .seated import WarSeat
from .umpiring import WarUmpiring


def page_at(place: Place) -> Page:
    if place.seat == UMPIRE:
        return WarUmpiring(place)
    if not unpack_picture(place.sight.view).view.side:
        return WarGallery(place)
    return WarSeat(place)
