"""The rules screen: search the values, change them in a draft, and adopt or write it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tigertally.core.base.errors import BadInput
from tigertally.core.rules.ruleset import Rules
from tigertally.core.seat.bench import RulesEditor, RuleValue

from ..battle.render.rule_sheet import rule_sheet
from ..toolkit.dialogues import Chooser, Prompt, Reader, Row
from ..toolkit.keys import KeyAction
from ..toolkit.sheet import Line
from ..toolkit.words import count, upper
from . import file_prompts


class RulesPage(Chooser):
    sheet_of = staticmethod(rule_sheet)
    sections = ("rules", "list")
    detail_rows = 4
    width = 120
    empty = "Nothing differs from the shipped rules. Press {changed} to see every value."

    def __init__(
        self, rulebook: RulesEditor, adopted: Callable[[], Rules], trial: Callable[[], None] | None
    ) -> None:
        """`adopted` brings the game beneath up to date, and gives its rules."""
        super().__init__("Rules")
        self.rulebook, self.adopted, self.do_trial = rulebook, adopted, trial
        self.only_changed = False
        self._refresh()

    def guide(self) -> list[str]:
        return [
            "Find a value with {search}, and change it with {choose}. Changes are a draft until "
            "you adopt them with {adopt}; the game keeps its own rules until then."
        ]

    def _refresh(self, said: str = "", ink: str = "good") -> None:
        values = self.rulebook.values()
        pending = sum(each.draft != each.live for each in values)
        self.title = "Rules" + f": {count(pending, 'change')} not yet adopted" * bool(pending)
        self.said: Line = [(said, ink)] if said else []
        changed = [each for each in values if not each.draft == each.live == each.shipped]
        self._rows = [self._row(each) for each in (changed if self.only_changed else values)]

    @staticmethod
    def _row(value: RuleValue) -> Row:
        mark, ink = ("*", "draft") if value.draft != value.live else (" ", "strong")
        ink = "good" if mark == " " and value.draft != value.shipped else ink
        key = value.key.ljust(32)
        return Row(
            [(key, ""), (f" {mark}{value.draft or 'none':8}  ", ink), (value.help, "faint")], value
        )

    def searched(self, row: Row) -> str:
        return f"{row.value.key} {row.value.help}".lower()

    def detail(self, value: RuleValue) -> Sequence[Line]:
        history = f"   in play {value.live or 'none'}, shipped {value.shipped or 'none'}"
        altered = not value.draft == value.live == value.shipped
        return [
            [
                (f"{value.key} = {value.draft or 'none'}", "strong"),
                (history * altered, "draft"),
                ("   (takes effect in a new game)" * value.at_muster, "warn"),
            ],
            self.said or [(value.help, "")],
        ]

    def footer_actions(self) -> list[KeyAction]:
        actions = super().footer_actions()
        return [each._replace(footer="edit") if each.name == "choose" else each for each in actions]

    def press(self, key: str) -> None:
        self.said = []
        super().press(key)

    def _attempt(self, action: Callable[[], object], said: str) -> str | None:
        try:
            action()
        except BadInput as error:
            return str(error)
        self._refresh(said)
        return None

    def _set(self, key: str, text: str) -> str | None:
        batch = ", or {trial} to try it on many games" if self.do_trial else ""
        said = self.worded(f"Changed in the draft. Press {{adopt}} to play on by it{batch}.")
        return self._attempt(lambda: self.rulebook.set(key, text), said)

    def choose(self, value: RuleValue) -> None:
        if value.draft in ("true", "false"):
            self._set(value.key, "false" if value.draft == "true" else "true")
            return
        hint = f"Now {value.draft}. {upper(value.help)}"
        # A short value is quicker typed afresh than rubbed out.
        text = value.draft if value.draft.startswith("[") or " " in value.draft else ""
        self.stage.open(
            Prompt(value.key, text, lambda new: self._set(value.key, new or value.draft), hint)
        )

    def do_undo(self) -> None:
        if (row := self.in_hand()) and row.value.shipped:
            if why := self._set(row.value.key, row.value.shipped):
                self.said = [(why, "bad")]

    def do_discard(self) -> None:
        self._attempt(self.rulebook.discard, "The draft is the rules in play again.")

    def do_changed(self) -> None:
        self.only_changed, self.words, self.index = not self.only_changed, "", 0
        self._refresh()

    def do_adopt(self) -> None:
        if not self.rulebook.pending():
            self.said = [("There is no change to adopt.", "warn")]
            return
        said = self.worded("Adopted: the game goes on by these rules. {close} goes back.")
        why = self._attempt(self.rulebook.adopt, said)
        self.adopted()
        if why:
            self.said = [(f"Not adopted: {why}", "bad")]

    def do_write(self) -> None:
        def write(path: Path, overwrite: bool) -> None:
            values = count(self.rulebook.write(path, overwrite), "value")
            self._refresh(f"Wrote {values}. Use it with --rules {path}")

        file_prompts.ask_where(
            self.stage, "Write the changes", str(self.rulebook.file or "changes.toml"), write
        )

    def do_load(self) -> None:
        def load(text: str) -> str | None:
            self.only_changed, self.words = True, ""
            said = self.worded("Loaded as the draft. Press {adopt} to play on by it.")
            return self._attempt(lambda: self.rulebook.load(file_prompts.path_from(text)), said)

        hint = "The draft becomes the shipped rules with this file's changes."
        self.stage.open(Prompt("Load a rule file", str(self.rulebook.file or ""), load, hint))

    def do_sheet(self) -> None:
        lines = [[(line, "")] for line in self.sheet_of(self.adopted(), 10_000).split("\n")]
        page = Reader("The rules in play", lines, 2)
        page.width = self.width
        self.stage.open(page)
