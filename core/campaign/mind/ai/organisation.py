"""How a trusted commander orders his squads and officers. None of it costs anything."""

from ...formulas.forces import Holding, Squad
from ...protocol.chores import MOST_SQUADS, most_following
from ...protocol.orders import Appoint, Attach, Chore, Detach, Disband, Entrust, Merge, Transfer
from ..context import DecisionContext


def in_the_field(ctx: DecisionContext) -> Chore | None:
    return _merge(ctx) or _attach(ctx) or _disband(ctx)


def in_town(ctx: DecisionContext, town: Holding, most: int) -> Chore | None:
    """`most` are the squads that one army should have."""
    return (_divide(ctx, most) if ctx.today >= ctx.staff.thrifty else None) or _appoint(ctx, town)


def _merge(ctx: DecisionContext) -> Chore | None:
    remnants = [s for s in ctx.me.squads if s.men * 2 <= ctx.rules.stacking.squad]
    alike = len({squad.troop for squad in remnants}) < len(remnants)
    return Merge(tuple(squad.id for squad in remnants)) if alike else None


def _attach(ctx: DecisionContext) -> Chore | None:
    """With more squads than he can send riders to, sergeants follow an officer of their own arm.

    So do those who have lost the squad that they followed.
    """
    squads = ctx.me.squads
    followed = [squad.follows for squad in squads if squad.follows]
    if not 0 < ctx.doctrine.span < len(squads) - len(followed):
        return None
    loose = [s for s in squads if not (s.leader or s.follows or s.id in followed)]
    for leader in (squad for squad in squads if squad.leader):
        if followed.count(leader.id) < most_following(ctx.rules, leader):
            if alike := [squad for squad in loose if squad.troop == leader.troop]:
                return Attach((min(alike, key=_schooling).id,), leader.id)
    return None


def _schooling(squad: Squad) -> int:
    return squad.experience // squad.men


def _disband(ctx: DecisionContext) -> Chore | None:
    """Men who cannot be paid drag down the rest. The rawest go, one squad after each pay day."""
    me, unpaid = ctx.me, ctx.doctrine.arrears
    due = 0 < unpaid <= me.arrears and ctx.today % ctx.values.calendar.month == 1
    if not due or len(me.squads) < 2 or ctx.foes_near(me.cell, ctx.doctrine.near):
        return None
    return Disband((min(me.squads, key=_schooling).id,))


def _divide(ctx: DecisionContext, most: int) -> Chore | None:
    """Too great an army makes up a small one that is beside it, or else becomes two."""
    me, doctrine = ctx.me, ctx.doctrine
    if len(me.squads) <= most or ctx.foes_near(me.cell, 2 * doctrine.near):
        return None
    full = ctx.rules.stacking.squad
    for friend in ctx.friends:
        spare = min(most * full - friend.men, (me.men - friend.men) // 2) // full
        beside = friend.day >= ctx.today - 1 and ctx.adjoins(friend.cell, me.cell)
        if beside and spare > 0 and len(me.squads) * 2 <= MOST_SQUADS:
            return Transfer(tuple(squad.id for squad in me.squads[-spare:]), friend.id)
    return Detach(tuple(squad.id for squad in me.squads[1::2]), task=Entrust(at=me.cell))


def _appoint(ctx: DecisionContext, town: Holding) -> Chore | None:
    """A governor, then leaders. One too slow to lead, or with no squad, serves in the ranks."""
    squads, quick = ctx.me.squads, ctx.rules.leaders.quick_wit
    posted = {id for squad in squads for id in (squad.leader, *squad.named)}
    spare = [id for id in ctx.me.officers if id not in posted]
    if len(spare) > 1 and not town.governor and not town.besieged:
        return Appoint(spare[-1], "governor")
    if spare and (unled := next((s for s in squads if not (s.leader or s.follows)), None)):
        return Appoint(spare[0], "leader", unled.id)
    slow = [s for s in squads if s.leader and s.wit < min(quick, _sergeant(ctx, s))]
    idle = spare + [squad.leader for squad in slow if not squad.named]
    led = [s for s in squads if s.leader and s not in slow and len(s.named) + 2 <= s.men]
    if idle and led:
        return Appoint(idle[0], "ranks", min(led, key=lambda squad: len(squad.named)).id)
    return None


def _sergeant(ctx: DecisionContext, squad: Squad) -> int:
    return ctx.rules.troops[squad.troop].intelligence
