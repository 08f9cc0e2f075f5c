"""The chronicle as this seat knows it: reading, telling and commending."""

from collections.abc import Sequence
from pathlib import Path

from tigertally.core.characters.chronicle import ChronicleEntry
from tigertally.core.characters.execution import tale_worth
from tigertally.core.characters.orders import Commend, Tell
from tigertally.core.characters.reputation import room_for_honour

from ..battle.render.words import possessive
from ..common.file_prompts import ask_where
from ..toolkit.dialogues import Chooser, Prompt, Row
from ..toolkit.sheet import Line, Sheet, wrap
from .chronicle_words import chronicle_markdown, entry_words
from .sheet import fact, lore_words
from .tabs import OfficerTab
from .words import deed_words


class TalePrompt(Prompt):
    """A prompt that wraps, so that the whole tale stays in view."""

    def paint(self, sheet: Sheet) -> None:
        width, text, caret = self.inner_width(sheet), self.text, self.caret
        # A space under the caret would be dropped at the end of a line.
        under = text[caret : caret + 1].strip() or "_"
        tale = [(text[:caret], "strong"), (under, "cursor"), (text[caret + 1 :], "strong")]
        note = (self.refused, "bad") if self.refused else (self.hint, "faint")
        lines = [*wrap(tale, width), [], *wrap([note], width)]
        sheet.lines(self.open_box(sheet, len(lines)), lines)


class ChroniclePage(OfficerTab):
    title = "Chronicle"
    sections = ("officer-chronicle", *OfficerTab.sections)
    share = 54
    hint = (
        "Deeds enter by themselves. Telling of one of his (+) earns reputation. In a shared "
        "game, so does another player's praise."
    )
    empty = "Nothing yet. Battles, mastery and new knowledge will be entered here."

    def _worth(self, entry: ChronicleEntry | None, id: int, name: str) -> int:
        his = entry is not None and entry.who == id and entry.name == name
        return tale_worth(self.rules, entry) if entry and his else 0

    def rows(self, width: int) -> Sequence[Row]:
        id, name = self.entry.id, self.him.name
        return [
            Row([
                (f"{entry.day:3} ", "faint"),
                ("+" if self._worth(entry, id, name) else " " if entry.deed else '"', "key"),
                (f" {entry_words(self.rules, entry)}", "" if entry.deed else "strong"),
            ], entry)
            for entry in reversed(self.roster.chronicle())
        ]  # fmt: skip

    def detail(self, value: ChronicleEntry | None) -> Sequence[Line]:
        rules, him = self.rules, self.him
        lines: list[Line] = []
        if value:
            lines += [[(f"Day {value.day}", "title")], [(entry_words(rules, value), "strong")]]
            if value.text:
                readers = "everyone" if len(value.known) > 1 else "our side only"
                lines.append(fact("Told to", readers))
            if value.about:
                lines.append(fact("Tells how", f"he {deed_words(rules, value.about)}"))
            if value.commended:
                lines.append(fact("Commended", f"by {', '.join(value.commended)}", "good"))
            if worth := self._worth(value, self.entry.id, him.name):
                room = room_for_honour(rules, him, self.roster.today)
                limit = f", but only {room} more today" * (room < worth)
                lines.append(
                    fact("To tell it", f"earns {worth}{limit}", "warn" if limit else "good")
                )
            lines.append([])
        lines.append(fact("Reputation", f"{him.reputation}, with {him.told} from tales"))
        ahead = [
            lore
            for name, lore in rules.lives.knowledge.items()
            if lore.reputation and name not in him.knowledge
        ]
        if lore := min(ahead, key=lambda lore: lore.reputation, default=None):
            lines.append(fact("Next", f"{lore.title}, at {lore_words(rules, lore)}"))
        return lines

    def _write(self, deed: ChronicleEntry | None) -> None:
        about = deed.id if deed else None

        def ask(public: bool) -> None:
            def accept(text: str) -> str | None:
                refused = self.give(Tell(text, about, public), "The tale is in the chronicle.")
                if not refused:
                    self.index = 0
                return refused

            hint = entry_words(self.rules, deed) if deed else "It earns only if it is commended."
            self.stage.open(TalePrompt("His tale, in any script", "", accept, hint))

        rows = [
            Row([("e  Everyone: the enemy reads only the tale and his name", "")], True, "e"),
            Row([("o  Our own side only", "")], False, "o"),
        ]  # fmt: skip
        self.stage.open(Chooser("Who may read it?", rows, ask))

    def do_tell(self) -> None:
        entry = self.in_hand()
        if self._worth(entry, self.entry.id, self.him.name):
            self._write(entry)
        else:
            other = self.worded("For any other tale, press {write}")
            self.say(f"choose an untold deed of his, marked +. {other}.", "warn")

    def do_write(self) -> None:
        self._write(None)

    def do_commend(self) -> None:
        if entry := self.in_hand():
            self.give(Commend(entry.id), f"You commend {possessive(entry.name)} tale.")

    def do_export(self) -> None:
        def write(path: Path, overwrite: bool) -> None:
            text = chronicle_markdown(self.rules, self.roster.chronicle())
            self.roster.write(path, text, overwrite)
            self.say(f"the chronicle is in {path}.", "good")

        ask_where(self.stage, "Write the chronicle as Markdown", "chronicle.md", write)
