"""The top line of a campaign at a shared table."""

from ...common.table_status import TableStatus
from ...toolkit.sheet import Line


def seat_header(table: TableStatus, header: Line, over: bool) -> Line:
    """The day comes first in a header. Who is ready goes before whatever may be left out."""
    dot, badge = table.page.stage.look.glyph["dot"], "" if over else table.badge()
    company: Line = [(f" {dot} {badge}", "bar-key")] if badge else ()
    return [
        (f" {table.connection.seat} ", "bar-key"),
        (dot, ""),
        *header[:2],
        *company,
        *header[2:],
    ]
