"""Lays out the kit's words: sections in two columns, tables and rosters."""

from collections.abc import Sequence

from fpdf.fonts import FontFace

from tigertally.core.base.ids import Side

from ..common.html_page import colour
from .content import Roster, Section, Table
from .document import BLACK, GREY, MARGIN, WHITE, Document

_GUTTER = 6.0
_SIZES = 11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7  # points, for a page that has to fit
_PALE = "#eeeeea"
_TRACK, _BOX = 7.0, 4.5
Line = tuple[str, bool]  # and whether it is a heading


def _lines(pdf: Document, sections: Sequence[Section], width: float, size: float) -> list[Line]:
    lines: list[Line] = []
    for title, text in sections:
        pdf.pen(size, bold=True)
        lines += [(line, True) for line in pdf.lines_of(title, width) if title]
        pdf.pen(size)
        lines += [*((line, False) for line in pdf.lines_of(text, width)), ("", False)]
    return lines[:-1]


def columns(pdf: Document, sections: Sequence[Section], size: float | None = None) -> None:
    """From where the page has got to. Without a size, as large as fits on this page."""
    width = (pdf.epw - _GUTTER) / 2
    sizes = [size] if size else _SIZES
    # Wrapping is slow, so the first size that is tried goes by the length of one line of it all.
    pdf.pen(1)
    length = sum(pdf.get_string_width(each.text) for each in sections) / width
    for points in sizes:
        room = 2 * int((pdf.page_break_trigger - pdf.y) / pdf.pen(points)) - 2
        if points == sizes[-1] or length * points + 2.5 * len(sections) <= room:
            lines = _lines(pdf, sections, width, points)
            if len(lines) <= room:
                break
    height = pdf.pen(points)
    while lines:
        if (rows := int((pdf.page_break_trigger - pdf.y) / height)) < 4:
            pdf.add_page()
            continue
        rows, top, foot = min(rows, -(-len(lines) // 2) + 2), pdf.y, pdf.y
        for x in (MARGIN, MARGIN + width + _GUTTER):
            # A heading stays with its text.
            taken = rows - 1 if len(lines) > rows and lines[rows - 1][1] else rows
            for nth, (line, bold) in enumerate(lines[:taken]):
                pdf.label(
                    x, top + nth * height, width + 1, height, line, points, bold=bold, align="L"
                )
            foot, lines = max(foot, top + len(lines[:taken]) * height), lines[taken:]
            lines = lines[1:] if lines and not lines[0][0] else lines
        pdf.set_xy(MARGIN, foot + 3)


def table(pdf: Document, content: Table) -> None:
    size, (heads, *rows) = 8.5, content.rows
    if pdf.will_page_break(min(70, 16 + 5.5 * len(rows))):
        pdf.add_page()
    pdf.set_x(MARGIN)
    pdf.multi_cell(0, pdf.pen(10.5, bold=True) + 1, content.title, new_x="LMARGIN", align="L")
    pdf.set_draw_color("#bbbbbb")
    pdf.set_fill_color(WHITE)
    pdf.set_line_width(0.1)
    with pdf.table(
        col_widths=tuple(content.widths), line_height=pdf.pen(size), padding=(0.5, 1.2),
        text_align="LEFT", v_align="TOP", first_row_as_headings=bool(heads),
        headings_style=FontFace(emphasis="B", fill_color=(238, 238, 234)),
    ) as drawn:  # fmt: skip
        for row in content.rows:
            if row:
                drawn.row(list(row))
    if content.note:
        pdf.ln(0.6)
        pdf.multi_cell(0, pdf.pen(8, "#444444"), content.note, new_x="LMARGIN", align="L")
    pdf.ln(3)


def roster(pdf: Document, side: Side, content: Roster) -> None:
    inside, ink, height = pdf.epw - 4, colour("sides", side), pdf.pen(8.5)
    lines = [line for text in content.lines for line in pdf.lines_of(text, inside)]
    whole = 8 + len(lines) * height + _TRACK + 2.5
    if pdf.will_page_break(whole):
        pdf.add_page()
    x, y = MARGIN + 2, pdf.y
    pdf.box(MARGIN, y, pdf.epw, 6.5, _PALE)
    pdf.box(MARGIN, y, 9, 6.5, ink)
    pdf.box(MARGIN, y, pdf.epw, whole, edge=GREY)
    pdf.label(MARGIN, y, 9, 6.5, content.label, 11, WHITE, bold=True)
    pdf.label(MARGIN + 11, y, inside - 9, 6.5, content.heading, 10, bold=True, align="L")
    for nth, line in enumerate(lines):
        pdf.label(x, y + 7.5 + nth * height, inside + 1, height, line, 8.5, align="L")
    foot, width = y + whole - _TRACK - 1.2, inside / len(content.tracks)
    for nth, (name, start, boxes) in enumerate(content.tracks):
        left = x + nth * width
        pdf.box(left, foot, width - 1.5, _TRACK, edge="#999999")
        pdf.label(left + 1, foot, 16, _TRACK, f"{name} {start}", 8.5, BLACK, bold=True, align="L")
        pitch = min(_BOX, (width - 19) / max(1, start))
        for n in range(start if boxes else 0):
            pdf.box(left + 16 + n * pitch, foot + 1.6, pitch - 0.7, _BOX - 0.7, edge=BLACK)
    pdf.set_xy(MARGIN, y + whole + 2.5)
