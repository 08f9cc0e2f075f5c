"""Keeping the designer's work: saving, recovering, and asking before anything is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Any, cast

from tigertally.core.base.errors import BadInput
from tigertally.core.frontend.scenario_editing import SaveConflict

from ..toolkit.dialogues import Chooser, Prompt, Row, confirm
from ..toolkit.help import Help
from ..toolkit.page import Page, Stage
from ..toolkit.words import count
from .board import EditorBoard


class _GuardedStage:
    """The stage as the editor and all pages above it see it, so that q asks first on any."""

    quit_help = "Quit, asking first if there are unsaved changes"

    def __init__(self, stage: Stage, quit: Callable[[], None]) -> None:
        self._stage, self.quit = stage, quit

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stage, name)

    def open(self, page: Page) -> None:
        self._stage.open(page)
        page.stage = cast(Stage, self)

    def help(self, page: Page) -> None:
        self.open(Help(page))


def ask(title: str, *answers: tuple[str, str, Callable[[], object]]) -> Chooser:
    """Each answer is its key, its words and what it does."""
    rows = [Row([(f"{key}  ", "key"), (text, "")], action, key) for key, text, action in answers]
    page = Chooser(title, rows, lambda action: action())
    page.width = 60
    return page


class DraftSaver:
    def __init__(self, board: EditorBoard) -> None:
        self.board, self.draft, self.files = board, board.draft, board.draft.files
        self._bare = board.stage
        self.stage = cast(Stage, _GuardedStage(board.stage, self.quit))

    def offer_recovery(self) -> None:
        """The work is taken up before the question is put, so that no answer can lose it."""
        try:
            plain = self.files.recovered()
        except BadInput as error:
            self.board.say(f"Unsaved work was found, but cannot be read: {error}", "bad")
            return
        if plain is not None:
            self.draft.change("recovering unsaved work", plain)
            back = self.board.worded("{undo} goes back to the file")
            self.board.say(f"This is your unsaved work from last time. {back}.")
            self.stage.open(ask(
                "There is unsaved work from last time",
                ("r", "Recover it", lambda: None),
                ("d", "Discard it", partial(self.board.act, "undo")),
            ))  # fmt: skip

    def save(self, then: Callable[[], None] | None = None) -> None:
        if self.draft.variant:
            self.stage.open(ask(
                f"The map shows the variant {self.draft.variant}",
                ("v", "Record it as a variant first", partial(self.board.act, "variants")),
                ("s", "Save it in place of the scenario itself", partial(self._save, then)),
            ))  # fmt: skip
        else:
            self._save(then)

    def _save(self, then: Callable[[], None] | None) -> None:
        if self.files.file is None:
            self.save_as(then)
        elif why := self._write(self.files.file, then):
            self.save_as(then, why)

    def save_as(self, then: Callable[[], None] | None = None, refused: str = "") -> None:
        def accept(name: str) -> str | None:
            if not PurePath(name).name.strip("."):
                return "Name a file."
            return self._write(name if PurePath(name).suffix else f"{name}.toml", then)

        name = self.files.file or self.files.suggestion
        prompt = Prompt("Save as", name, accept, "A TOML file. Ctrl+U clears the line.")
        prompt.refused = refused
        self.stage.open(prompt)

    def _write(
        self, file: str, then: Callable[[], None] | None, overwrite: bool = False
    ) -> str | None:
        def insist() -> None:
            if why := self._write(file, then, overwrite=True):
                self.save_as(then, why)

        try:
            self.draft.save(file, overwrite)
        except SaveConflict as error:
            self.board.say("Not saved.")
            title = str(error).replace(file, PurePath(file).name)
            self.stage.open(confirm(title, "Yes, replace it", insist))
            return None
        except BadInput as error:
            return f"Not saved. {error}"
        if faults := self.draft.faults:
            self.board.say(
                f"Saved {file}, with {count(len(faults), 'problem')} to mend before play."
            )
        else:
            self.board.say(f"Saved {file}.", "good")
        if then:
            then()
        return None

    def quit(self) -> None:
        def discard() -> None:
            self.files.keep(None)
            self._bare.quit()

        if not self.draft.changed:
            self._bare.quit()
            return
        # On the bare stage a second q quits, and leaves the recovery copy for next time.
        self._bare.open(ask(
            "There are unsaved changes",
            ("s", "Save and quit", partial(self.save, self._bare.quit)),
            ("d", "Discard them and quit", discard),
            ("n", "Go on editing", lambda: None),
        ))  # fmt: skip
