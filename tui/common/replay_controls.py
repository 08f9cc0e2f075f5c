"""The replay of a saved game of any kind: jumping, changing eyes or line, and rewinding."""

from collections.abc import Callable

from tigertally.core.seat.bench import Moment
from tigertally.core.seat.remote import RemoteHistoryReader

from ..toolkit.dialogues import Chooser, Prompt, Row, confirm
from ..toolkit.page import Page
from ..toolkit.sheet import Line
from ..toolkit.text import tr
from .playback import Playback
from .saved_game import SavedGame, remark_line
from .saying import Say
from .time_unit import last_turn


class ReplayControls(Playback):
    def __init__(
        self,
        page: Page,
        say: Say,
        saved: SavedGame,
        lines: list[list[Moment]],
        *,
        look: Callable[[], None],
        play_on: Callable[[], None],
        at_start: bool,
    ) -> None:
        """`play_on` is called once the game has been rewound."""
        record, head = saved.record, saved.record.head()
        line = next((line for line in reversed(lines) if head in line), lines[-1])
        super().__init__(page, say, saved.unit, line, look)
        self._saved, self._record, self._lines, self._play_on = saved, record, lines, play_on
        self._umpire = isinstance(record, RemoteHistoryReader)
        self.index = 0 if at_start else line.index(head)
        all_seeing = (at_start or self._umpire) and not record.secret(saved.truth)
        self.eyes = saved.truth if all_seeing else record.side
        self.remarks = record.remarks()

    def offers(self, action: str) -> bool:
        return not (self._umpire and action in ("minutes", "note"))

    def uncovered(self) -> None:
        self.remarks = self._record.remarks()

    def caption(self, eyes_of: str | None, *more: str) -> str:
        lines, path = self._lines, self._record.path
        if len(lines) > 1:
            more += (tr("line {n} of {last}", n=lines.index(self.line) + 1, last=len(lines)),)
        if path.stem:
            more += (tr("from {file}", file=path.name),)
        return super().caption(None if self.eyes == self._saved.truth else eyes_of, *more)

    def remark_lines(self) -> list[Line]:
        return [remark_line(each) for each in self.remarks if each.moment == self.moment.id]

    def look_through(self, eyes: str, then: Callable[[], None] = lambda: None) -> None:
        def look() -> None:
            self.eyes = eyes
            self._look()
            self.uncovered()  # looking may have been logged
            then()

        self._saved.look_through(self._page.stage, eyes, look)

    def do_jump(self) -> None:
        last = last_turn(self.line)
        hint = self._unit.range(last=last)

        def jump(text: str) -> str | None:
            if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= last):
                return hint
            self.step_to_turn(int(text))
            return None

        self._page.stage.open(Prompt(self._unit.jump(), "", jump, hint))

    def do_line(self) -> None:
        def follow(line: list[Moment]) -> None:
            turn, self.line = self.moment.turn, line
            self.step_to_turn(turn)

        def label(n: int, line: list[Moment]) -> str:
            when = self._unit.one(n=last_turn(line))
            if line[-1].over:
                return tr("Line {n}: to {when}, over", n=n, when=when)
            return tr("Line {n}: to {when}", n=n, when=when)

        rows = [Row([(label(n, line), "")], line) for n, line in enumerate(self._lines, 1)]
        self._page.stage.open(Chooser(tr("Lines of play"), rows, follow))

    def do_branch(self) -> None:
        head, when = self._record.head(), self._unit.when(self.moment)

        def rewind() -> None:
            if self.moment != self._record.head():
                self._record.rewind(self.moment)
            self._play_on()
            self._page.stage.dismiss(self._page)

        if self.moment == head:
            rewind()
            return
        question = tr("Play on from {when}?", when=when)
        if self.moment.rules != head.rules:
            question = tr("Play on from {when}, under its rules?", when=when)
        self._page.stage.open(confirm(question, self._unit.later_are_kept(), rewind))

    def do_debrief(self) -> None:
        self._saved.open_debrief(self._page.stage, (self.line, self.moment))

    def do_note(self) -> None:
        self._saved.ask_for_note(self._page, self._say, self.moment)

    def do_minutes(self) -> None:
        self._saved.offer_minutes(self._page.stage, self._say)
