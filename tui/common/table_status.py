"""What any page at a shared table needs, whatever the game: the company, the clock and the news."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from tigertally.core.seat import wire
from tigertally.core.seat.connection import TableConnection

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.page import Page, Part
from ..toolkit.sheet import Line, table
from ..toolkit.text import Phrase, tr
from .saying import Say, as_sentence


class _State(NamedTuple):
    label: Phrase
    of_seat: Phrase
    ink: str


_STATES = {
    "ready": _State(Phrase("ready"), Phrase("{seat} is ready"), "good"),
    "thinking": _State(Phrase("thinking"), Phrase("{seat} is thinking"), ""),
    "away": _State(Phrase("away"), Phrase("{seat} is away"), "warn"),
    "computer": _State(Phrase("the computer's"), Phrase("{seat} is the computer's"), "faint"),
    "private": _State(Phrase("not shown"), Phrase("{seat} is not shown"), "faint"),
}
_FINISHED = _State(Phrase("finished"), Phrase("{seat} has finished"), "faint")


class TableStatus(Part):
    def __init__(
        self,
        page: Page,
        say: Say,
        connection: TableConnection,
        see: Callable[[], None],
        over: Callable[[], bool],
    ) -> None:
        """`see` is called whenever the connection has a new sight, and `say` with any notice."""
        self.page, self.say, self.connection, self._see = page, say, connection, see
        self._sight, self._counting, self._over = connection.sight, False, over

    def opened(self) -> None:
        """On a shared screen a page catches up only when it is opened, or has asked something."""
        if not self.connection.shared_screen:
            self.connection.on_news = partial(self.page.stage.after, 0, self.catch_up)
        self.catch_up()

    def catch_up(self) -> None:
        connection, stage = self.connection, self.page.stage
        if connection.farewell:
            stage.quit()
        if connection.sight is not self._sight:
            self._sight = connection.sight
            self._see()
        while connection.notices:
            self.say(as_sentence(connection.notices.popleft()), "warn")
        left = connection.seconds_left()
        if left and connection.company.ticking and not self._counting:
            self._counting = True
            stage.after(left % 1 or 1, self._count)

    def _count(self) -> None:
        self._counting = False
        self.catch_up()

    def ask(self, request: wire.Request) -> None:
        self.connection.ask(request)
        self.catch_up()

    def others(self) -> list[wire.Presence]:
        players = self.connection.company.players
        return [each for each in players if each.seat != self.connection.seat]

    @property
    def left_behind(self) -> bool:
        """Spectators are told nothing while any seat's turns are running."""
        return self.connection.seat == wire.WATCH and not self.connection.company.players

    def state_of(self, each: wire.Presence) -> _State:
        """Nobody thinks or waits once the game is over."""
        present = each.state in ("thinking", "ready")
        return _FINISHED if present and self._over() else _STATES[each.state]

    def state_line(self, each: wire.Presence, name: str = "") -> Line:
        state = self.state_of(each)
        return [(state.of_seat(seat=name or seat_name(each)), state.ink)]

    def badge(self) -> str:
        """Who is ready, and the clock."""
        others = [each for each in self.others() if each.state != "private"]
        parts = [tr("play runs on")] if self.left_behind else []
        if len(others) == 1:
            parts = [_STATES[others[0].state].of_seat(seat=others[0].seat)]
        elif others:
            ready = sum(each.state in ("ready", "computer") for each in others)
            parts = [tr("{ready} of {seats} ready", ready=ready, seats=len(others))]
        if (left := self.connection.seconds_left()) is not None:
            time = "{}:{:02}".format(*divmod(ceil(left), 60))
            ticking = self.connection.company.ticking
            parts.append(time if ticking else tr("{time} stopped", time=time))
        return "  ".join(parts)

    def do_people(self) -> None:
        self.page.stage.open(SeatList(self))


def seat_name(each: wire.Presence) -> str:
    """A chief's seat is named for his colour, so his own name goes with it."""
    title = str(each.title)
    named = title.lower().replace(" ", "-").startswith(each.seat)
    return title if named else f"{each.seat} ({title})"


class SeatList(Chooser):
    empty = Phrase("While turns run until news, nobody is told who is ready.")
    width = 66

    def __init__(self, status: TableStatus) -> None:
        super().__init__(tr("At the table"))
        self._status, self._umpire = status, status.connection.seat == wire.UMPIRE
        self.footer = "umpire_seats" if self._umpire else "seats"

    def rows(self, width: int) -> Sequence[Row]:
        players = self._status.connection.company.players
        lines: list[Line] = [
            [(each.seat, "key"), (str(each.title), ""), (state.label(), state.ink)]
            for each in players
            for state in [self._status.state_of(each)]
        ]
        return list(map(Row, table(lines), players))

    def choose(self, value: wire.Presence) -> None:
        if self._umpire:
            self._status.ask(wire.StandIn(value.seat, value.state != "computer"))
        else:
            self.do_close()
