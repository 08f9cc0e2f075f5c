"""The chronicle's entries as sentences, and the whole as Markdown."""

from collections.abc import Sequence
from itertools import groupby

from tigertally.core.characters.chronicle import ChronicleEntry
from tigertally.core.rules.ruleset import Rules

from ..common.markdown import plain
from .words import deed_words


def entry_words(rules: Rules, entry: ChronicleEntry) -> str:
    if entry.deed:
        foe = "" if entry.side in entry.known or entry.deed.kind == "defected" else " (enemy)"
        return f"{entry.name}{foe} {deed_words(rules, entry.deed)}."
    return f"{entry.name}: {entry.text}"


def _inert(text: str) -> str:
    """Each is put after our own words, so none can begin a list. Bare addresses do not link."""
    return plain(text).replace("://", "\\://").replace("www.", "www\\.").replace("@", "\\@")


def chronicle_markdown(rules: Rules, entries: Sequence[ChronicleEntry]) -> str:
    blocks = ["# Chronicle"]
    for day, of_day in groupby(entries, lambda entry: entry.day):
        blocks.append(f"## Day {day}")
        for entry in of_day:
            if entry.deed:
                blocks.append(f"Deed: {_inert(entry_words(rules, entry))}")
                continue
            about = f", who {deed_words(rules, entry.about)}" if entry.about else ""
            blocks += [f"A tale by {_inert(entry.name + about)}:", f"> “{_inert(entry.text)}”"]
            if entry.commended:
                blocks.append(f"Commended by {_inert(', '.join(entry.commended))}.")
    return "\n\n".join(blocks if entries else [*blocks, "Nothing has been entered."]) + "\n"
