"""A campaign's map for someone who looks on, and so wants the whole theatre."""

from ...render.campaign.framing import theatre
from ...render.sheet import Box
from .watch import WarWatch


class Overseer(WarWatch):
    def _open_on_the_theatre(self, box: Box) -> None:
        if not self.view.all_seeing:
            super()._open_on_the_theatre(box)
            return
        self.window = window = theatre(self.view, box)
        self.scale = window.scale
        if self.army is None:
            self.go_to(window.cell(box.x + box.width // 2, box.y + box.height // 2))
