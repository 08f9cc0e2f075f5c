"""Looking ahead in a fight: who will break when, and where each free squad would change that most.

Times are in tenths of a turn, and morale in hundredths.
"""

from typing import NamedTuple

from ....base.grid import FRONT, distance
from ....base.ids import UnitId
from ...formulas.condition import side_towards
from ...protocol.sightings import Sighting
from .approaches import Approach, Approaches
from .armies import at_a_guess
from .model.matchups import BASE_LOSS, breaking_point, exchange_rate, habits_of, matchup, sort_of
from .situation import Situation

_NEVER = 4000
_HALF_WORTH = 80  # the time at which a squad's breaking is worth half of what it is now
_TOUCHING = 2  # cells
_PACE = 75  # percent of its pace that a squad makes, with wheeling and forming
_STALE = 10  # rounds, after which news of a free enemy is worth half
_HELD = 15  # men whom it is worth to set free a squad that an enemy holds
_KEPT = 30  # percent more for an attack that needs no new order
_PINNED, _WARDED = 25, 30  # percent of his men, for keeping him from a fight, or from what matters


class Attack(NamedTuple):
    worth: int  # in hundredths of a man
    enemy: Sighting
    approach: Approach
    dealt: int  # a turn


def _now_worth(time: int) -> int:
    """In percent."""
    return 0 if time >= _NEVER else 100 * _HALF_WORTH // (_HALF_WORTH + time)


def _time_to_lose(morale: int, rate: int) -> int:
    return min(_NEVER, 10 * morale // rate) if rate > 0 else _NEVER


class FightForecast:
    def __init__(self, s: Situation, prey: list[UnitId]) -> None:
        self.s, self.prey, self.approaches = s, prey, Approaches(s)
        self.enemies = [at_a_guess(s, each) for each in s.enemies]
        self.held = [unit for unit in s.friends if unit.role == "squad" and s.in_melee(unit)]
        self.foes: dict[UnitId, list[Sighting]] = {each.id: [] for each in self.enemies + self.held}
        self.losing: dict[UnitId, int] = dict.fromkeys(self.foes, 0)  # morale a turn
        self.dealing: dict[tuple[UnitId, UnitId], int] = {}
        self.sent: dict[UnitId, int] = dict.fromkeys(self.foes, 0)  # squads on their way to him
        for friend in self.held:
            for enemy in self.enemies:
                if enemy.foes and distance(friend.cell, enemy.cell) <= _TOUCHING:
                    self.foes[friend.id].append(enemy)
                    self.foes[enemy.id].append(friend)
        for unit in self.enemies + self.held:
            for foe in self.foes[unit.id]:
                at_flank = side_towards(s.rules, foe, unit.cell) != FRONT
                rate = exchange_rate(s.rules, sort_of(unit), sort_of(foe), at_flank)[0] + BASE_LOSS
                self.dealing[unit.id, foe.id] = rate = rate // len(self.foes[unit.id])
                self.losing[foe.id] += rate

    def _heart(self, unit: Sighting) -> int:
        return max(300, 100 * unit.morale - breaking_point(self.s.rules))

    def _worth(self, unit: Sighting) -> int:
        wanted = unit.id in self.prey or unit.id in self.s.aims.wards or self._is_at_stake(unit)
        return unit.men * (3 if wanted else 1) + _HELD * min(2, len(self.foes.get(unit.id, ())))

    def _is_at_stake(self, unit: Sighting) -> bool:
        """Whether it is near a place by which the enemy could win."""
        s = self.s
        return any(distance(unit.cell, each.cell) <= s.doctrine.alarm for each in s.aims.fatal)

    def attacks(self, unit: Sighting, kept: UnitId | None) -> list[Attack]:
        """The best first. It needs no new order to go on against the one that it has `kept`."""
        s, found = self.s, []
        stride = max(1, habits_of(s.rules, sort_of(unit)).stride * _PACE // 100)
        delay = 10 * (s.delay(unit) + 1) // s.staff.briefing.turn_rounds
        ways = self.approaches.of(unit)
        for enemy in self.enemies:
            for approach in ways[enemy.id]:
                time = 100 * approach.cells // stride + delay * (enemy.id != kept)
                if self.foes[enemy.id] or self.sent[enemy.id]:
                    worth, dealt = self._joining(unit, enemy, approach.at_flank, time)
                else:
                    worth, dealt = self._alone(unit, enemy, time)
                if not enemy.foes and worth > 0:
                    # He will not have stayed where he was.
                    worth = worth * _STALE // (_STALE + (s.now - enemy.round) * (1 + enemy.moving))
                if enemy.id == kept and worth > 0:
                    worth += worth * _KEPT // 100
                found.append(Attack(worth, enemy, approach, dealt))
        return sorted(found, key=lambda each: -each.worth)

    def commit(self, attack: Attack) -> None:
        self.losing[attack.enemy.id] += attack.dealt
        self.sent[attack.enemy.id] += 1

    def _joining(
        self, unit: Sighting, enemy: Sighting, at_flank: bool, time: int
    ) -> tuple[int, int]:
        """How much sooner he breaks, and how much later the friends whom he is fighting."""
        rules, friends = self.s.rules, self.foes[enemy.id]
        dealt, taken = exchange_rate(rules, sort_of(unit), sort_of(enemy), at_flank)
        crowd, losing = len(friends) + self.sent[enemy.id], self.losing[enemy.id]
        # A second foe makes him fight worse against both; a third finds him in a ring.
        dealt = dealt + losing // 2 if crowd == 1 else dealt * 2 // (crowd + 1)
        dealt //= crowd if enemy.morale >= rules.morale.shaken else 1
        left = self._heart(enemy) - losing * time // 10
        if left <= 0:
            return 0, 0
        if at_flank:
            left = max(
                100, left - matchup(rules, sort_of(unit), sort_of(enemy), "day", None).charge // 2
            )
        breaks = time + _time_to_lose(left, losing + dealt)
        without = _time_to_lose(self._heart(enemy), losing)
        worth = self._worth(enemy) * (_now_worth(breaks) - _now_worth(without))
        for friend in friends:
            rate, heart = self.losing[friend.id], self._heart(friend)
            falls = _time_to_lose(heart, rate)
            if falls <= time and len(friends) == 1:
                return self._alone(unit, enemy, time)
            if time < falls < without:
                eased = rate - self.dealing[enemy.id, friend.id] // (crowd + 1)
                later = time + _time_to_lose(heart - rate * time // 10, eased)
                later = later if later < breaks else 2 * later
                worth += self._worth(friend) * (_now_worth(falls) - _now_worth(later))
        lost = (taken + BASE_LOSS) // (crowd + 1) * (breaks - time) // 10
        worth -= unit.men * _now_worth(breaks) * min(lost, self._heart(unit)) // self._heart(unit)
        return worth, dealt

    def _alone(self, unit: Sighting, enemy: Sighting, time: int) -> tuple[int, int]:
        """Front to front, which seldom pays between equals; but it keeps him busy."""
        s, rules, mine, theirs = self.s, self.s.rules, sort_of(unit), sort_of(enemy)
        dealt, taken = exchange_rate(rules, mine, theirs, False)
        ground, his = rules.tiles[enemy.tile], habits_of(rules, theirs)
        dealt = dealt * 3 // (3 + 2 * ground.defence + ground.footing)
        heart, own = self._heart(enemy), self._heart(unit)
        if enemy.moving or not his.braces:
            heart = max(100, heart - matchup(rules, mine, theirs, "day", None).charge // 2)
        if not his.range and not his.braces:
            own = max(100, own - matchup(rules, theirs, mine, "day", None).charge // 2)
        time += 10 * enemy.moving
        breaks = time + _time_to_lose(heart, dealt + BASE_LOSS)
        falls = time + _time_to_lose(own, taken + BASE_LOSS)
        worth = self._worth(enemy) * _now_worth(breaks) * min(falls, breaks) // breaks
        worth -= unit.men * _now_worth(falls) * min(falls, breaks) // falls
        if his.range and 5 * his.stride > 4 * habits_of(rules, mine).stride:
            worth = worth // (4 if his.keeps_away else 2) if worth > 0 else worth
        if not his.range:
            menaces = any(distance(enemy.cell, each.cell) <= s.doctrine.alarm for each in self.held)
            threat = any(each.id == enemy.id for each in s.threats)
            worth += (
                enemy.men * _now_worth(2 * time) * (_PINNED * menaces + _WARDED * threat) // 100
            )
            if self._is_at_stake(enemy):
                worth = max(worth, 0) + enemy.men * _now_worth(time)
        return worth, dealt
