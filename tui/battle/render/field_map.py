"""The map: ground, units and routes, two columns to a cell."""

from collections.abc import Iterable
from functools import lru_cache

from tigertally.core.base.grid import AHEAD, Cell, around, column_name, distance, offset
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.formulas.battle_map import BattleMap
from tigertally.core.battle.formulas.condition import wings_of
from tigertally.core.battle.formulas.sight import HIDDEN
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View
from tigertally.core.rules.ruleset import Rules

from ...toolkit.look import Look
from ...toolkit.sheet import Box, Sheet
from ...toolkit.viewport import RULER, cells_in

Glyph = tuple[str, str]  # two characters, and their ink
Marks = dict[Cell, Glyph]
Rows = list[tuple[list[str], list[str]]]

_SHADES = 5
_ABOVE = ("prop", "stragglers", "courier", "scout", "commander", "figure", "squad")


def terrain_glyph(look: Look, rules: Rules, tile: int) -> Glyph:
    name = next((name for name, each in rules.terrain.items() if ord(each.symbol) == tile), "")
    drawn = look.terrain.get(name, {})
    return (chr(tile) + " " if look.ascii or not drawn else drawn["glyph"]), drawn.get(
        "ink", "stone"
    )


@lru_cache(8)
def ground_rows(look: Look, rules: Rules, ground: BattleMap, distances: bytes) -> Rows:
    """Height is a shade where there are colours enough, and otherwise a mark."""
    data, drawn, rows = ground.data, {}, []
    top = max(_SHADES - 1, *data[1::2])
    for y in range(ground.height):
        chars: list[str] = []
        inks: list[str] = []
        for spot in range(y * ground.width, (y + 1) * ground.width):
            key = tile, level, hidden = (
                data[2 * spot],
                data[2 * spot + 1],
                distances[spot] == HIDDEN,
            )
            if key not in drawn:
                glyph, ink = terrain_glyph(look, rules, tile) if tile else ("  ", "")
                shade = -(-level * (_SHADES - 1) // top)
                if level and look.colours != 256:
                    glyph = glyph[0] + look.glyph["heights"][shade - 1]
                ink = f"{ink} unseen{shade}" if hidden else f"level{shade} {ink}"
                drawn[key] = glyph, ink if tile else "unexplored"
            glyph, ink = drawn[key]
            chars += glyph
            inks += (ink, ink)
        rows.append((chars, inks))
    return rows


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


def unit_glyph(view: View, look: Look, unit: Sighting) -> Glyph:
    """Your own go by their labels and the enemy by small letters, so colour is not needed."""
    rules, army = view.rules, view.briefing.army
    posting = army.get(unit.id) or (army.get(unit.parent) if unit.role == "stragglers" else None)
    letter = (rules.props if unit.role == "prop" else rules.troops)[unit.troop].letter
    ours, fresh = unit.side == view.side, unit.round == view.round
    # What he believes at the outset is dated now, and yet is not seen.
    fresh &= bool(ours or view.round or view.all_seeing or unit.id in view.staff.in_sight)
    label = posting.label[0] if posting else letter
    ink = f"{unit.side}-{'unit' if fresh else 'old'}"
    if unit.role == "prop":
        return letter * 2, ink
    if unit.role == "stragglers":
        return label + "!", f"{unit.side}-mark"
    if unit.role == "courier":
        return letter + (" " if ours else "'"), f"{unit.side}-mark"
    if unit.role == "commander" and not posting:
        label = "&"
    if not fresh:
        return label + "?", ink
    if unit.role in ("commander", "scout"):
        return label + (" " if label in (letter, "&") else letter), ink
    fighting = unit.foes > 0 and not unit.lull
    arrow = look.facings(unit.formation)[list(AHEAD).index(unit.facing)]
    return (arrow + label if unit.facing == "west" else label + arrow), ink + " melee" * fighting


def unit_marks(view: View, look: Look, selected: Iterable[UnitId] = ()) -> Marks:
    units, chosen = on_the_map(view), set(selected)
    marks = _wings(view, look, units)
    for unit in sorted(units, key=lambda unit: unit.id in chosen):
        glyph, ink = unit_glyph(view, look, unit)
        marks[unit.cell] = glyph, f"{ink} selected" if unit.id in chosen else ink
    return marks


def _wings(view: View, look: Look, units: list[Sighting]) -> Marks:
    """Where two lines' wings share a cell, each takes half of it."""
    marks: Marks = {}
    for unit in units:
        if unit.role == "squad" and wings_of(view.rules, unit.formation):
            upright = unit.facing in ("east", "west")
            bar = look.glyph["wing-upright" if upright else "wing-across"]
            whole = bar * 2 if not upright else " " + bar if unit.facing == "west" else bar + " "
            for side in (-1, 1):
                cell = offset(unit.cell, unit.facing, 0, side)
                shared = bar * 2 if upright else look.glyph["wing-meet"]
                ink = f"{unit.side}-mark" if unit.round == view.round else "faint"
                marks[cell] = shared if cell in marks else whole, ink
    return marks


def objective_marks(view: View, look: Look) -> Marks:
    """A flag, and corners round the ground that counts as holding it."""
    marks: Marks = {}
    for objective in view.briefing.objectives:
        (x, y), radius = objective.cell, objective.radius
        for dx, dy in AHEAD.values():
            rim = x + dx * radius, y + dy * radius
            if distance(rim, objective.cell) > 1:
                marks[rim] = "+ ", "objective"
        marks[objective.cell] = look.glyph["objective"] + " ", "objective"
    return marks


def zone_marks(view: View, look: Look) -> Marks:
    """The edge of his zone, while he can still place his army in it."""
    zone = view.briefing.zone
    if zone is None or view.round or not view.staff.chief:
        return {}
    return {
        cell: (look.glyph["zone"] + " ", "draft")
        for cell in zone.cells()
        if any(view.map.holds(each) and not zone.holds(each) for each in around(cell))
    }


def route_marks(look: Look, route: list[Cell], ink: str, label: str = " ") -> Marks:
    marks = dict.fromkeys(route, (look.glyph["route"] + " ", ink))
    if route:
        marks[route[-1]] = look.glyph["goal"] + label[0], ink
    return marks


def draw_map(sheet: Sheet, box: Box, corner: Cell, rows: Rows, marks: Marks, cursor: Cell) -> None:
    """Rulers along the top and left, then ground, then marks, then the cursor."""
    left, top = corner
    across, down = cells_in(box)
    across, down = min(across, len(rows[0][0]) // 2 - left), min(down, len(rows) - top)
    x0, y0, glyph = box.x + RULER, box.y + 1, sheet.look.glyph
    for column in range(across):
        name = column_name(left + column)
        # Two-letter names would run together, so only every second one is written.
        if len(name) == 1 or column % 2 == left % 2:
            sheet.put(x0 + 2 * column, box.y, name, "faint")
    for row in range(down):
        sheet.put(box.x, y0 + row, f"{top + row + 1:>3}", "faint")
        chars, inks = rows[top + row]
        sheet.chars[y0 + row][x0 : x0 + 2 * across] = chars[2 * left : 2 * (left + across)]
        sheet.inks[y0 + row][x0 : x0 + 2 * across] = inks[2 * left : 2 * (left + across)]
    beyond = (
        (left > 0, "less"), (top > 0, "more-up"),
        (top + down < len(rows), "more-down"), (2 * (left + across) < len(rows[0][0]), "more"),
    )  # fmt: skip
    sheet.put(box.x, box.y, "".join(glyph[name] if more else " " for more, name in beyond), "key")
    for (x, y), (text, ink) in marks.items():
        if left <= x < left + across and top <= y < top + down:
            column, row = x0 + 2 * (x - left), y0 + y - top
            sheet.put(column, row, text, f"{sheet.inks[row][column]} plain {ink}")
    x, y = cursor
    if left <= x < left + across and top <= y < top + down:
        column, row = x0 + 2 * (x - left), y0 + y - top
        ink = f"{sheet.inks[row][column]} {'plain' if cursor in marks else 'plain preview'} cursor"
        sheet.inks[row][column : column + 2] = ink, ink
