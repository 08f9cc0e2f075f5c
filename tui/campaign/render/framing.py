"""Fits the part of a campaign's map that matters into a box."""

from collections.abc import Sequence

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.view.view import CampaignView

from ...maps.ground import Window
from ...toolkit.sheet import Box

_MARGIN = 6  # squares


def armies_of(view: CampaignView) -> list[Cell]:
    return [status.force.cell for status in view.armies()] + [each.cell for each in view.others()]


def framed(cells: Sequence[Cell], box: Box, margin: int, scale: int = 1) -> Window:
    """As close as shows them all, but no closer than `scale`."""
    (west, east), (north, south) = ((min(axis), max(axis)) for axis in zip(*cells, strict=True))
    across, down = box.width // 2, box.height
    spans = (east - west, across), (south - north, down)
    scale = max(scale, *(-(-span // max(1, room - margin)) for span, room in spans))
    x, y = (west + east) // 2 // scale, (north + south) // 2 // scale
    return Window(box, (x - across // 2, y - down // 2), scale)


def theatre(view: CampaignView, box: Box) -> Window:
    """Every known army; or with none, every place that a side holds."""
    cells = armies_of(view) or [hold.cell for hold in view.holds() if hold.side]
    return framed(cells or [(0, 0), (view.land.width, view.land.height)], box, _MARGIN)
