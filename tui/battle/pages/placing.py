"""The part that places an army in its zone, before the first round."""

from tigertally.core.base.grid import cell_name
from tigertally.core.battle.protocol.orders import Place

from ...toolkit.page import Part
from ...toolkit.text import tr
from .ordering import BattleOrderWriter


class PlacingControls(Part):
    def __init__(self, orders: BattleOrderWriter) -> None:
        self._orders, self._page = orders, orders.page

    def do_place(self) -> None:
        """Marked units keep their places relative to the first."""
        view, cursor = self._page.view, self._page.cursor
        units = [view.unit(id) for id in self._orders.recipients()]
        dx, dy = cursor[0] - units[0].cell[0], cursor[1] - units[0].cell[1]
        placings = [Place(unit.id, (unit.cell[0] + dx, unit.cell[1] + dy)) for unit in units]
        if not self._orders.place(placings):
            said = tr(
                "Placed at {cell}, in secret. {key[battle.cancel]} puts it back.",
                cell=cell_name(cursor),
            )
            self._page.say(said, "draft")
