"""A campaign in progress. `play_day` is the whole of a day, top to bottom."""

from collections.abc import Callable, Collection, Mapping, Sequence

from ...base.dice import Dice
from ...base.errors import BadInput
from ...base.ids import SIDES, Side
from ...campaign import aftermath, lives, verdict
from ...campaign import day as referee
from ...campaign.theatre import Theatre
from ...lives.character import Day
from ...mind.ai.commander import command
from ...mind.campaign import council, duty, ways
from ...mind.campaign.refusals import refusal
from ...mind.campaign.staff import Staff
from ...mind.campaign.tent import Tent
from ...protocol import events as battle_events
from ...protocol import orders as battle_orders
from ...protocol.campaign.cards import Morning
from ...protocol.campaign.events import AnyEvent
from ...protocol.campaign.orders import Command, Concede, Entrust, Instruction, Life, Tell
from ...rules.book import Rules
from ...rules.campaign.forces import ArmyId
from ...rules.land import Land
from ...world.campaign.perception import Scene, from_within, who
from .. import state as battle_states
from ..game import Game
from ..muster import means_of
from . import news, post
from .battles import open_battle, result_of
from .pitch import Pitch
from .state import State, encode

Watcher = Callable[[list[battle_events.AnyEvent]], None]


class War:
    def __init__(self, rules: Rules, land: Land, state: State, dice: Dice | None = None) -> None:
        self.rules, self.land, self.state, self.realm = rules, land, state, state.realm
        self.dice = dice or Dice(state.seed)
        self.theatre = Theatre(rules, land, self.realm, self.dice)
        self.battle = Game(rules, battle_states.decode(state.battle)) if state.battle else None
        self.on_field: Watcher | None = None  # sees every round of every battle, for statistics
        self._happened: list[AnyEvent] = []

    @classmethod
    def dawn(cls, rules: Rules, land: Land, state: State, dice: Dice | None = None) -> "War":
        """From a muster: everyone first looks about him."""
        war = cls(rules, land, state, dice)
        scene = Scene(rules, war.theatre, war.dice, 0)
        news.look_around(war.theatre, state, scene)
        for staff in state.staffs.values():
            lord = war.headquarters(staff.side)
            lord.hear_of(who(war.realm.armies[lord.me]), staff.armies.values(), ())
            staff.outbox, staff.log, staff.last_news, staff.noticed = [], [], 0, []
            if staff.chief and state.briefings[staff.side].means.eyes == "heaven":
                staff.look(rules, who(war.realm.armies[staff.me]), scene.heaven())
                staff.log, staff.last_news = [], 0
        for army in war.realm.armies.values():
            war.headquarters(army.side).statuses[army.id] = news.status_of(war.theatre, state, army)
        return war

    def encoded(self) -> bytes:
        self.state.battle = battle_states.encode(self.battle.state) if self.battle else b""
        return encode(self.state)

    def headquarters(self, side: str) -> Staff:
        return self.state.staffs[self.state.lords[side]]

    def tent(self, id: ArmyId) -> Tent:
        staff = self.state.staffs[id]
        briefing = self.state.briefings[staff.side]
        return Tent(self.rules, self.land, briefing, staff, self.realm.armies[id])

    def give(self, orders: Mapping[ArmyId, Sequence[Instruction]]) -> None:
        """Sealed orders, by the army of whoever gives them. If one cannot be given, none is."""
        for id, instructions in orders.items():
            for instruction in instructions:
                if why := refusal(self.rules, self.land, self.state.staffs[id], instruction):
                    raise BadInput(why)
        for id, instructions in orders.items():
            self._issue(id, [each for each in instructions if isinstance(each, Command)])
            for message in (each for each in instructions if isinstance(each, Tell)):
                post.send_message(self.theatre, self.state, self.tent(id), message)
        for id, instructions in orders.items():
            if Concede() in instructions:
                verdict.concede(self.theatre, self.state.staffs[id].side)

    def bid(self, id: ArmyId, chore: Life) -> Day:
        """An order to an officer at his side is obeyed at once, since no rival's can touch it."""
        if self.realm.engagements or self.realm.verdict:
            raise BadInput("there is no time for that now")
        day = lives.obey(self.theatre, self.realm.armies[id], chore)
        self._tell()
        news.take_stock(self.theatre, self.state, self.realm.armies[id])
        return day

    def play_day(self, in_person: Collection[ArmyId] = ()) -> list[AnyEvent]:
        """Returns all that truly happened, which is for statistics and never for a seat.

        It stops short at a battle in which one of these armies has a part. `fight` plays that,
        and calling this again when it is over finishes the day.
        """
        if not (self.realm.engagements or self.realm.verdict):
            self._tell()
            news.bury(self.theatre, self.state)
            self._hold_councils()
            referee.morning(self.theatre, self._lay_cards())
            self._tell()
        if self.realm.verdict or self._fight_battles(in_person):
            self._close_the_day()
        happened, self._happened = self._happened, []
        for staff in self.state.staffs.values():
            happened += staff.noticed
            staff.noticed = []
        return happened

    def _issue(self, id: ArmyId, commands: Sequence[Command]) -> None:
        for to in dict.fromkeys(each.to for each in commands):
            his = [each for each in commands if each.to == to]
            post.write(self.theatre, self.state, self.tent(id), to, his)

    def _hold_councils(self) -> None:
        """Commanders of fronts give orders; and each month, lords tell delegates their means."""
        monthly = (self.realm.day - 1) % self.rules.campaign.calendar.month == 0
        for id in list(self.realm.armies):
            staff = self.state.staffs[id]
            trust = staff.orders[0].bid if staff.orders else None
            if isinstance(trust, Entrust) and trust.armies:
                self._issue(id, council.command(self.tent(id), trust))
            for to, status in list(staff.statuses.items()) if staff.chief and monthly else ():
                if to != id and any(isinstance(each.bid, Entrust) for each in status.orders[:1]):
                    post.write(self.theatre, self.state, self.tent(id), to, ())

    def _lay_cards(self) -> dict[ArmyId, Morning]:
        mornings = {}
        for id, army in self.realm.armies.items():
            army.day, staff = self.realm.day, self.state.staffs[id]
            staff.halted = staff.pause
            mornings[id] = duty.lay(self.tent(id))
            post.send_scouts(self.theatre, self.state, staff, army)
        return mornings

    def _fight_battles(self, in_person: Collection[ArmyId]) -> bool:
        """False if one is left to be fought in person."""
        while self.realm.engagements:
            pitch = self.pitch()
            if self.battle is None and pitch.contested:
                self.battle = self._open(pitch)
            if self.battle and not self.battle.world.over:
                if self.fields_of(in_person):
                    return False
                while not self.battle.world.over:
                    self.fight({})
            aftermath.settle(
                self.theatre, result_of(pitch, self.battle.world if self.battle else None)
            )
            self.battle = None
            del self.realm.engagements[0]
            self._tell()
        return True

    def pitch(self) -> Pitch:
        return Pitch(self.theatre, self.realm.engagements[0])

    def fields_of(self, armies: Collection[ArmyId]) -> dict[ArmyId, Side]:
        """Those of the armies whose commanders lead a side in the open battle, with its colour."""
        arrays = self.pitch().arrays.items() if self.battle else ()
        return {a.armies[0].id: side for side, a in arrays if a.armies and a.armies[0].id in armies}

    def _open(self, pitch: Pitch) -> Game:
        briefings = self.state.briefings
        # Townsmen have the means that the computer has against an ordinary player.
        plain = next((n for n, each in self.rules.difficulty.items() if each.eyes == "own"), None)
        townsmen = means_of(self.rules, plain or next(iter(self.rules.difficulty)), False, False)
        means = {
            colour: briefings[side].means if side in briefings else townsmen
            for colour, side in pitch.sides.items()
        }
        return Game(self.rules, open_battle(pitch, next(iter(briefings.values())).names, means))

    def fight(
        self,
        orders: Mapping[Side, Sequence[battle_orders.Instruction]],
        one_round: bool = False,
        watch: Watcher | None = None,
    ) -> None:
        """A turn of the open battle. The computer leads any side that is not named."""
        game = self.battle
        assert game is not None
        given = {side: list(orders[side]) for side in SIDES if side in orders}
        for side in SIDES:
            if side not in given and game.between_turns:
                staff = game.headquarters(side)
                given[side], staff.intent = command(self.rules, staff)
        game.give({side: given[side] for side in SIDES if side in given})
        while not game.world.over:
            events = game.play_round()
            for watcher in filter(None, (watch, self.on_field)):
                watcher(events)
            if one_round or game.between_turns:
                break

    def _close_the_day(self) -> None:
        theatre, state, realm = self.theatre, self.state, self.realm
        if not realm.verdict:
            asked = {id: ways.requisition(self._tent_at_dusk(id)) for id in realm.armies}
            referee.evening(theatre, {id: each for id, each in asked.items() if each})
        self._tell()
        news.bury(theatre, state)
        scene = Scene(self.rules, theatre, self.dice, realm.day)
        news.look_around(theatre, state, scene)
        post.ride(theatre, state, scene)
        self._tell()
        for id in realm.armies:
            duty.review(self.tent(id))
        news.report(theatre, state, scene)
        if not realm.verdict:
            realm.day = theatre.day = realm.day + 1
            for staff in state.staffs.values():
                staff.today = realm.day

    def _tent_at_dusk(self, id: ArmyId) -> Tent:
        """He knows whose gate he stands in, though he has yet to look farther."""
        army, staff = self.realm.armies[id], self.state.staffs[id]
        if hold := self.theatre.own_hold(army):
            staff.holds[hold.id] = from_within(hold, self.realm.day)
        return self.tent(id)

    def _tell(self) -> None:
        events, self.theatre.events = self.theatre.events, []
        self._happened += events
        news.tell(self.theatre, self.state, events)
