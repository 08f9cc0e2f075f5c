"""A courier's pace. He rides as the crow flies, slowed for the winding of the ways."""

from collections.abc import Collection

from ...base.grid import Cell, straight_line
from ..book import Rules
from ..globe import CELL, DIAGONAL
from ..land import Land


def ride_cost(rules: Rules, land: Land, a: Cell, b: Cell, relay: bool) -> int:
    """Of a rider's day, for one step. Water is as bad as marsh: he must go round or find a boat."""
    post = rules.campaign.post
    winding: int = getattr(post.winding, land.terrain(b), post.winding.marsh)
    effort = (DIAGONAL if a[0] != b[0] and a[1] != b[1] else CELL) * winding // 100
    return effort * post.rider // post.relay if relay else effort


def days_to_ride(rules: Rules, land: Land, start: Cell, goal: Cell, ours: Collection[int]) -> int:
    """`ours` are the districts that have fresh horses for him."""
    effort, cell = 0, start
    for step in straight_line(start, goal):
        effort += ride_cost(rules, land, cell, step, land.region.item(step[1], step[0]) in ours)
        cell = step
    return max(1, -(-effort // rules.campaign.post.rider))
