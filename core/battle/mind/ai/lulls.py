"""The AI's side of the guessing game in a lull: what the other will lay, and what to lay."""

from collections.abc import Sequence

from ....base.grid import distance
from ....base.ids import UnitId
from ....rules.ruleset import Rules
from ...formulas.bout_odds import BoutOdds
from ...formulas.opposed import guidance, main_opponent
from ...protocol.cards import Card
from ...protocol.orders import Order, Play
from ...protocol.sightings import Sighting
from ..leader_notes import LeaderNotes, habit_of, lately_laid
from ..lull import answers_to, drawn, leanings, lull_hand
from ..order_queue import needs_rider
from ..staff import BattleStaff
from .outbox import Outbox
from .situation import Situation

# The weight of each sign of what a leader will lay.
_TEMPER, _ANSWER, _HIS_CARD, _ARMYS_CARD, _HABIT, _READ = 40, 20, 10, 4, 150, 400
_SURE = 55  # percent on one card, at which a standing choice is worth a rider
_CONTACT = 2


def opponent_of(rules: Rules, staff: BattleStaff, unit: Sighting) -> Sighting | None:
    """The enemy against whom he believes that a squad's card will be turned over."""
    foes = [
        each
        for each in staff.knows.contacts.values()
        if each.side != unit.side and each.role == "squad" and each.foes
        if distance(unit.cell, each.cell) <= _CONTACT and each.id not in staff.missing
    ]
    return foes[main_opponent(rules, unit, foes)] if foes else None


def guess(rules: Rules, staff: BattleStaff, unit: Sighting, foe: Sighting) -> dict[str, int]:
    """A weight for each card that he may lay."""
    notes, hand = staff.leaders.get(foe.id) or LeaderNotes(), lull_hand(rules, foe)
    usual = leanings(rules, notes.temper or rules.leaders.temper, foe, unit)
    weights = {name: _TEMPER * usual.get(name, 0) // sum(usual.values()) for name in hand}
    armys = lately_laid(rules, staff.leaders)
    signs = [(name, _ANSWER) for name in answers_to(rules, notes.met, hand)]
    signs += [(name, _HIS_CARD) for name in notes.cards]
    signs += [(name, _ARMYS_CARD) for name in armys]
    if (habit := habit_of(armys)) and not rules.troops[foe.troop].on_lull:
        signs.append((habit, _HABIT))
    if notes.face_down and notes.read > notes.seen:
        signs.append((notes.face_down, _READ))
    for name, weight in signs:
        if name in weights:
            weights[name] += weight
    return {name: weight for name, weight in weights.items() if weight}


def odds_for(rules: Rules, staff: BattleStaff, unit: Sighting, foe: Sighting) -> BoutOdds:
    superior = staff.briefing.army[unit.id].superior
    commander = None if superior in staff.fates else staff.knows.contacts.get(superior)
    return BoutOdds(rules, unit, foe, guidance(rules, unit, commander))


def worths(odds: BoutOdds, hand: list[str], weights: dict[str, int]) -> dict[str, int]:
    """Of each card, in hundredths of morale."""
    total = max(1, sum(weights.values()))
    return {
        mine: sum([w * odds.prospect(mine, theirs).swing for theirs, w in weights.items()]) // total
        for mine in hand
    }


def name_cards(s: Situation, outbox: Outbox, passed: Sequence[UnitId] = ()) -> None:
    """To those who can hear him, or will be `passed` by him in this turn.

    Others are sent a standing choice, if the enemy has a habit.
    """
    for unit in s.squads:
        if not unit.foes or unit.round < s.now:
            continue
        at_hand = unit.id in passed or not needs_rider(s.rules, s.staff, unit.id)
        if not (unit.lull if at_hand else _can_spare_a_rider(s, unit)):
            continue
        if foe := opponent_of(s.rules, s.staff, unit):
            weights = guess(s.rules, s.staff, unit, foe)
            if at_hand or 100 * max([0, *weights.values()]) >= _SURE * sum(weights.values()):
                odds, hand = odds_for(s.rules, s.staff, unit, foe), lull_hand(s.rules, unit)
                _name_card(s, outbox, unit, worths(odds, hand, weights), at_hand)


def _can_spare_a_rider(s: Situation, unit: Sighting) -> bool:
    """And it is the last turn of a bout, so that he need not wait long."""
    due = not unit.lull and unit.until - s.now <= s.staff.briefing.turn_rounds
    return due and not unit.ammunition and s.staff.riders > 1 + len(s.staff.unsent)


def _name_card(
    s: Situation, outbox: Outbox, unit: Sighting, worth: dict[str, int], at_hand: bool
) -> None:
    """He mixes the cards that are nearly as good as the best, so as to have no habit himself."""
    floor = max([-(1 << 30), *worth.values()]) - (100 * s.doctrine.mixing if at_hand else 1)
    weights = {name: each - floor for name, each in worth.items() if each > floor}
    card = drawn(weights, s.staff.knows.random_below(1 << 30, s.now, "lull", unit.id))
    if card is None:
        return
    standing = None if at_hand or s.rules.cards[card].escapes else card
    if at_hand or s.staff.standing_order(unit.id).on_lull != card:
        outbox.send(unit, Order(Play(Card(card)), on_lull=standing))
