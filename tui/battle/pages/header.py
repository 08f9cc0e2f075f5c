"""The top line of a battle's screen, alone or at a shared table."""

from ...common.table_status import TableStatus
from ...toolkit.sheet import Line, Sheet, width_of


def _width(line: Line) -> int:
    return sum(width_of(text) for text, _ in line)


def paint_header(sheet: Sheet, header: Line, width: int) -> None:
    """Its last spans are left out if there is no room for them."""
    while len(header) > 1 and _width(header) > width:
        header = header[:-1]
    sheet.line(0, 0, header, width, "bar")


def paint_seat_header(sheet: Sheet, header: Line, table: TableStatus, over: bool) -> None:
    """The title comes first in a header, and gives way to the seat's name if room is short."""
    badge = "" if over else table.badge()
    room, (title, *facts) = sheet.width - width_of(badge) - 2, header
    seat = (f" {table.connection.seat}", "bar-key")
    whole = [seat, (f" {sheet.look.glyph['dot']}{title[0]}", "bar"), *facts]
    sheet.line(0, 0, (), sheet.width, "bar")
    paint_header(sheet, whole if _width(whole) <= room else [seat, *facts], room)
    sheet.put(room + 1, 0, badge, "bar-key")
    sheet.spot(room + 1, 0, width_of(badge), table.do_people)
