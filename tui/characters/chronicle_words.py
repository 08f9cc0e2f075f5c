"""The chronicle's entries as sentences, and the whole as Markdown."""

from collections.abc import Sequence
from itertools import groupby

from tigertally.core.characters.chronicle import ChronicleEntry
from tigertally.core.rules.ruleset import Rules

from ..common.markdown import plain
from ..toolkit.text import join_list, tr, tr_name
from .deed_words import deed_sentence


def entry_words(rules: Rules, entry: ChronicleEntry) -> str:
    if entry.deed:
        ours = entry.side in entry.known or entry.deed.kind == "defected"
        name = tr_name(entry.name) if ours else tr("{name} (enemy)", name=entry.name)
        return deed_sentence(rules, name, entry.deed)
    return tr("{name}: {tale}", name=entry.name, tale=entry.text)


def _inert(text: str) -> str:
    """Each is put after our own words, so none can begin a list. Bare addresses do not link."""
    return plain(text).replace("://", "\\://").replace("www.", "www\\.").replace("@", "\\@")


def chronicle_markdown(rules: Rules, entries: Sequence[ChronicleEntry]) -> str:
    blocks = ["# " + tr("Chronicle")]
    for day, of_day in groupby(entries, lambda entry: entry.day):
        blocks.append("## " + tr("Day {day}", day=day))
        for entry in of_day:
            if entry.deed:
                blocks.append(tr("Deed: {deed}", deed=_inert(entry_words(rules, entry))))
                continue
            name = _inert(tr_name(entry.name))
            if entry.about:
                deed = _inert(deed_sentence(rules, entry.name, entry.about))
                blocks.append(tr("A tale by {name}, of this deed: {deed}", name=name, deed=deed))
            else:
                blocks.append(tr("A tale by {name}:", name=name))
            blocks.append("> " + tr("“{tale}”", tale=_inert(entry.text)))
            if entry.commended:
                blocks.append(tr("Commended by {seats}.", seats=_inert(join_list(entry.commended))))
    return "\n\n".join(blocks if entries else [*blocks, tr("Nothing has been entered.")]) + "\n"
