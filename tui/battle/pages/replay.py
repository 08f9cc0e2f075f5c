"""Watching a saved battle, turn by turn, and rewinding it."""

from collections.abc import Callable
from functools import partial
from typing import cast

from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.view.bench import BattleRecord
from tigertally.core.battle.view.view import View
from tigertally.core.seat.bench import Eyes

from ...common.replay_controls import ReplayControls
from ...common.saved_game import SavedGame
from ...common.time_unit import TURNS
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr, tr_data
from ..render import briefing
from ..render.field_map import Overlay
from ..render.minutes import minutes
from ..render.rule_sheet import rule_sheet
from ..render.words import intent_sentence
from .debrief import BattleDebrief
from .field import FieldPage


def saved_battle(record: BattleRecord) -> SavedGame:
    def as_web_page(markdown: str) -> str:
        from ...reports.battle_minutes import battle_minutes_html  # slow to load, and seldom needed

        return battle_minutes_html(record, markdown)

    debrief, text = partial(BattleDebrief, record), partial(minutes, record)
    return SavedGame(record, TURNS, "truth", text, debrief, rule_sheet, as_web_page)


class BattleReplay(FieldPage):
    title = Phrase("the replay")
    sections = ("replay", "watching", "map")
    footer = "replay"

    def __init__(
        self, record: BattleRecord, play_on: Callable[[], None], at_start: bool = False
    ) -> None:
        self.record = record
        self.controls = self.add(
            ReplayControls(
                self,
                self.say,
                saved_battle(record),
                record.lines(),
                look=lambda: self.show(self._look()),
                play_on=play_on,
                at_start=at_start,
            )
        )
        super().__init__(self._look())

    def _look(self) -> View:
        return self.record.look(self.controls.moment, cast(Eyes, self.controls.eyes))

    def guide(self) -> list[str]:
        return [
            tr(
                "Step with {key[replay.back]} and {key[replay.forward]} or jump with "
                "{key[replay.jump]}. {key[replay.branch]} rewinds the game to the turn shown, and "
                "you play on from there with the same dice. The turns after it are kept as another "
                "line."
            )
        ]

    def header(self) -> Line:
        return [(" " + tr("REPLAY"), "bar-key"), *((text, "bar") for text, _ in super().header())]

    def overlay(self) -> tuple[Overlay, Line]:
        view = self.view
        line = [(self.controls.caption(tr_data(view.briefing.names[view.side])) + " ", "key")]
        if view.outcome:
            line.append((briefing.verdict_words(view)[1], "title"))
        else:
            line.append((intent_sentence(view), "faint"))
        return Overlay(), line

    def news(self) -> list[Line]:
        return super().news() + self.controls.remark_lines()

    def do_eyes(self) -> None:
        order = [self.record.side, "truth", ENEMY[self.record.side]]
        self.controls.look_through(order[(order.index(self.controls.eyes) + 1) % len(order)])
