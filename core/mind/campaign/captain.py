"""One army's conduct, when its commander is trusted with it. The computer's armies all are.

He sees to water, then grain, then the enemy at hand, then his men, and last to his errand.
"""

from ...base.grid import Cell, around, distance
from ...protocol.campaign.orders import Attack, Besiege, Camp, Chore, Entrust, March, Scout, Task
from ...protocol.campaign.sightings import Sighting
from ...rules.campaign import country, logistics
from ...rules.campaign.country import Presence
from ...rules.globe import CELL
from . import council, upkeep, ways
from .tent import Tent, presences

_WATER_SEARCH = 8  # cells


def decide(tent: Tent, trust: Entrust) -> tuple[Task, list[Chore]]:
    at = council.errand(tent, trust)
    chores = upkeep.chores(tent)
    task = (
        _water(tent) or _grain(tent, at) or _enemy(tent, at) or upkeep.refit(tent, bool(chores))
    ) or _errand(tent, at)
    return task, chores + _scouting(tent, at)


def _beside(tent: Tent) -> list[Cell]:
    """Where the enemies are who hold him fast."""
    foes = presences(tent.foes_near(tent.me.cell, 1))
    return [foe.cell for foe in country.stoppers(tent.rules, tent.me.cell, tent.me.fit, foes)]


def _shut_in(tent: Tent) -> bool:
    beside = _beside(tent)
    return bool(beside) and all(
        any(distance(cell, foe) <= 1 for foe in beside)
        or not logistics.step_cost(tent.rules, tent.land, tent.me, tent.me.cell, cell)
        for cell in around(tent.me.cell)
    )


def _break_out(tent: Tent, cells: list[Cell]) -> Task | None:
    """At the weakest, if the odds would do for men with nothing to lose."""
    rested = tent.today - tent.staff.fought > tent.doctrine.margin
    weakest = min(cells, key=tent.defence, default=None)
    return (
        Attack(weakest)
        if weakest and rested and tent.dares(weakest, tent.doctrine.desperate)
        else None
    )


def _water(tent: Tent) -> Task | None:
    rules, land, me = tent.rules, tent.land, tent.me
    if not me.thirst:
        return None
    need, foes = logistics.mouths(rules, me), presences(tent.foes_near(me.cell, 2 * _WATER_SEARCH))
    own = country.own_springs(me, tent.here)
    if country.watering(rules, land, me.cell, me.fit, foes, own)[0] >= need * 2:
        return None  # others are drinking it; it will be shared out
    if sally := _break_out(tent, _beside(tent)):
        return sally
    shunned = ways.obstacles(tent)
    for cell in country.within(me.cell, _WATER_SEARCH)[1:]:
        if land.holds(cell) and cell not in shunned and country.flow(rules, land, cell) >= need:
            if any(
                logistics.step_cost(rules, land, me, each, cell)
                for each in around(cell)
                if land.holds(each)
            ):
                return Camp() if _shut_in(tent) else March((cell,))
    return None


def _grain(tent: Tent, at: Cell) -> Task | None:
    rules, me = tent.rules, tent.me
    need, food = logistics.appetite(rules, me), logistics.days_of_food(rules, me)
    coming = me.supply.grain if me.supply else 0
    if (
        food is None
        or (coming >= need or (coming * 4 >= need * 3 and food > 1))
        or (tent.here and tent.here.grain >= need)
    ):
        return None
    cut = me.supply.cut if me.supply else None
    cutters = [foe.cell for foe in tent.foes_near(cut, tent.values.lines.reach)] if cut else []
    if (best := min(cutters, key=tent.defence, default=None)) and tent.dares(
        best, _caution(tent, best)
    ):
        return Attack(best)
    stores = [hold for hold in ways.stores(tent) if hold.cell != me.cell]
    rich = [hold for hold in stores if hold.grain >= need * tent.values.grain.warning] or stores
    back = max(me.out, ways.days_between(tent, me.cell, rich[0].cell)) if rich else 0
    falling_back = rich and tent.staff.way[-1:] == [rich[0].cell]
    if food > back + tent.doctrine.margin and not falling_back:
        return None
    prize = tent.holds.get(at)
    if (
        prize
        and prize.side != me.side
        and ways.days_between(tent, me.cell, at) <= max(1, food)
        and tent.dares(at)
    ):
        return Attack(at)
    if _shut_in(tent) or (tent.here and tent.here.walls and _beside(tent)):
        return _break_out(tent, _beside(tent)) or _sit_tight(tent)
    return March((rich[0].cell,)) if rich else _break_out(tent, _beside(tent)) or Camp("forage")


def _enemy(tent: Tent, at: Cell) -> Task | None:
    me, doctrine = tent.me, tent.doctrine
    near = [foe for foe in tent.foes_near(me.cell, doctrine.near) if tent.today - foe.day <= 2]
    if not near:
        return None
    shaken = tent.staff.worsted and tent.today - tent.staff.worsted <= doctrine.fresh
    keeps = at in tent.holds or tent.briefing.plan == "defend"
    guarding = keeps and distance(at, me.cell) <= 1 and not _hostile(tent, at)
    threat = sum(map(tent.worth, near))
    for foe in () if shaken else near:
        # A guard does not leave his post to chase anyone, nor while others could take it.
        kept = guarding and (distance(foe.cell, at) > 2 or threat > 2 * tent.worth(foe))
        # A handful is not worth a chase, or the raising of a siege.
        petty = foe.men * tent.values.pace.zone < me.fit and foe.cell != at
        kept |= petty and (distance(foe.cell, me.cell) > 1 or distance(at, me.cell) == 1)
        if not (kept or _trapped(tent, foe)) and tent.dares(foe.cell, _caution(tent, foe.cell)):
            return Attack(foe.cell, foe.id)
    allies = sum(each.men for each in tent.friends if distance(each.cell, me.cell) <= doctrine.near)
    sheltered = (tent.strength * tent.cover(me.cell, me.works) // 100) + allies
    if threat * 100 > sheltered * doctrine.outmatched and not (tent.here and tent.here.walls):
        havens = [hold.cell for hold in tent.ours if hold.walls and not hold.besieged][:1]
        havens += [each.cell for each in tent.friends if each.men > me.fit]
        if havens and not _shut_in(tent) and not (guarding and me.works):
            refuge = min(havens, key=lambda cell: (distance(cell, me.cell), cell))
            return March((refuge,)) if refuge != me.cell else _sit_tight(tent)
    if guarding or not me.squads or (distance(at, me.cell) == 1 and _hostile(tent, at)):
        return None
    if me.works >= tent.values.works.camp and threat > tent.strength + allies:
        return Camp("dig")
    # He will not leave an enemy across his road.
    ahead = [foe for foe in near if distance(foe.cell, at) <= distance(me.cell, at) + 1]
    blocking = max(ahead, key=lambda foe: (foe.men, foe.id), default=None)
    if blocking and blocking.men * tent.values.pace.zone >= me.fit:
        return Besiege(blocking.cell, blocking.id)
    return None


def _caution(tent: Tent, cell: Cell) -> int:
    """He wants better odds to storm prepared ground, or to come out from his own."""
    works = max((foe.works for foe in tent.foes_near(cell, 0)), default=0)
    prepared = max(tent.cover(cell, works), tent.cover(tent.me.cell, tent.me.works)) > 100
    return tent.doctrine.storm if prepared else 100


def _trapped(tent: Tent, foe: Sighting) -> bool:
    """Dug in, with no store and no way out: hunger will do the work, at no cost in men."""
    ring = [Presence(tent.me.id, tent.me.cell, tent.me.fit), *presences(tent.friends)]
    shut = country.is_ringed(tent.rules, foe.cell, foe.men, ring)
    return (
        shut
        and foe.works >= tent.values.works.camp
        and foe.cell not in tent.holds
        and not tent.me.warned
    )


def _hostile(tent: Tent, at: Cell) -> bool:
    hold = tent.holds.get(at)
    return bool(hold.side != tent.me.side if hold else tent.foes_near(at, 0))


def _is_beyond_him(tent: Tent, at: Cell) -> bool:
    """Whether he could not carry enough to get there from the end of his line, and back."""
    hold = tent.holds.get(at)
    if hold and hold.side == tent.me.side:
        return False
    return ways.is_out_of_reach(tent, tent.me, at)


def _errand(tent: Tent, at: Cell) -> Task:
    me = tent.me
    if me.squads and distance(at, me.cell) > tent.doctrine.near and _is_beyond_him(tent, at):
        return _sit_tight(tent)
    if me.squads and _hostile(tent, at):
        hold = tent.holds.get(at)
        unheld = not tent.defence(at)
        patient = hold is not None and hold.walls and not tent.foes_near(at, 0)
        # A town without a garrison opens its gates in time, and at no cost in men.
        patient |= any(_trapped(tent, foe) for foe in tent.foes_near(at, 0))
        if unheld or (not patient and tent.dares(at, _caution(tent, at))):
            return Attack(at)
        return Besiege(at)
    if me.cell != at:
        return March((at,))
    if logistics.is_tired(tent.rules, me):
        return Camp()
    return _sit_tight(tent)


def _sit_tight(tent: Tent) -> Task:
    exposed = tent.me.works < 100 and not (tent.here and tent.here.walls)
    return Camp("dig" if exposed else "rest" if tent.me.facing else "drill")


def _scouting(tent: Tent, at: Cell) -> list[Chore]:
    """Towards where he is going, when that is a day's ride off and he has no fresh word of it."""
    staff, gap = tent.staff, distance(at, tent.me.cell)
    ride = tent.values.post.rider // CELL
    if tent.values.sight.far < gap <= ride and tent.today - staff.scouted > 2 * tent.doctrine.fresh:
        if _hostile(tent, at) and tent.me.squads:
            staff.scouted = tent.today
            return [Scout(at)]
    return []
