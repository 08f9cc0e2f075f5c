"""The campaign screen with the designer's bench beside it: rules, time travel and notes."""

from functools import cached_property
from typing import Any

from tigertally.core.rules.book import Rules
from tigertally.core.seat.campaign.bench import Bench
from tigertally.core.seat.campaign.chair import Chair

from ...render.campaign.minutes import war_minutes
from ...render.campaign.rulesheet import war_sheet
from ...render.sheet import Line
from ...widgets.keys import Action
from .. import files
from ..rules import RuleScreen
from ..trial import Trial, Trials
from .page import CampaignPage
from .replay import WarReplay

_PAIRS = 50


class WarRules(RuleScreen):
    sheet_of = staticmethod(war_sheet)
    without: tuple[str, ...] = ()

    def actions(self) -> list[Action]:
        return [each for each in super().actions() if each.name not in self.without]


class WarMeeting(CampaignPage):
    sections = ("war_orders", "war_watch", "war_bench", "land", "map")

    def __init__(self, chair: Chair, bench: Bench, trials: Trials) -> None:
        super().__init__(chair)
        self.trials, (self.record, self.rulebook) = trials, bench

    def opened(self) -> None:
        super().opened()
        if self.rulebook.pending():
            self.say("the campaign keeps its own rules. R shows your changes, and a adopts them.")

    @cached_property
    def trial(self) -> Trial:
        return Trial(
            self.stage, self.trials, self.say, self._watch, self._note, "campaigns", _PAIRS
        )

    def header(self) -> Line:
        header, status = super().header(), self.trial.status
        return [*header[:2], (f"  {status}", "bar-key"), *header[2:]] if status else header

    def do_leave(self) -> None:
        self.trial.stop()
        super().do_leave()

    def do_trial(self) -> None:
        self.trial.offer(self.rulebook.pairing)

    def _watch(self, chair: Any) -> None:
        def play_on() -> None:
            self.stage.open(WarMeeting(chair, chair.bench, self.trials))

        self.stage.open(WarReplay(chair.bench.record, play_on, True))

    def _note(self, text: str) -> None:
        self.record.note(self.record.head(), text)
        self.say("noted, for the minutes.", "good")

    def after_the_end(self) -> Line:
        return [("Esc, and then t to replay or rewind, W for minutes.", "faint")]

    def _catch_up(self) -> Rules:
        self.refresh()
        return self.view.rules

    def do_replay(self) -> None:
        def play_on() -> None:
            self.refresh()
            self.say(f"day {self.view.day}: play on, with the same dice.", "good")

        self.stage.open(WarReplay(self.record, play_on))

    def do_rules(self) -> None:
        self.stage.open(WarRules(self.rulebook, self._catch_up, self.do_trial))

    def do_note(self) -> None:
        files.write_note(self.stage, self.record, self.record.head(), self.say, "day")

    def do_minutes(self) -> None:
        files.offer_minutes(self.stage, self.record, lambda: war_minutes(self.record), self.say)
