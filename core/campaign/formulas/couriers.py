"""A courier's pace. He rides as the crow flies, slowed for the winding of the ways."""

from collections.abc import Callable, Collection, Sequence

from ...base.grid import Cell, share_of
from ...maps.campaign_map import CampaignMap
from ...maps.projection import CELL, DIAGONAL
from ...rules.ruleset import Rules
from .landmass import is_closed_corner


def ride_cost(rules: Rules, land: CampaignMap, a: Cell, b: Cell, relay: bool) -> int:
    """Of a rider's day, for one step. Water is as bad as marsh: he must go round or find a boat."""
    post = rules.campaign.post
    winding: int = getattr(post.winding, land.terrain(b), post.winding.marsh)
    diagonal = a[0] != b[0] and a[1] != b[1]
    if diagonal and is_closed_corner(rules.marching, land, a, b):
        winding = max(winding, post.winding.marsh)
    effort = (DIAGONAL if diagonal else CELL) * winding // 100
    return effort * post.rider // post.relay if relay else effort


def days_ride(
    rules: Rules,
    land: CampaignMap,
    start: Cell,
    stops: Sequence[Cell],
    relay: Callable[[Cell], bool],
) -> list[Cell]:
    """The cells that he rides through in a day. `relay` is whether one has fresh horses for him."""
    left, here, ridden = rules.campaign.post.rider, start, list[Cell]()
    for goal in stops:
        # Most of a long ride is for later days, so its cells are found one at a time.
        x, y = here
        dx, dy = goal[0] - x, goal[1] - y
        steps = max(abs(dx), abs(dy))
        for nth in range(1, steps + 1):
            cell = x + share_of(dx, nth, steps), y + share_of(dy, nth, steps)
            left -= ride_cost(rules, land, here, cell, relay(cell))
            if left < 0 and ridden:
                return ridden
            ridden.append(here := cell)
    return ridden


def days_to_ride(
    rules: Rules, land: CampaignMap, start: Cell, goal: Cell, ours: Collection[int]
) -> int:
    """`ours` are the districts that have fresh horses for him."""

    def relay(cell: Cell) -> bool:
        district: int = land.region.item(cell[1], cell[0])
        return district >= 0 and district in ours

    days = 0
    while start != goal:
        start, days = days_ride(rules, land, start, (goal,), relay)[-1], days + 1
    return max(1, days)
