"""A scenario in the making, as marks on the map and lines beside it."""

from collections.abc import Iterable
from itertools import pairwise

from tigertally.core.base.grid import AHEAD, OPPOSITE, Cell, Facing, distance, offset
from tigertally.core.base.ids import ENEMY, SIDES
from tigertally.core.battle.formulas.condition import wings_of
from tigertally.core.battle.formulas.routes import find_route
from tigertally.core.battle.scenario.schema import LEVELS
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.schema import Fault

from ..battle.render import field_map
from ..battle.render.field_map import Marks
from ..battle.render.ground import Glyph, draw_ground
from ..toolkit.look import Look
from ..toolkit.sheet import Line, Sheet, fit, pad, width_of
from ..toolkit.text import join_list, tr, trc
from ..toolkit.viewport import MapFrame
from ..toolkit.words import SIDE_NAMES
from .brushes import level_at, rectangle
from .draft import ScenarioDraft
from .pieces import NOUNS, Piece, owner_of
from .value_words import value_words


def draw_bare_map(
    sheet: Sheet, frame: MapFrame, draft: ScenarioDraft, levels: bool, lit: Iterable[Cell]
) -> None:
    """With `levels`, each raised cell shows its own."""
    ground, (left, top), (across, down) = draft.map, frame.corner, frame.shown
    field_map.draw_rulers(sheet, frame)
    draw_ground(sheet, frame, draft.rules, ground, bytes(ground.width * ground.height))
    for cell in rectangle((left, top), (left + across - 1, top + down - 1)) if levels else ():
        if level := level_at(ground, cell):
            x, y = frame.place(cell)
            sheet.chars[y][x + 1] = LEVELS[level]
    for x, y in map(frame.place, filter(frame.shows, lit)):
        sheet.inks[y][x : x + 2] = ["chosen"] * 2


def facing_of(draft: ScenarioDraft, piece: Piece) -> Facing:
    facing: Facing = piece.entry.get("facing") or OPPOSITE[draft.get((piece.key[0], "home"))]
    return facing


def _formation(rules: Rules, piece: Piece) -> str | None:
    troop = piece.troop(rules)
    if piece.kind != "squads" or not troop:
        return None
    name = piece.entry.get("formation") or next(iter(troop.formations), None)
    return name if name in rules.formations else None


def glyph_of(draft: ScenarioDraft, look: Look, piece: Piece) -> Glyph:
    """Red's letters are capitals and blue's are small, so that colour is not needed."""
    rules, side, kind = draft.rules, piece.side, piece.kind
    if side is None:
        return look.glyph["objective"] + " ", "objective"
    rule = rules.props.get(piece.entry["kind"]) if kind == "props" else piece.troop(rules)
    side = ENEMY[side] if kind == "believes" else side
    letter = rule.letter if rule else "?"
    letter = letter.upper() if side == "red" else letter.lower()
    if kind == "believes":
        return letter + "?", f"{side}-old"
    if kind in ("commander", "officers"):
        return ("@" if side == "red" else "&") + (
            " " if kind == "commander" else "'"
        ), f"{side}-unit"
    if kind in ("props", "scouts"):
        return letter + (letter if kind == "props" else " "), f"{side}-unit"
    facing = facing_of(draft, piece)
    arrow = look.facings(_formation(rules, piece))[list(AHEAD).index(facing)]
    return arrow + letter if facing == "west" else letter + arrow, f"{side}-unit"


def route_marks(
    draft: ScenarioDraft, look: Look, piece: Piece, stops: list[Cell], ink: str
) -> Marks:
    troop, battle_map = piece.troop(draft.rules), draft.map
    marks: Marks = {}
    for start, end in pairwise([piece.cell, *map(battle_map.clamp, stops)]):
        way = find_route(draft.rules, battle_map, start, end, bool(troop and troop.mounted))
        marks |= dict.fromkeys(way, (look.glyph["route"] + " ", ink))
    for number, cell in enumerate(stops, 1):
        marks[cell] = f"{look.glyph['goal']}{number}"[-2:], ink
    marks.pop(piece.cell, None)
    return marks


def under_marks(draft: ScenarioDraft, look: Look, pieces: list[Piece], held: Piece | None) -> Marks:
    """The ground that objectives take in, the wings of lines, and where each unit is bound."""
    marks: Marks = {}
    for piece in pieces:
        (x, y), ink = piece.cell, f"{piece.side}-mark"
        if piece.side is None:
            radius = piece.entry.get("radius", 1)
            rim = [(x + dx * radius, y + dy * radius) for dx, dy in AHEAD.values()]
            marks |= {cell: ("+ ", "objective") for cell in rim if distance(cell, (x, y)) > 1}
        elif (formation := _formation(draft.rules, piece)) and wings_of(draft.rules, formation):
            facing = facing_of(draft, piece)
            upright = look.glyph["wing-upright"]
            bars = {"east": upright + " ", "west": " " + upright}
            bar = bars.get(facing, look.glyph["wing-across"] * 2)
            marks |= {offset(piece.cell, facing, 0, side): (bar, ink) for side in (-1, 1)}
        marks |= dict.fromkeys(piece.waypoints[-1:], (look.glyph["goal"] + " ", ink))
    if held:
        marks |= route_marks(draft, look, held, held.waypoints, "standing")
    return marks


def list_line(draft: ScenarioDraft, look: Look, piece: Piece, width: int) -> Line:
    wrong = any(key[: len(piece.key)] == piece.key for key, _ in draft.faults)
    kinds = {kind: noun.alone() for kind, noun in NOUNS.items()}
    kinds["believes"] = trc("an enemy", "believed")
    column = max(map(width_of, kinds.values())) + 2
    what = pad(kinds[piece.kind], column)
    if piece.kind in ("squads", "figures"):
        what = fit(f"{piece.entry.get('men', '')} {piece.entry['troop']}".strip(), column)
    room = min(24, width - column - 10)
    name, what = fit(piece.name, room), f" {what}"
    if not piece.side:  # an objective's flag says what it is, and its name is often long
        name, what = fit(piece.name, room + column + 1), ""
    return [
        ("!" if wrong else " ", "bad"),
        glyph_of(draft, look, piece),
        (" " + name, "bad" if wrong else ""),
        (what, "faint"),
        (f" {piece.entry['at']:>4}", "faint"),
    ]


def summary(piece: Piece) -> Line:
    told = ("name", "at", "men", "troop", "kind")
    rest = {key: each for key, each in piece.entry.items() if key not in told}
    parts = (
        " ".join(str(piece.entry[key]) for key in told[2:4] if key in piece.entry),
        value_words(rest),
    )
    details = join_list(filter(None, parts))
    return [
        (piece.name, "strong"),
        (f", {piece.noun}", piece.side or "objective"),
        (f": {details}" if details else "", ""),
    ]


def terms(draft: ScenarioDraft, opens: str) -> list[Line]:
    """What the battle is fought on and for, where there is room to say it."""
    plain = draft.plain
    keys = ("turns", "on_time", "dusk", "night")
    facts = {key: plain[key] for key in keys if key in plain} | {
        "variants": list(plain.get("variants", ())) or None
    }
    lines: list[Line] = [
        [(f"{opens} ", "key"), (f"{tr('SCENARIO')} ", "title"), (value_words(facts), "")],
        [(value_words(plain.get("briefing", tr("No briefing yet."))), "faint")],
    ]
    for side in SIDES:
        army = {key: plain[side][key] for key in ("name", "home", "plan") if key in plain[side]}
        lines.append([(f"{SIDE_NAMES[side]().upper()} ", f"{side}-mark"), (value_words(army), "")])
        lines.append([(value_words(plain[side].get("briefing", tr("No briefing yet."))), "faint")])
    return lines


def fault_words(draft: ScenarioDraft, fault: Fault) -> str:
    key, cause = fault
    if owner := owner_of(draft, key):
        return tr(
            "{name} at {cell}: {problem}", name=owner.name, cell=owner.entry["at"], problem=cause
        )
    if key[0] == "variants":
        return tr("variant {name}: {problem}", name=key[1], problem=cause)
    place = next((name() for side, name in SIDE_NAMES.items() if side == key[0]), key[0])
    return tr("{place}: {problem}", place=place, problem=cause)
