"""The one error that users are meant to see."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path


class BadInput(Exception):
    """Something that a user gave us cannot be used. Each problem names its place and cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class FileTaken(BadInput):
    """A file of that name exists. A screen may ask, and try again."""


class SaveLost(BadInput):
    """A running game's file is gone. `save_as` keeps the game elsewhere, such as in `spare`."""

    def __init__(self, problem: str, spare: Path, save_as: Callable[[Path, bool], None]) -> None:
        super().__init__(problem)
        self.spare, self.save_as = spare, save_as


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Says that a name is not known, with the nearest one that is."""
    names = list(known)
    name = name[:80]
    # Swapped letters are the commonest slip, and difflib rates them poorly.
    swapped = [each for each in names if sorted(each.lower()) == sorted(name.lower())]
    nearest = swapped or get_close_matches(name.lower(), names, 1, 0.5)
    if nearest:
        # A poor likeness is no slip, but another word for something: let him see them all.
        slip = swapped or get_close_matches(name.lower(), nearest, 1, 0.7) or len(names) > 16
        others = "" if slip or len(names) < 2 else f" There are {', '.join(names)}"
        return f"unknown {what} {name!r}; did you mean {nearest[0]!r}?{others}"
    if not names:
        return f"unknown {what} {name!r}; there is none to choose from"
    more = ", ..." if len(names) > 16 else ""
    return f"unknown {what} {name!r}; choose from {', '.join(names[:16])}{more}"
