"""The one error that users are meant to see."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path

from .messages import Message, Text, message, verbatim

_MOST_LISTED = 16


class BadInput(Exception):
    """Something that a user gave us cannot be used. Each problem names its place and cause."""

    def __init__(self, *messages: Text) -> None:
        """The core gives Messages. A screen or a command may give text that it has translated."""
        super().__init__(*messages)
        self.messages = messages

    @property
    def problems(self) -> tuple[str, ...]:
        """In English, for JSON and the Python API. People are shown `messages`."""
        return tuple(each if isinstance(each, str) else each.english for each in self.messages)

    @property
    def joined(self) -> Message:
        """All of them as one, a line for each."""
        if len(self.messages) == 1:
            return verbatim(self.messages[0])
        return message("base.lines", lines=self.messages)

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))


class FileTaken(BadInput):
    """A file of that name exists. A screen may ask, and try again."""


class SaveLost(BadInput):
    """A running game's file is gone. `save_as` keeps the game elsewhere, such as in `spare`."""

    def __init__(self, problem: Text, spare: Path, save_as: Callable[[Path, bool], None]) -> None:
        super().__init__(problem)
        self.spare, self.save_as = spare, save_as


def unknown(what: str, name: str, known: Iterable[str], **fields: str) -> Message:
    """Says that a name is not known, with the nearest one that is.

    `what` is a key of data/text/en/unknown.toml.
    """
    names, name = list(known), name[:80]
    problem = message(f"unknown.{what}", name=name, **fields)
    # Swapped letters are the commonest slip, and difflib rates them poorly.
    swapped = [each for each in names if sorted(each.lower()) == sorted(name.lower())]
    if nearest := swapped or get_close_matches(name.lower(), names, 1, 0.5):
        # A poor likeness is no slip, but another word for something: let him see them all.
        slip = swapped or get_close_matches(name.lower(), nearest, 1, 0.7)
        if slip or not 2 <= len(names) <= _MOST_LISTED:
            return message("base.did_you_mean", problem=problem, nearest=nearest[0])
        return message("base.did_you_mean_or", problem=problem, nearest=nearest[0], names=names)
    if not names:
        return message("base.none_to_choose", problem=problem)
    if len(names) > _MOST_LISTED:
        return message("base.choose_from_many", problem=problem, names=names[:_MOST_LISTED])
    return message("base.choose_from", problem=problem, names=names)
