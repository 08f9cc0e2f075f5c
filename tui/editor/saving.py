"""Keeping the designer's work: saving, recovering, and asking before anything is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from tigertally.core.base.errors import BadInput
from tigertally.core.frontend.scenario_editing import SaveConflict

from ..toolkit.dialogues import Chooser, Prompt, Row, confirm
from ..toolkit.page import Page, Part
from ..toolkit.text import tr, trn
from .state import EditorState


def ask(title: str, *answers: tuple[str, str, Callable[[], object]]) -> Chooser:
    """Each answer is its key, its words and what it does."""
    rows = [Row([(f"{key}  ", "key"), (text, "")], action, key) for key, text, action in answers]
    page = Chooser(title, rows, lambda action: action())
    page.width = 60
    return page


class DraftSaver(Part):
    def __init__(self, state: EditorState) -> None:
        self.state, self.draft, self.files = state, state.draft, state.draft.files
        self._question: Page | None = None

    def opened(self) -> None:
        """Unsaved work is taken up before the question is put, so that no answer can lose it."""
        try:
            plain = self.files.recovered()
        except BadInput as error:
            said = tr("Unsaved work was found, but cannot be read: {why}", why=error)
            self.state.say(said, "bad")
            return
        if plain is not None:
            self.draft.change(tr("recovering unsaved work"), plain)
            self.state.say(tr(
                "This is your unsaved work from last time. {key[editor.undo]} goes back to the "
                "file."
            ))  # fmt: skip
            self.state.open(ask(
                tr("There is unsaved work from last time"),
                ("r", tr("Recover it"), lambda: None),
                ("d", tr("Discard it"), partial(self.state.page.act, "undo")),
            ))  # fmt: skip

    def do_save(self, then: Callable[[], None] | None = None) -> None:
        if self.draft.variant:
            self.state.open(ask(
                tr("The map shows the variant {name}", name=self.draft.variant),
                ("v", tr("Record it as a variant first"), partial(self.state.page.act, "variants")),
                ("s", tr("Save it in place of the scenario itself"), partial(self._save, then)),
            ))  # fmt: skip
        else:
            self._save(then)

    def _save(self, then: Callable[[], None] | None) -> None:
        if self.files.file is None:
            self.do_save_as(then)
        elif why := self._write(self.files.file, then):
            self.do_save_as(then, why)

    def do_save_as(self, then: Callable[[], None] | None = None, refused: str = "") -> None:
        def accept(name: str) -> str | None:
            if not PurePath(name).name.strip("."):
                return tr("Name a file.")
            return self._write(name if PurePath(name).suffix else f"{name}.toml", then)

        name = self.files.file or self.files.suggestion
        prompt = Prompt(tr("Save as"), name, accept, tr("A TOML file. Ctrl+U clears the line."))
        prompt.refused = refused
        self.state.open(prompt)

    def _write(
        self, file: str, then: Callable[[], None] | None, overwrite: bool = False
    ) -> str | None:
        def insist() -> None:
            if why := self._write(file, then, overwrite=True):
                self.do_save_as(then, why)

        try:
            self.draft.save(file, overwrite)
        except SaveConflict as error:
            self.state.say(tr("Not saved."))
            self.state.open(confirm(str(error), tr("Yes, replace it"), insist))
            return None
        except BadInput as error:
            return tr("Not saved. {why}", why=error)
        if faults := self.draft.faults:
            self.state.say(
                trn(
                    "Saved {file}, with {n} problem to mend before play.",
                    "Saved {file}, with {n} problems to mend before play.",
                    len(faults),
                    file=file,
                )
            )
        else:
            self.state.say(tr("Saved {file}.", file=file), "good")
        if then:
            then()
        return None

    def ask_before_quitting(self) -> bool:
        """A second q, at the question, quits and leaves the recovery copy for next time."""
        stage = self.state.page.stage

        def discard() -> None:
            self.files.keep(None)
            stage.quit()

        if not self.draft.changed or self._question in stage.pages:
            return False
        self._question = ask(
            tr("There are unsaved changes"),
            ("s", tr("Save and quit"), partial(self.do_save, stage.quit)),
            ("d", tr("Discard them and quit"), discard),
            ("n", tr("Go on editing"), lambda: None),
        )
        stage.open(self._question)
        return True
