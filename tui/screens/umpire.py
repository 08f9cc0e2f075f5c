"""What an umpire can do at any shared table, be it a battle's or a campaign's."""

from abc import ABC, abstractmethod
from functools import partial

from tigertally.core.base.errors import BadInput
from tigertally.core.rules.book import Rules
from tigertally.core.seat import wire
from tigertally.core.seat.afar import FarAnnals, FarRulebook
from tigertally.core.seat.place import Place

from ..render.sheet import Line
from ..render.words import upper
from .dialogues import Prompt, Reader, confirm
from .page import Page
from .rules import RuleScreen
from .sitting import Sitting


class Umpire(Page, ABC):
    place: Place
    sitting: Sitting
    rule_screen: type[RuleScreen]
    stamp: str  # dates a line of the log

    @abstractmethod
    def say(self, text: str, ink: str = "warn") -> None: ...

    @property
    @abstractmethod
    def _record(self) -> FarAnnals: ...

    @abstractmethod
    def _live_rules(self) -> Rules: ...

    def logged(self, said: bytes) -> None:
        self.sitting.catch_up()
        self.say(f"logged: {said.decode()}.", "good")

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

        self.stage.open(self.rule_screen(FarRulebook(self.place), adopted, None))

    def do_remarks(self) -> None:
        lines: list[Line] = [
            [(f"{self.stamp.format(each.turn)} {each.kind}: ", "faint"), (each.text, "")]
            for each in reversed(self._record.remarks())
        ]
        self.stage.open(Reader("The umpire's log, newest first", lines, 3))
