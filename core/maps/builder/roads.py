"""Roads by least cost: highways between cities, then whatever saves the towns a long way round."""

from collections import Counter, defaultdict
from heapq import heappop, heappush
from itertools import combinations, pairwise
from math import dist

import numpy as np
from numpy.typing import NDArray

from ...base.grid import STEPS, Cell
from ...rules.map_generation import RoadRules
from ..campaign_map import DESERT, GREAT_RIVER, HIGHWAY, MARSH, PLAIN, ROAD, TRACK, Place
from ..pathfinding import FAR, Steps, easiest, flood, pairs
from .cols import Col
from .draft import KM, MapDraft, Spacing, cells_in, indexed, middle, nearest_in
from .network import Catchments, Crossing, along, journeys

_DEAREST = 400_000  # for one step
_STEP = {step: n for n, step in enumerate(STEPS)}
_LONGEST_TAIL = 50  # km from a col to the road that its track joins
_POSTS_APART = 16  # km between the points of the roads that a short cut may join

Network = dict[int, list[tuple[int, int]]]  # for each stop, the cost to each neighbour


def building_costs(rules: RoadRules, draft: MapDraft) -> NDArray[np.int32]:
    """As a table of steps, the same in both directions."""
    width, height, firm = draft.frame.width, draft.frame.height, draft.firm
    padded = np.pad(draft.floor, 1, "edge")
    east, south = padded[1:-1, 2:] - padded[1:-1, :-2], padded[2:, 1:-1] - padded[:-2, 1:-1]
    rate = 1 + np.hypot(east, south) * draft.blur / (2 * KM * max(1, rules.sidelong))
    rate += np.isin(draft.ground, (MARSH, DESERT)) * rules.bad_ground / 100
    # A road keeps to the bank: each cell of a great river is a crossing.
    rate += (draft.water == GREAT_RIVER) * rules.bridges[1] / KM
    bridge = np.array([0, *rules.bridges])[draft.water] * 500
    table = np.zeros((len(STEPS), height, width), np.int32)
    for n, length, here, there in pairs(width, height):
        climb = np.abs(draft.floor[here] - draft.floor[there]) * draft.blur * 1000 / length
        cost = length * ((rate[here] + rate[there]) / 2 + (climb / rules.gradient) ** 1.3)
        cost += np.abs(bridge[here] - bridge[there])
        table[n][here] = np.minimum(cost, _DEAREST) * (firm[here] & firm[there])
    return table


class RoadBuilder:
    """Lays roads one by one. Each makes its own line cheaper, so that later ones join it."""

    def __init__(self, rules: RoadRules, draft: MapDraft) -> None:
        self.rules, self.draft = rules, draft
        self.fresh = self._first = building_costs(rules, draft)
        table = self.fresh.copy()
        for n, _, here, there in pairs(draft.frame.width, draft.frame.height):
            built = (draft.road[here] > 0) & (draft.road[there] > 0)
            table[n][here][built] = table[n][here][built] * rules.reuse // 100
        self._steps = Steps(table, rules.reuse)
        self.laid: list[list[Cell]] = []

    def survey(self, start: Cell, goal: Cell) -> list[Cell]:
        """With both ends; only the start if there is no way."""
        return [start, *easiest(self._steps, start, goal)]

    def cost(self, way: list[Cell]) -> int:
        table = self._steps.table
        return sum(
            table.item(_STEP[b[0] - a[0], b[1] - a[1]], b[1], b[0]) for a, b in pairwise(way)
        )

    def lay(self, way: list[Cell], size: int) -> None:
        at = indexed(way)
        self.draft.road[at] = np.maximum(self.draft.road[at], size)
        self.laid.append(way)
        self._ease(way)

    def _ease(self, way: list[Cell]) -> None:
        for a, b in (*pairwise(way), *pairwise(way[::-1])):
            step = _STEP[b[0] - a[0], b[1] - a[1]], b[1], b[0]
            self._steps.table[step] = int(self._first[step]) * self.rules.reuse // 100

    def _corridors(self, cities: list[Cell], stops: list[Cell]) -> list[list[Cell]]:
        """The steps that most journeys would take if there were no roads at all."""
        trodden: Counter[tuple[Cell, Cell]] = Counter()
        for city in cities:
            reach = flood(self._steps, city, None, self.rules.through // KM)
            for stop in stops:
                trodden.update(pairwise(reach.way(stop)))
        both = Counter({(a, b): n + trodden[b, a] for (a, b), n in trodden.items()})
        most = self.draft.road.size * self.rules.corridors // 500
        return [list(step) for step, _ in both.most_common(most)]

    def build_all(self, cols: list[Col]) -> None:
        # A col's own ground is counted easy from the first, to draw the roads to it.
        overs = [self._over(col) for col in cols]
        stops = list({p.cell: p for p in self.draft.places[::-1] if p.kind != "village"}.values())
        cities = [place.cell for place in stops if place.kind == "city"]
        corridors = self._corridors(cities, [place.cell for place in stops])
        for way in overs:
            self._ease(way)
        self.fresh = self._steps.table.copy()
        for way in corridors:
            self._ease(way)
        for meeting in self._needed(cities):
            way = self.survey(cities[meeting.a], cities[meeting.b])
            self.lay(self._calling(way, stops), HIGHWAY)
        needed = self._needed([place.cell for place in stops])
        edges = [(meeting.effort, meeting.a, meeting.b) for meeting in needed]
        traffic = journeys([place.size for place in stops], edges, self.rules.journey * 2000)
        busiest = sorted(range(len(needed)), key=lambda n: -traffic[n])
        for rank, n in enumerate(busiest):
            way = self.survey(stops[needed[n].a].cell, stops[needed[n].b].cell)
            self.lay(way, ROAD if rank * 100 < self.rules.busy * len(needed) else TRACK)
        # Going from neighbour to neighbour can add up to a long way round.
        for apart, a, b in sorted((dist(a, b), a, b) for a, b in combinations(cities, 2)):
            if apart * KM <= self.rules.through:
                self.lay(self.survey(a, b), ROAD)
        for col, way in zip(cols, overs, strict=True):
            self._cross(col, way)
        self._cut_corners()

    def _over(self, col: Col) -> list[Cell]:
        return self.survey(col.sides[0], col.cell) + self.survey(col.cell, col.sides[1])[1:]

    def _cross(self, col: Col, over: list[Cell]) -> None:
        """A track over a col that has no road yet, down to the nearest on either side."""
        road = self.draft.road > 0
        if nearest_in(road, middle(col.cell), 1) or len(set(over)) < len(over):
            return
        tails = []
        for end, other in (col.sides, col.sides[::-1]):
            x, y = col.cell
            ridge = [(x + dx, y + dy) for dx in range(-3, 4) for dy in range(-3, 4)]
            beyond = [cell for cell in ridge if dist(cell, other) <= dist(cell, end)]
            reach = flood(self._steps, end, None, _LONGEST_TAIL // KM, [col.cell, *beyond])
            height, width = reach.effort.shape
            there = road[reach.top : reach.top + height, reach.left : reach.left + width]
            y, x = divmod(int(np.where(there, reach.effort, FAR).argmin()), width)
            if not there[y, x] or reach.effort[y, x] == FAR:
                return
            tails.append(reach.way((x + reach.left, y + reach.top)))
        self.lay(tails[0][::-1] + over + tails[1], TRACK)

    def _cut_corners(self) -> None:
        """Joins roads that the ground brings near and the network leaves far apart.

        This finds the way over a ridge or through a gap wherever the towns happen to stand.
        """
        apart = Spacing(_POSTS_APART)
        posts = [cell for cell in cells_in(self.draft.road > 0) if apart.claim(cell)]
        roads: Network = defaultdict(list)
        for meeting in Catchments(along(self.fresh, self.draft.road > 0), posts).meetings():
            _join(roads, meeting)
        shares = Catchments(self.fresh, posts)
        for meeting in shares.meetings():
            enough = max(
                meeting.effort * self.rules.short_cut / 100,
                meeting.effort + self.rules.saving * 1000,
            )
            if not _within(roads, meeting.a, meeting.b, enough):
                _join(roads, meeting)
                self.lay(self.survey(posts[meeting.a], posts[meeting.b]), TRACK)

    def _needed(self, cells: list[Cell]) -> list[Crossing]:
        """The neighbours for whom a road of their own is much shorter than going by others."""
        shares, needed = Catchments(self.fresh, cells), []
        roads: Network = defaultdict(list)
        easy, hard = self.rules.detours
        for meeting in shares.meetings():
            hilly = float(np.mean(self.draft.ground[indexed(shares.way(meeting))] != PLAIN))
            enough = meeting.effort * (easy + (hard - easy) * hilly) / 100
            if not _within(roads, meeting.a, meeting.b, enough):
                _join(roads, meeting)
                needed.append(meeting)
        return needed

    def _calling(self, way: list[Cell], stops: list[Place]) -> list[Cell]:
        """The way, bent through the places beside it where that costs little."""
        reach = self.rules.call_within // KM
        line, spots = np.array(way), np.array([stop.cell for stop in stops])
        near = np.hypot(*(spots[:, None] - line).T).min(0) <= reach
        beside = sorted(
            (stops[n] for n in np.flatnonzero(near)), key=lambda stop: not stop.historic
        )
        called = {way[0], way[-1]}
        for stop in beside:
            if stop.cell not in way:
                at = int(np.hypot(*(np.array(way) - stop.cell).T).argmin())
                kept = [n for n, cell in enumerate(way) if cell in called]
                first = max([at - 3 * reach, 0, *(n for n in kept if n < at)])
                last = min([at + 3 * reach, len(way) - 1, *(n for n in kept if n > at)])
                bent = self.survey(way[first], stop.cell) + self.survey(stop.cell, way[last])[1:]
                # The period's own sites are known to have stood on the road.
                worth = self.rules.call_cost * 1000 * (4 if stop.historic else 1)
                if at in kept or len(set(bent)) < len(bent) or stop.cell not in bent:
                    continue
                if self.cost(bent) - self.cost(way[first : last + 1]) > worth:
                    continue
                way = way[:first] + bent + way[last + 1 :]
            called.add(stop.cell)
        return way


def _join(roads: Network, meeting: Crossing) -> None:
    roads[meeting.a].append((meeting.effort, meeting.b))
    roads[meeting.b].append((meeting.effort, meeting.a))


def _within(roads: Network, start: int, goal: int, limit: float) -> bool:
    waiting, done = [(0, start)], set()
    while waiting:
        effort, here = heappop(waiting)
        if here == goal:
            return True
        if here not in done:
            done.add(here)
            for more, there in roads[here]:
                if effort + more <= limit:
                    heappush(waiting, (effort + more, there))
    return False
