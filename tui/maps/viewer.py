"""Looking over a campaign map, measuring routes on it, and choosing ground for a battle."""

from collections.abc import Callable, Sequence

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell
from tigertally.core.maps.campaign_map import CampaignMap
from tigertally.core.maps.queries import MapRoute, journey
from tigertally.core.rules.marching import Marching

from ..toolkit.sheet import Line, leading_spans, width_of
from ..toolkit.text import Phrase, tr
from . import words
from .drawing import MapMark, Overlay, map_name
from .page import CampaignMapPage


class MapViewer(CampaignMapPage):
    title = Phrase("map")
    sections: tuple[str, ...] = ("land_viewer", "land", "map")

    def __init__(
        self, land: CampaignMap, marching: Marching, fight: Callable[[Cell], None]
    ) -> None:
        super().__init__(land)
        self.marching, self.fight = marching, fight
        self.start: Cell | None = None
        self._found: tuple[tuple[Cell, Cell], MapRoute | str] | None = None

    def guide(self) -> list[str]:
        return [
            tr(
                "A cell is 2 km, and two columns wide at the closest zoom. Closer in, lesser "
                "roads, streams, towns and villages appear. The wheel zooms, and a click moves "
                "the cursor."
            )
        ]

    def key_lines(self) -> Sequence[Line]:
        dots = f" {self.stage.look.glyph['route']} "
        return [
            [(" A ", "land-route"), (" " + tr("where a route starts"), "")],
            [(dots, "land-route"), (" " + tr("an army's best way from there to the cursor"), "")],
            [],
        ]

    def _journey(self) -> MapRoute | str | None:
        """Or why there is none."""
        if self.start is None:
            return None
        ends = self.start, self.cursor
        if not self._found or self._found[0] != ends:
            try:
                self._found = ends, journey(self.marching, self.land, *ends)
            except BadInput as error:
                self._found = ends, str(error)
        return self._found[1]

    def overlay(self) -> Overlay:
        found = self._journey()
        marks = []
        if self.start:
            place = self.land.place_at(self.start)
            name = map_name(place, self.stage.look, self.names) if place else ""
            marks = [MapMark(self.start, "A", "land-route", name)]
        return Overlay(
            marks, (), [(found.cells, "land-route")] if isinstance(found, MapRoute) else ()
        )

    def status(self) -> Sequence[Line]:
        found = self._journey()
        if isinstance(found, MapRoute):
            trip = tr("From A: {trip}", trip=words.trip(found))
            room = self.status_width - width_of(trip)
            return [self.look_line(), [(trip, "key"), (words.by_way_of(found, room), "faint")]]
        if found:
            return [self.look_line(), [(found, "warn")]]
        first, *others = words.details(self.land, self.cursor)
        details = [(first, "faint"), *((f". {each}", "faint") for each in others)]
        return [self.look_line(), leading_spans(details, self.status_width)]

    def do_start(self) -> None:
        self.start = self.cursor

    def do_back(self) -> None:
        if self.start is None:
            self.do_close()
        self.start = None

    def do_fight(self) -> None:
        self.fight(self.cursor)


class BattlefieldPicker(MapViewer):
    title = Phrase("choosing the ground")
    sections = ("land_picker", "land", "map")

    def header(self) -> Line:
        return [*super().header(), (": " + tr("choose the ground"), "")]

    def do_pick(self) -> None:
        self.do_fight()
