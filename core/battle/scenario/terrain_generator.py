"""Paints the ground of one battlefield from a cell of the campaign map and those around it.

It is painted with the attacker coming from the left, and turned to the compass afterwards.
"""

from math import isqrt
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ...base.dice import draw
from ...base.grid import AHEAD, STEPS, Cell, Facing, distance
from ...base.messages import Message, message
from ...maps.campaign_map import GREAT_RIVER, LAKE, RIVER, SEA, STREAM, CampaignMap, Kind, Place
from ...maps.noise import TOP, Ints, billows
from ...maps.projection import CELL
from ...rules.ruleset import Rules
from .schema import LEVELS, MOST_CELLS

T = TypeVar("T", bound=np.generic)
Mask = NDArray[np.bool_]

# Quarter turns anticlockwise that bring each edge to the left.
TURNS: dict[Facing, int] = {"west": 0, "north": 1, "east": 2, "south": 3}


def turned(step: Cell, turns: int) -> Cell:
    for _ in range(turns % 4):
        step = step[1], -step[0]
    return step


def facing_turned(facing: Facing, turns: int) -> Facing:
    return next(each for each, step in AHEAD.items() if step == turned(AHEAD[facing], turns))


class TerrainGenerator:
    def __init__(self, rules: Rules, land: CampaignMap, cell: Cell, turns: int, size: Cell) -> None:
        self.rules, self.land, self.cell, self.turns = rules, land, cell, turns
        self.field = rules.atlas.battlefield
        self.width, self.height = size
        lat, lon = land.latlon(cell)
        self.seed = round((lat + 90) * 1000) * 360_000 + round((lon + 180) * 1000)
        self.y, self.x = np.indices((self.height, self.width))
        self.middle = self.width // 2, self.height // 2
        self.ground = np.full(self.x.shape, self.symbol("grass"), np.uint8)
        self.metres = np.zeros(self.x.shape, np.int64)
        self.place = land.place_at(cell)
        self.features: list[Message] = []
        # The way from one army to the other, which nothing may close.
        sway = self.noise("way", 14)[self.middle[1]] * 7 // TOP
        self.way = self.middle[1] + sway - sway[self.middle[0]]
        self.aside = np.abs(self.y - self.way)

    def symbol(self, terrain: str) -> int:
        return ord(self.rules.terrain[terrain].symbol)

    def paint(self, where: Mask, terrain: str) -> None:
        self.ground[where] = self.symbol(terrain)

    def holds(self, *terrains: str) -> Mask:
        wanted = np.zeros(256, np.bool_)
        wanted[[self.symbol(name) for name in terrains]] = True
        return wanted[self.ground]

    def noise(self, purpose: str, span: int) -> Ints:
        """Fixed to the compass, so that a cell has the same hills from whichever side one comes."""
        width, height = self.width, self.height
        top, left = (MOST_CELLS - height) // 2, (MOST_CELLS - width) // 2
        for _ in range(self.turns):
            left, top, width, height = MOST_CELLS - top - height, left, height, width
        return np.rot90(billows(self.seed, purpose, width, height, span, (left, top)), self.turns)

    def below(self, limit: int, purpose: str, nth: int = 0) -> int:
        return draw(self.seed, 0, 0, purpose, nth) % limit

    def _around(self, layer: NDArray[T]) -> dict[Cell, int]:
        """The neighbours' values, by the way that each lies on the painting."""
        x, y = self.cell
        cells = {step: (x + step[0], y + step[1]) for step in STEPS}
        return {
            turned(step, self.turns): int(layer.item(cell[1], cell[0]))
            for step, cell in cells.items()
            if self.land.holds(cell)
        }

    def _here(self, layer: NDArray[T]) -> int:
        return int(layer.item(self.cell[1], self.cell[0]))

    def _disc(self, centre: Cell, radius: int) -> Mask:
        return np.asarray((self.x - centre[0]) ** 2 + (self.y - centre[1]) ** 2 <= radius**2)

    def _mound(self, centre: Cell, radius: int, metres: int) -> None:
        inside = radius**2 - (self.x - centre[0]) ** 2 - (self.y - centre[1]) ** 2
        self.metres += np.maximum(0, inside) * metres // radius**2

    def lay_relief(self, summit: Cell) -> None:
        terrain_here = self.land.terrain(self.cell)
        covers = {str(name): cover for name, cover in self.field.cover.items()}
        cover = covers.get(terrain_here, covers["marsh"])  # water is fought for on its shore
        most = self.field.steepest
        east, south = (
            max(-most, min(most, each * self.field.tilt // 100))
            for each in turned(self.land.tilt(self.cell), self.turns)
        )
        self.metres += (self.x * east + self.y * south) // 100
        self.metres += self.noise("relief", 11) * cover.relief // TOP
        around = self._around(self.land.metres).values()
        above = self._here(self.land.metres) - sum(around) // max(1, len(around))
        if around and above >= self.field.summit:
            self._mound(summit, self.height // 2, min(above // 4, 2 * cover.relief))
            self.features.append(message("generated.hilltop"))
        grain = self.noise("grain", 1) // 6
        for terrain in ("scrub", "woods", "marsh", "crag"):
            if share := getattr(cover, terrain):
                clumps = self.noise(terrain, 3 if terrain == "crag" else 6) + grain
                least = np.sort(clumps, None)[-max(1, clumps.size * share // 100)]
                self.paint(clumps >= least, terrain)

    def pinch(self, narrows: int, gap: int) -> None:
        """Cliffs on both hands, closest at one column."""
        half = gap // 2 + np.maximum(0, np.abs(self.x - narrows) - 4) * 2 // 3
        beyond = self.aside - half - self.noise("cliffs", 3) * 2 // TOP * (self.x != narrows)
        self.paint(self.holds("crag"), "scrub")
        self.paint(beyond > 0, "crag")
        self.metres += np.clip(beyond + 3, 0, 12) * 2
        self.features.append(message("generated.defile"))

    def crossing(self) -> bool:
        """Whether a river lies between the armies."""
        size = self._here(self.land.water)
        flow = [step for step, other in self._around(self.land.water).items() if other >= size]
        along = sum(abs(dx) for dx, _ in flow) > sum(abs(dy) for _, dy in flow)
        at_ford = self.place is not None and self.place.kind == "ford"
        return at_ford or size == GREAT_RIVER or (size > 0 and not along)

    def lay_water(self, column: int, narrow: bool) -> None:
        size = self._here(self.land.water)
        if self.crossing():
            size = max(size, RIVER) if self.place and self.place.kind == "ford" else size
            sway = self.noise("river", 9)[:, column, None] * 5 // TOP - 2
            bed = self._flood(self.x - column - sway, size)
            self.paint(bed & (self.aside <= self.field.ford // 2), "ford")
            for hand in (-1, 1) if size == RIVER and not narrow else ():
                out = self.height // 4 + self.below(self.height // 6, "fords", hand + 1)
                self.paint(bed & (np.abs(self.y - self.middle[1] - hand * out) <= 1), "ford")
            self.features.append(
                message("generated.stream") if size == STREAM else message("generated.ford")
            )
        elif size:
            hand, out = self.below(2, "bank") * 2 - 1, 3 if narrow else self.height * 3 // 8
            self._flood(self.y - self.way - hand * out, STREAM if narrow else size)
            self.features.append(
                message("generated.stream")
                if size == STREAM or narrow
                else message("generated.flank_river")
            )
        ground, water = self._around(self.land.ground), self._around(self.land.water)
        for hand in (-1, 1):
            wide = size < GREAT_RIVER == water.get((0, hand))
            if wide or ground.get((0, hand)) in (SEA, LAKE):
                depth = 2 + self.noise("shore", 7)[0] * 4 // TOP
                shore = self.y < depth if hand < 0 else self.y >= self.height - depth
                self.paint(shore, "water")
                self.metres[shore] = self.metres.min()
                self.features.append(message("generated.shore"))

    def _flood(self, off: Ints, size: int) -> Mask:
        """A watercourse along the line where `off` is 0. A stream can be waded anywhere."""
        wide = self.field.rivers[size - 1]
        out = np.maximum(-(wide // 2) - off, off - (wide - 1) // 2)
        bed = (out <= 0) & ~(self.holds("crag") & (size == STREAM))
        low = self.metres.min()
        self.metres = low + (self.metres - low) * np.clip(out + 4, 4, 10) // 10
        self.paint(bed, "ford" if size == STREAM else "water")
        return np.asarray(bed)

    def lay_roads(self) -> None:
        self.paint(self.holds("crag") & (self.aside <= 2), "grass")
        self.paint(self.holds("water") & (self.aside <= 1), "ford")
        if self._here(self.land.road):
            roads, line = self._around(self.land.road), self.aside == 0
            for hand in (-1, 1):
                if roads.get((0, hand)):
                    fork = self.middle[0] + 8 + (self.y - self.way) * hand // 4
                    line |= (self.x == fork) & ((self.y - self.way) * hand > 0)
            self.paint(line & ~self.holds("water", "ford", "crag"), "road")
            self.features.append(message("generated.road"))

    def build(self, where: Mask, terrain: str, percent: int = 100) -> None:
        chosen = self.noise(terrain, 1) * 100 < percent * TOP
        self.paint(where & chosen & self.holds("grass", "scrub", "woods", "marsh"), terrain)

    def settle(self, centre: Cell) -> None:
        """Houses for the place here, and what is left of an old city or battle close by."""
        if self.place and self.place.size:
            radius = 4 + min(5, self.place.size // 400)
            self.paint(self._disc(centre, radius + 2) & self.holds("woods"), "grass")
            self.build(self._disc(centre, radius) & (self.aside > 1), "houses", 45)
            self.features.append(
                message("generated.village")
                if self.place.kind == "village"
                else message("generated.houses")
            )
        flank = self.height // 5 if self.below(2, "relics") else self.height * 4 // 5
        if (city := self._famous("city")) and city != self.place:
            corner = np.maximum(np.abs(self.x - centre[0]), np.abs(self.y - flank)) == 5
            self.build(corner & (self.aside > 3) & (self.noise("ruin", 3) < 600), "wall")
            self.build(self._disc((centre[0], flank), 3) & (self.aside > 1), "houses", 30)
            self.features.append(message("generated.outworks", name=city.name))
        if battle := self._famous("battlefield"):
            for nth in range(3):
                self._mound(
                    (self.middle[0] + 7 * nth - 7, flank + self.below(5, "mound", nth)), 3, 6
                )
            self.features.append(message("generated.mounds", name=battle.name))

    def _famous(self, kind: Kind) -> Place | None:
        place = self.land.nearest(self.cell, (kind,))
        near = place and place.historic and distance(place.cell, self.cell) <= self.field.relics
        return place if near else None

    def lean(
        self, fronts: tuple[Cell, Cell], first: list[Cell], second: list[Cell], climb: int
    ) -> None:
        """Slopes the ground between two armies, if hillocks have undone what the map gave one.

        The second stood `climb` metres higher on the map. Their posts go by the compass.
        """
        (x, y), (far_x, far_y), sign = *fronts, 1 if climb > 0 else -1
        span = (far_x - x) ** 2 + (far_y - y) ** 2
        ramp = np.clip((self.x - x) * (far_x - x) + (self.y - y) * (far_y - y), 0, span)

        def lead(layer: Ints) -> int:
            turned = np.rot90(layer, -self.turns)
            low, high = (sum(turned.item(y, x) for x, y in c) // len(c) for c in (first, second))
            return int(high - low)

        if climb and first and second and (gain := lead(ramp)) > 0:
            slope = min(self.field.steepest, abs(climb) * self.field.tilt * 10 // CELL)
            level = max(2, int(np.ptp(self.metres)) // len(LEVELS) + 1)
            lack = max(level, slope * isqrt(span) // 100) - sign * lead(self.metres)
            self.metres += sign * max(0, lack) * ramp // gain

    def as_text(self) -> tuple[str, str, int]:
        """The ground and the heights, turned to the compass, and the metres to a level."""
        metres = self.metres - self.metres.min()
        rise = max(2, int(metres.max()) // len(LEVELS) + 1)
        levels = np.frombuffer(LEVELS.encode(), np.uint8)[metres // rise]
        ground, height = (
            "\n".join(row.tobytes().decode() for row in np.rot90(layer, -self.turns))
            for layer in (self.ground, levels)
        )
        return ground, height, rise

    def on_compass(self, cell: Cell) -> Cell:
        (x, y), width, height = cell, self.width, self.height
        for _ in range(self.turns):
            x, y, width, height = height - 1 - y, x, height, width
        return x, y
