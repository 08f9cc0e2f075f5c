"""A courier's pace. He keeps to the roads, and is slower across country."""

from collections.abc import Callable, Collection, Sequence

from ...base.grid import Cell
from ...maps.campaign_map import CampaignMap
from ...maps.projection import CELL, DIAGONAL
from ...rules.ruleset import Rules
from .courier_ways import courier_way
from .landmass import is_closed_corner


def ride_cost(rules: Rules, land: CampaignMap, a: Cell, b: Cell, relay: bool) -> int:
    """Of a rider's day, for one step. Water is as bad as marsh: he must go round or find a boat."""
    post = rules.campaign.post
    diagonal, winding = a[0] != b[0] and a[1] != b[1], 100
    if not (land.road.item(a[1], a[0]) and land.road.item(b[1], b[0])):
        winding = getattr(post.winding, land.terrain(b), post.winding.marsh)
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
        for cell in courier_way(land, here, goal):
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
