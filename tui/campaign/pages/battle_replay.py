"""A campaign's battle that a person led, watched afterwards."""

from tigertally.core.battle.view.view import View
from tigertally.core.campaign.view.bench import CampaignRecord
from tigertally.core.seat.bench import Moment

from ...battle.pages.field import FieldPage
from ...battle.render import briefing
from ...battle.render.field_map import Overlay
from ...common.playback import Playback
from ...common.time_unit import TURNS
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr, tr_data


def battles_on(record: CampaignRecord, line: list[Moment], day: Moment) -> list[list[Moment]]:
    """The steps of each that was led in person on that day."""
    ruled = {each.moment for each in record.remarks() if each.kind == "umpire"}
    battles: list[list[Moment]] = []
    for step in line:
        if step.round and step.turn == day.turn:
            # An umpire's act is a step of its own, in the same round.
            if not battles or step.round <= battles[-1][-1].round - (step.id in ruled):
                battles.append([])
            battles[-1].append(step)
    return battles


class CampaignBattleReplay(FieldPage):
    title = Phrase("the battle")
    sections = ("war_field_replay", "watching", "map")

    def __init__(self, record: CampaignRecord, steps: list[Moment], eyes: str, first: View) -> None:
        """`steps` are those of one battle, which these eyes saw."""
        super().__init__(first)
        self._record, self._steps, self._eyes = record, steps, eyes
        self._handed_over = steps[-1].id != record.head().id
        a_turn = first.briefing.turn_rounds
        turns = [each._replace(turn=(each.round - 1) // a_turn + 1) for each in steps]
        self.playback = self.add(Playback(self, self.say, TURNS, turns, self._look_again))

    def _look_again(self) -> None:
        self.show(self._record.field(self._steps[self.playback.index], self._eyes) or self.view)

    def overlay(self) -> tuple[Overlay, Line]:
        view = self.view
        side = None if view.all_seeing else tr_data(view.briefing.names[view.side])
        line = [(self.playback.caption(side) + " ", "key")]
        if view.outcome:
            line.append((briefing.verdict_words(view)[1], "title"))
        elif self.playback.at_the_end and self._handed_over:
            line.insert(0, (tr("The rest, left to officers, is not kept.") + " ", "warn"))
        return Overlay(), line
