"""Grain and water: what comes in, what is eaten and drunk, and who goes without."""

from collections import Counter
from collections.abc import Mapping

from ...base.grid import Cell
from ..formulas import logistics, rations, territory
from ..formulas.forces import Army, ArmyId
from ..protocol.cards import Requisition
from ..protocol.events import Parched, PortersSent, RunningOut, Starving
from ..world.perception import who
from ..world.spatial_index import presences
from ..world.state import enter
from . import supply_lines
from .context import DayContext


def feed(ctx: DayContext, requisitions: Mapping[ArmyId, Requisition]) -> None:
    sent: Counter[int] = Counter()  # by each store today
    drunk: Counter[Cell] = Counter()
    supply_lines.clear_roads(ctx)
    for army in ctx.world.armies.values():
        if army.squads:
            supply_lines.draw(ctx, army, requisitions.get(army.id), sent)
            if army.supply and army.supply.grain:
                rations.recall_porters(army)
            supper = logistics.appetite(ctx.rules, army)
            rations.load_up(ctx.rules, army, ctx.own_hold(army), supper)
            _eat(ctx, army)
            _drink(ctx, army, drunk)
        else:
            army.hunger, army.thirst, army.supply = 0, 0, None


def _eat(ctx: DayContext, army: Army) -> None:
    rules, values = ctx.rules, ctx.values
    eaten, lacking = rations.take_meal(rules, army)
    need = eaten + lacking
    enter(ctx.ledger.grain, "eaten", -eaten)
    if lacking:
        if not army.hunger:
            ctx.events.append(Starving(ctx.day, who(army)))
        ctx.world.powers[army.side].tally.starved += 1
        army.hunger += -(-100 * lacking // need)
        short = 1000 - 1000 * eaten // need
        ctx.hearten(army, -ctx.portion(values.health.hunger_morale, short, army.id, "fast"))
        return
    army.hunger = max(0, army.hunger - values.health.fed)
    here, coming = ctx.own_hold(army), army.supply.grain if army.supply else 0
    supplied = coming >= need or bool(here and here.grain)
    short_soon = not supplied and army.grain // need <= values.grain.warning
    if not (supplied or coming):
        for kind, (count, food) in rations.send_porters_home(rules, army).items():
            enter(ctx.ledger.grain, "eaten_by_porters", -food)
            ctx.events.append(PortersSent(ctx.day, who(army), kind, count, food))
    if short_soon and not army.warned:
        ctx.events.append(RunningOut(ctx.day, who(army), rations.days_fed(rules, army)))
    army.warned = short_soon


def fill_skins(ctx: DayContext, army: Army) -> None:
    """In passing."""
    rules = ctx.rules
    if territory.flow(rules, ctx.land, army.cell) >= logistics.mouths(rules, army):
        army.water = ctx.values.water.skins


def _drink(ctx: DayContext, army: Army, drunk: Counter[Cell]) -> None:
    rules, land, water = ctx.rules, ctx.land, ctx.values.water
    mouths = logistics.mouths(rules, army)
    foes = presences(ctx.enemies(army.side, army.cell, 2 * water.reach))
    own = territory.own_springs(army, ctx.own_hold(army))
    flow, spring = territory.watering(rules, land, army.cell, army.fit, foes, own)
    source = territory.source_of(spring)
    lacking = territory.drink(rules, army, max(0, flow - drunk[source]))
    drunk[source] += min(flow, mouths)
    if not lacking:
        army.thirst = 0
        return
    if not army.thirst:
        denied = territory.springs(rules, land, army.cell)[0][0] > flow
        ctx.events.append(Parched(ctx.day, who(army), denied))
    ctx.world.powers[army.side].tally.parched += 1
    army.thirst += lacking
    ctx.hearten(army, -((ctx.values.health.thirst_morale * lacking + 50) // 100))
