"""A campaign's map for someone who looks on, and so wants the whole theatre."""

from ...toolkit.sheet import Box
from ..render.framing import theatre
from .theatre import TheatrePage


class ObserverPage(TheatrePage):
    def _open_on_the_theatre(self, box: Box) -> None:
        if not self.view.all_seeing:
            super()._open_on_the_theatre(box)
            return
        self.window = window = theatre(self.view, box)
        self.scale = window.scale
        if self.army is None:
            self.go_to(window.cell(box.x + box.width // 2, box.y + box.height // 2))
