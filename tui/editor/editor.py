"""The editor's keys and mouse: placing, ordering, undoing, trying and saving."""

from functools import partial
from typing import Any, NamedTuple

from tigertally.core.base.grid import AHEAD, Cell, cell_name, straight_line
from tigertally.core.base.ids import ENEMY, SIDES
from tigertally.core.frontend.scenario_editing import ScenarioEditing
from tigertally.core.rules.schema import Key

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.keys import KeyAction
from ..toolkit.words import upper
from . import drawing, menus
from .draft import ScenarioDraft, with_value
from .gestures import DrawRoute, MovePiece
from .inspector import Inspector
from .painter import Painter
from .pieces import NOUNS, ROLES, Piece, added, owner_of, pieces_of
from .saving import DraftSaver
from .test_play import trial_form
from .variants import VariantList


class _Drag(NamedTuple):
    stroke: object  # all of it is undone as one
    piece: Key | None  # what it carries; with nothing, it paints


class ScenarioEditor(Painter):
    title = "the scenario editor"
    sections = ("editor", "map")

    def __init__(self, files: ScenarioEditing) -> None:
        super().__init__(ScenarioDraft(files))
        self._trial: dict[str, Any] = {"Difficulty": "god"}
        self._sheet: Inspector | None = None
        self._drag: _Drag | None = None
        first = self.worded(
            "{ground} chooses ground, {paint} paints, {add} adds a unit, {try} tries it. "
            "{actions} lists everything."
        )
        self.message = [(f"{files.remark} " * bool(files.remark), "warn"), (first, "")]

    def opened(self) -> None:
        self.keeper = DraftSaver(self)
        self.stage = self.keeper.stage
        self.keeper.offer_recovery()

    def guide(self) -> list[str]:
        return [
            "Choose ground with {ground}, or a height with 0 to 9, and paint with {paint}. "
            "{edit} adds a unit for the side marked in the list, or opens the one at the "
            "cursor. {try} tries it.",
            "Red's letters are capitals and blue's are small. @ and & are their commanders, and a "
            "letter with ? is an enemy who is only believed to be there.",
            "Mouse: drag to paint, or to move a unit. Click to place the cursor and again to paint "
            "or to open a unit. The right button always paints. The kinds of ground and the lists "
            "can be clicked too.",
        ]

    def footer_actions(self) -> list[KeyAction]:
        actions = {action.name: action for action in self.actions()}
        own, more = ("paint", "ground", "add", "side"), ("rectangle", "pen", "height", "resize")
        if self.in_hand() and not self.pen:
            own, more = ("edit", "carry", "route", "remove"), ("copy", "face", "order", "next")
        names = (*own, "undo", "try", "save", "scenario", *more, "army", "variants", "help")
        return [actions[name] for name in names]

    def press(self, key: str) -> None:
        self.message, self._drag, self.viewport.pinned = (), None, False
        if len(key) == 1 and key in "0123456789":
            self._take_height(int(key))
        else:
            super().press(key)

    def click(self, x: int, y: int, button: int) -> None:
        cell, self.message, self._drag = self.viewport.cell_at(x, y), (), None
        if cell and self.draft.chart.holds(cell):
            again, self.viewport.cursor, self.viewport.pinned = cell == self.cursor, cell, True
            held = None if button == 3 or self.pen else self.in_hand()
            self._drag = _Drag(self.pen or object(), held.key if held else None)
            if held and again:
                self.do_edit()
            elif button == 3 or self.pen or again:
                self._paint_cells(self.brush.cells(cell), self._drag.stroke)

    def drag(self, x: int, y: int) -> bool:
        """A quick hand skips cells, so the way between two reports is painted too."""
        start, cell = self.cursor, self.viewport.cell_at(x, y)
        if not (self._drag and cell) or (cell := self.clamp(cell)) == start:
            return False
        (stroke, key), self.viewport.cursor = self._drag, cell
        if piece := next((each for each in pieces_of(self.draft) if each.key == key), None):
            moved = with_value(self.draft.plain, (*piece.key, "at"), cell_name(cell))
            self.selected = piece.key
            self._change(f"moving {piece.name}", moved, stroke)
        else:
            way = [start, *straight_line(start, cell)]
            self._paint_cells((c for centre in way for c in self.brush.cells(centre)), stroke)
        return True

    # Pieces.

    def _piece(self, *kinds: str, lacking: str = "") -> Piece | None:
        piece = self.in_hand()
        if piece is None:
            advice = self.worded("{next} goes to the next unit, and {add} adds one")
            self.say(f"There is nothing here. {advice}.")
        elif kinds and piece.kind not in kinds:
            self.say(f"This {NOUNS[piece.kind]} has no {lacking}.")
            return None
        return piece

    def _step(self, steps: int) -> None:
        if pieces := pieces_of(self.draft):
            held = self.in_hand()
            last = [
                n for n, p in enumerate(pieces) if p.key == (held.key if held else self.selected)
            ]
            self.select(pieces[(last[0] + steps) % len(pieces) if last else 0])

    def do_next(self) -> None:
        self._step(1)

    def do_previous(self) -> None:
        self._step(-1)

    def do_side(self) -> None:
        self.side = ENEMY[self.side]
        self.say(f"Now adding for {self.side}, {self.draft.plain[self.side]['name']}.", self.side)

    def do_add(self) -> None:
        self.pen = None
        self.stage.open(menus.add_menu(self, lambda stock: self._add(stock, self.cursor)))

    def _add(self, stock: menus.Placeable, cell: Cell) -> None:
        plain, key = added(self.draft, self.side, stock.kind, stock.entry, cell)
        if self._change(f"adding the {NOUNS[stock.kind]}", plain):
            self.selected = key

    def do_edit(self) -> None:
        if piece := self.in_hand():
            whose = f"{piece.side or ''} {NOUNS[piece.kind]}".strip()
            self._inspect(upper(whose), piece.key)
        else:
            self.do_add()

    def do_carry(self) -> None:
        if piece := self._piece():
            self.stage.open(MovePiece(self, piece, "Moving", partial(self._put, piece)))

    def _put(self, piece: Piece, cell: Cell) -> None:
        self._set(f"moving {piece.name}", piece, "at", cell_name(cell))

    def _set(self, what: str, piece: Piece, name: str, value: Any) -> None:
        self.selected = piece.key
        self._change(what, with_value(self.draft.plain, (*piece.key, name), value))

    def do_copy(self) -> None:
        if piece := self._piece():
            self._copy(piece, "Copying")

    def do_mirror(self) -> None:
        if piece := self._piece(*list(NOUNS)[:-1], lacking="side"):
            # Its friends, its route and its facing mean nothing in the other army.
            bound = ("under", "follows", "order", "facing")
            entry = {key: value for key, value in piece.entry.items() if key not in bound}
            other = ENEMY[piece.side or self.side]
            self._copy(Piece((other, *piece.key[1:]), entry, piece.cell), f"Copying for {other}")

    def _copy(self, piece: Piece, verb: str) -> None:
        self.side = piece.side or self.side
        put = partial(self._add, menus.Placeable(piece.kind, piece.entry))
        self.stage.open(MovePiece(self, piece, verb, put))

    def do_remove(self) -> None:
        if piece := self._piece():
            self._change(f"removing {piece.name}", with_value(self.draft.plain, piece.key, None))
            self.say(f"Removed {piece.name}. {self.key_for('undo')} takes that back.", "")

    def do_face(self) -> None:
        if piece := self._piece("squads", "figures", lacking="facing"):
            ways = list(AHEAD)
            facing = ways[(ways.index(drawing.facing_of(self.draft, piece)) + 1) % len(ways)]
            self._set(f"turning {piece.name}", piece, "facing", facing)

    def do_order(self) -> None:
        if piece := self._piece(*ROLES, lacking="orders"):
            self._inspect(f"Opening order for {piece.name}", (*piece.key, "order"))

    def do_route(self) -> None:
        if piece := self._piece(*ROLES, lacking="orders"):
            self.stage.open(DrawRoute(self, piece, partial(self._lay_route, piece)))

    def _lay_route(self, piece: Piece, stops: list[Cell]) -> None:
        order = piece.entry.get("order", {}) | {"to": [cell_name(cell) for cell in stops]}
        if order.get("do") not in ("move", "scout", "attack", "defend"):
            order = order | {"do": "scout" if piece.kind == "scouts" else "move"}
        self._set(f"the route of {piece.name}", piece, "order", order)
        self.select(piece)

    # Sheets.

    def _inspect(self, title: str, key: Key, name: object = None) -> None:
        self.pen = None
        sheet = self._sheet = Inspector(title, self.draft, key, self._pick_on_map)
        sheet.index = next((n for n, slot in enumerate(sheet.slots) if slot.name == name), 0)
        self.stage.open(sheet)

    def _pick_on_map(self, key: Key) -> None:
        if self._sheet and (piece := owner_of(self.draft, key)):
            self.stage.close(self._sheet)
            self.select(piece)
            self.act("carry" if key[-1] == "at" else "route")

    def do_scenario(self) -> None:
        self._inspect("Scenario", ())

    def do_army(self) -> None:
        self._inspect(f"{upper(self.side)} army", (self.side,))

    def do_variants(self) -> None:
        self.pen = None
        self.stage.open(VariantList(self))

    def do_problems(self) -> None:
        faults = self.draft.faults
        rows = [Row([(upper(drawing.fault_words(self.draft, f)), "")], f[0]) for f in faults]
        page = _Problems("Problems", rows, self._go_to)
        page.empty = "None: it can be played."
        self.stage.open(page)

    def _go_to(self, key: Key) -> None:
        if piece := owner_of(self.draft, key):
            self.select(piece)
            cause = next(cause for at, cause in self.draft.faults if at == key)
            self.say(f"{piece.name}: {cause}.")
        elif key[0] == "variants":
            self.do_variants()
        elif side := next((side for side in SIDES if side == key[0]), None):
            self.side = side
            advice = self.worded("{add} adds a unit at the cursor, and {next} finds one")
            self.say(f"Now adding for {side}: {advice}.", side)
        else:
            self._inspect("Scenario", (), key[0])

    # The whole.

    def do_undo(self) -> None:
        what, self.pen = self.draft.undo(), None
        self.move(0, 0)
        again = self.worded("{redo} does it again")
        self.say(f"Undid {what}. {again}." if what else "There is nothing to undo.", "")

    def do_redo(self) -> None:
        what, self.pen = self.draft.redo(), None
        self.move(0, 0)
        self.say(f"Redid {what}." if what else "There is nothing to redo.", "")

    def do_try(self) -> None:
        self.pen = None
        if any(key[0] != "variants" for key, _ in self.draft.faults):
            self.say("It cannot be played until these are mended.")
            self.do_problems()
        else:
            self.stage.open(trial_form(self, self._trial))

    def do_save(self) -> None:
        self.keeper.save()

    def do_save_as(self) -> None:
        self.keeper.save_as()


class _Problems(Chooser):
    detail_rows = 2

    def detail(self, value: Key) -> list[list[tuple[str, str]]]:
        """A long one is cut short in the list."""
        row = self.in_hand()
        return [list(row.line)] if row else []
