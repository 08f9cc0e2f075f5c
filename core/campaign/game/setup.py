"""Sets a checked campaign on its map: the true state, and what each commander starts by knowing."""

from collections.abc import Collection
from typing import assert_never

from ...base.dice import Dice, draw
from ...base.grid import Cell, distance
from ...base.ids import opaque
from ...base.messages import paragraphs
from ...battle.game.setup import difficulty_of
from ...battle.protocol.dispatches import SideDifficulty
from ...characters.creation import generate
from ...maps.campaign_map import RIVER
from ...rules.checks import standard_kit
from ...rules.entries import briefing_in, title_in
from ...rules.ruleset import Rules
from ...rules.statecraft import Site
from ..formulas import economy, logistics
from ..formulas.courier_ways import courier_way
from ..formulas.forces import NEUTRAL, Army, Cohort, Holding, HoldingKind
from ..formulas.territory import within
from ..mind.staff import CampaignStaff
from ..protocol import orders
from ..protocol.careers import Career
from ..protocol.dispatches import CampaignBriefing, Goal
from ..protocol.sightings import CampaignCasualties
from ..referee import officers, recruiting
from ..referee.context import DayContext
from ..scenario.schema import (
    ArmyOrderEntry,
    CampaignArmyEntry,
    CampaignScenario,
    HoldingEntry,
    LoadedCampaign,
    OfficerEntry,
    cell_of,
)
from ..world import perception
from ..world.state import CampaignWorld, Faction, Person, enter, stock
from .state import CampaignState
from .state_news import neighbours_of

_SITE = 3  # cells round a town


def against_the_computer(
    rules: Rules, sides: Collection[str], levels: dict[str, str]
) -> dict[str, SideDifficulty]:
    """The first player's difficulty decides the computer's too, which gets no roll bias."""
    theirs = rules.difficulty[next(iter(levels.values()))].enemy
    return {
        side: difficulty_of(rules, levels.get(side, theirs), False, side in levels)
        for side in sides
    }


def hold_id(cell: Cell) -> int:
    return opaque("hold", *cell)


def muster(
    rules: Rules,
    loaded: LoadedCampaign,
    seed: int,
    means: dict[str, SideDifficulty],
    people: Collection[str],
) -> CampaignState:
    """`people` are the sides that a person plays."""
    scenario, land = loaded.scenario, loaded.land
    goals = tuple(
        Goal(g.side, tuple(hold_id(cell_of(land, spot)) for spot in g.hold), g.share, g.men)
        for g in scenario.goals
    )
    world = CampaignWorld({}, {}, {}, {}, scenario.days, scenario.on_time, scenario.breaks, goals)
    world.month, open_war = scenario.month, scenario.towns == "all" or bool(scenario.province)
    ctx = DayContext(rules, land, world, Dice(seed))
    state = CampaignState(seed, world, {}, {}, {})
    for side, entry in scenario.sides.items():
        world.powers[side] = Faction(
            0, entry.coin, means[side].bias, side in people, CampaignCasualties()
        )
        world.powers[side].outlaw = entry.outlaw
        for hold in entry.holds:
            _create_holding(ctx, side, hold, cell_of(land, hold.at), open_war)
    for hold in scenario.neutral:
        _create_holding(ctx, NEUTRAL, hold, cell_of(land, hold.at), open_war)
    if scenario.towns == "all":
        seats = [land.places[region.seat] for region in land.regions]
        for place in seats + [place for place in land.places if place.kind == "pass"]:
            if place.cell not in ctx.hold_at:
                _create_holding(ctx, NEUTRAL, HoldingEntry(at=place.name), place.cell, True)
    towns = sum(hold.kind == "town" for hold in world.holds.values())
    names = {side: entry.name for side, entry in scenario.sides.items()}
    feuds = _feuds(scenario)
    outlaws = tuple([side for side, entry in scenario.sides.items() if entry.outlaw])
    for side, entry in scenario.sides.items():
        told = scenario.translations
        texts = briefing_in(told, scenario.briefing), briefing_in(told, entry.briefing, side)
        state.briefings[side] = CampaignBriefing(
            title_in(told, scenario.title), paragraphs(*texts, scenario.scale), names, entry.plan,
            means[side], scenario.days, scenario.on_time, scenario.breaks, goals, towns,
            tuple(sorted((each.day, each.text) for each in entry.dates)), scenario.month,
            cell_of(land, entry.aim) if entry.aim else None,
            scenario.province.seed if scenario.province else 0, scenario.lives, outlaws, feuds,
        )  # fmt: skip
        power = world.powers[side]
        for nth, army in enumerate(entry.armies):
            force = _create_army(ctx, loaded, side, nth, army)
            power.chief, power.tally.men = power.chief or force.id, power.tally.men + force.men
            staff = state.staffs[force.id] = CampaignStaff(
                force.id, side, not nth, origin=force.cell
            )
            # Whom to trust with what is for a person to decide.
            own = [each for each in army.orders if not power.direct or each.do != "entrust"]
            staff.orders = [_order(loaded, each) for each in own]
        state.lords[side] = power.chief
        state.staffs[power.chief].coin, state.staffs[power.chief].seated = power.coin, power.direct
    for side in scenario.lives:
        names[side] = _begin_life(ctx, side).name
    for side, other in feuds:
        state.staffs[state.lords[side]].goodwill[other] = -rules.careers.grudge
    for staff in state.staffs.values():
        _brief(ctx, state, staff, open_war)
    ledger = world.ledger
    for account, amount in zip((ledger.grain, ledger.men, ledger.coin), stock(world), strict=True):
        enter(account, "start", amount)
    return state


def _begin_life(ctx: DayContext, side: str) -> Army:
    army = ctx.world.armies[ctx.world.powers[side].chief]
    ctx.world.careers[side] = Career(side, army.commander, army.id, army.cell)
    officers.character(ctx, army.commander).keeps_points = True
    return army


def _feuds(scenario: CampaignScenario) -> tuple[tuple[str, str], ...]:
    """They go with the land, so that its seed gives them too."""
    lords, seed = scenario.lords, scenario.province.seed if scenario.province else 0
    steps = [1 + draw(seed, 0, nth, "feud") % max(1, len(lords) - 1) for nth in range(len(lords))]
    pairs = [(side, lords[(nth + steps[nth]) % len(lords)]) for nth, side in enumerate(lords)]
    return tuple(pairs) if scenario.lives else ()


def _create_holding(
    ctx: DayContext, side: str, entry: HoldingEntry, cell: Cell, endowed: bool
) -> None:
    """In an open war, towns are `endowed` by their sites."""
    rules, land, place = ctx.rules, ctx.land, ctx.land.place_at(cell)
    district = next((n for n, r in enumerate(land.regions) if land.places[r.seat].cell == cell), -1)
    natural: HoldingKind = "pass" if place and place.kind == "pass" else "depot"
    kind = entry.kind or (
        "town" if district >= 0 or (place and place.kind in ("city", "town")) else natural
    )
    near = place or land.nearest(cell)
    name = entry.name or (near.name if near else "") or kind
    hold = Holding(hold_id(cell), name, kind, cell, side, secret=entry.secret)
    hold.walls = kind != "depot" if entry.walls is None else entry.walls
    hold.district = district if kind == "town" else -1
    if entry.built is not None:
        hold.built = entry.built
    elif endowed and hold.district >= 0:
        hold.built = _endowment(ctx, cell)
    hold.militia = (
        economy.full_militia(rules, land, hold) if entry.militia is None else entry.militia
    )
    hold.grain = economy.granary(rules, land, hold) // 2 if entry.grain is None else entry.grain
    hold.levy, hold.schooling = economy.full_levy(rules, land, hold), economy.schooling(rules)
    ctx.add_hold(hold)
    if hold.district >= 0:
        ctx.seat_of[district] = hold
    if side and kind == "town":
        ctx.world.powers[side].landed = True


def _endowment(ctx: DayContext, cell: Cell) -> tuple[str, ...]:
    land, near = ctx.land, [each for each in within(cell, _SITE) if ctx.land.holds(each)]
    site: Site = "plain"
    if any(land.water.item(y, x) >= RIVER for x, y in near):
        site = "river"
    elif any(land.terrain(each) == "mountain" for each in near):
        site = "hills"
    buildings = ctx.rules.statecraft.buildings.items()
    return tuple(
        [name for name, b in buildings if b.site == site and draw(0, *cell, name) % b.rarity == 0]
    )


def _create_officer(
    ctx: DayContext, loaded: LoadedCampaign, side: str, id: int, entry: OfficerEntry
) -> int:
    if entry.character:
        him = loaded.cast[entry.character].copy()
    else:
        scenario, seed = loaded.scenario, ctx.dice.seed
        if scenario.lives and scenario.province and side not in scenario.lives:
            seed = scenario.province.seed
        him = generate(ctx.rules, seed, len(ctx.world.people), entry.level)
    him.free = entry.free or not ctx.world.powers[side].direct
    him.temper, him.nature = entry.temper or him.temper, entry.nature or him.nature
    him.loyalty = him.loyalty if entry.loyalty is None else entry.loyalty
    if entry.name:
        him.name, him.native = entry.name, him.native if entry.character else ""
    ctx.world.people[id] = Person(id, side, him)
    return id


def _create_army(
    ctx: DayContext, loaded: LoadedCampaign, side: str, nth: int, entry: CampaignArmyEntry
) -> Army:
    rules, id = ctx.rules, opaque("army", ctx.dice.seed, side, nth)
    cell = cell_of(loaded.land, entry.at)
    leader, *others = (
        _create_officer(ctx, loaded, side, opaque(id, n), each)
        for n, each in enumerate((entry.commander, *entry.officers))
    )
    army = Army(id, side, "", leader, 0, "", cell, cell, [], dict(entry.baggage))
    army.officers, army.counted = tuple(others), not ctx.world.powers[side].direct
    officers.refresh(ctx, army)
    towns = [h for h in ctx.holds.near(cell, 1000) if h.side == side and h.district >= 0]
    for each in entry.squads:
        men, kit = each.men or rules.stacking.squad, standard_kit(rules.troops[each.troop])
        file = Cohort(men, 0, -each.served, towns[0].district if towns else -1, kit)
        pool = men * (rules.leaders.experience if each.experience is None else each.experience)
        for _ in range(each.squads):
            squad = recruiting.new_squad(ctx, army, each.troop, [file], pool)
            squad.morale = squad.morale if each.morale is None else each.morale
    ctx.close_ranks(army)
    army.laden, army.season = entry.load, ctx.season()
    army.grain = logistics.to_carry(rules, army) if entry.grain is None else entry.grain
    army.water, army.works, army.base = ctx.values.water.skins, entry.works, cell
    ctx.add(army)
    return army


def _order(loaded: LoadedCampaign, entry: ArmyOrderEntry) -> orders.Order:
    cells = tuple(cell_of(loaded.land, spot) for spot in entry.to)
    task: orders.Task
    match entry.do:
        case "march":
            task = orders.March(cells, entry.haste)
        case "attack":
            task = orders.Attack(cells[-1], haste=entry.haste)
        case "besiege":
            task = orders.Besiege(cells[-1])
        case "raid":
            task = orders.Raid(cells[-1], entry.haste)
        case "camp":
            task = orders.Camp(entry.work)
        case "entrust":
            task = orders.Entrust(at=cells[-1] if cells else None)
        case _:
            assert_never(entry.do)
    wait = orders.Wait(entry.wait_day) if entry.wait_day else None
    if entry.wait_enemy is not None:
        near = cell_of(loaded.land, entry.wait_near) if entry.wait_near else None
        wait = orders.Wait(0, entry.wait_enemy, near)
    return orders.Order(task, wait)


def _brief(ctx: DayContext, state: CampaignState, staff: CampaignStaff, open_war: bool) -> None:
    """He knows his own side, and where the other lords are.

    Of an open war's free towns he knows only his neighbours, unless he sees more than a man can.
    """
    rules, world, me = ctx.rules, ctx.world, ctx.world.armies[staff.me]
    briefing = state.briefings[staff.side]
    blind = briefing.means.eyes == "own" and staff.side not in world.careers  # he is a native
    own = [hold for hold in world.holds.values() if hold.side == staff.side]
    told = {each.id for hold in own if blind and open_war for each in neighbours_of(ctx, hold)}

    def concerns(cell: Cell) -> bool:
        return staff.chief or distance(cell, me.cell) <= ctx.values.post.sketch

    for hold in world.holds.values():
        if hold.side == staff.side:
            staff.holds[hold.id] = perception.from_within(hold, 0)
        elif not hold.secret and (hold.side or hold.id in told or not (blind and open_war)):
            staff.holds[hold.id] = perception.from_without(rules, hold, 0)
    if not staff.chief:
        goals = [
            staff.holds[id] for goal in briefing.goals for id in goal.holds if id in staff.holds
        ]
        staff.holds = {hold.id: hold for hold in (*staff.sketch(rules, [me.cell]), *goals)}
    elif blind:
        # He has been told the way to each place that the war is about.
        ends = [hold.cell for hold in (own if open_war else staff.holds.values())]
        ends += [army.cell for army in world.armies.values() if army.side == staff.side]
        ways = [courier_way(ctx.land, me.cell, end) for end in (*ends, briefing.aim or me.cell)]
        staff.charted = sorted({ctx.land.region.item(y, x) for way in ways for x, y in way})
    for army in world.armies.values():
        if army.side == staff.side and army is not me and concerns(army.cell):
            staff.armies[army.id] = perception.exactly(rules, army, 0)
        if army.side == staff.side and staff.chief:
            staff.statuses[army.id] = state.staffs[army.id].status(army)
