"""The arithmetic of an army's grain, supply, pace and water."""

from tigertally.core.campaign.formulas import logistics, territory
from tigertally.core.campaign.formulas.forces import Army
from tigertally.core.campaign.view.provisions import food_of, supply_at, water_at
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.maps.campaign_map import ROADS

from ...maps.words import term
from ...toolkit.text import tr, trn
from . import words
from .forecasts import forage_words
from .words import days, short

Sum = tuple[str, list[str]]  # the answer, and the working


def sums(view: CampaignView, force: Army) -> list[Sum]:
    subjects = (_grain, _supply, _pace, _water) if force.squads else (_pace,)
    return [each(view, force) for each in subjects]


def _eaters(view: CampaignView, force: Army) -> str:
    values, horses = view.rules.campaign, logistics.riders(view.rules, force)
    grain, captives = values.grain, force.prisoners
    eaters = [
        (force.men, words.men(force.men), grain.ration),
        (captives, trn("{n} prisoner", "{n} prisoners", captives), grain.ration),
        (horses, trn("{n} horse", "{n} horses", horses), grain.horse),
        *(
            (n, f"{n} {words.carrier_title(view, kind)}", values.carriers[kind].eats)
            for kind, n in force.baggage.items()
        ),
    ]
    return " + ".join(f"{who} x {each}" for n, who, each in eaters if n)


def _grain(view: CampaignView, force: Army) -> Sum:
    eats, food = logistics.appetite(view.rules, force), food_of(view, force)
    lasts, grain = days(food.days), force.grain
    if food.store:
        answer = tr("Grain: {days} here", days=lasts)
        stock = tr(
            "{grain:,} in hand and {stored:,} in {store} last {days} if no more comes.",
            grain=grain, stored=food.store.grain, store=short(food.store.name), days=lasts,
        )  # fmt: skip
        if food.others:
            stock += " " + tr("Others take {grain:,} a day from that store.", grain=food.others)
    else:
        answer = tr("Grain: {days} in hand", days=lasts)
        stock = tr("{grain:,} in hand last {days} if no more comes.", grain=grain, days=lasts)
        if food.days != grain // eats:
            stock += " " + tr("That allows for porters going home.")
    room = tr("It can carry {grain:,}.", grain=logistics.room(view.rules, force))
    return answer, [
        tr("{sum} = {grain:,} sheng a day.", sum=_eaters(view, force), grain=eats),
        stock,
        f"{room} {forage_words(view, force)}",
    ]


def _last_delivery(view: CampaignView, force: Army) -> list[str]:
    if force.supply is None:
        return []
    if cut := force.supply.cut:
        where = words.at(view, cut)
        return [tr("On day {day} the carts were stopped {where}.", day=force.day, where=where)]
    return [tr("On day {day}, {grain:,} came in.", day=force.day, grain=force.supply.grain)]


def _supply(view: CampaignView, force: Army) -> Sum:
    rules, lines = view.rules, view.rules.campaign.lines
    fed, here = supply_at(view, force.id), words.hold_at(view, force.cell)
    came = _last_delivery(view, force)
    if fed is None and here and here.side == force.side and here.grain > 0:
        return tr("Supply: from the store at {store}", store=short(here.name)), [
            tr(
                "It stands in the store, which holds {grain:,} sheng, and loads up each evening.",
                grain=here.grain,
            )
        ]
    if fed is None:
        return tr("Supply: none"), [
            tr(
                "A line runs by road from a store with grain, for at most {days}.",
                days=days(lines.days),
            ),
            tr("No store of yours can send one here."),
            *came,
        ]
    store = short(fed.store.name)
    if fed.cut == force.cell:
        return tr("Supply: none, it is shut in"), [
            tr("No carts reach an army that is ringed in, or in a besieged place."),
            *came,
        ]
    if fed.cut:
        return tr("Supply: the line from {store} is cut", store=store), [
            tr(
                "It is stopped {where}. Only carts that had passed will come.",
                where=words.at(view, fed.cut),
            ),
            *came,
        ]
    return tr("Supply: up to {grain:,} sheng a day from {store}", grain=fed.grain, store=store), [
        tr("The line's worst stretch is {road}, which carries {grain:,} a day.",
           road=term(ROADS[fed.line.road]), grain=territory.carriage(rules, fed.line)),
        tr("The carters eat {waste}% for each of its {days:.1f} days, so {share}% arrives. The "
           "store holds {grain:,}.",
           waste=lines.waste, days=fed.line.effort / rules.marching.day,
           share=territory.arriving(rules, fed.line), grain=fed.store.grain),
        tr("An enemy within {distance} of it cuts it, unless a guard is nearer. You would know it "
           "when the carts fail to come.", distance=words.km(lines.reach)),
        *came,
    ]  # fmt: skip


def _pace(view: CampaignView, force: Army) -> Sum:
    rules, pace = view.rules, view.rules.campaign.pace
    working = [
        tr("Level road, in a day: {laden:g} km with baggage, {light:g} without, {mounted:g} if all "
           "ride.",
           laden=rules.marching.day / 1000, light=pace.light / 1000, mounted=pace.horse / 1000),
        tr("Its load is {load}%. Above {easy}% it slows, to {slowest}% of its pace when full. "
           "Fatigue is {fatigue}; from {tired} it keeps {tired_pace}%.",
           load=logistics.load(rules, force), easy=pace.easy_load, slowest=pace.full_pace,
           fatigue=force.fatigue, tired=rules.campaign.fatigue.tired, tired_pace=pace.tired_pace),
    ]  # fmt: skip
    for haste in (1, 2, 3):
        dash = logistics.dash(rules, force, haste)
        working.append(
            tr("At {pace}: {km:g} km more, and {share}% straggle.", pace=words.haste_words(haste),
               km=dash / 1000, share=logistics.dropping_out(rules, force, dash) // 10)
        )  # fmt: skip
    day = logistics.days_march(rules, force) / 1000
    return tr("Pace: {km:.1f} km a day on a level road", km=day), working


def _water(view: CampaignView, force: Army) -> Sum:
    rules, water = view.rules, view.rules.campaign.water
    need, have = logistics.mouths(rules, force), water_at(view, force, force.cell)
    parties = tr(
        "Watering parties go {distance}, unless an enemy is as near to the water.",
        distance=words.km(water.reach),
    )
    if (best := territory.springs(rules, view.land, force.cell)[0][0]) > have:
        parties += " " + tr("One keeps it from water for {mouths:,}.", mouths=best)
    return tr("Water: for {have:,}, and it has {need:,} men and beasts", have=have, need=need), [
        parties,
        tr("Dry ground waters {dry}, a plain's wells {plain}, a stream {stream}, a town {town}, a "
           "river {river:,}. Neighbours share it.", dry=water.flows[0], plain=water.plain,
           stream=water.flows[1], town=water.wells, river=water.flows[2]),
        tr("Its skins hold {days:.1f} days. A day without water costs {morale} morale.",
           days=force.water / 100, morale=rules.campaign.health.thirst_morale),
    ]  # fmt: skip
