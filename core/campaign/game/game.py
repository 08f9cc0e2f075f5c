"""A campaign in progress. `play_day` is the whole of a day, top to bottom."""

from collections.abc import Collection, Mapping, Sequence

from ...base.dice import Dice
from ...base.errors import BadInput
from ...base.ids import SIDES, Side
from ...base.messages import message
from ...battle.game import state as battle_states
from ...battle.game.game import BattleGame, Watcher
from ...battle.game.setup import difficulty_of, seat_a_person
from ...battle.mind.ai.commander import take_command
from ...battle.protocol import orders as battle_orders
from ...characters.character import DayResult
from ...maps.campaign_map import CampaignMap
from ...rules.ruleset import Rules
from ..formulas.forces import ArmyId
from ..mind import navigation, obeying
from ..mind.ai import council
from ..mind.charts import chart
from ..mind.context import DecisionContext
from ..mind.refusals import refusal
from ..mind.staff import CampaignStaff
from ..protocol.cards import MorningPlan
from ..protocol.careers import Career
from ..protocol.decrees import Decree
from ..protocol.episode_checks import choice_refusal
from ..protocol.events import AnyEvent
from ..protocol.orders import Choose, Command, Concede, Entrust, Instruction, Life, Tell
from ..referee import aftermath, officer_days, verdict
from ..referee import day as referee
from ..referee.career import annals, episodes
from ..referee.career import battles as career_battles
from ..referee.career import days as career_days
from ..referee.career.circumstances import standing_of
from ..referee.context import DayContext
from ..world.perception import CampaignScene, from_within, who
from . import career_news, couriers, missives, news
from .battle_lineup import BattleLineup
from .battles import open_battle, result_of
from .career_field import FieldPost, goes_against_orders, post_of
from .skirmishes import open_skirmish, result_of_skirmish
from .state import CampaignState, encode


class CampaignGame:
    def __init__(
        self, rules: Rules, land: CampaignMap, state: CampaignState, dice: Dice | None = None
    ) -> None:
        self.rules, self.land, self.state, self.world = rules, land, state, state.world
        self.dice = dice or Dice(state.seed)
        self.ctx = DayContext(rules, land, self.world, self.dice)
        self.battle = (
            BattleGame(rules, battle_states.decode(state.battle)) if state.battle else None
        )
        self.on_field: Watcher | None = None  # sees every round of every battle, for statistics
        self._happened: list[AnyEvent] = []

    @classmethod
    def start(
        cls, rules: Rules, land: CampaignMap, state: CampaignState, dice: Dice | None = None
    ) -> "CampaignGame":
        """From a muster: everyone first looks about him."""
        game = cls(rules, land, state, dice)
        scene = CampaignScene(rules, game.ctx, game.dice, 0)
        career_days.begin(game.ctx)
        news.look_around(game.ctx, state, scene)
        for staff in state.staffs.values():
            lord = game.headquarters(staff.side)
            lord.hear_of(who(game.world.armies[lord.me]), staff.armies.values(), ())
            staff.outbox, staff.log, staff.last_news, staff.noticed = [], [], 0, []
            if staff.chief and state.briefings[staff.side].means.eyes == "heaven":
                staff.look(rules, who(game.world.armies[staff.me]), scene.heaven())
                staff.log, staff.last_news = [], 0
        for army in game.world.armies.values():
            game.headquarters(army.side).statuses[army.id] = news.status_of(game.ctx, state, army)
        for side in state.lords:
            chart(rules, land, game.headquarters(side))
        career_news.keep_up(game.ctx, state, scene)
        return game

    def encoded(self) -> bytes:
        self.state.battle = battle_states.encode(self.battle.state) if self.battle else b""
        return encode(self.state)

    def headquarters(self, side: str) -> CampaignStaff:
        return self.state.staffs[self.state.lords[side]]

    def decision_context(self, id: ArmyId) -> DecisionContext:
        staff = self.state.staffs[id]
        briefing = self.state.briefings[staff.side]
        return DecisionContext(self.rules, self.land, briefing, staff, self.world.armies[id])

    def give(self, orders: Mapping[ArmyId, Sequence[Instruction]]) -> None:
        """Sealed orders, by the army of whoever gives them. If one cannot be given, none is."""
        for id, instructions in orders.items():
            for instruction in instructions:
                if why := refusal(
                    self.rules, self.land, self.state.staffs[id], self.world.powers, instruction
                ):
                    raise BadInput(why)
        for id, instructions in orders.items():
            self._issue(id, [each for each in instructions if isinstance(each, Command)])
            for tell in (each for each in instructions if isinstance(each, Tell)):
                couriers.send_message(self.ctx, self.state, self.decision_context(id), tell)
        for id, instructions in orders.items():
            for decree in [each for each in instructions if isinstance(each, Decree)]:
                missives.issue(self.ctx, self.state, self.state.staffs[id], decree)
        for id, instructions in orders.items():
            if (
                Concede() in instructions
                and not self.world.powers[self.state.staffs[id].side].fallen
            ):
                verdict.concede(self.ctx, self.state.staffs[id].side)

    def give_for_life(self, career: Career, orders: Sequence[Instruction]) -> None:
        """They were checked against his view, and those that the morning has spoilt are dropped.

        He chooses last, since that may move him.
        """
        career_days.find_them(self.ctx)
        self._tell()
        if career.fate:
            return
        army, staff = self.world.armies[career.army], self.state.staffs[career.army]
        plain = [each for each in orders if not isinstance(each, Choose | Concede)]
        if career.commands:
            sides = self.world.powers
            fit = [e for e in plain if not refusal(self.rules, self.land, staff, sides, e)]
            self.give({army.id: fit})
        for each in () if career.commands else plain:
            if isinstance(each, Command) and isinstance(each.order.bid, Life):
                officer_days.obey_by_letter(self.ctx, army, each.order.bid)
        if career.army not in self.world.armies:  # he has submitted, or given it away
            career_days.find_them(self.ctx)
            self._tell()
        chosen = next((each for each in orders if isinstance(each, Choose)), None)
        if Concede() in orders:
            annals.end(self.ctx, career, "retired")
        elif chosen and not (career.fate or choice_refusal(standing_of(self.ctx, career), chosen)):
            episodes.choose(self.ctx, career, chosen)
        self._tell()

    def instruct_officer(self, id: ArmyId, chore: Life) -> DayResult:
        """An order to an officer at his side is obeyed at once, since no rival's can touch it."""
        if self.world.engagements or self.world.verdict:
            raise BadInput(message("campaign.no_time"))
        day = officer_days.obey(self.ctx, self.world.armies[id], chore)
        self._tell()
        news.take_stock(self.ctx, self.state, self.world.armies[id])
        career_news.show_himself(self.ctx, self.state)
        return day

    def play_day(
        self, in_person: Collection[ArmyId] = (), lives: Collection[str] = ()
    ) -> list[AnyEvent]:
        """Returns all that truly happened, which is for statistics and never for a seat.

        It stops short at a battle in which one of these armies or lives has a part. `fight` plays
        that, and calling this again when it is over finishes the day.
        """
        if not (self.world.engagements or self.world.verdict):
            self._tell()
            news.close_staffs(self.ctx, self.state)
            self._hold_councils()
            referee.morning(self.ctx, self._lay_cards())
            self._tell()
        if self.world.verdict or self._fight_battles(in_person, lives):
            self._finish_day()
        happened, self._happened = self._happened, []
        for staff in self.state.staffs.values():
            happened += staff.noticed
            staff.noticed = []
        return happened

    def _issue(self, id: ArmyId, commands: Sequence[Command]) -> None:
        for to in dict.fromkeys(each.to for each in commands):
            his = [each for each in commands if each.to == to]
            couriers.write(self.ctx, self.state, self.decision_context(id), to, his)

    def _hold_councils(self) -> None:
        """Commanders of fronts give orders; and each month, lords tell delegates their means."""
        monthly = (self.world.day - 1) % self.rules.campaign.calendar.month == 0
        for id in list(self.world.armies):
            staff = self.state.staffs[id]
            trust = staff.orders[0].bid if staff.orders else None
            if isinstance(trust, Entrust) and trust.armies:
                self._issue(id, council.command(self.decision_context(id), trust))
            for to, status in list(staff.statuses.items()) if staff.chief and monthly else ():
                if to != id and any(isinstance(each.bid, Entrust) for each in status.orders[:1]):
                    couriers.write(self.ctx, self.state, self.decision_context(id), to, ())

    def _lay_cards(self) -> dict[ArmyId, MorningPlan]:
        mornings = {}
        for id, army in self.world.armies.items():
            army.day, staff = self.world.day, self.state.staffs[id]
            staff.halted = staff.pause
            mornings[id] = obeying.lay(self.decision_context(id))
            couriers.send_scouts(self.ctx, self.state, staff, army)
        return mornings

    def _fight_battles(self, in_person: Collection[ArmyId], lives: Collection[str]) -> bool:
        """False if one is left to be fought in person."""
        ctx = self.ctx
        while self.world.engagements:
            lineup = self.lineup()
            career = self.world.careers.get(lineup.fight.skirmish)
            if self.battle is None and career:
                means = self.state.briefings[career.seat].means
                self.battle = BattleGame(self.rules, open_skirmish(ctx, career, means))
            elif self.battle is None and lineup.contested:
                self.battle = self._open(lineup, lives)
            if self.battle and not self.battle.world.over:
                if self.battle_sides(in_person) or self.posts(lives):
                    return False
                while not self.battle.world.over:
                    self.fight({})
            if career and self.battle:
                fought = result_of_skirmish(ctx, career, self.battle.world)
                career_battles.settle_skirmish(ctx, career, fought)
            else:
                result = result_of(lineup, self.battle.world if self.battle else None)
                career_battles.before_settling(ctx, result)
                aftermath.settle(ctx, result)
            self.battle = None
            del self.world.engagements[0]
            self._tell()
        return True

    def lineup(self) -> BattleLineup:
        return BattleLineup(self.ctx, self.world.engagements[0])

    def battle_sides(self, armies: Collection[ArmyId]) -> dict[ArmyId, Side]:
        """Those of the armies whose commanders lead a side in the open battle, with its colour."""
        arrays = self.lineup().arrays.items() if self.battle else ()
        return {a.armies[0].id: side for side, a in arrays if a.armies and a.armies[0].id in armies}

    def posts(self, lives: Collection[str]) -> dict[str, FieldPost]:
        """Of those lives that have one in the open battle."""
        battle, careers = self.battle, self.world.careers
        found = {seat: post_of(self.ctx, battle, careers[seat]) for seat in lives} if battle else {}
        return {seat: post for seat, post in found.items() if post}

    def _open(self, lineup: BattleLineup, lives: Collection[str]) -> BattleGame:
        briefings = self.state.briefings
        # Townsmen have the means that the computer has against an ordinary player.
        plain = next((n for n, each in self.rules.difficulty.items() if each.eyes == "own"), None)
        townsmen = difficulty_of(
            self.rules, plain or next(iter(self.rules.difficulty)), False, False
        )
        means = {
            colour: briefings[side].means if side in briefings else townsmen
            for colour, side in lineup.sides.items()
        }
        state = open_battle(lineup, next(iter(briefings.values())).names, means)
        for seat in lives:
            for colour in SIDES:
                if unit := lineup.unit_led_by(colour, self.world.careers[seat].person):
                    seat_a_person(state, unit)
        return BattleGame(self.rules, state)

    def fight(
        self,
        orders: Mapping[Side, Sequence[battle_orders.Instruction]],
        one_round: bool = False,
        watch: Watcher | None = None,
        lives: Mapping[str, Sequence[battle_orders.Instruction]] | None = None,
    ) -> None:
        """A turn of the open battle. The computer leads any side or life that is not named."""
        game = self.battle
        assert game is not None
        given = {side: list(orders[side]) for side in SIDES if side in orders}
        under, wilful = {}, []
        for seat, post in self.posts(lives or ()).items():
            his = list((lives or {})[seat])
            if game.state.staffs[post.unit].chief:
                given[post.colour] = his
            else:
                under[post.unit] = his
                wilful += [seat] * goes_against_orders(game, post.unit, his)
        for side in SIDES:
            if side not in given and game.between_turns:
                given[side] = take_command(self.rules, game.headquarters(side))
        game.give(given, under)
        for seat in wilful:
            self.world.careers[seat].wilful = self.world.day
        game.play_turn(one_round, watch, self.on_field)

    def _finish_day(self) -> None:
        ctx, state, world = self.ctx, self.state, self.world
        if not world.verdict:
            asked = {id: navigation.requisition(self._evening_context(id)) for id in world.armies}
            referee.evening(ctx, {id: each for id, each in asked.items() if each})
        self._tell()
        career_days.judge(ctx)
        self._tell()
        news.close_staffs(ctx, state)
        scene = CampaignScene(self.rules, ctx, self.dice, world.day)
        news.look_around(ctx, state, scene)
        couriers.ride(ctx, state, scene)
        self._tell()
        news.close_staffs(ctx, state)
        scene.add_newcomers()
        for id in world.armies:
            obeying.review(self.decision_context(id))
        news.report(ctx, state, scene)
        if world.careers and not world.verdict:
            career_days.find_them(ctx)  # a letter may have been a lord's submission
            self._tell()
            scene.add_newcomers()
        career_news.keep_up(ctx, state, scene)
        if not world.verdict:
            world.day = ctx.day = world.day + 1
            for staff in [*state.staffs.values(), *state.followers.values()]:
                staff.today = world.day
            referee.dawn(ctx)
            self._tell()

    def _evening_context(self, id: ArmyId) -> DecisionContext:
        """He knows whose gate he stands in, though he has yet to look farther."""
        army, staff = self.world.armies[id], self.state.staffs[id]
        if hold := self.ctx.own_hold(army):
            staff.holds[hold.id] = from_within(hold, self.world.day)
        return self.decision_context(id)

    def _tell(self) -> None:
        missives.forward(self.ctx, self.state)
        career_days.note_towns_taken(self.ctx)
        events, self.ctx.events = self.ctx.events, []
        self._happened += events
        news.tell(self.ctx, self.state, events)
