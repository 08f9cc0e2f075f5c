"""The page for a place at a table. Each kind of game has its entry here."""

from collections.abc import Callable

from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.seat.place import Place
from tigertally.core.seat.wire import UMPIRE, WATCH

from .gallery import Gallery
from .page import Page
from .seated import Seated
from .umpiring import Umpiring


def _battle(place: Place) -> Page:
    if place.seat == UMPIRE:
        return Umpiring(place)
    return Gallery(place) if place.seat == WATCH else Seated(place)


def _campaign(place: Place) -> Page:
    # Imported here, so that a battle's seat never loads the campaign.
    from .campaign.places import page_at

    return page_at(place)


PAGES: dict[str, Callable[[Place], Page]] = {"battle": _battle, "campaign": _campaign}


def page_for(place: Place) -> Page:
    if place.kind not in PAGES:
        raise BadInput(unknown("kind of game", place.kind, PAGES))
    return PAGES[place.kind](place)
