"""What an umpire can do at any shared table, be it a battle's or a campaign's."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tigertally.core.base.dice import FACES
from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import Message
from tigertally.core.rules.ruleset import Rules
from tigertally.core.seat import wire
from tigertally.core.seat.codec import unpack
from tigertally.core.seat.remote import RemoteRulesEditor, ask_umpire
from tigertally.core.seat.umpire_actions import UmpireAction

from ..toolkit.dialogues import Reader, confirm
from ..toolkit.form import Form, FormField, Option
from ..toolkit.page import Page, Part
from ..toolkit.sheet import Line
from ..toolkit.text import tr
from .rules_page import RulesPage
from .saved_game import SavedGame, remark_line
from .saying import Say, as_sentence
from .table_status import TableStatus


class UmpireControls(Part):
    def __init__(
        self,
        page: Page,
        say: Say,
        table: TableStatus,
        *,
        saved: Callable[[], SavedGame],
        rules: Callable[[], Rules],
        replay: Callable[[Callable[[], None]], Page],
    ) -> None:
        """`replay` is given what to call after a rewind."""
        self._page, self._say, self._table, self._connection = page, say, table, table.connection
        self._saved, self._rules, self._replay = saved, rules, replay

    def guide(self) -> list[str]:
        return [
            tr(
                "You see everything, and the table does not wait for you. Whatever you change is "
                "logged in the save. Players are told of a rewind or a change of rules; of "
                "anything else they learn only what they can see."
            )
        ]

    def impose(self, action: UmpireAction) -> str | None:
        """Returns why not, if it is refused."""
        try:
            logged = unpack(ask_umpire(self._connection, action), Message)
        except BadInput as error:
            return as_sentence(error)
        self._table.catch_up()
        self._say(tr("Logged: {action}.", action=logged), "good")
        return None

    def offer_dice(
        self, name: str, tests: Sequence[Option], action: Callable[[Any, int, int], UmpireAction]
    ) -> None:
        def force(got: dict[str, Any]) -> str | None:
            return self.impose(action(got["for"], got["luck"], got["bad_luck"]))

        text = tr("A test is the luck die, less the bad-luck die, plus its modifiers.")
        faces = [Option(str(face), face, text) for face in range(1, FACES + 1)]
        fields = [
            FormField("for", tr("For"), tests),
            FormField.at("luck", tr("Luck"), faces, FACES),
            FormField("bad_luck", tr("Bad luck"), faces),
        ]
        self._page.stage.open(Form(tr("Force the dice of {name}", name=name), fields, force))

    def offer_hurry(self, question: str) -> None:
        hurry = partial(self._table.ask, wire.Hurry(self._connection.sight.now))
        self._page.stage.open(confirm(question, tr("Yes, with what is drafted"), hurry))

    def do_stop_clock(self) -> None:
        company = self._connection.company
        if company.seconds is None:
            self._say(tr("This table has no turn clock."), "warn")
        else:
            self._table.ask(wire.StopClock(company.ticking))

    def do_rules(self) -> None:
        def adopted() -> Rules:
            self._table.catch_up()
            return self._rules()

        rulebook = RemoteRulesEditor(self._connection)
        self._page.stage.open(RulesPage(rulebook, self._saved().rule_sheet, adopted, None))

    def do_replay(self) -> None:
        self._page.stage.open(self._replay(self._table.catch_up))

    def do_debrief(self) -> None:
        self._saved().open_debrief(self._page.stage)

    def do_note(self) -> None:
        saved = self._saved()
        saved.ask_for_note(self._page, self._say, saved.record.head())

    def do_remarks(self) -> None:
        saved = self._saved()
        lines: list[Line] = [
            [(f"{saved.unit.stamp(n=each.turn)} ", "faint"), *remark_line(each)]
            for each in reversed(saved.record.remarks())
        ]
        self._page.stage.open(Reader(tr("The umpire's log, newest first"), lines, 3))
