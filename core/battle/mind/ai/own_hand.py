"""What each of a commander's own cards is worth now, in hundredths of morale."""

from ....base.grid import distance
from ....base.records import Record
from ....rules.cards import CardRule, Challenge, Confuse, Harm, Hearten, Inspire, Read
from ....rules.odds import THROWS
from ....rules.ruleset import Rules
from ....rules.throws import succeeds, value_of
from ...formulas.bout_odds import ALL, BoutOdds, duel_counts
from ...formulas.command_cards import can_affect, needs_target
from ...formulas.hand import barred
from ...formulas.modifiers import card_modifiers
from ...formulas.opposed import champion_modifiers
from ...formulas.units import breath_cost
from ...protocol.cards import Card
from ...protocol.orders import Order, Play
from ...protocol.sightings import Sighting
from ..lull import drawn
from .lulls import opponent_of
from .outbox import Outbox
from .situation import Situation

_WOUND = 700  # what one is worth to a commander with two lives
_LEADERS_WOUND = 300
_KNOWING = 450  # what it is worth to know a face-down card
_DELAY = 100  # and to hold up a squad that is coming to a fight, for each round
_USUAL_CHAMPION = 3  # the value taken for an enemy's, whom he does not know


class Option(Record, frozen=True):
    card: Card
    worth: int  # less its breath and its risk


def options(s: Situation, me: Sighting) -> list[Option]:
    """Each card that he can lay, at its best target."""
    rules, found = s.rules, []
    about = [each for each in (*s.friends, *s.known) if each.round == s.now]
    for name in rules.cards_for["turn"]:
        rule = rules.cards[name]
        near = [u for u in about if can_affect(rules, rule, me, u, u.side == me.side)]
        if not near or barred(rules, name, me) or (s.life <= 1 and _exposes(rules, name)):
            continue
        value = value_of(card_modifiers(rules, name, me))
        margins = [
            luck - bad + value for luck, bad in THROWS if succeeds(rules.dice, luck, bad, value)
        ]
        margin = sum(margins) // max(1, len(margins))
        gains = [
            (_gain(s, me, rule, unit, margin), -distance(me.cell, unit.cell), unit.id)
            for unit in near
        ]
        gain, _, target = max(gains)
        if not needs_target(rule):
            gain, target = sum([each[0] for each in gains]), 0
        worth = gain * len(margins) - _risk(s, me, rule) * (len(THROWS) - len(margins))
        # Breath that he cannot hold more of costs nothing to spend.
        price = 100 * s.doctrine.breath_worth * (breath_cost(rules, rule, me) - (me.breath == 100))
        found.append(Option(Card(name, target=target or None), worth // len(THROWS) - price))
    return found


def _exposes(rules: Rules, name: str) -> bool:
    """Whether laying it could get him wounded, by his own failure or by his rival's card."""
    rivals = [rules.cards[each] for each in rules.cards_for["turn"]]
    effects = [*rules.cards[name].failure, *[each.lead for each in rivals if name in each.beats]]
    return any(isinstance(each, Harm) for each in effects)


def _risk(s: Situation, me: Sighting, rule: CardRule) -> int:
    harms = any(isinstance(each, Harm) for each in rule.failure)
    if not harms or s.clearance(me.cell) > s.rules.command.danger:
        return 0
    return 2 * _WOUND // max(1, s.life - 1)


def _gain(s: Situation, me: Sighting, rule: CardRule, unit: Sighting, margin: int) -> int:
    """From a success, as it touches this unit."""
    rules, lead = s.rules, rule.lead
    if isinstance(lead, Hearten):
        spirit = min(s.staff.briefing.army[unit.id].spirit, rules.morale.steady)
        gain = 100 * max(0, min(lead.morale + margin, spirit - unit.morale))
        near_breaking = 2 * unit.morale < rules.morale.steady + rules.morale.shaken
        return gain // 2 if not unit.foes else gain * 2 if near_breaking else gain
    if isinstance(lead, Inspire):
        foe = opponent_of(rules, s.staff, unit) if unit.foes else None
        if foe is None:
            return 0
        odds, lull = BoutOdds(rules, unit, foe), rules.bout.lull * rules.time.turn_rounds
        return max(1, lead.rounds - lull) * (odds.blows(lead.bonus) - odds.blows())
    if isinstance(lead, Read):
        pauses = unit.foes and not unit.lull and unit.until - s.now <= rules.time.turn_rounds
        at_hand = distance(me.cell, unit.cell) <= rules.post.earshot + 1
        return (
            _KNOWING if pauses and (at_hand or s.staff.briefing.difficulty.post == "direct") else 0
        )
    if isinstance(lead, Confuse):
        return _DELAY * (lead.rounds + margin) * _is_coming(s, unit)
    if isinstance(lead, Challenge):
        return _challenge(s, lead, unit)
    if isinstance(lead, Harm):
        return 2 * _WOUND * _shows_himself(s, rule, unit) // 100
    return 0


def _is_coming(s: Situation, enemy: Sighting) -> bool:
    """Whether it is on its way to a friend who is held, and beyond its commander's voice."""
    earshot = s.rules.post.earshot
    if not enemy.moving or (enemy.kit and enemy.kit.missile):
        return False
    if any(u.role == "commander" and distance(u.cell, enemy.cell) <= earshot for u in s.known):
        return False
    return any(u.foes > 0 and distance(u.cell, enemy.cell) <= s.doctrine.alarm for u in s.friends)


def _challenge(s: Situation, lead: Challenge, enemy: Sighting) -> int:
    ours = opponent_of(s.rules, s.staff, enemy)
    if ours is None or ours.leader is None:
        return 0
    value = value_of(champion_modifiers(s.rules, ours.troop, ours.leader)) + lead.bonus
    wins = duel_counts(s.rules.dice, value, _USUAL_CHAMPION)[0]
    loses = duel_counts(s.rules.dice, _USUAL_CHAMPION, value)[0]
    return (wins - loses) * (200 * lead.morale + _LEADERS_WOUND) // ALL


def _shows_himself(s: Situation, rule: CardRule, rival: Sighting) -> int:
    """The chance in percent that he lays a card which this one beats."""
    reach = max([0, *[s.rules.cards[name].reach for name in rule.beats]])
    if not any(e.foes > 0 and distance(e.cell, rival.cell) <= reach for e in s.enemies):
        return 0
    notes = s.staff.leaders.get(rival.id)
    if notes and s.now - notes.seen <= s.rules.time.turn_rounds:
        return 10  # he has hardly had time to get his breath
    cards = notes.cards if notes else []
    return 70 * (1 + len([name for name in cards if name in rule.beats])) // (2 + len(cards))


def lay_own_card(s: Situation, outbox: Outbox, me: Sighting) -> None:
    """Each card that is worth laying is laid as often as it is worth it."""
    if s.staff.first_melee is None:
        return
    good = {each.card.name: each for each in options(s, me) if each.worth > 0}
    weights = {name: each.worth * each.worth for name, each in good.items()}
    name = drawn(weights, s.staff.knows.random_below(1 << 60, s.now, "own_card"))
    if name:
        outbox.send(me, Order(Play(good[name].card)))
