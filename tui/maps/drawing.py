"""Draws a campaign map on a sheet: its ground, its places and names, and what is laid over it."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from tigertally.core.base.grid import Cell
from tigertally.core.maps.campaign_map import KINDS, ROADS, WATERS, CampaignMap, Kind, Label, Place
from tigertally.core.rules.grounds import GROUNDS

from ..toolkit.look import Look
from ..toolkit.sheet import Line, Sheet, Span, fit, pad, width_of
from .ground import WATER_UNTIL, Realm, Window, great_rivers, landscape
from .words import named, term

Names = Literal["latin", "native", "none"]

# The widest zoom, in cells to a row, at which each kind is marked, and at which it is named.
_UNTIL: dict[Kind, tuple[int, int]] = {
    "city": (1000, 1000), "town": (5, 4), "pass": (4, 2), "battlefield": (6, 6), "ford": (2, 1),
    "village": (2, 1),
}  # fmt: skip
_HISTORIC_UNTIL = 8
_LEGEND_GAP = 6
_ROOMY = 6  # past this zoom, names are kept well apart, and a city without one is left out


class MapMark(NamedTuple):
    """Shown at every zoom. Where several fall together, the last is on top."""

    cell: Cell
    text: str  # two columns
    ink: str
    label: str = ""  # written beside it, if there is room


class Overlay(NamedTuple):
    marks: Sequence[MapMark] = ()
    tints: Sequence[tuple[Collection[Cell], str]] = ()  # cells, and the ink laid over them
    routes: Sequence[tuple[Sequence[Cell], str]] = ()  # cells, and the ink of their dots
    realms: tuple[Realm, ...] | None = None  # in a war; places outside it are then written faintly


_BARE = Overlay()


class _MapLabel(NamedTuple):
    x: int
    y: int
    text: str
    ink: str
    of: tuple[int, int]  # the spot that it names


def clear_relief(sheet: Sheet, x: int, y: int) -> None:
    """Of a square. A tint or a cursor would otherwise cover only the lower half of it."""
    halves = sheet.look.glyph["halves"]
    if not sheet.look.ascii:
        sheet.chars[y][x : x + 2] = [
            " " if c and c in halves else c for c in sheet.chars[y][x : x + 2]
        ]


def marked(place: Place, scale: int) -> bool:
    return scale <= max(_UNTIL[place.kind][0], _HISTORIC_UNTIL * place.historic)


def by_importance(place: Place) -> tuple[bool, bool, int, int]:
    """The period's places keep the order in which the map's maker listed them."""
    size = 0 if place.historic else place.size
    return place.kind != "city", not place.historic, KINDS.index(place.kind), -size


def map_name(each: Place | Label, look: Look, names: Names) -> str:
    native = names == "native" and look.unicode_text and each.native
    return "" if names == "none" else native or named(each, native=False).split(" (")[0]


def draw_land(
    sheet: Sheet,
    land: CampaignMap,
    window: Window,
    overlay: Overlay = _BARE,
    names: Names = "latin",
) -> None:
    box, look = window.box, sheet.look
    chars, inks, backs = landscape(land, look, window, overlay.realms or ())
    backs = [list(row) for row in backs]
    for row in range(box.height):
        sheet.chars[box.y + row][box.x : box.x + box.width] = chars[row]
        sheet.inks[box.y + row][box.x : box.x + box.width] = inks[row]

    def spots(cells: Collection[Cell]) -> list[tuple[int, int]]:
        return [spot for spot in dict.fromkeys(map(window.spot, cells)) if spot]

    def write(x: int, y: int, text: str, ink: str) -> None:
        under = backs[y - box.y][x - box.x : x - box.x + width_of(text)]
        end = sheet.put(x, y, text, ink, box.x + box.width)
        sheet.inks[y][x:end] = [f"{each} {ink}" for each in under[: end - x]]

    for cells, ink in overlay.tints:
        for x, y in spots(cells):
            clear_relief(sheet, x, y)
            sheet.inks[y][x : x + 2] = [f"{each} {ink}" for each in sheet.inks[y][x : x + 2]]
            backs[y - box.y][x - box.x : x - box.x + 2] = ink, ink
    marks = [(spot, mark) for mark in overlay.marks if (spot := window.spot(mark.cell))]
    kept = tuple((spot, mark.label, mark.ink) for spot, mark in reversed(marks))
    signs, words = _lettering(land, look, window, names, kept)
    if look.ascii:  # where some ground is drawn in letters, which would run into the names
        for x, y, text in (*(word[:3] for word in words), *((*spot, "  ") for spot, _ in marks)):
            for column in (x - 1, x + width_of(text)):
                if box.holds(column, y):
                    sheet.chars[y][column] = " "
    for cells, ink in overlay.routes:
        for x, y in spots(cells):
            write(x, y, look.glyph["route"] + " ", ink)
    in_play = {spot for spot, _ in marks}
    for x, y, text, ink, place in (*words, *signs):
        aside = overlay.realms is not None and ink.startswith("land-") and place not in in_play
        write(x, y, text, f"{ink} land-aside" if aside else ink)
    for (x, y), mark in marks:
        write(x, y, fit(mark.text, 2), mark.ink)


@lru_cache(8)
def _lettering(
    land: CampaignMap,
    look: Look,
    window: Window,
    names: Names,
    marks: tuple[tuple[tuple[int, int], str, str], ...],
) -> tuple[list[_MapLabel], list[_MapLabel]]:
    """The places' signs, and as many names as fit without touching."""
    box, scale = window.box, window.scale
    signs: list[_MapLabel] = []
    words: list[_MapLabel] = []
    under_marks = {spot for spot, _, _ in marks}
    taken = {(x + n, y) for x, y in under_marks for n in (0, 1)}
    crowded = scale > _ROOMY
    shunned = {(x - 1, y) for x, y in under_marks}  # where no name may go, or it would run on
    if crowded:  # from afar, the great rivers are what one knows a country by
        shunned |= great_rivers(land, window)

    def name_of(each: Place | Label) -> str:
        return map_name(each, look, names)

    def letter(x: int, y: int, text: str, ink: str, over: bool = False) -> bool:
        width = width_of(text)
        after = x + 2 + ((x, y) in under_marks and not text.startswith(" "))
        starts = ((after, y), (x - width - 1, y), (x - width // 2, y - 1), (x - width // 2, y + 1))
        for left, row in ((x - width // 2, y), *starts)[not over :] if text else ():
            room = [(column, row) for column in range(left, left + width)]
            fits = box.holds(*room[0]) and box.holds(*room[-1])
            if fits and taken.isdisjoint(room) and shunned.isdisjoint(room):
                taken.update(room)
                shunned.update(
                    (column, row + down)
                    for column in range(left - 1 - 2 * crowded, left + width + 1 + 2 * crowded)
                    for down in range(-crowded, crowded + 1)
                )
                words.append(_MapLabel(left, row, text, ink, (x, y)))
                return True
        return False

    def sign(place: Place, spot: tuple[int, int]) -> None:
        taken.add(spot)
        signs.append(_MapLabel(*spot, look.glyph[f"land-{place.kind}"], f"land-{place.kind}", spot))

    shown: dict[tuple[int, int], Place] = {}
    for place in sorted((each for each in land.places if marked(each, scale)), key=by_importance):
        if spot := window.spot(place.cell):
            shown.setdefault(spot, place)
    if not crowded:
        for spot, place in shown.items():
            sign(place, spot)
    said = {(spot, text) for spot, text, ink in marks if letter(*spot, text, ink)}
    for label in (each for each in land.labels if not each.water):
        if spot := window.spot(label.cell):
            letter(*spot, name_of(label).upper(), "land-range", over=True)
    for spot, place in shown.items():
        if scale <= max(_UNTIL[place.kind][1], _HISTORIC_UNTIL * place.historic):
            if not (crowded and spot in taken) and (spot, name_of(place)) not in said:
                if letter(*spot, name_of(place), f"land-{place.kind}") and crowded:
                    sign(place, spot)
    rivers: set[str] = set()  # each is named once
    for label in (each for each in land.labels if each.water):
        drawn = scale <= WATER_UNTIL.get(land.water.item(label.cell[1], label.cell[0]), _ROOMY)
        if drawn and label.name not in rivers and (spot := window.spot(label.cell)):
            if letter(*spot, name_of(label), "land-river"):
                rivers.add(label.name)
    return signs, words


def legend(look: Look) -> list[Line]:
    glyph, level = look.glyph, "level"
    ground = [(glyph[f"land-{name}"], f"{level} land-{name}", name) for name in GROUNDS]
    solid = look.colours == 256 and not look.ascii
    water = [
        (glyph["halves"][2 + n // 2] if solid and n else sign, f"{level} land-water{n + 1}", name)
        for n, (sign, name) in enumerate(zip(glyph["land-water"], WATERS[1:], strict=True))
    ]
    roads = [
        ((glyph["land-road"] if look.ascii else "⠄⠤⠶")[n], f"{level} land-road{n + 1}", name)
        for n, name in enumerate(ROADS[1:])
    ]
    places = [(glyph[f"land-{kind}"], f"{level} land-{kind}", kind) for kind in KINDS]
    columns = [
        [((f" {sign} ", ink), (f" {term(name)}", "")) for sign, ink, name in column]
        for column in (ground, [*water, *roads], places)
    ]
    return _side_by_side(columns)


def _side_by_side(columns: Sequence[Sequence[tuple[Span, Span]]]) -> list[Line]:
    """Each entry is a sign and its name. Only the names are padded, since a sign has a colour."""
    widths = [max(width_of(name) for _, (name, _) in column) + _LEGEND_GAP for column in columns]
    return [
        [
            span
            for entry, width in zip(row, widths, strict=True)
            if entry
            for span in (entry[0], (pad(entry[1][0], width), ""))
        ]
        for row in zip_longest(*columns)
    ]
