"""The part that answers a fight: cards for a lull, reliefs, and the commander's own card."""

from tigertally.core.battle.mind.ai.lulls import opponent_of
from tigertally.core.battle.protocol.cards import Card
from tigertally.core.battle.protocol.orders import Order, Play, Relieve
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import decisions

from ...toolkit.page import Part
from ...toolkit.text import tr
from .lull import LullPage
from .ordering import BattleOrderWriter
from .own_hand import OwnHandPage


class FightControls(Part):
    def __init__(self, orders: BattleOrderWriter) -> None:
        self._orders, self._page = orders, orders.page

    def _next_in_a_fight(self) -> Sighting | None:
        """The selected squad's if he has not answered it, or else one that he can reach."""
        view, selected = self._page.view, self._page.view.unit(self._page.selected)
        drafted = self._orders.drafts.by_unit()
        waiting = [each.unit for each in decisions.open_lulls(view) if each.unit.id not in drafted]
        if selected.role == "squad" and selected.foes and selected.id not in drafted:
            return selected
        if waiting:
            return waiting[0]
        return next((u for u in (selected, *view.army()) if u.role == "squad" and u.foes), None)

    def do_lull(self) -> None:
        if unit := self._next_in_a_fight():
            self._page.marked = []
            self._page.select(unit.id)
            self._open_lull(unit)
        else:
            self._page.say(tr("None of your squads is in a fight, as far as you know."))

    def _open_lull(self, unit: Sighting) -> None:
        view = self._page.view
        if foe := opponent_of(view.rules, view.staff, unit):
            self._page.stage.open(LullPage(view, unit, foe, self._orders.draft))
        else:
            said = tr(
                "You do not know whom it fights. {key[battle.order]} sends a standing choice."
            )
            self._page.say(said)

    def do_hand(self) -> None:
        unit = self._page.view.unit(self._page.selected)
        if unit.role == "squad" and unit.foes and not self._page.marked:
            self._open_lull(unit)
        else:
            self._orders.open_hand()

    def do_own_card(self) -> None:
        page = self._page
        me = decisions.commander_of(page.view)
        if me is None:
            page.say(tr("Only a commander on the field has cards of his own."))
            return

        def lay(card: Card) -> str | None:
            return self._orders.draft(Order(Play(card)), to=(me.id,))

        page.stage.open(OwnHandPage(page.view, me, page.cursor, lay))

    def do_relieve(self) -> None:
        page = self._page
        friend = page.own_unit_at(page.cursor)
        if friend is None or friend.id == page.selected:
            page.say(
                tr("Select a fresh squad, and put the cursor on the one that it should relieve.")
            )
        else:
            self._orders.draft(Order(Relieve(friend.id)))
