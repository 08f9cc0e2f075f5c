"""Finds which entries of a changed list are the same things as before."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Any


def _field(name: str) -> Callable[[Any], str]:
    return lambda entry: repr(entry.get(name, entry) if isinstance(entry, dict) else entry)


# The surest first. What none of the others tells apart is paired in order.
_IDENTITIES = (repr, _field("name"), _field("at"), lambda _: "")


def matched(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """The new index of each old entry that is still there. Entries keep their order."""

    def pairs(was: range, now: range, level: int) -> dict[int, int]:
        if level == len(_IDENTITIES):
            return {}
        identity, found = _IDENTITIES[level], dict[int, int]()
        sides = [identity(old[n]) for n in was], [identity(new[n]) for n in now]
        for verb, a, b, c, d in SequenceMatcher(None, *sides, autojunk=False).get_opcodes():
            if verb == "equal":
                found.update(zip(was[a:b], now[c:d], strict=True))
            elif verb == "replace":
                found |= pairs(was[a:b], now[c:d], level + 1)
        return found

    return pairs(range(len(old)), range(len(new)), 0)
