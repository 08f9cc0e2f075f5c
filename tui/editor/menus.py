"""The editor's lists: brushes, things to add, and the questions that resize the map."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.scenario.schema import LEVELS, MOST_CELLS
from tigertally.core.frontend.scenario_editing import Plain
from tigertally.core.rules.battle import Terrain
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.troops import Prop, Troop

from ..battle.render.ground import terrain_glyph
from ..toolkit.dialogues import Chooser, Prompt, Row
from ..toolkit.sheet import table
from ..toolkit.text import Phrase, join_list, tr, tr_data, trc
from ..toolkit.words import SIDE_NAMES
from .resizing import resized
from .state import EditorState

_SIZE = re.compile(r"(\d{1,4})\s*(?:[x×*, ]|by)\s*(\d{1,4})")
_ANCHORS = (
    Phrase("north-west"), Phrase("north"), Phrase("north-east"),
    Phrase("west"), Phrase("middle"), Phrase("east"),
    Phrase("south-west"), Phrase("south"), Phrase("south-east"),
)  # fmt: skip


class Placeable(NamedTuple):
    """Something that can be put on the map."""

    kind: str
    entry: Plain


def _narrow(title: str, rows: list[Row], chosen: Callable[..., None], index: int = 0) -> Chooser:
    page = Chooser(title, rows, chosen)
    page.width, page.index = 60, index
    return page


def _going(terrain: Terrain) -> str:
    if not terrain.foot:
        return tr("impassable")
    parts = [
        tr("foot {percent}%", percent=terrain.foot),
        tr("horse {percent}%", percent=terrain.horse) if terrain.horse else tr("no horse"),
    ]
    return join_list([*parts, tr("cover")] if terrain.cover else parts)


def ground_menu(state: EditorState) -> Chooser:
    rules, rows = state.draft.rules, []
    kinds = list(rules.terrain.values())
    lines = table([[(f" {tr_data(each.title)}", ""), (_going(each), "faint")] for each in kinds])
    for terrain, line in zip(kinds, lines, strict=True):
        tile = ord(terrain.symbol)
        glyph, ink = terrain_glyph(state.page.stage.look, rules, tile)
        marks = (f"{terrain.symbol}  ", "key"), (glyph, f"level {ink}")
        rows.append(Row([*marks, *line], tile, terrain.symbol))
    index = [row.value for row in rows].index(state.brush.tile)
    return _narrow(tr("Ground, and the time to cross it"), rows, state.take_ground, index)


def height_menu(state: EditorState) -> Chooser:
    heights = [tr("{metres} m", metres=n * state.draft.map.rise) for n in range(len(LEVELS))]
    rows = [Row([(f"{n:2}  ", "key"), (text, "")], n, str(n)) for n, text in enumerate(heights)]
    return _narrow(tr("Height"), rows, state.take_height, state.brush.level or 0)


def _arms(rules: Rules, troop: Troop | Prop) -> str:
    if isinstance(troop, Prop):
        return ""
    titles = [rules.missiles[troop.missile].title] if troop.missile else []
    titles.append(rules.weapons[troop.weapon].title)
    if rules.armour[troop.armour].protection:
        titles.append(rules.armour[troop.armour].title)
    arms = [tr_data(title) for title in titles]
    return join_list([tr("mounted"), *arms] if troop.mounted else arms)


def add_menu(state: EditorState, chosen: Callable[[Placeable], None]) -> Chooser:
    rules, side = state.draft.rules, state.side
    full = {"men": rules.stacking.squad}
    formed = {name: troop for name, troop in rules.troops.items() if troop.formations}
    lone = dict(sorted(rules.troops.items(), key=lambda pair: pair[0] in formed))

    def sorts(kind: str, key: str, named: Plain, more: Plain) -> list[Row]:
        lines = table(
            [[(tr_data(r.title), ""), (_arms(rules, r), "faint")] for r in named.values()]
        )
        return [
            Row(line, Placeable(kind, {key: name} | more))
            for name, line in zip(named, lines, strict=True)
        ]

    led = state.draft.get((side, "commander"))
    believed = tr(
        "Believed enemy: {side} thinks {enemy} is here",
        side=SIDE_NAMES[side],
        enemy=SIDE_NAMES[ENEMY[side]],
    )
    entries: list[tuple[str, str, Placeable | list[Row]]] = [
        ("s", tr("Squad"), sorts("squads", "troop", formed, full)),
        ("f", tr("Figure"), sorts("figures", "troop", lone, {})),
        (
            "c",
            tr("Officer under the commander") if led else tr("Commander"),
            Placeable("commander", {}),
        ),
        ("t", trc("a man", "Scout"), Placeable("scouts", {})),
        ("p", tr("Prop, such as a gate"), sorts("props", "kind", rules.props, {})),
        ("b", believed, sorts("believes", "troop", formed, full)),
        ("o", tr("Objective"), Placeable("objectives", {"turns": 5})),
    ]

    def follow(picked: tuple[str, Placeable | list[Row]]) -> None:
        text, what = picked
        if isinstance(what, Placeable):
            chosen(what)
        else:
            state.open(_narrow(text, what, chosen))

    rows = [
        Row([(f"{key}  ", "key"), (text, "")], (text, what), key) for key, text, what in entries
    ]
    title = tr("Add for {side} at {cell}", side=SIDE_NAMES[side], cell=cell_name(state.cursor))
    return _narrow(title, rows, follow)


def resize_prompt(state: EditorState) -> Prompt:
    draft, battle_map = state.draft, state.draft.map
    blank = next(iter(draft.rules.terrain.values())).symbol

    def resize(size: tuple[int, int], anchor: int) -> None:
        down, across = divmod(anchor, 3)
        shift = (
            (size[0] - battle_map.width) * across // 2,
            (size[1] - battle_map.height) * down // 2,
        )
        draft.change(tr("resizing the map"), resized(draft.plain, battle_map, size, shift, blank))
        state.viewport.cursor = draft.map.clamp(
            (state.cursor[0] + shift[0], state.cursor[1] + shift[1])
        )
        state.say(tr("The map is now {size}.", size="{}x{}".format(*size)), "good")

    def sized(text: str) -> str | None:
        found = _SIZE.fullmatch(text.lower())
        if not found or not all(1 <= int(part) <= MOST_CELLS for part in found.groups()):
            return tr("Type a width and a height from 1 to {most}, such as 40x25.", most=MOST_CELLS)
        size = int(found[1]), int(found[2])
        rows = [Row([(name(), "")], number) for number, name in enumerate(_ANCHORS)]
        title = tr("Which part of the map stays put?")
        state.open(_narrow(title, rows, lambda anchor: resize(size, anchor)))
        return None

    hint = tr(
        "Width and height in cells. It is now {size}.",
        size=f"{battle_map.width}x{battle_map.height}",
    )
    return Prompt(tr("Resize the map"), "", sized, hint)
