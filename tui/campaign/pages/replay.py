"""Watching a saved campaign, day by day, and rewinding it."""

from collections.abc import Callable, Sequence

from tigertally.core.battle.view.view import View
from tigertally.core.campaign.view.agenda import AgendaItem
from tigertally.core.campaign.view.bench import TRUTH, CampaignRecord
from tigertally.core.seat.bench import Moment

from ...battle.pages.debrief import as_umpire
from ...battle.render.words import possessive
from ...common import file_prompts
from ...common.replay_controls import ReplayControls
from ...toolkit.dialogues import Chooser, Row
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line
from ..render import panel as war_panel
from ..render.minutes import war_minutes
from .battle_replay import CampaignBattleReplay
from .debrief import CampaignDebrief
from .observer import ObserverPage


class CampaignReplay(ObserverPage, ReplayControls):
    title = "the replay"
    sections = ("war_replay", "war_watch", "land", "map")
    unit = "day"
    record: CampaignRecord

    def __init__(
        self, record: CampaignRecord, play_on: Callable[[], None], at_start: bool = False
    ) -> None:
        self.record, self.play_on, head = record, play_on, record.head()
        # The turns of a battle fought in person do not show on this map.
        self._whole = {line[-1].id: line for line in record.lines()}
        days = [
            [each for each in line if not each.round or each in (head, line[-1])]
            for line in self._whole.values()
        ]
        self.wind(days, at_start)
        self.eyes = TRUTH if at_start and not record.secret(TRUTH) else record.side
        super().__init__(record.look(self.moment, self.eyes))
        self.remarks = record.remarks()

    def guide(self) -> list[str]:
        return [
            "Step with {back} and {forward} or jump with {jump}. {branch} rewinds the campaign to "
            "the day shown, and you play on from there with the same dice. Later days are kept as "
            "another line.",
            "A long campaign keeps every recent day, and fewer of those long past.",
        ]

    def header(self) -> Line:
        return [(" REPLAY", "bar-key"), *war_panel.header(self.view, self.stage.look)]

    def footer_actions(self) -> list[KeyAction]:
        return [each for each in super().footer_actions() if each.name != "next"]

    def items(self) -> list[AgendaItem]:
        return []

    def hint(self) -> Line:
        view = self.view
        whose = (
            TRUTH if self.eyes == TRUTH else f"{possessive(view.briefing.names[view.side])} eyes"
        )
        fought = self.worded(" {field} shows this day's battle.")
        fought *= bool(self._battles() and self._may_watch)
        return [(f"{self.caption(whose)}.", "key"), (fought, "good")]

    @property
    def _may_watch(self) -> bool:
        """That a rival led a battle is not for these eyes."""
        return self.kept("fought", lambda: any(self._first_sights()))

    def _battles(self) -> list[list[Moment]]:
        """The steps of each that was led in person on the day shown."""
        battles: list[list[Moment]] = []
        ruled = {each.moment for each in self.remarks if each.kind == "umpire"}
        for step in self._whole[self.line[-1].id]:
            if step.round and step.turn == self.moment.turn:
                # An umpire's act is a step of its own, in the same round.
                last = battles[-1][-1].round - (step.id in ruled) if battles else step.round
                anew = step.round <= last
                battles += [[]] * anew
                battles[-1].append(step)
        return battles

    def _first_sights(self) -> list[View | None]:
        return [self.record.field(steps[0], self.eyes) for steps in self._battles()]

    def do_field(self) -> None:
        seen = zip(self._battles(), self._first_sights(), strict=True)
        pages = [
            CampaignBattleReplay(self.record, steps, self.eyes, view)
            for steps, view in seen
            if view
        ]
        if len(pages) > 1:
            rows = [Row([(page.view.briefing.title, "")], page) for page in pages]
            self.stage.open(Chooser("Which battle?", rows, self.stage.open))
        elif pages:
            self.stage.open(pages[0])
        else:
            self.say("no battle led in person is kept for this day.", "")

    def _tidings(self) -> list[Line]:
        here = [each for each in self.remarks if each.moment == self.moment.id]
        said: Sequence[Line] = [[(f"{r.kind.title()}: ", "key"), (r.text, "")] for r in here]
        return [*said, *super()._tidings()]

    def look_again(self) -> None:
        since = self.line[max(0, self.index - 1)].turn
        self.show(self.record.look(self.moment, self.eyes), since)
        self.remarks = self.record.remarks()

    def uncovered(self) -> None:
        self.look_again()

    def press(self, key: str) -> None:
        self.pause_unless_pacing(key)
        super().press(key)

    def do_eyes(self) -> None:
        def choose(eyes: str) -> None:
            def look() -> None:
                self.eyes = eyes
                self.look_again()
                self.select(self.selected if eyes == TRUTH else self.view.staff.me)

            as_umpire(self.stage, self.record, eyes, look)

        names = {TRUTH: "The truth"} | self.view.briefing.names
        rows = [Row([(name, "")], eyes) for eyes, name in names.items()]
        chooser = Chooser("See through whose eyes?", rows, choose)
        chooser.index = (list(names).index(self.eyes) + 1) % len(rows)
        self.stage.open(chooser)

    def do_debrief(self) -> None:
        def open_it() -> None:
            self.stage.open(CampaignDebrief(self.record, self.line, self.moment))

        as_umpire(self.stage, self.record, TRUTH, open_it)

    def do_note(self) -> None:
        file_prompts.write_note(self, self.record, self.moment, self.say, self.unit)

    def do_minutes(self) -> None:
        file_prompts.offer_minutes(
            self.stage, self.record, lambda: war_minutes(self.record), self.say
        )
