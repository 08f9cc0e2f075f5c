"""The campaign screen with the designer's bench beside it: rules, time travel and notes."""

from functools import cached_property
from typing import Any

from tigertally.core.campaign.view.bench import TRUTH, CampaignBench
from tigertally.core.campaign.view.session import CampaignSession
from tigertally.core.rules.ruleset import Rules

from ...battle.pages.debrief import as_umpire, line_in_play
from ...common import file_prompts
from ...common.rules_page import RulesPage
from ...reports.background_comparison import BackgroundComparison, ComparisonRunner
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line
from ..render.minutes import war_minutes
from ..render.rule_sheet import war_sheet
from .campaign import CampaignPage
from .debrief import CampaignDebrief
from .replay import CampaignReplay

_PAIRS = 50


class CampaignRulesPage(RulesPage):
    sheet_of = staticmethod(war_sheet)
    without: tuple[str, ...] = ()

    def actions(self) -> list[KeyAction]:
        return [each for each in super().actions() if each.name not in self.without]


class LocalCampaignPage(CampaignPage):
    sections = ("war_orders", "war_watch", "war_bench", "land", "map")

    def __init__(
        self, session: CampaignSession, bench: CampaignBench, trials: ComparisonRunner
    ) -> None:
        super().__init__(session)
        self.trials, (self.record, self.rulebook) = trials, bench

    def opened(self) -> None:
        super().opened()
        if self.rulebook.pending():
            keys = self.worded("{rules} shows your changes, and {rules.adopt} adopts them")
            self.say(f"the campaign keeps its own rules. {keys}.")

    @cached_property
    def trial(self) -> BackgroundComparison:
        hooks = self.say, self._watch, self._note, self.key_for
        return BackgroundComparison(self.stage, self.trials, *hooks, "campaign", _PAIRS)

    def header(self) -> Line:
        header, status = super().header(), self.trial.status
        return [*header[:2], (f"  {status}", "bar-key"), *header[2:]] if status else header

    def do_leave(self) -> None:
        self.trial.stop()
        super().do_leave()

    def do_trial(self) -> None:
        self.trial.offer(self.rulebook.pairing)

    def _watch(self, session: Any) -> None:
        def play_on() -> None:
            self.stage.open(LocalCampaignPage(session, session.bench, self.trials))

        self.stage.open(CampaignReplay(session.bench.record, play_on, True))

    def _note(self, text: str) -> None:
        self.record.note(self.record.head(), text)
        self.say("noted, for the minutes.", "good")

    def after_the_end(self) -> Line:
        keys = "{debrief} for the debrief, {replay} to replay or rewind, {minutes} for minutes"
        return [(self.worded(f"Press {keys}, or {{list.close}} for the map."), "faint")]

    def footer_actions(self) -> list[KeyAction]:
        actions = super().footer_actions()
        if self.view.outcome:
            named = {action.name: action for action in self.actions()}
            actions[2:3] = [named["replay"], named["debrief"]._replace(footer="debrief")]
            actions.insert(4, named["minutes"]._replace(footer="minutes"))
        return actions

    def _catch_up(self) -> Rules:
        self.refresh()
        return self.view.rules

    def do_replay(self) -> None:
        def play_on() -> None:
            self.refresh()
            self.say(f"day {self.view.day}: play on, with the same dice.", "good")

        self.stage.open(CampaignReplay(self.record, play_on))

    def do_rules(self) -> None:
        self.stage.open(CampaignRulesPage(self.rulebook, self._catch_up, self.do_trial))

    def do_debrief(self) -> None:
        def open_it() -> None:
            self.stage.open(CampaignDebrief(self.record, *line_in_play(self.record)))

        as_umpire(self.stage, self.record, TRUTH, open_it)

    def do_note(self) -> None:
        file_prompts.write_note(self, self.record, self.record.head(), self.say, "day")

    def do_minutes(self) -> None:
        file_prompts.offer_minutes(
            self.stage, self.record, lambda: war_minutes(self.record), self.say
        )
