"""A made-up language, a third longer than English and all in double-width letters.

Under it, any English on a screen has escaped gettext, and any cut line would be cut in French.
"""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from unittest import mock

import msgspec

from tigertally.core.base import language, names
from tigertally.core.base.records import as_struct
from tigertally.tui.toolkit import sheet
from tigertally.tui.toolkit.dialogues import Chooser, Prompt

SIZES = (80, 24), (160, 45)
_FIELD_OR_WORD = re.compile(r"\{[^{}]*\}|[A-Za-z]+")
_OURS = re.compile("[\uff21-\uff5a]")
_WORD = re.compile(r"[A-Za-z][a-z]+")
_KEY_NAMES = {
    "Enter", "Esc", "Space", "Tab", "Backspace", "Shift", "Ctrl", "Pg", "Up", "Dn", "Down",
    "Left", "Right", "Home", "End", "Delete", "Insert",
}  # fmt: skip


def stretched(text):
    def wide(found):
        word = found[0]
        if word[0] == "{":
            return word
        return "".join(chr(ord(char) + 0xFEE0) for char in word[: max(1, round(len(word) * 0.65))])

    return _FIELD_OR_WORD.sub(wide, text)


class _Pseudo(NullTranslations):
    def gettext(self, message):
        return stretched(message)

    def ngettext(self, one, many, n):
        return stretched(one if n == 1 else many)

    def pgettext(self, context, message):
        return (
            message
            if context in (names.CONTEXT, names.FAMILY, names.GIVEN, "key")
            else stretched(message)
        )


def _fields_of(value):
    """Those of a compiled record. Nothing else that msgspec does not know holds a name."""
    try:
        return as_struct(value)
    except KeyError:
        return None


def names_in(*values):
    """The words of every `name` in a scenario, a view or the like. Names are not translated."""
    words = set()

    def gather(value, named):
        if isinstance(value, str):
            words.update(_WORD.findall(value) if named else ())
        elif isinstance(value, dict):
            for key, each in value.items():
                gather(each, key == "name")
        elif isinstance(value, list | tuple):
            for each in value:
                gather(each, named)

    gather(msgspec.to_builtins(values, enc_hook=_fields_of), False)
    return words


class Proofreader:
    """Gathers what is wrong, so that one run shows all of it."""

    def __init__(self):
        self.names = set(_KEY_NAMES)
        self.faults = {}

    def allow(self, *texts):
        """For what is the same in every language: names, paths, and the keys of files."""
        self.names.update(word for text in texts for word in _WORD.findall(str(text)))

    def note_cut(self, text):
        if _OURS.search(text):
            self.faults.setdefault(f"cut: {text.strip()}")

    def read(self, text):
        for line in text.splitlines():
            for word in set(_WORD.findall(line)) - self.names:
                self.faults.setdefault(f"not translated: {word}", line.strip())

    def look(self, stage):
        for size in SIZES:
            self.read(stage.resize(*size).text)

    def try_every_action(self, stage, leave_alone=(), depth=1):
        """Reads the top page, then whatever each of its actions opens, with every row of a list."""
        page, below = stage.top, len(stage.pages)
        self.look(stage)
        for action in page.actions():
            if action.name in ("quit", "close", "leave", "settings", *leave_alone):
                continue
            page.run(action.name)
            stage.settle()
            if page not in stage.pages:
                return
            if depth > 1 and stage.top is not page and not isinstance(stage.top, Prompt):
                self.try_every_action(stage, leave_alone, depth - 1)
            else:
                self.look(stage)
                self.read_rows(stage)
            if page not in stage.pages:
                return
            del stage.pages[below:]

    def read_rows(self, stage, most=12):
        top = stage.top
        for _ in range(most if isinstance(top, Chooser) else 0):
            before = top.index
            top.act("down")
            self.look(stage)
            if top.index == before:
                break


@contextmanager
def pseudo_language():
    """Fails at its end if any word that was read escaped translation, or any line was cut."""
    reader = Proofreader()
    language.use(pseudo := _Pseudo())
    whichever = mock.patch.object(language, "catalogue", lambda code: pseudo)
    try:
        with mock.patch.object(sheet, "on_cut", reader.note_cut), whichever:
            yield reader
    finally:
        language.use(language.ENGLISH)
    found = [f"{fault}    in: {line}" if line else fault for fault, line in reader.faults.items()]
    assert not found, "\n".join(found)
