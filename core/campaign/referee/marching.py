"""A day's march: how far it gets, what stops it, and what it costs the men."""

from collections import Counter

from ...base.grid import Cell
from ...rules.rolls import Roll
from ..formulas import logistics, rations
from ..formulas.forces import Army
from ..formulas.territory import stoppers
from ..protocol.cards import DayCard
from ..protocol.events import Died, GrainLeft, Halted, Pause, Straggled
from ..world.perception import who
from ..world.spatial_index import presences
from ..world.state import Engagement, enter
from . import holdings, supply
from .context import DayContext

Gates = Counter[tuple[Cell, Cell]]  # men who have come into a place today, by the cell before it


def march(ctx: DayContext, army: Army, card: DayCard, roll: Roll, gates: Gates) -> None:
    rules, land, start = ctx.rules, ctx.land, army.cell
    if card.path and logistics.must_abandon(rules, army):
        _abandon_the_disabled(ctx, army)
    day = logistics.days_march(rules, army)
    if not day:
        ctx.events.append(Halted(ctx.day, who(army), "load"))
        return
    trail = ctx.trails.get(card.quarry, ())
    if trail and card.path and card.path[-1] == trail[0] and army.cell not in trail:
        card = card._replace(path=(*card.path, *trail[1:]), at=trail[-1])
    day -= day * min(100, ctx.values.pace.fumble * max(0, -roll.margin)) // 100
    unforced = army.stride + day
    left, weary, pause = unforced + logistics.dash(rules, army, card.haste), 0, None
    allowed, army.stride = left, 0
    for cell in card.path:
        cost = logistics.step_cost(rules, land, army, army.cell, cell)
        defended = _defended(ctx, army, cell)
        if pause := _barrier(ctx, army, card, cell, cost, defended):
            break
        if cost > left:
            army.stride, left = left, 0
            break
        if not defended and not _file_in(ctx, army, cell, gates):
            pause = "queue"
            break
        left -= cost
        weary += logistics.step_fatigue(rules, land, army.cell, cell, cost, day)
        if defended:
            _engage(ctx, army, cell)
            break
        if army.cell == start:
            _break_camp(ctx, army)
        ctx.move(army, cell)
        _pass_through(ctx, army)
        if _beside_enemy(ctx, army, cell) and not _goes_on(card, cell):
            pause = "enemy" if cell != card.path[-1] else None
            break
    if pause:
        ctx.events.append(Halted(ctx.day, who(army), pause))
    army.marched = army.cell != start or army.stride > 0
    _tire_and_straggle(ctx, army, start, weary, max(0, allowed - left - unforced))


def _abandon_the_disabled(ctx: DayContext, army: Army) -> None:
    left = 0
    for squad in army.squads:
        left += ctx.lose(army, squad, squad.sick, "dead")
        squad.sick = 0
    ctx.close_ranks(army)
    if left:
        ctx.events.append(Died(ctx.day, who(army), left, "hunger"))


def _goes_on(card: DayCard, cell: Cell) -> bool:
    return card.name == "attack" and card.path[-2:] == (cell, card.at)


def _break_camp(ctx: DayContext, army: Army) -> None:
    """The disabled are carried first, and grain takes what room is left."""
    if lost := rations.unload_spare(ctx.rules, army, ctx.own_hold(army)):
        enter(ctx.ledger.grain, "left_behind", -lost)
        if lost >= logistics.appetite(ctx.rules, army):
            ctx.events.append(GrainLeft(ctx.day, who(army), lost))


def _defended(ctx: DayContext, army: Army, cell: Cell) -> bool:
    """An officer alone can walk into any town that has no enemy army in it."""
    hold = ctx.hold_at.get(cell) if army.squads else None
    return bool((hold and hold.bars(army.side)) or ctx.strangers(army.side, cell))


def _beside_enemy(ctx: DayContext, army: Army, cell: Cell) -> bool:
    foes = ctx.enemies(army.side, cell, 1)
    return bool(foes and stoppers(ctx.rules, cell, army.fit, presences(foes)))


def _barrier(
    ctx: DayContext, army: Army, card: DayCard, cell: Cell, cost: int, defended: bool
) -> Pause | None:
    if not cost:
        return "no_way"
    if defended:
        taken = any(
            each.cell == cell and each.attacker != army.side for each in ctx.world.engagements
        )
        there = ctx.strangers(army.side, cell)
        at_war = ctx.at_war(army.side, there[0].side if there else ctx.hold_at[cell].side)
        fights = card.name == "attack" and cell == card.at and army.fit and at_war and not taken
        return None if fights else "enemy"
    if _beside_enemy(ctx, army, cell) and _beside_enemy(ctx, army, army.cell):
        # It may still close on the place that it was sent against, or join its friends.
        if cell != card.at and not ctx.friends(army.side, cell, 0):
            return "hemmed_in"
    return None


def _file_in(ctx: DayContext, army: Army, cell: Cell, gates: Gates) -> bool:
    """A place takes only so many men a day by each road. Those left over wait outside."""
    if not logistics.is_gateway(ctx.land, cell):
        return True
    room = logistics.road_room(ctx.rules, ctx.land, army.cell, cell)
    passing = min(army.men - army.filed, max(0, room - gates[army.cell, cell]))
    gates[army.cell, cell] += passing
    army.filed += passing
    return army.filed >= army.men


def _pass_through(ctx: DayContext, army: Army) -> None:
    if army.squads:
        holdings.occupy(ctx, army)
        supply.fill_skins(ctx, army)
        rations.load_up(ctx.rules, army, ctx.own_hold(army))


def _engage(ctx: DayContext, army: Army, cell: Cell) -> None:
    for each in ctx.world.engagements:
        if each.cell == cell:
            each.attackers.append(army.id)
            return
    there = ctx.enemies(army.side, cell, 0)
    side = there[0].side if there else ctx.hold_at[cell].side
    engagement = Engagement(cell, army.side, side, [army.id], [each.id for each in there])
    ctx.world.engagements.append(engagement)


def _tire_and_straggle(ctx: DayContext, army: Army, start: Cell, weary: int, dashed: int) -> None:
    ctx.tire(army, logistics.weariness(ctx.rules, weary, dashed))
    rations.count_days_out(army, start)
    rate, dropped = logistics.dropping_out(ctx.rules, army, dashed), 0
    for squad in army.squads if rate else ():
        behind = ctx.portion(squad.fit, rate, squad.id, "straggling")
        squad.behind += behind
        dropped += behind
    if dropped:
        ctx.world.dashed.append(army.id)
        ctx.events.append(Straggled(ctx.day, who(army), dropped, dashed))
