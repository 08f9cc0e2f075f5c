"""Checks a scenario against the rules, finding every fault at once."""

from collections.abc import Iterator
from typing import Literal

from ...base.errors import unknown
from ...base.grid import Cell, cell_name, parse_cell
from ...base.ids import ENEMY, SIDES, Side
from ...base.messages import from_data, message
from ...rules.checks import all_named, character_faults, kit_faults, named, standard_kit
from ...rules.entries import FigureEntry, OrderEntry, PersonEntry
from ...rules.ruleset import Rules
from ...rules.schema import Fault, Key, Role
from ...rules.troops import Troop
from ..formulas.battle_map import BattleMap
from ..formulas.routes import ground_cost
from ..formulas.units import most_followers, most_waypoints, moves
from ..protocol.dispatches import Zone
from .event_checks import event_faults, goal_faults
from .schema import (
    LEVELS,
    MOST_CELLS,
    ArmyEntry,
    BattleScenario,
    MapEntry,
    SquadEntry,
    battle_map_of,
    equip,
    rows_of,
    zone_of,
)

_MOST_ROW_FAULTS = 8
CLEARANCE = 2  # cells between a zone and the enemy
TASKS: dict[Role, tuple[str, ...]] = {
    "squad": ("hold", "move", "follow", "scout", "pursue", "withdraw"),
    "figure": ("hold", "move", "follow", "withdraw"),
    "scout": ("hold", "move", "follow", "scout"),
    "commander": ("hold", "move", "follow", "attack", "defend"),
}


def scenario_faults(rules: Rules, scenario: BattleScenario) -> list[Fault]:
    faults = _map_faults(rules, scenario.map)
    check = _ScenarioChecks(rules, scenario, None if faults else battle_map_of(scenario.map))
    for side in SIDES:
        faults += check.army(side)
    for side in SIDES:
        faults += check.zone(side)
    for index, objective in enumerate(scenario.objectives):
        faults += check.place(("objectives", index, "at"), objective.at, mounted=False)
    if scenario.dusk and scenario.night and scenario.night <= scenario.dusk:
        faults.append((("night",), message("scenario_checks.night")))
    faults += named(("weather",), "weather", scenario.weather, rules.weather)
    for index, event in enumerate(scenario.events):
        faults += check.place(("events", index, "at"), event.at) if event.at else ()
    return [*faults, *goal_faults(scenario), *event_faults(rules, scenario)]


def _map_faults(rules: Rules, entry: MapEntry) -> list[Fault]:
    ground, height = rows_of(entry.ground), rows_of(entry.height.lower())
    if not ground:
        return [(("map", "ground"), message("scenario_checks.empty_map"))]
    widths = [len(row) for row in ground]
    if max(len(ground), *widths) > MOST_CELLS:
        cause = message(
            "scenario_checks.map_size", width=max(widths), height=len(ground), most=MOST_CELLS
        )
        return [(("map", "ground"), cause)]
    width = max(widths, key=widths.count)
    faults: list[Fault] = []
    if height and len(height) != len(ground):
        faults.append(
            (
                ("map", "height"),
                message("scenario_checks.height_rows", rows=len(height), wanted=len(ground)),
            )
        )
    symbols = "".join(terrain.symbol for terrain in rules.terrain.values())
    for key, rows, allowed in (("ground", ground, symbols), ("height", height, "." + LEVELS)):
        found = []
        for y, row in enumerate(rows[:MOST_CELLS]):
            if len(row) != width:
                found.append(
                    message("scenario_checks.row_width", row=y + 1, cells=len(row), width=width)
                )
            elif strange := [x for x, symbol in enumerate(row) if symbol not in allowed]:
                where = cell_name((strange[0], y))
                found.append(
                    message(
                        "scenario_checks.symbol",
                        symbol=row[strange[0]],
                        cell=where,
                        allowed=" ".join(allowed),
                    )
                )
        faults += [(("map", key), fault) for fault in found[:_MOST_ROW_FAULTS]]
    return faults


class _ScenarioChecks:
    def __init__(
        self, rules: Rules, scenario: BattleScenario, battle_map: BattleMap | None
    ) -> None:
        self.rules, self.scenario, self.battle_map = rules, scenario, battle_map
        self.taken: dict[tuple[Cell, Role], str] = {}
        self.names: list[str] = []
        self.late: set[str] = set()

    def place(self, key: Key, name: str, mounted: bool | None = None) -> Iterator[Fault]:
        """With `mounted`, someone must be able to stand there."""
        cell, battle_map = parse_cell(name), self.battle_map
        if cell is None:
            yield key, message("scenario_checks.not_a_cell", name=name)
        elif battle_map and not battle_map.holds(cell):
            corner = cell_name((battle_map.width - 1, battle_map.height - 1))
            yield key, message("scenario_checks.off_the_field", name=name, corner=corner)
        elif (
            battle_map
            and mounted is not None
            and not ground_cost(self.rules, battle_map, cell, mounted)
        ):
            ground = from_data(self.rules.tiles[battle_map.tile(cell)].title)
            code = "scenario_checks.no_horses" if mounted else "scenario_checks.no_men"
            yield key, message(code, name=name, ground=ground)

    def stand(
        self, key: Key, name: str, at: str, role: Literal["squad", "figure", "prop"], mounted: bool
    ) -> Iterator[Fault]:
        yield from self.place((*key, "at"), at, mounted)
        if cell := parse_cell(at):
            if first := self.taken.get((cell, role)):
                yield (
                    (*key, "at"),
                    message(
                        f"scenario_checks.stacked_{role}",
                        cell=cell_name(cell),
                        first=first,
                        name=name,
                    ),
                )
            self.taken[cell, role] = name

    def army(self, side: Side) -> Iterator[Fault]:
        rules, army = self.rules, self.scenario.army(side)
        self.late = self.scenario.latecomers(side)
        if not (army.squads or army.figures):
            yield (side,), message("scenario_checks.empty_army")
        elif army.squads and all(squad.name in self.late for squad in army.squads):
            yield (side,), message("scenario_checks.all_arrive")
        if self.scenario.skirmish:
            if army.commander or army.officers or army.scouts:
                yield (side,), message("scenario_checks.skirmish_staff")
        elif army.commander is None:
            yield (side,), message("scenario_checks.no_commander")
        chief = [army.commander] if army.commander else []
        self.names = self.scenario.people(side) + [scout.name for scout in army.scouts]
        for name in dict.fromkeys(name for name in self.names if self.names.count(name) > 1):
            yield (side,), message("scenario_checks.same_name", name=name)
        staff = rules.troops[rules.post.commander]
        for index, officer in enumerate([*chief, *army.officers], -len(chief)):
            key: Key = (side, "commander") if index < 0 else (side, "officers", index)
            yield from self.person(key, officer)
            yield from self.place((*key, "at"), officer.at, staff.mounted)
            yield from self.order(key, officer.order, "commander", staff, officer.intelligence)
        troop = rules.troops[rules.post.scout]
        for index, scout in enumerate(army.scouts):
            yield from self.place((side, "scouts", index, "at"), scout.at, troop.mounted)
            yield from self.order((side, "scouts", index), scout.order, "scout", troop, None)
        for index, squad in enumerate(army.squads):
            yield from self.squad((side, "squads", index), squad, army)
        for index, figure in enumerate(army.figures):
            yield from self.figure((side, "figures", index), figure)
        for index, prop in enumerate(army.props):
            key = side, "props", index
            yield from named((*key, "kind"), "prop", prop.kind, rules.props)
            yield from self.stand(key, prop.kind, prop.at, "prop", mounted=False)
        for index, belief in enumerate(army.believes):
            yield from named(
                (side, "believes", index, "troop"), "troop", belief.troop, rules.troops
            )
            yield from self.place((side, "believes", index, "at"), belief.at)

    def zone(self, side: Side) -> Iterator[Fault]:
        """It must be clear of the enemy, or placing a unit could find him out."""
        army, enemy = self.scenario.army(side), self.scenario.army(ENEMY[side])
        faults = [
            fault for corner in army.zone or () for fault in self.place((side, "zone"), corner)
        ]
        yield from faults
        if faults or (zone := zone_of(army)) is None:
            return
        late = self.scenario.latecomers(ENEMY[side])
        places = [each.at for each in enemy.squads if each.name not in late]
        places += [each.at for each in enemy.figures]
        places += [each.at for each in enemy.props]
        boxes = [Zone(*cell, *cell) for name in places if (cell := parse_cell(name))]
        if all(map(parse_cell, enemy.zone or ())) and (theirs := zone_of(enemy)):
            boxes.append(theirs)
        if any(zone.gap(each) <= CLEARANCE for each in boxes):
            yield (side, "zone"), message("scenario_checks.zone_near_enemy", n=CLEARANCE)

    def person(self, key: Key, person: PersonEntry) -> Iterator[Fault]:
        yield from named((*key, "temper"), "temper", person.temper, self.rules.tempers)
        yield from all_named((*key, "skills"), "skill", person.skills, self.rules.skills)
        yield from all_named((*key, "talents"), "card", person.talents, self.rules.cards)
        if person.profile:
            yield from character_faults(self.rules, (*key, "profile"), person.profile)
        if person.level > (top := len(self.rules.leaders.levels)):
            yield (*key, "level"), message("scenario_checks.level", top=top)

    def formation(self, key: Key, name: str | None, troop: Troop) -> list[Fault]:
        return named(
            (*key, "formation"), "formation_for_troop", name, troop.formations, troop=troop.title
        )

    def squad(self, key: Key, squad: SquadEntry, army: ArmyEntry) -> Iterator[Fault]:
        rules = self.rules
        yield from self.person(key, squad)
        if squad.men > rules.stacking.squad:
            yield (
                (*key, "men"),
                message("scenario_checks.too_many_men", men=squad.men, most=rules.stacking.squad),
            )
        if len(squad.named) >= squad.men or sum(part.men for part in squad.issue) > squad.men:
            yield key, message("scenario_checks.too_many_named", men=squad.men)
        for index, person in enumerate(squad.named):
            yield from self.person((*key, "named", index), person)
        yield from named((*key, "under"), "officer", squad.under, [o.name for o in army.officers])
        if squad.follows:
            led = [other.name for other in army.squads if not other.follows]
            yield from named((*key, "follows"), "led_squad", squad.follows, led)
            if squad.named or squad.skills or squad.order:
                yield key, message("scenario_checks.follower")
            if squad.arrives:
                yield (*key, "arrives"), message("scenario_checks.follower_arrives")
        troop = rules.troops.get(squad.troop)
        mounted = bool(troop and troop.mounted)
        if squad.name in self.late:
            yield from self.place((*key, "at"), squad.at, mounted)
        else:
            yield from self.stand(key, squad.name, squad.at, "squad", mounted)
        if troop is None or not troop.formations:
            formed = [name for name, each in rules.troops.items() if each.formations]
            yield (*key, "troop"), unknown("troop_for_a_squad", squad.troop, formed)
            return
        intelligence = squad.intelligence or troop.intelligence
        most = most_followers(rules, intelligence)
        if sum(other.follows == squad.name for other in army.squads) > most:
            yield (
                key,
                message("scenario_checks.too_many_followers", intelligence=intelligence, most=most),
            )
        yield from self.formation(key, squad.formation, troop)
        kit = equip(standard_kit(troop), squad)
        for each in dict.fromkeys([kit, *(equip(kit, part) for part in squad.issue)]):
            yield from kit_faults(rules, key, each, troop.strength, troop.profile.kingdom)
        yield from self.order(key, squad.order, "squad", troop, intelligence)

    def figure(self, key: Key, figure: FigureEntry) -> Iterator[Fault]:
        rules = self.rules
        yield from self.person(key, figure)
        dealt = [name for name, card in rules.cards.items() if card.dealt]
        yield from all_named((*key, "cards"), "dealt_card", figure.cards, dealt)
        yield from named((*key, "troop"), "troop", figure.troop, rules.troops)
        troop = rules.troops.get(figure.troop)
        yield from self.stand(key, figure.name, figure.at, "figure", bool(troop and troop.mounted))
        if troop:
            profile, kit = figure.profile or troop.profile, equip(standard_kit(troop), figure)
            yield from kit_faults(
                rules, key, kit, figure.strength or troop.strength, profile.kingdom
            )
            yield from self.order(key, figure.order, "figure", troop, figure.intelligence)

    def order(
        self, key: Key, order: OrderEntry | None, role: Role, troop: Troop, intelligence: int | None
    ) -> Iterator[Fault]:
        if order is None:
            return
        rules, key = self.rules, (*key, "order")
        yield from named((*key, "do"), "order_for_role", order.do, TASKS[role], role=role)
        if order.do in ("move", "scout", "attack", "defend") and not order.to:
            yield key, message("scenario_checks.needs_cells", task=order.do)
        if len(order.to) > (most := most_waypoints(rules, intelligence or troop.intelligence)):
            yield (*key, "to"), message("scenario_checks.waypoints", most=most)
        for name in order.to:
            yield from self.place((*key, "to"), name)
        if order.do == "follow":
            yield from named((*key, "follow"), "unit_to_follow", order.follow or "", self.names)
            if order.follow in self.late:
                yield (*key, "follow"), message("scenario_checks.follows_latecomer")
        yield from self.formation(key, order.formation, troop)
        hand = [name for name in rules.cards_for["free"] if role in rules.cards[name].roles]
        gaits = [name for name in hand if moves(rules.cards[name])]
        yield from named((*key, "gait"), "card_to_move_by", order.gait, gaits)
        yield from named((*key, "on_sight"), "card", order.on_sight, hand)
        yield from named((*key, "on_charge"), "card", order.on_charge, hand)
        lull = rules.cards_for["lull"] if role == "squad" else ()
        yield from named((*key, "on_lull"), "card", order.on_lull, lull)
        if (order.wait_signal or 0) > rules.post.signals:
            yield (*key, "wait_signal"), message("scenario_checks.signals", most=rules.post.signals)
        if bool(order.wait_turn) + bool(order.wait_signal) + order.wait_contact > 1:
            yield key, message("scenario_checks.two_triggers")
