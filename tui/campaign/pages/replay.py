"""Watching a saved campaign, day by day, and rewinding it."""

from collections.abc import Callable
from functools import partial

from tigertally.core.battle.view.view import View
from tigertally.core.campaign.view.agenda import AgendaItem
from tigertally.core.campaign.view.bench import TRUTH, CampaignRecord
from tigertally.core.seat.bench import Moment

from ...common.replay_controls import ReplayControls
from ...common.saved_game import SavedGame
from ...common.time_unit import DAYS
from ...toolkit.dialogues import Chooser, Row
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr, tr_data
from ..render.minutes import campaign_minutes
from ..render.rule_sheet import campaign_sheet
from .battle_replay import CampaignBattleReplay, battles_on
from .debrief import CampaignDebrief
from .view_page import CampaignViewPage


def saved_campaign(record: CampaignRecord) -> SavedGame:
    debrief = partial(CampaignDebrief, record)
    return SavedGame(
        record, DAYS, TRUTH, partial(campaign_minutes, record), debrief, campaign_sheet
    )


class CampaignReplay(CampaignViewPage):
    title = Phrase("the replay")
    sections = ("war_replay", "war_watch", "land", "map")
    footer = "replay"

    def __init__(
        self, record: CampaignRecord, play_on: Callable[[], None], at_start: bool = False
    ) -> None:
        self.record, head = record, record.head()
        # The turns of a battle fought in person do not show on this map.
        self._whole = {line[-1].id: line for line in record.lines()}
        days = [
            [each for each in line if not each.round or each in (head, line[-1])]
            for line in self._whole.values()
        ]
        self.controls = self.add(
            ReplayControls(
                self,
                self.say,
                saved_campaign(record),
                days,
                look=self._look_again,
                play_on=play_on,
                at_start=at_start,
            )
        )
        super().__init__(record.look(self.controls.moment, self.controls.eyes))

    def _look_again(self) -> None:
        controls = self.controls
        since = controls.line[max(0, controls.index - 1)].turn
        self.show(self.record.look(controls.moment, controls.eyes), since)

    def guide(self) -> list[str]:
        return [
            tr(
                "Step with {key[war_replay.back]} and {key[war_replay.forward]} or jump with "
                "{key[war_replay.jump]}. {key[war_replay.branch]} rewinds the campaign to the day "
                "shown, and you play on from there with the same dice. Later days are kept as "
                "another line."
            ),
            tr("A long campaign keeps every recent day, and fewer of those long past."),
        ]

    def header(self) -> Line:
        return [(" " + tr("REPLAY"), "bar-key"), *super().header()]

    def items(self) -> list[AgendaItem]:
        return []

    def hint(self) -> Line:
        view = self.view
        line = [(self.controls.caption(tr_data(view.briefing.names[view.side])), "key")]
        # That a rival led a battle is not for these eyes.
        if self.cached("fought", lambda: bool(self._battles_seen())):
            line.append((" " + tr("{key[war_replay.field]} shows this day's battle."), "good"))
        return line

    def news_lines(self) -> list[Line]:
        return self.controls.remark_lines() + super().news_lines()

    def _battles(self) -> list[list[Moment]]:
        """The steps of each that was led in person on the day shown."""
        return battles_on(self.record, self._whole[self.controls.line[-1].id], self.controls.moment)

    def _battles_seen(self) -> list[tuple[list[Moment], View]]:
        look, eyes = self.record.field, self.controls.eyes
        return [(steps, view) for steps in self._battles() if (view := look(steps[0], eyes))]

    def do_field(self) -> None:
        pages = [
            CampaignBattleReplay(self.record, steps, self.controls.eyes, view)
            for steps, view in self._battles_seen()
        ]
        if len(pages) > 1:
            rows = [Row([(tr_data(page.view.briefing.title), "")], page) for page in pages]
            self.stage.open(Chooser(tr("Which battle?"), rows, self.stage.open))
        elif pages:
            self.stage.open(pages[0])
        else:
            self.say(tr("No battle led in person is kept for this day."), "")

    def do_eyes(self) -> None:
        def choose(eyes: str) -> None:
            self.controls.look_through(
                eyes, lambda: self.select(self.selected if eyes == TRUTH else self.view.staff.me)
            )

        sides = {side: tr_data(name) for side, name in self.view.briefing.names.items()}
        names = {TRUTH: tr("The truth")} | sides
        rows = [Row([(name, "")], eyes) for eyes, name in names.items()]
        chooser = Chooser(tr("See through whose eyes?"), rows, choose)
        chooser.index = (list(names).index(self.controls.eyes) + 1) % len(rows)
        self.stage.open(chooser)
