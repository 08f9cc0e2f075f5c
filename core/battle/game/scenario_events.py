"""A scenario's events: testing their conditions as a turn opens, and carrying them out."""

from ...base.grid import distance
from ...base.ids import SIDES, UnitId
from ...base.records import replace
from ..formulas.routes import ground_cost
from ..protocol.dispatches import ScenarioEvent
from ..protocol.events import (
    NOBODY_IN_PARTICULAR,
    Announced,
    Gone,
    Reinforced,
    WeatherChanged,
)
from ..referee import goals, morale, verdict, wounds
from ..referee.context import RoundContext
from ..world.roster import recount, set_leader
from ..world.state import Unit
from .reports import status_of
from .state import BattleState, PendingEvent, Reinforcement

_ROOM = 2  # cells that newcomers keep from an enemy squad


def note_entries(ctx: RoundContext, state: BattleState) -> None:
    """Every round, since horse can ride right through a place within a turn."""
    for pending in state.events:
        event = pending.event
        if event.area and not pending.entered:
            cell, radius = event.area
            there = [u for side in SIDES if event.by in (None, side) for u in ctx.fighters(side)]
            pending.entered = any(distance(unit.cell, cell) <= radius for unit in there)


def bring_about(ctx: RoundContext, state: BattleState) -> None:
    """In the file's order, and again for those that waited for one of them."""
    turn = ctx.round // ctx.world.turn_rounds + 1
    while True:
        for pending in state.events:
            if pending.due is None and _holds(ctx, state, pending, turn):
                pending.due = turn + pending.event.delay
        due = [each for each in state.events if each.due is not None and each.due <= turn]
        if not due:
            return
        state.events = [each for each in state.events if each.due is None or each.due > turn]
        for pending in due:
            _carry_out(ctx, state, pending.event)


def _holds(ctx: RoundContext, state: BattleState, pending: PendingEvent, turn: int) -> bool:
    event = pending.event
    if turn < event.turn or (event.area and not pending.entered):
        return False
    if event.lost and event.lost not in ctx.world.lost:
        return False
    if event.after and any(each.event.name == event.after for each in state.events):
        return False
    if not (event.losses and event.side):
        return True
    army = ctx.world.sides[event.side]
    standing = army.escaped + sum([len(unit.men) for unit in ctx.fighters(event.side)])
    return 100 * (army.tally.men - standing) >= event.losses * army.tally.men


def _carry_out(ctx: RoundContext, state: BattleState, event: ScenarioEvent) -> None:
    world = ctx.world
    for staff in state.staffs.values():
        side = staff.knows.side
        if side in event.told:
            news = Announced(ctx.round, world.whole_army(side), event.name, event.message)
            staff.knows.now = ctx.round
            staff.learn(news)
    for id in event.arrive:
        _join(ctx, state, state.reinforcements.pop(id), defected=False)
    for id, twin in event.defect:
        if (unit := world.units.get(id)) and unit.role == "squad":
            _change_sides(ctx, state, unit, twin)
    for unit in ctx.squads[event.side] if event.side and event.morale else []:
        if unit.id in event.whom or not event.whom:
            unit.spirit = min(100, max(0, unit.spirit + event.morale))
            if event.morale > 0:
                morale.gain(unit, event.morale)
            else:
                morale.lose(ctx, unit, -event.morale, "bad_news")
    if event.light and event.light != world.light:
        verdict.change_light(ctx, event.light)
    if event.weather and event.weather != world.weather:
        world.weather = event.weather
        ctx.events.append(WeatherChanged(ctx.round, NOBODY_IN_PARTICULAR, event.weather))


def _change_sides(ctx: RoundContext, state: BattleState, old: Unit, twin: UnitId) -> None:
    """It leaves one army, and its men join the other as a squad that was mustered for them."""
    waiting = state.reinforcements.pop(twin)
    new, leader = waiting.unit, waiting.unit.leader
    ctx.events.append(Gone(ctx.round, old.who, "defected"))
    goals.note_the_lost(ctx)
    wounds.remove_unit(ctx, old, "left")
    new.men, new.experience, new.ammunition = list(old.men), old.experience, old.ammunition
    new.cell, new.formation = old.cell, old.formation
    recount(ctx.rules, new)
    if leader and new.leader is None:
        set_leader(new, leader)
    _join(ctx, state, waiting, defected=True)


def _join(ctx: RoundContext, state: BattleState, waiting: Reinforcement, defected: bool) -> None:
    """Every commander of its side has word of it at once."""
    unit, mind = waiting.unit, waiting.mind
    _find_room(ctx, unit)
    ctx.add(unit)
    state.minds[unit.id], mind.post = mind, unit.cell
    tally = ctx.world.sides[unit.side].tally
    tally.men += len(unit.men)
    tally.experience += unit.experience
    news = Reinforced(ctx.round, unit.who, len(unit.men), defected)
    for staff in state.staffs.values():
        if staff.knows.side == unit.side:
            army = staff.briefing.army | {unit.id: waiting.posting}
            staff.briefing = replace(staff.briefing, army=army, men=tally.men)
            staff.knows.contacts[unit.id], staff.knows.now = ctx.see(unit), ctx.round
            staff.statuses[unit.id] = status_of(state, unit)
            staff.learn(news)
            if staff.knows.me == mind.superior and (him := ctx.world.units.get(mind.superior)):
                mind.knows.hear_of([ctx.see(him)])


def _find_room(ctx: RoundContext, unit: Unit) -> None:
    """The nearest cell to its own that is open, empty and not at blows with an enemy."""
    ground, mounted, (x, y) = ctx.world.ground, ctx.play.troops[unit.troop].mounted, unit.cell
    enemies = [each.cell for side in SIDES if side != unit.side for each in ctx.squads[side]]
    cells = [(across, down) for down in range(ground.height) for across in range(ground.width)]
    cells.sort(key=lambda cell: (distance(cell, (x, y)), abs(cell[0] - x) + abs(cell[1] - y)))
    for cell in cells:
        free = cell not in ctx.squad_at and cell not in ctx.prop_at
        if free and ground_cost(ctx.rules, ground, cell, mounted):
            if all(distance(cell, enemy) > _ROOM for enemy in enemies):
                unit.cell = cell
                return
    unit.cell = next(cell for cell in cells if cell not in ctx.squad_at)
