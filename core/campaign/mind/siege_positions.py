"""Where to stand, to shut an enemy in."""

from ...base.grid import Cell, around, distance
from ..formulas import logistics, territory
from ..formulas.territory import Presence
from .context import DecisionContext, presences

_STORES = 3  # of the enemy's, that his line is guessed to run to


def post_against(ctx: DecisionContext, at: Cell) -> Cell | None:
    """Across his water if that can be done. His road is for a second army, which can spare its
    own; the first stays on the side that it came from."""
    rules, land, me = ctx.rules, ctx.land, ctx.me
    men = sum(foe.men for foe in ctx.foes_near(at, 0))
    others = [each for each in ctx.friends if distance(each.cell, at) <= ctx.values.works.standoff]
    allies = presences([each for each in others if each.cell != me.cell])
    # Of two, the one who is not yet settled goes round; or else the lesser.
    second = any(
        (each.men, each.id) > (me.fit, me.id) or ctx.cover(each.cell, each.works) > 100
        for each in others
    )
    taken = {foe.cell for foe in ctx.foes} | {c for c, h in ctx.holds.items() if h.bars(me.side)}
    posts = [
        cell
        for cell in around(at)
        if cell not in taken and logistics.step_cost(rules, land, me, cell, at)
    ]
    settled = me.cell in posts and me.works >= ctx.values.works.camp
    road = _his_road(ctx, at) if men and at not in ctx.holds and second and not settled else ()
    walled = at in ctx.holds and ctx.holds[at].walls
    parched = walled or territory.watering(rules, land, at, men, allies)[0] < men

    def merit(cell: Cell) -> tuple[bool, bool, bool, int, bool, int]:
        ring, him = [*allies, Presence(me.id, cell, me.fit)], [Presence(0, at, men)]
        watered = territory.watering(rules, land, cell, me.fit, him)[0] >= logistics.mouths(
            rules, me
        )
        dry = bool(men) and not parched and territory.watering(rules, land, at, men, ring)[0] < men
        cut = sum(bool(territory.cutter(rules, each, him, ring)) for each in road)
        shut = bool(road) and territory.is_ringed(rules, at, men, ring)
        return watered, dry, shut, cut, cell == me.cell, -_detour(ctx, cell)

    return max(posts, key=merit, default=None)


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
