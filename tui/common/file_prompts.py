"""Asking for a file's name, and notes and minutes, which several pages offer."""

from collections.abc import Callable
from os.path import expanduser
from pathlib import Path

from tigertally.core.base.errors import BadInput, FileTaken, SaveLost
from tigertally.core.battle.view.bench import BattleRecord
from tigertally.core.seat.bench import HistoryReader, Moment

from ..battle.render.minutes import minutes
from ..toolkit.dialogues import Prompt
from ..toolkit.page import Page, Stage

Say = Callable[[str, str], None]


def path_from(text: str) -> Path:
    if not text:
        raise BadInput("name a file")
    return Path(expanduser(text))


def ask_where(
    stage: Stage,
    title: str,
    name: str,
    write: Callable[[Path, bool], None],
    hint: str = "The name of the file.",
) -> None:
    """A file that exists is replaced only if its name is given a second time."""
    warned: list[str] = []

    def accept(text: str) -> str | None:
        try:
            write(path_from(text), warned[-1:] == [text])
        except FileTaken:
            warned.append(text)
            return f"{text} exists. Press Enter again to replace it, or change the name."
        except BadInput as error:
            return str(error)
        return None

    stage.open(Prompt(title, name, accept, f"{hint} Ctrl+U clears the line."))


def offer_to_save_elsewhere(
    stage: Stage, lost: SaveLost, say: Say, then: Callable[[], None]
) -> None:
    def write(path: Path, overwrite: bool) -> None:
        lost.save_as(path, overwrite)
        say(f"commit again to go on: the game is saved in {path}.", "good")
        then()

    say(f"not committed; commit again to save elsewhere. {lost}", "bad")
    hint = f"{lost}, so nothing was committed. Enter saves the whole game in this file."
    ask_where(stage, "Save the game elsewhere", str(lost.spare), write, hint)


def write_note(
    page: Page, record: HistoryReader, moment: Moment, say: Say, unit: str = "turn"
) -> None:
    def keep(text: str) -> str | None:
        try:
            if text:
                record.note(moment, text)
                advice = page.worded("{minutes} writes the minutes")
                say(f"noted at {unit} {moment.turn}. {advice}.", "good")
        except BadInput as error:
            return str(error)
        return None

    page.stage.open(
        Prompt(f"Note at {unit} {moment.turn}", "", keep, "It goes in the minutes, beside the map.")
    )


def write_minutes(stage: Stage, record: BattleRecord, say: Say) -> None:
    offer_minutes(stage, record, lambda: minutes(record), say)


def offer_minutes(
    stage: Stage, record: HistoryReader, compose: Callable[[], str], say: Say
) -> None:
    def write(path: Path, overwrite: bool) -> None:
        record.write(path, compose(), overwrite)
        say(f"the minutes are in {path}.", "good")

    ask_where(stage, "Write the minutes", f"{record.path.stem}.md", write)
