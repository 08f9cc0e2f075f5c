"""A commander's headquarters: his map, his ledger of orders, and his log of news."""

from typing import Literal

from ...base.grid import Cell, distance
from ...base.ids import NOBODY, Side, UnitId
from ...base.records import Record
from ...rules.ruleset import Rules
from ..formulas.resolved import resolved
from ..formulas.sight import HIDDEN
from ..protocol import events as ev
from ..protocol.dispatches import Briefing, Intent, Letter, Report, UnitStatus
from ..protocol.orders import Go, Order, lasts
from ..protocol.plans import ChosenPlan
from ..protocol.sightings import Control, Observation, Sighting
from .knowledge import Knowledge
from .leader_notes import LeaderNotes, take_note
from .unit_mind import URGENT_PAUSES, who_is

Progress = Literal["unsent", "riding", "delivered", "refused", "undelivered", "lost", "recalled"]
_LINGER = 2  # turns for which an enemy stays on the map after his place is seen empty
_APART = 3  # turns
_REPEATS = 80  # how far back the log is searched for an event that is told a second time
_AFTERMATH = 4  # entries in the log that one blow can make
# The computer has no use for these in its log, and a large battle has very many.
_OF_THE_FIGHT = ev.Lull, ev.PressedOn, ev.Showdown, ev.Commanded, ev.MindRead, ev.Reformed
_BESIDE_THE_WAY = 6  # cells


class LedgerEntry(Record):
    """One order to one unit, and its journey as far as the commander knows it."""

    serial: int
    to: UnitId
    order: Order
    given: int
    ready: int  # the round in which it can be spoken, or handed to a rider
    by_rider: bool
    progress: Progress = "unsent"
    rider: UnitId = NOBODY
    left: int | None = None
    way: tuple[Cell, ...] = ()  # where the rider started, and whom he seeks up to this unit
    settled: int | None = None
    refusal: ev.Declined | None = None


class LogEntry(Record, frozen=True, omit_defaults=True):
    """Something that he knows of: when he learned it, and from whom (nobody, if he saw it)."""

    event: ev.AnyEvent
    heard: int
    source: UnitId
    card: ev.Played | None = None  # of a wound, which stays in the log when the ladder is cleared


def card_behind(
    wound: ev.Wounded, last: ev.AnyEvent | None, log: list[LogEntry]
) -> ev.Played | None:
    """The `last` card turned over, if that was just now and has dealt no other wound."""
    if isinstance(last, ev.Played) and last.round == wound.round:
        return None if any(note.card == last for note in log[-_AFTERMATH:]) else last
    return None


class ReceivedMessage(Record, frozen=True):
    """A message or a mission from another commander."""

    sender: UnitId
    order: Order
    given: int
    heard: int


def continues_melee(
    briefing: Briefing, event: ev.AnyEvent, log: list[LogEntry], place: int
) -> bool:
    """Two squads that part and meet again within a few turns are in the same melee.

    `place` is where the event stands in the log, or is about to.
    """
    if type(event) is not ev.Engaged:
        return False
    since = event.round - _APART * briefing.turn_rounds
    for index in range(place - 1, max(-1, place - _REPEATS - 1), -1):
        if log[index].heard < since - 1:
            break
        old = log[index].event
        if type(old) is ev.Engaged and old.who.id == event.who.id and old.round >= since:
            if old.foe.id == event.foe.id and old.aspect == event.aspect:
                return True
    return False


def _is_among_the_last(event: ev.AnyEvent, entries: list[LogEntry]) -> bool:
    round = event.round
    for index in range(len(entries) - 1, max(-1, len(entries) - _REPEATS - 1), -1):
        # Nothing was heard of before it happened.
        if entries[index].heard < round - 1:
            break
        if entries[index].event == event:
            return True
    return False


class Rival(Record, frozen=True):
    """What he knows of the enemy's commander in chief."""

    temper: str
    intelligence: int


class Met(Record, frozen=True, array_like=True):
    """An enemy squad, as he first had true news of it."""

    nth: int
    men: int


class Tide(Record, frozen=True, array_like=True):
    """Both armies' nerve, in percent, as he judged it at the end of a turn."""

    turn: int
    ours: int
    theirs: int


class BattleStaff(Record):
    knows: Knowledge
    briefing: Briefing
    chief: bool
    riders: int  # at hand
    all_riders: int  # at the start
    statuses: dict[UnitId, UnitStatus]
    ledger: list[LedgerEntry] = []
    unsent: list[int] = []  # the serials of orders that have not left yet
    log: list[LogEntry] = []
    ladder: list[LogEntry] = []  # the cards learned of in the last turn
    in_sight: list[UnitId] = []
    missing: dict[UnitId, int] = {}  # not where last seen, since this round
    forgotten: dict[UnitId, Sighting] = {}  # rubbed off his map, as last known
    fates: dict[UnitId, ev.Fate] = {}
    controls: dict[int, Control] = {}
    drums: list[int] = []
    distances: bytes = b""
    mission: Order | None = None  # a subordinate's
    mission_given: int = -1
    first_melee: int | None = None
    last_news: int = -1
    told: int = 0  # how much of the log a subordinate has passed on
    intents: dict[Side, Intent] = {}  # his own, if the computer plays him; the umpire has both
    by_person: bool = False  # a person plays this subordinate
    mail: list[ReceivedMessage] = []
    leaders: dict[UnitId, LeaderNotes] = {}  # the enemy's
    reading: tuple[int, int] | None = None  # so many of them, within so many cells, this turn
    weather: str | None = None
    goals: dict[int, bool] = {}  # those that are settled, and whether each was met
    sacked: list[int] = []  # camps, by their place among the objectives
    got_away: int = 0  # his men who are known to have left the field in their ranks
    rival: Rival | None = None
    plans: list[ChosenPlan] = []  # the computer's, the one in force last
    met: dict[UnitId, Met] = {}
    tide: list[Tide] = []

    @property
    def keeps_ladder(self) -> bool:
        return self.chief or self.by_person

    def open_letter(self, letter: Letter, now: int) -> None:
        self.mail.append(ReceivedMessage(letter.sender, letter.order, letter.given, now))
        # One that is spoken as a turn opens is news of that turn, not of the one before.
        self.last_news = max(now, letter.given + 1)

    def look(self, rules: Rules, seen: Observation, controls: dict[int, Control]) -> None:
        knows = self.knows
        knows.now, knows.light, self.distances = seen.round, seen.light, seen.sight.all_distances()
        knows.map = seen.sight.drawn_on(knows.map)
        contacts, in_sight = knows.contacts, seen.friends + seen.enemies
        self._note_newcomers(rules, seen.enemies, NOBODY)
        self.in_sight = [unit.id for unit in in_sight]
        for unit in in_sight:
            contacts[unit.id] = unit
        unseen = [each for each in contacts.values() if each.round < knows.now]
        if len(unseen) + len(in_sight) < len(contacts):
            # Some are fresh only because he has just been told of them.
            fresh = set(self.in_sight)
            unseen = [each for each in contacts.values() if each.id not in fresh]
        for id in [id for id in self.missing if contacts[id].round == knows.now]:
            if id in self.in_sight:
                del self.missing[id]
        for unit in unseen:
            self._miss(rules, unit)
        self.controls = controls

    def _miss(self, rules: Rules, unit: Sighting) -> None:
        """He does not see this one now. Is it worth keeping, and could he see it if it stayed?"""
        knows, linger = self.knows, _LINGER * self.briefing.turn_rounds
        ours = unit.id in self.briefing.army
        if ours and not knows.map.is_complete:
            knows.map_ground_under(unit)
        cells = self.distances[unit.cell[1] * knows.map.width + unit.cell[0]]
        if cells != HIDDEN and unit.round < knows.now and unit.id not in self.missing:
            hides = 0 if ours else resolved(rules).conceals[knows.map.tile(unit.cell)]
            if not hides or cells <= hides:
                self.missing[unit.id] = knows.now
        if ours:
            return
        passing = unit.role in ("stragglers", "scout") and knows.now - unit.round > linger
        overdue = knows.now - self.missing.get(unit.id, knows.now) > linger
        if unit.role == "courier" or passing or overdue:
            self._forget(unit.id)

    def _forget(self, id: UnitId) -> None:
        unit = self.knows.contacts.pop(id, None)
        self.missing.pop(id, None)
        if unit and unit.role != "courier":
            self.forgotten[id] = unit

    def recall(self, id: UnitId) -> Sighting | None:
        """The last that he knew of a unit, even one that is no longer on his map."""
        return self.knows.contacts.get(id) or self.forgotten.get(id)

    def _note_newcomers(self, rules: Rules, sightings: list[Sighting], source: UnitId) -> None:
        knows, memory = self.knows, resolved(rules).memory
        new = [u for u in sightings if u.role == "squad" and u.id not in self.met and u.tile]
        for unit in sorted(new, key=lambda each: (each.cell[1], each.cell[0])):
            if unit.side != knows.side:
                self.met[unit.id] = Met(len(self.met), unit.men)
        for unit in sightings:
            if (unit.role == "squad" or unit.role == "figure") and unit.side != knows.side:
                known = self.recall(unit.id)
                if known is None or unit.round - known.round > memory:
                    self._enter(ev.Sighted(unit.round, who_is(unit), unit.men), source)

    def read(self, rules: Rules, report: Report, first_hand: bool = False) -> None:
        """First hand, he has looked through the author's eyes, and only his mind is news."""
        knows = self.knows
        for status in report.statuses:
            if status.round >= self.statuses[status.unit].round:
                self.statuses[status.unit] = status
        for event in report.events:
            if first_hand and not isinstance(event, ev.Paused | ev.Arrived | ev.Reformed):
                continue
            if not _is_among_the_last(event, self.ladder if event.weight == "card" else self.log):
                self.learn(event, NOBODY if first_hand else report.author)
        if first_hand:
            return
        knows.map = knows.map.merged(report.map)
        stale = knows.now - resolved(rules).memory
        news = [
            unit
            for unit in report.sightings
            if unit.id not in self.fates
            and (
                unit.round > known.round if (known := self.recall(unit.id)) else unit.round > stale
            )
        ]
        if news:
            self._note_newcomers(rules, news, report.author)
            for unit in news:
                knows.contacts[unit.id] = unit
                self.missing.pop(unit.id, None)
                if unit.side == knows.side:
                    knows.map_ground_under(unit)

    def learn(self, event: ev.AnyEvent, source: UnitId = NOBODY) -> None:
        who = event.who
        if event.weight == "card":
            if self.keeps_ladder:
                self.ladder.append(LogEntry(event, self.knows.now, source))
                if type(event) is ev.UnderShot and who.id in self.briefing.army:
                    self._note_first_volley(event, source)
            return
        if isinstance(event, _OF_THE_FIGHT):
            take_note(self.leaders, self.knows.side, event)
            if not self.keeps_ladder:
                return
        elif isinstance(event, ev.Delivered):
            if event.sender != self.knows.me or self.ledger[event.serial].settled is not None:
                return
            entry = self.ledger[event.serial]
            entry.progress = "refused" if event.refusal else "delivered"
            entry.settled, entry.refusal = event.round, event.refusal
            if not event.refusal:
                return
        elif isinstance(event, ev.Undelivered):
            self.ledger[event.serial].progress = "undelivered"
        elif isinstance(event, ev.Gone | ev.Surrendered):
            self._note_fate(who, event.fate if isinstance(event, ev.Gone) else "captured")
            if who.role == "stragglers" and who.id not in self.briefing.army:
                return
            if who.role == "courier" and who.side != self.knows.side:
                return
        elif isinstance(event, ev.Engaged):
            if self.first_melee is None:
                self.first_melee = event.round
            if who.side != self.knows.side:
                return
        elif isinstance(event, ev.WeatherChanged):
            self.weather = event.weather
        elif isinstance(event, ev.GoalSettled):
            self.goals[event.index] = event.met
        elif isinstance(event, ev.CampLost):
            self.sacked.append(event.index)
        elif isinstance(event, ev.Scouted):
            if self.rival:
                return
            self.rival = Rival(event.temper, event.intelligence)
        elif isinstance(event, ev.ArmyBroke):
            self.knows.broken, self.knows.broken_at = who.side, event.round
        self._enter(event, source)

    def _note_first_volley(self, event: ev.UnderShot, source: UnitId) -> None:
        """That a squad is being shot at is news; each later volley is not."""
        recent = [note.event for note in self.log[-_REPEATS:]]
        if not any(type(each) is ev.UnderShot and each.who.id == event.who.id for each in recent):
            self.log.append(LogEntry(event, self.knows.now, source))
            self.last_news = self.knows.now

    def _note_fate(self, who: ev.Who, fate: ev.Fate) -> None:
        if who.role == "courier":
            for entry in self.ledger:
                if entry.rider == who.id and entry.progress == "riding":
                    entry.progress = "lost"
        else:
            if fate == "left" and who.role == "squad" and who.id in self.briefing.army:
                self.got_away += self.knows.contacts[who.id].men * (who.id not in self.fates)
            self.fates[who.id] = fate
        if who.id not in self.briefing.army:
            self._forget(who.id)

    def _enter(self, event: ev.AnyEvent, source: UnitId) -> None:
        card = None
        if type(event) is ev.Wounded and self.ladder:
            card = card_behind(event, self.ladder[-1].event, self.log)
        stale = continues_melee(self.briefing, event, self.log, len(self.log))
        self.log.append(LogEntry(event, self.knows.now, source, card))
        setback = isinstance(event, ev.Paused) and event.reason in URGENT_PAUSES
        setback = setback or (type(event) is ev.Wounded and event.who.id == self.knows.me)
        # A lull is worth stopping for only if he can do something about it.
        stale = stale or type(event) is ev.Lull
        if (event.weight == "news" and not stale) or setback or isinstance(event, ev.Delivered):
            self.last_news = self.knows.now

    def latest(self, unit: UnitId) -> LedgerEntry | None:
        """The last long order sent to a unit, whatever became of it."""
        for entry in reversed(self.ledger):
            if entry.to == unit and entry.progress != "recalled":
                if lasts(entry.order):
                    return entry
        return None

    def standing_order(self, unit: UnitId) -> Order:
        """What he believes that a unit is following now."""
        status = self.statuses[unit]
        for entry in reversed(self.ledger):
            if entry.to == unit and entry.progress == "delivered" and entry.given > status.given:
                if lasts(entry.order):
                    return entry.order
        return status.order

    def seal(self, entry: LedgerEntry) -> Letter:
        knows, task = self.knows, entry.order.task
        other = getattr(task, "enemy", None) or getattr(task, "friend", NOBODY)
        concerned = knows.me, entry.to, other
        sightings = tuple(knows.contacts[id] for id in concerned if id in knows.contacts)
        if isinstance(task, Go):
            way = task.waypoints[:-1] if task.enemy else task.waypoints
            sightings += self._enemies_along((knows.contacts[entry.to].cell, *way))
        return Letter(
            knows.me,
            entry.serial,
            entry.to,
            entry.order,
            entry.given,
            self.chief,
            knows.map,
            sightings,
        )

    def _enemies_along(self, way: tuple[Cell, ...]) -> tuple[Sighting, ...]:
        """An order to march warns of the squads that he believes to be near its way."""
        found = []
        for each in self.knows.contacts.values() if len(way) > 1 else ():
            if (
                each.side != self.knows.side
                and each.role == "squad"
                and each.id not in self.missing
            ):
                for nth in range(1, len(way)):
                    by_him = distance(way[nth - 1], each.cell) + distance(each.cell, way[nth])
                    if by_him <= distance(way[nth - 1], way[nth]) + _BESIDE_THE_WAY:
                        found.append(each)
                        break
        return tuple(found)
