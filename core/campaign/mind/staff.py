"""What one commander knows. It grows from his eyes and his letters, and from nothing else."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from ...base.grid import Cell, distance
from ...characters.chronicle import ChronicleEntry
from ...rules.ruleset import Rules
from ..formulas.forces import NEUTRAL, Army, ArmyId, Holding, HoldingId
from ..protocol import events as ev
from ..protocol.dispatches import ArmyStatus, Report
from ..protocol.events import AnyEvent, Pause, Who
from ..protocol.orders import Command, Entrust, Order, Task, cells_of
from ..protocol.sightings import ArmySighting, DayObservation, OfficerStatus
from .holding_index import HoldingIndex

LOG, CARDS = 300, 60  # entries kept of each
_HOMES = 3  # towns
_THRIFTY_DAYS = 10
# Of a delegated army, only these are worth stopping the days for.
_GRAVE = (
    ev.Fought, ev.Surrendered, ev.Yielded, ev.Took, ev.Burned,
    ev.OfficerLost, ev.Dissolved, ev.Starving, ev.DepotFound, ev.Message,
    ev.Wounded,
)  # fmt: skip


class DayLogEntry(Struct, frozen=True, array_like=True):
    heard: int  # the day on which he learned it
    event: AnyEvent
    news: bool = False


class SentLetter(Struct, frozen=True, array_like=True):
    """A letter that has not been answered."""

    serial: int
    day: int
    due: int  # the evening on which it should arrive
    commands: tuple[Command, ...]


class Destination(Struct, frozen=True, array_like=True):
    """Where an army is bound, as of a day."""

    day: int
    cell: Cell


class Standing(Struct, frozen=True, array_like=True):
    day: int
    towns: dict[str, int]  # by side


class CampaignStaff(Struct, omit_defaults=True, dict=True):
    me: ArmyId
    side: str
    chief: bool = False
    today: int = 1  # the day about to be played
    armies: dict[ArmyId, ArmySighting] = {}
    holds: dict[HoldingId, Holding] = {}
    designs: dict[ArmyId, Destination] = {}  # of enemies, from captured letters
    coin: int = 0  # the treasury, for the lord; for another, what he may spend
    reckoned: int = 0  # the day of the last accounts
    fallen: tuple[str, ...] = ()  # sides

    orders: list[Order] = []
    since: int = 1  # the day on which he took up the first of them
    passed: int = 0  # waypoints
    origin: Cell | None = None  # where he was then
    ready: int = 0  # the day by which he will have grasped them
    serial: int = 0
    directed: int = 0  # the day of his lord's last task for him
    front: ArmyId = 0
    commission: int = 0  # the day on which he was given a front of his own
    store: HoldingId | None = 0
    aim: Cell | None = None  # what he has set himself, with a free hand
    staging: Cell | None = None  # the depot that he is filling before he goes on
    given_up: dict[HoldingId, int] = {}  # places that he will not try again until then
    pressed: dict[ArmyId, Destination] = {}  # what each army is held up before, and since when
    way: list[Cell] = []
    risks: int = 0  # cells of that way which he would rather have avoided
    doing: Task | None = None
    pause: Pause | None = None
    halted: Pause | None = None  # yesterday's, which is no news today
    fought: int = 0  # the day of his last battle
    worsted: int = 0  # and of his last defeat
    scouted: int = 0
    thrifty: int = 0  # the day until which he asks for nothing, having been refused
    errands: list[Cell] = []  # for scouts who have yet to ride

    noticed: list[AnyEvent] = []  # today; only statistics read it
    outbox: list[AnyEvent] = []
    reported: int = 0

    statuses: dict[ArmyId, ArmyStatus] = {}  # of the armies that he commands, his own among them
    sent: dict[ArmyId, list[SentLetter]] = {}
    written: int = 0
    seated: bool = False  # a person may read his log
    log: list[DayLogEntry] = []
    cards: list[DayLogEntry] = []
    last_news: int = 0
    chronicle: list[ChronicleEntry] = []  # as much of it as has reached him
    standings: list[Standing] = []  # a record, for the end of the war
    alarms: dict[str, int] = {}  # how often he has been warned that each side nears victory

    @cached_property
    def _index(self) -> HoldingIndex:
        return HoldingIndex()

    def holding_index(self, side: str) -> HoldingIndex:
        """His holds as they concern an army of that side."""
        index = self._index
        index.update(side, self.holds)
        return index

    def status(self, me: Army, people: tuple[OfficerStatus, ...] = ()) -> ArmyStatus:
        orders = tuple(self.orders)
        return ArmyStatus(
            me.copied(), orders, self.doing, self.pause, self.serial, self.front, people
        )

    def enemies(self) -> list[ArmySighting]:
        return [each for each in self.armies.values() if each.side != self.side and each.men]

    def hold_at(self, cell: Cell) -> Holding | None:
        return next((hold for hold in self.holds.values() if hold.cell == cell), None)

    def sketch(self, rules: Rules, centres: Sequence[Cell]) -> list[Holding]:
        """The holds that concern someone at these places: those about them, and the way home."""
        reach, holds = rules.campaign.post.sketch, self.holds.values()
        stores = [hold for hold in holds if hold.side == self.side and hold.district >= 0]
        stores.sort(key=lambda hold: (distance(hold.cell, centres[0]), hold.id))
        home = {hold.id for hold in stores[:_HOMES]}
        near = {hold.id for at in centres for hold in holds if distance(hold.cell, at) <= reach}
        return [hold for hold in holds if hold.id in home or hold.id in near]

    def look(self, rules: Rules, me: Who, seen: DayObservation) -> None:
        doctrine, sight = rules.campaign.doctrine, rules.campaign.sight
        for each in seen.armies:
            known = self.armies.get(each.id)
            if each.side != self.side and each.men and seen.eyes:
                if known is None or seen.day - known.day > doctrine.fresh:
                    self.notice(ev.Sighted(seen.day, me, each))
        self.hear_of(me, seen.armies, seen.holds)
        self.armies = {
            id: each
            for id, each in self.armies.items()
            if each.day == seen.day
            or (
                seen.eyes
                and (seen.day - each.day <= sight.memory or self._garrisons(each))
                and distance(each.cell, seen.eyes[0]) > sight.sure
            )
        }

    def _garrisons(self, army: ArmySighting) -> bool:
        """One that was in its own place is taken to be there still."""
        return any(h.cell == army.cell and h.side == army.side for h in self.holds.values())

    def hear_of(self, me: Who, armies: Iterable[ArmySighting], holds: Iterable[Holding]) -> None:
        """The later word prevails."""
        for army in armies:
            known = self.armies.get(army.id)
            if army.id != self.me and army.side not in self.fallen:
                if known is None or known.day <= army.day:
                    kept = known is not None and known.inside and not army.inside
                    self.armies[army.id] = (
                        replace(army, inside=known.inside) if known and kept else army
                    )
        for hold in holds:
            had = self.holds.get(hold.id)
            if had is None or had.day <= hold.day:
                self.holds[hold.id] = hold
            if had is None and hold.secret and hold.side != self.side:
                self.notice(ev.DepotFound(self.today, me, hold.name, hold.cell))

    def read(self, rules: Rules, me: Who, report: Report) -> None:
        for event in report.events:
            if not isinstance(event, ev.DepotFound):
                self.learn(event, own=False)
        self.hear_of(me, report.armies, report.holds)
        if report.status is None:
            return
        force, known = report.status.force, self.statuses.get(report.status.force.id)
        if force.id != self.me and (known is None or known.force.day <= force.day):
            self.statuses[force.id] = report.status
            unanswered = [each for each in self.sent.pop(force.id, ()) if self._open(each, report)]
            self.sent |= {force.id: unanswered} if unanswered else {}
            # An enemy whom he would have seen there has gone.
            self.armies = {
                id: each
                for id, each in self.armies.items()
                if each.day >= report.day
                or distance(each.cell, force.cell) > rules.campaign.sight.sure
            }

    def _open(self, letter: SentLetter, report: Report) -> bool:
        assert report.status is not None
        return letter.serial > report.status.serial if self.chief else letter.due > report.day

    def notice(self, event: AnyEvent) -> None:
        """Something that has happened only in his own mind."""
        self.noticed.append(event)
        self.learn(event)

    def learn(self, event: AnyEvent, own: bool = True) -> None:
        private = isinstance(event, ev.Refused) and event.unasked
        if own and not (self.chief or private or isinstance(event, ev.SideFell)):
            self.outbox.append(event)
        if self.seated and not private:
            self._note(event)
        if not isinstance(event, ev.Played):  # by far the commonest, and it changes nothing
            self._take_in(event, own)

    def _take_in(self, event: AnyEvent, own: bool) -> None:
        """What it changes in all that he knows. `own` is false for another army's report."""
        match event:
            case ev.Fought():
                if own:
                    self.fought, self.worsted = event.day, self.worsted if event.won else event.day
            case ev.Refused():
                if own:
                    self.thrifty = event.day + _THRIFTY_DAYS
            case ev.StoreLost():
                if event.store in self.holds:
                    self.holds[event.store] = replace(self.holds[event.store], grain=0)
            case ev.Burned():
                if (burnt := self.hold_at(event.who.cell)) and burnt.day <= event.day:
                    side = NEUTRAL if burnt.kind == "depot" else burnt.side
                    self.holds[burnt.id] = replace(burnt, side=side, grain=0, day=event.day)
            case ev.Informed():
                self.hear_of(event.who, [replace(event.army, inside=event.inside)], ())
            case ev.Intercepted():
                self.hear_of(event.who, event.armies, event.holds)
                self._read_design(event)
            case ev.Accounts():
                self.coin, self.reckoned = event.coin, event.day
            case ev.Organised():
                if (own or self.chief) and event.day > self.reckoned:
                    self.coin = max(0, self.coin - event.coin)
            case ev.Surrendered() | ev.Dissolved():
                self.forget(event.who.id)
            case ev.Joined() | ev.NotFound() | ev.Yielded():
                self.forget(event.army)
            case ev.SideFell():
                self._forget_side(event.who.side)
            case (
                ev.Played() | ev.Arrived() | ev.Halted() | ev.Straggled() | ev.Sickened()
                | ev.Died() | ev.Deserted() | ev.PortersSent() | ev.GrainLeft() | ev.LineCut()
                | ev.LineOpened() | ev.LineRaided() | ev.RunningOut() | ev.Starving()
                | ev.Parched() | ev.Found() | ev.Sighted() | ev.Standoff() | ev.Slipped()
                | ev.DepotFound() | ev.RiderTaken() | ev.ScoutBack() | ev.Regathered() | ev.Nerve()
                | ev.Besieged() | ev.Took() | ev.Fell() | ev.Detached() | ev.Volunteered()
                | ev.Hindered() | ev.Wounded() | ev.Mended() | ev.OfficerLost() | ev.Forgot()
                | ev.Delivered() | ev.Posted() | ev.Message() | ev.Rumoured() | ev.NearsVictory()
            ):  # fmt: skip
                pass
            case _:
                assert_never(event)

    def _read_design(self, letter: ev.Intercepted) -> None:
        self.designs = {id: each for id, each in self.designs.items() if id in self.armies}
        known = self.designs.get(letter.army)
        if letter.tasks and (known is None or known.day <= letter.written):
            self.designs.pop(letter.army, None)
            for cell in [cell for task in letter.tasks for cell in cells_of(task)[-1:]][:1]:
                self.designs[letter.army] = Destination(letter.written, cell)

    def _note(self, event: AnyEvent) -> None:
        if event.weight == "card":
            self.cards = [*self.cards[1 - CARDS :], DayLogEntry(self.today, event)]
            return
        if isinstance(event, ev.Accounts) and not (event.taxes or event.pay or event.unpaid):
            return
        status = self.statuses.get(event.who.id)
        trusted = status is not None and any(isinstance(o.bid, Entrust) for o in status.orders[:1])
        news = event.weight == "news" and (not trusted or isinstance(event, _GRAVE))
        if isinstance(event, ev.Halted) and event.pause == "queue":
            news = False
        elif isinstance(event, ev.Intercepted):
            news = news and bool(event.tasks or event.text)
        self.log = [*self.log[1 - LOG :], DayLogEntry(self.today, event, news)]
        self.last_news = self.today if news else self.last_news

    def forget(self, army: ArmyId) -> None:
        self.armies.pop(army, None)
        self.sent.pop(army, None)
        self.pressed.pop(army, None)
        if army != self.me:
            self.statuses.pop(army, None)

    def _forget_side(self, side: str) -> None:
        self.fallen += (side,)
        if side != self.side:
            self.armies = {id: each for id, each in self.armies.items() if each.side != side}
            for id, hold in self.holds.items():
                self.holds[id] = replace(hold, side=NEUTRAL) if hold.side == side else hold
