"""Supply lines. What befalls one far off is felt only when those carts should have come in."""

from collections import Counter

from ..base.grid import Cell
from ..protocol.campaign.cards import Requisition
from ..protocol.campaign.events import LineCut, LineOpened, LineRaided, StoreLost
from ..rules.campaign import country, logistics
from ..rules.campaign.country import Line
from ..rules.campaign.forces import Force, Hold, Supply
from ..world.campaign.perception import who
from ..world.campaign.state import Convoy, Road, enter
from ..world.campaign.survey import presences
from .theatre import Theatre

_NOTICED = 10  # a raid is worth a word if it takes one part in this many


def draw(theatre: Theatre, army: Force, asked: Requisition | None, sent: Counter[int]) -> None:
    """`sent` is what has left each store today."""
    realm, before, army.supply = theatre.realm, army.supply, None
    road = realm.roads.setdefault(army.id, Road())
    fed_by = realm.holds.get(road.fed_by) if before and before.store == road.fed_by else None
    if fed_by and fed_by.side != army.side:
        road.lost.setdefault(fed_by.id, theatre.day + road.days)
        road.fed_by = 0
    for id in [id for id, due in road.lost.items() if due <= theatre.day]:
        del road.lost[id]
        if asked is None and (here := theatre.own_hold(army)) and here.grain > 0:
            continue  # men who sit in a granary have no fear of hunger
        theatre.hearten(army, -theatre.values.spirit.depot_lost)
        theatre.events.append(StoreLost(theatre.day, who(army), id, realm.holds[id].name))
        asked = None if asked and asked.store == id else asked
    store = realm.holds.get(asked.store) if asked else None
    if not (asked and store):
        _give_up(theatre, road)
        return
    army.supply = now = _arrival(theatre, army, road, store, asked.line, before, sent)
    if now.grain:
        road.fed_by = store.id
    if now.cut and not (before and before.cut):
        theatre.events.append(LineCut(theatre.day, who(army), now.cut))
    elif now.grain and not (before and before.grain):
        theatre.events.append(LineOpened(theatre.day, who(army), store.id))


def _give_up(theatre: Theatre, road: Road) -> None:
    enter(theatre.ledger.grain, "left behind", -road.grain)
    road.store, road.grain, road.load, road.convoys = 0, 0, 0, {}


def clear_roads(theatre: Theatre) -> None:
    """Of carts for armies that are no more."""
    realm = theatre.realm
    for id in [id for id in realm.roads if id not in realm.armies or not realm.armies[id].squads]:
        _give_up(theatre, realm.roads.pop(id))


def send_ahead(theatre: Theatre, store: Hold) -> None:
    """A store is about to be lost, but not the loads that have already left it."""
    for road in theatre.realm.roads.values():
        if road.store == store.id and not road.grain:
            road.grain = min(store.grain, road.load * road.days)
            store.grain -= road.grain


def _days_from(theatre: Theatre, line: Line, nth: int) -> int:
    """Whole days that carts take to reach the army from that cell of its line."""
    pace = theatre.values.lines.carts
    return line.effort * nth // (max(1, len(line.cells) - 1) * pace) if pace else 0


def _arrival(
    theatre: Theatre,
    army: Force,
    road: Road,
    store: Hold,
    line: Line,
    before: Supply | None,
    sent: Counter[int],
) -> Supply:
    today, broken = theatre.day, _break_in(theatre, army, line)
    same = road.store == store.id
    if not same:
        # Another store is no way round a break that is on the way to both.
        gaps = {day: Convoy(each.cut) for day, each in road.convoys.items() if each.cut and broken}
        flowing = road.load
        _give_up(theatre, road)
        road.store, road.convoys, road.load = store.id, gaps, flowing
    road.days = _days_from(theatre, line, len(line.cells) - 1)

    def passing(cell: Cell) -> Convoy:
        due = today + _days_from(theatre, line, line.cells.index(cell))
        return road.convoys.setdefault(due, Convoy())

    if broken:
        passing(broken).cut = broken
    for cell, men in () if broken == army.cell else _raiders(theatre, army, line):
        passing(cell).raiders += men
    convoy, stopped = road.convoys.get(today, Convoy()), before.cut if before and same else None
    cut = convoy.cut or (stopped if broken else None)
    grain = 0
    if cut or (broken and not road.load):
        road.load = 0
    else:
        grain = _carry(theatre, army, road, store, line, convoy.raiders, sent)
    if not broken:
        last = passing(store.cell)
        last.left, last.dated = store.grain, today
    word = road.convoys.pop(today, convoy)
    if not (grain or broken or cut or store.grain):
        word = Convoy(left=0, dated=today)  # no carts came, because there was nothing to send
    days = (before.days if before else 0) + 1 if cut else 0
    return Supply(store.id, grain, cut, -1 if cut else word.left, days, word.dated)


def _break_in(theatre: Theatre, army: Force, line: Line) -> Cell | None:
    reach, middle = theatre.values.lines.reach, line.cells[len(line.cells) // 2]
    near = theatre.armies.near(middle, len(line.cells) + 2 * reach)
    foes = presences(each for each in near if each.side != army.side and each.squads)
    guards = presences(each for each in near if each.side == army.side) if foes else []
    return country.break_in(theatre.rules, line, army.side, army.fit, theatre.hold_at, guards, foes)


def _raiders(theatre: Theatre, army: Force, line: Line) -> list[tuple[Cell, int]]:
    """Bandits, and enemy bands too weak to cut the line, each where it is nearest the army."""
    reach, fit, found = theatre.values.lines.reach, army.fit, dict[int, tuple[Cell, int]]()
    for cell in line.cells[:: max(1, 2 * reach)]:
        if (haunt := theatre.district(cell)) and haunt.bandits:
            found.setdefault(haunt.id, (cell, haunt.bandits))
        for foe in theatre.enemies(army.side, cell, reach):
            if foe.fit * theatre.values.pace.zone < fit:
                found.setdefault(foe.id, (cell, foe.fit))
    return list(found.values())


def _carry(
    theatre: Theatre,
    army: Force,
    road: Road,
    store: Hold,
    line: Line,
    raiders: int,
    sent: Counter[int],
) -> int:
    rules, lines, here = theatre.rules, theatre.values.lines, theatre.own_hold(army)
    source = road if road.grain or store.side != army.side else store
    wanted = country.grain_wanted(rules, army, here)
    leaving, arriving = country.cartload(rules, line, wanted, source.grain, sent[store.id])
    stolen = arriving * min(lines.most_raided, raiders * lines.raid // 10) // 100
    source.grain -= leaving
    sent[store.id] += leaving
    road.load = max(leaving, country.to_send(rules, line, logistics.appetite(rules, army)))
    enter(theatre.ledger.grain, "eaten by carters", arriving - leaving)
    enter(theatre.ledger.grain, "raided", -stolen)
    (here or army).grain += arriving - stolen
    if stolen * _NOTICED >= arriving > 0:
        theatre.events.append(LineRaided(theatre.day, who(army), stolen))
    return arriving - stolen
