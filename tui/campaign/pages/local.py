"""The screen of a saved campaign on this computer, with the designer's bench."""

from functools import partial
from typing import Any

from tigertally.core.campaign.view.bench import CampaignBench, CampaignRecord
from tigertally.core.campaign.view.session import CampaignSession
from tigertally.core.rules.ruleset import Rules

from ...common.bench import BenchControls, RunningQuestions
from ...reports.background_comparison import BackgroundComparison
from ...reports.bench_runner import BenchRunner
from ...toolkit.sheet import Line
from .battle_replay import CampaignBattleReplay, battles_on
from .campaign import CampaignPage
from .replay import CampaignReplay, saved_campaign

_PAIRS = 50


class LocalCampaignPage(CampaignPage):
    sections = ("war_orders", "war_watch", "war_bench", "land", "map")

    def __init__(self, session: CampaignSession, bench: CampaignBench, trials: BenchRunner) -> None:
        super().__init__(session)
        self.trials, (record, rulebook) = trials, bench
        self.replay_battle = partial(self._replay_battle, record)
        self.bench = self.add(
            BenchControls(
                self,
                self.say,
                saved_campaign(record),
                rulebook,
                reload=self._catch_up,
                replay=partial(CampaignReplay, record),
                comparison=self._comparison,
                questions=self._questions,
            )
        )

    def _replay_battle(self, record: CampaignRecord, turn: int) -> None:
        head = record.head()
        line = next(line for line in reversed(record.lines()) if head in line)
        for steps in battles_on(record, line, head)[-1:]:
            if first := record.field(steps[0], record.side):
                self.stage.open(page := CampaignBattleReplay(record, steps, record.side, first))
                # Each step here is the end of its turn.
                page.playback.run_from(turn - 1)

    def _catch_up(self) -> Rules:
        self.refresh()
        return self.view.rules

    def _comparison(self) -> BackgroundComparison:
        def watch(session: Any) -> None:
            def play_on() -> None:
                self.stage.open(LocalCampaignPage(session, session.bench, self.trials))

            self.stage.open(CampaignReplay(session.bench.record, play_on, True))

        hooks = self.say, watch, self.bench.keep_note, self.key_for
        return BackgroundComparison(self.stage, self.trials, *hooks, "campaign", _PAIRS)

    def _questions(self) -> RunningQuestions:
        from ...reports.questions import BenchQuestions  # a game opens sooner without them

        def play(session: Any) -> None:
            self.stage.open(LocalCampaignPage(session, session.bench, self.trials))

        return BenchQuestions(self._comparison(), self.bench, play)

    def header(self) -> Line:
        header, status = super().header(), self.bench.status
        return [*header[:2], (f"  {status}", "bar-key"), *header[2:]] if status else header

    def after_the_end(self) -> Line:
        return self.bench.after_the_end()
