"""What one commander knows. It grows from his eyes and his letters, and from nothing else."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from ...base.grid import Cell, distance
from ...characters.chronicle import ChronicleEntry
from ...rules.ruleset import Rules
from ..formulas.forces import NEUTRAL, Army, ArmyId, Holding, HoldingId, PersonId
from ..protocol import events as ev
from ..protocol.decrees import Answer, Budget, Decree, IssuedDecree
from ..protocol.dispatches import ArmyStatus, Report
from ..protocol.events import AnyEvent, Pause, Who
from ..protocol.orders import Command, Entrust, Order, Ploy, Task, cells_of
from ..protocol.petitions import Petition, Treaty
from ..protocol.sightings import ArmySighting, DayObservation, OfficerStatus
from .holding_index import HoldingIndex

LOG, CARDS = 300, 60  # entries kept of each
_HOMES = 3  # towns
_THRIFTY_DAYS = 10
_MOST_ISSUED = 100
_KNOWN_TO_ALL = ev.SideFell, ev.SeasonBegan, ev.Submission
_GOODWILL = {"town": -8, "mercy": 15, "execution": -30, "plot": -40, "broken_word": -60}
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
    treaties: dict[str, Treaty] = {}  # by the other side
    most_squads: int = 0  # in his army, by his lord's word
    intended: Cell | None = None  # the aim that he last told of
    # The rest is a lord's alone.
    leagues: list[Treaty] = []  # between others
    repute: dict[str, int] = {}
    goodwill: dict[str, int] = {}  # what each lord has done to him, for good or ill
    petitions: dict[int, Petition] = {}
    issued: list[IssuedDecree] = []  # of late
    budget: int | None = None  # None for the rules' own
    charted: list[int] | None = None  # the districts that he knows; None for all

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
        trusted = orders and isinstance(orders[0].bid, Entrust)
        return ArmyStatus(
            me.copied(), orders, self.doing, self.pause, self.serial, self.front, people,
            self.intended if trusted else None,
        )  # fmt: skip

    def at_war(self, side: str) -> bool:
        return side != self.side and side not in self.treaties

    def enemies(self) -> list[ArmySighting]:
        side, treaties = self.side, self.treaties
        return [
            each
            for each in self.armies.values()
            if each.side != side and each.men and each.side not in treaties
        ]

    def army_with(self, officer: PersonId) -> ArmyId | None:
        for id, status in self.statuses.items():
            if officer == status.force.commander or officer in status.force.officers:
                return id
        return None

    def open_petitions(self) -> list[Petition]:
        return [each for each in self.petitions.values() if each.until >= self.today]

    def record(self, rules: Rules, decree: Decree) -> None:
        """One that he has just issued."""
        since = self.today - rules.statecraft.lords.envoy_gap
        self.issued = [each for each in self.issued[-_MOST_ISSUED:] if each.day >= since]
        self.issued.append(IssuedDecree(self.today, decree))
        if isinstance(decree, Answer):
            self.petitions.pop(decree.petition, None)
        elif isinstance(decree, Budget):
            self.budget = decree.percent

    def inherit_affairs(self, lord: "CampaignStaff") -> None:
        self.treaties, self.leagues, self.repute = lord.treaties, lord.leagues, lord.repute
        self.goodwill, self.petitions, self.issued = lord.goodwill, lord.petitions, lord.issued
        self.budget, self.charted = lord.budget, lord.charted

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
            if each.men and seen.eyes and self.at_war(each.side):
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
            if not (isinstance(event, ev.DepotFound) or self._is_stale(event)):
                self.learn(event, own=False)
        self.hear_of(me, report.armies, report.holds)
        if report.districts and self.charted is not None:
            self.charted = sorted({*self.charted, *report.districts})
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

    def _is_stale(self, event: AnyEvent) -> bool:
        """A town's fall may be told twice: by its courier, and by rumour."""
        if not isinstance(event, ev.Fell):
            return False
        known = self.holds.get(event.who.id)
        lost = known is not None and known.side != self.side and known.day >= event.day
        return any(note.event == event for note in self.log) if self.seated else lost

    def _open(self, letter: SentLetter, report: Report) -> bool:
        assert report.status is not None
        return letter.serial > report.status.serial if self.chief else letter.due > report.day

    def notice(self, event: AnyEvent) -> None:
        """Something that has happened only in his own mind."""
        self.noticed.append(event)
        self.learn(event)

    def learn(self, event: AnyEvent, own: bool = True) -> None:
        private = isinstance(event, ev.Refused) and event.unasked
        if own and not (self.chief or private or isinstance(event, _KNOWN_TO_ALL)):
            self.outbox.append(event)
        if self.seated and not private:
            self.note(event)
        if isinstance(event, ev.StateEvent):
            self._take_in_affairs(event)
        elif not isinstance(event, ev.Played):  # by far the commonest, and it changes nothing
            self._take_in(event, own)

    def _take_in(self, event: ev.FieldEvent, own: bool) -> None:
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
            case ev.Fell():
                if event.who.side == self.side:
                    self._feel(event.to, "town")
            case (
                ev.Played() | ev.Arrived() | ev.Halted() | ev.Straggled() | ev.Sickened()
                | ev.Died() | ev.Deserted() | ev.PortersSent() | ev.GrainLeft() | ev.LineCut()
                | ev.LineOpened() | ev.LineRaided() | ev.RunningOut() | ev.Starving()
                | ev.Parched() | ev.Found() | ev.Sighted() | ev.Standoff() | ev.Slipped()
                | ev.DepotFound() | ev.RiderTaken() | ev.ScoutBack() | ev.Regathered() | ev.Nerve()
                | ev.Besieged() | ev.Took() | ev.Detached() | ev.Volunteered()
                | ev.Hindered() | ev.Wounded() | ev.Mended() | ev.OfficerLost() | ev.Forgot()
                | ev.Delivered() | ev.Posted() | ev.Message() | ev.Rumoured() | ev.NearsVictory()
                | ev.Ployed() | ev.Harried() | ev.Intends() | ev.Raised() | ev.SeasonBegan()
            ):  # fmt: skip
                pass
            case _:
                assert_never(event)

    def _take_in_affairs(self, event: ev.StateEvent) -> None:
        match event:
            case ev.Petitioned():
                self.petitions = {
                    each.id: each for each in (*self.open_petitions(), event.petition)
                }
            case ev.Settled():
                self.petitions.pop(event.petition.id, None)
            case ev.Decreed():
                self.coin = max(0, self.coin - event.coin * (event.day > self.reckoned))
            case ev.Reputed():
                self.repute[event.who.side] = event.repute
            case ev.Truce() | ev.Alliance() | ev.Tribute():
                self._note_treaty(event.treaty)
            case ev.TruceEnded():
                self._end_treaty(event.treaty.sides)
            case ev.WordBroken():
                self._end_treaty((event.who.side, event.victim))
                if event.victim == self.side:
                    self._feel(event.who.side, "broken_word")
            case ev.Submission():
                for id, hold in self.holds.items():
                    if hold.side == event.who.side != self.side:
                        self.holds[id] = replace(hold, side=event.to)
            case ev.Plot():
                self._feel(event.plotter, "plot")
            case ev.Forgery():
                self._feel(event.forger, "plot")
            case ev.Freed():
                self._feel(event.captor, "mercy")
            case ev.Executed():
                self._feel(event.captor, "execution")
            case (
                ev.Thwarted() | ev.Built() | ev.Summoned() | ev.Rebuffed() | ev.WonOver()
                | ev.Ransom()
            ):  # fmt: skip
                pass
            case _:
                assert_never(event)

    def _feel(self, side: str, deed: str) -> None:
        if self.chief and side and side != self.side:
            self.goodwill[side] = max(-100, min(100, self.goodwill.get(side, 0) + _GOODWILL[deed]))

    def _note_treaty(self, treaty: Treaty) -> None:
        if self.side in treaty.sides:
            self.treaties[treaty.other(self.side)] = treaty
            self.goodwill.pop(treaty.other(self.side), None)
        else:
            self.leagues = [*[each for each in self.leagues if each.until > self.today], treaty]

    def _end_treaty(self, sides: tuple[str, str]) -> None:
        self.leagues = [each for each in self.leagues if {*each.sides} != {*sides}]
        if self.side in sides:
            self.treaties.pop(sides[sides[0] == self.side], None)

    def _read_design(self, letter: ev.Intercepted) -> None:
        self.designs = {id: each for id, each in self.designs.items() if id in self.armies}
        known = self.designs.get(letter.army)
        if letter.tasks and (known is None or known.day <= letter.written):
            self.designs.pop(letter.army, None)
            for cell in [cell for task in letter.tasks for cell in cells_of(task)[-1:]][:1]:
                self.designs[letter.army] = Destination(letter.written, cell)

    def note(self, event: AnyEvent) -> None:
        if event.weight == "card":
            self.cards = [*self.cards[1 - CARDS :], DayLogEntry(self.today, event)]
            return
        if isinstance(event, ev.Accounts) and not (event.taxes or event.pay or event.unpaid):
            return
        if isinstance(event, ev.Organised) and isinstance(event.chore, Ploy):
            return  # what came of it is told instead
        status = self.statuses.get(event.who.id)
        trusted = status is not None and any(isinstance(o.bid, Entrust) for o in status.orders[:1])
        news = event.weight == "news" and (not trusted or isinstance(event, _GRAVE))
        if isinstance(event, ev.Halted) and event.pause == "queue":
            news = False
        elif isinstance(event, ev.Intercepted):
            news = news and bool(event.tasks or event.text)
        elif isinstance(event, ev.Alliance):
            news = self.side in (*event.treaty.sides, event.treaty.against)
        elif isinstance(event, ev.WordBroken):
            news = self.side == event.victim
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
        self.treaties.pop(side, None)
        self.leagues = [each for each in self.leagues if side not in each.sides]
        if side != self.side:
            self.armies = {id: each for id, each in self.armies.items() if each.side != side}
            for id, hold in self.holds.items():
                self.holds[id] = replace(hold, side=NEUTRAL) if hold.side == side else hold
