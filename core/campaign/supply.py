"""Grain and water: what comes in, what is eaten and drunk, and who goes without."""

from collections import Counter
from collections.abc import Mapping

from ..base.grid import Cell
from ..protocol.campaign.cards import Requisition
from ..protocol.campaign.events import Parched, PortersSent, RunningOut, Starving
from ..rules.campaign import country, logistics, rations
from ..rules.campaign.forces import ArmyId, Force
from ..world.campaign.perception import who
from ..world.campaign.state import enter
from ..world.campaign.survey import presences
from . import carting
from .theatre import Theatre


def feed(theatre: Theatre, requisitions: Mapping[ArmyId, Requisition]) -> None:
    sent: Counter[int] = Counter()  # by each store today
    drunk: Counter[Cell] = Counter()
    carting.clear_roads(theatre)
    for army in theatre.realm.armies.values():
        if army.squads:
            carting.draw(theatre, army, requisitions.get(army.id), sent)
            if army.supply and army.supply.grain:
                rations.recall_porters(army)
            supper = logistics.appetite(theatre.rules, army)
            rations.load_up(theatre.rules, army, theatre.own_hold(army), supper)
            _eat(theatre, army)
            _drink(theatre, army, drunk)
        else:
            army.hunger, army.thirst, army.supply = 0, 0, None


def _eat(theatre: Theatre, army: Force) -> None:
    rules, values = theatre.rules, theatre.values
    eaten, lacking = rations.take_meal(rules, army)
    need = eaten + lacking
    enter(theatre.ledger.grain, "eaten", -eaten)
    if lacking:
        if not army.hunger:
            theatre.events.append(Starving(theatre.day, who(army)))
        theatre.realm.powers[army.side].tally.starved += 1
        army.hunger += -(-100 * lacking // need)
        short = 1000 - 1000 * eaten // need
        theatre.hearten(army, -theatre.portion(values.health.hunger_morale, short, army.id, "fast"))
        return
    army.hunger = max(0, army.hunger - values.health.fed)
    here, coming = theatre.own_hold(army), army.supply.grain if army.supply else 0
    supplied = coming >= need or bool(here and here.grain)
    short_soon = not supplied and army.grain // need <= values.grain.warning
    if not (supplied or coming):
        for kind, (count, food) in rations.send_porters_home(rules, army).items():
            enter(theatre.ledger.grain, "eaten on the way home", -food)
            theatre.events.append(PortersSent(theatre.day, who(army), kind, count, food))
    if short_soon and not army.warned:
        theatre.events.append(RunningOut(theatre.day, who(army), rations.days_fed(rules, army)))
    army.warned = short_soon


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
    flow, spring = country.watering(rules, land, army.cell, army.fit, foes, own)
    source = country.source_of(spring)
    lacking = country.drink(rules, army, max(0, flow - drunk[source]))
    drunk[source] += min(flow, mouths)
    if not lacking:
        army.thirst = 0
        return
    if not army.thirst:
        denied = country.springs(rules, land, army.cell)[0][0] > flow
        theatre.events.append(Parched(theatre.day, who(army), denied))
    theatre.realm.powers[army.side].tally.parched += 1
    army.thirst += lacking
    theatre.hearten(army, -((theatre.values.health.thirst_morale * lacking + 50) // 100))
