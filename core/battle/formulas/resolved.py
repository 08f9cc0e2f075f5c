"""The rules as resolved for play: what the hot loops ask of them, worked out once.

Compiled code reads these classes directly, and the rules' own types only by name. Nothing here is a
rule of its own, and any code may go on reading `Rules`.
"""

from functools import lru_cache

from ...rules.battle import LightName
from ...rules.cards import CardRule, Effect, Form, Moving, Rally, Retire, Shoot, Stance, Wheel
from ...rules.ruleset import Rules
from ...rules.schema import Role
from ...rules.troops import Formation, Troop, Weapon
from .going import Going


class PlayCard:
    def __init__(self, rule: CardRule) -> None:
        self.rule, self.lead = rule, rule.lead
        self.routine, self.delayed, self.dealt = rule.routine, rule.delayed, rule.dealt
        self.aimed_at_enemy, self.free = rule.aimed_at_enemy, rule.when == "free"
        # Squads that stand apart can dress their ranks, but leave only by a card of the lull.
        self.suits_a_lull = isinstance(rule.lead, Form | Wheel)
        self.moves, self.retires = isinstance(rule.lead, Moving), isinstance(rule.lead, Retire)
        self.shoots, self.rallies = isinstance(rule.lead, Shoot), isinstance(rule.lead, Rally)
        self.stance = next((each.name for each in rule.success if isinstance(each, Stance)), None)
        # A march and no more, which is what most cards that are laid come to.
        self.only_move = rule.lead if isinstance(rule.lead, Moving) else None
        if len(rule.success) > 1 or not rule.routine:
            self.only_move = None
        # Whoever has the role holds it, and only his legs can keep him from laying it.
        self.roles = frozenset(rule.roles)
        self.unconditional = not (
            rule.dealt or rule.skill or rule.intelligence or rule.needs_missile
        )


class PlayTroop:
    def __init__(self, rule: Troop, going: Going) -> None:
        self.going = going
        self.mounted, self.pace = rule.mounted, rule.pace
        self.strength, self.agility = rule.strength, rule.agility


class PlayFormation:
    def __init__(self, rule: Formation) -> None:
        self.wings, self.frontage = rule.wings, rule.frontage
        self.all_round, self.forward_only = rule.all_round, rule.forward_only
        self.pace, self.road_pace = list(rule.pace), rule.road_pace


class PlayWeapon:
    def __init__(self, rule: Weapon) -> None:
        self.blows, self.force = rule.blows, rule.force


class PlayRules:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.foot, self.horse = Going(rules, False), Going(rules, True)
        self.cards = {name: PlayCard(each) for name, each in rules.cards.items()}
        self.troops = {
            name: PlayTroop(each, self.horse if each.mounted else self.foot)
            for name, each in rules.troops.items()
        }
        self.formations = {name: PlayFormation(each) for name, each in rules.formations.items()}
        self.weapons = {name: PlayWeapon(each) for name, each in rules.weapons.items()}
        self.full_men, self.breath_per_blow = rules.melee.full_men, rules.melee.breath_per_blow
        tiles = [rules.tiles.get(code) for code in range(256)]
        self.conceals = [each.conceals if each else 0 for each in tiles]
        self.roads = [bool(each and each.road) for each in tiles]
        self.tires = [each.tires if each else 0 for each in tiles]
        self._light = {name: each.sight for name, each in rules.light.items()}
        self.training = list(rules.leaders.training)
        self.spent, self.winded = rules.breath.spent, rules.breath.winded
        self.start, self.steady = rules.morale.start, rules.morale.steady
        self.shaken, self.rounding = rules.morale.shaken, rules.sight.rounding
        self.memory, self.alarm = rules.sight.memory, rules.doctrine.alarm
        self.patience, self.shy = rules.doctrine.patience, rules.doctrine.shy
        self.rout_pace: int = rules.rout.pace
        self._kinds: dict[type[Effect], dict[str, tuple[str, ...]]] = {}

    def training_of(self, experience: int, men: int) -> int:
        training = 0
        for least in self.training:
            if not men or experience // men < least:
                break
            training += 1
        return training

    def sight(self, light: LightName, weather: str | None) -> int:
        """The farthest that a unit shows."""
        cells = self._light[light]
        return cells if weather is None else min(cells, self.rules.weather[weather].sight)

    def wings(self, formation: str | None) -> int:
        return 0 if formation is None else self.formations[formation].wings

    def cards_that(self, role: Role, effect: type[Effect]) -> tuple[str, ...]:
        if (by_role := self._kinds.get(effect)) is None:
            by_role = self._kinds[effect] = {}
        if (names := by_role.get(role)) is None:
            names = by_role[role] = self.rules.cards_that(role, effect)
        return names


_resolve = lru_cache(8)(PlayRules)
_LATEST: list[PlayRules] = []  # asked for at every step, and so quicker than any cache


def resolved(rules: Rules) -> PlayRules:
    if _LATEST and (found := _LATEST[0]).rules is rules:
        return found
    found = _resolve(rules)
    _LATEST[:] = [found]
    return found


def going_for(rules: Rules, mounted: bool) -> Going:
    play = resolved(rules)
    return play.horse if mounted else play.foot
