"""Parts of an army that are ordered together, and their places on a line drawn for them."""

from typing import Literal, NamedTuple

from ...base.grid import OPPOSITE, Cell, Facing, centre, offset, relative, share_of
from ..formulas.routes import ground_cost
from ..protocol.orders import Command, Order
from ..protocol.sightings import Sighting
from .view import View

Group = Literal["all", "foot", "left", "centre", "right", "shooters", "horse"]
_BEHIND = 2  # cells, for shooters behind foot
_NEAR_BY = [(back, aside) for back in (0, -1, -2, 1) for aside in (0, 1, -1)]


class Post(NamedTuple):
    unit: Sighting
    cell: Cell
    facing: Facing


def _arm(view: View, unit: Sighting) -> Group:
    if unit.ammunition:
        return "shooters"
    return "horse" if view.rules.troops[unit.troop].mounted else "foot"


def members(view: View, group: Group) -> list[Sighting]:
    """Of the squads that can be given an order. A wing is a third of the foot and horse."""
    squads = [
        unit
        for unit in view.army()
        if unit.role == "squad" and not view.why_not(Command((unit.id,), Order()))
    ]
    if group not in ("left", "centre", "right"):
        return [unit for unit in squads if group in ("all", _arm(view, unit))]
    forward = OPPOSITE[view.briefing.homes[view.side]]
    fighters = [unit for unit in squads if not unit.ammunition] or squads
    fighters.sort(key=lambda unit: relative((0, 0), forward, unit.cell)[1])
    wing = (len(fighters) + 1) // 3
    last = len(fighters) - wing
    return {"left": fighters[:wing], "centre": fighters[wing:last], "right": fighters[last:]}[group]


def posts_on(view: View, units: list[Sighting], start: Cell, end: Cell) -> list[Post]:
    """Evenly along the line, so that no two cross, with any shooters behind the others."""
    facing = _facing(view, centre([start, end]), abs(end[1] - start[1]) >= abs(end[0] - start[0]))
    start, end = sorted((start, end), key=lambda cell: relative((0, 0), facing, cell)[1])
    units = sorted(units, key=lambda unit: relative((0, 0), facing, unit.cell)[1])
    front = [unit for unit in units if not unit.ammunition] or units
    back = [unit for unit in units if unit not in front]
    wanted = [
        (unit, _along(start, end, nth, len(front) - 1) if front[1:] else centre([start, end]))
        for nth, unit in enumerate(front)
    ] + [
        (unit, offset(_along(start, end, nth, len(back) + 1), facing, -_BEHIND))
        for nth, unit in enumerate(back, 1)
    ]
    posts: list[Post] = []
    for unit, cell in wanted:
        taken = [post.cell for post in posts]
        near = [view.map.clamp(offset(cell, facing, *step)) for step in _NEAR_BY]
        mounted = view.rules.troops[unit.troop].mounted
        free = [c for c in near if c not in taken and ground_cost(view.rules, view.map, c, mounted)]
        posts.append(Post(unit, (free or near)[0], facing))
    return posts


def _along(start: Cell, end: Cell, part: int, parts: int) -> Cell:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return start[0] + share_of(dx, part, parts), start[1] + share_of(dy, part, parts)


def _facing(view: View, middle: Cell, upright: bool) -> Facing:
    """Square to the line: towards the known enemy, or else away from home."""
    ways: tuple[Facing, Facing] = ("east", "west") if upright else ("south", "north")
    enemies = [each.cell for each in view.enemies() if each.role == "squad"]
    forward = OPPOSITE[view.briefing.homes[view.side]]
    if not enemies and forward in ways:
        return forward
    goal = centre(enemies) if enemies else (view.map.width // 2, view.map.height // 2)
    return max(ways, key=lambda way: (relative(middle, way, goal)[0], way == forward))
