"""A campaign's match: the game, who plays each side, and the save that follows every commit."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ...base.errors import BadInput, unknown
from ...base.garbage import without_gc
from ...base.ids import Side
from ...base.messages import Message, message
from ...battle.game.game import Watcher
from ...battle.game.state import BattleState, fingerprint
from ...battle.protocol import orders as field_orders
from ...battle.protocol.dispatches import SideDifficulty
from ...battle.referee.context import RoundContext
from ...battle.view.view import View as FieldView
from ...campaign.formulas.forces import ArmyId
from ...campaign.game.career_field import FieldPost
from ...campaign.game.career_news import staff_of
from ...campaign.game.game import CampaignGame
from ...campaign.game.news import status_of
from ...campaign.game.rule_change import read_at_muster, refit
from ...campaign.game.setup import against_the_computer, muster
from ...campaign.protocol.events import AnyEvent
from ...campaign.protocol.orders import Entrust, Instruction, Life
from ...campaign.referee.career.circumstances import standing_of
from ...campaign.scenario.provinces import seated
from ...campaign.scenario.schema import LoadedCampaign
from ...campaign.view.bots import BOTS, AiLord, CampaignBot
from ...campaign.view.view import CampaignOutcome, CampaignView, LifeView
from ...campaign.world.state import CampaignWorld
from ...characters.character import DayResult
from ...rules.ruleset import Rules
from ...saves.campaign import CampaignSave, Postscript, snapshot
from ...saves.save_file import Setup, Snapshot
from ...seat.bench import Moment, RemarkKind
from ..battle.match import outcome_of
from ..bots import bot_named
from ..saved_match import SavedMatch
from .bots import ask_lord
from .luck import Fought, scored, watching


def _means(rules: Rules, loaded: LoadedCampaign, setup: Setup) -> dict[str, SideDifficulty]:
    levels = setup.levels or {setup.side: setup.difficulty}
    return against_the_computer(rules, loaded.scenario.sides, levels)


class CampaignMatch(SavedMatch[CampaignSave, CampaignGame]):
    """A side without a bot is a person's."""

    time_unit = "day"
    read_at_muster = staticmethod(read_at_muster)

    def __init__(self, campaign: CampaignGame, setup: Setup, loaded: LoadedCampaign) -> None:
        self.game, self.setup, self.loaded = campaign, setup, loaded
        # A save may come from anyone, so it is never allowed to name code to import.
        self.bots: dict[str, CampaignBot] = {
            s: BOTS.get(name, AiLord)() for s, name in setup.bots.items()
        }
        self.officers: list[ArmyId] = []  # armies besides the lords' whose commanders are people

    @classmethod
    def begin(cls, rules: Rules, loaded: LoadedCampaign, setup: Setup) -> "CampaignMatch":
        loaded = seated(loaded, setup.seed)
        sides, levels = loaded.scenario.sides, setup.levels or {setup.side: setup.difficulty}
        for side in (setup.side, *setup.bots, *levels):
            if side not in sides:
                raise BadInput(unknown("side", side, sides))
        for level in levels.values():
            if level not in rules.difficulty:
                raise BadInput(unknown("difficulty", level, rules.difficulty))
        bots = {side: bot_named(name, BOTS) for side, name in setup.bots.items()}
        means = _means(rules, loaded, setup)
        state = muster(rules, loaded, setup.seed, means, [s for s in sides if s not in setup.bots])
        # The bot that does nothing stands for a person who does, and so trusts nobody either.
        for staff in state.staffs.values():
            if setup.bots.get(staff.side) == "idle":
                staff.orders = [each for each in staff.orders if not isinstance(each.bid, Entrust)]
        # A game between bots is played to be studied, so every lord keeps a log.
        for side in sides if len(bots) == len(sides) else [setup.side, *loaded.scenario.lives]:
            state.staffs[state.lords[side]].seated = True
        match = cls(CampaignGame.start(rules, loaded.land, state), setup, loaded)
        match.bots = bots
        return match

    @classmethod
    def resume(cls, path: Path) -> "CampaignMatch":
        save = CampaignSave.open(path)
        try:
            loaded = save.loaded()
            with save.held_still() as head:
                match = cls(save.game(head, loaded.land), save.setup(), loaded)
            if not {match.setup.side, *match.bots} <= match.game.state.lords.keys():
                raise BadInput(message("save.unknown_sides", path=path))
        except BadInput:
            save.close()
            raise
        match._keep_in(save, head)
        return match

    def save_to(self, path: Path, overwrite: bool = False) -> None:
        save = CampaignSave.begin(path, self.setup, self.loaded, self.game, overwrite)
        self._keep_in(save, save.head())

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def batch_scenario(self) -> LoadedCampaign:
        return self.loaded

    @property
    def people(self) -> list[str]:
        return [side for side in self.game.world.powers if side not in self.bots]

    @property
    def over(self) -> bool:
        world = self.game.world
        beaten = [is_out(world, side) for side in self.people]
        return world.verdict is not None or bool(beaten and all(beaten))

    @property
    def lives(self) -> list[str]:
        """Those that people are living."""
        return [side for side in self.people if side in self.game.world.careers]

    def hash(self) -> str:
        return fingerprint(self.game.encoded())

    def view(self, side: str) -> CampaignView:
        view = view_of(self.game, side)
        if view.life and view.life.career.fate and self.save:
            rewound = any(r.text.code == "save.rewound_from_day" for r in self.save.remarks())
            return view._replace(life=view.life._replace(rewound=rewound))
        return view

    def _in_person(self) -> list[ArmyId]:
        """A lord who sees all that his armies do may also lead one other battle a day."""
        state, world = self.game.state, self.game.world
        lords = [side for side in self.people if side not in world.careers]
        found = [state.lords[side] for side in lords] + self.officers
        begun = self.game.battle is not None and self.game.battle.world.round > 0
        for side in () if self.setup.levels else lords:
            if state.briefings[side].means.eyes != "own" and (
                begun or world.led.get(side) != world.day
            ):
                found += [army.id for army in world.armies.values() if army.side == side]
        return found

    def fields(self) -> dict[str, Side]:
        """The people who lead a side in the open battle, and each one's colour there."""
        colours = self.game.battle_sides(self._in_person())
        return {self.game.state.staffs[id].side: colour for id, colour in colours.items()}

    def post(self, side: str) -> FieldPost | None:
        """That person's in the open battle."""
        game = self.game
        if side in game.world.careers:
            return game.posts([side]).get(side)
        colour = self.fields().get(side)
        return chief_post(game, colour) if colour else None

    @without_gc()
    def commit(
        self,
        orders: Mapping[str, Sequence[Instruction]],
        officers: Mapping[ArmyId, Sequence[Instruction]] | None = None,
    ) -> list[AnyEvent]:
        """Plays a day, or up to a battle in person. If it cannot be saved, it did not happen."""
        campaign = self.game
        if self.over:
            raise BadInput(message("match.over_campaign"))
        if campaign.battle:
            raise BadInput(message("match.battle_first"))
        given = {}
        for side in campaign.world.powers:
            if side in orders:
                given[side] = list(orders[side])
            elif side in self.bots and not is_out(campaign.world, side):
                given[side] = ask_lord(self.bots[side], self.view(side))
        careers = campaign.world.careers
        for side in orders.keys() & careers.keys():
            if why := next(filter(None, map(self.view(side).why_not, orders[side])), None):
                raise BadInput(why)
        lords = campaign.state.lords
        campaign.give(
            {lords[side]: each for side, each in given.items() if side not in careers}
            | {**(officers or {})}
        )
        for career in campaign.ctx.living():
            campaign.give_for_life(career, given.get(career.seat, ()))
        given |= {str(id): list(each) for id, each in (officers or {}).items()}
        with self._undone_on_failure(), self._watching() as fought:
            happened = campaign.play_day(self._in_person(), self.lives)
        self._keep_day(given, happened, fought)
        return happened

    def _watching(self) -> AbstractContextManager[Fought]:
        return watching(self.game) if self.save else nullcontext([])

    def _snapshot(self, orders: object, happened: Sequence[AnyEvent], fought: Fought) -> Snapshot:
        assert self._kept is not None
        (save, head), campaign = self._kept, self.game
        luck = scored(campaign.rules, save.postscript(head).luck, happened, fought)
        # Only a turn of the open battle has no events of the campaign's own.
        field = fought[-1][1] if fought and campaign.battle and not happened else []
        return snapshot(campaign, orders, [*happened, Postscript(luck, field)])

    def _keep_day(self, orders: object, happened: Sequence[AnyEvent], fought: Fought) -> None:
        self._record(
            lambda save, head: save.add_day(head, self._snapshot(orders, happened, fought))
        )

    def _keep_act(
        self, kind: RemarkKind, why: Message, fought: Fought, rules: Rules | None = None
    ) -> None:
        self._record(
            lambda save, head: save.add_act(
                head, self._snapshot(None, (), fought), kind, why, rules
            )
        )

    def fight(
        self,
        orders: Mapping[Side, Sequence[field_orders.Instruction]],
        one_round: bool = False,
        watch: Watcher | None = None,
        lives: Mapping[str, Sequence[field_orders.Instruction]] | None = None,
    ) -> None:
        """A turn of the open battle."""
        campaign = self.game
        if campaign.battle is None or campaign.battle.world.over:
            raise BadInput(message("match.over_battle"))
        with self._undone_on_failure(), self._watching() as fought:
            for id, colour in campaign.battle_sides(self._in_person()).items():
                staff = campaign.state.staffs[id]
                if colour in orders and not staff.chief:
                    campaign.world.led[staff.side] = campaign.world.day
            campaign.fight(orders, one_round, watch, lives)
        self._keep_day(lives or orders, (), fought)

    def leave_battle(self) -> list[AnyEvent]:
        """The computer fights what is left of it, and the day goes on."""
        campaign = self.game
        if campaign.battle is None:
            return []
        with self._undone_on_failure(), self._watching() as fought:
            while not campaign.battle.world.over:
                campaign.fight({})
            happened = campaign.play_day(self._in_person(), self.lives)
        self._keep_day(None, happened, fought)
        return happened

    def bid(self, id: ArmyId, chore: Life) -> DayResult:
        """An officer at that commander's side obeys at once, as a step of its own."""
        day = self.game.instruct_officer(id, chore)
        self._keep_day(None, (), [])
        return day

    def intervene(self, action: Callable[[CampaignGame], Message]) -> Message:
        """An umpire's act, as a step of its own. Returns what the log says of it."""
        if self.game.world.verdict:
            raise BadInput(message("match.rewind_campaign"))
        said = action(self.game)
        self._keep_act("umpire", said, [])
        return said

    def intervene_on_field(self, action: Callable[[RoundContext, BattleState], Message]) -> Message:
        """The same, in the open battle."""
        game = self.game.battle
        if game is None or game.world.over:
            raise BadInput(message("match.no_battle"))
        with self._undone_on_failure():
            said, events = game.intervene(action)
        said = message("save.in_battle", act=said)
        self._keep_act("umpire", said, [(self.game.lineup().sides, events)])
        return said

    def adopt(self, rules: Rules, changes: Message) -> None:
        if self.game.world.verdict:
            raise BadInput(message("match.rewind_campaign"))
        levels = {self.setup.difficulty, *self.setup.levels.values()}
        if lacking := levels - rules.difficulty.keys():
            raise BadInput(message("match.difficulty_in_use", name=min(lacking)))
        self.game = refit(self.game, rules, _means(rules, self.loaded, self.setup))
        self._keep_act("rules", changes, [], rules)

    def _read(self, save: CampaignSave, step: Moment) -> CampaignGame:
        return save.game(step, self.loaded.land)

    def _use(self, game: CampaignGame) -> None:
        self.game = game

    def draft(self, name: str) -> bytes:
        return (self._kept and self._kept[0].draft(name, bytes)) or b"[]"

    def keep_draft(self, name: str, orders: object) -> None:
        if self._kept:
            self._kept[0].keep_draft(self._kept[1], name, msgspec.json.encode(orders))


def officers_view(campaign: CampaignGame, id: ArmyId) -> CampaignView:
    """What that army's commander knows, be he a lord or not."""
    staff = campaign.state.staffs[id]
    if id not in staff.statuses and (army := campaign.world.armies.get(id)):
        # The computer's officers keep no reports on their own armies, and new orders clear them.
        own = {id: status_of(campaign.ctx, campaign.state, army)}
        staff = replace(staff, statuses=own | staff.statuses)
    return view_of(campaign, staff.side)._replace(staff=staff)


def is_out(world: CampaignWorld, side: str) -> bool:
    career = world.careers.get(side)
    return career.fate is not None if career else world.powers[side].fallen


def chief_post(campaign: CampaignGame, colour: Side) -> FieldPost:
    assert campaign.battle is not None
    return FieldPost(colour, campaign.battle.world.sides[colour].chief)


def field_view_of(campaign: CampaignGame, post: FieldPost) -> FieldView:
    game = campaign.battle
    assert game is not None, "it is given up when the day goes on"
    return FieldView(game.rules, game.state.staffs[post.unit], outcome_of(game.world))


def view_of(campaign: CampaignGame, side: str) -> CampaignView:
    world, outcome = campaign.world, None
    if world.verdict:
        outcome = CampaignOutcome(
            world.verdict, {name: each.tally for name, each in world.powers.items()}
        )
    elif is_out(world, side):
        outcome = CampaignOutcome(None, {side: world.powers[side].tally})
    briefing, staff, life = campaign.state.briefings[side], campaign.headquarters(side), None
    if career := world.careers.get(side):
        his = standing_of(campaign.ctx, career)
        staff, life = staff_of(campaign.state, career), LifeView(career, his.him, his.men)
    return CampaignView(campaign.rules, campaign.land, briefing, staff, outcome, life=life)
