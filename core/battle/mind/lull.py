"""The card that a leader lays face down in a lull."""

from ...rules.ruleset import Rules
from ..formulas.hand import barred
from ..formulas.opposed import favours
from ..protocol.sightings import Sighting
from .unit_mind import UnitMind


def lull_hand(rules: Rules, unit: Sighting) -> list[str]:
    return [name for name in rules.cards_for["lull"] if barred(rules, name, unit) is None]


def leanings(rules: Rules, temper: str, me: Sighting, foe: Sighting) -> dict[str, int]:
    """The weight of each card with a leader of that temper: more for what the ground favours."""
    hand, usual = lull_hand(rules, me), rules.troops[me.troop].on_lull
    if usual in hand:
        return {usual: 1}
    weights = {}
    for name in hand:
        weight = rules.tempers[temper].leanings.get(name, int(not rules.cards[name].escapes))
        if weight:
            weight += sum([points for _, points in favours(rules, name, me, foe)])
        if weight > 0:
            weights[name] = weight
    return weights or dict.fromkeys(hand[:1], 1)


def answers_to(rules: Rules, card: str | None, hand: list[str]) -> list[str]:
    """Those that beat it without leaving the fight."""
    return [n for n in hand if card in rules.cards[n].beats and not rules.cards[n].escapes]


def choose_for_lull(rules: Rules, mind: UnitMind, me: Sighting, foe: Sighting) -> str | None:
    """What he was told, or else his own choice."""
    hand = lull_hand(rules, me)
    escapes = [name for name in hand if rules.cards[name].escapes] if mind.leaving else []
    for name in (mind.named_for_lull, *escapes, mind.order.on_lull):
        if name in hand:
            return name
    leader = me.leader
    weights = leanings(rules, leader.temper if leader else rules.leaders.temper, me, foe)
    if rules.troops[me.troop].on_lull not in hand and leader:
        answers = answers_to(rules, mind.foe_card, hand)
        wit = leader.intelligence * rules.bout.wit
        if answers and mind.knows.random_below(100, me.until, "answer") < wit:
            weights = dict.fromkeys(answers, 1)
    return drawn(weights, mind.knows.random_below(1 << 30, me.until, "lull"))


def drawn(weights: dict[str, int], die: int) -> str | None:
    """One of the names, each as often as its weight. `die` is any large random number."""
    die %= max(1, sum(weights.values()))
    for name, weight in weights.items():
        if die < weight:
            return name
        die -= weight
    return None
