"""A courier's way. It is sought among the map's links, which is far quicker than cell by cell."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.grid import Cell, distance, straight_line
from ...maps.campaign_map import CampaignMap
from ...maps.pathfinding import FAR

Way = tuple[Cell, ...]
_ACROSS_COUNTRY = 4  # cells, within which he does not look for a road
_DETOUR = 2  # times the straight line, beyond which he leaves the road


class _Network(NamedTuple):
    links: dict[Cell, list[Way]]  # from each place, without it
    ends: dict[Cell, list[Way]]  # from each cell of a road to the places at its ends, likewise
    cells: NDArray[np.int32]


@lru_cache(2)
def _network(land: CampaignMap) -> _Network:
    links: dict[Cell, list[Way]] = {}
    ends: dict[Cell, list[Way]] = {}
    for link in land.links:
        for cells in (link.cells, link.cells[::-1]):
            links.setdefault(cells[0], []).append(cells[1:])
            for nth, cell in enumerate(cells):
                ends.setdefault(cell, []).append(cells[nth + 1 :])
    return _Network(links, ends, np.array(sorted(ends), np.int32))


@lru_cache(2048)
def _nearest_road(land: CampaignMap, cell: Cell) -> Cell:
    network = _network(land)
    if cell in network.ends:
        return cell
    nth = int(((network.cells - cell) ** 2).sum(1).argmin())
    return network.cells.item(nth, 0), network.cells.item(nth, 1)


@lru_cache(1024)
def _by_road(land: CampaignMap, start: Cell, goal: Cell) -> Way:
    """Between two cells of road, without the first. Empty if no road joins them."""
    network = _network(land)
    last = {way[-1] if way else goal: (goal, *way)[-2::-1] for way in network.ends[goal]}
    frontier: list[tuple[int, int, Way, Cell]] = []
    for way in network.ends[start]:
        if goal in way:
            return way[: way.index(goal) + 1]
        heappush(frontier, (len(way), len(way), way, start))
    came: dict[Cell, tuple[Cell, Way]] = {}
    best, gate = FAR, start
    while frontier and frontier[0][0] < best:
        _, steps, way, before = heappop(frontier)
        here = way[-1] if way else start
        if here in came:
            continue
        came[here] = before, way
        if here in last and steps + len(last[here]) < best:
            best, gate = steps + len(last[here]), here
        for onward in network.links.get(here, ()):
            if onward and onward[-1] not in came:
                end, total = onward[-1], steps + len(onward)
                hope = max(abs(end[0] - goal[0]), abs(end[1] - goal[1]))
                heappush(frontier, (total + hope, total, onward, here))
    if best == FAR:
        return ()
    found = last[gate]
    while gate != start:
        gate, way = came[gate]
        found = way + found
    return found


def courier_way(land: CampaignMap, start: Cell, goal: Cell) -> Way:
    """Without the start."""
    gap = distance(start, goal)
    if gap > _ACROSS_COUNTRY and land.links:
        on, off = _nearest_road(land, start), _nearest_road(land, goal)
        road = _by_road(land, on, off) if on != off else ()
        if road and distance(start, on) + len(road) + distance(off, goal) <= _DETOUR * gap:
            return (*straight_line(start, on), *road, *straight_line(off, goal))
    return tuple(straight_line(start, goal))
