"""Trying a scenario at once, in a game that is saved nowhere."""

from typing import Any

from tigertally.core.base.errors import BadInput
from tigertally.core.base.ids import SIDES

from ..battle.pages.battle import BattlePage
from ..toolkit.form import Form, FormField, Option
from ..toolkit.keys import KeyAction
from .board import EditorBoard

_SEEDS = 99


class TestPlayPage(BattlePage):
    def opened(self) -> None:
        super().opened()
        self.say(self.worded("a trial, saved nowhere. {leave} goes back to the editor."), "good")

    def actions(self) -> list[KeyAction]:
        return [
            each._replace(help="Back to the editor") if each.name == "leave" else each
            for each in super().actions()
        ]

    def footer_actions(self) -> list[KeyAction]:
        leave = next(each for each in self.actions() if each.name == "leave")
        rest = [each for each in super().footer_actions() if each.name != "leave"]
        return [leave._replace(footer="editor"), *rest]


def trial_form(board: EditorBoard, last: dict[str, Any]) -> Form:
    """`last` is what was chosen before, and is brought up to date."""
    draft = board.draft

    def begin(got: dict[str, Any]) -> str | None:
        last.update(got)
        try:
            session = draft.files.trial(
                draft.plain, got["side"], got["difficulty"], got["seed"], got.get("variant")
            )
        except BadInput as error:
            return error.problems[0]
        board.stage.open(TestPlayPage(session))
        return None

    same = "The same seed gives the same dice."
    options = {
        "side": [Option(f"{side}, {draft.plain[side]['name']}", side) for side in SIDES],
        "difficulty": [Option(d.title, name, d.text) for name, d in draft.rules.difficulty.items()],
        "seed": [Option(str(n or "any"), n or None, same) for n in range(_SEEDS + 1)],
    }
    if not draft.variant and (variants := draft.plain.get("variants")):
        options["variant"] = [Option("none", None), *(Option(name, name) for name in variants)]
    fields = [
        FormField.at(name, name.title(), listed, last.get(name)) for name, listed in options.items()
    ]
    return Form("Try it", fields, begin)
