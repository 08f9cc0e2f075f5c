"""Asking for the name of a file to write."""

from collections.abc import Callable
from os.path import expanduser
from pathlib import Path

from tigertally.core.base.errors import BadInput, FileTaken, SaveLost

from ..toolkit.dialogues import Prompt
from ..toolkit.page import Stage
from ..toolkit.text import tr
from .saying import Say


def path_from(text: str) -> Path:
    if not text:
        raise BadInput(tr("name a file"))
    return Path(expanduser(text))


def ask_where(
    stage: Stage, title: str, name: str, write: Callable[[Path, bool], None], hint: str = ""
) -> None:
    """A file that exists is replaced only if its name is given a second time."""
    warned: list[str] = []

    def accept(text: str) -> str | None:
        try:
            write(path_from(text), warned[-1:] == [text])
        except FileTaken:
            warned.append(text)
            return tr(
                "{file} exists. Press Enter again to replace it, or change the name.", file=text
            )
        except BadInput as error:
            return str(error)
        return None

    hints = hint or tr("The name of the file."), tr("Ctrl+U clears the line.")
    stage.open(Prompt(title, name, accept, " ".join(hints)))


def offer_to_save_elsewhere(
    stage: Stage, lost: SaveLost, say: Say, then: Callable[[], None]
) -> None:
    def write(path: Path, overwrite: bool) -> None:
        lost.save_as(path, overwrite)
        say(tr("Commit again to go on: the game is saved in {path}.", path=path), "good")
        then()

    say(tr("Not committed; commit again to save elsewhere. {error}", error=lost), "bad")
    hint = tr(
        "{error}, so nothing was committed. Enter saves the whole game in this file.", error=lost
    )
    ask_where(stage, tr("Save the game elsewhere"), str(lost.spare), write, hint)
