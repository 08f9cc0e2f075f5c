"""Finding and keeping a way across the ground that one knows, round what one can see."""

from functools import lru_cache

from ...base.grid import OPPOSITE, Cell, Facing, around, distance, offset, relative, towards
from ...rules.ruleset import Rules
from ..formulas.barriers import closed, corners
from ..formulas.battle_map import BattleMap
from ..formulas.condition import footprint, gap, wings_of
from ..formulas.reachability import nearest_exit
from ..formulas.resolved import resolved
from ..formulas.routes import find_route, is_open, step_cost
from ..protocol.sightings import Observation, Sighting
from .unit_mind import UnitMind

_LOOK_AHEAD = 3  # cells of the route that are checked for friends in the way
_DRIFT = 4  # cells of route left for each cell that its goal may have moved
_WIDEST_DETOUR = 24  # cells
_CROWD = 6  # friends within this many cells are routed round


@lru_cache(4096)
def zone_of(cell: Cell, facing: Facing, wings: int) -> frozenset[Cell]:
    """The cells in which one would be in contact with a squad that stands so."""
    parts = footprint(cell, facing, wings)
    return frozenset(each for part in parts for each in (part, *around(part)))


def gap_to(rules: Rules, cell: Cell, enemy: Sighting) -> int:
    return gap(cell, enemy.cell, enemy.facing, wings_of(rules, enemy.formation))


def dangers(
    rules: Rules, start: Cell, goal: Cell, enemies: list[Sighting], detour: int = 2 * _LOOK_AHEAD
) -> set[Cell]:
    """Cells to keep out of on the way. An enemy at the goal is not avoided: he is the goal."""
    span = distance(start, goal) + detour
    found: set[Cell] = set()
    for enemy in enemies:
        if enemy.role != "squad" or (cells := distance(start, enemy.cell)) > span:
            continue
        if cells + distance(enemy.cell, goal) <= span:
            zone = zone_of(enemy.cell, enemy.facing, wings_of(rules, enemy.formation))
            if goal not in zone:
                found |= zone
    return found


def _known_dangers(
    rules: Rules, mind: UnitMind, me: Sighting, seen: Observation, goal: Cell
) -> set[Cell]:
    """With those whom he remembers or was told of, and room for his own wings."""
    since, enemies = me.round - resolved(rules).memory, list(seen.enemies)
    for each in mind.knows.contacts.values():
        if each.side != me.side and each.round >= since and not seen.sight.shows(each.cell):
            enemies.append(each)
    found = dangers(rules, me.cell, goal, enemies)
    # Those on the other ways count too, or he would turn from one to another and back for ever.
    found = found and dangers(rules, me.cell, goal, enemies, _WIDEST_DETOUR)
    if found and wings_of(rules, me.formation):
        for each in enemies:
            if each.cell in found and goal not in (zone := zone_of(each.cell, me.facing, 1)):
                found |= zone
    return found


def way_to(
    rules: Rules, mind: UnitMind, me: Sighting, seen: Observation, goal: Cell, wary: bool = False
) -> tuple[Cell, ...]:
    """The cells still to go. A route is kept until its goal moves or something blocks it.

    A `wary` squad also leaves it when an enemy has come to stand by it.
    """
    play = resolved(rules)
    ground, mounted, route = mind.knows.map, play.troops[me.troop].mounted, mind.route
    mind.stuck = mind.stuck + 1 if mind.last == me.cell and route else 0
    mind.last = me.cell
    here = me.cell
    for passed, cell in enumerate(route, 1):
        if cell == here:
            route = route[passed:]
            break
    # A goal that has only drifted is followed up when he is nearer to it.
    if mind.goal and distance(mind.goal, goal) * _DRIFT <= len(route) - _DRIFT:
        goal = mind.goal
    stale = mind.goal != goal or not route or distance(me.cell, route[0]) != 1
    if wary and not stale and _is_menaced(route, seen):
        stale = not _known_dangers(rules, mind, me, seen, goal).isdisjoint(route[:_CROWD])
    if stale or not is_open(rules, ground, me.cell, route, mounted):
        if wary:
            shunned = _known_dangers(rules, mind, me, seen, goal)
        else:
            shunned = dangers(rules, me.cell, goal, seen.enemies)
        route = tuple(find_route(rules, ground, me.cell, goal, mounted, shunned))
    impatient = mind.stuck >= play.patience
    if me.role in ("squad", "figure") or impatient:
        blocks = _obstacles(rules, me, seen, impatient)
        if blocks and not blocks.isdisjoint(route[:_LOOK_AHEAD]):
            shunned = (dangers(rules, me.cell, goal, seen.enemies) | blocks) - {goal}
            detour = tuple(find_route(rules, ground, me.cell, goal, mounted, shunned))
            # A long way round is worth it only after a long wait.
            if len(detour) <= len(route) + _CROWD * (
                1 + mind.stuck // (rules.doctrine.patience + 1)
            ):
                route = detour
    if mind.stuck and route and prop_ahead(rules, ground, me, seen, route[0]):
        mind.stuck = 0  # breaking down a gate is progress
    mind.route, mind.goal = route, goal
    return route


def _is_menaced(route: tuple[Cell, ...], seen: Observation) -> bool:
    """A quick first sieve."""
    cell = route[min(len(route) - 1, _LOOK_AHEAD)]
    for enemy in seen.enemies:
        if enemy.role == "squad" and distance(cell, enemy.cell) <= _CROWD:
            return True
    return False


def prop_ahead(
    rules: Rules, ground: BattleMap, me: Sighting, seen: Observation, step: Cell
) -> Sighting | None:
    """The enemy's prop in the next cell, or one that closes the gap on the way to it."""
    props = {each.cell: each for each in seen.enemies if each.role == "prop"}
    if closed(rules, ground, me.cell, step, rules.troops[me.troop].mounted, props):
        return next((props[cell] for cell in corners(me.cell, step) if cell in props), None)
    return props.get(step)


def _obstacles(rules: Rules, me: Sighting, seen: Observation, impatient: bool) -> set[Cell]:
    """Those nearby who cannot be passed. One queues behind the moving until patience runs out."""
    x, y = me.cell
    room = rules.stacking.passage - me.men
    found = set()
    for other in seen.friends:
        if other.role == me.role or (me.role == "squad" and other.role == "stragglers"):
            solid = impatient or (not other.moving and (me.role == "figure" or other.men > room))
            if solid and other.id != me.id:
                if abs(other.cell[0] - x) <= _CROWD and abs(other.cell[1] - y) <= _CROWD:
                    found.add(other.cell)
    for other in seen.enemies:
        if other.role == "prop" or (impatient and distance(me.cell, other.cell) <= _CROWD):
            wings = wings_of(rules, other.formation)
            found.update(footprint(other.cell, other.facing, wings))
    return found


def way_back(
    rules: Rules, ground: BattleMap, me: Sighting, seen: Observation, threat: Cell, cells: int
) -> tuple[Cell, ...]:
    """Straight away from a threat, slanting round whatever is behind."""
    away: Facing = OPPOSITE[towards(me.cell, threat, me.facing)]
    taken = {each.cell for each in (*seen.friends, *seen.enemies) if each.role == "squad"}
    mounted, here, path = rules.troops[me.troop].mounted, me.cell, []
    for _ in range(cells):
        steps = [offset(here, away, 1, slant) for slant in (0, -1, 1)]
        if me.role != "squad":
            steps += [offset(here, away, 0, slant) for slant in (-1, 1)]
        free = [
            cell
            for cell in steps
            if cell not in taken
            and cell not in path
            and step_cost(rules, ground, here, cell, mounted)
        ]
        if not free:
            break
        here = free[0]
        path.append(here)
    return tuple(path)


def havens(rules: Rules, seen: Observation) -> set[Cell]:
    """Beside a friendly squad that is not about to break, where no lone man can be caught."""
    least = (rules.morale.steady + rules.morale.shaken) // 2
    squads = [each.cell for each in seen.friends if each.role == "squad" and each.morale >= least]
    return {cell for squad in squads for cell in (squad, *around(squad))}


def way_clear(
    rules: Rules, mind: UnitMind, me: Sighting, seen: Observation, cells: int
) -> tuple[Cell, ...]:
    """For one man among several enemies: each step to where the nearest is farthest."""
    near = [e for e in seen.enemies if e.role == "squad" and distance(me.cell, e.cell) <= 3 * cells]
    mounted, here, path = rules.troops[me.troop].mounted, me.cell, list[Cell]()
    safe = havens(rules, seen)
    for _ in range(cells):
        best, most = here, -(1 << 30)
        for cell in around(here):
            if (
                cell == me.cell
                or cell in path
                or not step_cost(rules, mind.knows.map, here, cell, mounted)
            ):
                continue
            gaps = [gap_to(rules, cell, enemy) + (enemy.foes > 0) for enemy in near]
            homeward = relative(here, mind.home, cell)[0]
            worth = (
                100 * min([2 * cells, *gaps]) + 4 * sum(gaps) // max(1, len(gaps)) + 3 * homeward
            )
            if cell in safe and min([1, *gaps]):
                return (*path, cell)
            if worth > most:
                best, most = cell, worth
        if best == here:
            break
        path.append(here := best)
    return tuple(path)


def way_out(rules: Rules, mind: UnitMind, me: Sighting, seen: Observation) -> tuple[Cell, ...]:
    """To the home edge, and one step over it."""
    ground, mounted, goal = mind.knows.map, rules.troops[me.troop].mounted, mind.goal
    if me.cell == ground.edge(me.cell, mind.home):
        return (offset(me.cell, mind.home, 1),)
    if goal is None or mind.route[-1:] != (goal,):
        goal = nearest_exit(rules, ground, me.cell, mind.home, mounted)
    return way_to(rules, mind, me, seen, goal)
