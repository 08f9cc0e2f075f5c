"""Asking the bench a question from inside a game. The answer is worked out in the background."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tigertally.core.base.errors import BadInput
from tigertally.core.seat.bench import RulePair

from ..common.bench import BenchControls
from ..common.file_prompts import ask_where
from ..toolkit.dialogues import Chooser, Prompt, Row
from ..toolkit.form import Form, FormField, Option
from ..toolkit.sheet import Line
from ..toolkit.text import Phrase, tr, trn
from .answer_page import AnswerPage
from .answers import telling_of
from .background_comparison import BackgroundComparison
from .background_work import BackgroundWork
from .bench_runner import Answer, Question, Tool

_QUESTIONS = {
    "sim": (Phrase("Is it a good game?"),
            Phrase("Who wins, how often the lead changes, and when the result is settled.")),
    "sweep": (Phrase("What does a value do?"),
              Phrase("Plays each value of one key, or each pair of values of two.")),
    "balance": (Phrase("Which values would balance it?"),
                Phrase("Finds the smallest change, within your ranges, that meets a target.")),
    "exploit": (Phrase("What breaks it?"),
                Phrase("Looks for an opening, an army or a habit that beats the computer.")),
    "matters": (Phrase("Which rules matter?"),
                Phrase("Ranks the rule values, and says what each card and troop is worth.")),
    "print": (Phrase("Print it for the table"),
              Phrase("A PDF with the map, counters, cards, rosters and rules.")),
}  # fmt: skip
# The choices of how many games, with the usual one first.
_GAMES: dict[Tool, tuple[int, ...]] = {
    "sim": (100, 10, 20, 50, 400, 1000),
    "sweep": (50, 10, 20, 100, 400),
    "balance": (600, 60, 150, 300, 1200, 3000),
    "exploit": (1000, 150, 300, 600, 3000),
    "matters": (1500, 150, 300, 600, 3000, 6000),
}
_SHARES = {"wins": (50, 60, 70, 80, 20, 30, 40), "losses": (5, 10, 20, 30)}
_LENGTHS = {"battle": (10, 15, 20, 25, 30, 40, 60), "campaign": (30, 60, 90, 180, 360)}
# The first of these that the game has is offered.
_EXAMPLES = (
    "blue.squads.*.men 15..30", "blue.figures.*.strength 8..14", "sides.*.coin 0..3000",
    "morale.start 60..90",
)  # fmt: skip


class BenchQuestions:
    def __init__(
        self, comparison: BackgroundComparison, bench: BenchControls, play: Callable[[Any], None]
    ) -> None:
        """It shares the comparison's ways to the game. `play` opens the session of a new one."""
        self.game, self.bench, self._play = comparison, bench, play
        self.work = BackgroundWork(comparison.stage, comparison.say)
        self._answered: tuple[RulePair, Question, Answer] | None = None
        self._typed: dict[Tool, str] = {}

    def offer(self) -> None:
        if self.work.offer_to_stop():
            return
        if self._answered:
            self.work.status = ""
            page = AnswerPage(self.game, self.bench, self._play, *self._answered, self._menu)
            self.game.stage.open(page)
        else:
            self._menu()

    def _menu(self) -> None:
        names = [name for name in _QUESTIONS if name != "print" or self.game.kind == "battle"]
        rows = [Row([(_QUESTIONS[name][0](), "")], name) for name in names]
        self.game.stage.open(_Menu(tr("Ask the bench"), rows, self._chosen))

    def _chosen(self, tool: Any) -> None:
        pairing = self.bench.rulebook.pairing()
        if tool == "print":
            self._ask_for_paper(pairing)
        elif tool in ("sweep", "balance"):
            self._ask_for_keys(pairing, tool)
        else:
            self._ask_for_the_rest(pairing, Question(tool))

    def _ask_for_keys(self, pairing: RulePair, tool: Tool) -> None:
        def accept(text: str) -> str | None:
            question, self._typed[tool] = Question(tool, text.split()), text
            try:
                self.game.runner.prepare(pairing, question)
            except BadInput as error:
                return str(error)
            self._ask_for_the_rest(pairing, question)
            return None

        hint = (
            tr("A key of the rules or the scenario, and its values. Or two, for a heat map.")
            if tool == "sweep"
            else tr("Keys of the rules or the scenario, each with its range.")
        )
        text = self._typed.get(tool) or self._example(pairing, tool)
        hints = hint, tr("Ctrl+U clears the line.")
        self.game.stage.open(Prompt(_QUESTIONS[tool][0](), text, accept, " ".join(hints)))

    def _example(self, pairing: RulePair, tool: Tool) -> str:
        for example in _EXAMPLES:
            with suppress(BadInput):
                self.game.runner.prepare(pairing, Question("balance", example.split()))
                return example.replace("..", ",") if tool == "sweep" else example
        return ""

    def _ask_for_the_rest(self, pairing: RulePair, question: Question) -> None:
        tool = question.tool
        how = tr("The computer plays both sides, by the rules as you have drafted them.")
        games = [Option(str(n), n, how) for n in sorted(_GAMES[tool])]
        label = tr("Games a value") if tool == "sweep" else tr("Games")
        fields = [FormField.at("games", label, games, _GAMES[tool][0])]
        if tool not in ("sim", "sweep"):
            sides = [Option(side, side, how) for side in self.game.runner.sides(pairing)]
            fields.append(FormField.at("side", tr("Side"), sides, pairing.side))
        if tool in ("balance", "matters"):
            aims = self._targets(how) if tool == "balance" else _measures(how)
            fields.append(
                FormField("aim", tr("Target") if tool == "balance" else tr("Measure"), aims)
            )

        def accept(got: dict[str, Any]) -> str | None:
            measure, target = got.get("aim", ("wins", None))
            asked = Question(tool, question.words, got["games"], got.get("side"), measure, target)
            try:
                job = self.game.runner.prepare(pairing, asked)
            except BadInput as error:
                return str(error)
            self._answered = None
            self.work.start(job, partial(self._finish, pairing, asked))
            return None

        self.game.stage.open(Form(_QUESTIONS[tool][0](), fields, accept))

    def _targets(self, text: str) -> list[Option]:
        days = self.game.kind == "campaign"
        wins = [(tr("wins {n}%", n=n), "wins", f"{n}%") for n in _SHARES["wins"]]
        losses = [(tr("loses {n}% of its men", n=n), "losses", f"{n}%") for n in _SHARES["losses"]]
        lengths = [
            (trn("lasts {n} day", "lasts {n} days", n) if days
             else trn("lasts {n} turn", "lasts {n} turns", n), "length", str(n))
            for n in _LENGTHS[self.game.kind]
        ]  # fmt: skip
        return [Option(label, aim, text) for label, *aim in (*wins, *lengths, *losses)]

    def _finish(self, pairing: RulePair, question: Question, answer: Answer) -> None:
        self._answered, key = (pairing, question, answer), self.game.key_for("ask")
        self.work.status = tr("batch done: {press}", press=key)
        more = tr("{press} shows more.", press=key)
        self.game.say(f"{telling_of(answer).sentence} {more}", "good")

    def _ask_for_paper(self, pairing: RulePair) -> None:
        def ask_for_the_file(got: dict[str, Any]) -> None:
            name = f"{Path(pairing.name).stem.partition(':')[0]}-kit.pdf"
            ask_where(self.game.stage, tr("Write the kit"), name, partial(start, got["paper"]))

        def start(paper: str, path: Path, overwrite: bool) -> None:
            job = self.game.runner.prepare_kit(pairing, paper, path, overwrite)
            self.work.start(job, partial(written, path))

        def written(path: Path, n: int) -> None:
            said = trn(
                "The kit is in {path}: {n} page.", "The kit is in {path}: {n} pages.", n, path=path
            )
            self.game.say(said, "good")

        text = tr("The battle as it began, by the rules as you have drafted them.")
        papers = [Option("A4", "a4", text), Option(tr("Letter"), "letter", text)]
        title = _QUESTIONS["print"][0]()
        self.game.stage.open(
            Form(title, [FormField("paper", tr("Paper"), papers)], ask_for_the_file)
        )


def _measures(text: str) -> list[Option]:
    names = {"wins": tr("its wins"), "length": tr("the length"), "losses": tr("its losses")}
    return [Option(label, (name, None), text) for name, label in names.items()]


class _Menu(Chooser):
    detail_rows = 2

    def detail(self, value: str) -> Sequence[Line]:
        return [[(_QUESTIONS[value][1](), "")]]
