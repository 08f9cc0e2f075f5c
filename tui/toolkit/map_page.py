"""Any page with a cursor on a map."""

from abc import abstractmethod

from tigertally.core.base.grid import Cell

from .page import Page
from .viewport import Viewport

_JUMP = 5


class MapPage(Page):
    viewport: Viewport

    @abstractmethod
    def clamp(self, cell: Cell) -> Cell: ...

    @property
    def cursor(self) -> Cell:
        return self.viewport.cursor

    def move(self, dx: int, dy: int) -> None:
        self.viewport.cursor = self.clamp((self.cursor[0] + dx, self.cursor[1] + dy))

    def act(self, name: str) -> None:
        steps = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
        if step := steps.get(name.removeprefix("far_")):
            stride = _JUMP if name.startswith("far_") else 1
            self.move(step[0] * stride, step[1] * stride)
        else:
            super().act(name)
