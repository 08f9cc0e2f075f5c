"""The whole rule set, as one frozen value."""

from functools import cached_property
from typing import get_args

from .battle import (
    ArmyListRules,
    BoutRules,
    BreathRules,
    CommandRules,
    DayRules,
    DiceRules,
    Difficulty,
    Doctrine,
    FigureRules,
    LeaderRules,
    Light,
    LightName,
    MeleeRules,
    MoraleRules,
    MovementRules,
    PostRules,
    RoutRules,
    ShootingRules,
    SightRules,
    StackingRules,
    Terrain,
    TimeRules,
    Weather,
)
from .campaign import CampaignRules
from .cards import CardRule, Effect, Move, Strike, When
from .careers import CareerRules
from .characters import CharacterRules
from .map_generation import MapRules
from .marching import Marching
from .planning import PlanKind, Planning, PlanRule
from .profile import ProfileLimits
from .schema import Data, Role
from .statecraft import StatecraftRules
from .troops import (
    Armour,
    Formation,
    Kingdom,
    Missile,
    Prop,
    Skill,
    StanceRule,
    Temper,
    Tool,
    Troop,
    Weapon,
)


class Rules(Data, frozen=True, eq=False, dict=True):
    """Compared by identity, so that pure formulas can be cached for each rule set."""

    dice: DiceRules
    time: TimeRules
    movement: MovementRules
    stacking: StackingRules
    sight: SightRules
    post: PostRules
    leaders: LeaderRules
    breath: BreathRules
    melee: MeleeRules
    bout: BoutRules
    command: CommandRules
    army_list: ArmyListRules
    shooting: ShootingRules
    morale: MoraleRules
    rout: RoutRules
    day: DayRules
    profiles: ProfileLimits
    figures: FigureRules
    doctrine: Doctrine
    planning: Planning
    plans: dict[PlanKind, PlanRule]
    difficulty: dict[str, Difficulty]
    light: dict[LightName, Light]
    weather: dict[str, Weather]
    terrain: dict[str, Terrain]
    cards: dict[str, CardRule]
    stances: dict[str, StanceRule]
    formations: dict[str, Formation]
    troops: dict[str, Troop]
    weapons: dict[str, Weapon]
    missiles: dict[str, Missile]
    armour: dict[str, Armour]
    tools: dict[str, Tool]
    props: dict[str, Prop]
    kingdoms: dict[str, Kingdom]
    skills: dict[str, Skill]
    tempers: dict[str, Temper]
    atlas: MapRules
    marching: Marching
    campaign: CampaignRules
    statecraft: StatecraftRules
    lives: CharacterRules
    careers: CareerRules

    @cached_property
    def tiles(self) -> dict[int, Terrain]:
        """Terrain by the byte that a battle map stores; 0 is unexplored ground."""
        known = {ord(terrain.symbol): terrain for terrain in self.terrain.values()}
        return known | {0: self.terrain[self.movement.unexplored]}

    @cached_property
    def _by_kind(self) -> dict[tuple[Role, type[Effect]], tuple[str, ...]]:
        def plainness(name: str) -> tuple[bool, bool, int, str]:
            card = self.cards[name]
            own_damage = isinstance(card.lead, Strike) and card.lead.level is not None
            special = card.dealt or own_damage or card.skill is not None
            return (
                special,
                isinstance(card.lead, Move) and not card.routine,
                len(card.success),
                name,
            )

        found: dict[tuple[Role, type[Effect]], tuple[str, ...]] = {}
        for name in sorted(self.cards, key=plainness):
            for role in self.cards[name].roles if self.cards[name].when == "free" else ():
                key = role, type(self.cards[name].lead)
                found[key] = (*found.get(key, ()), name)
        return found

    def cards_that(self, role: Role, effect: type[Effect]) -> tuple[str, ...]:
        """The cards of one kind, plainest first. Minds ask by effect, never by name."""
        return self._by_kind.get((role, effect), ())

    @cached_property
    def cards_for(self) -> dict[When, tuple[str, ...]]:
        return {
            when: tuple(name for name, card in self.cards.items() if card.when == when)
            for when in get_args(When)
        }
