"""A scenario's variants: listing, recording, reopening and removing them."""

from collections.abc import Sequence
from functools import partial

from tigertally.core.base.errors import BadInput
from tigertally.core.frontend.scenario_editing import Plain

from ..toolkit.dialogues import Chooser, Prompt, Row, confirm
from ..toolkit.sheet import Line, fit
from .board import EditorBoard
from .draft import with_value
from .inspector import words


def _setting_words(key: str, value: object) -> str:
    return (
        f"{key} redrawn" if key in ("map.ground", "map.height") else f"{key} = {words(value)[:40]}"
    )


class VariantList(Chooser):
    sections = ("list", "variants")
    detail_rows = 5
    width = 80

    def __init__(self, board: EditorBoard) -> None:
        super().__init__("Variants")
        self.board, self.draft = board, board.draft
        self.changes = self.draft.files.difference(self.draft.saved, self.draft.plain)

    def _listed(self) -> Plain:
        listed: Plain = self.draft.plain.get("variants", {})
        return listed

    def rows(self, width: int) -> Sequence[Row]:
        rows = [Row([("Save my changes as a variant", "key" if self.changes else "faint")])]
        for name, variant in self._listed().items():
            rows.append(
                Row([(fit(name, 20), "strong"), (words(variant.get("text", "")), "")], name)
            )
        return rows

    def detail(self, value: str | None) -> Sequence[Line]:
        variant = self.changes if value is None else self._listed()[value]
        lead = self.worded(
            "{choose} lays it on the map; change it and record it again under the same name."
        )
        if value is None:
            lead = "What you have changed since the last save becomes a variant, and is undone."
            lead = (
                lead if variant else "Nothing has changed since the scenario was opened or saved."
            )
        parts = [_setting_words(key, each) for key, each in variant.get("set", {}).items()]
        parts += [f"no {key}" for key in variant.get("remove", ())]
        return [[(lead, "faint")], [("; ".join(parts[:20]), "")]]

    def choose(self, value: str | None) -> None:
        if value is not None and self.changes:
            title = "Your changes since the last save will be undone"
            self.stage.open(confirm(title, f"Yes, show {value}", partial(self._lay, value)))
        elif value is not None:
            self._lay(value)
        elif self.changes:
            self.stage.open(
                Prompt(
                    "The variant's name",
                    self.draft.variant,
                    self._named,
                    "As in play --variant NAME.",
                )
            )

    def _lay(self, name: str) -> None:
        self.do_close()
        try:
            plain = self.draft.files.varied(self.draft.without_changes(), name)
        except BadInput as error:
            self.board.say(error.problems[0], "bad")
            return
        self.draft.change(f"the variant {name}", plain, variant=name)
        advice = "Change it and record it again with {variants}, or leave it with {undo}."
        self.board.say(f"This is {name}. {self.board.worded(advice)}")

    def _named(self, name: str) -> str | None:
        name = "-".join(name.lower().replace("_", " ").split())
        if not 0 < len(name) <= 60:
            return "Give it a name of up to 60 characters."
        old = next(
            (n for n in self._listed() if n.lower().replace("_", "-").replace(" ", "-") == name),
            None,
        )
        hint = f"This replaces {old}; Esc keeps it." if old else "It may be left empty."
        text = words(self._listed()[old].get("text", "")) if old else ""
        self.stage.open(
            Prompt("What it is, in a line", text, partial(self._record, old or name), hint)
        )
        return None

    def _record(self, name: str, text: str) -> str | None:
        variant = ({"text": text} if text else {}) | self.changes
        plain = with_value(self.draft.without_changes(), ("variants", name), variant)
        if why := self.draft.change(f"recording {name}", plain, variant=""):
            return why
        self.board.say(f"Recorded {name}. The map shows the scenario itself again.", "good")
        self.do_close()
        return None

    def do_remove(self) -> None:
        row = self.in_hand()
        if row and row.value is not None:
            plain = with_value(self.draft.plain, ("variants", row.value), None)
            self.draft.change(f"removing the variant {row.value}", plain)
