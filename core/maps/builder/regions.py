"""The finished map: links read off the roads, and regions around their seats."""

from collections import defaultdict
from itertools import pairwise
from typing import TypeVar

import numpy as np
from scipy import ndimage

from ...base.grid import Cell
from ...rules.ruleset import Rules
from ..campaign_map import KINDS, NOWHERE, CampaignMap, Label, Link, Place, Region
from ..marching import step_efforts
from .draft import MapDraft, Spacing, indexed
from .network import Catchments, along, journeys

Named = TypeVar("Named", Place, Label)


def finish(rules: Rules, draft: MapDraft, title: str, credits: str) -> CampaignMap:
    firm = draft.firm
    draft.road[~firm] = draft.water[~firm] = 0
    standing = [_printable(place) for place in draft.places if firm[place.cell[1], place.cell[0]]]
    places = sorted(standing, key=lambda p: (KINDS.index(p.kind), not p.historic))
    efforts = step_efforts(rules.marching, draft.land())
    seats = _seats(rules, draft, places)
    region = Catchments(efforts, [places[seat].cell for seat in seats]).owner.astype(np.int16)
    places = [p._replace(region=int(region[p.cell[1], p.cell[0]])) for p in places]

    stops = [n for n, place in enumerate(places) if place.kind != "village"]
    shares = Catchments(along(efforts, draft.road > 0), [places[n].cell for n in stops])
    links, edges = [], []
    for meeting in shares.meetings():
        way = shares.way(meeting)
        size = int(np.sort(draft.road[indexed(way)])[len(way) // 4])
        links.append(Link(stops[meeting.a], stops[meeting.b], size, tuple(way)))
        edges.append((meeting.effort, stops[meeting.a], stops[meeting.b]))
    sizes = [place.size * (place.kind != "village") for place in places]
    traffic = journeys(sizes, edges, rules.atlas.roads.journey * 1000)

    layers = draft.metres, draft.ground, draft.water, draft.road, region
    land = CampaignMap(
        title, credits, draft.frame, *layers, places, [], links, list(map(_printable, draft.labels))
    )
    land.aliases.extend(draft.aliases)
    land.regions.extend(_regions(land, seats, traffic))
    return land


def _printable(named: Named) -> Named:
    """A patch may hold a wide space or a joiner, which a map's names may not."""
    name, native = ("".join(c if c.isprintable() else " " for c in each) for each in named[:2])
    return named._replace(name=name, native=native)


def _seats(rules: Rules, draft: MapDraft, places: list[Place]) -> list[int]:
    """Every city, and the first towns that stand well apart on the same land."""
    island, _ = ndimage.label(draft.firm, np.ones((3, 3)))
    apart: dict[int, Spacing] = defaultdict(lambda: Spacing(rules.atlas.settlements.seat_spacing))
    seats: dict[Cell, int] = {}
    for n, place in enumerate(places):
        others = apart[island[place.cell[1], place.cell[0]]]
        if place.kind == "city" or (place.kind == "town" and others.free(place.cell)):
            others.take(place.cell)
            seats.setdefault(place.cell, n)
    return list(seats.values())


def _regions(land: CampaignMap, seats: list[int], traffic: list[float]) -> list[Region]:
    households, busy = [0] * len(seats), [0.0] * len(seats)
    links: list[list[int]] = [[] for _ in seats]
    beside: list[set[int]] = [set() for _ in seats]
    for place in land.places:
        if place.region != NOWHERE:
            households[place.region] += place.size
    for n, link in enumerate(land.links):
        through = land.region[indexed(link.cells)].tolist()
        for each in {through[0], through[-1]} - {NOWHERE}:
            links[each].append(n)
        for each in set(through) - {NOWHERE}:
            busy[each] += traffic[n] * through.count(each)
        for a, b in pairwise(through):
            if a != b and NOWHERE not in (a, b):
                beside[a].add(b)
                beside[b].add(a)
    most = max(busy, default=0) or 1
    return [
        Region(
            land.places[seat].name, seat, households[n], int(np.ceil(100 * (busy[n] / most))),
            tuple(links[n]), tuple(sorted(beside[n])),
        )
        for n, seat in enumerate(seats)
    ]  # fmt: skip
