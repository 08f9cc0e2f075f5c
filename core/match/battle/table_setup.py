"""Musters a battle, to set it out on a table."""

from ...base.ids import SIDES
from ...battle.formulas.resolved import resolved
from ...battle.view.table_setup import Piece, TableSetup
from ...battle.world.perception import exactly
from .match import BattleMatch


def table_setup(match: BattleMatch) -> TableSetup:
    """Of a match that has just begun."""
    state, scenario = match.game.state, match.scenario
    views = {side: match.view(side) for side in SIDES}
    postings = {id: each for view in views.values() for id, each in view.briefing.army.items()}
    units = dict(state.world.units)
    for id, waiting in state.reinforcements.items():
        # The others are only the places that are kept for defectors.
        if waiting.posting.name in scenario.latecomers(waiting.unit.side):
            units[id], postings[id] = waiting.unit, waiting.posting
    pieces = []
    for id, unit in units.items():
        label, name = (postings[id].label, postings[id].name) if id in postings else ("", "")
        seen, late = exactly(resolved(match.rules), state.world, unit), id not in state.world.units
        pieces.append(Piece(label, name, seen, tuple(unit.men), unit.full_breath, late))
    return TableSetup(match.rules, scenario, pieces, views)
