"""The top line of a campaign at a shared table."""

from ...common.table_status import TableStatus
from ...toolkit.sheet import Line


def seat_header(sitting: TableStatus, header: Line, dot: str, over: bool) -> Line:
    """The day comes first in a header. Who is ready goes before whatever may be cut off."""
    badge = "" if over else sitting.badge()
    company: Line = [(f" {dot} ", ""), (badge, "bar-key")] if badge else ()
    return [(f" {sitting.place.seat} ", "bar-key"), (dot, ""), *header[:2], *company, *header[2:]]
