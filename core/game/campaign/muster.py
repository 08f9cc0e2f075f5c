"""Sets a checked campaign on its map: the true realm, and what each commander starts by knowing."""

from collections.abc import Collection

from ...base.dice import Dice
from ...base.grid import Cell, distance
from ...base.ids import opaque
from ...campaign import officers, recruiting
from ...campaign.theatre import Theatre
from ...lives.making import generate
from ...mind.campaign.staff import Staff
from ...protocol.campaign import orders
from ...protocol.campaign.dispatches import Briefing, Goal
from ...protocol.campaign.sightings import Tally
from ...protocol.dispatches import Means
from ...rules.book import Rules
from ...rules.campaign import economy, logistics
from ...rules.campaign.forces import NEUTRAL, File, Force, Hold, HoldKind
from ...rules.references import standard_kit
from ...world.campaign import perception
from ...world.campaign.state import Person, Power, Realm, enter, stock
from ..muster import means_of
from .scenario import ArmyEntry, HoldEntry, OfficerEntry, OrderEntry, Script, cell_of
from .state import State


def against_the_computer(
    rules: Rules, sides: Collection[str], levels: dict[str, str]
) -> dict[str, Means]:
    """The first player's difficulty decides the computer's too, which gets no roll bias."""
    theirs = rules.difficulty[next(iter(levels.values()))].enemy
    return {
        side: means_of(rules, levels.get(side, theirs), False, side in levels) for side in sides
    }


def hold_id(cell: Cell) -> int:
    return opaque("hold", *cell)


def muster(
    rules: Rules, script: Script, seed: int, means: dict[str, Means], people: Collection[str]
) -> State:
    """`people` are the sides that a person plays."""
    scenario, land = script.scenario, script.land
    goals = tuple(
        Goal(g.side, tuple(hold_id(cell_of(land, spot)) for spot in g.hold), g.share, g.men)
        for g in scenario.goals
    )
    realm = Realm({}, {}, {}, {}, scenario.days, scenario.on_time, scenario.breaks, goals)
    theatre = Theatre(rules, land, realm, Dice(seed))
    state = State(seed, realm, {}, {}, {})
    for side, entry in scenario.sides.items():
        realm.powers[side] = Power(0, entry.coin, means[side].bias, side in people, Tally())
        for hold in entry.holds:
            _found(theatre, side, hold, cell_of(land, hold.at))
    if scenario.towns == "all":
        seats = [land.places[region.seat] for region in land.regions]
        for place in seats + [place for place in land.places if place.kind == "pass"]:
            if place.cell not in theatre.hold_at:
                _found(theatre, NEUTRAL, HoldEntry(at=place.name), place.cell)
    towns = sum(hold.kind == "town" for hold in realm.holds.values())
    names = {side: entry.name for side, entry in scenario.sides.items()}
    for side, entry in scenario.sides.items():
        texts = scenario.briefing, entry.briefing, scenario.scale
        state.briefings[side] = Briefing(
            scenario.title, "\n\n".join(text.strip() for text in texts if text), names, entry.plan,
            means[side], scenario.days, scenario.on_time, scenario.breaks, goals, towns,
            tuple(sorted((each.day, each.text) for each in entry.dates)),
        )  # fmt: skip
        power = realm.powers[side]
        for nth, army in enumerate(entry.armies):
            force = _raise(theatre, script, side, nth, army)
            power.chief, power.tally.men = power.chief or force.id, power.tally.men + force.men
            staff = state.staffs[force.id] = Staff(force.id, side, not nth, origin=force.cell)
            # Whom to trust with what is for a person to decide.
            own = [each for each in army.orders if not power.direct or each.do != "entrust"]
            staff.orders = [_order(script, each) for each in own]
        state.lords[side] = power.chief
        state.staffs[power.chief].coin, state.staffs[power.chief].seated = power.coin, power.direct
    for staff in state.staffs.values():
        _brief(theatre, state, staff)
    ledger = realm.ledger
    for account, amount in zip((ledger.grain, ledger.men, ledger.coin), stock(realm), strict=True):
        enter(account, "at the start", amount)
    return state


def _found(theatre: Theatre, side: str, entry: HoldEntry, cell: Cell) -> None:
    rules, land, place = theatre.rules, theatre.land, theatre.land.place_at(cell)
    district = next((n for n, r in enumerate(land.regions) if land.places[r.seat].cell == cell), -1)
    natural: HoldKind = "pass" if place and place.kind == "pass" else "depot"
    kind = entry.kind or (
        "town" if district >= 0 or (place and place.kind in ("city", "town")) else natural
    )
    name = entry.name or (place or land.nearest(cell) or HoldEntry(at="", name=kind)).name or kind
    hold = Hold(hold_id(cell), name, kind, cell, side, secret=entry.secret)
    hold.walls = kind != "depot" if entry.walls is None else entry.walls
    hold.district = district if kind == "town" else -1
    hold.militia = (
        economy.full_militia(rules, land, hold) if entry.militia is None else entry.militia
    )
    hold.grain = economy.granary(rules, land, hold) // 2 if entry.grain is None else entry.grain
    hold.levy, hold.schooling = economy.full_levy(rules, land, hold), economy.schooling(rules)
    theatre.add_hold(hold)
    if hold.district >= 0:
        theatre.seat_of[district] = hold
    if side and kind == "town":
        theatre.realm.powers[side].landed = True


def _commission(theatre: Theatre, script: Script, side: str, id: int, entry: OfficerEntry) -> int:
    if entry.character:
        him = script.cast[entry.character].copy()
    else:
        him = generate(theatre.rules, theatre.dice.seed, len(theatre.realm.people), entry.level)
    him.free = entry.free or not theatre.realm.powers[side].direct
    him.temper, him.nature = entry.temper or him.temper, entry.nature or him.nature
    him.loyalty = him.loyalty if entry.loyalty is None else entry.loyalty
    if entry.name:
        him.name, him.native = entry.name, him.native if entry.character else ""
    theatre.realm.people[id] = Person(id, side, him)
    return id


def _raise(theatre: Theatre, script: Script, side: str, nth: int, entry: ArmyEntry) -> Force:
    rules, id = theatre.rules, opaque("army", theatre.dice.seed, side, nth)
    cell = cell_of(script.land, entry.at)
    leader, *others = (
        _commission(theatre, script, side, opaque(id, n), each)
        for n, each in enumerate((entry.commander, *entry.officers))
    )
    army = Force(id, side, "", leader, 0, "", cell, cell, [], dict(entry.baggage))
    army.officers, army.counted = tuple(others), not theatre.realm.powers[side].direct
    officers.refresh(theatre, army)
    towns = [h for h in theatre.holds.near(cell, 1000) if h.side == side and h.district >= 0]
    for each in entry.squads:
        men, kit = each.men or rules.stacking.squad, standard_kit(rules.troops[each.troop])
        file = File(men, 0, -each.served, towns[0].district if towns else -1, kit)
        pool = men * (rules.leaders.experience if each.experience is None else each.experience)
        for _ in range(each.squads):
            squad = recruiting.new_squad(theatre, army, each.troop, [file], pool)
            squad.morale = squad.morale if each.morale is None else each.morale
    theatre.close_ranks(army)
    army.grain = logistics.room(rules, army) if entry.grain is None else entry.grain
    army.water, army.works, army.base = theatre.values.water.skins, entry.works, cell
    theatre.add(army)
    return army


def _order(script: Script, entry: OrderEntry) -> orders.Order:
    cells = tuple(cell_of(script.land, spot) for spot in entry.to)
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
    wait = orders.Wait(entry.wait_day) if entry.wait_day else None
    if entry.wait_enemy is not None:
        near = cell_of(script.land, entry.wait_near) if entry.wait_near else None
        wait = orders.Wait(0, entry.wait_enemy, near)
    return orders.Order(task, wait)


def _brief(theatre: Theatre, state: State, staff: Staff) -> None:
    """He knows his own side, and who holds each place that is no secret."""
    rules, realm, me = theatre.rules, theatre.realm, theatre.realm.armies[staff.me]

    def concerns(cell: Cell) -> bool:
        return staff.chief or distance(cell, me.cell) <= theatre.values.post.sketch

    for hold in realm.holds.values():
        if hold.side == staff.side:
            staff.holds[hold.id] = perception.from_within(hold, 0)
        elif not hold.secret:
            staff.holds[hold.id] = perception.from_without(rules, hold, 0)
    if not staff.chief:
        staff.holds = {hold.id: hold for hold in staff.sketch(rules, [me.cell])}
    for army in realm.armies.values():
        if army.side == staff.side and army is not me and concerns(army.cell):
            staff.armies[army.id] = perception.exactly(rules, army, 0)
        if army.side == staff.side and staff.chief:
            staff.statuses[army.id] = state.staffs[army.id].status(army)
