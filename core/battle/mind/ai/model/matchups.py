"""What one kind of squad does to another in a turn, worked out from the rules' own numbers."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .....base.grid import Cell, Facing
from .....base.records import replace
from .....rules.battle import LightName
from .....rules.cards import Charge, Recover, Retire, Shoot, Span, Stance
from .....rules.odds import THROWS
from .....rules.ruleset import Rules
from .....rules.throws import succeeds, value_of
from .....rules.troops import Kit
from ....formulas.blows import volley_force
from ....formulas.bout_odds import ALL, blow_weight, duel_counts
from ....formulas.card_worth import best_first
from ....formulas.condition import UnitCondition
from ....formulas.modifiers import card_modifiers, melee_modifiers
from ....formulas.units import card_rounds, exertion_of, missile_of, pace_of, shock_of, shots_of
from ...army_nerve import breaking_morale
from .board import Array

WIDEST = 10  # no test's value is taken to be further from 0
BASE_LOSS = 25  # hundredths of morale a turn, however little the blows tell
_IN_ALL = 170  # percent of the morale that hits take, with deaths, pushes and the cards of lulls
_FORMING_SQUARE = 80  # percent of a flank attack that is left, since leaders turn to meet it

# A squad's troop, kit, training and men: all that the tables depend on.
Sort = tuple[str, Kit | None, int, int]
_MORALE_A_CELL = 80  # hundredths a turn, won or lost, that are worth a cell of detour
_MOST_CELLS = 6


class Matchup(NamedTuple):
    """Morale is in hundredths. Values and weights go: front to front, at his flank, flanked."""

    values: tuple[int, int, int]
    weights: tuple[int, int, int]  # morale in a turn, for each thousandth in `blow_table`
    charge: int  # morale that he loses as they meet, unless he is braced
    shot_value: int
    shot_weight: int  # for each thousandth in `shot_table`


class Habits(NamedTuple):
    stride: int  # tenths of a cell in a turn
    range: int  # cells
    shots: int  # hundredths of a shot in a turn
    braces: bool
    keeps_away: bool


def breaking_point(rules: Rules) -> int:
    """The hundredths of morale at which a squad usually runs."""
    return 100 * breaking_morale(rules)


def sort_of(unit: UnitCondition) -> Sort:
    return unit.troop, unit.kit, unit.training, max(1, (unit.men + 1) // 3 * 3)


def _standing(rules: Rules, sort: Sort, cell: Cell, facing: Facing) -> UnitCondition:
    troop, kit, training, men = sort
    formation = next(iter(rules.troops[troop].formations), None)
    return UnitCondition(
        cell, facing, "squad", troop, formation, kit, men, 100, rules.morale.start, training, 0, 0,
        foes=1, ammunition=100, loaded=100,
    )  # fmt: skip


def _shooting_card(rules: Rules, troop: str) -> str | None:
    usual, shots = rules.troops[troop].on_sight, best_first(rules, troop, Shoot)
    return usual if usual in shots else next(iter(shots), None)


@lru_cache(256)
def habits_of(rules: Rules, sort: Sort) -> Habits:
    me, turn = _standing(rules, sort, (0, 0), "east"), rules.time.turn_rounds
    missile, name, shots = missile_of(rules, me), _shooting_card(rules, me.troop), 0
    if missile and name and isinstance(lead := rules.cards[name].lead, Shoot):
        rounds = card_rounds(rules, name, me)[1]
        for span in best_first(rules, me.troop, Span)[:1] if missile.magazine else ():
            rounds += (
                card_rounds(rules, span, me)[1] * shots_of(rules, lead, me) // missile.magazine
            )
        # He must stop for as long as it takes to get back the breath.
        for rest in best_first(rules, me.troop, Recover)[:1]:
            regained = max(1, rules.breath.rest * rules.troops[me.troop].strength)
            spent = exertion_of(rules, rules.cards[name], me)
            rounds += spent * card_rounds(rules, rest, me)[1] // regained
        shots = 100 * shots_of(rules, lead, me) * turn // rounds
    answer = rules.troops[me.troop].on_charge
    first = rules.cards[answer].lead if answer else None
    pace = max(
        [pace_of(rules, replace(me, formation=f)) for f in rules.troops[me.troop].formations]
    )
    return Habits(
        (pace + pace_of(rules, me)) * turn * 5 // rules.movement.straight,
        missile.range if missile and shots else 0,
        shots,
        isinstance(first, Stance),
        isinstance(first, Retire) and not first.keeps_facing,
    )


def _rounds_at_blows(rules: Rules) -> int:
    """Hundredths, in the average turn of a fight."""
    turn = rules.time.turn_rounds
    at_blows = -(-rules.bout.rounds // turn)
    return 100 * turn * at_blows // (at_blows + rules.bout.lull)


def toll_of(rules: Rules, me: UnitCondition, foe: UnitCondition) -> int:
    """Hundredths of morale that it takes from him in a turn, just as the two now stand."""
    mine, theirs = (value_of(melee_modifiers(rules, *pair)) for pair in ((me, foe), (foe, me)))
    wins, margins = duel_counts(rules.dice, mine, theirs)
    a_round = (margins + wins * rules.melee.hit_base) * blow_weight(rules, me, foe) // (100 * ALL)
    return a_round * _rounds_at_blows(rules) * _IN_ALL // 10**4


@lru_cache(4096)
def matchup(
    rules: Rules, mine: Sort, theirs: Sort, light: LightName, weather: str | None
) -> Matchup:
    ways: list[tuple[Facing, Facing]] = [("east", "west"), ("east", "north"), ("north", "west")]
    rounds = _rounds_at_blows(rules)
    pairs = [
        (_standing(rules, mine, (0, 0), my_way), _standing(rules, theirs, (1, 0), his_way))
        for my_way, his_way in ways
    ]
    front, flank, flanked = [value_of(melee_modifiers(rules, me, foe)) for me, foe in pairs]
    plain, hard, weak = [blow_weight(rules, *each) * rounds * _IN_ALL // 10**6 for each in pairs]
    me, foe = pairs[0]
    value, weight = _volleys(rules, mine, me, replace(foe, foes=0), light, weather)
    weights = plain, hard * _FORMING_SQUARE // 100, weak
    return Matchup((front, flank, flanked), weights, _charge(rules, me, foe), value, weight)


def _charge(rules: Rules, me: UnitCondition, foe: UnitCondition) -> int:
    for name in () if missile_of(rules, me) else best_first(rules, me.troop, Charge)[:1]:
        if isinstance(lead := rules.cards[name].lead, Charge):
            value = value_of(melee_modifiers(rules, me, foe, shock_of(rules, lead, me)))
            wins = duel_counts(rules.dice, value, value_of(melee_modifiers(rules, foe, me)))[0]
            return 100 * rules.morale.charged * wins // ALL
    return 0


def _volleys(
    rules: Rules,
    sort: Sort,
    me: UnitCondition,
    foe: UnitCondition,
    light: LightName,
    weather: str | None,
) -> tuple[int, int]:
    missile, name = missile_of(rules, me), _shooting_card(rules, me.troop)
    if missile is None or name is None:
        return 0, 0
    value = value_of(card_modifiers(rules, name, me, foe, light, 0, weather))
    force = volley_force(rules, missile, me.men, habits_of(rules, sort).shots)
    lost = rules.morale.missile_hits + rules.shooting.wound * rules.morale.death
    return value, force * lost * rules.melee.full_men // (100 * rules.shooting.hit_scale * foe.men)


@lru_cache(8)
def blow_table(rules: Rules) -> Array:
    """By both values: thousandths of the margin, `hit_base` included, that the first wins by."""
    span = range(-WIDEST, WIDEST + 1)
    counts = [[duel_counts(rules.dice, mine, theirs) for theirs in span] for mine in span]
    return np.array(
        [[1000 * (sum + n * rules.melee.hit_base) // ALL for n, sum in row] for row in counts]
    )


@lru_cache(8)
def shot_table(rules: Rules) -> Array:
    """The same for a volley, which nobody rolls against."""

    def expected(value: int) -> int:
        hits = [
            luck - bad + value for luck, bad in THROWS if succeeds(rules.dice, luck, bad, value)
        ]
        return 1000 * sum([max(0, each) + rules.shooting.hit_base for each in hits]) // len(THROWS)

    return np.array([expected(value) for value in range(-WIDEST, WIDEST + 1)])


@lru_cache(4096)
def exchange_rate(rules: Rules, mine: Sort, theirs: Sort, at_flank: bool) -> tuple[int, int]:
    """Hundredths of morale that it deals in a turn of melee on even ground, and that it takes."""
    ours, others = (
        matchup(rules, mine, theirs, "day", None),
        matchup(rules, theirs, mine, "day", None),
    )
    mine_at, theirs_at = (1, 2) if at_flank else (0, 0)
    one = max(-WIDEST, min(WIDEST, ours.values[mine_at])) + WIDEST
    other = max(-WIDEST, min(WIDEST, others.values[theirs_at])) + WIDEST
    table = blow_table(rules)
    dealt = ours.weights[mine_at] * int(table[one, other]) // 1000
    return dealt, others.weights[theirs_at] * int(table[other, one]) // 1000


@lru_cache(4096)
def matchup_cost(rules: Rules, mine: Sort, theirs: Sort, at_flank: bool) -> int:
    """Cells of detour that are worth making to avoid this enemy; below 0, to get at him."""
    dealt, taken = exchange_rate(rules, mine, theirs, at_flank)
    return max(-_MOST_CELLS, min(_MOST_CELLS, (taken - dealt // (1 + at_flank)) // _MORALE_A_CELL))
