"""Watching a saved game, turn by turn, and rewinding it."""

from collections.abc import Callable

from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.view.bench import BattleRecord
from tigertally.core.seat.bench import Eyes

from ...common import file_prompts
from ...common.replay_controls import ReplayControls
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line
from ..render import briefing, panel
from ..render.field_map import Marks
from ..render.words import possessive
from .debrief import BattleDebrief, as_umpire
from .field import FieldPage


class BattleReplay(FieldPage, ReplayControls):
    title = "the replay"
    sections = ("replay", "watching", "map")
    record: BattleRecord

    def __init__(
        self, record: BattleRecord, play_on: Callable[[], None], at_start: bool = False
    ) -> None:
        self.record, self.play_on = record, play_on
        self.wind(record.lines(), at_start)
        self.eyes: Eyes = "truth" if at_start and not record.secret("truth") else record.side
        super().__init__(record.look(self.moment, self.eyes))
        self.remarks = record.remarks()

    def guide(self) -> list[str]:
        return [
            "Step with {back} and {forward} or jump with {jump}. {branch} rewinds the game to the "
            "turn shown, and you play on from there with the same dice. The turns after it are "
            "kept as another line."
        ]

    def header(self) -> Line:
        (title, _), (facts, _) = panel.header(self.view, self.stage.look)
        return [(" REPLAY", "bar-key"), (title + facts, "bar")]

    def footer_actions(self) -> list[KeyAction]:
        return [each for each in super().footer_actions() if each.name != "next"]

    def overlay(self) -> tuple[Marks, Line]:
        view = self.view
        whose = (
            "the truth"
            if self.eyes == "truth"
            else f"{possessive(view.briefing.names[view.side])} eyes"
        )
        if view.outcome:
            return {}, [
                (self.caption(whose) + ". ", "key"),
                (briefing.verdict_words(view)[1], "title"),
            ]
        intent = f" Intent: {view.staff.intent}." if view.staff.intent else ""
        return {}, [(self.caption(whose) + ".", "key"), (intent, "faint")]

    def news(self) -> list[Line]:
        here = [each for each in self.remarks if each.moment == self.moment.id]
        return super().news() + [[(f"{r.kind.title()}: ", "key"), (r.text, "")] for r in here]

    def look_again(self) -> None:
        self.view, self.remarks = self.record.look(self.moment, self.eyes), self.record.remarks()
        if self.selected not in self.view.briefing.army:
            self.selected = next(iter(self.view.briefing.army))

    def uncovered(self) -> None:
        self._show(self.index)

    def press(self, key: str) -> None:
        self.pause_unless_pacing(key)
        super().press(key)

    def do_eyes(self) -> None:
        order: list[Eyes] = [self.record.side, "truth", ENEMY[self.record.side]]
        eyes = order[(order.index(self.eyes) + 1) % len(order)]

        def look() -> None:
            self.eyes = eyes
            self._show(self.index)

        as_umpire(self.stage, self.record, eyes, look)

    def do_debrief(self) -> None:
        def open_it() -> None:
            self.stage.open(BattleDebrief(self.record, self.line, self.moment))

        as_umpire(self.stage, self.record, "truth", open_it)

    def do_note(self) -> None:
        file_prompts.write_note(self, self.record, self.moment, self.say)

    def do_minutes(self) -> None:
        file_prompts.write_minutes(self.stage, self.record, self.say)
