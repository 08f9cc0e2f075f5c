"""The pages that are cut up: counters, and cards with their backs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tigertally.core.base.ids import SIDES
from tigertally.core.battle.view.table_setup import Piece, TableSetup

from ..common.html_page import colour
from ..toolkit.text import tr, tr_data
from .briefing import army_name
from .content import CardFace
from .document import BLACK, GREY, MARGIN, POINT, WHITE, Document

_CARD_WIDTH, _CARD_HEIGHT, _ACROSS, _DOWN = 47.0, 62.0, 4, 4
CARDS_A_PAGE = _ACROSS * _DOWN
_SQUADS_A_MARKER = 4


class Counter(NamedTuple):
    side: str
    label: str
    above: str = ""
    below: str = ""
    cells: int = 1
    faces: bool = False  # its top edge is its front
    solid: bool = True


def counters_of(setup: TableSetup) -> Iterator[Counter]:
    rules = setup.rules
    for side in SIDES:
        pieces = [each for each in setup.pieces if each.unit.side == side]
        for piece in pieces:
            yield from _of_a_piece(setup, piece)
        yield from (
            Counter(side, each.label, "", tr("chit"), solid=False) for each in setup.of(side)
        )
        for piece in (each for each in pieces if each.unit.role == "squad"):
            bands = -(-piece.unit.men // (rules.stacking.stragglers + 1))
            yield from [Counter(side, f"{piece.label}!", "", tr("stragglers"), solid=False)] * bands
    squads = [rules.troops[each.unit.troop] for each in setup.pieces if each.unit.role == "squad"]
    shapes = {name for troop in squads for name in troop.formations[1:]}
    titles = [tr_data(each.title) for name, each in rules.formations.items() if name in shapes]
    for title in (*titles, tr("lull"), tr("disorder")):
        yield from [Counter("other", title, solid=False)] * -(-len(squads) // _SQUADS_A_MARKER)


def _of_a_piece(setup: TableSetup, piece: Piece) -> Iterator[Counter]:
    rules, unit = setup.rules, piece.unit
    if unit.role == "prop":
        prop = rules.props[unit.troop]
        yield Counter(unit.side, prop.letter, "", tr_data(prop.title))
        return
    troop = rules.troops[unit.troop]
    counter = Counter(
        unit.side, piece.label, piece.name, tr_data(troop.title), 1, bool(unit.formation)
    )
    yield counter
    if unit.formation and any(rules.formations[name].wings for name in troop.formations):
        yield counter._replace(cells=3)


def counter_pages(pdf: Document, setup: TableSetup, cell: float) -> None:
    pdf.begin_page(tr("Counters"))
    advice = tr(
        "Red's are dark and blue's are framed. A chit goes under the card that its unit lays."
    )
    if not setup.scenario.skirmish:
        more = tr("A squad's arrow is its front. Use its long counter in a formation with wings.")
        advice = f"{advice} {more}"
    pdf.multi_cell(0, pdf.pen(9), advice, new_x="LMARGIN", align="L")
    x, y, gap = MARGIN, pdf.y + 3, 1.0
    for counter in counters_of(setup):
        width = counter.cells * cell - gap
        if x + width > MARGIN + pdf.epw:
            x, y = MARGIN, y + cell
        if y + cell > pdf.page_break_trigger:
            pdf.add_page()
            y = pdf.y
        _draw_counter(pdf, counter, x, y, width, cell - gap)
        x += width + gap


def _draw_counter(
    pdf: Document, counter: Counter, x: float, y: float, width: float, size: float
) -> None:
    """The sides differ in more than colour."""
    side, dark = colour("sides", counter.side), counter.solid and counter.side == "red"
    ink, points = WHITE if dark else side, size / POINT
    pdf.box(x, y, width, size, side if dark else WHITE, GREY, 0.1)
    if counter.side == "blue":
        weight = size / (18 if counter.solid else 50)
        pdf.box(x + weight / 2, y + weight / 2, width - weight, size - weight, "", side, weight)
    if counter.faces:
        middle = x + width / 2
        pdf.set_fill_color(ink)
        nose = [
            (middle, y + 0.05 * size),
            *((middle + by * size, y + 0.2 * size) for by in (0.2, -0.2)),
        ]
        pdf.polygon(nose, style="F")
    left, inside = x + size / 12, width - size / 6
    pdf.label(left, y + 0.2 * size, inside, 0.2 * size, counter.above, 0.17 * points, ink)
    pdf.label(
        left, y + 0.38 * size, inside, 0.34 * size, counter.label, 0.38 * points, ink, bold=True
    )
    pdf.label(left, y + 0.72 * size, inside, 0.2 * size, counter.below, 0.16 * points, ink)


def card_pages(pdf: Document, setup: TableSetup, faces: Sequence[CardFace]) -> None:
    """One sheet's fronts, and then its backs, mirrored for printing on both sides."""
    top = pdf.t_margin
    for backs in (False, True):
        pdf.begin_page(tr("Cards: backs") if backs else tr("Cards"))
        left = (pdf.w - _ACROSS * _CARD_WIDTH) / 2
        for nth, face in enumerate(faces):
            row, column = divmod(nth, _ACROSS)
            x = left + (_ACROSS - 1 - column if backs else column) * _CARD_WIDTH
            if backs:
                _draw_back(pdf, setup, face, x, top + row * _CARD_HEIGHT)
            else:
                _draw_face(pdf, face, x, top + row * _CARD_HEIGHT)


def _draw_back(pdf: Document, setup: TableSetup, face: CardFace, x: float, y: float) -> None:
    """All of a side's are alike. It keeps clear of the edge, since two sides seldom line up."""
    ink, width = colour("sides", face.side), _CARD_WIDTH - 16
    pdf.box(x + 4, y + 4, _CARD_WIDTH - 8, _CARD_HEIGHT - 8, "", ink, 1.2)
    pdf.box(x + 6, y + 6, _CARD_WIDTH - 12, _CARD_HEIGHT - 12, "", ink, 0.2)
    pdf.label(x + 8, y + 23, width, 8, army_name(setup.scenario, face.side), 14, ink, bold=True)
    pdf.label(x + 8, y + 32, width, 6, pdf.kit_title, 8, ink)


def _draw_face(pdf: Document, face: CardFace, x: float, y: float) -> None:
    ink, left, width = colour("sides", face.side), x + 2.5, _CARD_WIDTH - 5
    pdf.box(x, y, _CARD_WIDTH, _CARD_HEIGHT, "", GREY, 0.1)
    pdf.box(x + 1.5, y + 1.5, _CARD_WIDTH - 3, 7, ink)
    pdf.label(left, y + 1.5, width, 7, face.title, 11, WHITE, bold=True)
    pdf.label(left, y + 8.7, width, 3.4, face.kind, 7, ink, bold=True)
    texts = [
        tr("{name}: {text}", name=name, text=text) if name else text for name, text in face.lines
    ]
    for size in (8, 7.2, 6.4, 5.6, 4.8, 4):
        height = pdf.pen(size)
        parts = [pdf.lines_of(text, width) for text in texts]
        if sum(map(len, parts)) * height + 0.9 * len(parts) <= _CARD_HEIGHT - 14:
            break
        if size < 6 and not face.lines[0].title:  # its help can go, but not its rules
            _draw_face(pdf, face._replace(lines=face.lines[1:]), x, y)
            return
    top = y + 12.5
    for (name, _), lines in zip(face.lines, parts, strict=True):
        for line in lines:
            pdf.label(
                left, top, width + 0.5, height, line, size, BLACK if name else GREY, align="L"
            )
            top += height
        top += 0.9
