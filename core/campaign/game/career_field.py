"""Where a man stands in his army's battle, and whether he does as he is told there."""

from collections.abc import Sequence
from typing import NamedTuple

from ...base.grid import distance
from ...base.ids import ENEMY, Side, UnitId
from ...battle.game.game import BattleGame
from ...battle.protocol.orders import Command, Instruction, Withdraw, goal_of, lasts
from ...rules.careers import LEADER
from ..protocol.careers import Career
from ..referee.context import DayContext
from .battle_lineup import BattleLineup
from .skirmishes import HIS_COLOUR

_NO_CONTEST = 8  # to one, at which he is not troubled with it


class FieldPost(NamedTuple):
    colour: Side
    unit: UnitId  # whose staff is his


def post_of(ctx: DayContext, battle: BattleGame, career: Career) -> FieldPost | None:
    """None if he has nothing to command in it, or it is no contest."""
    fight = ctx.world.engagements[0]
    if fight.skirmish:
        his = fight.skirmish == career.seat
        return FieldPost(HIS_COLOUR, battle.world.sides[HIS_COLOUR].chief) if his else None
    if career.fate or career.rank < LEADER or career.army not in fight.attackers + fight.defenders:
        return None
    lineup = BattleLineup(ctx, fight)
    men = {colour: sum(each.sent for each in own.returns) for colour, own in lineup.arrays.items()}
    for colour in [each for each in men if men[ENEMY[each]] * _NO_CONTEST > men[each]]:
        if (unit := lineup.unit_led_by(colour, career.person)) in battle.state.staffs:
            return FieldPost(colour, unit)
    return None


def goes_against_orders(battle: BattleGame, unit: UnitId, given: Sequence[Instruction]) -> bool:
    """Whether he sends his men away from where his commander would have them."""
    staff, mind = battle.state.staffs[unit], battle.state.minds.get(unit)
    told = staff.mission or (mind.order if mind and mind.from_chief else None)
    if staff.chief or told is None:
        return False
    slack = battle.rules.post.earshot
    for each in given:
        if isinstance(each, Command) and lasts(each.order):
            if isinstance(each.order.task, Withdraw) and not isinstance(told.task, Withdraw):
                return True
            here = staff.knows.contacts[each.to[0]].cell
            place, goal = goal_of(told) or here, goal_of(each.order) or here
            if distance(goal, place) > distance(here, place) + slack:
                return True
    return False
