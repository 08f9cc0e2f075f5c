"""What to expect of the next bout, for each pair of cards. Previews and the AI both use it."""

from functools import lru_cache

from ...base.records import Record, replace
from ...rules.battle import DiceRules
from ...rules.cards import AnyEffect, Dismay, Disorder, FallBack, Recover, Stance
from ...rules.odds import THROWS
from ...rules.rolls import Modifiers
from ...rules.ruleset import Rules
from ...rules.throws import succeeds, value_of
from .blows import likely_force, rides_down
from .condition import UnitCondition, side_struck
from .modifiers import melee_modifiers, stance_bonus
from .opposed import edge, lull_modifiers
from .units import disorder_rounds, exertion_of

ALL = len(THROWS) ** 2  # the ways in which two tests can fall
_BREATH_PER_MORALE = 15  # for each hundred men: about what tiring by so much costs later


class Prospect(Record, frozen=True):
    """Of one card against another."""

    wins: int  # of ALL
    loses: int
    swing: int  # hundredths of morale that the enemy should lose in the bout, less one's own


@lru_cache(512)
def duel_counts(dice: DiceRules, value: int, against: int) -> tuple[int, int]:
    """In how many of ALL ways the first has the higher success, and the sum of his margins then."""
    theirs = [luck - bad + against for luck, bad in THROWS if succeeds(dice, luck, bad, against)]
    count = margins = 0
    for luck, bad in THROWS:
        if succeeds(dice, luck, bad, value):
            margin = luck - bad + value
            ways = len(THROWS) - len([each for each in theirs if each >= margin])
            count, margins = count + ways, margins + ways * max(0, margin)
    return count, margins


def felt(points: int, dealer: int, men: int) -> int:
    """Hundredths of morale, when so many men deal `points` to so many. Twice is the most."""
    return points * min(200, 100 * dealer // max(1, men))


def blow_weight(rules: Rules, me: UnitCondition, foe: UnitCondition) -> int:
    """Ten-thousandths of morale that it takes for each point of margin, `hit_base` included."""
    side = side_struck(rules, foe, me.cell)
    force = likely_force(rules, me) * foe.men // max(foe.men, me.opposed)
    if rides_down(rules, me, foe):
        force = force * rules.melee.ridden_down // 100
    size = rules.melee.full_men
    return force * rules.morale.hits[side] * size // (rules.melee.hit_scale * foe.men)


class _Result:
    """What a card's effects come to for a squad."""

    def __init__(
        self, rules: Rules, effects: tuple[AnyEffect, ...], me: UnitCondition, foe: UnitCondition
    ) -> None:
        self.attack = self.defence = self.worth = 0
        self.disorder = self.foe_disorder = 0  # hundredths of a round
        self.escapes = False
        for effect in effects:
            if isinstance(effect, Stance):
                self.attack = stance_bonus(rules, me, effect.name, "attack")
                self.defence = stance_bonus(rules, me, effect.name, "defence")
            elif isinstance(effect, Dismay):
                own = effect.on == "self"
                self.worth += -100 * effect.morale if own else felt(effect.morale, me.men, foe.men)
            elif isinstance(effect, Recover):
                self.worth += 100 * effect.morale + (100 - me.breath) * 2
            elif isinstance(effect, FallBack):
                self.worth -= 100 * rules.doctrine.ground_worth * effect.cells
                self.escapes = effect.escapes
            elif isinstance(effect, Disorder) and effect.on == "self":
                self.disorder = 100 * disorder_rounds(rules, me.leader)
            elif isinstance(effect, Disorder):
                share = min(100, 100 * me.men // foe.men)
                self.foe_disorder = share * disorder_rounds(rules, foe.leader)


class BoutOdds:
    """Two squads that face each other, as one side believes them to be."""

    def __init__(
        self, rules: Rules, me: UnitCondition, foe: UnitCondition, guided: Modifiers = ()
    ) -> None:
        if me.stance or foe.stance:
            me, foe = replace(me, stance=None), replace(foe, stance=None)
        self.rules, self.me, self.foe, self._guided = rules, me, foe, guided
        self.rounds = -(-rules.bout.rounds // rules.time.turn_rounds) * rules.time.turn_rounds
        self._mine = value_of(melee_modifiers(rules, me, foe))
        self._theirs = value_of(melee_modifiers(rules, foe, me))
        self._dealt, self._taken = blow_weight(rules, me, foe), blow_weight(rules, foe, me)
        self._values: dict[tuple[str, bool], int] = {}
        self._results: dict[tuple[str, bool, bool], _Result] = {}
        self._swings: dict[tuple[int, int], int] = {}

    def blows(self, my_bonus: int = 0, their_bonus: int = 0) -> int:
        """The swing of one round of melee."""
        if (swing := self._swings.get((my_bonus, their_bonus))) is None:
            dice, base = self.rules.dice, self.rules.melee.hit_base
            mine, theirs = self._mine + my_bonus, self._theirs + their_bonus
            won, margins = duel_counts(dice, mine, theirs)
            lost, their_margins = duel_counts(dice, theirs, mine)
            swing = (margins + won * base) * self._dealt
            swing -= (their_margins + lost * base) * self._taken
            swing = self._swings[my_bonus, their_bonus] = swing // (100 * ALL)
        return swing

    def modifiers(self, name: str) -> Modifiers:
        """Of one of its own cards."""
        return lull_modifiers(self.rules, name, self.me, self.foe, self._guided)

    def _value(self, name: str, ours: bool) -> int:
        if (name, ours) not in self._values:
            rules, me, foe = self.rules, self.me, self.foe
            found = self.modifiers(name) if ours else lull_modifiers(rules, name, foe, me)
            self._values[name, ours] = value_of(found)
        return self._values[name, ours]

    def _result(self, name: str, ours: bool, won: bool) -> _Result:
        if (name, ours, won) not in self._results:
            card = self.rules.cards[name]
            one, other = (self.me, self.foe) if ours else (self.foe, self.me)
            result = _Result(self.rules, card.success if won else card.failure, one, other)
            result.worth -= 100 * exertion_of(self.rules, card, one) // _BREATH_PER_MORALE
            self._results[name, ours, won] = result
        return self._results[name, ours, won]

    def _bout(self, mine: _Result, theirs: _Result) -> int:
        swing = mine.worth - theirs.worth
        if mine.escapes or theirs.escapes:
            return swing
        ours, others = mine.attack - theirs.defence, theirs.attack - mine.defence
        ordinary, gap = self.blows(ours, others), self.rules.melee.disordered
        swing += self.rounds * ordinary
        if rounds := max(mine.disorder, theirs.foe_disorder):
            swing += rounds * (self.blows(ours - gap, others + gap) - ordinary) // 100
        if rounds := max(theirs.disorder, mine.foe_disorder):
            swing += rounds * (self.blows(ours + gap, others - gap) - ordinary) // 100
        return swing

    def prospect(self, mine: str, theirs: str) -> Prospect:
        rules, me, foe = self.rules, self.me, self.foe
        value = self._value(mine, True) + value_of(edge(rules, mine, theirs))
        against = self._value(theirs, False) + value_of(edge(rules, theirs, mine))
        wins = duel_counts(rules.dice, value, against)[0]
        loses = duel_counts(rules.dice, against, value)[0]
        my_failure, their_failure = (
            self._result(mine, True, False),
            self._result(theirs, False, False),
        )
        won = self._bout(self._result(mine, True, True), their_failure)
        lost = self._bout(my_failure, self._result(theirs, False, True))
        if theirs in rules.cards[mine].beats and not rules.cards[mine].escapes:
            won += felt(rules.bout.outguessed, me.men, foe.men)
        if mine in rules.cards[theirs].beats and not rules.cards[theirs].escapes:
            lost -= felt(rules.bout.outguessed, foe.men, me.men)
        even = self._bout(my_failure, their_failure)
        swing = (wins * won + loses * lost + (ALL - wins - loses) * even) // ALL
        return Prospect(wins, loses, swing)
