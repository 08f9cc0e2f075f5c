"""Grain and water: what comes in, what is eaten and drunk, and who goes without."""

from collections import Counter
from collections.abc import Mapping

from ..base.grid import Cell
from ..protocol.campaign.cards import Requisition
from ..protocol.campaign.events import Parched, PortersSent, RunningOut, Starving
from ..rules.campaign import country, logistics
from ..rules.campaign.forces import ArmyId, Force
from ..world.campaign.perception import who
from ..world.campaign.state import enter
from ..world.campaign.survey import presences
from . import carting
from .theatre import Theatre

_SPRING = 3  # armies that draw within the same square of this many cells share one source


def feed(theatre: Theatre, requisitions: Mapping[ArmyId, Requisition]) -> None:
    sent: Counter[int] = Counter()  # by each store today
    drunk: Counter[Cell] = Counter()
    carting.clear_roads(theatre)
    for army in theatre.realm.armies.values():
        if army.squads:
            carting.draw(theatre, army, requisitions.get(army.id), sent)
            if army.supply and army.supply.grain:
                _resupplied(army)
            load_up(theatre, army, logistics.appetite(theatre.rules, army))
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


def _eat(theatre: Theatre, army: Force) -> None:
    rules, values = theatre.rules, theatre.values
    need = logistics.appetite(rules, army)
    eaten = min(need, army.grain)
    army.grain -= eaten
    enter(theatre.ledger.grain, "eaten", -eaten)
    if eaten < need:
        if not army.hunger:
            theatre.events.append(Starving(theatre.day, who(army)))
        theatre.realm.powers[army.side].tally.starved += 1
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
    theatre.realm.powers[army.side].tally.parched += 1
    army.thirst += 100 - have
    theatre.hearten(army, -((theatre.values.health.thirst_morale * (100 - have) + 50) // 100))
