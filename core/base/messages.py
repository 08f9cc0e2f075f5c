"""What the core has to say to a person: a code with named fields, and no words.

The English for `message("battle.not_yours", name=...)` is the key `not_yours` of
data/text/en/battle.toml. A message can be saved and sent, and each reader gets his own language.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from gettext import NullTranslations
from importlib.resources import files

from msgspec import Struct

from . import language


class Message(Struct, frozen=True):
    code: str
    fields: "tuple[tuple[str, str | int | float | Message | tuple[str | Message, ...]], ...]" = ()

    def worded(self, translations: NullTranslations) -> str:
        fields = {name: _worded(value, translations) for name, value in self.fields}
        subject, _, name = self.code.partition(".")
        match english_texts(subject).get(name):
            case str(text):
                return translations.gettext(text).format_map(fields)
            case [one, many]:
                number = fields["n"]
                assert isinstance(number, int)
                return translations.ngettext(one, many, number).format_map(fields)
            case _:
                # A save may hold a code that has since been retired.
                return self.code

    @property
    def english(self) -> str:
        """For JSON and the Python API, which read the same in every language."""
        return self.worded(language.ENGLISH)

    def __str__(self) -> str:
        return self.worded(language.current())


def message(code: str, /, **fields: object) -> Message:
    """A plural goes by the field `n`. A list is written {names}, {names:and} or {names:or}."""
    return Message(code, tuple((name, _field(value)) for name, value in fields.items()))


def listed(items: Sequence[str], conjunction: str, translations: NullTranslations) -> str:
    """As in "a, b and c". The conjunction is "and", "or" or ""."""
    if len(items) < 2:
        return "".join(items)
    comma = message("base.comma").worded(translations)
    if not conjunction:
        return comma.join(items)
    others, last = comma.join(items[:-1]), items[-1]
    if conjunction == "and":
        return message("base.and", others=others, last=last).worded(translations)
    return message("base.or", others=others, last=last).worded(translations)


@cache
def english_texts(subject: str) -> dict[str, str | list[str]]:
    path = files("tigertally.data") / "text" / "en" / f"{subject}.toml"
    known = subject.isidentifier() and path.is_file()
    return tomllib.loads(path.read_text(encoding="utf-8")) if known else {}


def _field(value: object) -> str | int | float | Message | tuple[str | Message, ...]:
    if isinstance(value, int | float | Message):
        return value
    if isinstance(value, list | tuple):
        return tuple(each if isinstance(each, Message) else str(each) for each in value)
    return str(value)


def _worded(value: object, translations: NullTranslations) -> object:
    if isinstance(value, Message):
        return value.worded(translations)
    if isinstance(value, tuple):
        return _List([str(_worded(each, translations)) for each in value], translations)
    return value


class _List:
    def __init__(self, items: list[str], translations: NullTranslations) -> None:
        self._items, self._translations = items, translations

    def __format__(self, conjunction: str) -> str:
        return listed(self._items, conjunction, self._translations)
