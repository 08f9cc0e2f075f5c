"""The page for a place at a shared campaign."""

from tigertally.core.seat.campaign.picture import unpack_picture
from tigertally.core.seat.place import Place
from tigertally.core.seat.wire import UMPIRE, WATCH

from ..page import Page
from .onlookers import WarGallery, WarUmpiring
from .seated import WarSeat


def page_at(place: Place) -> Page:
    if place.seat == UMPIRE:
        return WarUmpiring(place)
    if place.seat == WATCH or unpack_picture(place.sight.view).aside.out:
        return WarGallery(place)
    return WarSeat(place)
