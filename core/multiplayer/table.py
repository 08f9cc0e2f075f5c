"""A shared table: sealed commits, running until news, the clock, and who is told what.

It does no input or output, and one thread at a time may use it.
"""

import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..base.errors import BadInput, unknown
from ..seat import wire
from ..seat.wire import UMPIRE, WATCH, Span
from .clock import TurnClock
from .shared_game import Seating, SharedGame


class SeatOrders(Struct, frozen=True):
    """A seat's orders for the coming turn."""

    orders: bytes = b""
    sealed: Span | None = None
    since: int = 0  # the game's time when it was sealed
    turns: int = 0  # of the quiet run that it is part of


@dataclass(eq=False)
class Client:
    """One connection, and what it was last sent: nothing goes out that tells it nothing new."""

    seat: str
    send: Callable[[wire.Told], None]
    sight: wire.Sight | None = None
    company: object = None
    sealed: Span | None = None
    notices: list[str] = field(default_factory=list)  # to follow the sight that they explain


class Table:
    def __init__(
        self,
        game: SharedGame,
        seating: Seating,
        report: Callable[[str], None] = lambda _: None,
        now: Callable[[], float] = time.monotonic,
        one_screen: bool = False,
    ) -> None:
        """`report` is for the host's owner, who alone is told the cause of a fault."""
        self.game, self.seating, self._report, self._now = game, seating, report, now
        self._one_screen = one_screen
        titles = game.seats()
        for seat in seating.players:
            if seat not in titles:
                raise BadInput(unknown("seat", seat, titles))
        self.players = {seat: titles[seat] for seat in titles if seat in seating.players}
        game.seat_people(tuple(self.players))
        self._guests: list[Client] = []
        self._views: dict[str, bytes] = {}
        self._gallery = self._sight(WATCH)
        self._slips = self._saved_slips()
        self._clock, self._stopped = TurnClock(seating.clock, now), False
        self._held: set[str] = set()
        # When each empty seat was left. Nobody is late for a game that has not begun.
        self._left = dict.fromkeys(self.players, now()) if game.now else {}

    @property
    def seats(self) -> list[str]:
        return [*self.players, UMPIRE, WATCH]

    def _saved_slips(self) -> dict[str, SeatOrders]:
        decode, save = msgspec.msgpack.Decoder(SeatOrders).decode, self.game.save
        return {seat: save.draft(f"seat {seat}", decode) or SeatOrders() for seat in self.players}

    def _keep(self, seat: str, slip: SeatOrders) -> None:
        if slip != self._slips[seat]:
            save = self.game.save
            save.keep_draft(save.head(), f"seat {seat}", msgspec.msgpack.encode(slip))
            self._slips[seat] = slip

    # Coming and going.

    def sit(self, seat: str, send: Callable[[wire.Told], None]) -> Client:
        if seat not in self.seats:
            raise BadInput(unknown("seat", seat, self.seats))
        if seat in self.players and self._running(seat):
            self._slips[seat] = SeatOrders()
        self._guests.append(guest := Client(seat, send))
        self._left.pop(seat, None)
        self._held.discard(seat)
        send(wire.Welcome(self.game.kind, seat))
        self.tick()
        return guest

    def leave(self, guest: Client) -> None:
        self._guests.remove(guest)
        if guest.seat in self.players and not self._here(guest.seat):
            self._left[guest.seat] = self._now()
        self.tick()

    def _here(self, seat: str) -> bool:
        return any(guest.seat == seat for guest in self._guests)

    # Requests.

    def hear(self, guest: Client, request: wire.Request) -> wire.Answer:
        try:
            answer = wire.Answer(data=self._grant(guest, request))
        except Exception as error:
            answer = wire.Answer(self._in_safe_words(error))
        self.tick()
        return answer

    def _in_safe_words(self, error: Exception) -> str:
        """A fault's own words may hold a path on the host, or anything of the true state."""
        if not isinstance(error, BadInput):
            self._report(traceback.format_exc())
            return "the host has met a fault; its owner has the details"
        if str(self.game.save.path) in str(error):
            self._report(str(error))
            return "the host cannot use its save; its owner has the details"
        return str(error)

    def _grant(self, guest: Client, request: wire.Request) -> bytes:
        if isinstance(request, wire.Draft | wire.Commit | wire.TakeBack):
            if guest.seat not in self.players:
                raise BadInput("this seat gives no orders")
            self._take(guest, request)
            return b""
        if guest.seat != UMPIRE:
            raise BadInput("only the umpire may do that")
        match request:
            case wire.Act():
                return self._rule(request.act)
            case wire.Hurry():
                self._insist_on(request.now)
                self._seal_the_rest()
                self._play()
            case wire.StandIn():
                if request.seat not in self.players:
                    raise BadInput(unknown("seat", request.seat, self.players))
                (self._held.add if request.holds else self._held.discard)(request.seat)
                if request.seat in self._left:
                    self._left[request.seat] = self._now()
                who = "the computer" if request.holds else "its player"
                self._log(f"the seat {request.seat} was given to {who}")
            case wire.StopClock():
                self._stopped = request.stopped
        return b""

    def _log(self, text: str) -> None:
        self.game.save.remark(self.game.save.head(), "umpire", text)

    def _insist_on(self, now: int) -> None:
        if self.game.over:
            raise BadInput("the game is over")
        if now != self.game.now:
            raise BadInput("that was meant for another turn")

    def _take(self, guest: Client, request: wire.Draft | wire.Commit | wire.TakeBack) -> None:
        seat, slip = guest.seat, self._slips[guest.seat]
        if isinstance(request, wire.TakeBack):
            self._keep(seat, SeatOrders(slip.orders))
            return
        if slip.sealed:
            raise BadInput("your orders are sealed; take them back first")
        self._insist_on(request.now)
        self.game.check(seat, request.orders)
        span = request.span if isinstance(request, wire.Commit) else None
        # Quiet runs all end together, or the odd one out would show that it had been broken.
        turns = max(each.turns for each in self._slips.values())
        self._keep(seat, SeatOrders(request.orders, span, request.now, turns * (span == "news")))
        self._held.discard(seat)
        guest.sight = guest.sight and replace(guest.sight, orders=request.orders)
        # Once his run has begun he is told nothing, so he must hear now that it is sealed.
        for each in self._guests if span == "news" else ():
            if each.seat == seat:
                self._tell(each)

    def _rule(self, act: bytes) -> bytes:
        ruling = self.game.umpire(act)
        if ruling.changed or ruling.announcement:
            self._views.clear()
        if ruling.announcement:
            self._slips = self._saved_slips()
            self._unseal(ruling.announcement)
        for seat, slip in list(self._slips.items()):
            if slip.sealed and (why := self._void(seat)):
                self._keep(seat, SeatOrders(slip.orders))
                self._announce(f"your orders are handed back: {why}", seat)
        return ruling.reply

    def _void(self, seat: str) -> str | None:
        """Orders that were good when written may not be after an umpire's act."""
        try:
            self.game.check(seat, self._slips[seat].orders)
        except BadInput as error:
            return str(error)
        return None

    def _unseal(self, why: str) -> None:
        self._clock.reset()
        self._announce(why)
        for seat, slip in list(self._slips.items()):
            try:
                self._keep(seat, SeatOrders(slip.orders))
            except BadInput:
                self._slips[seat] = SeatOrders(slip.orders)

    def _announce(self, text: str, seat: str | None = None) -> None:
        for guest in self._guests:
            if seat in (None, guest.seat):
                guest.notices.append(text)

    # Playing.

    def tick(self) -> None:
        """Does whatever has fallen due, and tells everyone what has changed for him."""
        grace = self.seating.stand_in
        self._held |= {s for s, at in self._left.items() if grace and self._now() >= at + grace}
        if self._clock.expired:
            self._seal_the_rest()
        while not self.game.over and self._all_in():
            self._play()
        here = [seat for seat in self.players if self._here(seat)]
        begun = {*here, *self._left, *self._held} >= {*self.players}
        self._clock.run(bool(here) and begun and not self._stopped and not self.game.over)
        if not any(map(self._running, self.players)):
            self._gallery = self._sight(WATCH)
        for guest in self._guests:
            try:
                self._tell(guest)
            except Exception as error:
                guest.send(wire.Farewell(self._in_safe_words(error)))

    def next_tick(self) -> float | None:
        """Seconds until something falls due by itself."""
        grace = self.seating.stand_in
        times = [at + grace for seat, at in self._left.items() if grace and seat not in self._held]
        times += [] if self._clock.deadline is None else [self._clock.deadline]
        return max(0.0, min(times) - self._now()) if times else None

    def _ready(self, seat: str) -> bool:
        if self._slips[seat].sealed or seat in self._held:
            return True
        # All in the room see whose turn it is at one screen, so a fallen officer keeps his.
        return not (self.game.acts(seat) or (self._one_screen and self.game.hides_absence(seat)))

    def _asked(self) -> bool:
        """The computer never plays on by itself: some person must have asked for the turn."""
        return any(slip.sealed for slip in self._slips.values())

    def _all_in(self) -> bool:
        return self._asked() and all(map(self._ready, self.players))

    def _seal_the_rest(self) -> None:
        self._clock.reset()
        for seat, slip in self._slips.items():
            if not self._ready(seat):
                self._slips[seat] = SeatOrders(slip.orders, "turn", self.game.now)
                self._announce("time is up: your drafts were committed as they stood", seat)

    def _play(self) -> None:
        game, slips = self.game, self._slips
        # The computer holds a seat only once its player's own drafts have been used.
        orders = {seat: slip.orders for seat, slip in slips.items() if slip.sealed or slip.orders}
        orders |= {seat: b"" for seat in orders if self._void(seat)}
        try:
            game.play(orders, any(slip.sealed == "round" for slip in slips.values()))
        except Exception as error:
            self._unseal(f"the turn was not played: {self._in_safe_words(error)}")
            return
        self._views.clear()
        self._slips = {seat: self._after(seat, slip) for seat, slip in slips.items()}
        if not game.mid_turn:
            self._clock.reset()

    def _after(self, seat: str, slip: SeatOrders) -> SeatOrders:
        """A commit stands until its own span is out, whoever else has stopped."""
        game = self.game
        if game.over or slip.sealed in (None, "round"):
            return SeatOrders()
        if game.mid_turn:
            return replace(slip, orders=b"")
        quiet = slip.turns + 1 < game.quiet_turns and not game.has_news(seat, slip.since)
        if slip.sealed == "news" and quiet:
            return replace(slip, orders=b"", turns=slip.turns + 1)
        return SeatOrders()

    # Telling.

    def _running(self, seat: str) -> bool:
        slip = self._slips[seat]
        return bool(slip.sealed) and slip.since != self.game.now

    def _sight(self, seat: str, orders: bytes = b"") -> wire.Sight:
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return wire.Sight(self.game.now, self._views[seat], orders)

    def _tell(self, guest: Client) -> None:
        """A run that stops for one side's news must not be seen to stop by any other, so a
        running seat is told nothing, and the gallery waits for the last of them."""
        seat, slip = guest.seat, self._slips.get(guest.seat, SeatOrders())
        told, guest.sealed = guest.sealed, slip.sealed
        if seat in self.players and self._running(seat):
            # Sealed and played in one tick, he would not know that there is anything to take back.
            if told != slip.sealed:
                guest.company = None
                guest.send(wire.Company(slip.sealed))
            return
        blind, sight = slip.sealed == "news", self._gallery
        if seat == WATCH:
            blind = any(map(self._running, self.players))
        else:
            sight = self._sight(seat, slip.orders)
        if sight != guest.sight:
            guest.sight = sight
            guest.send(sight)
        while guest.notices:
            guest.send(wire.Notice(guest.notices.pop(0)))
        company, clock = wire.Company(slip.sealed), self._clock
        if not blind:
            players = tuple(self._as_seen_by(seat, each) for each in self.players)
            company = wire.Company(slip.sealed, players, None, clock.deadline is not None)
        timed = not blind and clock.seconds and not self.game.over
        if (known := (company, timed and (clock.deadline, sight.now))) != guest.company:
            guest.company = known
            guest.send(replace(company, seconds=clock.left()) if timed else company)

    def _as_seen_by(self, viewer: str, seat: str) -> wire.Presence:
        """Nobody waits for a fallen officer, so to show who is ready would show who fell."""
        presence = self.presence(seat, viewer == UMPIRE)
        if viewer in (seat, UMPIRE) or not self.game.is_officer(seat) or seat in self._held:
            return presence
        chiefs = [each for each in self.players if not self.game.is_officer(each)]
        holds_up = presence.state == "away" and self._asked() and all(map(self._ready, chiefs))
        return presence if holds_up else replace(presence, state="private")

    def presence(self, seat: str, with_orders: bool = False) -> wire.Presence:
        title, orders = self.players[seat], self._slips[seat].orders * with_orders
        if seat in self._held:
            return wire.Presence(seat, title, "computer", orders)
        if self._ready(seat):
            return wire.Presence(seat, title, "ready", orders)
        return wire.Presence(seat, title, "thinking" if self._here(seat) else "away", orders)
