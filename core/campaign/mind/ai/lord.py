"""A computer lord's morning: his armies, and then his affairs."""

from ...protocol.decrees import Decree
from ...protocol.orders import Instruction
from ..context import DecisionContext
from ..decree_refusals import decree_refusal
from . import audience, council, diplomacy, stewardship
from .rivals import Rivals


def rule(ctx: DecisionContext, treats: bool = True, builds: bool = True) -> list[Instruction]:
    return [*council.command(ctx), *affairs(ctx, treats, builds)]


def affairs(ctx: DecisionContext, treats: bool = True, builds: bool = True) -> list[Decree]:
    """He looks at each kind on its own day, which spreads the cost of his thinking."""
    staff, review = ctx.staff, ctx.rules.statecraft.lords.review
    petitions, turn = (
        staff.open_petitions() if staff.petitions else [],
        (ctx.today + ctx.me.id) % review,
    )
    if not (petitions or (turn < 5 and ctx.ours)):
        return []
    rivals = Rivals(ctx)
    found: list[Decree] = [audience.answer(rivals, each, treats) for each in petitions[:1]]
    if turn == 0 and treats and not found:
        found += diplomacy.propose(rivals) + stewardship.summons(rivals)
    if turn == 1 % review and builds:
        found += stewardship.building(rivals)
    if turn == 2 % review:
        found += stewardship.officers(rivals)
    if turn == 3 % review:
        found += stewardship.reinforcement(rivals)
    if turn == 4 % review:
        found += stewardship.grain(rivals)
    sides = ctx.briefing.names
    return [each for each in found if not decree_refusal(ctx.rules, ctx.land, staff, sides, each)]
