"""What the pages of one visit to the quarters share: whose they are, the keys, and the news."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from tigertally.core.base.errors import BadInput
from tigertally.core.characters.character import Character, DayResult
from tigertally.core.characters.orders import CharacterOrder
from tigertally.core.characters.roster import OfficerRoster, RosterEntry
from tigertally.core.rules.ruleset import Rules

from ..toolkit.dialogues import Chooser, Reader, Row
from ..toolkit.keys import KeyAction
from ..toolkit.list_detail import ListDetailPage
from ..toolkit.sheet import Line, Sheet
from ..toolkit.words import count, upper
from .sheet import full_name
from .words import day_line, setting_words, total_of, why_lines

_LONGEST_WAIT = 30  # days
_SPARED = ("until_news", "journey", "next_officer", "help")


@dataclass
class OfficerTabs:
    roster: OfficerRoster
    id: int
    pass_day: Callable[[], bool | None] | None = None  # true if the war has news
    journeys: Mapping[str, Callable[[], None]] = field(default_factory=dict)
    said: Line = ()
    leaves: Sequence["OfficerTab"] = ()


class OfficerTab(ListDetailPage):
    sections: tuple[str, ...] = ("officer", "panes")
    hint = ""

    def __init__(self, visit: OfficerTabs) -> None:
        super().__init__()
        self.visit, self.roster = visit, visit.roster

    @property
    def rules(self) -> Rules:
        return self.roster.rules

    @property
    def entry(self) -> RosterEntry:
        entries = self.roster.entries()
        return next((each for each in entries if each.id == self.visit.id), entries[0])

    @property
    def him(self) -> Character:
        return self.entry.character

    def actions(self) -> list[KeyAction]:
        passes = self.visit.pass_day is not None
        offered = {"day": passes, "until_news": passes, "journey": bool(self.visit.journeys)}
        return [action for action in super().actions() if offered.get(action.name, True)]

    def footer_actions(self) -> list[KeyAction]:
        """The way out must not be what a narrow footer drops."""
        actions = super().footer_actions()
        return sorted(actions, key=lambda action: action.name in _SPARED)

    def guide(self) -> list[str]:
        return [self.hint]

    def paint(self, sheet: Sheet) -> None:
        entry, dot = self.entry, f" {sheet.look.glyph['dot']} "
        him = entry.character
        facts = f"{dot}Day {self.roster.today}{dot}{him.coin} coin"
        facts += f"{dot}{count(him.points, 'upgrade point')}" * bool(him.points)
        facts += f"{dot}has worked today" * (him.worked == self.roster.today)
        name = full_name(him) if sheet.look.unicode_text else him.name
        sheet.line(0, 0, [(f" {name}", "bar-key"), (facts, "bar")], sheet.width, "bar")
        sheet.line(1, 1, [(setting_words(entry.setting), "faint")], sheet.width - 1)
        x = 1
        for number, leaf in enumerate(self.visit.leaves):
            label = (
                f"[{number + 1} {leaf.title}]" if leaf is self else f" {number + 1} {leaf.title} "
            )
            end = sheet.put(x, 2, label, "selected" if leaf is self else "key")
            sheet.spot(x, 2, end - x, partial(self.turn_to, number))
            x = end + 1
        self.paint_panes(
            sheet, 3, self.visit.said or [(self.worded(self.hint), "faint")], self._lately()
        )

    def subject(self) -> RosterEntry:
        """Whose days are shown."""
        return self.entry

    def _lately(self) -> list[Line]:
        entry = self.subject()
        told = [(date, day_line(self.rules, day)) for date, day in reversed(entry.days)]
        lines: list[Line] = [[(f"Day {date:<7}", "faint"), *line] for date, line in told if line]
        return [[("Lately", "title")], *lines] if lines else []

    def press(self, key: str) -> None:
        self.visit.said = ()
        if key.isascii() and key.isdigit() and 1 <= int(key) <= len(self.visit.leaves):
            self.turn_to(int(key) - 1)
        else:
            super().press(key)

    def turn_to(self, number: int) -> None:
        leaf = self.visit.leaves[number % len(self.visit.leaves)]
        if leaf is not self:
            self.stage.open(leaf)
            self.stage.dismiss(self)

    def say(self, text: str, ink: str = "") -> None:
        self.visit.said = [(upper(text), ink)]

    def give(self, order: CharacterOrder, done: str = "", id: int | None = None) -> str | None:
        """Says what came of it, and returns any refusal."""
        try:
            day = self.roster.give(self.entry.id if id is None else id, order)
        except BadInput as error:
            self.say(f"{error}.", "bad")
            return upper(f"{error}.")
        if day is None:
            self.say("ordered. It will be done when the order reaches him.")
        else:
            self.visit.said = [(f"{done} " * bool(done), "good"), *day_line(self.rules, day)]
        return None

    def do_next_leaf(self) -> None:
        self.turn_to(self.visit.leaves.index(self) + 1)

    def do_previous_leaf(self) -> None:
        self.turn_to(self.visit.leaves.index(self) - 1)

    def do_next_officer(self) -> None:
        ids = [entry.id for entry in self.roster.entries()]
        self.visit.id = ids[(ids.index(self.entry.id) + 1) % len(ids)]

    def do_why(self) -> None:
        lines = [
            line
            for date, day in reversed(self.subject().days)
            if day.rolls or day.hindered
            for line in (*why_lines(self.rules, date, day), [])
        ]
        rule = "Each roll is a luck die less a bad-luck die, plus modifiers; above 0 succeeds."
        lines = lines or [[("He has rolled no dice yet.", "")], []]
        self.stage.open(
            Reader(f"Why: {self.subject().character.name}", [*lines, [(rule, "faint")]], 2)
        )

    def _pass(self, most: int) -> None:
        """Stops at his news, at the war's, and where the day waits for another player."""
        first = last = self.roster.today
        days: list[DayResult] = []
        for _ in range(most):
            last = self.roster.today
            try:
                news = self.visit.pass_day and self.visit.pass_day()
            except BadInput as error:
                self.say(f"{error}.", "bad")
                return
            if self.roster.today == last or not self.entry.days:
                break
            days.append(day := self.entry.days[-1][1])
            if news or day.deeds or day.hindered or day.hungry or day.mishap:
                break
        if days:
            dates = f"Day {first}. " if first == last else f"Days {first} to {last}. "
            self.visit.said = [(dates, "title"), *day_line(self.rules, total_of(days))]

    def do_day(self) -> None:
        self._pass(1)

    def do_until_news(self) -> None:
        self._pass(_LONGEST_WAIT)

    def do_journey(self) -> None:
        rows = [Row([(upper(name), "")], go) for name, go in self.visit.journeys.items()]
        self.stage.open(Chooser("Go to", rows, lambda go: go()))
