"""What an umpire may do to the true state by hand."""

from typing import assert_never

from ...base.dice import FACES
from ...base.errors import BadInput
from ...base.grid import Cell, cell_name
from ...base.messages import Message, message
from ...rules.battle import DamageRules
from ..formulas.routes import ground_cost
from ..protocol.events import Gone
from ..referee import figures, morale, wounds
from ..referee.context import RoundContext
from ..referee.effects import abandon
from ..view.codec import Force, Move, Wound
from ..world.state import Unit
from .state import BattleState


def impose(action: Move | Wound | Force, ctx: RoundContext, state: BattleState) -> Message:
    """Returns the line for the log. A refusal comes before any change."""
    unit = ctx.world.units.get(action.unit)
    if unit is None:
        raise BadInput(message("battle.not_on_the_field"))
    posting = state.staffs[ctx.world.sides[unit.side].chief].briefing.army.get(unit.id)
    name = posting.name if posting else unit.troop
    who = message(f"battle.{unit.side}_unit", name=name, cell=cell_name(unit.cell))
    match action:
        case Move():
            _move(ctx, state, unit, action.to)
            return message("battle.moved", unit=who, cell=cell_name(action.to))
        case Wound():
            _wound(ctx, unit, action.amount)
            code = "battle.lost_life" if unit.figure else "battle.lost_men"
            return message(code, unit=who, n=action.amount)
        case Force():
            luck, bad = action.luck, action.bad
            if not (1 <= luck <= FACES and 1 <= bad <= FACES):
                raise BadInput(message("battle.die_faces", n=FACES))
            ctx.world.forced[f"{unit.id} {action.test}"] = luck, bad
            return message(f"battle.forced_{action.test}", unit=who, luck=luck, bad=bad)
        case _:
            assert_never(action)


def _move(ctx: RoundContext, state: BattleState, unit: Unit, cell: Cell) -> None:
    rules, ground = ctx.rules, ctx.world.ground
    if unit.role == "prop":
        raise BadInput(message("battle.prop_stays"))
    if not ground.holds(cell):
        raise BadInput(message("battle.cell_off_the_map"))
    if not ground_cost(rules, ground, cell, rules.troops[unit.troop].mounted):
        raise BadInput(message("battle.cannot_stand", cell=cell_name(cell)))
    for other in ctx.world.units.values():
        fellow = other.role == unit.role and unit.role in ("squad", "figure")
        if other.cell == cell and (fellow or other.role == "prop" or other.side != unit.side):
            raise BadInput(message("battle.cell_taken", cell=cell_name(cell)))
    if unit.action:
        abandon(ctx, unit, unit.action)
    ctx.disengage(unit)
    ctx.shift(unit, cell)
    mind = state.minds[unit.id]
    mind.post, mind.route, mind.goal = cell, (), None


def _wound(ctx: RoundContext, unit: Unit, amount: int) -> None:
    most = unit.men[0].life if unit.figure else len(unit.men)
    if not 1 <= amount <= most:
        raise BadInput(message("battle.most_life" if unit.figure else "battle.most_men", n=most))
    if unit.figure:
        figures.wound(ctx, unit, DamageRules(life=amount, breath=0))
        if amount == most:
            ctx.events.append(Gone(ctx.round, unit.who, "killed"))
            wounds.remove_unit(ctx, unit, "killed")
        return
    for _ in range(amount):
        wounds.lose_man(ctx, unit, len(unit.men) - 1, "killed")
        if unit.role == "squad" and ctx.present(unit):
            morale.lose(ctx, unit, ctx.rules.morale.death, "men_killed")
