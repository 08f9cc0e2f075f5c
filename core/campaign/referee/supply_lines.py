"""Supply lines. What befalls one far off is felt only when those carts should have come in."""

from collections import Counter

from ...base.grid import Cell
from ..formulas import logistics, territory
from ..formulas.forces import Army, Holding, Supply
from ..formulas.territory import Presence, SupplyLine
from ..protocol.cards import Requisition
from ..protocol.events import LineCut, LineOpened, LineRaided, StoreLost
from ..world.perception import who
from ..world.spatial_index import presences
from ..world.state import Convoy, SupplyRoad, enter
from .context import DayContext

_NOTICED = 10  # a raid is worth a word if it takes one part in this many


def draw(ctx: DayContext, army: Army, asked: Requisition | None, sent: Counter[int]) -> None:
    """`sent` is what has left each store today."""
    world, before, army.supply = ctx.world, army.supply, None
    road = world.roads.setdefault(army.id, SupplyRoad())
    fed_by = world.holds.get(road.fed_by) if before and before.store == road.fed_by else None
    if fed_by and fed_by.side != army.side:
        road.lost.setdefault(fed_by.id, ctx.day + road.days)
        road.fed_by = 0
    for id in [id for id, due in road.lost.items() if due <= ctx.day]:
        del road.lost[id]
        if asked is None and (here := ctx.own_hold(army)) and here.grain > 0:
            continue  # men who sit in a granary have no fear of hunger
        ctx.hearten(army, -ctx.values.spirit.depot_lost)
        ctx.events.append(StoreLost(ctx.day, who(army), id, world.holds[id].name))
        asked = None if asked and asked.store == id else asked
    store = world.holds.get(asked.store) if asked else None
    if not (asked and store):
        _give_up(ctx, road)
        return
    army.supply = now = _arrival(ctx, army, road, store, asked.line, before, sent)
    if now.grain:
        road.fed_by = store.id
    if now.cut and not (before and before.cut):
        ctx.events.append(LineCut(ctx.day, who(army), now.cut))
    elif now.grain and not (before and before.grain):
        ctx.events.append(LineOpened(ctx.day, who(army), store.id))


def _give_up(ctx: DayContext, road: SupplyRoad) -> None:
    enter(ctx.ledger.grain, "left_behind", -road.grain)
    road.store, road.grain, road.load, road.convoys = 0, 0, 0, {}


def clear_roads(ctx: DayContext) -> None:
    """Of carts for armies that are no more."""
    world = ctx.world
    for id in [id for id in world.roads if id not in world.armies or not world.armies[id].squads]:
        _give_up(ctx, world.roads.pop(id))


def send_ahead(ctx: DayContext, store: Holding) -> None:
    """A store is about to be lost, but not the loads that have already left it."""
    for road in ctx.world.roads.values():
        if road.store == store.id and not road.grain:
            road.grain = min(store.grain, road.load * road.days)
            store.grain -= road.grain


def _days_from(ctx: DayContext, line: SupplyLine, nth: int) -> int:
    """Whole days that carts take to reach the army from that cell of its line."""
    pace = ctx.values.lines.carts
    return line.effort * nth // (max(1, len(line.cells) - 1) * pace) if pace else 0


def _arrival(
    ctx: DayContext,
    army: Army,
    road: SupplyRoad,
    store: Holding,
    line: SupplyLine,
    before: Supply | None,
    sent: Counter[int],
) -> Supply:
    middle = line.cells[len(line.cells) // 2]
    near = ctx.armies.near(middle, len(line.cells) + 2 * ctx.values.lines.reach)
    foes = presences([each for each in near if each.squads and ctx.at_war(army.side, each.side)])
    today, broken = ctx.day, _break_in(ctx, army, line, near, foes)
    same = road.store == store.id
    if not same:
        # Another store is no way round a break that is on the way to both.
        gaps = {day: Convoy(each.cut) for day, each in road.convoys.items() if each.cut and broken}
        flowing = road.load
        _give_up(ctx, road)
        road.store, road.convoys, road.load = store.id, gaps, flowing
    road.days = _days_from(ctx, line, len(line.cells) - 1)

    def passing(cell: Cell) -> Convoy:
        due = today + _days_from(ctx, line, line.cells.index(cell))
        return road.convoys.setdefault(due, Convoy())

    if broken:
        passing(broken).cut = broken
    for cell, men in () if broken == army.cell else _raiders(ctx, army, line, foes):
        passing(cell).raiders += men
    convoy, stopped = road.convoys.get(today, Convoy()), before.cut if before and same else None
    cut = convoy.cut or (stopped if broken else None)
    grain = 0
    if cut or (broken and not road.load):
        road.load = 0
    else:
        grain = _carry(ctx, army, road, store, line, convoy.raiders, sent)
    if not broken:
        last = passing(store.cell)
        last.left, last.dated = store.grain, today
    word = road.convoys.pop(today, convoy)
    if not (grain or broken or cut or store.grain):
        word = Convoy(left=0, dated=today)  # no carts came, because there was nothing to send
    days = (before.days if before else 0) + 1 if cut else 0
    return Supply(store.id, grain, cut, -1 if cut else word.left, days, word.dated)


def _break_in(
    ctx: DayContext, army: Army, line: SupplyLine, near: list[Army], foes: list[Presence]
) -> Cell | None:
    guards = presences([each for each in near if each.side == army.side]) if foes else []
    return territory.break_in(ctx.rules, line, army.side, army.fit, ctx.hold_at, guards, foes)


def _raiders(
    ctx: DayContext, army: Army, line: SupplyLine, foes: list[Presence]
) -> list[tuple[Cell, int]]:
    """Bandits, and enemy bands too weak to cut the line, each where it is nearest the army."""
    reach, fit, found = ctx.values.lines.reach, army.fit, dict[int, tuple[Cell, int]]()
    any_weak = any(foe.men * ctx.values.pace.zone < fit for foe in foes)
    for cell in line.cells[:: max(1, 2 * reach)]:
        if (district := ctx.district(cell)) and district.bandits:
            found.setdefault(district.id, (cell, district.bandits))
        for foe in ctx.enemies(army.side, cell, reach) if any_weak else ():
            if foe.fit * ctx.values.pace.zone < fit:
                found.setdefault(foe.id, (cell, foe.fit))
    return list(found.values())


def _carry(
    ctx: DayContext,
    army: Army,
    road: SupplyRoad,
    store: Holding,
    line: SupplyLine,
    raiders: int,
    sent: Counter[int],
) -> int:
    rules, lines, here = ctx.rules, ctx.values.lines, ctx.own_hold(army)
    source = road if road.grain or store.side != army.side else store
    wanted = territory.grain_wanted(rules, army, here)
    leaving, arriving = territory.cartload(rules, line, wanted, source.grain, sent[store.id])
    stolen = arriving * min(lines.most_raided, raiders * lines.raid // 10) // 100
    source.grain -= leaving
    sent[store.id] += leaving
    road.load = max(leaving, territory.to_send(rules, line, logistics.appetite(rules, army)))
    enter(ctx.ledger.grain, "eaten_by_carters", arriving - leaving)
    enter(ctx.ledger.grain, "raided", -stolen)
    (here or army).grain += arriving - stolen
    if stolen * _NOTICED >= arriving > 0:
        ctx.events.append(LineRaided(ctx.day, who(army), stolen))
    return arriving - stolen
