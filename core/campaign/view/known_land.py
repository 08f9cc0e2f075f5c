"""The map as far as a lord has seen it, or been told of it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...base.grid import Cell
from ...maps.campaign_map import NOWHERE, UNCHARTED, CampaignMap
from ..formulas.territory import within
from .view import CampaignView


def is_charted(view: CampaignView, cell: Cell) -> bool:
    charted, district = view.staff.charted, view.land.region.item(cell[1], cell[0])
    return charted is None or district == NOWHERE or district in charted or bool(view.outcome)


def known_land(view: CampaignView) -> CampaignMap:
    charted = view.staff.charted
    return view.land if charted is None or view.outcome else _cut_to(view.land, tuple(charted))


@lru_cache(2)
def _cut_to(land: CampaignMap, districts: tuple[int, ...]) -> CampaignMap:
    known = np.isin(land.region, (*districts, NOWHERE))
    if known.all():
        return land

    # Heights are kept a little beyond, or the edge would be shaded as a cliff.
    rim = np.logical_or.reduce([np.roll(known, step, (0, 1)) for step in within((0, 0), 2)])

    def shows(cell: Cell) -> bool:
        return bool(known[cell[1], cell[0]])

    kept = {
        old: new for new, old in enumerate(n for n, p in enumerate(land.places) if shows(p.cell))
    }
    return replace(
        land,
        metres=np.where(rim, land.metres, 0).astype(np.int16),
        ground=np.where(known, land.ground, UNCHARTED).astype(np.uint8),
        water=land.water * known,
        road=land.road * known,
        region=np.where(known, land.region, NOWHERE).astype(np.int16),
        places=[land.places[old] for old in kept],
        regions=[each._replace(seat=kept.get(each.seat, 0)) for each in land.regions],
        links=[
            link._replace(a=kept[link.a], b=kept[link.b])
            for link in land.links
            if link.a in kept and link.b in kept
        ],
        labels=[each for each in land.labels if shows(each.cell)],
        aliases=[each for each in land.aliases if shows(each.cell)],
    )
