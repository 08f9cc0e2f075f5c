"""The screen of a saved battle on this computer, with the designer's bench and the tutorial."""

from functools import partial

from tigertally.core.battle.view.session import BattleSession
from tigertally.core.battle.view.standings import Standings
from tigertally.core.rules.ruleset import Rules

from ...common.bench import BenchControls, RunningQuestions
from ...reports.background_comparison import BackgroundComparison
from ...reports.bench_runner import BenchRunner
from ...toolkit.sheet import Line
from ...toolkit.text import tr
from .battle import BattlePage
from .replay import BattleReplay, saved_battle
from .tutorial import Tutorial


class LocalBattlePage(BattlePage):
    sections = ("battle", "watching", "bench", "map")

    def __init__(self, session: BattleSession, trials: BenchRunner) -> None:
        super().__init__(session)
        assert session.bench is not None, "the bench needs a saved game"
        record, rulebook, self._standings = session.bench
        self.trials, self.tutorial = trials, Tutorial(self.view)
        self.bench = self.add(
            BenchControls(
                self,
                self.say,
                saved_battle(record),
                rulebook,
                reload=self._catch_up,
                replay=partial(BattleReplay, record),
                comparison=self._comparison,
                questions=self._questions,
            )
        )
        self.replay_turn = self.bench.open_replay

    def _catch_up(self) -> Rules:
        self.reload(self.session.drafts())
        return self.view.rules

    def _comparison(self) -> BackgroundComparison:
        def watch(session: BattleSession) -> None:
            self.stage.open(replay_of(session, self.trials))

        return BackgroundComparison(
            self.stage, self.trials, self.say, watch, self.bench.keep_note, self.key_for
        )

    def _questions(self) -> RunningQuestions:
        from ...reports.questions import BenchQuestions  # a game opens sooner without them

        def play(session: BattleSession) -> None:
            self.stage.open(LocalBattlePage(session, self.trials))

        return BenchQuestions(self._comparison(), self.bench, play)

    def header(self) -> Line:
        (title, *rest), status = super().header(), self.bench.status
        # The title gives way, since everyone knows it.
        return [(f"  {status}", "bar-key") if status else title, *rest]

    def lesson(self) -> Line:
        return self.tutorial.lesson(self.view, self.drafted())

    def act(self, name: str) -> None:
        self.tutorial.pressed.add(name)
        super().act(name)

    def standings(self) -> Standings | None:
        return self._standings()

    def after_the_end(self) -> Line:
        if farewell := self.tutorial.farewell:
            return [(farewell + " " + tr("{key[battle.leave]} goes there."), "warn")]
        return self.bench.after_the_end()


def replay_of(session: BattleSession, trials: BenchRunner) -> BattleReplay:
    """A save watched from its start, which becomes a game if someone plays on."""
    assert session.bench is not None
    replay = BattleReplay(
        session.bench.record, lambda: replay.stage.open(LocalBattlePage(session, trials)), True
    )
    return replay
