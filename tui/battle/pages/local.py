"""The battle screen with the designer's bench beside it: rules, time travel, notes and trials."""

from functools import cached_property

from tigertally.core.battle.view.session import BattleSession
from tigertally.core.rules.ruleset import Rules

from ...common import file_prompts
from ...common.rules_page import RulesPage
from ...reports.background_comparison import BackgroundComparison, ComparisonRunner
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line
from .battle import BattlePage
from .debrief import BattleDebrief, as_umpire, line_in_play
from .replay import BattleReplay
from .tutorial import Tutorial


class LocalBattlePage(BattlePage):
    sections = ("battle", "watching", "bench", "map")

    def __init__(self, session: BattleSession, trials: ComparisonRunner) -> None:
        super().__init__(session)
        assert session.bench is not None, "a meeting needs a saved game"
        self.trials, (self.record, self.rulebook) = trials, session.bench
        self.tutor = Tutorial(self.view)

    def opened(self) -> None:
        super().opened()
        if self.rulebook.pending():
            keys = self.worded("{rules} shows your changes, and {rules.adopt} adopts them")
            self.say(f"the game keeps its own rules. {keys}.")

    @cached_property
    def trial(self) -> BackgroundComparison:
        return BackgroundComparison(
            self.stage, self.trials, self.say, self._watch, self._note, self.key_for
        )

    def header(self) -> Line:
        status = f"  {self.trial.status}" * bool(self.trial.status)
        first, *rest = super().header()
        # On a narrow screen the title gives way, since everyone knows it.
        return [(status, "bar-key") if status else first, *rest]

    def lesson(self) -> Line:
        return self.tutor.lesson(self.view, self.drafted(), self.worded)

    def act(self, name: str) -> None:
        self.tutor.pressed.add(name)
        super().act(name)

    def footer_actions(self) -> list[KeyAction]:
        actions = super().footer_actions()
        if self.view.outcome:
            named = {action.name: action for action in self.actions()}
            actions[2:3] = [named["replay"], named["debrief"]._replace(footer="debrief")]
            actions.insert(4, named["minutes"]._replace(footer="minutes"))
        return actions

    def after_the_end(self) -> Line:
        if self.tutor.farewell:
            return [(self.tutor.farewell + self.worded(" {leave} goes there."), "warn")]
        keys = "{debrief} for the debrief, {replay} to replay or rewind, {minutes} for minutes"
        return [(self.worded(f"Press {keys}, or {{list.close}} for the map."), "faint")]

    def do_leave(self) -> None:
        self.trial.stop()
        super().do_leave()

    def _catch_up(self) -> Rules:
        """After a rewind or a change of rules."""
        self.reload(self.session.drafts())
        return self.view.rules

    def do_replay(self) -> None:
        def play_on() -> None:
            self._catch_up()
            self.say(f"turn {self.view.turn}: play on, with the same dice.", "good")

        self.stage.open(BattleReplay(self.record, play_on))

    def do_rules(self) -> None:
        self.stage.open(RulesPage(self.rulebook, self._catch_up, self.do_trial))

    def do_trial(self) -> None:
        self.trial.offer(self.rulebook.pairing)

    def _watch(self, session: BattleSession) -> None:
        self.stage.open(replay_of(session, self.trials))

    def _note(self, text: str) -> None:
        self.record.note(self.record.head(), text)
        self.say("noted, for the minutes.", "good")

    def do_note(self) -> None:
        file_prompts.write_note(self, self.record, self.record.head(), self.say)

    def do_minutes(self) -> None:
        file_prompts.write_minutes(self.stage, self.record, self.say)

    def do_debrief(self) -> None:
        def open_it() -> None:
            self.stage.open(BattleDebrief(self.record, *line_in_play(self.record)))

        as_umpire(self.stage, self.record, "truth", open_it)


def replay_of(session: BattleSession, trials: ComparisonRunner) -> BattleReplay:
    """A save watched from its start, which becomes a game if someone plays on."""
    assert session.bench is not None
    replay = BattleReplay(
        session.bench.record, lambda: replay.stage.open(LocalBattlePage(session, trials)), True
    )
    return replay
