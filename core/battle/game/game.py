"""A game in progress. `play_round` is the whole of a round, top to bottom."""

from collections.abc import Callable, Iterable, Mapping
from typing import assert_never

from ...base.dice import Dice
from ...base.errors import BadInput
from ...base.ids import SIDES, Side, UnitId, opaque
from ...base.messages import Message
from ...rules.ruleset import Rules
from ..mind import order_queue
from ..mind.ai.commander import take_command
from ..mind.army_nerve import note_the_tide
from ..mind.choose import choose_card
from ..mind.knowledge import Knowledge
from ..mind.refusals import refusal
from ..mind.staff import BattleStaff
from ..mind.stragglers import flight_watch
from ..mind.unit_mind import UnitMind, is_worth_telling
from ..protocol.cards import Card
from ..protocol.events import (
    AnyEvent,
    ArmyBroke,
    Challenged,
    Clash,
    Commanded,
    Delivered,
    Gone,
    Lull,
    Rallied,
    Showdown,
    Surrendered,
    on_the_ladder,
)
from ..protocol.orders import Command, Concede, Drum, Instruction, Place
from ..protocol.sightings import Observation
from ..referee import figures, verdict
from ..referee import round as referee
from ..referee.context import RoundContext
from ..referee.sums import Sums
from ..world.perception import BattleScene, units_in, witnessed
from . import couriers, fights, followers, own_cards, scenario_events
from .placing import place
from .reports import report_in_earshot
from .restriction import Restriction
from .state import BattleState

Watcher = Callable[[list[AnyEvent]], None]  # is given all that happened in each round


class BattleGame:
    def __init__(self, rules: Rules, state: BattleState, dice: Dice | None = None) -> None:
        self.rules, self.state, self.world = rules, state, state.world
        self.dice = dice or Dice(state.seed)
        self._spoken_for: set[UnitId] = set()
        self._sums = Sums(rules)
        self.restriction: Restriction | None = None
        fresh = not any(staff.distances for staff in state.staffs.values())
        ctx = RoundContext(rules, self.world, self.dice)
        if fresh:
            scenario_events.bring_about(ctx, state)
            self._tell_leaders(ctx)
            figures.count_foes(ctx)
        self.scene = BattleScene(rules, self.world)
        if fresh:
            self._look_around(ctx.events)

    @property
    def turn(self) -> int:
        """The one about to be played, from 1."""
        return self.world.round // self.world.turn_rounds + 1

    @property
    def between_turns(self) -> bool:
        return self.world.round % self.world.turn_rounds == 0

    def headquarters(self, side: Side) -> BattleStaff:
        return self.state.staffs[self.world.sides[side].chief]

    def give(
        self,
        orders: dict[Side, list[Instruction]],
        officers: Mapping[UnitId, list[Instruction]] | None = None,
    ) -> None:
        """The sealed orders of both chiefs, and of any subordinates who are not left to the
        computer this turn. If one cannot be given, none is."""
        given = [(self.headquarters(side), orders[side]) for side in SIDES if side in orders]
        given += [(self.state.staffs[id], each) for id, each in (officers or {}).items()]
        for staff, instructions in given:
            for instruction in instructions:
                if why := refusal(self.rules, staff, instruction):
                    raise BadInput(why)
        for staff, instructions in given:
            if placings := [each for each in instructions if isinstance(each, Place)]:
                place(self.rules, self.state, staff, placings)
                self.scene = BattleScene(self.rules, self.world)
            self._issue(staff, instructions)
        self._spoken_for = set(officers or ())
        if conceding := [side for side in SIDES if Concede() in orders.get(side, ())]:
            verdict.concede(self.world, conceding)

    def play_turn(self, one_round: bool, *watchers: Watcher | None) -> list[AnyEvent]:
        """Plays to the end of the turn, or one round, and returns all that truly happened."""
        happened: list[AnyEvent] = []
        while not self.world.over:
            events = self.play_round()
            happened += events
            for watcher in filter(None, watchers):
                watcher(events)
            if one_round or self.between_turns:
                break
        return happened

    def play_round(self) -> list[AnyEvent]:
        """Returns all that truly happened, which is for statistics and never for a seat."""
        ctx = RoundContext(self.rules, self.world, self.dice, self._sums)
        if self.between_turns:
            self._open_the_turn()
        couriers.speak(ctx, self.state)
        fights.ask_leaders(ctx, self.state, self.scene)
        if self.restriction:
            self.restriction.mend_hidden_cards(ctx, self.state, self.scene)
        if self.between_turns and not self.world.verdict:
            own_cards.play(ctx, self.state)
        cards = self._choose_cards()
        referee.play(ctx, cards, self.scene.true)
        referee.prepare(ctx)
        if self.state.events and not self.world.verdict:
            scenario_events.note_entries(ctx, self.state)
            if self.between_turns:
                scenario_events.bring_about(ctx, self.state)
        self._give_minds_to_stragglers()
        couriers.hand_over(ctx, self.state)
        self._tell_leaders(ctx)
        couriers.send_couriers(ctx, self.state)
        self.scene = BattleScene(self.rules, self.world)
        self._look_around(ctx.events)
        if self.between_turns:
            own_cards.read_minds(self.rules, self.state, self.scene)
            own_cards.scout_commanders(self.rules, self.state, self.scene)
        if (self.between_turns or self.world.over) and not self.world.skirmish:
            for staff in self.state.staffs.values():
                if staff.keeps_ladder:
                    note_the_tide(self.rules, staff)
        return ctx.events

    def intervene(
        self, action: Callable[[RoundContext, BattleState], Message]
    ) -> tuple[Message, list[AnyEvent]]:
        """An umpire's hand, between rounds. Each officer learns only what he can see of it."""
        ctx = RoundContext(self.rules, self.world, self.dice)
        said = action(ctx, self.state)
        figures.count_foes(ctx)
        self._tell_leaders(ctx)
        self.scene = BattleScene(self.rules, self.world)
        self._look_around(ctx.events)
        return said, ctx.events

    def _issue(self, staff: BattleStaff, instructions: Iterable[Instruction]) -> None:
        for instruction in instructions:
            if isinstance(instruction, Command):
                order_queue.write(self.rules, staff, instruction)
                tally = self.world.sides[staff.knows.side].tally
                tally.orders += sum(id != staff.knows.me for id in instruction.to)
            elif isinstance(instruction, Drum):
                ctx = RoundContext(self.rules, self.world, self.dice)
                couriers.beat_drum(ctx, self.state, staff, instruction.signal)
            elif not isinstance(instruction, Concede | Place):
                assert_never(instruction)

    def _open_the_turn(self) -> None:
        """Ladders are cleared, and subordinate commanders give their own orders."""
        for id, staff in self.state.staffs.items():
            staff.ladder = []
            unit = None if staff.chief or id in self._spoken_for else self.world.units.get(id)
            if unit and unit.role == "commander":
                self._issue(staff, take_command(self.rules, staff))

    def _choose_cards(self) -> dict[UnitId, Card]:
        """Everyone whose wait has run out looks about him and lays a card, or lets it pass."""
        rules, scene, cards = self.rules, self.scene, {}
        between_turns, restriction = self.between_turns, self.restriction
        for mind in self.state.minds.values():
            me = scene.true[mind.knows.me]
            # Men in a fight look up only now and then.
            busy = me.foes and me.role == "squad" and not (me.lull and mind.next_card)
            if me.wait or (busy and not between_turns):
                continue
            watch = flight_watch(rules, mind, me) if me.role == "stragglers" else None
            seen = scene.own_eyes(me) if watch is None else scene.glance(me, watch)
            known = restriction.rules if restriction and restriction.side == me.side else rules
            if card := choose_card(known, mind, me, seen):
                cards[me.id] = card
        return restriction.allowed(cards, scene) if restriction else cards

    def _give_minds_to_stragglers(self) -> None:
        """Men who leave a squad take its knowledge of the ground with them."""
        minds, units = self.state.minds, self.world.units
        if units.keys() <= minds.keys():
            return
        for id in [id for id, unit in units.items() if id not in minds and unit.role != "prop"]:
            band = units[id]
            kin = minds[band.parent]
            contacts = {
                each.id: each for each in kin.knows.contacts.values() if each.id == kin.superior
            }
            knows = Knowledge(
                id, band.side, kin.knows.map, contacts, opaque(kin.knows.seed, id),
                self.world.round, self.world.light, kin.knows.broken,
            )  # fmt: skip
            minds[id] = UnitMind(knows, kin.home, kin.superior, kin.turn_rounds, None)

    def _tell_leaders(self, ctx: RoundContext) -> None:
        """Each learns what befell his own unit, and all learn of an army's collapse."""
        minds, units = self.state.minds, self.world.units
        for id in minds.keys() - units.keys():
            del minds[id]
        for event in ctx.events:
            if type(event) is Rallied and event.who.id in minds:
                minds[event.who.id].stand_again(ctx.see(units[event.who.id]))
            if event.weight == "card":
                if is_worth_telling(self.rules, event):
                    self._tell_leader(event)
            elif isinstance(event, ArmyBroke):
                for each in minds.values():
                    each.knows.broken, each.knows.broken_at = event.who.side, self.world.round
            elif isinstance(event, Gone | Surrendered) and event.who.role == "squad":
                followers.release(ctx, self.state, event.who)
            elif not isinstance(event, Delivered) and event.known_to != "all":
                fights.tell(ctx, minds, event)
                if not isinstance(event, Lull | Commanded):
                    self._tell_leader(event)

    def _tell_leader(self, event: AnyEvent) -> None:
        minds = self.state.minds
        if event.who.role != "courier" and (mind := minds.get(event.who.id)):
            mind.note(self.rules, event)
        if isinstance(event, Clash | Showdown | Challenged) and (mind := minds.get(event.foe.id)):
            mind.note(self.rules, event)

    def _look_around(self, events: list[AnyEvent]) -> None:
        """Every commander takes in what his eyes, and those within earshot, can give him."""
        events = [event for event in events if event.weight != "card" or on_the_ladder(event)]
        news: list[AnyEvent] = [event for event in events if event.weight != "card"]
        controls, of_events, of_news = self.scene.controls(), units_in(events), units_in(news)
        for id, staff in self.state.staffs.items():
            seen = self._observe(id, staff)
            if seen is None:
                for event in events:
                    if event.known_to == "all" or event.who.id == id:
                        staff.learn(event)
                staff.knows.now, staff.in_sight = self.world.round, []
                continue
            before, noted = staff.in_sight, events if staff.keeps_ladder else news
            staff.look(self.rules, seen, dict(controls))
            concerned = of_events if staff.keeps_ladder else of_news
            in_sight = concerned.intersection(before + staff.in_sight) if concerned else concerned
            side, contacts = staff.knows.side, staff.knows.contacts
            for event in witnessed(self.rules, side, in_sight, noted):
                if event.who.side != side and event.known_to != "all":
                    if look := contacts.get(event.who.id):
                        event = self.scene.as_it_looked(event, look)
                staff.learn(event)
        report_in_earshot(self.rules, self.state, self.scene)

    def _observe(self, id: UnitId, staff: BattleStaff) -> Observation | None:
        eyes, side = staff.briefing.difficulty.eyes, staff.knows.side
        if eyes == "heaven":
            return self.scene.all_seeing(side)
        if eyes == "army":
            return self.scene.army_eyes(side)
        return self.scene.own_eyes(self.scene.true[id]) if id in self.world.units else None
