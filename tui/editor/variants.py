"""A scenario's variants: listing, recording, reopening and removing them."""

from collections.abc import Sequence
from functools import partial

from tigertally.core.base.errors import BadInput
from tigertally.core.frontend.scenario_editing import Plain

from ..toolkit.dialogues import Chooser, Prompt, Row, confirm
from ..toolkit.sheet import Line, shortened, table
from ..toolkit.text import tr
from .draft import with_value
from .state import EditorState
from .value_words import value_words

_LONGEST_NAME = 60
_MOST_TOLD = 8  # of a variant's changes


def _setting_words(key: str, value: object) -> str:
    if key in ("map.ground", "map.height"):
        return tr("{name} redrawn", name=key)
    return f"{key} = {shortened(value_words(value), 40)}"


class VariantList(Chooser):
    sections = ("list", "variants")
    detail_rows = 5
    width = 80

    def __init__(self, state: EditorState) -> None:
        super().__init__(tr("Variants"))
        self.state, self.draft = state, state.draft
        self.changes = self.draft.files.difference(self.draft.saved, self.draft.plain)

    def _listed(self) -> Plain:
        listed: Plain = self.draft.plain.get("variants", {})
        return listed

    def rows(self, width: int) -> Sequence[Row]:
        first = Row([(tr("Save my changes as a variant"), "key" if self.changes else "faint")])
        listed = self._listed()
        lines = table([
            [(shortened(name, 20), "strong"), (value_words(variant.get("text", "")), "")]
            for name, variant in listed.items()
        ])  # fmt: skip
        return [first, *map(Row, lines, listed)]

    def detail(self, value: str | None) -> Sequence[Line]:
        variant = self.changes if value is None else self._listed()[value]
        if value is not None:
            lead = tr(
                "{key[list.choose]} lays it on the map; change it and record it again under the "
                "same name."
            )
        elif variant:
            lead = tr("What you have changed since the last save becomes a variant, and is undone.")
        else:
            lead = tr("Nothing has changed since the scenario was opened or saved.")
        parts = [_setting_words(key, each) for key, each in variant.get("set", {}).items()]
        parts += [tr("no {name}", name=key) for key in variant.get("remove", ())]
        if len(parts) > _MOST_TOLD:
            parts[_MOST_TOLD:] = [tr("and {number} more", number=len(parts) - _MOST_TOLD)]
        return [[(lead, "faint")], [("; ".join(parts), "")]]

    def choose(self, value: str | None) -> None:
        if value is not None and self.changes:
            title = tr("Your changes since the last save will be undone")
            self.stage.open(
                confirm(title, tr("Yes, show {name}", name=value), partial(self._show, value))
            )
        elif value is not None:
            self._show(value)
        elif self.changes:
            self.stage.open(
                Prompt(
                    tr("The variant's name"),
                    self.draft.variant,
                    self._named,
                    tr("As in {command}.", command="play --variant NAME"),
                )
            )

    def _show(self, name: str) -> None:
        self.do_close()
        try:
            plain = self.draft.files.varied(self.draft.without_changes(), name)
        except BadInput as error:
            self.state.say(str(error.messages[0]), "bad")
            return
        self.draft.change(tr("the variant {name}", name=name), plain, variant=name)
        said = tr(
            "This is {name}. Change it and record it again with {key[editor.variants]}, or leave "
            "it with {key[editor.undo]}.",
            name=name,
        )
        self.state.say(said)

    def _named(self, name: str) -> str | None:
        name = "-".join(name.lower().replace("_", " ").split())
        if not 0 < len(name) <= _LONGEST_NAME:
            return tr("Give it a name of up to {most} characters.", most=_LONGEST_NAME)
        old = next(
            (n for n in self._listed() if n.lower().replace("_", "-").replace(" ", "-") == name),
            None,
        )
        hint = (
            tr("This replaces {name}; Esc keeps it.", name=old)
            if old
            else tr("It may be left empty.")
        )
        text = value_words(self._listed()[old].get("text", "")) if old else ""
        self.stage.open(
            Prompt(tr("What it is, in a line"), text, partial(self._record, old or name), hint)
        )
        return None

    def _record(self, name: str, text: str) -> str | None:
        variant = ({"text": text} if text else {}) | self.changes
        plain = with_value(self.draft.without_changes(), ("variants", name), variant)
        if why := self.draft.change(tr("recording {name}", name=name), plain, variant=""):
            return why.whole
        self.state.say(
            tr("Recorded {name}. The map shows the scenario itself again.", name=name), "good"
        )
        self.do_close()
        return None

    def do_remove(self) -> None:
        row = self.selection()
        if row and row.value is not None:
            plain = with_value(self.draft.plain, ("variants", row.value), None)
            self.draft.change(tr("removing the variant {name}", name=row.value), plain)
