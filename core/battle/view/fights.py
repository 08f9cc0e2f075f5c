"""How each of a commander's fights is going, by what he knows of both squads."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...base.grid import FRONT
from ..formulas.condition import side_struck
from ..formulas.modifiers import stands_higher
from ..formulas.units import morale_band
from ..mind.ai.model.matchups import BASE_LOSS, toll_of
from ..mind.army_nerve import breaking_morale, likely_morale
from ..mind.navigation import gap_to
from ..protocol.sightings import Sighting
from .view import View

Cause = Literal[
    "flanked", "outnumbered", "disordered", "nerve", "footing", "downhill", "cover", "led",
    "winded", "fewer", "formation", "troops",
]  # fmt: skip
LONG = 20  # turns, past which a fight has no end in sight
_CLEAR = 140  # percent of the other's time that a squad must have, to be gaining


class Fight(NamedTuple):
    unit: Sighting  # his own
    foes: list[Sighting]  # empty if he does not know them
    lead: int = 0  # 1 if it is gaining, and -1 if it is losing
    cause: Cause | None = None  # what is against the loser
    turns: int | None = None  # until the loser breaks, if nothing changes


def fights(view: View) -> list[Fight]:
    """The one that will soonest be lost comes first."""
    ours = [unit for unit in view.army() if unit.role == "squad" and unit.foes]
    theirs = [
        unit
        for unit in view.enemies()
        if unit.role == "squad" and unit.foes and unit.id not in view.staff.missing
    ]
    foes = {unit.id: [each for each in theirs if _touch(view, unit, each)] for unit in ours}
    foes |= {unit.id: [each for each in ours if unit in foes[each.id]] for unit in theirs}
    lasts = {unit.id: _lasts(view, unit, foes[unit.id]) for unit in ours + theirs}
    found = [_fight(view, unit, foes, lasts) for unit in ours]
    return sorted(found, key=lambda each: (each.lead, each.turns or LONG))


def _touch(view: View, one: Sighting, other: Sighting) -> bool:
    return min(gap_to(view.rules, one.cell, other), gap_to(view.rules, other.cell, one)) <= 1


def _lasts(view: View, unit: Sighting, foes: list[Sighting]) -> int:
    """In tenths of a turn."""
    heart = max(3, likely_morale(view.rules, view.staff, unit) - breaking_morale(view.rules))
    return 1000 * heart // (BASE_LOSS + sum(toll_of(view.rules, foe, unit) for foe in foes))


def _fight(
    view: View, unit: Sighting, foes: dict[int, list[Sighting]], lasts: dict[int, int]
) -> Fight:
    if not foes[unit.id]:
        return Fight(unit, [])
    ranked = sorted(foes[unit.id], key=lambda each: lasts[each.id])
    mine, his = lasts[unit.id], lasts[ranked[0].id]
    turns = max(1, (min(mine, his) + 5) // 10)
    if turns > LONG:
        return Fight(unit, ranked)
    if 100 * max(mine, his) < _CLEAR * min(mine, his):
        return Fight(unit, ranked, 0, None, turns)
    loser = unit if mine < his else ranked[0]
    cause = next(_causes(view, loser, foes[loser.id]))
    return Fight(unit, ranked, -1 if mine < his else 1, cause, turns)


def _causes(view: View, loser: Sighting, winners: list[Sighting]) -> Iterator[Cause]:
    """The weightiest first."""
    rules, winner = view.rules, winners[0]
    bands = [morale_band(rules, each.morale) for each in (loser, winner)]
    forms = [rules.formations[u.formation].defence[FRONT] for u in (loser, winner) if u.formation]
    facts: dict[Cause, bool] = {
        "flanked": any(side_struck(rules, loser, each.cell) != FRONT for each in winners),
        "outnumbered": loser.foes > winner.foes,
        "disordered": loser.disordered,
        "nerve": bands[0] != bands[1] and loser.morale < winner.morale,
        "footing": rules.tiles[loser.tile].footing < rules.tiles[winner.tile].footing,
        "downhill": stands_higher(rules, winner, loser),
        "cover": rules.tiles[loser.tile].defence < rules.tiles[winner.tile].defence,
        "led": winner.inspired > 0,
        "winded": loser.breath < rules.breath.winded,
        "fewer": 4 * loser.men < 3 * winner.men,
        "formation": len(forms) == 2 and forms[0] < forms[1],
        "troops": True,
    }
    return (cause for cause, holds in facts.items() if holds)
