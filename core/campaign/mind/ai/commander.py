"""One army's conduct, when its commander is trusted with it. The computer's armies all are."""

from ....base.grid import Cell, distance
from ....maps.projection import CELL
from ...formulas import logistics, territory
from ...formulas.forces import Holding
from ...formulas.territory import Presence
from ...protocol.events import Intends, Who
from ...protocol.orders import (
    Attack,
    Besiege,
    Camp,
    Chore,
    Entrust,
    Load,
    March,
    Scout,
    Store,
    Task,
)
from ...protocol.sightings import ArmySighting
from .. import navigation
from ..context import DecisionContext, presences
from . import council, ploys, shortages, upkeep

_MEN_TO_A_ROAD = 220  # that each class of road can feed
_JUST_SEEN = 2  # days


def decide(ctx: DecisionContext, trust: Entrust) -> tuple[Task, list[Chore]]:
    """The first of these that has something to say decides."""
    at, chores = council.errand(ctx, trust), upkeep.chores(ctx)
    at = (ctx.me.squads and navigation.gate_before(ctx, at)) or at
    task = (
        shortages.burden(ctx)
        or shortages.water(ctx)
        or shortages.grain(ctx, at)
        or _meet_the_enemy(ctx, at)
        or upkeep.refit(ctx, bool(chores))
        or _go_on(ctx, at)
    )
    _say_what_he_intends(ctx, at)
    chores += shortages.another_store(ctx) + _scouting(ctx, at) + _staging(ctx, at, task)
    if isinstance(task, Camp | Besiege):
        chores += ploys.choose(ctx, at)
    return task, chores + _loading(ctx, at)


def _say_what_he_intends(ctx: DecisionContext, at: Cell) -> None:
    staff, me = ctx.staff, ctx.me
    if at != staff.intended:
        staff.intended = at
        staff.notice(
            Intends(ctx.today, Who(me.id, me.side, me.name, me.cell), at, ctx.is_hostile(at))
        )


def _loading(ctx: DecisionContext, at: Cell) -> list[Chore]:
    """He marches light to where his carts can follow, and looks into it as he leaves a store."""
    if ctx.here is None or not ctx.me.squads:
        return []
    reach = territory.line_reach(ctx.rules) // 2
    plenty = logistics.appetite(ctx.rules, ctx.me) * ctx.doctrine.patience
    stores = [h.cell for h in ctx.ours if h.grain >= plenty and distance(h.cell, at) <= reach][:3]
    line = (
        territory.find_line(ctx.rules, ctx.land, at, tuple(stores), frozenset()) if stores else None
    )
    percent = ctx.doctrine.light if line and ctx.me.men < line.road * _MEN_TO_A_ROAD else 100
    return [Load(percent)] if percent != ctx.me.laden else []


def _meet_the_enemy(ctx: DecisionContext, at: Cell) -> Task | None:
    me, reach = ctx.me, ctx.doctrine.near
    near = [foe for foe in ctx.foes_near(me.cell, reach) if ctx.today - foe.day <= _JUST_SEEN]
    near = [foe for foe in near if ctx.can_reach(foe.cell)]
    if not near:
        return None
    keeps = at in ctx.holds or ctx.briefing.plan == "defend"
    guarding = keeps and distance(at, me.cell) <= 1 and not ctx.is_hostile(at)
    threat = sum(map(ctx.worth, near))
    allies = sum(each.men for each in ctx.friends if distance(each.cell, me.cell) <= reach)
    if prey := next((foe for foe in near if _tempts(ctx, foe, at, guarding, threat)), None):
        # One who keeps marching is caught only by haste, and that takes men to spare.
        hurry = prey.marching and ctx.dares(prey.cell, ctx.doctrine.storm)
        return Attack(prey.cell, prey.id, 1 if hurry else 0)
    sheltered = ctx.strength * ctx.cover(me.cell, me.works) // 100 + allies
    if threat * 100 > sheltered * ctx.doctrine.outmatched and not (guarding and me.works):
        if retreat := _seek_refuge(ctx):
            return retreat
    if guarding or not me.squads or (distance(at, me.cell) == 1 and ctx.is_hostile(at)):
        return None
    if me.works >= ctx.values.works.camp and threat > ctx.strength + allies:
        return Camp("dig")
    # He will not leave an enemy across his road.
    ahead = [foe for foe in near if distance(foe.cell, at) <= distance(me.cell, at) + 1]
    blocking = max(ahead, key=lambda foe: (foe.men, foe.id), default=None)
    return (
        Besiege(blocking.cell, blocking.id)
        if blocking and not _is_negligible(ctx, blocking)
        else None
    )


def _tempts(ctx: DecisionContext, foe: ArmySighting, at: Cell, guarding: bool, threat: int) -> bool:
    me, worsted = ctx.me, ctx.staff.worsted
    if worsted and ctx.today - worsted <= ctx.doctrine.fresh:
        return False
    # A guard does not leave his post to chase anyone, nor while others could take it.
    if (
        guarding
        and not ctx.is_goaded
        and (distance(foe.cell, at) > 2 or threat > 2 * ctx.worth(foe))
    ):
        return False
    # A handful is not worth a chase, or the raising of a siege.
    if _is_negligible(ctx, foe) and foe.cell != at:
        if distance(foe.cell, me.cell) > 1 or distance(at, me.cell) == 1:
            return False
    return not _trapped(ctx, foe) and ctx.dares(foe.cell)


def _is_negligible(ctx: DecisionContext, foe: ArmySighting) -> bool:
    return foe.men * ctx.values.pace.zone < ctx.me.fit


def _trapped(ctx: DecisionContext, foe: ArmySighting) -> bool:
    """Dug in, with no store and no way out: hunger will do the work, at no cost in men."""
    if foe.works < ctx.values.works.camp or foe.cell in ctx.holds or ctx.me.warned:
        return False
    ring = [Presence(ctx.me.id, ctx.me.cell, ctx.me.fit), *presences(ctx.friends)]
    return territory.is_ringed(ctx.rules, foe.cell, foe.men, ring)


def _seek_refuge(ctx: DecisionContext) -> Task | None:
    """With walls or a stronger friend, whichever is nearer."""
    me = ctx.me
    havens = [hold.cell for hold in ctx.homes if hold.walls and not hold.besieged][:1]
    havens += [each.cell for each in ctx.friends if each.men > me.fit and ctx.can_reach(each.cell)]
    if not havens or ctx.behind_walls or ctx.shut_in:
        return None
    refuge = min(havens, key=lambda cell: (distance(cell, me.cell), cell))
    return March((refuge,)) if refuge != me.cell else ctx.sit_tight()


def _go_on(ctx: DecisionContext, at: Cell) -> Task:
    """With his errand: to take the place, or to guard it."""
    me, hold = ctx.me, ctx.holds.get(at)
    if _is_filling(ctx):
        return ctx.sit_tight()
    if _is_beyond_him(ctx, at):
        return March((at,)) if _line_can_stretch(ctx) else ctx.sit_tight()
    if me.squads and hold and _is_too_few(ctx, hold):
        home = ctx.homes[0].cell if ctx.homes else me.cell
        return March((home,)) if home != me.cell else ctx.sit_tight()
    if me.squads and ctx.is_hostile(at):
        garrison = ctx.foes_near(at, 0)
        # A town without a garrison opens its gates in time, and at no cost in men.
        patient = (hold and hold.walls and not garrison) or any(_trapped(ctx, f) for f in garrison)
        storm = not ctx.defence(at) or (not patient and ctx.dares(at))
        return Attack(at) if storm else Besiege(at)
    if me.cell != at and not (hold and hold.side in ctx.staff.treaties):
        return March((at,))
    return Camp() if logistics.is_tired(ctx.rules, me) else ctx.sit_tight()


def _is_too_few(ctx: DecisionContext, hold: Holding) -> bool:
    """A remnant can neither ring a place nor storm it."""
    near = [each for each in ctx.friends if distance(each.cell, hold.cell) <= ctx.doctrine.near]
    ours = ctx.me.men + sum(each.men for each in near)
    return hold.bars(ctx.me.side) and ours * 100 < hold.militia * ctx.doctrine.spent


def _is_filling(ctx: DecisionContext) -> bool:
    me, depot = ctx.me, ctx.here if ctx.staff.staging == ctx.me.cell else None
    return bool(
        depot and me.supply and me.supply.grain and depot.grain * 2 < ctx.values.lines.stock
    )


def _is_beyond_him(ctx: DecisionContext, at: Cell) -> bool:
    far = distance(at, ctx.me.cell) > ctx.doctrine.near
    hold = ctx.holds.get(at)
    ours = hold is not None and hold.side == ctx.me.side
    return bool(ctx.me.squads) and far and not ours and navigation.is_out_of_reach(ctx, ctx.me, at)


def _line_can_stretch(ctx: DecisionContext) -> bool:
    """Whether he can go a day farther and still be fed well enough to fill a depot."""
    asked = navigation.requisition(ctx)
    if asked is None:
        return ctx.here is not None and ctx.here.grain > 0
    return asked.line.effort * 2 < ctx.values.lines.days * ctx.rules.marching.day


def _staging(ctx: DecisionContext, at: Cell, task: Task) -> list[Chore]:
    """What is beyond his grain he comes at by stages, leaving a depot at each."""
    me, fed = ctx.me, ctx.me.supply and ctx.me.supply.grain
    if isinstance(task, Camp) and fed and not (me.facing or me.cell in ctx.holds):
        if _is_beyond_him(ctx, at):
            ctx.staff.staging = me.cell
            return [Store(0)]
    return []


def _scouting(ctx: DecisionContext, at: Cell) -> list[Chore]:
    """Towards where he is going, when that is a day's ride off and he has no fresh word of it."""
    staff, gap = ctx.staff, distance(at, ctx.me.cell)
    ride = ctx.values.post.rider // CELL
    if ctx.values.sight.far < gap <= ride and ctx.today - staff.scouted > 2 * ctx.doctrine.fresh:
        if ctx.is_hostile(at) and ctx.me.squads:
            staff.scouted = ctx.today
            return [Scout(at)]
    return []
