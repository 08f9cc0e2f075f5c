"""Looking over a campaign map, measuring routes on it, and choosing ground for a battle."""

from collections.abc import Callable, Sequence

from tigertally.core.atlas.points import Journey, journey
from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell
from tigertally.core.rules.land import Land
from tigertally.core.rules.marching import Marching

from ..render import landwords
from ..render.landmap import Mark, Overlay
from ..render.sheet import Line
from .landpage import LandPage

_GUIDE = (
    "A cell is 2 km, and two columns wide at the closest zoom. Closer in, lesser roads, streams, "
    "towns and villages appear. The wheel zooms, and a click moves the cursor."
)


class LandViewer(LandPage):
    title = "map"
    sections: tuple[str, ...] = ("land_viewer", "land", "map")

    def __init__(self, land: Land, marching: Marching, fight: Callable[[Cell], None]) -> None:
        super().__init__(land)
        self.marching, self.fight = marching, fight
        self.start: Cell | None = None
        self._found: tuple[tuple[Cell, Cell], Journey | str] | None = None

    def guide(self) -> list[str]:
        return [_GUIDE]

    def _journey(self) -> Journey | str | None:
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
        marks = [Mark(self.start, "A", "land-route")] if self.start else []
        return Overlay(
            marks, (), [(found.cells, "land-route")] if isinstance(found, Journey) else ()
        )

    def status(self) -> Sequence[Line]:
        found, more = self._journey(), landwords.details(self.land, self.cursor)
        if isinstance(found, Journey):
            by = [p.name for p in found.places[1:] if p.kind == "pass" or p.historic]
            way = (f", by {', '.join(by)}" * bool(by), "faint")
            return [self.look_line(), [(f"From A: {landwords.trip(found)}", "key"), way]]
        return [self.look_line(), [(found, "warn") if found else (". ".join(more), "faint")]]

    def do_start(self) -> None:
        self.start = self.cursor

    def do_back(self) -> None:
        if self.start is None:
            self.do_close()
        self.start = None

    def do_fight(self) -> None:
        self.fight(self.cursor)


class LandPicker(LandViewer):
    title = "choosing the ground"
    sections = ("land_picker", "land", "map")

    def header(self) -> Line:
        return [*super().header(), (": choose the ground", "")]

    def do_pick(self) -> None:
        self.do_fight()
