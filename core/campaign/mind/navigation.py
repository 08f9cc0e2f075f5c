"""Routes and supply lines, round what a commander knows to be in the way."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise

from ...base.grid import Cell, around, distance
from ...maps.campaign_map import HIGHWAY, CampaignMap
from ...maps.marching import route, step_effort
from ...maps.pathfinding import FAR
from ...maps.projection import CELL
from ...rules.ruleset import Rules
from ..formulas import economy, logistics, territory
from ..formulas.forces import Army, Holding
from ..formulas.territory import Presence
from ..protocol.cards import Requisition
from ..protocol.orders import Raid
from .context import DecisionContext, presences

_STORES = 3  # nearest ones that a quartermaster considers
_GATE = 2  # steps within which a place is in his way
_AHEAD = 30  # cells of a way that are looked over each morning


def obstacles(ctx: DecisionContext, target: Cell | None = None) -> set[Cell]:
    """Enemy holds, and the cells at which an enemy would halt him; but not those by his target."""
    me, zone = ctx.me, ctx.values.pace.zone
    cells = {*ctx.barred, *ctx.partners} if me.squads else set()
    # Raiders would rather not be seen.
    berth = ctx.values.sight.sure if isinstance(ctx.staff.doing, Raid) else 1
    fit = me.fit
    for foe in ctx.foes:
        cells.add(foe.cell)
        if foe.men * zone >= fit and foe.cell != target:
            cells.update(territory.within(foe.cell, berth if foe.men > fit else 1))
    return cells


@lru_cache(256)
def _route(
    rules: Rules, land: CampaignMap, a: Cell, b: Cell, avoid: frozenset[Cell]
) -> tuple[Cell, ...]:
    return tuple(route(rules.marching, land, a, b, avoid))


@lru_cache(16)
def _near(cells: frozenset[Cell], start: Cell, reach: int) -> frozenset[Cell]:
    """What is farther off cannot matter to a search, and would make it seem a new one."""
    return frozenset([cell for cell in cells if distance(cell, start) <= reach])


def plan_way(ctx: DecisionContext, start: Cell, goal: Cell, attack: bool = False) -> list[Cell]:
    """Empty if there is none."""
    far = 2 * distance(start, goal) + _AHEAD
    shunned = obstacles(ctx, goal if attack else None)
    avoid = _near(frozenset(shunned), start, far)
    rules, land = ctx.rules, ctx.land
    found = [_route(rules, land, start, goal, avoid)]
    halts = obstacles(ctx) if attack else shunned
    if found[0] and not (attack and found[0] == (goal,)) and {start, found[0][0]} <= halts:
        # From beside an enemy he must first step out of reach.
        clear = [
            c
            for c in around(start)
            if c not in halts and step_effort(rules.marching, land, start, c)
        ]
        if clear:
            out = min(clear, key=lambda cell: distance(cell, goal))
            return [out, *_route(rules, land, out, goal, avoid)]
    for path in ctx.me.paths:
        if distance(start, path[0]) > distance(start, path[-1]):
            path = path[::-1]
        if distance(start, path[0]) + distance(path[-1], goal) < far // 2 and avoid.isdisjoint(
            path
        ):
            legs = (
                _route(rules, land, start, path[0], avoid),
                _route(rules, land, path[-1], goal, avoid),
            )
            found.append((*legs[0], *path[1:], *legs[1]))

    def effort(way: tuple[Cell, ...]) -> int:
        costs = [
            logistics.step_cost(rules, land, ctx.me, *step) for step in pairwise((start, *way))
        ]
        return sum(costs) if all(costs) and way[-1:] == (goal,) and len({*way}) == len(way) else FAR

    way = list(min(found, key=effort) if len(found) > 1 else found[0])
    if attack:
        # He would be halted at the first cell beside the enemy, and so goes in from there.
        beside = (n for n, cell in enumerate(way) if step_effort(rules.marching, land, cell, goal))
        way[next(beside, len(way)) + 1 : -1] = []
    return way


def way_to(ctx: DecisionContext, goal: Cell, attack: bool = False) -> tuple[Cell, ...]:
    """He keeps his way until something new is in it."""
    staff, here = ctx.staff, ctx.me.cell
    if attack and here != goal and ctx.adjoins(here, goal):
        staff.way = [goal]
        return (goal,)
    if here in staff.way:
        del staff.way[: staff.way.index(here) + 1]
    shunned = obstacles(ctx, goal if attack else None)
    sound = staff.way[-1:] == [goal] and distance(staff.way[0], here) == 1
    risks = len([cell for cell in staff.way[:-1] if cell in shunned])
    if not sound or risks > staff.risks:
        staff.way = plan_way(ctx, here, goal, attack)
        risks = len([cell for cell in staff.way[:-1] if cell in shunned])
    staff.risks = risks
    return tuple(staff.way[: 2 * _AHEAD])


def gate_before(ctx: DecisionContext, goal: Cell) -> Cell | None:
    """An enemy place that he has come up against, because there is no fair way round it."""
    here, barred = ctx.me.cell, ctx.barred
    gates = [
        cell for cell in around(here) if cell in barred and cell != goal and ctx.is_hostile(cell)
    ]
    if not gates or ctx.adjoins(here, goal):
        return None
    return next((cell for cell in plan_way(ctx, here, goal)[:_GATE] if cell in gates), None)


def stores(ctx: DecisionContext) -> Iterator[Holding]:
    """That he believes could feed him for a while, nearest first."""
    enough = logistics.appetite(ctx.rules, ctx.me)
    for hold in ctx.ours:
        if hold.grain >= enough and not hold.besieged and ctx.can_reach(hold.cell):
            yield hold


def days_between(ctx: DecisionContext, a: Cell, b: Cell) -> int:
    """A rough count, allowing for the winding of roads."""
    return distance(a, b) * CELL * 5 // 4 // ctx.rules.marching.day + 1


def is_out_of_reach(ctx: DecisionContext, force: Army, cell: Cell, careful: bool = True) -> bool:
    """Whether an army could not carry enough to get there from the end of a line, and back.

    To be careful is to trace the line, since in hills it is far longer than the crow flies.
    """
    eats = logistics.appetite(ctx.rules, force)
    full = sorted([(distance(h.cell, cell), h.cell) for h in ctx.ours if h.grain >= eats * 2])
    cells = tuple(islice((store for _, store in full if ctx.can_reach(store, cell)), _STORES))
    if not cells:
        return False
    beyond = days_between(ctx, cells[0], cell) - ctx.values.lines.days
    if (
        careful
        and beyond <= 0
        and not territory.find_line(ctx.rules, ctx.land, cell, cells, frozenset())
    ):
        beyond = ctx.values.lines.days // 2
    if beyond <= 0:
        return False
    carried = logistics.room(ctx.rules, force) // max(1, eats)
    return 2 * beyond + ctx.doctrine.margin > carried


def requisition(ctx: DecisionContext, start: Cell | None = None) -> Requisition | None:
    """The line that he asks for. If all are cut he still tries the best, in case it has cleared."""
    rules, me, chosen = ctx.rules, ctx.me, ctx.staff.store
    here, start = ctx.holds.get(start or me.cell), start or me.cell
    if chosen is None or not me.squads:
        return None
    if here and here.side == me.side and here.kind != "depot":
        if here.grain >= logistics.appetite(rules, me) * ctx.values.grain.warning:
            return None
    cells = _stores_to_ask(ctx, start, here if here and here.side == me.side else None)
    line = territory.find_line(rules, ctx.land, start, cells, frozenset()) if cells else None
    if line is None:
        return None
    reach = territory.line_reach(rules)
    foes, blocked = presences(ctx.foes_near(start, reach)), ctx.barred
    if not blocked.isdisjoint(line.cells[1:]) or territory.by_the_way(rules, line.cells, foes):
        guards = [Presence(me.id, start, me.fit), *presences(ctx.friends)]
        commanded = territory.commanded(rules, guards, foes) - {*cells}
        if not (blocked.isdisjoint(line.cells[1:]) and commanded.isdisjoint(line.cells[1:])):
            blocked = _near(blocked, start, reach) | _near(frozenset(commanded), start, reach)
            line = territory.find_line(rules, ctx.land, start, cells, blocked) or line
    store = ctx.holds[line.cells[-1]]
    if store.built:
        line = line._replace(road=min(HIGHWAY, line.road + economy.gain(rules, store, "road")))
    return Requisition(store.id, line)


def _stores_to_ask(ctx: DecisionContext, start: Cell, here: Holding | None) -> tuple[Cell, ...]:
    """The one that he has chosen if that will do, or else the nearest few."""
    chosen, reach, cells = ctx.staff.store, territory.line_reach(ctx.rules), list[Cell]()
    for hold in stores(ctx):
        # A depot draws only on a much fuller one, or grain would go round in a ring.
        too_poor = here and hold.kind == "depot" and hold.grain < 2 * here.grain
        if not too_poor and 0 < distance(hold.cell, start) <= reach:
            if hold.id == chosen:
                return (hold.cell,)
            cells.append(hold.cell)
            if len(cells) == _STORES and not chosen:
                break
    return tuple(cells[:_STORES])
