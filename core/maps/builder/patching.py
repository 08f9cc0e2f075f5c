"""Makes a patch's changes to a draft."""

from collections.abc import Callable
from itertools import pairwise
from math import floor
from typing import assert_never

import numpy as np
from scipy import ndimage

from ...base.grid import STEPS, Cell
from ...base.messages import Message, message
from ...rules.grounds import GROUNDS
from ...rules.ruleset import Rules
from .. import patch
from ..campaign_map import (
    KINDS,
    NOWHERE,
    ROADS,
    TRACK,
    UNCHARTED,
    WATERS,
    Kind,
    Label,
    Place,
    plain_name,
)
from ..noise import TOP, billows
from ..pathfinding import Steps, easiest, pairs
from ..projection import MOST_SIDE
from ..queries import no_such_place
from ..terms import map_term
from .draft import KM, MapDraft, Mask, Spot, cells_in, indexed, middle, nearest_in, unbroken
from .roads import RoadBuilder
from .settlements import farmed, footing, households
from .waters import draw_river, inside, name_river

_NEAR = 4  # cells within which a point means the river, road or place beside it


class PatchError(Exception):
    """A change cannot be made."""

    def __init__(self, key: str, cause: Message) -> None:
        super().__init__(key, cause)
        self.key, self.cause = key, cause


class Patcher:
    def __init__(self, rules: Rules, draft: MapDraft) -> None:
        self.rules, self.draft = rules, draft
        self.roads_built = False  # once they are, a new place needs a track of its own
        self.drained = np.zeros_like(draft.water)  # the largest size taken from each cell
        self._builder: RoadBuilder | None = None

    def make(self, change: patch.Change) -> None:
        match change:
            case patch.River():
                self._river(change)
            case patch.Drain():
                area, size = self._area(change), WATERS.index(change.up_to)
                self.drained[area] = np.maximum(self.drained[area], size)
                self._dry(area & (self.draft.water <= size))
            case patch.Repaint():
                self._paint(change)
            case patch.Road():
                land = message("maps.term_land")
                for way in self._ways(change.via, self.draft.firm, land, self.builder.survey):
                    self.builder.lay(way, ROADS.index(change.size))
            case patch.CloseRoad():
                self._close(change)
            case patch.AddPlace():
                self._add(change)
            case patch.Remove():
                for place in {self._place("places", name) for name in change.places}:
                    self.draft.places.remove(place)
            case patch.Rename():
                place = self._place("place", change.place, change.kind)
                native = place.native if change.native is None else change.native
                renamed = place._replace(name=change.name, native=native, historic=True)
                self.draft.places[self.draft.places.index(place)] = renamed
            case patch.Caption():
                cell = self._cell("at", change.at)
                self.draft.labels.append(Label(change.name, change.native, cell, False))
            case _:
                assert_never(change)
        if isinstance(change, patch.River | patch.AreaChange | patch.CloseRoad):
            self._builder = None

    @property
    def builder(self) -> RoadBuilder:
        self._builder = self._builder or RoadBuilder(self.rules.atlas.roads, self.draft)
        return self._builder

    def _spot(self, key: str, point: str) -> Spot:
        """It may lie off the map, as the end of a river may."""
        if (pair := patch.degrees(point)) is None:
            return middle(self._place(key, point).cell)
        x, y = map(float, self.draft.frame.project(*pair))
        if abs(pair[0]) > 90 or max(abs(x), abs(y)) > 2 * MOST_SIDE:
            raise PatchError(key, self._off_the_map(point))
        return x, y

    def _off_the_map(self, point: str) -> Message:
        x, y = self.draft.frame.project(*(patch.degrees(point) or (0, 0))[::-1])
        swapped = self.draft.holds((floor(x), floor(y)))
        return message("maps.patch_swapped" if swapped else "maps.patch_off", point=point)

    def _cell(self, key: str, point: str) -> Cell:
        x, y = self._spot(key, point)
        if not self.draft.holds((floor(x), floor(y))):
            raise PatchError(key, self._off_the_map(point))
        return floor(x), floor(y)

    def _place(self, key: str, point: str, kind: Kind | None = None) -> Place:
        land = self.draft.land()
        if patch.degrees(point) is None:
            if place := land.find(point):
                return place
            raise PatchError(key, no_such_place(point, land))
        x, y = self._cell(key, point)
        place = land.nearest((x, y), (kind,) if kind else KINDS)
        if not place or max(abs(place.cell[0] - x), abs(place.cell[1] - y)) > _NEAR:
            what = map_term(kind) if kind else message("maps.term_place")
            raise PatchError(key, _none_near(what, point))
        return place

    def _area(self, change: patch.AreaChange) -> Mask:
        spots = [self._spot("area", point) for point in change.area]
        if len(spots) == 2:
            (ax, ay), (bx, by) = spots
            spots = [(ax, ay), (bx, ay), (bx, by), (ax, by)]
        area = inside(self.draft.frame, [spots])
        outline = unbroken([(floor(x), floor(y)) for x, y in (*spots, spots[0])])
        area[indexed(filter(self.draft.holds, outline))] = True
        if not area.any():
            raise PatchError("area", self._off_the_map(change.area[0]))
        if change.km or change.ragged:
            out = ndimage.distance_transform_edt(~area) - ndimage.distance_transform_edt(area)
            height, width = area.shape
            sway = billows(0, "edges", width, height, max(2, change.ragged // KM)) * 2 / TOP - 1
            area = out * KM <= change.km + change.ragged * sway
        return area

    def _paint(self, change: patch.Repaint) -> None:
        if not (change.ground or change.lift):
            raise PatchError("ground", message("maps.nothing_to_paint"))
        draft = self.draft
        area = self._area(change) & (draft.ground != UNCHARTED)
        if change.only:
            area &= np.isin(draft.ground, [GROUNDS.index(name) for name in change.only])
        if change.ground:
            draft.ground[area] = GROUNDS.index(change.ground)
        draft.metres[area] = (draft.metres[area] + change.lift).clip(-12_000, 12_000)
        draft.floor[area] += change.lift

    def _dry(self, area: Mask) -> None:
        gone = area & (self.draft.water > 0)
        self.draft.water[area] = 0
        self.draft.labels[:] = [
            label for label in self.draft.labels if not (label.water and gone[label.cell[::-1]])
        ]

    def _river(self, change: patch.River) -> None:
        draft, size = self.draft, WATERS.index(change.size)
        line = [self._spot("via", point) for point in change.via]
        if not any(map(draft.holds, unbroken([(floor(x), floor(y)) for x, y in line]))):
            raise PatchError("via", self._off_the_map(change.via[0]))
        if change.instead_of:
            beds = draft.water == size
            # Where a greater river or a lake takes it in, the old bed still runs on.
            through = (draft.water >= size) | ~draft.firm
            what = map_term(change.size)
            (old,) = self._ways(change.instead_of, beds, what, _along(through), "instead_of")
            stretch = np.zeros(beds.shape, bool)
            stretch[indexed(old)] = True
            stretch = ndimage.binary_dilation(stretch, np.ones((3, 3)), 2) & beds
            self._dry(stretch)
            # The new bed must meet what is left of the old, or armies would walk through the gap.
            for end, at in ((line[0], 0), (line[-1], len(line) + 1)):
                if stump := nearest_in(beds & ~stretch, end, 2 * _NEAR):
                    line.insert(at, middle(stump))
        name_river(draft, change.name, change.native, draw_river(draft, line, size))

    def _ways(
        self,
        points: tuple[str, ...],
        on: Mask,
        what: Message,
        find: Callable[[Cell, Cell], list[Cell]],
        key: str = "via",
    ) -> list[list[Cell]]:
        """From each point to the next, each taken to mean the nearest cell of the mask."""
        cells = []
        for point in points:
            if not (cell := nearest_in(on, middle(self._cell(key, point)), _NEAR)):
                raise PatchError(key, _none_near(what, point))
            cells.append(cell)
        ways = [find(a, b) for a, b in pairwise(cells)]
        for n, way in enumerate(ways):
            if way[-1] != cells[n + 1]:
                cause = message("maps.not_joined", what=what, start=points[n], end=points[n + 1])
                raise PatchError(key, cause)
        return ways

    def _close(self, change: patch.CloseRoad) -> None:
        """The ends and any crossroads keep their cells, so that other roads are not cut."""
        roads = self.draft.road > 0
        closed = np.zeros(roads.shape, bool)
        for way in self._ways(change.via, roads, map_term("road"), _along(roads)):
            closed[indexed(way[1:-1])] = True
        others, _ = ndimage.label(roads & ~closed, np.ones((3, 3)))
        for x, y in cells_in(closed):
            near = others[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2] > 0
            closed[y, x] = ndimage.label(near, np.ones((3, 3)))[1] < 2 or closed.sum() == 1
        self.draft.road[closed] = 0

    def _add(self, change: patch.AddPlace) -> None:
        draft, rules = self.draft, self.rules.atlas.settlements
        self._cell("at", change.at)
        if not (cell := footing(draft, change.kind, self._spot("at", change.at))):
            raise PatchError("at", message("maps.no_land", point=change.at))
        size = change.households
        if size is None:
            size = households(rules, change.kind, int(farmed(rules, draft)[cell[1], cell[0]]))
        draft.places[:] = [
            place
            for place in draft.places
            if plain_name(place.name) != plain_name(change.name)
            and (place.cell != cell or place.historic)
        ]
        draft.places.append(
            Place(change.name, change.native, change.kind, cell, size, NOWHERE, True)
        )
        if self.roads_built and change.kind != "village" and not draft.road[cell[1], cell[0]]:
            if road := nearest_in(draft.road > 0, middle(cell), MOST_SIDE):
                self.builder.lay(self.builder.survey(cell, road), TRACK)


def _none_near(what: Message, point: str) -> Message:
    return message("maps.none_near", what=what, km=_NEAR * KM, point=point)


def _along(mask: Mask) -> Callable[[Cell, Cell], list[Cell]]:
    """Finds the shortest way that keeps to the mask."""
    table = np.zeros((len(STEPS), *mask.shape), np.int32)
    for n, length, here, there in pairs(*mask.shape[::-1]):
        table[n][here] = length * (mask[here] & mask[there])
    return lambda a, b: [a, *easiest(Steps(table, 100), a, b)]
