"""A player's side of a shared table: sealing his orders, waiting, and taking them back."""

from collections.abc import Callable

from tigertally.core.base.errors import BadInput
from tigertally.core.seat import wire

from ..toolkit.page import Part
from ..toolkit.sheet import Line
from ..toolkit.text import join_list, tr
from .table_status import TableStatus, seat_name
from .time_unit import TimeUnit


class SeatControls(Part):
    def __init__(
        self, table: TableStatus, unit: TimeUnit, taken_back: Callable[[], None] = lambda: None
    ) -> None:
        self._table, self._unit, self._taken_back = table, unit, taken_back
        self._page, self._connection = table.page, table.connection

    @property
    def sealed(self) -> bool:
        return bool(self._connection.company.sealed)

    def guide(self) -> list[str]:
        sealing = self._unit.sealing(commit=self._page.key_for("commit"))
        rest = tr(
            "Until then {cancel} takes them back. The others learn only that you are ready.",
            cancel=self._page.key_for("cancel"),
        )
        return [f"{sealing} {rest}"]

    def intercept(self, action: str) -> bool:
        if not (self.sealed and action == "cancel"):
            return False
        self._table.ask(wire.TakeBack())
        self._taken_back()
        self._table.say(tr("Taken back. Change what you like, and commit again."), "draft")
        return True

    def seal(self, commit: Callable[[], object]) -> bool:
        """False if the table refused it."""
        try:
            commit()
        except BadInput as error:
            self._table.catch_up()
            self._table.say(tr("Not committed: {error}.", error=error), "bad")
            return False
        if self._connection.shared_screen:
            self._connection.on_commit()
        else:
            self._table.catch_up()
        return True

    def waiting_line(self, conceded: bool = False) -> Line:
        """Empty unless his orders are sealed."""
        if not self.sealed:
            return []
        cancel, late = self._page.key_for("cancel"), self._awaited()
        if self._connection.company.sealed == "news":
            stop = tr("{cancel} stops waiting.", cancel=cancel)
            return [(tr("Waiting for news."), "good"), (f" {stop}", "faint")]
        if conceded and late:
            words = tr("You concede. Waiting for {seats}.", seats=late)
        elif conceded:
            words = tr("You concede. It ends the battle once everyone has committed.")
        else:
            words = tr("Sealed. Waiting for {seats}.", seats=late) if late else self._unit.waiting()
        return [(words, "good"), (" " + tr("{cancel} takes it back.", cancel=cancel), "faint")]

    def _awaited(self) -> str:
        others = self._table.others()
        if slow := [each for each in others if each.state in ("thinking", "away")]:
            return seat_name(slow[0]) if len(slow) == 1 else join_list(each.seat for each in slow)
        if untold := [each for each in others if each.state == "private"]:
            return seat_name(untold[0]) if len(untold) == 1 else tr("an officer")
        return ""

    def out_of_the_game(self, why: str) -> Line:
        advice = tr("The others play on without you.")
        if self._connection.shared_screen:
            advice = tr("Commit as usual, or the others would know.")
        return [(f"{why} {advice}", "bad")]
