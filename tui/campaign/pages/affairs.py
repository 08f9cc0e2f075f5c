"""The part that opens a lord's affairs: fronts, envoys, court and towns."""

from tigertally.core.base.grid import distance

from ...toolkit.page import Part
from ...toolkit.text import tr
from ..render.words import hold_at
from .court import court_page
from .envoys import envoys_page
from .fronts import fronts_page
from .ordering import OrderWriter
from .petition import PetitionPage
from .town import town_page


class Affairs(Part):
    def __init__(self, orders: OrderWriter) -> None:
        self._orders, self._page = orders, orders.page
        self._shown = set[int]()

    def offers(self, action: str) -> bool:
        return self._page.view.staff.chief or action not in ("envoys", "court", "town")

    def bring_petitions(self) -> bool:
        """Each is put before him once, as it comes. False if there is no new one."""
        fresh = [each for each in self._orders.drafts.unanswered() if each.id not in self._shown]
        for petition in reversed(fresh):
            self._shown.add(petition.id)
            self._page.stage.open(PetitionPage(self._orders, petition))
        return bool(fresh)

    def do_fronts(self) -> None:
        self._page.stage.open(fronts_page(self._orders, self._page.jump))

    def do_envoys(self) -> None:
        self._page.stage.open(envoys_page(self._orders))

    def do_court(self) -> None:
        self._page.stage.open(court_page(self._orders))

    def do_town(self) -> None:
        """The one at the cursor, or else his own nearest."""
        page, view = self._page, self._page.view
        own = [hold for hold in view.holds() if hold.side == view.side and hold.district >= 0]
        nearest = min(own, key=lambda each: distance(each.cell, page.cursor), default=None)
        if hold := hold_at(view, page.cursor) or nearest:
            page.stage.open(town_page(self._orders, hold))
        else:
            page.say(tr("Put the cursor on a town first."))
