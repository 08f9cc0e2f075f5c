"""The whole rule set, as one frozen value."""

from functools import cached_property

from .arms import (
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
from .atlas import Atlas
from .campaign.values import CampaignRules
from .cards import CardRule, Effect, Move, Strike
from .fields import Data, Role
from .lives import Lives
from .marching import Marching
from .profile import ProfileLimits
from .sections import (
    Breath,
    DiceRules,
    Difficulty,
    Doctrine,
    Figures,
    Leaders,
    Light,
    LightName,
    Melee,
    Morale,
    Movement,
    PostRules,
    Rout,
    Shooting,
    Sight,
    Stacking,
    Terrain,
    Time,
)


class Rules(Data, frozen=True, eq=False, dict=True):
    """Compared by identity, so that pure formulas can be cached for each rule set."""

    dice: DiceRules
    time: Time
    movement: Movement
    stacking: Stacking
    sight: Sight
    post: PostRules
    leaders: Leaders
    breath: Breath
    melee: Melee
    shooting: Shooting
    morale: Morale
    rout: Rout
    profiles: ProfileLimits
    figures: Figures
    doctrine: Doctrine
    difficulty: dict[str, Difficulty]
    light: dict[LightName, Light]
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
    atlas: Atlas
    marching: Marching
    campaign: CampaignRules
    lives: Lives

    @cached_property
    def tiles(self) -> dict[int, Terrain]:
        """Terrain by the byte that a chart stores; 0 is unexplored ground."""
        known = {ord(terrain.symbol): terrain for terrain in self.terrain.values()}
        return known | {0: self.terrain[self.movement.unexplored]}

    @cached_property
    def costs(self) -> tuple[list[int], list[int]]:
        """Percent of open ground's time by that byte: on foot, then mounted."""
        tiles = [self.tiles.get(code) for code in range(256)]
        return [t.foot if t else 0 for t in tiles], [t.horse if t else 0 for t in tiles]

    @cached_property
    def wings(self) -> dict[str | None, int]:
        """By formation; None is the lack of one."""
        return {None: 0} | {name: formation.wings for name, formation in self.formations.items()}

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
            for role in self.cards[name].roles:
                key = role, type(self.cards[name].lead)
                found[key] = (*found.get(key, ()), name)
        return found

    def cards_that(self, role: Role, effect: type[Effect]) -> tuple[str, ...]:
        """The cards of one kind, plainest first. Minds ask by effect, never by name."""
        return self._by_kind.get((role, effect), ())
