"""The list of every action, where a player changes its keys."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tigertally.core.base.errors import BadInput

from .bindings import MOST_KEYS, Clash, clashes, key_from, sections
from .dialogues import Chooser, Dialogue, Row
from .keys import KeyAction, fixed_actions, key_name, section_with, usual_keys
from .page import Stage
from .settings import Settings
from .sheet import Line, Sheet, pad, width_of, wrap
from .text import tr, tr_data, trn

_KEYS_COLUMN = 15


def apply_settings(stage: Stage, settings: Settings) -> str:
    """They are in force at once. Returns what to say if they could not be saved."""
    try:
        stage.adopt(settings)
    except BadInput as error:
        return tr("Not kept for next time: {why}", why=error.messages[0])
    return ""


class KeysPage(Chooser):
    sections = ("rebinding", "search", "list")
    footer = "keys"
    detail_rows = 2

    def __init__(self, first: Sequence[str]) -> None:
        """The sections of the page that it was opened from come `first`."""
        super().__init__(tr("Keys"))
        self._listed = list(dict.fromkeys((*first, "everywhere", *sections())))
        self._said: Line = ()

    def rows(self, width: int) -> Sequence[Row]:
        bindings = self.stage.settings.keys
        titles = {name: tr_data(sections()[name]["title"]) for name in self._listed}
        column = max(map(width_of, titles.values())) + 1
        # An action with many keys pushes its own help along, not everyone's.
        return [
            Row([
                (pad(title, column), "faint"),
                (pad(_spelt(each.keys) + " ", _KEYS_COLUMN), "good" if each.rebound else "key"),
                (tr_data(each.help), ""),
            ], each)
            for section, title in titles.items()
            for each in section_with(section, bindings)
        ]  # fmt: skip

    def searched(self, row: Row) -> str:
        return f"{super().searched(row)} {row.value.section}.{row.value.name}"

    def detail(self, value: KeyAction) -> Sequence[Line]:
        name = f"{value.section}.{value.name}"
        usual = tr("Usually {keys}; {name} in the file.", keys=_spelt(_usual(value)), name=name)
        return [self._said or [(usual, "faint")]]

    def press(self, key: str) -> None:
        self._said = ()
        super().press(key)

    def choose(self, value: KeyAction) -> None:
        self._ask(value, ())

    def do_add(self) -> None:
        if row := self.selection():
            self._ask(row.value, row.value.keys)

    def do_reset(self) -> None:
        if (row := self.selection()) and (why := self._bind(row.value, _usual(row.value))):
            self._said = [(why, "bad")]

    def do_settings(self) -> None:
        self.do_close()

    def _ask(self, action: KeyAction, kept: tuple[str, ...]) -> None:
        self.stage.open(_KeyCapture(action, partial(self._give, action, kept)))

    def _give(self, action: KeyAction, kept: tuple[str, ...], key: str) -> str | None:
        if len(kept) >= MOST_KEYS:
            return trn("An action can have {n} key.", "An action can have {n} keys.", MOST_KEYS)
        try:
            return self._bind(action, tuple(dict.fromkeys((*kept, key_from(key)))))
        except BadInput as error:
            return tr("{problem}.", problem=error)

    def _bind(self, action: KeyAction, keys: tuple[str, ...]) -> str | None:
        settings = self.stage.settings
        own = {**settings.keys.get(action.section, {}), action.name: keys}
        if keys == _usual(action):
            del own[action.name]
        bindings = {name: t for name, t in (settings.keys | {action.section: own}).items() if t}
        # Put so, a clash is told from this action's side.
        for clash in clashes(bindings | {action.section: own | {action.name: keys}}):
            if (clash.section, clash.action) == (action.section, action.name):
                return _refusal(clash)
        if problem := apply_settings(self.stage, replace(settings, keys=bindings)):
            self._said = [(problem, "bad")]
        return None


class _KeyCapture(Dialogue):
    """Takes the next key, whatever it is."""

    width = 66

    def __init__(self, action: KeyAction, accept: Callable[[str], str | None]) -> None:
        self.title = tr("Press the new key")
        self._action, self._accept, self._refused = action, accept, ""

    def paint(self, sheet: Sheet) -> None:
        said = (tr_data(self._action.help), "strong"), (self._refused, "bad")
        lines = [line for span in said if span[0] for line in wrap([span], self.inner_width(sheet))]
        sheet.lines(self.open_box(sheet, len(lines)), lines)

    def actions(self) -> list[KeyAction]:
        return fixed_actions("key_capture")

    def press(self, key: str) -> None:
        self._refused = "" if key in self.actions()[0].keys else self._accept(key) or ""
        if not self._refused:
            self.do_close()


def _refusal(clash: Clash) -> str:
    holder, pressed = clash.holder, key_name(clash.key)
    if holder is None:
        return tr("{pressed} picks by number on the same screen.", pressed=pressed)
    return tr(
        "{pressed} is taken by {action} ({help}); change that first.",
        pressed=pressed,
        action=f"{holder.section}.{holder.name}",
        help=tr_data(holder.help),
    )


def _usual(action: KeyAction) -> tuple[str, ...]:
    return tuple(usual_keys()[action.section][action.name]["keys"])


def _spelt(keys: Sequence[str]) -> str:
    return " ".join(map(key_name, keys))
