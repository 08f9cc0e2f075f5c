"""The campaign's record of deeds and tales, and each side's view of it."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct, structs

from ..base.ids import opaque
from ..rules.ruleset import Rules
from .character import Deed

_RUN = 3
_IN_PLAIN_SIGHT = "victory", "defeat", "wounded", "defected"
_REMEMBERED = 10  # times as many fingerprints are kept as tales


class ChronicleEntry(Struct, frozen=True, array_like=True):
    """A deed, or else a tale."""

    id: int  # opaque: a count would tell a side how much it has not heard
    day: int
    who: int
    name: str
    side: str
    known: tuple[str, ...]  # the sides that may read it
    deed: Deed | None = None
    told: bool = False  # a tale has been made of the deed
    text: str = ""
    seat: str = ""  # that wrote the tale
    about: Deed | None = None
    commended: tuple[str, ...] = ()  # by these seats
    aside: bool = False


class Chronicle(Struct):
    entries: list[ChronicleEntry] = []
    marks: dict[str, list[int]] = {}  # fingerprints of the tales that each side has written

    def record(
        self,
        rules: Rules,
        today: int,
        who: int,
        name: str,
        side: str,
        deeds: Iterable[Deed],
        witnesses: Iterable[str] = (),
        aside: bool = False,
    ) -> None:
        """His own side knows of the deeds, and the witnesses of those that eyes can see.

        `aside` is for the daily round of free officers, which would crowd out all else.
        """
        readers = sorted({side, *witnesses})
        for deed in deeds:
            id = opaque(today, who, deed.kind, deed.what, deed.number)
            # Each has its own copy, so that none learns who else was watching.
            for reader in readers if deed.kind in _IN_PLAIN_SIGHT else (side,):
                apart = aside and reader == side
                entry = ChronicleEntry(id, today, who, name, side, (reader,), deed, aside=apart)
                fresh = takewhile(lambda each: each.day == today, reversed(self.entries))
                if not any(each.id == id and each.known == entry.known for each in fresh):
                    self._append(rules, entry)

    def add_tale(self, rules: Rules, tale: ChronicleEntry) -> None:
        marks = self.marks.setdefault(tale.side, [])
        marks.append(fingerprint_of(tale.text))
        del marks[: -_REMEMBERED * rules.lives.fame.shelf]
        self._append(rules, tale)

    def _append(self, rules: Rules, entry: ChronicleEntry) -> None:
        """An entry pushes out only one with the same readers, or its loss would betray a secret."""
        self.entries.append(entry)
        rivals = [
            n
            for n, each in enumerate(self.entries)
            if each.known == entry.known and each.aside == entry.aside
            if (each.deed if entry.deed else each.text and each.side == entry.side)
        ]
        for n in reversed(rivals[: -rules.lives.fame.shelf]):
            del self.entries[n]

    def amend(self, entry: ChronicleEntry) -> None:
        self.entries = [
            entry if (each.id, each.known) == (entry.id, entry.known) else each
            for each in self.entries
        ]

    def seen_by(self, side: str | None) -> list[ChronicleEntry]:
        """Oldest first. None is the umpire. Of another side's tale, only what its author wrote."""
        if side is None:
            return [entry for entry in self.entries if entry.side in entry.known]
        return [
            entry if entry.side == side else _as_others_see_it(entry)
            for entry in self.entries
            if side in entry.known
        ]

    def repeats(self, rules: Rules, side: str, text: str) -> bool:
        """Judged only against what this side can read, so that a refusal betrays nothing."""
        if fingerprint_of(text) in self.marks.get(side, ()):
            return True
        trigrams, alike = trigrams_of(text), rules.lives.fame.alike
        return any(
            100 * len(trigrams & trigrams_of(entry.text))
            >= alike * min(len(trigrams), len(trigrams_of(entry.text)))
            for entry in self.entries
            if entry.text and side in entry.known
        )


def _as_others_see_it(entry: ChronicleEntry) -> ChronicleEntry:
    return structs.replace(entry, who=0, told=False, about=None)


def _letters(text: str) -> str:
    """Case, accents, figures, spaces and stops do not make a text a new one."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text).casefold()))


def fingerprint_of(text: str) -> int:
    return opaque(_letters(text))


@lru_cache(1024)
def trigrams_of(text: str) -> frozenset[str]:
    letters = _letters(text)
    return frozenset(letters[n : n + _RUN] for n in range(len(letters) - _RUN + 1))


def substance_of(text: str) -> int:
    """How much it says. A wide sign is a whole word, and counts twice."""
    return sum(1 + (unicodedata.east_asian_width(run[0]) == "W") for run in trigrams_of(text))


def tidied(text: str) -> str:
    """One line, with nothing that a terminal would obey. Joiners are part of some scripts."""
    kept = (c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
