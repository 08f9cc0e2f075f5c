"""What a trusted commander does when carriers, water or grain fail. None means all is well."""

from ...base.grid import Cell, distance
from ...protocol.campaign.orders import Attack, Camp, Chore, Draw, March, Task
from ...rules.campaign import country, logistics
from . import ways
from .tent import Tent, presences

_WATER_SEARCH = 8  # cells
_STORES = 3  # nearest ones that he would turn to


def _break_out(tent: Tent) -> Task | None:
    """At the weakest of those beside him, if the odds would do for men with nothing to lose."""
    if not tent.beside or tent.today - tent.staff.fought <= tent.doctrine.margin:
        return None
    weakest = min(tent.beside, key=tent.defence)
    return Attack(weakest) if tent.dares(weakest, tent.doctrine.desperate) else None


def burden(tent: Tent) -> Task | None:
    """Pinned down by his disabled, he lives off the country until they mend."""
    food = logistics.days_of_food(tent.rules, tent.me)
    if food is None or logistics.days_march(tent.rules, tent.me):
        return None
    return Camp("rest" if _is_fed(tent, food) else "forage")


def water(tent: Tent) -> Task | None:
    rules, land, me = tent.rules, tent.land, tent.me
    if not me.thirst:
        return None
    need, foes = logistics.mouths(rules, me), presences(tent.foes_near(me.cell, 2 * _WATER_SEARCH))
    own = country.own_springs(me, tent.here)
    if country.watering(rules, land, me.cell, me.fit, foes, own)[0] >= need * 2:
        return None  # others are drinking it, and will move on
    if sally := _break_out(tent):
        return sally
    shunned = ways.obstacles(tent)
    for cell in country.within(me.cell, _WATER_SEARCH)[1:]:
        if land.holds(cell) and cell not in shunned and country.flow(rules, land, cell) >= need:
            if tent.can_reach(cell):
                return Camp() if tent.shut_in else March((cell,))
    return None


def grain(tent: Tent, errand: Cell) -> Task | None:
    """He clears his line, or takes what he came for, or goes back while he still can."""
    me, food = tent.me, logistics.days_of_food(tent.rules, tent.me)
    if food is None or _is_fed(tent, food):
        return None
    # An enemy who is only passing is no reason to raise a siege.
    passing = me.supply and me.supply.cut and me.supply.days < tent.doctrine.margin
    if passing and me.facing and food > tent.doctrine.margin:
        return None
    if cutter := _cutter_to_attack(tent):
        return Attack(cutter)
    store = _store_to_fall_back_on(tent)
    back = max(me.out, ways.days_between(tent, me.cell, store)) if store else 0
    falling_back = store and tent.staff.way[-1:] == [store]
    if food > back + tent.doctrine.margin and not falling_back:
        return None
    in_time = ways.days_between(tent, me.cell, errand) <= max(1, food) and tent.can_reach(errand)
    if errand in tent.holds and tent.is_hostile(errand) and in_time and tent.dares(errand, 100):
        return Attack(errand)
    if tent.shut_in or (tent.behind_walls and tent.beside):
        return _break_out(tent) or tent.sit_tight()
    return March((store,)) if store else _break_out(tent) or Camp("forage")


def another_store(tent: Tent) -> list[Chore]:
    """When the carts have stayed away for some days, one whose road keeps clear of the break."""
    me, came, chosen = tent.me, tent.me.supply, tent.staff.store
    if chosen and not (came and came.store == chosen):
        return [Draw(0)]
    if not (came and came.cut and came.cut != me.cell and came.days == tent.doctrine.margin):
        return []
    reach = country.line_reach(tent.rules)
    near = [h for h in ways.stores(tent) if 0 < distance(h.cell, me.cell) <= reach]
    for hold in near[:_STORES]:
        line = country.find_line(tent.rules, tent.land, me.cell, (hold.cell,), frozenset())
        if line and hold.id != came.store and came.cut not in line.cells:
            return [Draw(hold.id)]
    return []


def _is_fed(tent: Tent, food: int) -> bool:
    need = logistics.appetite(tent.rules, tent.me)
    coming = tent.me.supply.grain if tent.me.supply else 0
    nearly = coming * 4 >= need * 3 and food > 1
    return coming >= need or nearly or (tent.here is not None and tent.here.grain >= need)


def _cutter_to_attack(tent: Tent) -> Cell | None:
    cut = tent.me.supply.cut if tent.me.supply else None
    cutters = [foe.cell for foe in tent.foes_near(cut, tent.values.lines.reach)] if cut else []
    weakest = min(filter(tent.can_reach, cutters), key=tent.defence, default=None)
    return weakest if weakest and tent.dares(weakest) else None


def _store_to_fall_back_on(tent: Tent) -> Cell | None:
    plenty = logistics.appetite(tent.rules, tent.me) * tent.values.grain.warning
    stores = [hold for hold in ways.stores(tent) if hold.cell != tent.me.cell]
    rich = [hold for hold in stores if hold.grain >= plenty] or stores
    return rich[0].cell if rich else None
