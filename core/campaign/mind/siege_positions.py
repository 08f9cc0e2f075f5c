"""Where to stand, to shut an enemy in."""

from ...base.grid import Cell, around, distance
from ...maps.marching import step_effort
from ..formulas import logistics, territory
from ..formulas.territory import Presence
from ..protocol.orders import Entrust
from .context import DecisionContext, presences

_STORES = 3  # of the enemy's, that his line is guessed to run to


def post_against(ctx: DecisionContext, at: Cell) -> Cell | None:
    """Across his water if that can be done. His road is for a second army, which can spare its
    own; the first stays on the side that it came from.

    That is his own thinking, if he is trusted. If he is ordered, he only comes up and digs in.
    """
    rules, land, me = ctx.rules, ctx.land, ctx.me
    men, fit = sum([foe.men for foe in ctx.foes_near(at, 0)]), me.fit
    others = [each for each in ctx.friends if distance(each.cell, at) <= ctx.values.works.standoff]
    allies = presences([each for each in others if each.cell != me.cell])
    # Of two, the one who is not yet settled goes round; or else the lesser.
    second = any(
        (each.men, each.id) > (fit, me.id) or ctx.cover(each.cell, each.works) > 100
        for each in others
    )
    taken, barred = [foe.cell for foe in ctx.foes], ctx.barred
    posts = [
        cell
        for cell in around(at)
        if cell not in taken and cell not in barred and step_effort(rules.marching, land, cell, at)
    ]
    if not any(isinstance(order.bid, Entrust) for order in ctx.staff.orders[:1]):
        return min(posts, key=lambda cell: (cell != me.cell, _detour(ctx, cell)), default=None)
    settled = me.cell in posts and me.works >= ctx.values.works.camp
    road = _his_road(ctx, at) if men and at not in ctx.holds and second and not settled else ()
    walled = at in ctx.holds and ctx.holds[at].walls
    parched = walled or territory.watering(rules, land, at, men, allies)[0] < men
    him, mouths = [Presence(0, at, men)], logistics.mouths(rules, me)

    def merit(cell: Cell) -> tuple[bool, bool, bool, int]:
        watered = territory.watering(rules, land, cell, fit, him)[0] >= mouths
        if not men:
            return watered, False, False, 0
        ring = [*allies, Presence(me.id, cell, fit)]
        dry = not parched and territory.watering(rules, land, at, men, ring)[0] < men
        cut = len([each for each in road if territory.cutter(rules, each, him, ring)])
        return watered, dry, bool(road) and territory.is_ringed(rules, at, men, ring), cut

    # He stays where he is if no post can be better, and otherwise goes no farther than he must.
    if me.cell in posts and not road and merit(me.cell)[:2] == (True, bool(men) and not parched):
        return me.cell
    return max(posts, key=lambda c: (merit(c), c == me.cell, -_detour(ctx, c)), default=None)


def _detour(ctx: DecisionContext, cell: Cell) -> int:
    """Roughly: a post on a road is worth a cell's detour."""
    return 2 * distance(cell, ctx.me.cell) - 3 * bool(ctx.land.road.item(cell[1], cell[0]))


def _his_road(ctx: DecisionContext, at: Cell) -> tuple[Cell, ...]:
    """The first stretch of the line that the enemy there is likely to be fed by."""
    sides = {foe.side for foe in ctx.foes_near(at, 0)}
    his = [cell for cell, hold in ctx.holds.items() if hold.side in sides and cell != at]
    nearest = tuple(sorted(his, key=lambda cell: (distance(cell, at), cell))[:_STORES])
    line = territory.find_line(ctx.rules, ctx.land, at, nearest, frozenset()) if nearest else None
    return line.cells[1 : 2 + ctx.values.lines.reach] if line else ()
