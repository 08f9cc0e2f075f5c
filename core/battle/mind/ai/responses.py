"""The cards that the AI writes into an order: its side of the guessing game."""

from ....base.grid import FRONT, distance
from ....base.records import replace
from ....rules.cards import Charge, Disorder, Effect, FallBack, Move, Retire, Stance
from ...formulas.card_worth import best_first
from ...formulas.hand import holds
from ...formulas.units import effective_men, intelligence_of, level_of
from ...protocol.orders import Order
from ...protocol.sightings import Sighting
from ..lull import lull_hand
from .situation import Situation


def _usable(s: Situation, unit: Sighting, names: tuple[str, ...]) -> list[str]:
    rules = s.rules
    return [
        name
        for name in names
        if holds(rules, name, unit)
        and intelligence_of(rules, unit) >= rules.cards[name].intelligence
    ]


def first_usable(s: Situation, unit: Sighting, names: tuple[str, ...]) -> str | None:
    """Of those that need no skill, or one that is open to his squad."""
    rules = s.rules
    for name in _usable(s, unit, names):
        if (skill := rules.cards[name].skill) is None or effective_men(rules, unit, skill):
            return name
    return None


def _skilled(s: Situation, unit: Sighting, names: tuple[str, ...], trait: str) -> str | None:
    """A card that his skill opens, and whose stance has this trait."""
    rules = s.rules
    if not (unit.leader and unit.leader.skills):
        return None
    for name in _usable(s, unit, names):
        card = rules.cards[name]
        if card.skill is None or level_of(rules, unit.leader) < rules.skills[card.skill].level:
            continue
        # A few men too many can be left as a picket.
        spare = rules.skills[card.skill].most_men + rules.stacking.stragglers
        if effective_men(rules, unit, card.skill) or unit.men <= spare:
            stances = [rules.stances[e.name] for e in card.success if isinstance(e, Stance)]
            if any(getattr(stance, trait) for stance in stances):
                return name
    return None


def fighting_gait(s: Situation, unit: Sighting) -> str | None:
    return _skilled(s, unit, s.rules.cards_that("squad", Move), "joint")


def creeping_gait(s: Situation, unit: Sighting) -> str | None:
    return _skilled(s, unit, s.rules.cards_that("squad", Move), "conceals")


def answer_to_a_charge(s: Situation, unit: Sighting) -> str | None:
    """For a squad that is to stand: usually the sound answer, and now and then another."""
    rules, knows = s.rules, s.staff.knows
    near = [e for e in s.enemies if distance(unit.cell, e.cell) <= s.doctrine.engage]
    near = near or [e for e in [s.nearest_enemy(unit.cell)] if e and unit.ammunition]
    horse = any(rules.troops[enemy.troop].mounted for enemy in near)
    shot_at = any(enemy.kit and enemy.kit.missile for enemy in near)
    if unit.ammunition and rules.troops[unit.troop].mounted:
        # Horse can outpace foot without running, and so need not risk disorder.
        retires = best_first(rules, unit.troop, Retire)
        sure = [
            n for n in retires if not any(isinstance(e, Disorder) for e in rules.cards[n].failure)
        ]
        if not horse and sure:
            return first_usable(s, unit, tuple(sure))
    if unit.ammunition:
        effects: tuple[type[Effect], ...] = (Retire,)
    else:
        stances = best_first(rules, unit.troop, Stance)
        if not horse and (joint := _skilled(s, unit, stances, "joint")):
            return joint
        if horse and not rules.troops[unit.troop].mounted:
            return first_usable(s, unit, stances)
        if shot_at:
            return best_charge(s, unit)
        effects = (Stance, Charge)
    if knows.random_below(100, 0, "surprise", unit.id) >= s.doctrine.surprise:
        return None
    names = [name for effect in effects for name in rules.cards_that("squad", effect)]
    choices = [name for name in _usable(s, unit, tuple(names)) if not rules.cards[name].skill]
    return choices[knows.random_below(len(choices), 0, "answer", unit.id)] if choices else None


def assault_formation(s: Situation, unit: Sighting, frontal: bool) -> str | None:
    """Head on, what fights best to the front. Round a flank, what turns freely and hits hardest."""
    formations = s.rules.formations

    def worth(name: str) -> int:
        rule = formations[name]
        if not rule.pace[unit.training] or (rule.forward_only and not frontal):
            return -100
        defence = rule.defence[FRONT] + 2 * rule.drill[unit.training] if frontal else 0
        return 2 * rule.attack[FRONT] + 2 * defence + rule.shock

    troop = s.rules.troops[unit.troop]
    return troop.formations[0] if troop.mounted else max(troop.formations, key=worth)


def best_charge(s: Situation, unit: Sighting) -> str | None:
    return first_usable(s, unit, best_first(s.rules, unit.troop, Charge))


def firm_stance(s: Situation, unit: Sighting) -> str | None:
    return first_usable(s, unit, best_first(s.rules, unit.troop, Stance))


def standing_fast(s: Situation, unit: Sighting, order: Order) -> Order:
    """For shooters who must not give up their ground, as they usually would."""
    rules = s.rules
    if not unit.ammunition:
        return order
    firm = [
        name
        for name in lull_hand(rules, unit)
        if not any(isinstance(e, FallBack) for e in rules.cards[name].success)
    ]
    firm.sort(key=lambda name: rules.cards[name].exertion)
    return replace(order, on_charge=firm_stance(s, unit), on_lull=next(iter(firm), None))
