"""Cities and towns from the lists of places; villages from water and flat land."""

from math import floor

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ...base.grid import Cell
from ...rules.map_generation import SettlementRules
from ..campaign_map import HILLS, LAKE, MOUNTAIN, NOWHERE, PLAIN, RIVER, Kind, Place
from ..noise import speckle
from .draft import KM, KnownPlace, MapDraft, Spacing, Spot, cells_in, nearest_in
from .names import Namer

_ASTRAY = 3  # cells that a listed place may be moved, to stand on land or at its river


def farmed(rules: SettlementRules, draft: MapDraft) -> NDArray[np.int64]:
    """The households that the flat land around each cell would feed."""
    reach = rules.fields // KM
    y, x = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    fed = rules.households[0] * (draft.ground == PLAIN) + rules.households[1] * (
        draft.ground == HILLS
    )
    disc = (x * x + y * y <= reach * reach).astype(int)
    return np.asarray(ndimage.convolve(fed, disc, mode="nearest"))


def households(rules: SettlementRules, kind: Kind, fed: int) -> int:
    base, times = {"city": rules.city, "town": rules.town, "village": (0, 1)}.get(kind, (0, 0))
    return base + times * max(fed, rules.least)


def footing(draft: MapDraft, kind: Kind, spot: Spot) -> Cell | None:
    """The cell for a place that is given by its position."""
    at_river = nearest_in(draft.water >= RIVER, spot, _ASTRAY) if kind == "ford" else None
    return at_river or nearest_in(draft.habitable, spot, _ASTRAY)


def found_sites(rules: SettlementRules, draft: MapDraft, sites: list[KnownPlace]) -> None:
    fed = farmed(rules, draft)
    for site in sites:
        if cell := footing(draft, site.kind, site.spot):
            size = households(rules, site.kind, int(fed[cell[1], cell[0]]))
            draft.places.append(Place(site.name, site.native, site.kind, cell, size, NOWHERE, True))


def found_towns(
    rules: SettlementRules, draft: MapDraft, known: list[KnownPlace], namer: Namer
) -> None:
    """The largest of today's places, well apart; and where none is listed, the best land."""
    fed, habitable = farmed(rules, draft), draft.habitable
    towns = Spacing(
        rules.town_spacing, (p.cell for p in draft.places if p.kind in ("city", "town"))
    )
    clear = Spacing(rules.village_spacing, (place.cell for place in draft.places))
    # Today's great cities were not the period's.
    cities = None if any(p.kind == "city" for p in draft.places) else Spacing(rules.city_spacing)

    def land_at(spot: Spot) -> int:
        return int(fed[floor(spot[1]), floor(spot[0])])

    rivals = Spacing(rules.city_spacing * 0.55)  # a town near a greater one is no city

    def found(cell: Cell, name: tuple[str, str]) -> None:
        kind: Kind = "city" if cities and rivals.free(cell) and cities.claim(cell) else "town"
        rivals.take(cell)
        towns.take(cell)
        size = households(rules, kind, land_at(cell))
        draft.places.append(Place(*name, kind, cell, size, NOWHERE))

    listed = [each for each in known if not each.crossing]
    for each in sorted(listed, key=lambda each: (-each.people, -land_at(each.spot), each.name)):
        cell = floor(each.spot[0]), floor(each.spot[1])
        if (each.people or land_at(cell) >= rules.least) and towns.free(cell) and clear.free(cell):
            if stand := nearest_in(habitable, each.spot, 1):
                found(stand, namer.listed(each, stand))
    wide = Spacing(rules.town_spacing * 1.3, (place.cell for place in draft.places))
    for cell in _sites(rules, draft, fed):
        if wide.claim(cell):
            found(cell, namer.settlement(cell, "town"))
    if not any(place.kind in ("city", "town") for place in draft.places) and habitable.any():
        cell = min(cells_in(habitable), key=lambda c: (-land_at(c), draft.metres[c[1], c[0]]))
        found(cell, namer.settlement(cell, "town"))


def found_villages(rules: SettlementRules, draft: MapDraft, namer: Namer) -> None:
    fed = farmed(rules, draft)
    apart = Spacing(rules.village_spacing, (p.cell for p in draft.places if p.size))
    taken = {place.cell for place in draft.places}
    for cell in _sites(rules, draft, fed):
        if cell not in taken and apart.claim(cell):
            name, size = namer.settlement(cell, "village"), int(fed[cell[1], cell[0]])
            draft.places.append(Place(*name, "village", cell, size, NOWHERE))


def _sites(rules: SettlementRules, draft: MapDraft, fed: NDArray[np.int64]) -> list[Cell]:
    """Cells with fresh water and fields enough, the best first."""
    open_water = (draft.ground == LAKE) | (draft.water >= RIVER)
    watered = (draft.water > 0) | ndimage.binary_dilation(open_water)
    fit = watered & draft.habitable & (fed >= rules.least)
    fit &= np.isin(draft.ground, (PLAIN, HILLS, MOUNTAIN))
    luck = speckle(0, "villages", draft.frame.width, draft.frame.height)
    cells = cells_in(fit)
    return [cells[n] for n in np.lexsort((luck[fit], draft.road[fit] == 0, -(fed[fit] // 20)))]
