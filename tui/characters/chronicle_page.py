"""The chronicle as this seat knows it: reading, telling and commending."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tigertally.core.characters.chronicle import ChronicleEntry
from tigertally.core.characters.execution import tale_worth
from tigertally.core.characters.orders import Commend, Tell
from tigertally.core.characters.reputation import room_for_honour

from ..common.file_prompts import ask_where
from ..toolkit.dialogues import Chooser, Prompt, Row
from ..toolkit.sheet import Line, shortened
from ..toolkit.text import Phrase, join_list, tr, tr_data, trc
from .chronicle_words import chronicle_markdown, entry_words
from .deed_words import deed_sentence
from .layout import aligned, fact
from .tabs import OfficerTab
from .words import (
    lore_words,
)


class ChroniclePage(OfficerTab):
    title = Phrase("Chronicle")
    sections = ("officer-chronicle", *OfficerTab.sections)
    share = 54
    empty = Phrase("Nothing yet. Battles, mastery and new knowledge will be entered here.")

    def hint(self) -> str:
        return tr(
            "Deeds enter by themselves. How he tells of one of his (+) makes him known for "
            "something. In a shared game, another player's praise adds to it."
        )

    def _worth(self, entry: ChronicleEntry | None, id: int, name: str) -> int:
        his = entry is not None and entry.who == id and entry.name == name
        return tale_worth(self.rules, entry) if entry and his else 0

    def rows(self, width: int) -> Sequence[Row]:
        id, name = self.entry.id, self.him.name
        return [
            Row([
                (f"{entry.day:3} ", "faint"),
                ("+ " if self._worth(entry, id, name) else "  " if entry.deed else '" ', "key"),
                (self._summary(entry, width), "" if entry.deed else "strong"),
            ], entry)
            for entry in reversed(self.roster.chronicle())
        ]  # fmt: skip

    def _summary(self, entry: ChronicleEntry, width: int) -> str:
        """The detail has the whole of a tale, which may be as long as the list."""
        words = entry_words(self.rules, entry)
        return words if entry.deed else shortened(words, width - len("123 + "))

    def detail(self, value: ChronicleEntry | None) -> Sequence[Line]:
        rules, him = self.rules, self.him
        lines: list[Line] = []
        if value:
            lines += [
                [(tr("Day {day}", day=value.day), "title")],
                [(entry_words(rules, value), "strong")],
            ]
            if value.text:
                readers = tr("everyone") if len(value.known) > 1 else tr("our side only")
                lines.append(fact(tr("Told to"), readers))
            if value.about:
                lines.append(fact(tr("Tells how"), deed_sentence(rules, value.name, value.about)))
            if value.commended:
                lines.append(fact(tr("Praised by"), join_list(value.commended), "good"))
            if worth := self._worth(value, self.entry.id, him.name):
                room = room_for_honour(rules, him, self.roster.today)
                if room < worth:
                    earns = tr("earns {n}, but only {room} more today", n=worth, room=room)
                else:
                    earns = tr("earns {n}", n=worth)
                lines.append(fact(tr("To tell it"), earns, "warn" if room < worth else "good"))
            lines.append([])
        fame = tr("{n}, with {told} from tales", n=him.reputation, told=him.told)
        lines.append(fact(tr("Reputation"), fame))
        ahead = [
            lore
            for name, lore in rules.lives.knowledge.items()
            if lore.reputation and name not in him.knowledge
        ]
        if lore := min(ahead, key=lambda lore: lore.reputation, default=None):
            coming = tr("{title}, at {way}", title=tr_data(lore.title), way=lore_words(rules, lore))
            lines.append(fact(trc("knowledge", "Next"), coming))
        return aligned(lines)

    def _write(self, deed: ChronicleEntry | None, manner: str | None = None) -> None:
        about = deed.id if deed else None

        def tell(text: str, public: bool) -> str | None:
            told = tr("The tale is in the chronicle.") if text else tr("It is told.")
            refused = self.give(Tell(text, about, public, manner), told)
            if text and not refused:
                self.index = 0
            return refused

        def ask(public: bool | None) -> None:
            if public is None:
                tell("", False)
                return
            hint = tr("His own words earn only if another player commends them.")
            title = tr("His tale, in any script")
            self.stage.open(Prompt(title, "", lambda text: tell(text, public), hint))

        everyone = tr("Everyone: the enemy reads only the tale and his name")
        rows = [Row([("n  ", ""), (tr("Add no words of your own"), "")], None, "n")] * bool(deed)
        rows += [
            Row([("e  ", ""), (everyone, "")], True, "e"),
            Row([("o  ", ""), (tr("Our own side only"), "")], False, "o"),
        ]
        self.stage.open(Chooser(tr("Who may read it?"), rows, ask))

    def _choose_manner(self, deed: ChronicleEntry | None) -> None:
        rows = [
            Row([
                (f"{n}  ", "key"), (tr_data(trait.telling), ""),
                (f"  {tr_data(trait.title)}", "faint"),
            ], name, str(n))
            for n, (name, trait) in enumerate(self.rules.lives.traits.items(), 1)
        ]  # fmt: skip
        self.stage.open(Chooser(tr("How is it told?"), rows, partial(self._write, deed)))

    def do_tell(self) -> None:
        entry = self.selection()
        if self._worth(entry, self.entry.id, self.him.name):
            self._choose_manner(entry)
        else:
            advice = tr(
                "Choose an untold deed of his, marked +. "
                "For any other tale, press {key[officer-chronicle.write]}."
            )
            self.say(advice, "warn")

    def do_write(self) -> None:
        self._write(None)

    def do_commend(self) -> None:
        if entry := self.selection():
            self.give(Commend(entry.id), tr("You commend the tale by {name}.", name=entry.name))

    def do_export(self) -> None:
        def write(path: Path, overwrite: bool) -> None:
            text = chronicle_markdown(self.rules, self.roster.chronicle())
            self.roster.write(path, text, overwrite)
            self.say(tr("The chronicle is in {path}.", path=path), "good")

        ask_where(self.stage, tr("Write the chronicle as Markdown"), "chronicle.md", write)
