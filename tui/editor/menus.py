"""The editor's lists: brushes, things to add, and the questions that resize the map."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.scenario.schema import LEVELS, MOST_CELLS
from tigertally.core.frontend.scenario_editing import Plain
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.troops import Prop, Troop

from ..battle.render.field_map import terrain_glyph
from ..toolkit.dialogues import Chooser, Prompt, Row
from ..toolkit.sheet import fit
from .board import EditorBoard
from .resizing import resized

_SIZE = re.compile(r"(\d{1,4})\s*(?:[x×*, ]|by)\s*(\d{1,4})")
_ANCHORS = (
    "north-west", "north", "north-east", "west", "middle", "east",
    "south-west", "south", "south-east",
)  # fmt: skip


class Placeable(NamedTuple):
    """Something that can be put on the map."""

    kind: str
    entry: Plain


def _narrow(title: str, rows: list[Row], chosen: Callable[..., None], index: int = 0) -> Chooser:
    page = Chooser(title, rows, chosen)
    page.width, page.index = 60, index
    return page


def ground_menu(board: EditorBoard) -> Chooser:
    rules, rows = board.draft.rules, []
    for terrain in rules.terrain.values():
        glyph, ink = terrain_glyph(board.stage.look, rules, ord(terrain.symbol))
        going = f"foot {terrain.foot}%, " + (
            f"horse {terrain.horse}%" if terrain.horse else "no horse"
        )
        going = going + ", cover" * bool(terrain.cover) if terrain.foot else "impassable"
        line = [
            (f"{terrain.symbol}  ", "key"), (glyph, f"level0 {ink}"),
            (fit(f" {terrain.title}", 15), ""), (going, "faint"),
        ]  # fmt: skip
        rows.append(Row(line, ord(terrain.symbol), terrain.symbol))
    index = [row.value for row in rows].index(board.brush.tile)
    return _narrow("Ground, and the time to cross it", rows, board.take_ground, index)


def height_menu(board: EditorBoard, chosen: Callable[[int], None]) -> Chooser:
    rows = [
        Row(
            [(f"{level:2}", "key"), (f"  {level * board.draft.chart.rise} m", "")],
            level,
            str(level),
        )
        for level in range(len(LEVELS))
    ]
    return _narrow("Height", rows, chosen, board.brush.level or 0)


def _arms(rules: Rules, troop: Troop | Prop) -> str:
    if isinstance(troop, Prop):
        return ""
    missile = [rules.missiles[troop.missile].title] if troop.missile else []
    armour = [rules.armour[troop.armour].title] * bool(rules.armour[troop.armour].protection)
    weapon = rules.weapons[troop.weapon].title
    return ", ".join([*["mounted"] * troop.mounted, *missile, weapon, *armour])


def add_menu(board: EditorBoard, chosen: Callable[[Placeable], None]) -> Chooser:
    rules, side = board.draft.rules, board.side
    full = {"men": rules.stacking.squad}
    formed = {name: troop for name, troop in rules.troops.items() if troop.formations}
    lone = dict(sorted(rules.troops.items(), key=lambda pair: pair[0] in formed))

    def sorts(kind: str, key: str, table: Plain, more: Plain) -> list[Row]:
        return [
            Row(
                [(fit(r.title, 16), ""), (_arms(rules, r), "faint")],
                Placeable(kind, {key: n} | more),
            )
            for n, r in table.items()
        ]

    chief = "Officer under the commander" if board.draft.get((side, "commander")) else "Commander"
    entries: list[tuple[str, str, Placeable | list[Row]]] = [
        ("s", "Squad", sorts("squads", "troop", formed, full)),
        ("f", "Figure", sorts("figures", "troop", lone, {})),
        ("c", chief, Placeable("commander", {})),
        ("t", "Scout", Placeable("scouts", {})),
        ("p", "Prop, such as a gate", sorts("props", "kind", rules.props, {})),
        (
            "b",
            f"Believed enemy: {side} thinks {ENEMY[side]} is here",
            sorts("believes", "troop", formed, full),
        ),
        ("o", "Objective", Placeable("objectives", {"turns": 5})),
    ]

    def follow(picked: tuple[str, Placeable | list[Row]]) -> None:
        text, what = picked
        if isinstance(what, Placeable):
            chosen(what)
        else:
            board.stage.open(_narrow(text, what, chosen))

    rows = [
        Row([(f"{key}  ", "key"), (text, "")], (text, what), key) for key, text, what in entries
    ]
    return _narrow(f"Add for {side} at {cell_name(board.cursor)}", rows, follow)


def resize_prompt(board: EditorBoard) -> Prompt:
    draft, chart = board.draft, board.draft.chart
    blank = next(iter(draft.rules.terrain.values())).symbol

    def resize(size: tuple[int, int], anchor: int) -> None:
        down, across = divmod(anchor, 3)
        shift = (size[0] - chart.width) * across // 2, (size[1] - chart.height) * down // 2
        draft.change("resizing the map", resized(draft.plain, chart, size, shift, blank))
        board.move(*shift)
        board.say(f"The map is now {size[0]}x{size[1]}.", "good")

    def sized(text: str) -> str | None:
        found = _SIZE.fullmatch(text.lower())
        if not found or not all(1 <= int(part) <= MOST_CELLS for part in found.groups()):
            return f"Type a width and a height from 1 to {MOST_CELLS}, such as 40x25."
        size = int(found[1]), int(found[2])
        rows = [Row([(name, "")], number) for number, name in enumerate(_ANCHORS)]
        title = "Which part of the map stays put?"
        board.stage.open(_narrow(title, rows, lambda anchor: resize(size, anchor)))
        return None

    hint = f"Width and height in cells. It is now {chart.width}x{chart.height}."
    return Prompt("Resize the map", "", sized, hint)
