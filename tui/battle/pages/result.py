"""The card that ends a battle: how it went, and a key to the replay of each turning point."""

from collections.abc import Callable

from tigertally.core.battle.view.standings import Standings
from tigertally.core.battle.view.turning_points import turning_points
from tigertally.core.battle.view.view import View

from ...toolkit.dialogues import ResultBox
from ...toolkit.page import Page
from ...toolkit.sheet import Line, Sheet
from ...toolkit.text import tr
from ..render import aftermath, briefing
from .field import FieldPage


class BattleResult(ResultBox):
    width = 96

    def __init__(
        self,
        game: Page,
        view: View,
        standings: Standings | None,
        advice: Line,
        replay: Callable[[int], None] | None,
    ) -> None:
        """`replay` opens the replay at a turn, if there is one to be had."""
        super().__init__(tr("The battle is over"), [], game, advice)
        self.view, self._standings, self._replay = view, standings, replay
        self._points, self.indent = turning_points(view), 2
        self.hanging = False

    def paint(self, sheet: Sheet) -> None:
        view, points = self.view, self._points
        keys = tr("press a number to replay one") if self._replay else ""
        heading: list[Line] = [[(tr("Turning points") + "  ", "title"), (keys, "faint")]]
        story = [
            *aftermath.tide_chart(view, sheet.look, points, self.inner_width(sheet)),
            *(heading if points else []),
            *aftermath.point_lines(view, points),
            [],
            *briefing.history_lines(view, self._standings),
        ]
        self.lines = briefing.result_lines(view, story, aftermath.account(view, points))
        super().paint(sheet)

    def press(self, key: str) -> None:
        numbers = [str(nth) for nth in range(1, len(self._points) + 1)]
        if self._replay and key in numbers:
            point = self._points[int(key) - 1]
            self._replay(self.view.briefing.turn_of(point.round))
            if isinstance(replay := self.stage.pages[-1], FieldPage):
                replay.point_at(point.who.cell)
                replay.viewport.look_towards(point.who.cell)
        else:
            super().press(key)
