"""A campaign's battle that a person led, watched afterwards."""

from tigertally.core.battle.view.view import View
from tigertally.core.campaign.view.bench import TRUTH, CampaignRecord
from tigertally.core.seat.bench import Moment

from ...battle.pages.field import FieldPage
from ...battle.render import briefing
from ...battle.render.field_map import Marks
from ...battle.render.words import possessive
from ...common.replay_controls import ReplayControls
from ...toolkit.sheet import Line


class CampaignBattleReplay(FieldPage, ReplayControls):
    title = "the battle"
    sections = ("war_field_replay", "watching", "map")
    record: CampaignRecord

    def __init__(self, record: CampaignRecord, steps: list[Moment], eyes: str, first: View) -> None:
        """`steps` are those of one battle, which these eyes saw."""
        super().__init__(first)
        self.record, self._eyes = record, eyes
        self._steps = {each.id: each for each in steps}
        self._left_behind = steps[-1].id != record.head().id
        a_turn = first.briefing.turn_rounds
        self.wind([[each._replace(turn=(each.round - 1) // a_turn + 1) for each in steps]])

    def words(self) -> str:
        view = self.view
        return self.caption(
            TRUTH if view.all_seeing else f"{possessive(view.briefing.names[view.side])} eyes"
        )

    def overlay(self) -> tuple[Marks, Line]:
        if self.moment == self.line[-1] and not self.view.outcome and self._left_behind:
            return {}, [
                ("The rest, left to officers, is not kept. ", "warn"),
                (self.words(), "key"),
            ]
        verdict = briefing.verdict_words(self.view)[1] if self.view.outcome else ""
        return {}, [(f"{self.words()}. ", "key"), (verdict, "title")]

    def look_again(self) -> None:
        self.view = self.record.field(self._steps[self.moment.id], self._eyes) or self.view
        if self.selected not in self.view.briefing.army:
            self.selected = next(iter(self.view.briefing.army))

    def press(self, key: str) -> None:
        self.pause_unless_pacing(key)
        super().press(key)
