"""What the parts of the editor share: the draft, the cursor, the brush and the message."""

from tigertally.core.base.grid import Cell
from tigertally.core.base.ids import Side
from tigertally.core.frontend.scenario_editing import Plain
from tigertally.core.rules.schema import Key

from ..toolkit.page import Page
from ..toolkit.sheet import Line
from ..toolkit.text import tr
from ..toolkit.viewport import Viewport
from .brushes import Brush
from .draft import ScenarioDraft
from .pieces import Piece, pieces_of, stacked


class EditorState:
    def __init__(self, page: Page, draft: ScenarioDraft) -> None:
        self.page, self.draft = page, draft
        self.side: Side = "red"
        self.selected: Key = ()
        self.message: Line = ()
        self.pen: object = None  # while it is down, the stroke that it is drawing
        tiles = [ord(terrain.symbol) for terrain in draft.rules.terrain.values()]
        self.brush = Brush(tiles[min(2, len(tiles) - 1)])
        first = next(iter(pieces_of(draft)), None)
        self.viewport = Viewport(first.cell if first else (0, 0))

    @property
    def cursor(self) -> Cell:
        return self.viewport.cursor

    @property
    def brush_words(self) -> str:
        return self.brush.words(self.draft.rules, self.draft.map)

    def open(self, page: Page) -> None:
        self.page.stage.open(page)

    def say(self, text: str, ink: str = "warn") -> None:
        self.message = [(text, ink)]

    def change(self, what: str, plain: Plain, stroke: object = None) -> bool:
        """If it is refused, says why."""
        if why := self.draft.change(what, plain, stroke):
            self.say(tr("Not done: {why}.", why=why.whole), "bad")
        return not why

    def piece_here(self) -> Piece | None:
        """Of several at the cursor, the one that was picked from the list."""
        here = [p for p in stacked(pieces_of(self.draft)) if p.cell == self.cursor]
        return next((p for p in here if p.key == self.selected), here[-1] if here else None)

    def select(self, piece: Piece) -> None:
        self.selected, self.viewport.cursor, self.pen = piece.key, piece.cell, None
        self.side = piece.side or self.side

    def take_ground(self, tile: int) -> None:
        self.brush = self.brush._replace(tile=tile, level=None)

    def take_height(self, level: int) -> None:
        self.brush = self.brush._replace(level=level)
