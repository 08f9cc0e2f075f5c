"""What a trusted commander does when carriers, water or grain fail. None means all is well."""

from ....base.grid import Cell, distance
from ...formulas import logistics, territory
from ...protocol.orders import Attack, Camp, Chore, Draw, March, Task
from .. import navigation
from ..context import DecisionContext, presences

_WATER_SEARCH = 8  # cells
_STORES = 3  # nearest ones that he would turn to


def _break_out(ctx: DecisionContext) -> Task | None:
    """At the weakest of those beside him, if the odds would do for men with nothing to lose."""
    if not ctx.beside or ctx.today - ctx.staff.fought <= ctx.doctrine.margin:
        return None
    weakest = min(ctx.beside, key=ctx.defence)
    return Attack(weakest) if ctx.dares(weakest, ctx.doctrine.desperate) else None


def burden(ctx: DecisionContext) -> Task | None:
    """Pinned down by his disabled, he lives off the country until they mend or he starves."""
    food = logistics.days_of_food(ctx.rules, ctx.me)
    if food is None or logistics.days_march(ctx.rules, ctx.me):
        return None
    if logistics.must_abandon(ctx.rules, ctx.me) and (store := _store_to_fall_back_on(ctx)):
        return March((store,))
    return Camp("rest" if _is_fed(ctx, food) else "forage")


def water(ctx: DecisionContext) -> Task | None:
    rules, land, me = ctx.rules, ctx.land, ctx.me
    if not me.thirst:
        return None
    need, foes = logistics.mouths(rules, me), presences(ctx.foes_near(me.cell, 2 * _WATER_SEARCH))
    own = territory.own_springs(me, ctx.here)
    if territory.watering(rules, land, me.cell, me.fit, foes, own)[0] >= need * 2:
        return None  # others are drinking it, and will move on
    if sally := _break_out(ctx):
        return sally
    shunned = navigation.obstacles(ctx)
    for cell in territory.within(me.cell, _WATER_SEARCH)[1:]:
        if land.holds(cell) and cell not in shunned and territory.flow(rules, land, cell) >= need:
            if ctx.can_reach(cell):
                return Camp() if ctx.shut_in else March((cell,))
    return None


def grain(ctx: DecisionContext, errand: Cell) -> Task | None:
    """He clears his line, or takes what he came for, or goes back while he still can."""
    me, food = ctx.me, logistics.days_of_food(ctx.rules, ctx.me)
    if food is None or _is_fed(ctx, food):
        return None
    if (
        ctx.briefing.on_time == me.side
        and food + ctx.doctrine.fresh >= ctx.briefing.days - ctx.today
    ):
        return None  # he has only to last, and can go hungry for the last few days
    # An enemy who is only passing is no reason to raise a siege.
    passing = me.supply and me.supply.cut and me.supply.days < ctx.doctrine.margin
    if passing and me.facing and food > ctx.doctrine.margin:
        return None
    if cutter := _cutter_to_attack(ctx):
        return Attack(cutter)
    store = _store_to_fall_back_on(ctx)
    back = max(me.out, navigation.days_between(ctx, me.cell, store)) if store else 0
    falling_back = store and ctx.staff.way[-1:] == [store]
    if food > back + ctx.doctrine.margin and not falling_back:
        return None
    in_time = navigation.days_between(ctx, me.cell, errand) <= max(1, food) and ctx.can_reach(
        errand
    )
    if errand in ctx.holds and ctx.is_hostile(errand) and in_time and ctx.dares(errand, 100):
        return Attack(errand)
    if errand in ctx.holds and ctx.is_hostile(errand) and in_time and food < back // 2:
        # It is too late to turn back, and the only grain within reach is the enemy's.
        return Attack(errand) if ctx.dares(errand, ctx.doctrine.desperate) else None
    if ctx.shut_in or (ctx.behind_walls and ctx.beside):
        return _break_out(ctx) or ctx.sit_tight()
    return March((store,)) if store else _break_out(ctx) or Camp("forage")


def another_store(ctx: DecisionContext) -> list[Chore]:
    """When the carts have stayed away for some days, one whose road keeps clear of the break."""
    me, came, chosen = ctx.me, ctx.me.supply, ctx.staff.store
    if chosen and not (came and came.store == chosen):
        return [Draw(0)]
    if not (came and came.cut and came.cut != me.cell and came.days == ctx.doctrine.margin):
        return []
    reach = territory.line_reach(ctx.rules)
    near = [h for h in navigation.stores(ctx) if 0 < distance(h.cell, me.cell) <= reach]
    for hold in near[:_STORES]:
        line = territory.find_line(ctx.rules, ctx.land, me.cell, (hold.cell,), frozenset())
        if line and hold.id != came.store and came.cut not in line.cells:
            return [Draw(hold.id)]
    return []


def _is_fed(ctx: DecisionContext, food: int) -> bool:
    need = logistics.appetite(ctx.rules, ctx.me)
    coming = ctx.me.supply.grain if ctx.me.supply else 0
    nearly = coming * 4 >= need * 3 and food > 1
    return coming >= need or nearly or (ctx.here is not None and ctx.here.grain >= need)


def _cutter_to_attack(ctx: DecisionContext) -> Cell | None:
    cut = ctx.me.supply.cut if ctx.me.supply else None
    cutters = [foe.cell for foe in ctx.foes_near(cut, ctx.values.lines.reach)] if cut else []
    weakest = min(filter(ctx.can_reach, cutters), key=ctx.defence, default=None)
    return weakest if weakest and ctx.dares(weakest) else None


def _store_to_fall_back_on(ctx: DecisionContext) -> Cell | None:
    plenty = logistics.appetite(ctx.rules, ctx.me) * ctx.values.grain.warning
    stores = [hold for hold in navigation.stores(ctx) if hold.cell != ctx.me.cell]
    rich = [hold for hold in stores if hold.grain >= plenty] or stores
    return rich[0].cell if rich else None
