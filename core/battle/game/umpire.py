"""What an umpire may do to the true state by hand."""

from ...base.dice import FACES
from ...base.errors import BadInput
from ...base.grid import Cell, cell_name
from ...rules.battle import DamageRules
from ..formulas.routes import ground_cost
from ..protocol.events import Gone
from ..referee import figures, morale, wounds
from ..referee.context import RoundContext
from ..referee.effects import abandon
from ..view.codec import Force, Move, Wound
from ..world.state import Unit
from .state import BattleState


def impose(deed: Move | Wound | Force, ctx: RoundContext, state: BattleState) -> str:
    """Returns the line for the log. A refusal comes before any change."""
    unit = ctx.world.units.get(deed.unit)
    if unit is None:
        raise BadInput("that unit is not on the field")
    posting = state.staffs[ctx.world.hosts[unit.side].chief].briefing.army.get(unit.id)
    name = f"{unit.side} {posting.name if posting else unit.troop} at {cell_name(unit.cell)}"
    if isinstance(deed, Move):
        _move(ctx, state, unit, deed.to)
        return f"{name} was moved to {cell_name(deed.to)}"
    if isinstance(deed, Wound):
        return f"{name} lost {_wound(ctx, unit, deed.amount)}"
    if not (1 <= deed.luck <= FACES and 1 <= deed.bad <= FACES):
        raise BadInput(f"a die shows 1 to {FACES}")
    ctx.world.forced[f"{unit.id} {deed.test}"] = deed.luck, deed.bad
    return f"{name} will roll {deed.luck} less {deed.bad} on its next {deed.test} test"


def _move(ctx: RoundContext, state: BattleState, unit: Unit, cell: Cell) -> None:
    rules, ground = ctx.rules, ctx.world.ground
    if unit.role == "prop":
        raise BadInput("a prop stays where it was built")
    if not ground.holds(cell):
        raise BadInput("that is off the map")
    if not ground_cost(rules, ground, cell, rules.troops[unit.troop].mounted):
        raise BadInput(f"it cannot stand on the ground at {cell_name(cell)}")
    for other in ctx.world.units.values():
        fellow = other.role == unit.role and unit.role in ("squad", "figure")
        if other.cell == cell and (fellow or other.role == "prop" or other.side != unit.side):
            raise BadInput(f"{cell_name(cell)} is taken")
    if unit.action:
        abandon(ctx, unit, unit.action)
    ctx.disengage(unit)
    ctx.shift(unit, cell)
    mind = state.minds[unit.id]
    mind.post, mind.route, mind.goal = cell, (), None


def _wound(ctx: RoundContext, unit: Unit, amount: int) -> str:
    most = unit.men[0].life if unit.figure else len(unit.men)
    if not 1 <= amount <= most:
        raise BadInput(f"it can lose from 1 to {most} {'life' if unit.figure else 'men'}")
    if unit.figure:
        figures.wound(ctx, unit, DamageRules(life=amount, breath=0))
        if amount == most:
            ctx.events.append(Gone(ctx.round, unit.who, "killed"))
            wounds.strike_off(ctx, unit, "killed")
        return f"{amount} life"
    for _ in range(amount):
        wounds.lose_man(ctx, unit, len(unit.men) - 1, "killed")
        if unit.role == "squad" and ctx.present(unit):
            morale.lose(ctx, unit, ctx.rules.morale.death, "men killed")
    return f"{amount} {'man' if amount == 1 else 'men'}"
