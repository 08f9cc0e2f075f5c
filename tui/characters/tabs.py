"""What the tabs of the officers' screen share: the officer, the header, and passing days."""

from abc import abstractmethod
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
from ..toolkit.sheet import Line, Sheet, leading_spans, shortened
from ..toolkit.text import Phrase, tr, trn
from .day_words import dated_line, day_line, total_of, why_lines
from .layout import aligned, fact
from .words import (
    as_sentence,
    coin_words,
    full_name,
    place_words,
    surroundings_words,
)

_LONGEST_WAIT = 30  # days


@dataclass
class OfficerTabs:
    roster: OfficerRoster
    id: int
    pass_day: Callable[[], bool | None] | None = None  # true if the campaign has news
    journeys: Mapping[Phrase, Callable[[], None]] = field(default_factory=dict)
    said: Line = ()
    tabs: Sequence["OfficerTab"] = ()


class OfficerTab(ListDetailPage):
    sections: tuple[str, ...] = ("officer", "panes")
    footer = "officer"

    def __init__(self, shared: OfficerTabs) -> None:
        super().__init__()
        self.shared, self.roster = shared, shared.roster

    @property
    def rules(self) -> Rules:
        return self.roster.rules

    @property
    def entry(self) -> RosterEntry:
        entries = self.roster.entries()
        return next((each for each in entries if each.id == self.shared.id), entries[0])

    @property
    def him(self) -> Character:
        return self.entry.character

    def actions(self) -> list[KeyAction]:
        passes = self.shared.pass_day is not None
        offered = {"day": passes, "until_news": passes, "journey": bool(self.shared.journeys)}
        return [action for action in super().actions() if offered.get(action.name, True)]

    @abstractmethod
    def hint(self) -> str: ...

    def guide(self) -> list[str]:
        return [self.hint()]

    def paint(self, sheet: Sheet) -> None:
        entry = self.entry
        sheet.line(0, 0, self._header(sheet, entry.character), sheet.width, "bar")
        first, *others = surroundings_words(entry.surroundings)
        around = [f"{place_words(entry.surroundings)}: {first}", *(f", {each}" for each in others)]
        line = leading_spans([(each, "faint") for each in around], sheet.width - 1)
        sheet.line(1, 1, line, sheet.width - 1)
        x = 1
        for number, tab in enumerate(self.shared.tabs):
            label = f"[{number + 1} {tab.title}]" if tab is self else f" {number + 1} {tab.title} "
            end = sheet.put(x, 2, label, "selected" if tab is self else "key")
            sheet.spot(x, 2, end - x, partial(self.turn_to, number))
            x = end + 1
        said = self.shared.said or [(self.hint(), "faint")]
        self.paint_panes(sheet, 3, said, self._recent_days())

    def _header(self, sheet: Sheet, him: Character) -> Line:
        facts = [tr("Day {day}", day=self.roster.today), coin_words(him.coin)]
        if him.points:
            facts.append(trn("{n} upgrade point", "{n} upgrade points", him.points))
        if him.worked == self.roster.today:
            facts.append(tr("has worked today"))
        name = shortened(full_name(him) if sheet.look.unicode_text else him.name, sheet.width // 2)
        spans = [(f" {sheet.look.glyph['dot']} {each}", "bar") for each in facts]
        return leading_spans([(f" {name}", "bar-key"), *spans], sheet.width)

    def subject(self) -> RosterEntry:
        """Whose days are shown."""
        return self.entry

    def _recent_days(self) -> list[Line]:
        entry = self.subject()
        told = [(date, day_line(self.rules, day)) for date, day in reversed(entry.days)]
        lines = [fact(tr("Day {day}", day=date), "", "", *line) for date, line in told if line]
        return [[(tr("Lately"), "title")], *aligned(lines)] if lines else []

    def press(self, key: str) -> None:
        self.shared.said = ()
        if key.isascii() and key.isdigit() and 1 <= int(key) <= len(self.shared.tabs):
            self.turn_to(int(key) - 1)
        else:
            super().press(key)

    def turn_to(self, number: int) -> None:
        tab = self.shared.tabs[number % len(self.shared.tabs)]
        if tab is not self:
            self.stage.open(tab)
            self.stage.dismiss(self)

    def say(self, text: str, ink: str = "") -> None:
        self.shared.said = [(text, ink)]

    def give(self, order: CharacterOrder, done: str = "", id: int | None = None) -> str | None:
        """Says what came of it, and returns any refusal."""
        try:
            day = self.roster.give(self.entry.id if id is None else id, order)
        except BadInput as error:
            self.say(as_sentence(error), "bad")
            return as_sentence(error)
        if day is None:
            self.say(tr("Ordered. It will be done when the order reaches him."))
        else:
            self.shared.said = [(f"{done} " if done else "", "good"), *day_line(self.rules, day)]
        return None

    def do_next_leaf(self) -> None:
        self.turn_to(self.shared.tabs.index(self) + 1)

    def do_previous_leaf(self) -> None:
        self.turn_to(self.shared.tabs.index(self) - 1)

    def do_next_officer(self) -> None:
        ids = [entry.id for entry in self.roster.entries()]
        self.shared.id = ids[(ids.index(self.entry.id) + 1) % len(ids)]

    def do_why(self) -> None:
        lines = [
            line
            for date, day in reversed(self.subject().days)
            if day.rolls or day.hindered
            for line in (*why_lines(self.rules, date, day), [])
        ]
        rule = tr("Each roll is a luck die less a bad-luck die, plus modifiers; above 0 succeeds.")
        lines = lines or [[(tr("He has rolled no dice yet."), "")], []]
        title = tr("Why: {name}", name=self.subject().character.name)
        self.stage.open(Reader(title, [*lines, [(rule, "faint")]], 2))

    def _pass(self, most: int) -> None:
        """Stops at his news, at the campaign's, and where the day waits for another player."""
        first = last = self.roster.today
        days: list[DayResult] = []
        for _ in range(most):
            last = self.roster.today
            try:
                news = self.shared.pass_day and self.shared.pass_day()
            except BadInput as error:
                self.say(as_sentence(error), "bad")
                return
            if self.roster.today == last or not self.entry.days:
                break
            days.append(day := self.entry.days[-1][1])
            if news or day.deeds or day.hindered or day.hungry or day.mishap:
                break
        if days:
            self.shared.said = dated_line(self.rules, first, last, total_of(days))

    def do_day(self) -> None:
        self._pass(1)

    def do_until_news(self) -> None:
        self._pass(_LONGEST_WAIT)

    def do_journey(self) -> None:
        rows = [Row([(name(), "")], go) for name, go in self.shared.journeys.items()]
        self.stage.open(Chooser(tr("Go to"), rows, lambda go: go()))
