"""Choosing the theme, the characters, the animation, the difficulty and the keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tigertally.core.base.errors import BadInput

from .bindings import MOST_KEYS, clashes, key_from, sections
from .dialogues import Chooser, Dialogue, Row
from .form import Form, FormField, Option
from .keys import KeyAction, key_name, section_with, usual_keys
from .page import Page
from .sheet import Line, Sheet, fit, wrap
from .themes import THEMES, theme_data

_TURN = "How a turn's moves, or a run of days, are played out. Any key skips them."
_LEVEL = "For new games. The menu and --difficulty can still choose another."
_CHOICES = {
    "Theme": ("theme", [Option(name, name, theme_data(name)["text"]) for name in THEMES]),
    "Characters": ("ascii", [
        Option("automatic", None, "Unicode if the locale is UTF-8, and otherwise ASCII."),
        Option("ASCII", True, "For a terminal that draws arrows or box lines badly."),
        Option("Unicode", False, "Whatever the locale says."),
    ]),
    "Animation": ("animation", [Option(n, n, _TURN) for n in ("normal", "slow", "off", "fast")]),
    "Difficulty": (
        "difficulty", [Option(n.title(), n, _LEVEL) for n in ("mortal", "saint", "god", "wizard")]
    ),
}  # fmt: skip


class SettingsPage(Form):
    """A change shows at once on the page beneath, and is kept at once."""

    width = 66

    def __init__(self, beneath: Page) -> None:
        self._beneath, settings = beneath, beneath.stage.settings
        fields = [
            FormField.at(name, title, options, getattr(settings, name))
            for title, (name, options) in _CHOICES.items()
            if name != "difficulty" or beneath.stage.settings_file
        ]
        fields.append(
            FormField(
                "keys",
                "Keys",
                [Option("change them", None, "Choose this line for a list of every action.")],
            )
        )
        super().__init__("Settings", fields, lambda _: None)

    def detail(self, value: FormField) -> Sequence[Line]:
        kept = "Kept for all your games." if self.stage.settings_file else "Kept until you leave."
        return [*super().detail(value), [(kept, "faint")]]

    def footer_actions(self) -> list[KeyAction]:
        """There is nothing to accept or to cancel."""
        named = {action.name: action for action in super().footer_actions()}
        done = named["close"]._replace(footer="done")
        return [named["down"], named["more"], done, named["help"]]

    def choose(self, value: FormField) -> None:
        if value.label in _CHOICES:
            self.do_close()
        else:
            self.stage.open(KeysPage(self._beneath.sections))

    def _turn(self, steps: int) -> None:
        super()._turn(steps)
        field = self.fields[self.index]
        if field.label not in _CHOICES:
            self.choose(field)
            return
        try:
            self.stage.adopt(
                replace(self.stage.settings, **{_CHOICES[field.label][0]: field.value})
            )
        except BadInput as error:
            self.refused = f"Not kept for next time: {error.problems[0]}"

    def do_settings(self) -> None:
        self.do_close()


class KeysPage(Chooser):
    sections = ("rebinding", "search", "list")
    detail_rows = 2

    def __init__(self, first: Sequence[str]) -> None:
        """The sections of the page that it was opened from come `first`."""
        super().__init__("Keys")
        self._listed = list(dict.fromkeys((*first, "everywhere", *sections())))
        self._said: Line = ()

    def rows(self, width: int) -> Sequence[Row]:
        bindings = self.stage.settings.keys
        return [
            Row([
                (fit(sections()[section]["title"], 16) + " ", "faint"),
                (fit(_spelt(each.keys), 15) + " ", "good" if each.rebound else "key"),
                (each.help, ""),
            ], each)
            for section in self._listed
            for each in section_with(section, bindings)
        ]  # fmt: skip

    def searched(self, row: Row) -> str:
        return f"{super().searched(row)} {row.value.section}.{row.value.name}"

    def detail(self, value: KeyAction) -> Sequence[Line]:
        usual = f"Usually {_spelt(_usual(value))}; {value.section}.{value.name} in the file."
        return [self._said] if self._said else [[(f"{value.help}. ", ""), (usual, "faint")]]

    def footer_actions(self) -> list[KeyAction]:
        named = {action.name: action for action in super().footer_actions()}
        return [named.pop("choose")._replace(footer="new key"), *named.values()]

    def press(self, key: str) -> None:
        self._said = ()
        super().press(key)

    def choose(self, value: KeyAction) -> None:
        self._ask(value, ())

    def do_add(self) -> None:
        if row := self.in_hand():
            self._ask(row.value, row.value.keys)

    def do_reset(self) -> None:
        if (row := self.in_hand()) and (why := self._bind(row.value, _usual(row.value))):
            self._said = [(why, "bad")]

    def do_settings(self) -> None:
        self.do_close()

    def _ask(self, action: KeyAction, kept: tuple[str, ...]) -> None:
        self.stage.open(_KeyCapture(action, partial(self._give, action, kept)))

    def _give(self, action: KeyAction, kept: tuple[str, ...], key: str) -> str | None:
        if len(kept) >= MOST_KEYS:
            return f"An action can have {MOST_KEYS} keys."
        try:
            return self._bind(action, tuple(dict.fromkeys((*kept, key_from(key)))))
        except BadInput as error:
            return f"{error}."

    def _bind(self, action: KeyAction, keys: tuple[str, ...]) -> str | None:
        settings = self.stage.settings
        own: dict[str, Any] = {**settings.keys.get(action.section, {}), action.name: keys}
        if keys == _usual(action):
            del own[action.name]
        bindings = {name: t for name, t in (settings.keys | {action.section: own}).items() if t}
        # Put so, a clash is told from this action's side.
        for place, why in clashes(bindings | {action.section: own | {action.name: keys}}):
            if place[1:] == (action.section, action.name):
                return f"{str(why).replace('that too', 'that first')}."
        try:
            self.stage.adopt(replace(settings, keys=bindings))
        except BadInput as error:
            self._said = [(f"Not kept for next time: {error.problems[0]}", "bad")]
        return None


class _KeyCapture(Dialogue):
    """Takes the next key, whatever it is."""

    title = "Press the new key"
    width = 66

    def __init__(self, action: KeyAction, accept: Callable[[str], str | None]) -> None:
        self._action, self._accept, self._refused = action, accept, ""

    def paint(self, sheet: Sheet) -> None:
        said = (f"{self._action.help}.", "strong"), (self._refused, "bad")
        lines = [line for span in said if span[0] for line in wrap([span], self.inner_width(sheet))]
        sheet.lines(self.open_box(sheet, len(lines)), lines)

    def actions(self) -> list[KeyAction]:
        return [KeyAction("close", ("escape", "ctrl+c"), "leave it as it is", "")]

    def press(self, key: str) -> None:
        self._refused = "" if key in self.actions()[0].keys else self._accept(key) or ""
        if not self._refused:
            self.do_close()


def _usual(action: KeyAction) -> tuple[str, ...]:
    return tuple(usual_keys()[action.section][action.name]["keys"])


def _spelt(keys: Sequence[str]) -> str:
    return " ".join(map(key_name, keys))
