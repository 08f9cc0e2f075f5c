"""Where to stand, to shut an enemy in."""

from ...base.grid import Cell, around, distance
from ...rules.campaign import country, logistics
from ...rules.campaign.country import Presence
from .tent import Tent, presences

_STORES = 3  # of the enemy's, that his line is guessed to run to


def post_against(tent: Tent, at: Cell) -> Cell | None:
    """Across his water if that can be done. His road is for a second army, which can spare its
    own; the first stays on the side that it came from."""
    rules, land, me = tent.rules, tent.land, tent.me
    men = sum(foe.men for foe in tent.foes_near(at, 0))
    others = [
        each for each in tent.friends if distance(each.cell, at) <= tent.values.works.standoff
    ]
    allies = presences([each for each in others if each.cell != me.cell])
    # Of two, the one who is not yet settled goes round; or else the lesser.
    second = any(
        (each.men, each.id) > (me.fit, me.id) or tent.cover(each.cell, each.works) > 100
        for each in others
    )
    taken = {foe.cell for foe in tent.foes} | {c for c, h in tent.holds.items() if h.bars(me.side)}
    posts = [
        cell
        for cell in around(at)
        if cell not in taken and logistics.step_cost(rules, land, me, cell, at)
    ]
    settled = me.cell in posts and me.works >= tent.values.works.camp
    road = _his_road(tent, at) if men and at not in tent.holds and second and not settled else ()
    walled = at in tent.holds and tent.holds[at].walls
    parched = walled or country.watering(rules, land, at, men, allies)[0] < men

    def merit(cell: Cell) -> tuple[bool, bool, bool, int, bool, int]:
        ring, him = [*allies, Presence(me.id, cell, me.fit)], [Presence(0, at, men)]
        watered = country.watering(rules, land, cell, me.fit, him)[0] >= logistics.mouths(rules, me)
        dry = bool(men) and not parched and country.watering(rules, land, at, men, ring)[0] < men
        cut = sum(bool(country.cutter(rules, each, him, ring)) for each in road)
        shut = bool(road) and country.is_ringed(rules, at, men, ring)
        return watered, dry, shut, cut, cell == me.cell, -_toil(tent, cell)

    return max(posts, key=merit, default=None)


def _toil(tent: Tent, cell: Cell) -> int:
    """Roughly: a post on a road is worth a cell's detour."""
    return 2 * distance(cell, tent.me.cell) - 3 * bool(tent.land.road.item(cell[1], cell[0]))


def _his_road(tent: Tent, at: Cell) -> tuple[Cell, ...]:
    """The first stretch of the line that the enemy there is likely to be fed by."""
    sides = {foe.side for foe in tent.foes_near(at, 0)}
    his = [cell for cell, hold in tent.holds.items() if hold.side in sides and cell != at]
    nearest = tuple(sorted(his, key=lambda cell: (distance(cell, at), cell))[:_STORES])
    line = country.find_line(tent.rules, tent.land, at, nearest, frozenset()) if nearest else None
    return line.cells[1 : 2 + tent.values.lines.reach] if line else ()
