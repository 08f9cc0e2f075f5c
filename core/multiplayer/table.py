"""A shared table: sealed commits, running until news, the clock, and who is told what.

It does no input or output, and one thread at a time may use it.
"""

import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import assert_never

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..base.errors import BadInput, unknown
from ..base.messages import Message, message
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
    notices: list[Message] = field(default_factory=list)  # to follow the sight that they explain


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
        self._clients: list[Client] = []
        self._views: dict[str, bytes] = {}
        self._spectators_sight = self._sight(WATCH)
        self._entries = self._saved_entries()
        self._clock, self._stopped = TurnClock(seating.clock, now), False
        self._by_computer: set[str] = set()
        # When each empty seat was left. Nobody is late for a game that has not begun.
        self._left = dict.fromkeys(self.players, now()) if game.now else {}

    @property
    def seats(self) -> list[str]:
        return [*self.players, UMPIRE, WATCH]

    def _saved_entries(self) -> dict[str, SeatOrders]:
        decode, save = msgspec.msgpack.Decoder(SeatOrders).decode, self.game.save
        return {seat: save.draft(f"seat {seat}", decode) or SeatOrders() for seat in self.players}

    def _keep(self, seat: str, entry: SeatOrders) -> None:
        if entry != self._entries[seat]:
            save = self.game.save
            save.keep_draft(save.head(), f"seat {seat}", msgspec.msgpack.encode(entry))
            self._entries[seat] = entry

    # Coming and going.

    def sit(self, seat: str, send: Callable[[wire.Told], None]) -> Client:
        if seat not in self.seats:
            raise BadInput(unknown("seat", seat, self.seats))
        if seat in self.players and self._running(seat):
            self._entries[seat] = SeatOrders()
        self._clients.append(client := Client(seat, send))
        self._left.pop(seat, None)
        self._by_computer.discard(seat)
        send(wire.Welcome(self.game.kind, seat))
        self.tick()
        return client

    def leave(self, client: Client) -> None:
        self._clients.remove(client)
        if client.seat in self.players and not self._here(client.seat):
            self._left[client.seat] = self._now()
        self.tick()

    def _here(self, seat: str) -> bool:
        return any(client.seat == seat for client in self._clients)

    # Requests.

    def hear(self, client: Client, request: wire.Request) -> wire.Answer:
        try:
            answer = wire.Answer(data=self._answer(client, request))
        except Exception as error:
            answer = wire.Answer(self._safe_message(error))
        self.tick()
        return answer

    def _safe_message(self, error: Exception) -> Message:
        """A fault's own words may hold a path on the host, or anything of the true state."""
        if not isinstance(error, BadInput):
            self._report(traceback.format_exc())
            return message("table.host_fault")
        if error.joined.mentions(str(self.game.save.path)):
            self._report(str(error))
            return message("table.host_save")
        return error.joined

    def _answer(self, client: Client, request: wire.Request) -> bytes:
        if isinstance(request, wire.Draft | wire.Commit | wire.TakeBack):
            if client.seat not in self.players:
                raise BadInput(message("table.gives_no_orders"))
            self._take(client, request)
            return b""
        if client.seat != UMPIRE:
            raise BadInput(message("table.umpire_only"))
        match request:
            case wire.Act():
                return self._umpire_acts(request.act)
            case wire.Hurry():
                self._insist_on(request.now)
                self._seal_the_rest()
                self._play()
            case wire.StandIn():
                if request.seat not in self.players:
                    raise BadInput(unknown("seat", request.seat, self.players))
                (self._by_computer.add if request.holds else self._by_computer.discard)(
                    request.seat
                )
                if request.seat in self._left:
                    self._left[request.seat] = self._now()
                code = "table.to_computer" if request.holds else "table.to_player"
                save = self.game.save
                save.remark(save.head(), "umpire", message(code, seat=request.seat))
            case wire.StopClock():
                self._stopped = request.stopped
            case _:
                assert_never(request)
        return b""

    def _insist_on(self, now: int) -> None:
        if self.game.over:
            raise BadInput(message("table.over"))
        if now != self.game.now:
            raise BadInput(message("table.stale"))

    def _take(self, client: Client, request: wire.Draft | wire.Commit | wire.TakeBack) -> None:
        seat, entry = client.seat, self._entries[client.seat]
        if isinstance(request, wire.TakeBack):
            self._keep(seat, SeatOrders(entry.orders))
            return
        if entry.sealed:
            raise BadInput(message("table.sealed"))
        self._insist_on(request.now)
        self.game.check(seat, request.orders)
        span = request.span if isinstance(request, wire.Commit) else None
        # Quiet runs all end together, or the odd one out would show that it had been broken.
        turns = max(each.turns for each in self._entries.values())
        self._keep(seat, SeatOrders(request.orders, span, request.now, turns * (span == "news")))
        self._by_computer.discard(seat)
        client.sight = client.sight and replace(client.sight, orders=request.orders)
        # Once his run has begun he is told nothing, so he must hear now that it is sealed.
        for each in self._clients if span == "news" else ():
            if each.seat == seat:
                self._tell(each)

    def _umpire_acts(self, act: bytes) -> bytes:
        result = self.game.umpire(act)
        if result.changed or result.announcement:
            self._views.clear()
        if result.announcement:
            self._entries = self._saved_entries()
            self._unseal(result.announcement)
        for seat, entry in list(self._entries.items()):
            if entry.sealed and (why := self._refusal(seat)):
                self._keep(seat, SeatOrders(entry.orders))
                self._announce(message("table.handed_back", why=why), seat)
        return result.reply

    def _refusal(self, seat: str) -> Message | None:
        """Orders that were good when written may not be after an umpire's act."""
        try:
            self.game.check(seat, self._entries[seat].orders)
        except BadInput as error:
            return error.joined
        return None

    def _unseal(self, why: Message) -> None:
        self._clock.reset()
        self._announce(why)
        for seat, entry in list(self._entries.items()):
            try:
                self._keep(seat, SeatOrders(entry.orders))
            except BadInput:
                self._entries[seat] = SeatOrders(entry.orders)

    def _announce(self, text: Message, seat: str | None = None) -> None:
        for client in self._clients:
            if seat in (None, client.seat):
                client.notices.append(text)

    # Playing.

    def tick(self) -> None:
        """Does whatever has fallen due, and tells everyone what has changed for him."""
        grace = self.seating.stand_in
        self._by_computer |= {
            s for s, at in self._left.items() if grace and self._now() >= at + grace
        }
        if self._clock.expired:
            self._seal_the_rest()
        while not self.game.over and self._all_in():
            self._play()
        here = [seat for seat in self.players if self._here(seat)]
        begun = {*here, *self._left, *self._by_computer} >= {*self.players}
        self._clock.run(bool(here) and begun and not self._stopped and not self.game.over)
        if not any(map(self._running, self.players)):
            self._spectators_sight = self._sight(WATCH)
        for client in self._clients:
            try:
                self._tell(client)
            except Exception as error:
                client.send(wire.Farewell(self._safe_message(error)))

    def next_tick(self) -> float | None:
        """Seconds until something falls due by itself."""
        grace = self.seating.stand_in
        times = [
            at + grace for seat, at in self._left.items() if grace and seat not in self._by_computer
        ]
        times += [] if self._clock.deadline is None else [self._clock.deadline]
        return max(0.0, min(times) - self._now()) if times else None

    def _ready(self, seat: str) -> bool:
        if self._entries[seat].sealed or seat in self._by_computer:
            return True
        # All in the room see whose turn it is at one screen, so a fallen officer keeps his.
        return not (self.game.acts(seat) or (self._one_screen and self.game.hides_absence(seat)))

    def _asked(self) -> bool:
        """The computer never plays on by itself: some person must have asked for the turn."""
        return any(entry.sealed for entry in self._entries.values())

    def _all_in(self) -> bool:
        return self._asked() and all(map(self._ready, self.players))

    def _seal_the_rest(self) -> None:
        self._clock.reset()
        for seat, entry in self._entries.items():
            if not self._ready(seat):
                self._entries[seat] = SeatOrders(entry.orders, "turn", self.game.now)
                self._announce(message("table.time_up"), seat)

    def _play(self) -> None:
        game, entries = self.game, self._entries
        # The computer holds a seat only once its player's own drafts have been used.
        orders = {
            seat: entry.orders for seat, entry in entries.items() if entry.sealed or entry.orders
        }
        orders |= {seat: b"" for seat in orders if self._refusal(seat)}
        try:
            game.play(orders, any(entry.sealed == "round" for entry in entries.values()))
        except Exception as error:
            self._unseal(message("table.not_played", why=self._safe_message(error)))
            return
        self._views.clear()
        self._entries = {seat: self._after(seat, entry) for seat, entry in entries.items()}
        if not game.mid_turn:
            self._clock.reset()

    def _after(self, seat: str, entry: SeatOrders) -> SeatOrders:
        """A commit stands until its own span is out, whoever else has stopped."""
        game = self.game
        if game.over or entry.sealed in (None, "round"):
            return SeatOrders()
        if game.mid_turn:
            return replace(entry, orders=b"")
        quiet = entry.turns + 1 < game.quiet_turns and not game.has_news(seat, entry.since)
        if entry.sealed == "news" and quiet:
            return replace(entry, orders=b"", turns=entry.turns + 1)
        return SeatOrders()

    # Telling.

    def _running(self, seat: str) -> bool:
        entry = self._entries[seat]
        return bool(entry.sealed) and entry.since != self.game.now

    def _sight(self, seat: str, orders: bytes = b"") -> wire.Sight:
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return wire.Sight(self.game.now, self._views[seat], orders)

    def _tell(self, client: Client) -> None:
        """A run that stops for one side's news must not be seen to stop by any other, so a
        running seat is told nothing, and spectators wait for the last of them."""
        seat, entry = client.seat, self._entries.get(client.seat, SeatOrders())
        told, client.sealed = client.sealed, entry.sealed
        if seat in self.players and self._running(seat):
            # Sealed and played in one tick, he would not know that there is anything to take back.
            if told != entry.sealed:
                client.company = None
                client.send(wire.Company(entry.sealed))
            return
        blind, sight = entry.sealed == "news", self._spectators_sight
        if seat == WATCH:
            blind = any(map(self._running, self.players))
        else:
            sight = self._sight(seat, entry.orders)
        if sight != client.sight:
            client.sight = sight
            client.send(sight)
        while client.notices:
            client.send(wire.Notice(client.notices.pop(0)))
        company, clock = wire.Company(entry.sealed), self._clock
        if not blind:
            players = tuple(self._as_seen_by(seat, each) for each in self.players)
            company = wire.Company(entry.sealed, players, None, clock.deadline is not None)
        timed = not blind and clock.seconds and not self.game.over
        if (known := (company, timed and (clock.deadline, sight.now))) != client.company:
            client.company = known
            client.send(replace(company, seconds=clock.left()) if timed else company)

    def _as_seen_by(self, viewer: str, seat: str) -> wire.Presence:
        """Nobody waits for a fallen officer, so to show who is ready would show who fell."""
        presence = self.presence(seat, viewer == UMPIRE)
        if viewer in (seat, UMPIRE) or not self.game.is_officer(seat) or seat in self._by_computer:
            return presence
        chiefs = [each for each in self.players if not self.game.is_officer(each)]
        holds_up = presence.state == "away" and self._asked() and all(map(self._ready, chiefs))
        return presence if holds_up else replace(presence, state="private")

    def presence(self, seat: str, with_orders: bool = False) -> wire.Presence:
        title, orders = self.players[seat], self._entries[seat].orders * with_orders
        if seat in self._by_computer:
            return wire.Presence(seat, title, "computer", orders)
        if self._ready(seat):
            return wire.Presence(seat, title, "ready", orders)
        return wire.Presence(seat, title, "thinking" if self._here(seat) else "away", orders)
