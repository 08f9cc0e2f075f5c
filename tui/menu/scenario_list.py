"""A list of scenarios, with a picture of the ground that the selected one is fought on."""

from collections.abc import Callable
from functools import cache

from tigertally.core.frontend.lobby import Lobby, ScenarioOffer

from ..battle.render.minimap import draw_small_ground, scale_for
from ..toolkit.dialogues import Chooser, Row
from ..toolkit.scrolling import more_marks, paint_rows
from ..toolkit.sheet import Box, Sheet, paragraphs
from ..toolkit.text import tr_data
from ..toolkit.words import flowing

_LIST, _WIDE_LIST = 30, 40  # columns
_PROSE = 90
_MARGIN = 4  # squares round a campaign's places


def summary(offer: ScenarioOffer) -> str:
    """The first paragraph of its briefing. The game itself shows the rest."""
    return flowing(tr_data(offer.briefing))[0]


class ScenarioList(Chooser):
    floats = False

    def __init__(
        self,
        title: str,
        lobby: Lobby,
        offers: list[ScenarioOffer],
        chosen: Callable[[ScenarioOffer], None],
    ) -> None:
        super().__init__(title, [Row([(tr_data(each.title), "")], each) for each in offers], chosen)
        self._lobby = lobby
        self._field, self._theatre = cache(lobby.field), cache(lobby.theatre)

    def paint(self, sheet: Sheet) -> None:
        rows, side = self.shown(), _LIST if sheet.width < 110 else _WIDE_LIST
        self.index = max(0, min(self.index, len(rows) - 1))
        sheet.line(0, 0, [(f" {self.title}", "bar-key")], sheet.width, "bar")
        listed = Box(0, 2, side, sheet.height - 3)
        self.top, stop = paint_rows(sheet, listed, rows, self.index, self.top, self._point)
        more_marks(sheet, side, listed, self.top > 0, stop < len(rows))
        offer, width = rows[self.index].value, sheet.width - side - 3
        text = paragraphs(summary(offer), min(width, _PROSE))[: sheet.height // 2]
        room = Box(side + 2, 2, width, sheet.height - 5 - max(len(text), sheet.height // 6))
        used = (
            self._paint_war(sheet, room, offer)
            if offer.war
            else self._paint_field(sheet, room, offer)
        )
        sheet.lines(Box(room.x, room.y + used + 1, width, len(text)), text)
        self.paint_footer(sheet)

    def _paint_field(self, sheet: Sheet, room: Box, offer: ScenarioOffer) -> int:
        """No army is shown, since where they stand may be a secret. Returns its height."""
        ground = self._field(offer.name)
        scale = scale_for(room, ground)._replace(x=room.x)
        in_sight = bytes(ground.width * ground.height)
        draw_small_ground(sheet, scale, self._lobby.rules, ground, in_sight)
        return scale.rows

    def _paint_war(self, sheet: Sheet, room: Box, offer: ScenarioOffer) -> int:
        # Most games never open a map, and these take time to load.
        from ..campaign.render.framing import framed
        from ..maps.drawing import draw_land

        land, cells = self._theatre(offer.name)
        draw_land(sheet, land, framed(cells, room._replace(width=room.width & ~1), _MARGIN))
        return room.height
