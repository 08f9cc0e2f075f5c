"""Every word on a screen comes through here, and so through gettext.

Give a whole sentence or label, written out in the call, with named fields. In any of them,
{key[battle.commit]} is the player's own key for that action of data/ui/keys/.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tigertally.core.base import language
from tigertally.core.base.messages import Text, from_data, listed, with_local_names
from tigertally.core.base.names import local_name

from .typography import with_thousands

_WAYS = "up", "down", "left", "right"


class _Keys:
    def __getitem__(self, action: str) -> str:
        from .keys import actions_in  # it loads Rich, which the command line does without

        section, name = action.split(".")
        actions = actions_in([section])
        if name != "arrows":
            return next(each.key for each in actions if each.name == name)
        ways = [each for each in actions if each.name in _WAYS]
        usual = all(each.name in each.keys for each in ways)
        return tr("the arrow keys") if usual else " ".join(each.key for each in ways)


_KEYS = _Keys()


def _filled(text: str, fields: dict[str, object]) -> str:
    spoken = language.current()
    if spoken is language.ENGLISH:
        return text.format(key=_KEYS, **fields)
    filled = text.format(key=_KEYS, **with_local_names(spoken, fields))
    return with_thousands(filled) if ":,}" in text else filled


def tr(text: str, /, **fields: object) -> str:
    return _filled(language.current().gettext(text), fields)


def trn(one: str, many: str, n: int, /, **fields: object) -> str:
    """The singular or the plural. The number is the field {n}."""
    return _filled(language.current().ngettext(one, many, n), fields | {"n": n})


def trc(context: str, text: str, /, **fields: object) -> str:
    """For a short label that other languages may word differently in different places."""
    return _filled(language.current().pgettext(context, text), fields)


def tr_data(text: Text) -> str:
    """Text from a data file, such as a troop's title. A user's own comes back as it is."""
    return str(from_data(text))


def tr_name(name: str) -> str:
    """Of a person or a place. A field of `tr` that is a name needs no such call."""
    spoken = language.current()
    return name if spoken is language.ENGLISH else local_name(spoken, name)


def join_list(items: Iterable[str], conjunction: Literal["", "and", "or"] = "") -> str:
    return listed(list(map(tr_name, items)), conjunction, language.current())


class Phrase(NamedTuple):
    """For a constant, which is made before the language is chosen. Call it to word it."""

    text: str

    def __call__(self, **fields: object) -> str:
        return tr(self.text, **fields)

    def __str__(self) -> str:
        return self()
