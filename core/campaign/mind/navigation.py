"""Routes and supply lines, round what a commander knows to be in the way."""

from functools import lru_cache
from itertools import islice, pairwise

from ...base.grid import Cell, around, distance
from ...maps.campaign_map import CampaignMap
from ...maps.marching import route, step_effort
from ...maps.pathfinding import FAR
from ...maps.projection import CELL
from ...rules.ruleset import Rules
from ..formulas import logistics, territory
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
    cells = set(ctx.barred if me.squads else ())
    # Raiders would rather not be seen.
    berth = ctx.values.sight.sure if isinstance(ctx.staff.doing, Raid) else 1
    for foe in ctx.foes:
        cells.add(foe.cell)
        if foe.men * zone >= me.fit and foe.cell != target:
            cells.update(territory.within(foe.cell, berth if foe.men > me.fit else 1))
    return cells


@lru_cache(256)
def _route(
    rules: Rules, land: CampaignMap, a: Cell, b: Cell, avoid: frozenset[Cell]
) -> tuple[Cell, ...]:
    return tuple(route(rules.marching, land, a, b, avoid))


def plan_way(ctx: DecisionContext, start: Cell, goal: Cell, attack: bool = False) -> list[Cell]:
    """Empty if there is none."""
    far = 2 * distance(start, goal) + _AHEAD
    shunned = obstacles(ctx, goal if attack else None)
    avoid = frozenset(cell for cell in shunned if distance(cell, start) <= far)
    rules, land = ctx.rules, ctx.land
    found = [_route(rules, land, start, goal, avoid)]
    if found[0] and not (attack and found[0] == (goal,)) and {start, found[0][0]} <= obstacles(ctx):
        # From beside an enemy he must first step out of reach.
        clear = [
            c
            for c in around(start)
            if c not in obstacles(ctx) and step_effort(rules.marching, land, start, c)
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
    if not sound or sum(cell in shunned for cell in staff.way[:-1]) > staff.risks:
        staff.way = plan_way(ctx, here, goal, attack)
    staff.risks = sum(cell in shunned for cell in staff.way[:-1])
    return tuple(staff.way[: 2 * _AHEAD])


def gate_before(ctx: DecisionContext, goal: Cell) -> Cell | None:
    """An enemy place that he has come up against, because there is no fair way round it."""
    here = ctx.me.cell
    gates = [cell for cell in around(here) if cell != goal and cell in ctx.barred]
    if not gates or ctx.adjoins(here, goal):
        return None
    return next((cell for cell in plan_way(ctx, here, goal)[:_GATE] if cell in gates), None)


def stores(ctx: DecisionContext) -> list[Holding]:
    """That he believes could feed him for a while, nearest first."""
    enough = logistics.appetite(ctx.rules, ctx.me)
    return [hold for hold in ctx.homes if hold.grain >= enough and not hold.besieged]


def days_between(ctx: DecisionContext, a: Cell, b: Cell) -> int:
    """A rough count, allowing for the winding of roads."""
    return distance(a, b) * CELL * 5 // 4 // ctx.rules.marching.day + 1


def is_out_of_reach(ctx: DecisionContext, force: Army, cell: Cell, careful: bool = True) -> bool:
    """Whether an army could not carry enough to get there from the end of a line, and back.

    To be careful is to trace the line, since in hills it is far longer than the crow flies.
    """
    eats = logistics.appetite(ctx.rules, force)
    full = sorted((distance(h.cell, cell), h.cell) for h in ctx.ours if h.grain >= eats * 2)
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
    carried = logistics.room(ctx.rules, force) // max(1, eats)
    return beyond > 0 and 2 * beyond + ctx.doctrine.margin > carried


def requisition(ctx: DecisionContext, start: Cell | None = None) -> Requisition | None:
    """The line that he asks for. If all are cut he still tries the best, in case it has cleared."""
    rules, me, chosen = ctx.rules, ctx.me, ctx.staff.store
    here, start = ctx.holds.get(start or me.cell), start or me.cell
    if chosen is None or not me.squads:
        return None
    if here and here.side == me.side and here.kind != "depot":
        if here.grain >= logistics.appetite(rules, me) * ctx.values.grain.warning:
            return None
    reach = territory.line_reach(rules)
    fit = [
        hold
        for hold in stores(ctx)
        if 0 < distance(hold.cell, start) <= reach
        # A depot draws only on a much fuller one, or grain would go round in a ring.
        and not (
            here and here.side == me.side and hold.kind == "depot" and hold.grain < 2 * here.grain
        )
    ]
    fit = [hold for hold in fit if hold.id == chosen] or fit[:_STORES]
    cells = tuple(hold.cell for hold in fit)
    line = territory.find_line(rules, ctx.land, start, cells, frozenset()) if fit else None
    if line is None:
        return None
    blocked = ctx.barred
    if foes := ctx.foes_near(start, reach):
        guards = [Presence(me.id, start, me.fit), *presences(ctx.friends)]
        blocked |= territory.commanded(rules, guards, presences(foes)) - {*cells}
    if not blocked.isdisjoint(line.cells[1:]):
        near = frozenset(cell for cell in blocked if distance(cell, start) <= reach)
        line = territory.find_line(rules, ctx.land, start, cells, near) or line
    return Requisition(ctx.holds[line.cells[-1]].id, line)
