"""What an umpire can do at any shared table, be it a battle's or a campaign's."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tigertally.core.base.dice import FACES
from tigertally.core.base.errors import BadInput
from tigertally.core.rules.ruleset import Rules
from tigertally.core.seat import wire
from tigertally.core.seat.connection import TableConnection
from tigertally.core.seat.remote import RemoteHistoryReader, RemoteRulesEditor, ask_umpire
from tigertally.core.seat.umpire_actions import UmpireAction

from ..toolkit.dialogues import Prompt, Reader, confirm
from ..toolkit.form import Form, FormField, Option
from ..toolkit.page import Page
from ..toolkit.sheet import Line
from ..toolkit.words import upper
from .rules_page import RulesPage
from .table_status import TableStatus


class UmpireControls(Page, ABC):
    place: TableConnection
    sitting: TableStatus
    rule_screen: type[RulesPage]
    stamp: str  # dates a line of the log

    @abstractmethod
    def say(self, text: str, ink: str = "warn") -> None: ...

    @property
    @abstractmethod
    def _record(self) -> RemoteHistoryReader: ...

    @abstractmethod
    def _live_rules(self) -> Rules: ...

    def impose(self, deed: UmpireAction) -> str | None:
        """Returns why not, if it is refused."""
        try:
            said = ask_umpire(self.place, deed)
        except BadInput as error:
            return upper(f"{error}.")
        self.sitting.catch_up()
        self.say(f"logged: {said.decode()}.", "good")
        return None

    def offer_dice(
        self, whose: str, tests: Sequence[Option], deed: Callable[[Any, int, int], UmpireAction]
    ) -> None:
        def force(got: dict[str, Any]) -> str | None:
            return self.impose(deed(got["for"], got["luck"], got["bad_luck"]))

        text = "A test is the luck die, less the bad-luck die, plus its modifiers."
        faces = [Option(str(face), face, text) for face in range(1, FACES + 1)]
        fields = [
            FormField("for", "For", tests),
            FormField.at("luck", "Luck", faces, FACES),
            FormField("bad_luck", "Bad luck", faces),
        ]
        self.stage.open(Form(f"Force the dice of {whose}", fields, force))

    def offer_hurry(self, what: str) -> None:
        hurry = partial(self.sitting.ask, wire.Hurry(self.place.sight.now))
        self.stage.open(confirm(f"Play {what} now?", "Yes, with what is drafted", hurry))

    def offer_note(self, when: str) -> None:
        def keep(text: str) -> str | None:
            try:
                if text:
                    self._record.note(self._record.head(), text)
                    self.say("noted, for the minutes.", "good")
            except BadInput as error:
                return upper(f"{error}.")
            return None

        self.stage.open(Prompt(f"Note at {when}", "", keep))

    def do_people(self) -> None:
        self.sitting.show_people()

    def do_stop_clock(self) -> None:
        if self.place.company.seconds is None:
            self.say("this table has no turn clock.")
        else:
            self.sitting.ask(wire.StopClock(self.place.company.ticking))

    def do_rules(self) -> None:
        def adopted() -> Rules:
            self.sitting.catch_up()
            return self._live_rules()

        self.stage.open(self.rule_screen(RemoteRulesEditor(self.place), adopted, None))

    def do_remarks(self) -> None:
        lines: list[Line] = [
            [(f"{self.stamp.format(each.turn)} {each.kind}: ", "faint"), (each.text, "")]
            for each in reversed(self._record.remarks())
        ]
        self.stage.open(Reader("The umpire's log, newest first", lines, 3))
