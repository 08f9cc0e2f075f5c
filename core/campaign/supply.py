"""Grain and water: what comes in, what is eaten and drunk, and who goes without."""

from collections import Counter
from collections.abc import Mapping

from ..base.grid import Cell
from ..protocol.campaign.cards import Requisition
from ..protocol.campaign.events import (
    LineCut,
    LineOpened,
    LineRaided,
    Parched,
    PortersSent,
    RunningOut,
    Starving,
    StoreLost,
)
from ..rules.campaign import country, logistics
from ..rules.campaign.country import Line
from ..rules.campaign.forces import ArmyId, Force, Hold, Supply
from ..world.campaign.perception import who
from ..world.campaign.state import enter
from ..world.campaign.survey import presences
from .theatre import Theatre

_SPRING = 3  # armies that draw within the same square of this many cells share one source
_NOTICED = 10  # a raid is worth a word if it takes one part in this many


def feed(theatre: Theatre, requisitions: Mapping[ArmyId, Requisition]) -> None:
    sent: Counter[int] = Counter()  # by each store today
    drunk: Counter[Cell] = Counter()
    for army in theatre.realm.armies.values():
        if army.squads:
            _draw(theatre, army, requisitions.get(army.id), sent)
            _eat(theatre, army)
            _drink(theatre, army, drunk)
        else:
            army.hunger, army.thirst, army.supply = 0, 0, None


def load_up(theatre: Theatre, army: Force, extra: int = 0) -> None:
    """From the store that it stands in."""
    hold = theatre.own_hold(army)
    if hold and hold.grain:
        _resupplied(army)
        taken = max(0, min(hold.grain, logistics.room(theatre.rules, army) + extra - army.grain))
        hold.grain -= taken
        army.grain += taken


def _resupplied(army: Force) -> None:
    army.out, army.base = 0, army.cell
    for kind, count in army.away.items():
        army.baggage[kind] = army.baggage.get(kind, 0) + count
    army.away = {}


def _draw(theatre: Theatre, army: Force, asked: Requisition | None, sent: Counter[int]) -> None:
    before, army.supply = army.supply, None
    fed_by = theatre.realm.holds.get(before.store) if before else None
    if fed_by and fed_by.side != army.side:
        theatre.hearten(army, -theatre.values.spirit.depot_lost)
        theatre.events.append(StoreLost(theatre.day, who(army), fed_by.id, fed_by.name))
        asked = None if asked and asked.store == fed_by.id else asked
    store = theatre.realm.holds.get(asked.store) if asked else None
    if asked and store:
        here = theatre.own_hold(army)
        foes = presences(theatre.enemies(army.side, army.cell, 1))
        ringed = len(foes) > 1 and country.is_ringed(theatre.rules, army.cell, army.fit, foes)
        shut = army.cell if ringed or (here and here.besieged) else None
        cut = shut or _break_in(theatre, army, store, asked.line)
        grain = 0 if cut else _carry(theatre, army, store, asked.line, sent)
        days = (before.days if before else 0) + 1 if cut else 0
        army.supply = Supply(store.id, grain, cut, -1 if cut else store.grain, days)
        if cut and not (before and before.cut):
            theatre.events.append(LineCut(theatre.day, who(army), cut))
        elif grain and not (before and before.grain):
            theatre.events.append(LineOpened(theatre.day, who(army), store.id))
    load_up(theatre, army, logistics.appetite(theatre.rules, army))


def _break_in(theatre: Theatre, army: Force, store: Hold, line: Line) -> Cell | None:
    """The first cell at which the carts are stopped."""
    reach, middle = theatre.values.lines.reach, line.cells[len(line.cells) // 2]
    near = theatre.armies.near(middle, len(line.cells) + 2 * reach)
    foes = presences(each for each in near if each.side != army.side and each.squads)
    guards = presences(each for each in near if each.side == army.side) if foes else []
    for cell in line.cells[1:]:
        hold = theatre.hold_at.get(cell)
        if hold and hold.bars(army.side):
            return cell
        # A store's own walls keep it, until it is besieged.
        if foes and cell != store.cell and country.cutter(theatre.rules, cell, guards, foes):
            return cell
    return store.cell if store.side != army.side or store.besieged else None


def _carry(theatre: Theatre, army: Force, store: Hold, line: Line, sent: Counter[int]) -> int:
    """An army that stands in a depot draws for that too, and so grain comes forward by stages."""
    rules, here = theatre.rules, theatre.own_hold(army)
    percent, most = country.arriving(rules, line), country.carriage(rules, line) - sent[store.id]
    wanted = logistics.appetite(rules, army) + logistics.room(rules, army) - army.grain
    if here and here.kind == "depot":
        wanted = max(wanted, theatre.values.lines.stock - here.grain)
    leaving = max(0, min(store.grain, most, -(-wanted * 100 // percent)))
    arriving = leaving * percent // 100
    stolen = arriving * _raided(theatre, army, line) // 100
    store.grain -= leaving
    sent[store.id] += leaving
    enter(theatre.ledger.grain, "eaten by carters", arriving - leaving)
    enter(theatre.ledger.grain, "raided", -stolen)
    (here or army).grain += arriving - stolen
    if stolen * _NOTICED >= arriving > 0:
        theatre.events.append(LineRaided(theatre.day, who(army), stolen))
    if arriving:
        _resupplied(army)
    return arriving - stolen


def _raided(theatre: Theatre, army: Force, line: Line) -> int:
    """Percent lost to bandits, and to enemy bands too weak to cut the line."""
    lines, fit = theatre.values.lines, army.fit
    points = line.cells[:: max(1, 2 * lines.reach)]
    haunts = {hold.id: hold.bandits for cell in points if (hold := theatre.district(cell))}
    bands = {
        foe.id: foe.fit
        for cell in points
        for foe in theatre.enemies(army.side, cell, lines.reach)
        if foe.fit * theatre.values.pace.zone < fit
    }
    return min(lines.most_raided, (sum(haunts.values()) + sum(bands.values())) * lines.raid // 10)


def _eat(theatre: Theatre, army: Force) -> None:
    rules, values = theatre.rules, theatre.values
    need = logistics.appetite(rules, army)
    eaten = min(need, army.grain)
    army.grain -= eaten
    enter(theatre.ledger.grain, "eaten", -eaten)
    if eaten < need:
        if not army.hunger:
            theatre.events.append(Starving(theatre.day, who(army)))
        army.hunger += -(-100 * (need - eaten) // need)
        short = 1000 - 1000 * eaten // need
        theatre.hearten(army, -theatre.portion(values.health.hunger_morale, short, army.id, "fast"))
        return
    army.hunger = max(0, army.hunger - values.health.fed)
    here, coming = theatre.own_hold(army), army.supply.grain if army.supply else 0
    supplied = coming >= need or bool(here and here.grain)
    short_soon = not supplied and army.grain // need <= values.grain.warning
    if short_soon and not army.warned:
        theatre.events.append(RunningOut(theatre.day, who(army), army.grain // need))
    army.warned = short_soon
    if not (supplied or coming):
        _send_porters_home(theatre, army)


def _send_porters_home(theatre: Theatre, army: Force) -> None:
    sent: Counter[str] = Counter()
    fed: Counter[str] = Counter()
    while going := logistics.porters_to_send(theatre.rules, army):
        kind, count, food = going
        army.baggage[kind] -= count
        army.away[kind] = army.away.get(kind, 0) + count
        army.grain -= food
        sent[kind], fed[kind] = sent[kind] + count, fed[kind] + food
    for kind, count in sent.items():
        enter(theatre.ledger.grain, "eaten on the way home", -fed[kind])
        theatre.events.append(PortersSent(theatre.day, who(army), kind, count, fed[kind]))


def fill_skins(theatre: Theatre, army: Force) -> None:
    """In passing."""
    rules = theatre.rules
    if country.flow(rules, theatre.land, army.cell) >= logistics.mouths(rules, army):
        army.water = theatre.values.water.skins


def _drink(theatre: Theatre, army: Force, drunk: Counter[Cell]) -> None:
    rules, land, water = theatre.rules, theatre.land, theatre.values.water
    mouths = logistics.mouths(rules, army)
    foes = presences(theatre.enemies(army.side, army.cell, 2 * water.reach))
    own = country.own_springs(army, theatre.own_hold(army))
    flow, (x, y) = country.watering(rules, land, army.cell, army.fit, foes, own)
    source = x // _SPRING, y // _SPRING
    have = army.water + max(0, flow - drunk[source]) * 100 // mouths
    drunk[source] += min(flow, mouths)
    army.water = max(0, min(water.skins, have - 100))
    if have >= 100:
        army.thirst = 0
        return
    if not army.thirst:
        denied = country.springs(rules, land, army.cell)[0][0] > flow
        theatre.events.append(Parched(theatre.day, who(army), denied))
    army.thirst += 100 - have
    theatre.hearten(army, -((theatre.values.health.thirst_morale * (100 - have) + 50) // 100))
