"""A campaign on a shared table. A day stops for a battle that a person leads, and others wait."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from ...base.errors import BadInput
from ...base.messages import Message, from_data, message, verbatim
from ...battle.view import codec as field
from ...battle.view import view as field_view
from ...campaign.formulas.forces import ArmyId
from ...campaign.game import news
from ...campaign.game.career_field import FieldPost
from ...campaign.game.observers import common_knowledge, gallery
from ...campaign.protocol.orders import Instruction, Tell
from ...campaign.view.bots import AiLord
from ...campaign.view.codec import LEAVE, SeatExtras, pack_view, unpack_orders
from ...campaign.view.view import CampaignView
from ...match.campaign.match import (
    CampaignMatch,
    chief_post,
    field_view_of,
    is_out,
    officers_view,
    view_of,
)
from ...saves.save_file import SaveFile
from ...seat.wire import UMPIRE, WATCH
from ..battle.shared_battle import MOST_ORDERS, check_orders, frame_of
from ..shared_game import UmpireResult
from .seats import OFFICERS, OfficerSeat, opening_officers, with_the_rest
from .umpire import CampaignUmpire

_DAY = 100_000  # of the table's time; what is left over counts the rounds of an open battle


class SharedCampaign:
    kind = "campaign"

    def __init__(self, path: Path) -> None:
        self.match = match = CampaignMatch.resume(path)
        assert match.save is not None
        self.save: SaveFile = match.save
        opening = match.save.game(match.save.steps()[0], match.loaded.land)
        if {UMPIRE, WATCH} & opening.world.powers.keys():
            raise BadInput(message("table.reserved_side", path=path, names=[UMPIRE, WATCH]))
        self._known = common_knowledge(opening)
        self._officers = opening_officers(match.loaded, opening)
        later = self.save.fact(OFFICERS, dict[str, OfficerSeat]) or {}
        if not {him.side for him in later.values()} <= opening.world.powers.keys():
            raise BadInput(message("save.unknown_officer", path=path))
        self._openers, self._later = set(self._officers), later
        self._officers = with_the_rest(self._officers | later, match.game)
        self._umpire, self._bots = CampaignUmpire(match), dict(match.bots)
        self._people: tuple[str, ...] = ()
        self._left: set[str] = set()  # seats that have handed the open battle to the computer
        self._frames: dict[str, list[bytes]] = {}

    def seats(self) -> dict[str, Message]:
        sides = self.match.loaded.scenario.sides
        names = {side: from_data(entry.name) for side, entry in sides.items()}
        for side, career in self.match.game.world.careers.items():
            names[side] = verbatim(career.names.name)
        return names | {
            seat: message("table.officer", name=him.name, side=names[him.side])
            for seat, him in self._officers.items()
        }

    def seat_people(self, players: tuple[str, ...]) -> None:
        """A latecomer is written down, or his seat would die with him."""
        self._people = players
        later = {s: o for s, o in self._officers.items() if s in players and s not in self._openers}
        if later.keys() - self._later.keys():
            self.save.keep_fact(OFFICERS, self._later | later)
        self._keep_logs_for_people()

    def _keep_logs_for_people(self) -> None:
        campaign = self.match.game
        for id in filter(None, map(self._army_with, self._people)):
            if not campaign.state.staffs[id].seated:
                campaign.state.staffs[id].seated = True
                news.take_stock(campaign.ctx, campaign.state, campaign.world.armies[id])

    def _side(self, seat: str) -> str:
        return self._officers[seat].side if seat in self._officers else seat

    def _army_with(self, seat: str) -> ArmyId | None:
        """The army that he is with."""
        campaign = self.match.game
        if career := campaign.world.careers.get(seat):
            return career.army if career.commands and not career.fate else None
        him = self._officers.get(seat)
        army = him.army(campaign) if him else campaign.world.armies.get(campaign.state.lords[seat])
        return army.id if army else None

    def _army(self, seat: str) -> ArmyId | None:
        """The one that he commands."""
        id, him, world = self._army_with(seat), self._officers.get(seat), self.match.game.world
        if id is None or is_out(world, self._side(seat)):
            return None
        return id if not him or him.commands(world.armies[id]) else None

    def _still_serves(self, seat: str) -> bool:
        him = self._officers.get(seat)
        if seat in self.match.game.world.careers:
            return not is_out(self.match.game.world, seat)
        return him.still_serves(self.match.game) if him else bool(self._army(seat))

    def _post(self, seat: str) -> FieldPost | None:
        """His in the open battle, if he has one."""
        campaign, id = self.match.game, self._army(seat)
        if seat in self._left:
            return None
        if seat in campaign.world.careers:
            return campaign.posts([seat]).get(seat)
        colour = campaign.battle_sides([id]).get(id) if id else None
        return chief_post(campaign, colour) if colour else None

    @property
    def now(self) -> int:
        campaign = self.match.game
        return (campaign.world.day - 1) * _DAY + (
            campaign.battle.world.round + 1 if campaign.battle else 0
        )

    @property
    def over(self) -> bool:
        campaign = self.match.game
        return campaign.world.verdict is not None or not (
            campaign.battle or any(map(self._still_serves, self._people))
        )

    @property
    def mid_turn(self) -> bool:
        battle = self.match.game.battle
        return battle is not None and not (battle.between_turns or battle.world.over)

    @property
    def quiet_turns(self) -> int:
        campaign = self.match.game
        return (
            campaign.rules.time.quiet_turns
            if campaign.battle
            else campaign.rules.campaign.calendar.quiet_days
        )

    def acts(self, seat: str) -> bool:
        if self.match.game.battle:
            return self._post(seat) is not None
        lives = seat in self.match.game.world.careers
        return self._still_serves(seat) if lives else bool(self._army(seat))

    def is_officer(self, seat: str) -> bool:
        return seat in self._officers

    def hides_absence(self, seat: str) -> bool:
        return self.is_officer(seat) and not self.match.game.battle

    # What each seat sees.

    def _view(self, seat: str) -> CampaignView | None:
        campaign = self.match.game
        if seat not in self._officers:
            return self.match.view(seat)
        camp = self._army_with(seat)
        return officers_view(campaign, camp) if camp else None

    def _field_view(self, post: FieldPost) -> field_view.View:
        return field_view_of(self.match.game, post)

    def _public(self) -> CampaignView:
        campaign, scenario = self.match.game, self.match.loaded.scenario
        text = "\n\n".join(each.strip() for each in (scenario.briefing, scenario.scale) if each)
        first = view_of(campaign, self.match.setup.side)
        briefing = replace(first.briefing, text=text, plan="attack")
        outcome = first.outcome if campaign.world.verdict else None
        return CampaignView(
            campaign.rules, campaign.land, briefing, gallery(campaign, self._known), outcome, True
        )

    def view(self, seat: str) -> bytes:
        waits = self.match.game.battle is not None
        if seat == WATCH:
            return pack_view(self._public(), SeatExtras(waits=waits))
        if seat == UMPIRE:
            return self._umpire.view()
        if (view := self._view(seat)) is None:
            serves = self._still_serves(seat)
            return pack_view(self._public(), SeatExtras(out=not serves, unposted=serves))
        if seat in self._officers and not (self._army(seat) or view.outcome):
            return pack_view(view, SeatExtras(waits=waits, unposted=True))
        seen, battle, world = b"", None, self.match.game.world
        if post := self._post(seat):
            battle = world.day, world.engagements[0].cell
            seen = field.pack_view(self._field_view(post), self._frames.get(seat))
        colleagues = {
            self._address(each): title
            for each, title in self.seats().items()
            if each in self._people and each != seat and self._side(each) == view.side
        }
        return pack_view(view, SeatExtras(seen, battle, waits and not seen, False, colleagues))

    def _address(self, seat: str) -> int:
        """What colleagues write to. It never changes, or it would tell of a death or a posting."""
        return self._officers[seat].person if seat in self._officers else 0

    def _readdressed(self, order: Instruction) -> Instruction:
        if isinstance(order, Tell) and order.to:
            for seat in self._people:
                if self._address(seat) == order.to:
                    return replace(order, to=self._army_with(seat) or order.to)
        return order

    def has_news(self, seat: str, since: int) -> bool:
        day, round = divmod(since, _DAY)
        if post := self._post(seat):
            there = self._field_view(post)
            begun = not round or since > self.now or day != self.now // _DAY
            return begun or there.outcome is not None or there.staff.last_news >= round
        view = self._view(seat)
        return view is None or view.outcome is not None or view.staff.last_news > day

    # Playing.

    def check(self, seat: str, orders: bytes) -> None:
        if not orders:
            return
        if post := self._post(seat):
            if orders != LEAVE:
                check_orders(self._field_view(post), orders)
            return
        if self.match.game.battle:
            raise BadInput(message("table.day_not_over"))
        view, given = self._view(seat), unpack_orders(orders)
        if view is None or (seat in self._officers and not self._army(seat)):
            raise BadInput(message("table.no_army"))
        if len(given) > MOST_ORDERS:
            raise BadInput(message("table.too_many_in_day", most=MOST_ORDERS))
        for instruction in given:
            if why := view.why_not(instruction):
                raise BadInput(why)

    def play(self, orders: Mapping[str, bytes], brief: bool) -> None:
        match = self.match
        self._keep_logs_for_people()
        if match.game.battle:
            self._fight({seat: data for seat, data in orders.items() if self._post(seat)}, brief)
            return
        careers = match.game.world.careers
        lives = {s: unpack_orders(orders[s]) for s in careers if s in orders and self.acts(s)}
        armies = {seat: id for seat in orders if seat not in careers and (id := self._army(seat))}
        given: dict[ArmyId, list[Instruction]] = {id: [] for id in armies.values()}
        for seat, id in armies.items():
            given[id] += map(self._readdressed, unpack_orders(orders[seat]))
        lords = match.game.state.lords
        match.bots = {
            side: self._bots.get(side, AiLord())
            for side, id in lords.items()
            if id not in given and side not in lives
        }
        match.officers = list(given)
        chiefs = {side: given.pop(id) for side, id in lords.items() if id in given}
        match.commit(chiefs | lives, given)
        self._left, self._frames = set(), {}
        self._keep_logs_for_people()

    def _fight(self, orders: Mapping[str, bytes], brief: bool) -> None:
        match, game = self.match, self.match.game.battle
        assert game is not None
        posts = {s: p for s, data in orders.items() if data != LEAVE and (p := self._post(s))}
        if game.world.over or not posts:
            # After a restart, nobody remembers whom the computer was standing in for.
            match.officers = match.officers or list(filter(None, map(self._army, self._people)))
            match.leave_battle()
            self._left, self._frames = set(), {}
            return
        frames = {seat: list(self._frames.get(seat, ())) * self.mid_turn for seat in posts}

        def record(_: object) -> None:
            for seat, post in posts.items() if self.mid_turn else ():
                frames[seat].append(frame_of(game.state.staffs[post.unit]))

        given = {seat: field.unpack_orders(orders[seat]) for seat in posts}
        lives = {seat: given.pop(seat) for seat in posts if seat in match.game.world.careers}
        match.fight({posts[seat].colour: given[seat] for seat in given}, brief, record, lives)
        self._left |= {seat for seat, data in orders.items() if data == LEAVE}
        self._frames = frames

    def umpire(self, act: bytes) -> UmpireResult:
        result = self._umpire.do(act)
        if result.announcement:
            self._left, self._frames = set(), {}
            self._keep_logs_for_people()
        return result
