"""Choosing the language, the theme, the characters, the animation, the difficulty and the keys."""

from collections.abc import Sequence

from msgspec.structs import replace

from tigertally.core.base.language import OWN_NAMES

from .form import Form, FormField, Option
from .keys_page import KeysPage, apply_settings
from .page import Page
from .sheet import Line
from .text import Phrase, tr, tr_data, trc
from .themes import THEMES, theme_data


def _choices() -> dict[str, tuple[str, list[Option]]]:
    """A label and options for each field of Settings."""
    themes = {name: theme_data(name) for name in THEMES}
    pace = tr("How a turn's moves, or a run of days, are played out. Any key skips them.")
    level = tr("For new games. The menu and {flag} can still choose another.", flag="--difficulty")
    model = tr("The translations are a language model's. The manual says how to correct them.")
    return {
        "language": (tr("Language"), [
            Option(tr("automatic"), None, tr("That of the locale.")),
            *(Option(name, code, model * (code != "en")) for code, name in OWN_NAMES.items()),
        ]),
        "theme": (tr("Theme"), [
            Option(tr_data(each["title"]), name, tr_data(each["text"]))
            for name, each in themes.items()
        ]),
        "ascii": (tr("Drawn in"), [
            Option(
                tr("automatic"), None, tr("Unicode if the locale is UTF-8, and otherwise ASCII.")
            ),
            Option("ASCII", True, tr("For a terminal that draws arrows or box lines badly.")),
            Option(tr("Unicode"), False, tr("Whatever the locale says.")),
        ]),
        "board": (tr("Battle map"), [
            Option(tr("signs"), "signs", tr("Each squad shows its label and its facing.")),
            Option(
                tr("Chinese characters"), "characters",
                tr("Troops and ground are characters, as on a xiangqi board."),
            ),
        ]),
        "animation": (tr("Animation"), [
            Option(trc("animation", "normal"), "normal", pace),
            Option(trc("animation", "slow"), "slow", pace),
            Option(trc("animation", "off"), "off", pace),
            Option(trc("animation", "fast"), "fast", pace),
        ]),
        "difficulty": (tr("Difficulty"), [
            Option(tr("Mortal"), "mortal", level),
            Option(tr("Saint"), "saint", level),
            Option(tr("God"), "god", level),
            Option(tr("Wizard"), "wizard", level),
        ]),
    }  # fmt: skip


class SettingsPage(Form):
    """A change shows at once on the page beneath, and is kept at once."""

    footer = "settings"
    width = 66

    def __init__(self, beneath: Page) -> None:
        self._beneath = beneath
        super().__init__(Phrase("Settings"), self._fields(), lambda _: None)

    def _fields(self) -> list[FormField]:
        beneath, settings = self._beneath, self._beneath.stage.settings
        fields = [
            FormField.at(key, label, options, getattr(settings, key))
            for key, (label, options) in _choices().items()
            if key != "difficulty" or beneath.stage.settings_file
        ]
        keys = Option(tr("change them"), None, tr("Choose this line for a list of every action."))
        return [*fields, FormField("keys", tr("Keys"), [keys])]

    def reword(self) -> None:
        self.fields = self._fields()

    def detail(self, value: FormField) -> Sequence[Line]:
        saved = self.stage.settings_file
        kept = tr("Kept for all your games.") if saved else tr("Kept until you leave.")
        return [*super().detail(value), [(kept, "faint")]]

    def choose(self, value: FormField) -> None:
        if value.key == "keys":
            self.stage.open(KeysPage(self._beneath.sections))
        else:
            self.do_close()

    def _turn(self, steps: int) -> None:
        super()._turn(steps)
        field = self.fields[self.index]
        if field.key == "keys":
            self.choose(field)
        else:
            changed = replace(self.stage.settings, **{field.key: field.value})
            self.refused = apply_settings(self.stage, changed)

    def do_settings(self) -> None:
        self.do_close()
