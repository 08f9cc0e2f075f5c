"""How far each army is from breaking, as far as one commander knows."""

from ...base.ids import ENEMY, Side
from ...rules.ruleset import Rules
from ..protocol.sightings import Sighting
from .staff import BattleStaff, Tide

_HOLDS_OUT = 9  # morale that a wavering squad usually loses before it breaks
_AT_LEAST = 75  # percent of his own numbers, that he takes an enemy to have whom he has not seen


def breaking_morale(rules: Rules) -> int:
    return rules.morale.shaken - _HOLDS_OUT


def likely_morale(rules: Rules, staff: BattleStaff, unit: Sighting) -> int:
    """Of an enemy's, only the band shows."""
    morale = rules.morale
    if unit.side == staff.knows.side or staff.briefing.difficulty.eyes == "heaven":
        return unit.morale
    if unit.morale >= morale.steady:
        return (morale.start + morale.steady) // 2 if unit.foes else morale.start
    return (morale.steady + morale.shaken) // 2 if unit.morale else morale.shaken * 5 // 6


def squads_of(staff: BattleStaff, side: Side) -> tuple[list[Sighting], int]:
    """Those that still stand, as last known, and the men that the army is known to have had."""
    own = side == staff.knows.side
    known = [staff.recall(id) for id in (staff.briefing.army if own else staff.met)]
    standing = [u for u in known if u and u.role == "squad" and u.id not in staff.fates]
    return standing, staff.briefing.men if own else sum([each.men for each in staff.met.values()])


def nerve_of(rules: Rules, staff: BattleStaff, side: Side) -> int:
    """The least morale whose loss would break the army, in percent of a fresh army's.

    So it falls as its weakest squads are worn down, well before they run.
    """
    if staff.knows.broken == side:
        return 0
    (squads, men), floor = squads_of(staff, side), breaking_morale(rules)
    fresh = max(1, rules.morale.start - floor)
    hearts = [(max(1, likely_morale(rules, staff, unit) - floor), unit.men) for unit in squads]
    if side == staff.knows.side:
        escapes = any(g.do == "escape" and g.side == side for g in staff.briefing.goals)
        hearts.append((fresh, staff.got_away * escapes))
    elif staff.briefing.difficulty.eyes != "heaven":
        unseen = max(0, staff.briefing.men * _AT_LEAST // 100 - men)
        hearts.append((fresh, unseen))
        men += unseen
    least = men * rules.morale.army_breaks // 100
    spare, cost = sum([count for _, count in hearts]) - least, 0
    for heart, count in sorted(hearts):
        cost += heart * max(0, min(count, spare))
        spare -= count
    # It is never 0 until the army is known to have broken.
    return max(1, min(100, 100 * cost // max(1, (men - least) * fresh)))


def note_the_tide(rules: Rules, staff: BattleStaff) -> None:
    side, turn = staff.knows.side, staff.briefing.turn_of(staff.knows.now - 1)
    staff.tide.append(Tide(turn, nerve_of(rules, staff, side), nerve_of(rules, staff, ENEMY[side])))
