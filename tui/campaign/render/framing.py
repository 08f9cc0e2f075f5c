"""Fits the part of a campaign's map that matters into a box."""

from collections.abc import Sequence
from functools import partial

from tigertally.core.base.grid import Cell, distance
from tigertally.core.campaign.view.view import CampaignView

from ...maps.ground import Window
from ...toolkit.sheet import Box

_MARGIN = 6  # squares
_OPENING_MARGIN = 5
_OPENING_SCALES = (1, 2, 3, 4, 5)


def armies_of(view: CampaignView) -> list[Cell]:
    return [status.force.cell for status in view.armies()] + [each.cell for each in view.others()]


def _centred(cells: Sequence[Cell], box: Box, scale: int) -> Window:
    x, y = ((min(axis) + max(axis)) // 2 // scale for axis in zip(*cells, strict=True))
    return Window(box, (x - box.width // 2 // 2, y - box.height // 2), scale)


def framed(cells: Sequence[Cell], box: Box, margin: int, scale: int = 1) -> Window:
    """As close as shows them all, but no closer than `scale`."""
    for axis, room in zip(zip(*cells, strict=True), (box.width // 2, box.height), strict=True):
        scale = max(scale, -((min(axis) - max(axis)) // max(1, room - margin)))
    return _centred(cells, box, scale)


def frame_all(view: CampaignView, box: Box) -> Window:
    """Every known army; or with none, every place that a side holds."""
    cells = armies_of(view) or [hold.cell for hold in view.holds() if hold.side]
    return framed(cells or [(0, 0), (view.land.width, view.land.height)], box, _MARGIN)


def opening_window(view: CampaignView, here: Cell, box: Box) -> Window:
    """As close as shows his nearer armies, and the goals or else the nearest others' places."""
    goals = [h.cell for h in view.holds() for goal in view.briefing.goals if h.id in goal.holds]
    others = [hold.cell for hold in view.holds() if hold.side != view.side]
    cells = [here, *sorted(others, key=partial(distance, here))[:2] * (not goals)]
    cells += [s.force.cell for s in view.armies() if distance(s.force.cell, here) <= box.width // 2]
    cells += goals
    need = framed(cells, box, _OPENING_MARGIN).scale
    return _centred(
        cells, box, next((n for n in _OPENING_SCALES if n >= need), _OPENING_SCALES[-1])
    )
