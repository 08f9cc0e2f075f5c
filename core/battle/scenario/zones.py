"""The zones in which the armies of a generated battlefield may be placed."""

from ...base.grid import cell_name
from ...base.ids import Side
from ..protocol.dispatches import Zone
from .battlefield import Battlefield, Deployment
from .checks import CLEARANCE
from .schema import rows_of

_ROOM = 4  # cells on either wing


def zones_of(field: Battlefield) -> dict[Side, tuple[str, str]]:
    """Round each army as it is drawn up. There are none if the two would be too close."""
    rows = rows_of(field.map.ground)
    zones = {side: _round(each, len(rows[0]), len(rows)) for side, each in field.sides.items()}
    if zones["red"].gap(zones["blue"]) <= CLEARANCE:
        return {}
    return {
        side: (cell_name((zone.left, zone.top)), cell_name((zone.right, zone.bottom)))
        for side, zone in zones.items()
    }


def _round(army: Deployment, width: int, height: int) -> Zone:
    xs, ys = zip(*(post.cell for post in (*army.posts, *army.staff)), strict=True)
    dx, dy = (0, _ROOM) if army.home in ("east", "west") else (_ROOM, 0)
    left, top = max(0, min(xs) - dx), max(0, min(ys) - dy)
    return Zone(left, top, min(width - 1, max(xs) + dx), min(height - 1, max(ys) + dy))
