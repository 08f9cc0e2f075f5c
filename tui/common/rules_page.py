"""The rules screen: search the values, change them in a draft, and adopt or write it."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from tigertally.core.base.errors import BadInput
from tigertally.core.rules.ruleset import Rules
from tigertally.core.seat.bench import RulesEditor, RuleValue

from ..toolkit.dialogues import Chooser, Prompt, Reader, Row
from ..toolkit.keys import KeyAction
from ..toolkit.sheet import Line, columns, pad, width_of
from ..toolkit.text import Phrase, tr, tr_data, trn
from ..toolkit.words import upper
from . import file_prompts

_KEY, _VALUE = 32, 8  # columns that most keys and values fit in
_UNWRAPPED = 10_000


class RulesPage(Chooser):
    sections = ("rules", "list")
    footer = "rules"
    detail_rows = 4
    width = 120
    empty = Phrase(
        "Nothing differs from the shipped rules. Press {key[rules.changed]} to see every value."
    )

    def __init__(
        self,
        rulebook: RulesEditor,
        rule_sheet: Callable[[Rules, int], str],
        adopted: Callable[[], Rules],
        compare: Callable[[], None] | None,
    ) -> None:
        """`adopted` brings the game beneath up to date, and gives its rules.

        `compare` is None at a shared table, where no file can be reached either.
        """
        super().__init__("")
        self._rulebook, self._rule_sheet = rulebook, rule_sheet
        self._adopted, self._compare = adopted, compare
        self._only_changed = False
        # There are thousands of values, and an edit changes one.
        self._row, self._meaning = cache(self._lay_out), cache(tr_data)
        self._painted_width: int | None = None
        self._refresh()

    def guide(self) -> list[str]:
        return [
            tr(
                "Find a value with {key[rules.search]}, and change it with {key[list.choose]}. "
                "Changes are a draft until you adopt them with {key[rules.adopt]}; the game keeps "
                "its own rules until then."
            )
        ]

    def actions(self) -> list[KeyAction]:
        lacking = () if self._compare else ("write", "load", "trial")
        return [each for each in super().actions() if each.name not in lacking]

    def _refresh(self, said: str = "") -> None:
        values = self._rulebook.values()
        self.title = tr("Rules")
        if n := sum(each.draft != each.live for each in values):
            self.title = trn(
                "Rules: {n} change not yet adopted", "Rules: {n} changes not yet adopted", n
            )
        self._said: Line = [(said, "good")] if said else []
        self._values = [each for each in values if _altered(each) or not self._only_changed]
        self._laid: dict[int, list[Row]] = {}

    def shown(self, width: int | None = None) -> Sequence[Row]:
        self._painted_width = width or self._painted_width
        return super().shown(self._painted_width)

    def rows(self, width: int) -> Sequence[Row]:
        if width not in self._laid:
            self._laid[width] = [self._row(each, width) for each in self._values]
        return self._laid[width]

    def _lay_out(self, value: RuleValue, width: int) -> Row:
        """One line each. The meaning is beneath the list too, so here it may lose its end."""
        mark, ink = ("*", "draft") if value.draft != value.live else (" ", "strong")
        ink = "good" if mark == " " and value.draft != value.shipped else ink
        key, shown = pad(value.key, _KEY), f" {mark}{pad(_shown(value.draft), _VALUE)}  "
        room, cut = width - width_of(key + shown), self.stage.look.glyph["cut"]
        return Row(
            [
                (key, ""),
                (shown, ink),
                (_first_words(self._meaning(value.help), room, cut), "faint"),
            ],
            value,
        )

    def searched(self, row: Row) -> str:
        return f"{row.value.key} {self._meaning(row.value.help)}".lower()

    def detail(self, value: RuleValue) -> Sequence[Line]:
        first = [(f"{value.key} = {_shown(value.draft)}", "strong")]
        if _altered(value):
            live, shipped = _shown(value.live), _shown(value.shipped)
            history = tr("in play {live}, shipped {shipped}", live=live, shipped=shipped)
            first.append((f"   {history}", "draft"))
        if value.at_muster:
            first.append(("   " + tr("(takes effect in a new game)"), "warn"))
        return [first, self._said or [(self._meaning(value.help), "")]]

    def press(self, key: str) -> None:
        self._said = []
        super().press(key)

    def _attempt(self, action: Callable[[], object], said: str) -> str | None:
        try:
            action()
        except BadInput as error:
            return str(error)
        self._refresh(said)
        return None

    def _set(self, key: str, text: str) -> str | None:
        said = tr("Changed in the draft. Press {key[rules.adopt]} to play on by it.")
        if self._compare:
            said = tr(
                "Changed in the draft. Press {key[rules.adopt]} to play on by it, or "
                "{key[rules.trial]} to try it on many games."
            )
        return self._attempt(lambda: self._rulebook.set(key, text), said)

    def choose(self, value: RuleValue) -> None:
        if value.draft in ("true", "false"):
            self._set(value.key, "false" if value.draft == "true" else "true")
            return
        hint = tr("Now {value}.", value=value.draft) + " " + upper(self._meaning(value.help))
        # A short value is quicker typed afresh than rubbed out.
        text = value.draft if value.draft.startswith("[") or " " in value.draft else ""
        self.stage.open(
            Prompt(value.key, text, lambda new: self._set(value.key, new or value.draft), hint)
        )

    def do_undo(self) -> None:
        if (row := self.selection()) and row.value.shipped:
            if why := self._set(row.value.key, row.value.shipped):
                self._said = [(why, "bad")]

    def do_discard(self) -> None:
        self._attempt(self._rulebook.discard, tr("The draft is the rules in play again."))

    def do_changed(self) -> None:
        self._only_changed, self.words, self.index = not self._only_changed, "", 0
        self._refresh()

    def do_adopt(self) -> None:
        if not self._rulebook.pending():
            self._said = [(tr("There is no change to adopt."), "warn")]
            return
        said = tr("Adopted: the game goes on by these rules. {key[list.close]} goes back.")
        why = self._attempt(self._rulebook.adopt, said)
        self._adopted()
        if why:
            self._said = [(tr("Not adopted: {error}", error=why), "bad")]

    def do_trial(self) -> None:
        assert self._compare is not None
        self._compare()

    def do_write(self) -> None:
        def write(path: Path, overwrite: bool) -> None:
            self._refresh(
                trn(
                    "Wrote {n} value. Use it with {option}",
                    "Wrote {n} values. Use it with {option}",
                    self._rulebook.write(path, overwrite),
                    option=f"--rules {path}",
                )
            )

        name = str(self._rulebook.file or "changes.toml")
        file_prompts.ask_where(self.stage, tr("Write the changes"), name, write)

    def do_load(self) -> None:
        def load(text: str) -> str | None:
            self._only_changed, self.words = True, ""
            said = tr("Loaded as the draft. Press {key[rules.adopt]} to play on by it.")
            return self._attempt(lambda: self._rulebook.load(file_prompts.path_from(text)), said)

        hint = tr("The draft becomes the shipped rules with this file's changes.")
        self.stage.open(Prompt(tr("Load a rule file"), str(self._rulebook.file or ""), load, hint))

    def do_sheet(self) -> None:
        text = self._rule_sheet(self._adopted(), _UNWRAPPED)
        page = Reader(tr("The rules in play"), [[(line, "")] for line in text.split("\n")], 2)
        page.width = self.width
        self.stage.open(page)


def _altered(value: RuleValue) -> bool:
    return not value.draft == value.live == value.shipped


def _shown(text: str) -> str:
    return text or tr("none")


def _first_words(text: str, width: int, cut: str) -> str:
    if width_of(text) <= width:
        return text
    head = "".join(columns(text)[: max(0, width - 2)])
    return (head.rpartition(" ")[0] or head) + cut if head else ""
