"""The answer to a question of the bench, with what it found one key from being adopted."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from tigertally.core.base.errors import BadInput
from tigertally.core.files.scenarios.settings import split_settings
from tigertally.core.playtest.findings import Exploits
from tigertally.core.playtest.results import Summary
from tigertally.core.seat.bench import RulePair

from ..common.bench import BenchControls
from ..toolkit.dialogues import Chooser, Row
from ..toolkit.text import join_list, tr
from .answers import telling_of
from .background_comparison import BackgroundComparison
from .bench_runner import Answer, Question
from .results_page import ResultsPage


class AnswerPage(ResultsPage):
    sections = ("answer", "list")

    def __init__(
        self,
        game: BackgroundComparison,
        bench: BenchControls,
        play: Callable[[Any], None],
        pairing: RulePair,
        question: Question,
        answer: Answer,
        again: Callable[[], None],
    ) -> None:
        self._telling = telling_of(answer)
        name = f"{Path(pairing.name).stem.partition(':')[0]}-{question.tool}.html"
        super().__init__(tr("The bench's answer"), self._telling.draw, name, again)
        self._game, self._bench, self._play, self._pairing = game, bench, play, pairing
        self._choices = self._choices_in(answer)
        if not self._choices:
            self.lacking = {"adopt", "other"}
            return
        self.lacking = set() if len(self._choices) > 1 else {"other"}
        self.pinned = [(tr("{key[answer.adopt]}: {action}", action=self._choices[0][0]), "key")]

    def _choices_in(self, answer: Answer) -> list[tuple[str, Callable[[], None]]]:
        """Each thing that can be done with it, in words and in deed."""
        runner, pairing, watch = self._game.runner, self._pairing, self._game.watch

        def replay(save: str) -> None:
            watch(runner.reopen(pairing, Path(save)))

        def odd_game(seed: int) -> None:
            watch(runner.keep(pairing, True, seed))

        if isinstance(answer, Exploits):
            return [
                (tr("Watch it, and play on from any turn: {tactic}", tactic=each.description),
                 partial(replay, each.replay))
                for each in answer.found
                if each.replay
            ]  # fmt: skip
        if isinstance(answer, Summary):
            return [
                (tr("Watch seed {seed}, {why}", seed=each.seed, why=each.why),
                 partial(odd_game, each.seed))
                for each in answer.outliers
            ]  # fmt: skip
        at_muster = [each.key for each in self._bench.rulebook.values() if each.at_muster]
        choices: list[tuple[str, Callable[[], None]]] = []
        for settings, result in self._telling.changes:
            values = join_list(settings, "and")
            if self._needs_a_new_game(settings, at_muster):
                said = tr("Begin again with {values}. This game stays saved.", values=values)
                choices.append((f"{said} {result}".strip(), partial(self._begin_again, settings)))
            else:
                said = tr("Play on with {values}.", values=values)
                choices.append((f"{said} {result}".strip(), partial(self._bench.adopt, settings)))
        return choices

    def _needs_a_new_game(self, settings: Sequence[str], at_muster: Sequence[str]) -> bool:
        keys = [setting.partition("=")[0].lower() for setting in settings]
        return (
            self._bench.is_over
            or bool(split_settings(settings, self._game.kind == "campaign").scenario)
            or any(fnmatchcase(each, key) for each in at_muster for key in keys)
        )

    def _begin_again(self, settings: Sequence[str]) -> None:
        session = self._game.runner.begin_again(self._pairing, settings)
        self.do_close()
        self._play(session)

    def _carry_out(self, action: Callable[[], None]) -> None:
        try:
            action()
        except BadInput as error:
            self.pinned = [(str(error), "bad")]

    def do_adopt(self) -> None:
        self._carry_out(self._choices[0][1])

    def do_other(self) -> None:
        rows = [Row([(label, "")], action) for label, action in self._choices]
        page = Chooser(tr("What to do with the answer"), rows, self._carry_out)
        page.width = self.width
        self.stage.open(page)

    def do_keep(self) -> None:
        self.title = tr("The bench's answer: it is noted, for the minutes")
        self._game.note(self._telling.sentence)
