"""Who commands a piece of ground, and so who gets its water and its roads.

The referee asks with the armies that are there, and a commander with those that he knows of.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from ...base.grid import Cell, around, distance
from ...maps.campaign_map import LAKE, PLAIN, RIVER, TRACK, CampaignMap
from ...maps.marching import step_effort
from ...maps.projection import CELL
from ...rules.ruleset import Rules
from .forces import Army, Holding
from .logistics import appetite, is_gateway, mouths, road_between, room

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
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in _disc(reach)]


@lru_cache(32)
def _disc(reach: int) -> list[Cell]:
    square = [(dx, dy) for dy in range(-reach, reach + 1) for dx in range(-reach, reach + 1)]
    near = [step for step in square if distance((0, 0), step) <= reach]
    return sorted(near, key=lambda step: step[0] ** 2 + step[1] ** 2)


def stoppers(rules: Rules, cell: Cell, men: int, foes: Iterable[Presence]) -> list[Presence]:
    """The enemies beside a cell who are many enough to halt an army of this size."""
    zone = rules.campaign.pace.zone
    return [foe for foe in foes if distance(foe.cell, cell) <= 1 and foe.men * zone >= men > 0]


def is_ringed(rules: Rules, cell: Cell, men: int, foes: Iterable[Presence]) -> bool:
    """Whether enemies stand by every way out, so that only a battle can open one."""
    ring = stoppers(rules, cell, men, foes)
    return all(any(distance(way, foe.cell) <= 1 for foe in ring) for way in around(cell))


def flow(rules: Rules, land: CampaignMap, cell: Cell) -> int:
    """Men and beasts that the cell can water."""
    water, (x, y) = rules.campaign.water, cell
    ground = land.ground.item(y, x)
    found = water.flows[RIVER if ground == LAKE else land.water.item(y, x)]
    if is_gateway(land, cell):
        found = max(found, water.wells)
    return max(found, water.plain) if ground == PLAIN else found


@lru_cache(4096)
def springs(rules: Rules, land: CampaignMap, cell: Cell) -> tuple[tuple[int, Cell], ...]:
    """The water within reach of a camp: the best first, and then the nearest."""
    near = [each for each in within(cell, rules.campaign.water.reach) if land.holds(each)]
    found = [(flow(rules, land, each), each) for each in near]
    return tuple(sorted(found, key=lambda spring: -spring[0]))


def own_springs(force: Army, hold: Holding | None) -> tuple[Cell, ...]:
    """Those that no map shows: what its officers have found, and the wells inside its walls."""
    return (*force.springs, hold.cell) if hold and hold.walls else force.springs


def watering(
    rules: Rules,
    land: CampaignMap,
    cell: Cell,
    men: int,
    foes: Sequence[Presence],
    hidden: Sequence[Cell] = (),
) -> tuple[int, Cell]:
    """The best water that an army here can get at. Its own cell can never be denied to it."""
    foes = [foe for foe in foes if foe.men * rules.campaign.pace.zone >= men]
    found, water = springs(rules, land, cell), rules.campaign.water
    if near := [(water.flows[1], each) for each in hidden if distance(each, cell) <= water.reach]:
        found = tuple(sorted([*found, *near], key=lambda spring: -spring[0]))
    return next(
        (amount, spring)
        for amount, spring in found
        if all(distance(foe.cell, spring) > distance(cell, spring) for foe in foes)
        or spring == cell
    )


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
    rules: Rules, cell: Cell, guards: Sequence[Presence], foes: Iterable[Presence]
) -> Presence | None:
    """The enemy who commands this cell: within reach, and nearer than any guard to match him."""
    lines = rules.campaign.lines
    for foe in foes:
        if is_remnant(rules, foe.men):
            continue
        if (gap := distance(foe.cell, cell)) <= lines.reach and not any(
            distance(guard.cell, cell) <= gap and guard.men * lines.guard >= foe.men
            for guard in guards
        ):
            return foe
    return None


def break_in(
    rules: Rules,
    line: SupplyLine,
    side: str,
    men: int,
    holds: Mapping[Cell, Holding],
    guards: Sequence[Presence],
    foes: Sequence[Presence],
) -> Cell | None:
    """The nearest cell to an army at which its carts are stopped; its own, if it is shut in."""
    start, end = line.cells[0], line.cells[-1]
    here, store = holds.get(start), holds[end]
    besieged = here is not None and here.side == side and here.besieged
    if besieged or (len(foes) > 1 and is_ringed(rules, start, men, foes)):
        return start
    for cell in line.cells[1:]:
        hold = holds.get(cell)
        if hold and hold.bars(side):
            return cell
        # A store's own walls keep it, until it is besieged.
        if foes and cell != end and cutter(rules, cell, guards, foes):
            return cell
    return end if store.side != side or store.besieged else None


def commanded(rules: Rules, guards: Sequence[Presence], foes: Iterable[Presence]) -> set[Cell]:
    """Every cell that has a cutter."""
    reach = rules.campaign.lines.reach
    cells: set[Cell] = set()
    for foe in foes:
        near = [guard for guard in guards if distance(guard.cell, foe.cell) <= 2 * reach]
        cells.update(cell for cell in within(foe.cell, reach) if cutter(rules, cell, near, (foe,)))
    return cells


def line_reach(rules: Rules) -> int:
    """In cells, as the crow flies: no line can be longer."""
    effort = rules.campaign.lines.days * rules.marching.day
    return effort * 100 // (CELL * rules.marching.least_rate)


@lru_cache(2048)
def find_line(
    rules: Rules, land: CampaignMap, start: Cell, stores: tuple[Cell, ...], blocked: frozenset[Cell]
) -> SupplyLine | None:
    """To the store that is easiest to reach. Carts keep to roads, but for a stretch at each end."""
    lines, marching = rules.campaign.lines, rules.marching
    limit, least = lines.days * marching.day, CELL * marching.least_rate // 100
    ends = {cell for end in (start, *stores) for cell in within(end, lines.stretch)}
    roads = _roads(land)
    spent, before = {start: 0}, {start: start}
    frontier = [(0, 0, start)]
    while frontier:
        _, effort, cell = heappop(frontier)
        if cell in stores:
            return _traced(land, cell, before, effort)
        if effort > spent[cell]:
            continue
        for step in around(cell):
            if (step not in roads and step not in ends) or step in blocked:
                continue
            cost = step_effort(marching, land, cell, step)
            if cost and (total := effort + cost) < spent.get(step, limit + 1):
                hope = total + least * min([distance(step, store) for store in stores])
                if hope <= limit:
                    spent[step], before[step] = total, cell
                    heappush(frontier, (hope, total, step))
    return None


@lru_cache(4)
def _roads(land: CampaignMap) -> frozenset[Cell]:
    y, x = land.road.nonzero()
    return frozenset(zip(x.tolist(), y.tolist(), strict=True))


def _traced(land: CampaignMap, cell: Cell, before: dict[Cell, Cell], effort: int) -> SupplyLine:
    cells = [cell]
    while before[cells[-1]] != cells[-1]:
        cells.append(before[cells[-1]])
    classes = [road_between(land, each, before[each]) for each in cells[:-1]]
    return SupplyLine(tuple(cells[::-1]), effort, min(filter(None, classes), default=TRACK))


def arriving(rules: Rules, line: SupplyLine) -> int:
    """The percent of the grain sent that the carters have not eaten."""
    return max(1, 100 - rules.campaign.lines.waste * line.effort // rules.marching.day)


def to_send(rules: Rules, line: SupplyLine, grain: int) -> int:
    """What must leave the store for this much to arrive."""
    return -(-grain * 100 // arriving(rules, line))


def grain_wanted(rules: Rules, force: Army, here: Holding | None) -> int:
    """An army that stands in a depot draws for that too, and so grain comes forward by stages."""
    wanted = appetite(rules, force) + room(rules, force) - force.grain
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
