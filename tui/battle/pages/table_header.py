"""The top line of a battle at a shared table."""

from ...common.table_status import TableStatus
from ...toolkit.sheet import Line, Sheet, leading_spans, width_of


def paint_seat_header(sheet: Sheet, header: Line, table: TableStatus, over: bool) -> None:
    """The title comes first in a header, and gives way to the seat's name if room is short."""
    badge = "" if over else table.badge()
    room, (title, *facts) = sheet.width - width_of(badge) - 2, header
    seat = (f" {table.connection.seat}", "bar-key")
    whole = [seat, (f" {sheet.look.glyph['dot']}{title[0]}", "bar"), *facts]
    sheet.line(0, 0, (), sheet.width, "bar")
    shown = whole if leading_spans(whole, room) == whole else leading_spans([seat, *facts], room)
    sheet.line(0, 0, shown, room, "bar")
    sheet.put(room + 1, 0, badge, "bar-key")
    sheet.spot(room + 1, 0, width_of(badge), table.do_people)
