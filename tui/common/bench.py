"""The designer's bench beside a local game: rules, rewinding, notes, minutes and comparisons."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Protocol

from tigertally.core.base.errors import BadInput
from tigertally.core.rules.ruleset import Rules
from tigertally.core.seat.bench import RulePair, RulesEditor

from ..toolkit.page import Page, Part
from ..toolkit.sheet import Line
from ..toolkit.text import tr
from ..toolkit.words import upper
from .playback import Playback
from .rules_page import RulesPage
from .saved_game import SavedGame
from .saying import Say


class RunningWork(Protocol):
    status: str  # for the header

    def stop(self) -> None: ...


class RunningComparison(Protocol):
    """Of the changed rules with the old, over many games in the background."""

    @property
    def work(self) -> RunningWork: ...

    def offer(self, pairing: Callable[[], RulePair], adopt: Callable[[], None] | None) -> None: ...


class RunningQuestions(Protocol):
    """The bench's other tools, which work in the background too."""

    @property
    def work(self) -> RunningWork: ...

    def offer(self) -> None: ...


class BenchControls(Part):
    def __init__(
        self,
        page: Page,
        say: Say,
        saved: SavedGame,
        rulebook: RulesEditor,
        *,
        reload: Callable[[], Rules],
        replay: Callable[[Callable[[], None]], Page],
        comparison: Callable[[], RunningComparison],
        questions: Callable[[], RunningQuestions],
    ) -> None:
        """`reload` brings the page up to date. `replay` is given what to call after a rewind."""
        self._page, self._say, self._saved, self.rulebook = page, say, saved, rulebook
        self._reload, self._replay, self._comparison = reload, replay, comparison
        self._make_questions = questions
        self._questions: RunningQuestions | None = None

    @cached_property
    def comparison(self) -> RunningComparison:
        """Made late, since it needs the stage."""
        return self._comparison()

    def _work(self) -> list[RunningWork]:
        return [each.work for each in (self._questions, self.comparison) if each]

    @property
    def status(self) -> str:
        """Of the work in the background, for the header."""
        return next((each.status for each in self._work() if each.status), "")

    @property
    def is_over(self) -> bool:
        return self._saved.record.head().over

    def adopt(self, settings: Sequence[str] = ()) -> None:
        """The draft, with these values as well. Whatever is open over the game is closed."""
        pages = self._page.stage.pages
        self._page.stage.close(pages[pages.index(self._page) + 1])
        try:
            for key, _, value in (setting.partition("=") for setting in settings):
                self.rulebook.set(key, value)
            if self.rulebook.pending():
                self.rulebook.adopt()
        except BadInput as error:
            self._say(tr("Not adopted: {error}", error=error), "bad")
        else:
            self._reload()
            self._say(tr("Adopted: the game goes on by these rules."), "good")

    def opened(self) -> None:
        if self.rulebook.pending():
            advice = tr(
                "{rules} shows your changes, and {key[rules.adopt]} adopts them.",
                rules=self._page.key_for("rules"),
            )
            self._say(f"{self._saved.unit.keeps_its_rules()} {advice}", "warn")

    def intercept(self, action: str) -> bool:
        if action == "leave":
            for work in self._work():
                work.stop()
        return False

    def footer_name(self, name: str) -> str:
        return "bench_over" if name.endswith("_over") else name

    def after_the_end(self) -> Line:
        advice = tr(
            "Press {debrief} for the debrief, {replay} to replay or rewind, {minutes} for minutes, "
            "or {key[list.close]} for the map.",
            **{name: self._page.key_for(name) for name in ("debrief", "replay", "minutes")},
        )
        return [(advice, "faint")]

    def keep_note(self, text: str) -> None:
        self._saved.record.note(self._saved.record.head(), text)
        self._say(tr("Noted, for the minutes."), "good")

    def do_replay(self) -> None:
        self.open_replay()

    def open_replay(self, turn: int | None = None) -> None:
        def play_on() -> None:
            # Whatever was open over the game, such as its result, is of another line of play.
            pages = self._page.stage.pages
            del pages[pages.index(self._page) + 1 : pages.index(replay)]
            self._reload()
            when = self._saved.unit.one(n=self._saved.record.head().turn)
            self._say(upper(tr("{when}: play on, with the same dice.", when=when)), "good")

        self._page.stage.open(replay := self._replay(play_on))
        for part in replay.parts:
            if turn and isinstance(part, Playback):
                part.run_from(turn)

    def do_rules(self) -> None:
        page = RulesPage(self.rulebook, self._saved.rule_sheet, self._reload, self.do_trial)
        self._page.stage.open(page)

    def do_trial(self) -> None:
        self.comparison.offer(
            self.rulebook.pairing, self.adopt if self.rulebook.pending() else None
        )

    def do_ask(self) -> None:
        self._questions = self._questions or self._make_questions()
        self._questions.offer()

    def do_note(self) -> None:
        self._saved.ask_for_note(self._page, self._say, self._saved.record.head())

    def do_minutes(self) -> None:
        self._saved.offer_minutes(self._page.stage, self._say)

    def do_debrief(self) -> None:
        self._saved.open_debrief(self._page.stage)
