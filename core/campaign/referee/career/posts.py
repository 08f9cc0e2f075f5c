"""Moves a man between sides and posts, with whatever men go with him."""

from msgspec.structs import replace

from ....base.grid import Cell, distance
from ....base.ids import opaque
from ....maps.marching import passable
from ....rules.careers import CAPTAIN, COMMONER, GENERAL, LEADER, LORD, SOLDIER
from ...formulas import economy
from ...formulas.forces import NEUTRAL, Army, Holding, Squad
from ...formulas.territory import within
from ...protocol.careers import Career
from ...protocol.events import Dissolved, Submission, Took
from ...protocol.orders import Detach, Entrust
from ...world.perception import who
from ...world.state import Person, enter
from .. import chores, holdings, officers, recruiting, treaties
from ..context import DayContext
from ..petitioning import court_of
from . import annals

_REFUGE = 3, 8  # cells from where he was, within which he makes his camp


def host_of(ctx: DayContext, career: Career) -> Army:
    return ctx.world.armies[career.army]


def own_squads(ctx: DayContext, career: Career) -> list[Squad]:
    """Those that would go with him."""
    army = ctx.world.armies.get(career.army)
    if army is None or career.commands:
        return list(army.squads) if army else []
    squads = sorted(army.squads, key=lambda squad: squad.id != career.squad)
    return squads[: min(ctx.rules.careers.rank(career.rank).squads, max(1, len(squads) - 1))]


def rank_by_men(ctx: DayContext, army: Army) -> int:
    """Of a man who has no lord to give him one."""
    if any(hold.side == army.side and hold.kind == "town" for hold in ctx.world.holds.values()):
        return LORD
    full = max(bool(army.squads), army.men // ctx.rules.stacking.squad)
    reached = [r for r in (LEADER, CAPTAIN, GENERAL) if full >= ctx.rules.careers.rank(r).squads]
    return max(reached, default=COMMONER)


def attach(ctx: DayContext, career: Career, army: Army) -> None:
    """He serves in it, unknown to its commander's own lists, so that nobody posts him elsewhere."""
    free = [squad for squad in army.squads if not squad.leader] or army.squads
    squad = army.squad(career.squad) or min(free, key=lambda squad: bool(squad.follows))
    career.army, career.squad, career.commands, career.lord = army.id, squad.id, False, army.side
    career.charge, career.wilful = None, 0
    ctx.world.people[career.person].side = army.side
    annals.set_rank(ctx, career, max(SOLDIER, min(career.rank, CAPTAIN)))


def army_for_him(ctx: DayContext, career: Career, side: str) -> Army | None:
    """The nearest that can use him."""
    armies = [
        army
        for army in ctx.world.armies.values()
        if army.side == side and army.squads and army.commander != career.person
    ]
    least = ctx.rules.stacking.squad * 2
    return min(
        armies, key=lambda a: (a.men < least, distance(a.cell, career.cell), a.id), default=None
    )


def enlist(ctx: DayContext, career: Career, side: str) -> bool:
    """False if that lord has no army. With men of his own he keeps them, and his rank."""
    if (army := army_for_him(ctx, career, side)) is None:
        return False
    rank, values = career.rank, ctx.rules.careers
    own = strike_out(ctx, career, bool(career.lord)) if career.lord else host_of(ctx, career)
    career.squad = own.squads[0].id if own.squads else 0
    chores.hand_over(ctx, own, army, list(own.squads))
    for id in own.officers:
        ctx.world.people[id].side = side
    army.officers += own.officers
    _go_dormant(ctx, career)
    career.rank = rank if career.squad else min(rank, SOLDIER)
    attach(ctx, career, army)
    career.merit = max(career.merit * values.kept_merit // 100, values.rank(career.rank).merit)
    career.favour, career.cell, career.since = values.favour, army.cell, ctx.day
    return True


def _go_dormant(ctx: DayContext, career: Career) -> None:
    world = ctx.world
    power = world.powers[career.seat]
    ctx.remove(world.armies[power.chief])
    power.fallen, power.landed = True, False
    for hold in world.holds.values():
        if hold.side == career.seat:
            enter(ctx.ledger.grain, "left_behind", -hold.grain)
            hold.side, hold.grain, hold.secret = NEUTRAL, 0, False


def strike_out(ctx: DayContext, career: Career, with_men: bool) -> Army:
    """He is his own master again. His army always has the same id, so that his papers keep."""
    world, power = ctx.world, ctx.world.powers[career.seat]
    old = world.armies.get(career.army)
    taken = own_squads(ctx, career) if with_men else []
    if own := world.armies.get(power.chief):
        return _send_home(ctx, own)
    army = Army(power.chief, career.seat, "", 0, 0, "", career.cell, career.cell, [], {})
    army.day, army.season, army.counted = ctx.day, ctx.season(), not power.direct
    army.water = ctx.values.water.skins
    world.people[career.person].side, power.fallen = career.seat, False
    officers.give_command(ctx, army, career.person)
    ctx.add(army)
    if old:
        _take_leave(ctx, career, old, army, taken)
    career.army, career.squad, career.commands, career.lord = army.id, 0, True, ""
    career.charge, career.wilful, career.bound = None, 0, 0
    career.rank = min(career.rank, rank_by_men(ctx, army))
    return army


def _send_home(ctx: DayContext, army: Army) -> Army:
    for squad in army.squads:
        ctx.lose(army, squad, squad.men, "home")
    ctx.close_ranks(army)
    return army


def _take_leave(ctx: DayContext, career: Career, old: Army, new: Army, taken: list[Squad]) -> None:
    led = old.commander == career.person
    for squad in () if led else taken:
        squad.leader, squad.wit, squad.named = 0, 0, ()  # the lord's own officers stay with him
    chores.hand_over(ctx, old, new, taken)
    if led and old.squads:
        officers.give_command(ctx, old, officers.ablest(ctx, old))
    elif led:
        new.officers += old.officers
        ctx.events.append(Dissolved(ctx.day, who(old)))
        ctx.remove(old)
    if ctx.present(old):
        ctx.close_ranks(old)
    for id in new.officers:
        ctx.world.people[id].side = career.seat


def make_camp(ctx: DayContext, career: Career, army: Army) -> None:
    """Out of everyone's way, with a hidden store."""
    ctx.move(army, _refuge(ctx, army.cell))
    career.cell, army.base = army.cell, army.cell
    grain = ctx.rules.careers.lair
    army.grain += grain
    enter(ctx.ledger.grain, "foraged", grain)
    holdings.store(ctx, army, grain)


def _refuge(ctx: DayContext, start: Cell) -> Cell:
    land, (least, most) = ctx.land, _REFUGE

    def danger(cell: Cell) -> tuple[int, int, int, Cell]:
        armies = [army for army in ctx.armies.near(cell, least + 1) if army.squads]
        rough = land.terrain(cell) != "plain"
        return len(armies), rough, abs(distance(cell, start) - least), cell

    free = [
        cell
        for cell in within(start, most)
        if land.holds(cell) and passable(ctx.rules.marching, land, cell) and cell not in ctx.hold_at
    ]
    return min(free, key=danger, default=start)


def can_promote(ctx: DayContext, career: Career) -> bool:
    """Whether the army has the men for the next rank."""
    needed, army = (
        ctx.rules.careers.rank(min(CAPTAIN, career.rank + 1)).squads,
        host_of(ctx, career),
    )
    if career.rank == CAPTAIN:
        # A remnant would be called back into the army within days.
        men = sum([squad.men for squad in _generals_share(ctx, army)])
        if men < needed * ctx.rules.stacking.squad:
            return False
    return career.rank < GENERAL and len(army.squads) > needed


def _generals_share(ctx: DayContext, army: Army) -> list[Squad]:
    """The stronger half of its squads."""
    count = max(ctx.rules.careers.rank(CAPTAIN).squads, len(army.squads) // 2)
    return sorted(army.squads, key=lambda squad: squad.men)[-count:]


def promote(ctx: DayContext, career: Career) -> None:
    if career.commands or not can_promote(ctx, career):
        return
    if career.rank == CAPTAIN:
        army = host_of(ctx, career)
        squads = _generals_share(ctx, army)
        army.officers += (career.person,)
        order = Detach(tuple([s.id for s in squads]), career.person, Entrust(army.cell))
        new = chores.detach(ctx, army, order, squads)
        ctx.close_ranks(army)
        career.army, career.squad, career.commands = new.id, 0, True
        commission_sworn(ctx, career, new)
    again = career.rank < career.highest
    annals.set_rank(ctx, career, career.rank + 1)
    if again:
        annals.record(ctx, career, "rank")


def commission_sworn(ctx: DayContext, career: Career, army: Army) -> None:
    for nth, him in enumerate(career.sworn):
        id = opaque("sworn", career.person, ctx.day, nth)
        ctx.world.people[id] = Person(id, army.side, replace(him, heeded=ctx.day))
        army.officers += (id,)
    career.sworn = []


def demote(ctx: DayContext, career: Career) -> None:
    army = host_of(ctx, career)
    if not (career.lord and army.squads):
        return
    rank = max(SOLDIER, career.rank - 1)
    if career.commands:
        officers.give_command(ctx, army, officers.ablest(ctx, army))
        attach(ctx, career, army)
    annals.set_rank(ctx, career, rank)
    career.merit = min(career.merit, ctx.rules.careers.rank(rank).merit)
    annals.record(ctx, career, "demoted")


def town_at_hand(ctx: DayContext, army: Army, side: str) -> Holding | None:
    """The nearest of that side's within a day's march, with no other army in it."""
    for hold in ctx.holds.near(army.cell, ctx.values.doctrine.near):
        alone = all(each is army or not each.squads for each in ctx.armies.near(hold.cell, 0))
        if hold.kind == "town" and hold.side == side and alone:
            return hold
    return None


def take_town(ctx: DayContext, career: Career, hold: Holding) -> None:
    """It opens its gates and its treasury, and he is a lord."""
    army = strike_out(ctx, career, True) if career.lord else host_of(ctx, career)
    ctx.move(army, hold.cell)
    holdings.change_hands(ctx, hold, career.seat, 0)
    ctx.events.append(Took(ctx.day, who(army), hold.id, hold.name, hold.grain))
    coin = economy.tax(ctx.rules, ctx.land, hold)
    ctx.world.powers[career.seat].coin += coin
    enter(ctx.ledger.coin, "taxes", coin)
    recruiting.fit_out(ctx, army, hold)


def succeed(ctx: DayContext, career: Career) -> None:
    """His lord is gone and he is the heir, so the whole side becomes his own."""
    side = career.lord
    army = strike_out(ctx, career, True)
    annals.record(ctx, career, "succeeded")
    ctx.events.append(Submission(ctx.day, court_of(side, army.cell), career.seat, "heir"))
    treaties.submit(ctx, side, career.seat)
    ctx.world.powers[career.seat].landed = rank_by_men(ctx, army) == LORD
