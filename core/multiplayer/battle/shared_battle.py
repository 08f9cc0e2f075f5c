"""A battle on a shared table."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from ...base.errors import BadInput
from ...base.ids import SIDES, UnitId
from ...base.messages import Message, message
from ...base.records import replace
from ...battle.game.observers import spectator_staff
from ...battle.mind.refusals import refusal
from ...battle.mind.staff import BattleStaff
from ...battle.protocol.events import AnyEvent
from ...battle.protocol.orders import Command, Instruction
from ...battle.view.bots import AiBot
from ...battle.view.codec import pack_view, unpack_orders
from ...battle.view.view import View
from ...match.battle.match import BattleMatch, outcome_of
from ...match.battle.session import has_news
from ...saves.save_file import SaveFile
from ...seat.codec import pack
from ...seat.wire import UMPIRE, WATCH
from ..shared_game import UmpireResult
from .umpire import BattleUmpire

MOST_ORDERS = 400  # in one commit, counting each unit addressed


def seats_of(match: BattleMatch) -> dict[str, UnitId]:
    """The sides, and then subordinates by name, or where that will not do as red-1 and so on."""
    game = match.game
    seats: dict[str, UnitId] = {side: game.world.sides[side].chief for side in SIDES}
    officers = [staff for staff in game.state.staffs.values() if not staff.chief]
    names = [login(staff.briefing.army[staff.knows.me].name) for staff in officers]
    for nth, (name, staff) in enumerate(zip(names, officers, strict=True), 1):
        side = staff.knows.side
        if not name or names.count(name) > 1 or name.split("-")[0] in (*SIDES, UMPIRE, WATCH):
            name = f"{side}-{sum(each.knows.side == side for each in officers[:nth])}"
        seats[name] = staff.knows.me
    return seats


def login(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower()))[:24]


def check_orders(view: View, orders: bytes) -> None:
    given = unpack_orders(orders)
    if sum(len(each.to) if isinstance(each, Command) else 1 for each in given) > MOST_ORDERS:
        raise BadInput(message("table.too_many_in_turn", most=MOST_ORDERS))
    for instruction in given:
        if why := refusal(view.rules, view.staff, instruction):
            raise BadInput(why)


def frame_of(staff: BattleStaff) -> bytes:
    """It needs the map and the ladder, and no reports, log or mail."""
    return pack(replace(staff, statuses={}, ledger=[], log=[], mail=[]))


class SharedBattle:
    kind = "battle"

    def __init__(self, path: Path) -> None:
        self.match = match = BattleMatch.resume(path)
        assert match.save is not None
        self.save: SaveFile = match.save
        self._officers, self._umpire = seats_of(match), BattleUmpire(match)
        self._people: tuple[str, ...] = ()
        self._frames: dict[str, list[bytes]] = {}

    def seats(self) -> dict[str, Message]:
        return {seat: self._view(seat).office for seat in self._officers}

    def seat_people(self, players: tuple[str, ...]) -> None:
        self._people = players
        self.match.bots = {side: self.match.bots.get(side, AiBot()) for side in SIDES}

    @property
    def now(self) -> int:
        return self.match.game.world.round

    @property
    def over(self) -> bool:
        return self.match.over

    @property
    def mid_turn(self) -> bool:
        return not self.match.game.between_turns

    @property
    def quiet_turns(self) -> int:
        return self.match.quiet_turns

    def acts(self, seat: str) -> bool:
        return seat in SIDES or self._officers[seat] in self.match.game.world.units

    def is_officer(self, seat: str) -> bool:
        return seat not in SIDES

    def hides_absence(self, seat: str) -> bool:
        return self.is_officer(seat)

    def _view(self, seat: str) -> View:
        game = self.match.game
        return View(game.rules, game.state.staffs[self._officers[seat]], outcome_of(game.world))

    def view(self, seat: str) -> bytes:
        game, scenario = self.match.game, self.match.scenario
        if seat == WATCH:
            mapped = all(scenario.army(side).knows_ground for side in SIDES)
            staff = spectator_staff(game.state, scenario.texts[1], mapped)
            return pack_view(View(game.rules, staff, outcome_of(game.world), True))
        view = self._umpire.view() if seat == UMPIRE else self._view(seat)
        people = {self._officers[each]: each for each in self._people}
        seats = {id: name for id, name in people.items() if id in view.briefing.army}
        return pack_view(view, self._frames.get(seat), seats)

    def check(self, seat: str, orders: bytes) -> None:
        check_orders(self._view(seat), orders)

    def play(self, orders: Mapping[str, bytes], brief: bool) -> None:
        game = self.match.game
        for seat, id in self._officers.items():
            game.state.staffs[id].by_person = seat in self._people and seat not in SIDES
        frames = {seat: list(self._frames.get(seat, ())) * self.mid_turn for seat in self._people}

        def record(_: list[AnyEvent]) -> None:
            for seat in frames if self.mid_turn else ():
                frames[seat].append(frame_of(self._view(seat).staff))

        given: dict[str, list[Instruction]] = {s: unpack_orders(d) for s, d in orders.items()}
        chiefs = {side: given.pop(side) for side in SIDES if side in given}
        officers = {self._officers[seat]: given[seat] for seat in given if self.acts(seat)}
        self.match.commit(chiefs, brief, record, officers)
        self._frames = frames

    def has_news(self, seat: str, since: int) -> bool:
        return has_news(self._view(seat), since)

    def umpire(self, act: bytes) -> UmpireResult:
        result = self._umpire.do(act)
        if result.announcement:
            self._frames = {}
        return result
