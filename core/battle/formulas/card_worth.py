"""What a squad's card is worth, from its own numbers, so that leaders use a designer's new ones."""

from functools import lru_cache

from ...rules import cards
from ...rules.cards import AnyEffect, CardRule, Effect
from ...rules.odds import chance
from ...rules.ruleset import Rules

# In hundredths of morale.
_POINT = 150  # of a modifier, for as long as a card tells
_SHOCK = 250
_PACE = 10  # each percent
_DISORDER = 500
_MAN = 300
_BREATH = 20  # each point for a hundred men
_ON_THE_MARCH = 3  # times as dear, for a march is laid again and again


def _effect_worth(rules: Rules, effect: AnyEffect, marching: bool) -> int:
    if isinstance(effect, cards.Moving):
        shock = effect.shock if isinstance(effect, cards.Charge) else 0
        return _PACE * effect.pace + _SHOCK * shock
    if isinstance(effect, cards.Stance):
        stance = rules.stances[effect.name]
        points = stance.attack + stance.defence + 2 * stance.against_charge - stance.exposed // 2
        return _POINT * (min(0, points) if marching else points)
    if isinstance(effect, cards.Dismay):
        return 100 * effect.morale * (1 if effect.on == "target" else -1)
    if isinstance(effect, cards.Disorder):
        return _DISORDER // 2 if effect.on == "target" else -_DISORDER
    if isinstance(effect, cards.Recover):
        return _POINT * 3 + 100 * effect.morale
    if isinstance(effect, cards.Shed):
        return -_MAN * effect.men
    if isinstance(effect, cards.Shoot | cards.Rally | cards.Relieve):
        return _DISORDER
    return -_MAN if isinstance(effect, cards.Harm) and effect.on == "self" else 0


def _percent(rules: Rules, card: CardRule, troop: str) -> int:
    """The chance of success for trained men of that troop."""
    if card.routine:
        return 100
    profile, test = rules.troops[troop].profile, card.test
    component = "body" if test.component == "weapon" else test.component
    kingdom = profile.kingdom if test.kingdom in ("own", "target") else test.kingdom
    value = profile.score(component) + profile.score(test.means) + profile.score_in(kingdom)
    return int(100 * chance(rules.dice, value + card.bonus))


@lru_cache(1024)
def worth_of(rules: Rules, name: str, troop: str) -> int:
    """To be compared only with that of a card of the same kind."""
    card = rules.cards[name]
    marching, percent = isinstance(card.lead, cards.Move), _percent(rules, card, troop)
    won = sum([_effect_worth(rules, each, marching) for each in card.success])
    lost = sum([_effect_worth(rules, each, marching) for each in card.failure])
    worth = (percent * won + (100 - percent) * lost) // 100
    rounds = max(1, card.rounds)
    if marching:
        return worth - _ON_THE_MARCH * _BREATH * card.exertion // rounds
    worth -= _BREATH * card.exertion // 10
    # A run goes on for all its rounds. Anything else is the better for being soon done.
    return worth if isinstance(card.lead, cards.Moving) else worth * 4 // (3 + rounds)


@lru_cache(1024)
def best_first(rules: Rules, troop: str, effect: type[Effect]) -> tuple[str, ...]:
    """A squad's cards of one kind. Of equals, the plainest comes first."""
    names = rules.cards_that("squad", effect)
    return tuple(sorted(names, key=lambda name: -worth_of(rules, name, troop)))


@lru_cache(1024)
def as_good_as(rules: Rules, name: str, troop: str) -> tuple[str, ...]:
    """The better cards that serve the same purpose, best first, and last this one."""
    card, least = rules.cards[name], worth_of(rules, name, troop)
    better = [
        other
        for other in best_first(rules, troop, type(card.lead))
        if worth_of(rules, other, troop) > least
        if _purpose(rules, rules.cards[other]) == _purpose(rules, card)
    ]
    if isinstance(card.lead, cards.Move):
        better = [each for each in better if _pace(rules.cards[each]) >= _pace(card)]
    return (*better, name)


def _pace(card: CardRule) -> int:
    return card.lead.pace if isinstance(card.lead, cards.Move) else 0


def _purpose(rules: Rules, card: CardRule) -> list[bool]:
    """What sets cards of one kind apart, whatever their numbers."""
    lead = card.lead
    stances = [rules.stances[each.name] for each in card.success if isinstance(each, cards.Stance)]
    return [
        isinstance(lead, cards.Shoot) and lead.aimed,
        isinstance(lead, cards.Retire) and lead.keeps_facing,
        any(each.looks_routed for each in stances),
        any(each.conceals > 0 for each in stances),
        any(each.against_charge > 0 for each in stances),
        any(each.joint is not None for each in stances),
    ]
