"""Trying a scenario at once, in a game that is saved nowhere."""

from typing import Any

from tigertally.core.base.errors import BadInput
from tigertally.core.base.ids import SIDES

from ..battle.pages.battle import BattlePage
from ..toolkit.form import Form, FormField, Option
from ..toolkit.keys import KeyAction
from ..toolkit.text import tr, tr_data, trc
from ..toolkit.words import SIDE_NAMES
from .state import EditorState

_SEEDS = 99


class TestPlayPage(BattlePage):
    def opened(self) -> None:
        super().opened()
        said = tr(
            "A trial, saved nowhere. {leave} goes back to the editor.", leave=self.key_for("leave")
        )
        self.say(said, "good")

    def actions(self) -> list[KeyAction]:
        return [
            each._replace(help=tr("Back to the editor")) if each.name == "leave" else each
            for each in super().actions()
        ]

    def footer_name(self) -> str:
        return f"test_play {super().footer_name()}"


def test_play_form(state: EditorState, last: dict[str, Any]) -> Form:
    """`last` is what was chosen before, and is brought up to date."""
    draft = state.draft

    def begin(got: dict[str, Any]) -> str | None:
        last.update(got)
        try:
            session = draft.files.trial(
                draft.plain, got["side"], got["difficulty"], got["seed"], got.get("variant")
            )
        except BadInput as error:
            return str(error.messages[0])
        state.open(TestPlayPage(session))
        return None

    same = tr("The same seed gives the same dice.")
    sides = [Option(f"{SIDE_NAMES[side]}, {draft.plain[side]['name']}", side) for side in SIDES]
    levels = [
        Option(tr_data(level.title), name, tr_data(level.text))
        for name, level in draft.rules.difficulty.items()
    ]
    seeds = [
        Option(str(n) if n else trc("seed", "any"), n or None, same) for n in range(_SEEDS + 1)
    ]
    fields = [("side", tr("Side"), sides), ("difficulty", tr("Difficulty"), levels)]
    fields.append(("seed", tr("Seed"), seeds))
    if not draft.variant and (names := draft.plain.get("variants")):
        variants = [Option(tr("none"), None), *(Option(name, name) for name in names)]
        fields.append(("variant", tr("Variant"), variants))
    return Form(tr("Try it"), [FormField.at(*each, last.get(each[0])) for each in fields], begin)
