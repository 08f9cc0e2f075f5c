"""Where roads are pinched: passes over ridges, gates in defiles, and fords."""

from math import hypot

import numpy as np
from scipy import ndimage
from scipy.signal import find_peaks

from ...base.grid import Cell
from ...rules.map_generation import PassRules
from ..campaign_map import GREAT_RIVER, LAKE, NOWHERE, PLAIN, RIVER, ROAD, SEA, Kind, Place
from .cols import Col
from .draft import KM, MapDraft, Mask, Spacing, cells_in, indexed, middle, nearest_in
from .names import Namer

_FORDS_APART = 12  # km


def mark_passes(
    rules: PassRules, draft: MapDraft, ways: list[list[Cell]], cols: list[Col], namer: Namer
) -> None:
    taken = {place.cell for place in draft.places}
    given = [place.cell for place in draft.places if place.kind == "pass"]
    passes, gates = Spacing(rules.spacing, given), Spacing(rules.gate_spacing, given)
    summits: list[tuple[float, Cell]] = []
    narrows: list[tuple[float, Cell]] = []
    for way in ways:
        profile = draft.floor[indexed(way)] * draft.blur
        tops, found = find_peaks(profile, prominence=rules.climb)
        summits += [(-climb, way[n]) for n, climb in zip(tops, found["prominences"], strict=True)]
        for n, (x, y) in enumerate(way[2:-2], 2):
            if draft.road[y, x] >= ROAD and draft.water[y, x] != GREAT_RIVER:
                if (walls := _walls(rules, draft, way[n - 2], (x, y), way[n + 2])) >= rules.walls:
                    narrows.append((-walls * int(draft.road[y, x]), (x, y)))
    roads = draft.road > 0
    crossed = [cell for col in cols if (cell := nearest_in(roads, middle(col.cell), 1))]
    crossed = [cell for cell in dict.fromkeys(crossed) if passes.free(cell)]  # already well apart
    for x, y in crossed + [(x, y) for _, (x, y) in sorted(summits) if draft.ground[y, x] != PLAIN]:
        if (x, y) not in taken and ((x, y) in crossed or passes.free((x, y))):
            for each in passes.take, gates.take, taken.add:
                each((x, y))
            _mark(draft, (x, y), "pass", namer.feature((x, y), "pass"))
    for _, cell in sorted(narrows):
        if cell not in taken and gates.claim(cell):
            _mark(draft, cell, "pass", namer.feature(cell, "gate"))


def _walls(rules: PassRules, draft: MapDraft, before: Cell, cell: Cell, after: Cell) -> float:
    """Metres that the lower side of the road is walled in by, counting near walls for more."""
    run, drop = after[0] - before[0], after[1] - before[1]
    length, reach = hypot(run, drop) or 1, rules.walls_within // KM
    level, sides, wet = draft.floor.item(cell[1], cell[0]), [], 0
    for hand in (1, -1):
        wall = 0.0
        for out in range(1, reach + 1):
            x = cell[0] - round(hand * out * drop / length)
            y = cell[1] + round(hand * out * run / length)
            if not draft.holds((x, y)):
                break
            if draft.water.item(y, x) == GREAT_RIVER or draft.ground.item(y, x) in (SEA, LAKE):
                wall, wet = np.inf, wet + 1
                break
            rise = (draft.metres.item(y, x) - level) * draft.blur
            wall = max(wall, rise * (2 * reach + 1 - out) / (2 * reach))
        sides.append(wall)
    return 0 if wet == 2 else min(sides)


def mark_fords(draft: MapDraft, ways: list[list[Cell]], namer: Namer) -> None:
    """Where a road goes over a river."""
    banks = []
    for way in ways:
        water = draft.water[indexed(way)].tolist()
        banks += [way[n] for n in range(1, len(way)) if water[n - 1] < water[n] >= RIVER]
    _ford(draft, banks, namer)


def crossings(draft: MapDraft) -> Mask:
    return np.asarray((draft.road > 0) & (draft.water >= RIVER) & draft.firm)


def mark_new_fords(draft: MapDraft, new: Mask, namer: Namer) -> None:
    """One for each stretch of the crossings that an edit has made."""
    stretch, _ = ndimage.label(new, np.ones((3, 3)))
    _ford(draft, list({stretch[y, x]: (x, y) for x, y in cells_in(new)}.values()), namer)


def _ford(draft: MapDraft, cells: list[Cell], namer: Namer) -> None:
    """Unless a town or a known ford is there already."""
    apart = Spacing(_FORDS_APART, (p.cell for p in draft.places if p.kind == "ford"))
    towns = Spacing(2 * KM, (place.cell for place in draft.places))
    for cell in cells:
        if towns.free(cell) and apart.claim(cell):
            _mark(draft, cell, "ford", namer.feature(cell, "ford"))


def _mark(draft: MapDraft, cell: Cell, kind: Kind, name: tuple[str, str]) -> None:
    draft.places.append(Place(*name, kind, cell, 0, NOWHERE))
