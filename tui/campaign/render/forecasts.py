"""The arithmetic of an army's grain, pace and water, and of a march that it might make."""

from tigertally.core.campaign.formulas import camping, logistics, territory
from tigertally.core.campaign.formulas.forces import Army
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.view.forecast import Forecast, left_bare, parches
from tigertally.core.campaign.view.provisions import food_of, supply_at, water_at
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.maps.campaign_map import ROADS
from tigertally.core.rules.rolls import chance, value_of

from ...toolkit.sheet import Line, Span
from ...toolkit.words import percent, upper
from . import words
from .words import days, short

Sum = tuple[str, list[str]]  # the answer, and the working


def _grain(view: CampaignView, force: Army) -> Sum:
    rules, grain, carriers = view.rules, view.rules.campaign.grain, view.rules.campaign.carriers
    eaters = [
        (force.men, "men", grain.ration),
        (force.prisoners, "prisoners", grain.ration),
        (logistics.riders(rules, force), "horses", grain.horse),
        *((n, carriers[kind].title, carriers[kind].eats) for kind, n in force.baggage.items()),
    ]
    eats, food = logistics.appetite(rules, force), food_of(view, force)
    terms = " + ".join(f"{n} {name} x {each}" for n, name, each in eaters if n)
    stock = f"{force.grain:,} in hand"
    if food.store:
        stock += f" and {food.store.grain:,} in {short(food.store.name)}"
        stock += f", where others take {food.others:,} a day," * bool(food.others)
    shedding = not food.store and food.days != force.grain // eats
    working = f"{stock} last {days(food.days)} if no more comes"
    return f"Grain: {days(food.days)} {'here' if food.store else 'in hand'}", [
        f"{terms} = {eats:,} sheng a day.",
        f"{working}{', as porters go home' * shedding}.",
        f"It can carry {logistics.room(rules, force):,}. {forage_words(view, force)}",
    ]


def _chance(view: CampaignView, force: Army, card: str) -> str:
    value = value_of(logistics.day_modifiers(view.rules, force, card))
    return f"{percent(chance(view.rules.dice, value))} of days"


def forage_words(view: CampaignView, force: Army) -> str:
    if view.decision_context(force.id).foes_near(force.cell, 1):
        return "Foraging finds nothing with the enemy so near."
    district = view.land.region.item(force.cell[1], force.cell[0])
    town = next((hold for hold in view.holds() if hold.district == district >= 0), None)
    good, bad = (camping.foraged(view.rules, view.land, force.cell, town, s) for s in (True, False))
    return f"Foraging here finds {good} on {_chance(view, force, 'forage')}, or else {bad}."


def camp_works(view: CampaignView, force: Army) -> dict[orders.Work, str]:
    """What a day of each would come to."""
    rules, values = view.rules, view.rules.campaign
    return {
        "rest": f"Sheds {values.fatigue.night + values.fatigue.rest} fatigue a day.",
        "dig": f"Builds {camping.dug(rules, True)}% of a camp on {_chance(view, force, 'dig')}, or "
        f"else {camping.dug(rules, False)}%; from {values.works.camp}% it counts in battle. "
        "Marching away abandons it.",
        "drill": "Hungry men learn nothing."
        if force.hunger
        else f"Each fit man gains {values.training.drill} experience on "
        f"{_chance(view, force, 'drill')}, up to {values.training.drilled}.",
        "forage": f"{forage_words(view, force)} The army eats "
        f"{logistics.appetite(rules, force)} sheng a day.",
    }


def _supply(view: CampaignView, force: Army) -> Sum:
    rules, lines = view.rules, view.rules.campaign.lines
    fed, here, last = supply_at(view, force.id), words.hold_at(view, force.cell), force.supply
    came = [f"On day {force.day}, {last.grain:,} came in."] if last else []
    if last and last.cut:
        came = [f"On day {force.day} the carts were stopped {words.at(view, last.cut)}."]
    if fed is None and here and here.side == force.side and here.grain > 0:
        return f"Supply: from the store at {short(here.name)}", [
            f"It stands in the store, which holds {here.grain:,} sheng, and loads up each evening."
        ]
    if fed is None:
        reach = f"A line runs by road from a store with grain, for at most {days(lines.days)}."
        return "Supply: none", [reach, "No store of yours can send one here.", *came]
    if fed.cut == force.cell:
        return "Supply: none, it is shut in", [
            "No carts reach an army that is ringed in, or in a besieged place.", *came
        ]  # fmt: skip
    if fed.cut:
        return f"Supply: the line from {short(fed.store.name)} is cut", [
            f"It is stopped {words.at(view, fed.cut)}. Only carts that had passed will come.", *came
        ]  # fmt: skip
    length = fed.line.effort / rules.marching.day
    return f"Supply: up to {fed.grain:,} sheng a day from {short(fed.store.name)}", [
        f"The line's worst stretch is {ROADS[fed.line.road]}, which carries "
        f"{territory.carriage(rules, fed.line):,} a day.",
        f"The carters eat {lines.waste}% for each of its {length:.1f} days, so "
        f"{territory.arriving(rules, fed.line)}% arrives. The store holds {fed.store.grain:,}.",
        f"An enemy within {words.km(lines.reach)} of it cuts it, unless a guard is nearer. "
        "You would know it when the carts fail to come.",
        *came,
    ]


def _pace(view: CampaignView, force: Army) -> Sum:
    rules, pace = view.rules, view.rules.campaign.pace
    day = logistics.days_march(rules, force)
    working = [
        f"Level road, in a day: {rules.marching.day / 1000:g} km with baggage, "
        f"{pace.light / 1000:g} without, {pace.horse / 1000:g} if all ride.",
        f"Its load is {logistics.load(rules, force)}%. Above {pace.easy_load}% it slows, to "
        f"{pace.full_pace}% of its pace when full. Fatigue is {force.fatigue}; from "
        f"{rules.campaign.fatigue.tired} it keeps {pace.tired_pace}%.",
    ]
    for haste in (1, 2, 3):
        dash = logistics.dash(rules, force, haste)
        lost = logistics.dropping_out(rules, force, dash) // 10
        working.append(f"At {words.HASTES[haste]}: {dash / 1000:g} km more, and {lost}% straggle.")
    return f"Pace: {day / 1000:.1f} km a day on a level road", working


def _water(view: CampaignView, force: Army) -> Sum:
    rules, water = view.rules, view.rules.campaign.water
    need, have = logistics.mouths(rules, force), water_at(view, force, force.cell)
    best = territory.springs(rules, view.land, force.cell)[0][0]
    return f"Water: for {have:,}, and it has {need:,} men and beasts", [
        f"Watering parties go {words.km(water.reach)}, unless an enemy is as near to the water."
        + f" One keeps it from water for {best:,}." * (best > have),
        f"Dry ground waters {water.flows[0]}, a plain's wells {water.plain}, a stream "
        f"{water.flows[1]}, a town {water.wells}, a river {water.flows[2]:,}. Neighbours share it.",
        f"Its skins hold {force.water / 100:.1f} days. A day without water costs "
        f"{rules.campaign.health.thirst_morale} morale.",
    ]


def sums(view: CampaignView, force: Army) -> list[Sum]:
    reckoners = (_grain, _supply, _pace, _water) if force.squads else (_pace,)
    return [each(view, force) for each in reckoners]


def odds_words(
    view: CampaignView, force: Army, task: orders.Attack | orders.Besiege | orders.Raid
) -> Span:
    """As one of his officers would reckon them."""
    ctx = view.decision_context(force.id)
    ours, theirs = ctx.assault(task.at), ctx.defence(task.at)
    if not theirs:
        seen = any(each.cell == task.at for each in view.staff.enemies())
        return ("the word of him is stale", "warn") if seen else ("no defenders are known", "good")
    ink = "good" if ctx.dares(task.at) else "warn" if ours >= theirs else "bad"
    return f"odds of {ours} to {theirs} in an assault", ink


def _fed(view: CampaignView, force: Army, plan: Forecast) -> list[Span]:
    line, end = plan.supplied, words.hold_at(view, plan.way[-1] if plan.way else force.cell)
    if line is None:
        stocked = end is not None and end.side == force.side and end.grain > 0
        return [] if stocked else [("no supply line there", "warn")]
    if line.cut:
        return [("its supply line would be cut there", "warn")]
    store = short(line.store.name)
    if line.grain < logistics.appetite(view.rules, force):
        return [(f"partly fed from {store}", "warn")]
    return [(f"fed from {store}", "good")]


def march_line(
    view: CampaignView, force: Army, plan: Forecast, task: orders.Task | orders.Chore
) -> Line:
    """The dangers come first, since the end may be cut off."""
    parts: list[Span] = [(f"{plan.km} km, {days(plan.days)}", "strong")] if plan.way else []
    parts += [(f"plus {days(plan.post)} for the courier", "riding")] * bool(plan.post)
    parts += [(f"plus {days(plan.grasp)} to grasp it", "riding")] * bool(plan.grasp)
    post = plan.way[-1] if plan.way else force.cell
    if bare := left_bare(view, force, post):
        parts.append((f"no army would guard {short(bare.name)}, whose loss ends the war", "bad"))
    if isinstance(task, orders.Besiege) and parches(view, force, post, task.at):
        parts.append(("it would cut off his water", "good"))
    if isinstance(task, orders.Attack | orders.Besiege | orders.Raid):
        parts.append(odds_words(view, force, task))
    fed = _fed(view, force, plan) if plan.food is not None else []
    if plan.starves:
        parts.append((f"the grain runs out on day {plan.starves} of it", "bad"))
    if plan.dry or plan.parched:
        parts.append(
            ("too little water there", "bad") if plan.dry else ("thirst on the way", "warn")
        )
    parts += [("heights that sicken", "bad")] * plan.heights
    parts += [(f"{plan.behind} men fall behind", "warn")] * bool(plan.behind)
    parts += fed
    if plan.food is not None and plan.way and not plan.starves:
        parts.append((f"eats {plan.eats:,} sheng, leaving {days(plan.food)}", ""))
    parts[:1] = [(upper(text), ink) for text, ink in parts[:1]]
    ends = [*["; "] * (len(parts) - 1), "."]
    return [(text + end, ink) for (text, ink), end in zip(parts, ends, strict=False)]
