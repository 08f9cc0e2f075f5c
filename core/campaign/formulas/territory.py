"""Who commands a piece of ground, and so who gets its water and its roads.

The referee asks with the armies that are there, and a commander with those that he knows of.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.grid import STEPS, Cell, around, distance
from ...maps.campaign_map import LAKE, PLAIN, RIVER, STREAM, TRACK, CampaignMap
from ...maps.marching import step_efforts
from ...maps.pathfinding import FAR
from ...maps.projection import CELL
from ...rules.ruleset import Rules
from .forces import Army, Holding
from .logistics import appetite, is_gateway, mouths, to_carry

_SPRING = 3  # armies that draw within the same square of this many cells share one source


class Presence(NamedTuple):
    id: int
    cell: Cell
    men: int


class SupplyLine(NamedTuple):
    """A supply line, from the army to its store."""

    cells: tuple[Cell, ...]
    effort: int
    road: int  # its worst, apart from the stretches at its ends


def within(cell: Cell, reach: int) -> list[Cell]:
    """Nearest first."""
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in _disc(reach)]


@lru_cache(32)
def _disc(reach: int) -> list[Cell]:
    square = [(dx, dy) for dy in range(-reach, reach + 1) for dx in range(-reach, reach + 1)]
    near = [step for step in square if distance((0, 0), step) <= reach]
    return sorted(near, key=lambda step: step[0] ** 2 + step[1] ** 2)


def stoppers(rules: Rules, cell: Cell, men: int, foes: list[Presence]) -> list[Presence]:
    """The enemies beside a cell who are many enough to halt an army of this size."""
    zone = rules.campaign.pace.zone
    return [foe for foe in foes if distance(foe.cell, cell) <= 1 and foe.men * zone >= men > 0]


def is_ringed(rules: Rules, cell: Cell, men: int, foes: list[Presence]) -> bool:
    """Whether enemies stand by every way out, so that only a battle can open one."""
    ring = stoppers(rules, cell, men, foes)
    return all(any(distance(way, foe.cell) <= 1 for foe in ring) for way in around(cell))


@lru_cache(2)
def _flows(rules: Rules, land: CampaignMap) -> NDArray[np.int32]:
    water = rules.campaign.water
    found = np.array(water.flows, np.int32)[land.water]
    found[land.ground == LAKE] = water.flows[RIVER]
    np.maximum(found, water.plain, out=found, where=land.ground == PLAIN)
    for x, y in [place.cell for place in land.places if is_gateway(land, place.cell)]:
        found[y, x] = max(found.item(y, x), water.wells)
    return found


def flow(rules: Rules, land: CampaignMap, cell: Cell) -> int:
    """Men and beasts that the cell can water."""
    return _flows(rules, land).item(cell[1], cell[0])


@lru_cache(1024)
def springs(rules: Rules, land: CampaignMap, cell: Cell) -> tuple[tuple[int, Cell], ...]:
    """The water within reach of a camp: the best first, and then the nearest."""
    flows, width, height = _flows(rules, land), land.width, land.height
    found = [
        (flows.item(y, x), (x, y))
        for x, y in within(cell, rules.campaign.water.reach)
        if 0 <= x < width and 0 <= y < height
    ]
    found.sort(key=itemgetter(0), reverse=True)
    return tuple(found)


@lru_cache(2)
def well_watered(rules: Rules, land: CampaignMap) -> NDArray[np.bool_]:
    """[y, x]: whether a camp there has as much as a stream within reach."""
    water = rules.campaign.water
    streams = np.pad(_flows(rules, land) >= water.flows[STREAM], water.reach)
    found = np.zeros((land.height, land.width), np.bool_)
    for x, y in within((water.reach, water.reach), water.reach):
        found |= streams[y : y + land.height, x : x + land.width]
    return found


def own_springs(force: Army, hold: Holding | None) -> tuple[Cell, ...]:
    """Those that no map shows: what its officers have found, and the wells inside its walls."""
    return (*force.springs, hold.cell) if hold and hold.walls else force.springs


def watering(
    rules: Rules,
    land: CampaignMap,
    cell: Cell,
    men: int,
    foes: list[Presence],
    hidden: Sequence[Cell] = (),
) -> tuple[int, Cell]:
    """The best water that an army here can get at. Its own cell can never be denied to it."""
    found, water = springs(rules, land, cell), rules.campaign.water
    if hidden:
        near = [(water.flows[1], each) for each in hidden if distance(each, cell) <= water.reach]
        found = tuple(sorted([*found, *near], key=itemgetter(0), reverse=True))
    if not foes:
        return found[0]
    rivals = [foe.cell for foe in foes if foe.men * rules.campaign.pace.zone >= men]
    for each in found:
        spring = each[1]
        gap = distance(cell, spring)
        for rival in rivals:
            if gap and distance(rival, spring) <= gap:
                break
        else:
            break
    return each


def drink(rules: Rules, force: Army, flow: int) -> int:
    """From this much water, and then its skins. Returns the percent of a day's that it lacked."""
    have = force.water + flow * 100 // mouths(rules, force)
    force.water = max(0, min(rules.campaign.water.skins, have - 100))
    return max(0, 100 - have)


def source_of(spring: Cell) -> Cell:
    return spring[0] // _SPRING, spring[1] // _SPRING


def is_remnant(rules: Rules, men: int) -> bool:
    return men * 2 < rules.stacking.squad


def cutter(
    rules: Rules, cell: Cell, guards: list[Presence], foes: list[Presence]
) -> Presence | None:
    """The enemy who commands this cell: within reach, and nearer than any guard to match him."""
    lines = rules.campaign.lines
    for foe in foes:
        gap = distance(foe.cell, cell)
        if gap <= lines.reach and not is_remnant(rules, foe.men):
            for guard in guards:
                if guard.men * lines.guard >= foe.men and distance(guard.cell, cell) <= gap:
                    break
            else:
                return foe
    return None


def by_the_way(rules: Rules, cells: Sequence[Cell], foes: list[Presence]) -> list[Presence]:
    """Those who may be within reach of a way, each of whose cells is beside the last."""
    reach, found = rules.campaign.lines.reach, list[Presence]()
    for foe in foes:
        x, y = foe.cell
        nth = 0
        while nth < len(cells):
            # No cell is in reach until the way has had steps enough to close this gap.
            gap = max(abs(cells[nth][0] - x), abs(cells[nth][1] - y)) - reach
            if gap <= 0:
                found.append(foe)
                break
            nth += gap
    return found


def break_in(
    rules: Rules,
    line: SupplyLine,
    side: str,
    men: int,
    holds: Mapping[Cell, Holding],
    guards: list[Presence],
    foes: list[Presence],
) -> Cell | None:
    """The nearest cell to an army at which its carts are stopped; its own, if it is shut in."""
    start, end = line.cells[0], line.cells[-1]
    here, store = holds.get(start), holds[end]
    besieged = here is not None and here.side == side and here.besieged
    if besieged or (len(foes) > 1 and is_ringed(rules, start, men, foes)):
        return start
    foes = by_the_way(rules, line.cells, foes)
    for cell in line.cells[1:]:
        hold = holds.get(cell)
        if hold and hold.bars(side):
            return cell
        # A store's own walls keep it, until it is besieged.
        if foes and cell != end and cutter(rules, cell, guards, foes):
            return cell
    return end if store.side != side or store.besieged else None


def commanded(rules: Rules, guards: list[Presence], foes: list[Presence]) -> set[Cell]:
    """Every cell that has a cutter."""
    lines = rules.campaign.lines
    cells: set[Cell] = set()
    for foe in foes:
        near = [guard for guard in guards if distance(guard.cell, foe.cell) <= 2 * lines.reach]
        cells |= _commanded_by(rules, foe, tuple(near))
    return cells


@lru_cache(64)
def _commanded_by(rules: Rules, foe: Presence, guards: tuple[Presence, ...]) -> set[Cell]:
    cells, near, foes = within(foe.cell, rules.campaign.lines.reach), list(guards), [foe]
    return {cell for cell in cells if cutter(rules, cell, near, foes)}


@lru_cache(8)
def line_reach(rules: Rules) -> int:
    """In cells, as the crow flies: no line can be longer."""
    effort = rules.campaign.lines.days * rules.marching.day
    return effort * 100 // (CELL * rules.marching.least_rate)


@lru_cache(512)
def find_line(
    rules: Rules, land: CampaignMap, start: Cell, stores: tuple[Cell, ...], blocked: frozenset[Cell]
) -> SupplyLine | None:
    """To the store that is easiest to reach. Carts keep to roads, but for a stretch at each end."""
    lines, marching = rules.campaign.lines, rules.marching
    limit, least = lines.days * marching.day, CELL * marching.least_rate // 100
    # Cells go by their numbers, row by row, since this loop is much of a campaign's time.
    width, size = land.width, land.width * land.height
    roads, efforts = land.road.ravel().data, step_efforts(marching, land).ravel().data
    steps = [(dy * width + dx, n * size) for n, (dx, dy) in enumerate(STEPS)]
    ends = _stretch(width, start, lines.stretch).union(
        *[_stretch(width, store, lines.stretch) for store in stores]
    )
    spent, before = {start[1] * width + start[0]: 0}, {start: start}
    frontier = [(0, 0, start)]
    while frontier:
        _, effort, cell = heappop(frontier)
        if cell in stores:
            return _traced(land, cell, before, effort)
        here = cell[1] * width + cell[0]
        if effort > spent[here]:
            continue
        for offset, layer in steps:
            there = here + offset
            if not (0 <= there < size and (roads[there] or there in ends)):
                continue
            total = effort + efforts[layer + there]
            if not effort < total < spent.get(there, limit + 1):
                continue
            step = there % width, there // width
            if step not in blocked and (hope := total + least * _gap(step, stores)) <= limit:
                spent[there], before[step] = total, cell
                heappush(frontier, (hope, total, step))
    return None


@lru_cache(128)
def _stretch(width: int, end: Cell, reach: int) -> frozenset[int]:
    return frozenset([y * width + x for x, y in within(end, reach) if 0 <= x < width])


def _gap(cell: Cell, stores: tuple[Cell, ...]) -> int:
    least = FAR
    for store in stores:
        if (gap := distance(cell, store)) < least:
            least = gap
    return least


def _traced(land: CampaignMap, cell: Cell, before: dict[Cell, Cell], effort: int) -> SupplyLine:
    cells = [cell]
    while before[cell] != cell:
        cells.append(cell := before[cell])
    roads = [land.road.item(y, x) for x, y in cells]
    worst = min(filter(None, map(min, roads, roads[1:])), default=TRACK)
    return SupplyLine(tuple(cells[::-1]), effort, worst)


def arriving(rules: Rules, line: SupplyLine) -> int:
    """The percent of the grain sent that the carters have not eaten."""
    return max(1, 100 - rules.campaign.lines.waste * line.effort // rules.marching.day)


def to_send(rules: Rules, line: SupplyLine, grain: int) -> int:
    """What must leave the store for this much to arrive."""
    return -(-grain * 100 // arriving(rules, line))


def grain_wanted(rules: Rules, force: Army, here: Holding | None) -> int:
    """An army that stands in a depot draws for that too, and so grain comes forward by stages."""
    wanted = appetite(rules, force) + to_carry(rules, force) - force.grain
    if here and here.kind == "depot":
        wanted = max(wanted, rules.campaign.lines.stock - here.grain)
    return max(0, wanted)


def cartload(
    rules: Rules, line: SupplyLine, wanted: int, stock: int, sent: int = 0
) -> tuple[int, int]:
    """The grain that leaves a store that has `sent` some today already, and that which arrives."""
    leaving = max(0, min(stock, carriage(rules, line) - sent, to_send(rules, line, wanted)))
    return leaving, leaving * arriving(rules, line) // 100


def carriage(rules: Rules, line: SupplyLine) -> int:
    """The most grain that the line can take from its store in a day."""
    return rules.campaign.lines.roads[line.road - 1]
