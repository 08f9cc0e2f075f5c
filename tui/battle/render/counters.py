"""Units on the map: two characters each, or a counter of two rows where a cell is large."""

from collections.abc import Collection

from tigertally.core.base.grid import AHEAD, Cell, offset
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.formulas.condition import wings_of
from tigertally.core.battle.formulas.units import morale_band
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Line, Sheet, Span, width_of
from ...toolkit.viewport import NEAR, MapFrame
from .banners import banner_letter
from .field_map import Marks, draw_marks, write
from .ground import Glyph

_ABOVE = ("prop", "stragglers", "courier", "scout", "commander", "figure", "squad")


def on_the_map(view: View) -> list[Sighting]:
    """Everything that he has a place for, the most important last."""
    contacts, fates = view.staff.knows.contacts, view.staff.fates
    found = [unit for unit in contacts.values() if unit.id not in fates]
    return sorted(
        found, key=lambda unit: (unit.round == view.round, _ABOVE.index(unit.role), unit.id)
    )


def units_at(view: View, cell: Cell) -> list[Sighting]:
    """The one that is drawn comes first."""
    return [unit for unit in reversed(on_the_map(view)) if unit.cell == cell]


def is_seen(view: View, unit: Sighting) -> bool:
    """What he believes at the outset is dated now, and yet is not seen."""
    sure = unit.side == view.side or view.round or view.all_seeing or unit.id in view.staff.in_sight
    return unit.round == view.round and bool(sure)


def _arrow(look: Look, unit: Sighting) -> str:
    return look.facings(unit.formation)[list(AHEAD).index(unit.facing)]


def unit_glyph(view: View, look: Look, unit: Sighting) -> Glyph:
    """Your own go by their labels and the enemy by small letters, so colour is not needed."""
    rules, army = view.rules, view.briefing.army
    posting = army.get(unit.id) or (army.get(unit.parent) if unit.role == "stragglers" else None)
    letter = (rules.props if unit.role == "prop" else rules.troops)[unit.troop].letter
    label, fresh = posting.label[0] if posting else letter, is_seen(view, unit)
    ink = f"{unit.side}-{'unit' if fresh else 'old'}"
    if unit.role == "prop":
        return letter * 2, ink
    if unit.role == "stragglers":
        return label + "!", f"{unit.side}-mark"
    if unit.role == "courier":
        return letter + (" " if unit.side == view.side else "'"), f"{unit.side}-mark"
    if unit.role == "commander" and not posting:
        label = "&"
    if not fresh:
        return label + "?", ink
    if unit.role in ("commander", "scout"):
        return label + (" " if label in (letter, "&") else letter), ink
    arrow, fighting = _arrow(look, unit), unit.foes > 0 and not unit.lull
    return (arrow + label if unit.facing == "west" else label + arrow), ink + " melee" * fighting


def _small(view: View, look: Look, unit: Sighting) -> list[Line]:
    """A squad's nerve colours its label, and its arrow is lit while it is in a fight."""
    glyph, ink = unit_glyph(view, look, unit)
    if unit.role != "squad" or not is_seen(view, unit):
        return [[(glyph, ink)]]
    band = morale_band(view.rules, unit.morale)
    label, arrow = f"nerve-{band}" * (band != "steady"), "fighting" * bool(unit.foes)
    marks = (arrow, label) if unit.facing == "west" else (label, arrow)
    return [[(char, f"{ink} {mark}") for char, mark in zip(glyph, marks, strict=True)]]


def _age(view: View, unit: Sighting) -> str:
    turns = -(-(view.round - unit.round) // view.briefing.turn_rounds)
    return "??" if not 0 < turns < 10 else f"?{turns}"


def _large(view: View, look: Look, unit: Sighting) -> list[Line]:
    """Label, arm and facing above; men, and then nerve or the age of the news, below."""
    glyph, ink = unit_glyph(view, look, unit)
    ink, fresh = ink.removesuffix(" melee"), is_seen(view, unit)
    men = f"{min(99, unit.men):>2}"
    if unit.role == "prop":
        return [[(glyph * 2, ink)]] * 2
    if unit.role == "stragglers":
        return [[(f" {glyph} ", ink)], [(f" {men} ", f"{ink} not-bold")]]
    if unit.role == "figure":
        life = f"{look.glyph['life']}{min(99, unit.sheet.life) if unit.sheet else '?':<2}"
        return [[(f" {glyph} ", ink)], [(f" {life}", ink)]]
    if unit.role != "squad":
        flag = look.glyph["objective"] if unit.role == "commander" else " "
        return [[(f"{flag}{glyph} ", ink)]]
    posting = view.briefing.army.get(unit.id)
    label = posting.label[:2] if posting else banner_letter(view, unit.id)
    arm = look.arm(unit.troop, view.rules.troops[unit.troop].letter)[: 3 - len(label)]
    arrow: Span = _arrow(look, unit), ink + " fighting" * bool(unit.foes and fresh)
    top = [arrow, (arm + label, ink)] if unit.facing == "west" else [(label + arm, ink), arrow]
    band = morale_band(view.rules, unit.morale)
    nerve = (look.glyph[band], f"{ink} nerve-bar-{band}") if fresh else (_age(view, unit), ink)
    return [top, [(men, f"{ink} not-bold"), nerve]]


def _as_character(view: View, look: Look, unit: Sighting, large: bool) -> list[Line] | None:
    """A small cell has room for the character alone. A large one keeps the label and the arrow."""
    kind = "props" if unit.role == "prop" else "troops"
    role = "chief" if unit.role == "commander" and unit.side == "red" else unit.role
    if not (sign := look.character("roles", role) or look.character(kind, unit.troop)):
        return None
    glyph, ink = unit_glyph(view, look, unit)
    if large:
        top: Line = [(glyph[0], ink), (sign, ink), (glyph[1], ink)]
        return [top, *_large(view, look, unit)[1:]]
    band = morale_band(view.rules, unit.morale) if unit.role == "squad" else "steady"
    return [[(sign, ink + f" nerve-{band}" * (band != "steady" and is_seen(view, unit)))]]


def counter(view: View, look: Look, unit: Sighting, large: bool) -> list[Line]:
    drawn = _as_character(view, look, unit, large)
    return drawn or (_large if large else _small)(view, look, unit)


def draw_units(
    sheet: Sheet, frame: MapFrame, view: View, selected: Collection[UnitId] = ()
) -> set[tuple[int, int]]:
    """Returns the characters that they cover."""
    units, covered = on_the_map(view), set[tuple[int, int]]()
    _draw_wings(sheet, frame, view, units)
    for unit in sorted(units, key=lambda unit: unit.id in selected):
        if not frame.shows(unit.cell):
            continue
        left, top = frame.place(unit.cell)
        for y, line in enumerate(counter(view, sheet.look, unit, frame.zoom != NEAR), top):
            x = left
            for text, ink in line:
                write(
                    sheet, frame, x, y, text, ink + " selected" * (unit.id in selected and y == top)
                )
                x += width_of(text)
            covered |= {(column, y) for column in range(left, x)}
    return covered


def wing_marks(view: View, look: Look, units: list[Sighting]) -> Marks:
    """Where two lines' wings share a cell, each takes half of it."""
    marks: Marks = {}
    for unit, cell, ink in _wings(view, units):
        upright = unit.facing in ("east", "west")
        bar = look.glyph["wing-upright" if upright else "wing-across"]
        whole = bar * 2 if not upright else " " + bar if unit.facing == "west" else bar + " "
        shared = bar * 2 if upright else look.glyph["wing-meet"]
        marks[cell] = shared if cell in marks else whole, ink
    return marks


def _wings(view: View, units: list[Sighting]) -> list[tuple[Sighting, Cell, str]]:
    return [
        (unit, offset(unit.cell, unit.facing, 0, side), ink)
        for unit in units
        if unit.role == "squad" and wings_of(view.rules, unit.formation)
        for ink in [f"{unit.side}-wing" if unit.round == view.round else "faint"]
        for side in (-1, 1)
    ]


def _draw_wings(sheet: Sheet, frame: MapFrame, view: View, units: list[Sighting]) -> None:
    """In a large cell they run along the squad's front."""
    glyph, (columns, rows) = sheet.look.glyph, frame.zoom
    if frame.zoom == NEAR:
        draw_marks(sheet, frame, wing_marks(view, sheet.look, units))
        return
    for unit, cell, ink in _wings(view, units):
        x, y = frame.place(cell)
        if unit.facing in ("north", "south"):
            y += (rows - 1) * (unit.facing == "south")
            write(sheet, frame, x, y, glyph["wing-across"] * columns, ink)
            continue
        x += (columns - 1) * (unit.facing == "east")
        for row in range(rows):
            write(sheet, frame, x, y + row, glyph["wing-upright"], ink)
