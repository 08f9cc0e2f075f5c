"""The part that shades the map: how far an army's grain reaches, or where it has water."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, assert_never, get_args

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas import logistics
from tigertally.core.campaign.formulas.forces import Army, ArmyId
from tigertally.core.campaign.view import forecast, provisions
from tigertally.core.campaign.view.view import CampaignView

from ...maps.ground import Window
from ...toolkit.page import Part
from ...toolkit.sheet import Line
from ...toolkit.text import tr
from ..render.overlay import shading

Layer = Literal["none", "reach", "water"]
Tints = Sequence[tuple[Sequence[Cell], str]]


class Shading(Part):
    def __init__(self) -> None:
        self.layer: Layer = "none"
        self._view: CampaignView | None = None
        self._made_for: tuple[ArmyId, Layer] = 0, "none"
        self._ink: Callable[[Cell], str] | None = None
        self._tints: dict[Window, Tints] = {}

    def do_layer(self) -> None:
        layers = get_args(Layer)
        self.layer = layers[(layers.index(self.layer) + 1) % len(layers)]

    def legend(self) -> Line:
        match self.layer:
            case "none":
                return ()
            case "reach":
                return [
                    (tr("Its grain reaches:") + " ", ""),
                    ("  ", "war-back"),
                    (f" {tr('there and back')}  ", ""),
                    ("  ", "war-one-way"),
                    (f" {tr('one way')}  ", ""),
                    (tr("{key[war_watch.layer]}: water"), ""),
                ]
            case "water":
                return [
                    ("  ", "war-water"),
                    (f" {tr('Where the whole army can drink.')}  ", ""),
                    (tr("{key[war_watch.layer]}: no shading"), ""),
                ]
            case _:
                assert_never(self.layer)

    def tints(self, view: CampaignView, force: Army, window: Window) -> Tints:
        """Kept until the view, the army or the layer changes, since they take a while."""
        if view is not self._view or (force.id, self.layer) != self._made_for:
            self._view, self._made_for = view, (force.id, self.layer)
            self._ink, self._tints = self._inking(view, force), {}
        if self._ink and window not in self._tints:
            self._tints = {window: shading(view, window, self._ink)}
        return self._tints.get(window, ())

    def _inking(self, view: CampaignView, force: Army) -> Callable[[Cell], str] | None:
        match self.layer:
            case "none":
                return None
            case "reach":
                return partial(_reach_ink, forecast.range_of(view, force.id))
            case "water":
                need = logistics.mouths(view.rules, force)
                water = partial(provisions.water_at, view, force)
                return lambda cell: "war-water" if water(cell) >= need else ""
            case _:
                assert_never(self.layer)


def _reach_ink(far: forecast.GrainRange, cell: Cell) -> str:
    effort = far.reach.at(cell)
    if effort is None or effort > far.one_way:
        return ""
    return "war-back" if effort <= far.and_back else "war-one-way"
