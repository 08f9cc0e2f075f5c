"""Fits the part of a campaign's map that matters into a box."""

from tigertally.core.seat.campaign.view import View

from ..landscape import Window
from ..sheet import Box

_MARGIN = 6  # squares


def theatre(view: View, box: Box) -> Window:
    """As close as shows every known army; or with none, every place that a side holds."""
    cells = [status.force.cell for status in view.armies()] + [each.cell for each in view.others()]
    cells = cells or [hold.cell for hold in view.holds() if hold.side]
    cells = cells or [(0, 0), (view.land.width, view.land.height)]
    (west, east), (north, south) = ((min(axis), max(axis)) for axis in zip(*cells, strict=True))
    across, down = box.width // 2, box.height
    spans = (east - west, across), (south - north, down)
    scale = max(1, *(-(-span // max(1, room - _MARGIN)) for span, room in spans))
    x, y = (west + east) // 2 // scale, (north + south) // 2 // scale
    return Window(box, (x - across // 2, y - down // 2), scale)
