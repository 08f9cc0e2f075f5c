"""One army's conduct, when its commander is trusted with it. The computer's armies all are."""

from ...base.grid import Cell, distance
from ...protocol.campaign.orders import (
    Attack,
    Besiege,
    Camp,
    Chore,
    Entrust,
    March,
    Scout,
    Store,
    Task,
)
from ...protocol.campaign.sightings import Sighting
from ...rules.campaign import country, logistics
from ...rules.campaign.country import Presence
from ...rules.campaign.forces import Hold
from ...rules.globe import CELL
from . import council, upkeep, wants, ways
from .tent import Tent, presences

_JUST_SEEN = 2  # days


def decide(tent: Tent, trust: Entrust) -> tuple[Task, list[Chore]]:
    """The first of these that has something to say decides."""
    at, chores = council.errand(tent, trust), upkeep.chores(tent)
    at = (tent.me.squads and ways.gate_before(tent, at)) or at
    task = (
        wants.burden(tent)
        or wants.water(tent)
        or wants.grain(tent, at)
        or _meet_the_enemy(tent, at)
        or upkeep.refit(tent, bool(chores))
        or _go_on(tent, at)
    )
    return task, chores + wants.another_store(tent) + _scouting(tent, at) + _staging(tent, at, task)


def _meet_the_enemy(tent: Tent, at: Cell) -> Task | None:
    me, reach = tent.me, tent.doctrine.near
    near = [foe for foe in tent.foes_near(me.cell, reach) if tent.today - foe.day <= _JUST_SEEN]
    near = [foe for foe in near if tent.can_reach(foe.cell)]
    if not near:
        return None
    keeps = at in tent.holds or tent.briefing.plan == "defend"
    guarding = keeps and distance(at, me.cell) <= 1 and not tent.is_hostile(at)
    threat = sum(map(tent.worth, near))
    allies = sum(each.men for each in tent.friends if distance(each.cell, me.cell) <= reach)
    if prey := next((foe for foe in near if _tempts(tent, foe, at, guarding, threat)), None):
        # One who keeps marching is caught only by haste, and that takes men to spare.
        hurry = prey.marching and tent.dares(prey.cell, tent.doctrine.storm)
        return Attack(prey.cell, prey.id, 1 if hurry else 0)
    sheltered = tent.strength * tent.cover(me.cell, me.works) // 100 + allies
    if threat * 100 > sheltered * tent.doctrine.outmatched and not (guarding and me.works):
        if retreat := _seek_refuge(tent):
            return retreat
    if guarding or not me.squads or (distance(at, me.cell) == 1 and tent.is_hostile(at)):
        return None
    if me.works >= tent.values.works.camp and threat > tent.strength + allies:
        return Camp("dig")
    # He will not leave an enemy across his road.
    ahead = [foe for foe in near if distance(foe.cell, at) <= distance(me.cell, at) + 1]
    blocking = max(ahead, key=lambda foe: (foe.men, foe.id), default=None)
    return Besiege(blocking.cell, blocking.id) if blocking and not _petty(tent, blocking) else None


def _tempts(tent: Tent, foe: Sighting, at: Cell, guarding: bool, threat: int) -> bool:
    me, worsted = tent.me, tent.staff.worsted
    if worsted and tent.today - worsted <= tent.doctrine.fresh:
        return False
    # A guard does not leave his post to chase anyone, nor while others could take it.
    if guarding and (distance(foe.cell, at) > 2 or threat > 2 * tent.worth(foe)):
        return False
    # A handful is not worth a chase, or the raising of a siege.
    if _petty(tent, foe) and foe.cell != at:
        if distance(foe.cell, me.cell) > 1 or distance(at, me.cell) == 1:
            return False
    return not _trapped(tent, foe) and tent.dares(foe.cell)


def _petty(tent: Tent, foe: Sighting) -> bool:
    return foe.men * tent.values.pace.zone < tent.me.fit


def _trapped(tent: Tent, foe: Sighting) -> bool:
    """Dug in, with no store and no way out: hunger will do the work, at no cost in men."""
    if foe.works < tent.values.works.camp or foe.cell in tent.holds or tent.me.warned:
        return False
    ring = [Presence(tent.me.id, tent.me.cell, tent.me.fit), *presences(tent.friends)]
    return country.is_ringed(tent.rules, foe.cell, foe.men, ring)


def _seek_refuge(tent: Tent) -> Task | None:
    """With walls or a stronger friend, whichever is nearer."""
    me = tent.me
    havens = [hold.cell for hold in tent.homes if hold.walls and not hold.besieged][:1]
    havens += [
        each.cell for each in tent.friends if each.men > me.fit and tent.can_reach(each.cell)
    ]
    if not havens or tent.behind_walls or tent.shut_in:
        return None
    refuge = min(havens, key=lambda cell: (distance(cell, me.cell), cell))
    return March((refuge,)) if refuge != me.cell else tent.sit_tight()


def _go_on(tent: Tent, at: Cell) -> Task:
    """With his errand: to take the place, or to guard it."""
    me, hold = tent.me, tent.holds.get(at)
    if _is_filling(tent):
        return tent.sit_tight()
    if _is_beyond_him(tent, at):
        return March((at,)) if _line_can_stretch(tent) else tent.sit_tight()
    if me.squads and hold and _is_too_few(tent, hold):
        home = tent.homes[0].cell if tent.homes else me.cell
        return March((home,)) if home != me.cell else tent.sit_tight()
    if me.squads and tent.is_hostile(at):
        garrison = tent.foes_near(at, 0)
        # A town without a garrison opens its gates in time, and at no cost in men.
        patient = (hold and hold.walls and not garrison) or any(_trapped(tent, f) for f in garrison)
        storm = not tent.defence(at) or (not patient and tent.dares(at))
        return Attack(at) if storm else Besiege(at)
    if me.cell != at:
        return March((at,))
    return Camp() if logistics.is_tired(tent.rules, me) else tent.sit_tight()


def _is_too_few(tent: Tent, hold: Hold) -> bool:
    """A remnant can neither ring a place nor storm it."""
    near = [each for each in tent.friends if distance(each.cell, hold.cell) <= tent.doctrine.near]
    ours = tent.me.men + sum(each.men for each in near)
    return hold.bars(tent.me.side) and ours * 100 < hold.militia * tent.doctrine.spent


def _is_filling(tent: Tent) -> bool:
    me, depot = tent.me, tent.here if tent.staff.staging == tent.me.cell else None
    return bool(
        depot and me.supply and me.supply.grain and depot.grain * 2 < tent.values.lines.stock
    )


def _is_beyond_him(tent: Tent, at: Cell) -> bool:
    far = distance(at, tent.me.cell) > tent.doctrine.near
    hold = tent.holds.get(at)
    ours = hold is not None and hold.side == tent.me.side
    return bool(tent.me.squads) and far and not ours and ways.is_out_of_reach(tent, tent.me, at)


def _line_can_stretch(tent: Tent) -> bool:
    """Whether he can go a day farther and still be fed well enough to fill a depot."""
    asked = ways.requisition(tent)
    if asked is None:
        return tent.here is not None and tent.here.grain > 0
    return asked.line.effort * 2 < tent.values.lines.days * tent.rules.marching.day


def _staging(tent: Tent, at: Cell, task: Task) -> list[Chore]:
    """What is beyond his grain he comes at by stages, leaving a depot at each."""
    me, fed = tent.me, tent.me.supply and tent.me.supply.grain
    if isinstance(task, Camp) and fed and not (me.facing or me.cell in tent.holds):
        if _is_beyond_him(tent, at):
            tent.staff.staging = me.cell
            return [Store(0)]
    return []


def _scouting(tent: Tent, at: Cell) -> list[Chore]:
    """Towards where he is going, when that is a day's ride off and he has no fresh word of it."""
    staff, gap = tent.staff, distance(at, tent.me.cell)
    ride = tent.values.post.rider // CELL
    if tent.values.sight.far < gap <= ride and tent.today - staff.scouted > 2 * tent.doctrine.fresh:
        if tent.is_hostile(at) and tent.me.squads:
            staff.scouted = tent.today
            return [Scout(at)]
    return []
