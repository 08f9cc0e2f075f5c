"""What an army eats, carries and can march. The referee and the preview both ask here."""

from typing import Literal

from ...base.grid import Cell
from ...battle.formulas.units import morale_band
from ...maps.campaign_map import RIVER, CampaignMap
from ...maps.marching import step_effort, way_metres
from ...rules.rolls import Modifiers
from ...rules.ruleset import Rules
from ...rules.statecraft import Season
from .forces import Army

_MILD = Season("mild", ())


def riders(rules: Rules, force: Army) -> int:
    troops, men = rules.troops, 0
    for squad in force.squads:
        if troops[squad.troop].mounted:
            men += squad.men
    return men


def appetite(rules: Rules, force: Army) -> int:
    """Grain a day, for soldiers, prisoners, horses and carriers."""
    grain, carriers = rules.campaign.grain, rules.campaign.carriers
    eats = (force.men + force.prisoners) * grain.ration + riders(rules, force) * grain.horse
    for kind, count in force.baggage.items():
        eats += carriers[kind].eats * count
    return eats


def mouths(rules: Rules, force: Army) -> int:
    """The men and beasts to be watered."""
    return force.men + force.prisoners + riders(rules, force) + sum(force.baggage.values())


def days_of_food(rules: Rules, force: Army) -> int | None:
    """At today's appetite, which is all that the computer needs. Screens ask `rations`.

    None for an officer alone, who lives by his purse.
    """
    eats = appetite(rules, force)
    return force.grain // eats if eats else None


def _capacity_and_burden(rules: Rules, force: Army) -> tuple[int, int]:
    """What the able can carry; and the load of gear and the disabled. Porters fall as men do."""
    grain, carriers, men = rules.campaign.grain, rules.campaign.carriers, force.men
    whole, sick, gear = men * grain.soldier + riders(rules, force) * grain.saddle, 0, 0
    for kind, count in force.baggage.items():
        whole += carriers[kind].load * count
        gear += carriers[kind].weight * count
    for squad in force.squads:
        sick += squad.sick
    if not sick:
        return whole, gear
    porters = sum(count for kind, count in force.baggage.items() if carriers[kind].goes_home)
    return whole * (men - sick) // men, gear + (sick + porters * sick // men) * grain.body


def room(rules: Rules, force: Army) -> int:
    """The most grain that it can march with."""
    capacity, disabled = _capacity_and_burden(rules, force)
    return max(0, capacity - disabled)


def to_carry(rules: Rules, force: Army) -> int:
    """The grain that it means to march with. Gear counts towards its load."""
    capacity, burden = _capacity_and_burden(rules, force)
    most = max(0, capacity - burden)
    if force.laden == 100:
        return most
    return min(most, max(most // 3, capacity * force.laden // 100 - burden))


def breach(rules: Rules, force: Army) -> int:
    """Percent of what it needs to bring down one degree of an enemy's cover."""
    made = force.towers
    for kind, count in force.baggage.items():
        made += rules.campaign.carriers[kind].breach * count
    return min(100, made)


def season_of(rules: Rules, force: Army) -> Season:
    return rules.statecraft.seasons.get(force.season, _MILD)


def load(rules: Rules, force: Army) -> int:
    """In percent of its capacity, once grain that it has no room for is left behind."""
    capacity, disabled = _capacity_and_burden(rules, force)
    carried = min(force.grain, max(0, capacity - disabled)) + disabled
    return carried * 100 // capacity if capacity else rules.campaign.pace.stop_load * bool(carried)


def is_party(rules: Rules, force: Army) -> bool:
    return force.men <= rules.campaign.pace.party_men and not any(force.baggage.values())


def days_march(rules: Rules, force: Army) -> int:
    """The effort that it can spend today without haste; 0 if its load pins it down."""
    pace, laden = rules.campaign.pace, load(rules, force)
    mounted = riders(rules, force) == force.men
    if is_party(rules, force) and laden <= 100:
        effort = pace.party_riding if mounted else pace.party
        return effort * season_of(rules, force).pace // 100
    effort = pace.horse if mounted else pace.light
    if any(force.baggage.values()):
        effort = rules.marching.day
    effort = effort * season_of(rules, force).pace // 100
    if laden >= max(pace.stop_load, 101):
        return 0
    if laden > 100:
        effort = effort * pace.full_pace * (pace.stop_load - laden) // (pace.stop_load - 100) // 100
    elif laden > pace.easy_load:
        slowed = (100 - pace.full_pace) * (laden - pace.easy_load) // (100 - pace.easy_load)
        effort = effort * (100 - slowed) // 100
    return effort * pace.tired_pace // 100 if is_tired(rules, force) else effort


def must_abandon(rules: Rules, force: Army) -> bool:
    """Whether it leaves its disabled, sooner than stay pinned where hunger is killing it."""
    dying = force.hunger > 100 * rules.campaign.health.hunger_kills
    return dying and 0 < force.fit < force.men and not days_march(rules, force)


def dash(rules: Rules, force: Army, haste: int) -> int:
    """The effort that haste adds to the day."""
    pace = rules.campaign.pace
    extra = pace.dashes[haste - 1] if haste else 0
    if is_party(rules, force):
        return max(0, min(extra, pace.party_rapid - days_march(rules, force)))
    return extra


def dropping_out(rules: Rules, force: Army, dashed: int) -> int:
    """Men in a thousand who fall behind in a dash of this effort."""
    return (
        0 if is_party(rules, force) else min(1000, dashed * 1000 // rules.campaign.pace.endurance)
    )


def rejoining(rules: Rules, behind: int) -> int:
    """The stragglers who come in on an unforced day."""
    return -(-behind * rules.campaign.pace.rejoin // 100)


def road_between(land: CampaignMap, a: Cell, b: Cell) -> int:
    road: int = land.road.item(a[1], a[0])
    return road and min(road, land.road.item(b[1], b[0]))


def step_cost(rules: Rules, land: CampaignMap, force: Army, a: Cell, b: Cell) -> int:
    """Wheels make the going worse off the road."""
    effort = step_effort(rules.marching, land, a, b) if land.holds(a) else 0
    if (
        effort
        and force.season
        and land.water.item(b[1], b[0]) >= RIVER > land.water.item(a[1], a[0])
    ):
        effort = effort * season_of(rules, force).fords // 100
    if not effort or road_between(land, a, b):
        return effort
    if force.paths and any(a in path and b in path for path in force.paths):
        effort = min(effort, way_metres(a, (b,)) * rules.marching.roads[0] // 100)
    carriers = rules.campaign.carriers
    worst = max([carriers[kind].off_road for kind, n in force.baggage.items() if n], default=100)
    return effort * worst // 100


def step_fatigue(rules: Rules, land: CampaignMap, a: Cell, b: Cell, cost: int, day: int = 0) -> int:
    """In thousandths of a point. `day` is the army's own day's march, if that is a long one."""
    going = going_fatigue(rules, road_between(land, a, b), cost, day)
    return going + climb(land, a, b) * 1000 // rules.campaign.fatigue.climb


def going_fatigue(rules: Rules, road: int, cost: int, day: int) -> int:
    return rules.campaign.fatigue.march[road] * cost * 1000 // max(day, rules.marching.day)


def weariness(rules: Rules, thousandths: int, dashed: int) -> int:
    """The fatigue of a day's march, from that of its steps and the effort beyond the usual."""
    return (thousandths + 500) // 1000 + dashed // rules.campaign.fatigue.dash


def climb(land: CampaignMap, a: Cell, b: Cell) -> int:
    return max(0, land.metres.item(b[1], b[0]) - land.metres.item(a[1], a[0]))


def road_room(rules: Rules, land: CampaignMap, a: Cell, b: Cell) -> int:
    """Men who can come into a place or a battle in a day from that side."""
    return rules.campaign.pace.roads[road_between(land, a, b)]


def is_gateway(land: CampaignMap, cell: Cell) -> bool:
    place = land.place_at(cell)
    return place is not None and place.kind in ("city", "town", "pass", "ford")


def thin_air(rules: Rules, land: CampaignMap, force: Army, cell: Cell) -> int:
    """Steps above the height at which men sicken."""
    health = rules.campaign.health
    above: int = land.metres.item(cell[1], cell[0]) + season_of(rules, force).snow - health.height
    return max(0, -(-above // health.height_step))


def sick_rates(
    rules: Rules, force: Army, thin: int, housed: bool
) -> tuple[tuple[Literal["height", "exhaustion", "cold"], int], ...]:
    """Fit men in a thousand who fall sick tonight, by cause. `thin` is from `thin_air`."""
    health = rules.campaign.health
    return (
        ("height", min(1000, thin * health.height_sick)),
        ("exhaustion", min(1000, health.spent_sick * (force.fatigue >= 100))),
        ("cold", 0 if housed else season_of(rules, force).cold),
    )


def is_tired(rules: Rules, force: Army) -> bool:
    return force.fatigue >= rules.campaign.fatigue.tired


def is_weak(rules: Rules, force: Army) -> bool:
    """Whether an enemy beside it could tell that it is in a bad way."""
    return force.morale < rules.morale.steady


def breath(rules: Rules, force: Army) -> int:
    """The percent of their breath that its men would bring to a battle."""
    health = rules.campaign.health
    want = (force.hunger * health.hunger_breath + force.thirst * health.thirst_breath) // 100
    return max(health.least_breath, 100 - force.fatigue // 2 - want)


def porters_to_send(rules: Rules, force: Army) -> tuple[str, int, int] | None:
    """The kind and number who may go home today, and the grain that they take for the road.

    They go a company at a time, one for each soldier, when the rest can carry all that is left and
    they would eat more by staying.
    """
    grain, men = rules.campaign.grain, force.men
    for kind, count in force.baggage.items():
        carrier = rules.campaign.carriers[kind]
        if not (carrier.goes_home and count and men and force.out):
            continue
        going = count % men or men
        food = going * carrier.eats * -(-force.out * grain.road_food // 100)
        staying = going * carrier.eats * force.grain // appetite(rules, force)
        if food < staying and force.grain - food <= room(rules, force) - going * carrier.load:
            return kind, going, food
    return None


def talent_of(rules: Rules, wit: int) -> int:
    return len([score for score in rules.dice.talent_from if wit >= score])


def day_modifiers(rules: Rules, force: Army, card: str) -> Modifiers:
    """Of the test that each army makes each day."""
    found = (
        ("clever_commander", talent_of(rules, force.wit)),
        ("slow_commander", -(force.wit < rules.leaders.quick_wit)),
        ("tired", -is_tired(rules, force)),
        ("hungry", -(force.hunger >= 100)),
        ("thirsty", -(force.thirst >= 100)),
        ("wavering", -(morale_band(rules, force.morale) == "wavering")),
    )
    return ((card, getattr(rules.campaign.cards, card)), *[each for each in found if each[1]])


def regather_modifiers(rules: Rules, force: Army) -> Modifiers:
    own = day_modifiers(rules, force, "rest")[1:]
    return (("gathering_fugitives", rules.campaign.battle.regather), *own)


def ploy_modifiers(rules: Rules, force: Army, kind: str) -> Modifiers:
    return (("ploy", rules.statecraft.ploy(kind).test), *day_modifiers(rules, force, "rest")[1:])


def orders_remembered(rules: Rules, force: Army) -> int:
    return rules.campaign.post.queue + force.wit
