"""Puts an army where its commander has placed it."""

from ...rules.ruleset import Rules
from ..mind.deployment import placed
from ..mind.staff import BattleStaff
from ..protocol.orders import Place
from .state import BattleState


def place(rules: Rules, state: BattleState, staff: BattleStaff, placings: list[Place]) -> None:
    """All of his side who knew where a unit stood know where it has gone."""
    moved = placed(rules, staff, placings)
    officers = [each.knows for each in state.staffs.values()]
    for id, new in moved.items():
        unit, mind = state.world.units[id], state.minds[id]
        unit.cell, unit.facing, unit.formation = new.cell, new.facing, new.formation
        mind.post, mind.formation = new.cell, mind.order.formation or new.formation
        for knows in [*officers, *[each.knows for each in state.minds.values()]]:
            if knows.side == unit.side and id in knows.contacts:
                knows.contacts[id] = new
