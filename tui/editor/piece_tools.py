"""The editor's keys for units and objectives, and for the sheets of values behind them."""

from collections.abc import Collection
from functools import partial
from typing import Any

from tigertally.core.base.grid import AHEAD, Cell, cell_name
from tigertally.core.base.ids import ENEMY, SIDES
from tigertally.core.rules.schema import Key

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.page import Part
from ..toolkit.text import Phrase, tr, tr_data
from ..toolkit.words import SIDE_NAMES, upper
from . import drawing, menus
from .draft import with_value
from .gestures import DrawRoute, MovePiece
from .inspector import Inspector
from .layout import EditorLayout
from .pieces import NOUNS, ROLES, Piece, added, owner_of, pieces_of

_NO_ORDERS = Phrase("No orders can be given to {name}.")


class PieceTools(Part):
    def __init__(self, layout: EditorLayout) -> None:
        self.layout, self.state, self.draft = layout, layout.state, layout.state.draft
        self._inspector: Inspector | None = None

    def _piece(self) -> Piece | None:
        if (piece := self.state.piece_here()) is None:
            self.state.say(tr(
                "There is nothing here. {key[editor.next]} goes to the next unit, and "
                "{key[editor.add]} adds one."
            ))  # fmt: skip
        return piece

    def _piece_among(self, kinds: Collection[str], otherwise: Phrase) -> Piece | None:
        if (piece := self._piece()) and piece.kind not in kinds:
            self.state.say(otherwise(name=piece.name))
            return None
        return piece

    def _step(self, steps: int) -> None:
        if pieces := pieces_of(self.draft):
            here = self.state.piece_here()
            key = here.key if here else self.state.selected
            last = next((n for n, piece in enumerate(pieces) if piece.key == key), -steps)
            self.state.select(pieces[(last + steps) % len(pieces)])

    def do_next(self) -> None:
        self._step(1)

    def do_previous(self) -> None:
        self._step(-1)

    def do_side(self) -> None:
        side = self.state.side = ENEMY[self.state.side]
        army = tr_data(self.draft.plain[side]["name"])
        self.state.say(tr("Now adding for {side}, {army}.", side=SIDE_NAMES[side], army=army), side)

    def do_add(self) -> None:
        state = self.state
        state.pen = None
        state.open(menus.add_menu(state, lambda new: self._add(new, state.cursor)))

    def _add(self, new: menus.Placeable, cell: Cell) -> None:
        plain, key = added(self.draft, self.state.side, new.kind, new.entry, cell)
        if self.state.change(NOUNS[new.kind].adding(), plain):
            self.state.selected = key

    def do_edit(self) -> None:
        if piece := self.state.piece_here():
            self._inspect(upper(piece.noun), piece.key)
        else:
            self.do_add()

    def do_carry(self) -> None:
        if piece := self._piece():
            doing = tr("Moving {name}.", name=piece.name)
            self.state.open(MovePiece(self.layout, piece, doing, partial(self.put, piece)))

    def put(self, piece: Piece, cell: Cell, stroke: object = None) -> None:
        self._set(tr("moving {name}", name=piece.name), piece, "at", cell_name(cell), stroke)

    def _set(self, what: str, piece: Piece, name: str, value: Any, stroke: object = None) -> None:
        self.state.selected = piece.key
        self.state.change(what, with_value(self.draft.plain, (*piece.key, name), value), stroke)

    def do_copy(self) -> None:
        if piece := self._piece():
            self._copy(piece, tr("Copying {name}.", name=piece.name))

    def do_mirror(self) -> None:
        sided = NOUNS.keys() - {"objectives"}
        if piece := self._piece_among(sided, Phrase("An objective has no side.")):
            # Its friends, its route and its facing mean nothing in the other army.
            bound = ("under", "follows", "order", "facing")
            entry = {key: value for key, value in piece.entry.items() if key not in bound}
            other = ENEMY[piece.side or self.state.side]
            doing = tr("Copying {name} for {side}.", name=piece.name, side=SIDE_NAMES[other])
            self._copy(Piece((other, *piece.key[1:]), entry, piece.cell), doing)

    def _copy(self, piece: Piece, doing: str) -> None:
        self.state.side = piece.side or self.state.side
        put = partial(self._add, menus.Placeable(piece.kind, piece.entry))
        self.state.open(MovePiece(self.layout, piece, doing, put))

    def do_remove(self) -> None:
        if piece := self._piece():
            state, name = self.state, piece.name
            state.change(
                tr("removing {name}", name=name), with_value(self.draft.plain, piece.key, None)
            )
            state.say(tr("Removed {name}. {key[editor.undo]} takes that back.", name=name), "")

    def do_face(self) -> None:
        refusal = Phrase("Only a squad or a figure has a facing.")
        if piece := self._piece_among(("squads", "figures"), refusal):
            ways = list(AHEAD)
            facing = ways[(ways.index(drawing.facing_of(self.draft, piece)) + 1) % len(ways)]
            self._set(tr("turning {name}", name=piece.name), piece, "facing", facing)

    def do_order(self) -> None:
        if piece := self._piece_among(ROLES, _NO_ORDERS):
            self._inspect(tr("Opening order for {name}", name=piece.name), (*piece.key, "order"))

    def do_route(self) -> None:
        if piece := self._piece_among(ROLES, _NO_ORDERS):
            self.state.open(DrawRoute(self.layout, piece, partial(self._set_route, piece)))

    def _set_route(self, piece: Piece, stops: list[Cell]) -> None:
        order = piece.entry.get("order", {}) | {"to": [cell_name(cell) for cell in stops]}
        if order.get("do") not in ("move", "scout", "attack", "defend"):
            order = order | {"do": "scout" if piece.kind == "scouts" else "move"}
        self._set(tr("the route of {name}", name=piece.name), piece, "order", order)
        self.state.select(piece)

    def _inspect(self, title: str, key: Key, name: object = None) -> None:
        self.state.pen = None
        page = self._inspector = Inspector(title, self.draft, key, self._pick_on_map)
        page.index = next((n for n, field in enumerate(page.fields) if field.name == name), 0)
        self.state.open(page)

    def _pick_on_map(self, key: Key) -> None:
        if self._inspector and (piece := owner_of(self.draft, key)):
            self._inspector.do_close()
            self.state.select(piece)
            self.state.page.act("carry" if key[-1] == "at" else "route")

    def do_scenario(self) -> None:
        self._inspect(tr("Scenario"), ())

    def _list(self, name: str) -> None:
        self._inspect(tr("Scenario"), (), name)
        if page := self._inspector:
            page.choose(page.fields[page.index])

    def do_goals(self) -> None:
        self._list("goals")

    def do_events(self) -> None:
        self._list("events")

    def do_army(self) -> None:
        side = self.state.side
        self._inspect(tr("Red army") if side == "red" else tr("Blue army"), (side,))

    def do_problems(self) -> None:
        faults = self.draft.faults or self.draft.warnings
        rows = [Row([(upper(drawing.fault_words(self.draft, f)), "")], f[0]) for f in faults]
        page = Chooser(tr("Warnings") if self.draft.warnings else tr("Problems"), rows, self._go_to)
        page.empty = tr("None: it can be played.")
        self.state.open(page)

    def _go_to(self, key: Key) -> None:
        state = self.state
        if piece := owner_of(self.draft, key):
            state.select(piece)
            found = self.draft.faults or self.draft.warnings
            cause = next(cause for at, cause in found if at == key)
            state.say(tr("{name}: {problem}.", name=piece.name, problem=cause))
        elif key[0] in ("goals", "events") and len(key) > 1:
            self._inspect(tr("Goal") if key[0] == "goals" else tr("Event"), key[:2], key[-1])
        elif key[0] == "variants":
            state.page.act("variants")
        elif side := next((side for side in SIDES if side == key[0]), None):
            state.side = side
            said = tr(
                "Now adding for {side}: {key[editor.add]} adds a unit at the cursor, and "
                "{key[editor.next]} finds one.",
                side=SIDE_NAMES[side],
            )
            state.say(said, side)
        else:
            self._inspect(tr("Scenario"), (), key[0])
