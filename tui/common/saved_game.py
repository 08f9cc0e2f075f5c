"""What the bench, a replay and the umpire all do with a save: notes, minutes and the debrief."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tigertally.core.base.errors import BadInput
from tigertally.core.rules.ruleset import Rules
from tigertally.core.seat.bench import HistoryReader, Moment, Remark, RemarkKind

from ..toolkit.dialogues import Prompt, confirm
from ..toolkit.page import Page, Stage
from ..toolkit.sheet import Line
from ..toolkit.text import Phrase, tr
from .file_prompts import ask_where
from .saying import Say, as_sentence
from .time_unit import TimeUnit

_KINDS: dict[RemarkKind, Phrase] = {
    "note": Phrase("Note"),
    "rules": Phrase("Rules"),
    "umpire": Phrase("Umpire"),
}


def is_web_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def _as_web_page(markdown: str) -> str:
    from .minutes_html import minutes_html  # it is slow to load, and seldom needed

    return minutes_html(markdown)


class SavedGame(NamedTuple):
    """A game's history, with whatever shows it that differs between the kinds of game."""

    record: HistoryReader
    unit: TimeUnit
    truth: str  # the eyes that see everything
    minutes: Callable[[], str]
    debrief: Callable[[list[Moment], Moment], Page]
    rule_sheet: Callable[[Rules, int], str]
    as_web_page: Callable[[str], str] = _as_web_page  # of its minutes

    def ask_for_note(self, page: Page, say: Say, moment: Moment) -> None:
        when, key = self.unit.when(moment), page.key_for("minutes")

        def keep(text: str) -> str | None:
            if not text:
                return None
            try:
                self.record.note(moment, text)
            except BadInput as error:
                return as_sentence(error)
            noted = tr("Noted at {when}. {minutes} writes the minutes.", when=when, minutes=key)
            say(noted if key else tr("Noted, for the minutes."), "good")
            return None

        hint = tr("It goes in the minutes, beside the map.")
        page.stage.open(Prompt(tr("Note at {when}", when=when), "", keep, hint))

    def offer_minutes(self, stage: Stage, say: Say) -> None:
        def write(path: Path, overwrite: bool) -> None:
            text = self.minutes()
            self.record.write(
                path, self.as_web_page(text) if is_web_page(path) else text, overwrite
            )
            say(tr("The minutes are in {path}.", path=path), "good")

        hint = tr("The name of the file. One that ends in .html is a web page.")
        ask_where(stage, tr("Write the minutes"), f"{self.record.path.stem}.md", write, hint)

    def look_through(self, stage: Stage, eyes: str, look: Callable[[], None]) -> None:
        """Asks first, if that would show a player more than he may know."""
        if self.record.secret(eyes):
            yes = tr("Yes, look, and mark the save as an umpire's")
            stage.open(confirm(tr("The game is not over. See past the fog?"), yes, look))
        else:
            look()

    def open_debrief(self, stage: Stage, at: tuple[list[Moment], Moment] | None = None) -> None:
        def open_it() -> None:
            stage.open(self.debrief(*at or self._in_play()))

        self.look_through(stage, self.truth, open_it)

    def _in_play(self) -> tuple[list[Moment], Moment]:
        """With the moment to open on. A game's end is all fugitives; its middle tested beliefs."""
        head = self.record.head()
        line = next(line for line in reversed(self.record.lines()) if head in line)
        halfway = next(each for each in line if 2 * each.turn > head.turn)
        return line, halfway if head.over else head


def remark_line(remark: Remark) -> Line:
    return [(f"{_KINDS[remark.kind]()}: ", "key"), (str(remark.text), "")]
