"""What any page at a shared table needs, whatever the game: the company, the clock and the news."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from tigertally.core.seat import wire
from tigertally.core.seat.connection import TableConnection

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.keys import KeyAction
from ..toolkit.page import Stage
from ..toolkit.sheet import Line, Sheet, fit, width_of

STATES = {
    "ready": ("is ready", "good"),
    "thinking": ("is thinking", ""),
    "away": ("is away", "warn"),
    "computer": ("is the computer's", "faint"),
    "private": ("is not shown", "faint"),
}


class TableStatus:
    def __init__(
        self, place: TableConnection, see: Callable[[], None], say: Callable[[str, str], None]
    ) -> None:
        """`see` is called whenever the place has a new sight, and `say` with any notice."""
        self.place, self._see, self._say = place, see, say
        self._sight, self._counting = place.sight, False

    @property
    def sections(self) -> tuple[str, ...]:
        return ("sitting", "hotseat") if self.place.shared_screen else ("sitting",)

    def begin(self, stage: Stage) -> None:
        """On a shared screen a page catches up only when it is opened, or has asked something."""
        self._stage = stage
        if not self.place.shared_screen:
            self.place.on_news = partial(stage.after, 0, self.catch_up)
        self.catch_up()

    def catch_up(self) -> None:
        place = self.place
        if place.farewell:
            self._stage.quit()
        if place.sight is not self._sight:
            self._sight = place.sight
            self._see()
        while place.notices:
            self._say(f"{place.notices.popleft()}.", "warn")
        if (left := place.seconds_left()) and place.company.ticking and not self._counting:
            self._counting = True
            self._stage.after(left % 1 or 1, self._count)

    def _count(self) -> None:
        self._counting = False
        self.catch_up()

    def ask(self, request: wire.Request) -> None:
        self.place.ask(request)
        self.catch_up()

    def committed(self) -> None:
        if self.place.shared_screen:
            self.place.on_commit()
        else:
            self.catch_up()

    def _others(self) -> list[wire.Presence]:
        return [each for each in self.place.company.players if each.seat != self.place.seat]

    @property
    def left_behind(self) -> bool:
        """The gallery is told nothing while any seat's turns are running."""
        return self.place.seat == wire.WATCH and not self.place.company.players

    def waiting_line(self, back: str, conceded: bool = False) -> Line:
        """Empty unless his orders are sealed. `back` is the key that unseals them."""
        sealed = self.place.company.sealed
        if sealed == "news":
            return [("Waiting for news. ", "good"), (f"{back} stops waiting.", "faint")]
        slow = [each for each in self._others() if each.state in ("thinking", "away")]
        late = called(slow[0]) if len(slow) == 1 else ", ".join(each.seat for each in slow)
        if not late and (untold := [each for each in self._others() if each.state == "private"]):
            late = called(untold[0]) if len(untold) == 1 else "an officer"
        words = f"Sealed. Waiting for {late or 'the turn'}. "
        if conceded:
            words = f"You concede. It ends the battle once {late or 'everyone'} has committed. "
        return [(words, "good"), (f"{back} takes it back.", "faint")] if sealed else []

    def left_out(self) -> str:
        """What one who is out of the game is to do."""
        if self.place.shared_screen:
            return "Commit as usual, or the others would know."
        return "The others play on without you."

    def badge(self) -> str:
        others = [each for each in self._others() if each.state != "private"]
        words = "play runs on" * self.left_behind
        if len(others) == 1:
            words = f"{others[0].seat} {STATES[others[0].state][0]}"
        elif others:
            ready = sum(each.state in ("ready", "computer") for each in others)
            words = f"{ready} of {len(others)} ready"
        if (left := self.place.seconds_left()) is not None:
            minutes, seconds = divmod(ceil(left), 60)
            words += f"  {minutes}:{seconds:02}" + " stopped" * (not self.place.company.ticking)
        return words.strip()

    def paint_header(self, sheet: Sheet, header: Line, over: bool) -> None:
        """The title comes first in a header, and gives way to the seat's name if room is short."""
        badge = "" if over else self.badge()
        room = sheet.width - width_of(badge) - 2
        dot, facts = f" {sheet.look.glyph['dot']} ", "".join(text for text, _ in header[1:])
        seat, whole = f" {self.place.seat}", f"{dot}{header[0][0].strip()}{facts}"
        facts = whole if width_of(seat + whole) <= room else facts
        while width_of(seat + facts) > room and facts.count(dot) > 2:
            facts = facts.rpartition(dot)[0]
        sheet.line(0, 0, (), sheet.width, "bar")
        sheet.line(0, 0, [(seat, "bar-key"), (facts, "bar")], room, "bar")
        sheet.put(room + 1, 0, badge, "bar-key")
        sheet.spot(room + 1, 0, width_of(badge), self.show_people)

    def show_people(self) -> None:
        self._stage.open(SeatList(self))


def called(each: wire.Presence) -> str:
    """A chief's seat is named for his colour, so his own name goes with it."""
    named = each.title.lower().replace(" ", "-").startswith(each.seat)
    return each.title if named else f"{each.seat} ({each.title})"


def presence_line(each: wire.Presence) -> Line:
    words, ink = STATES[each.state]
    return [(fit(each.seat, 14) + " ", "key"), (fit(each.title, 24) + " ", ""), (words, ink)]


class SeatList(Chooser):
    empty = "While turns run until news, nobody is told who is ready."
    width = 66

    def __init__(self, sitting: TableStatus) -> None:
        super().__init__("At the table")
        self._sitting, self._umpire = sitting, sitting.place.seat == wire.UMPIRE

    def rows(self, width: int) -> Sequence[Row]:
        return [Row(presence_line(each), each) for each in self._sitting.place.company.players]

    def footer_actions(self) -> list[KeyAction]:
        give = KeyAction("choose", ("enter",), "to the computer, or back", "")
        return [give] * self._umpire + [a for a in super().footer_actions() if a.name != "choose"]

    def choose(self, value: wire.Presence) -> None:
        if self._umpire:
            self._sitting.ask(wire.StandIn(value.seat, value.state != "computer"))
        else:
            self.do_close()
