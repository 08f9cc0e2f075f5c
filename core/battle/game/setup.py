"""Sets a checked scenario on the field: the true units, and what each officer starts by knowing."""

from collections.abc import Callable
from typing import Literal, assert_never

from ...base.dice import Dice
from ...base.grid import OPPOSITE
from ...base.ids import ENEMY, NOBODY, SIDES, Side, UnitId, opaque
from ...base.messages import paragraphs
from ...base.records import replace
from ...rules.checks import standard_kit
from ...rules.entries import FigureEntry, OrderEntry, PersonEntry, briefing_in
from ...rules.profile import Profile, most_life
from ...rules.ruleset import Rules
from ...rules.schema import Role
from ...rules.troops import Kit, OfficerRule
from ..formulas.battle_map import BattleMap
from ..formulas.condition import acting_profile
from ..formulas.resolved import resolved
from ..mind.knowledge import Knowledge
from ..mind.staff import BattleStaff, Rival
from ..mind.unit_mind import UnitMind
from ..protocol import orders
from ..protocol.dispatches import Briefing, Objective, Posting, SideDifficulty
from ..protocol.sightings import Casualties, Sighting, Soldier
from ..referee.context import RoundContext
from ..referee.strain import weary
from ..scenario import schema as files
from ..scenario.schema import BattleScenario, equip, officer_of, place
from ..world.perception import exactly, outwardly
from ..world.roster import enlist, recount
from ..world.state import BattleWorld, FigureState, GoalState, ObjectiveState, SideState, Unit
from .reports import status_of
from .scenario_terms import arrivals_of, event_of, events_of, goals_of
from .state import BattleState, PendingEvent, Reinforcement

_LABELS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def difficulty_of(rules: Rules, name: str, skirmish: bool, favoured: bool) -> SideDifficulty:
    level = rules.difficulty[name]
    eyes, post, delay = level.eyes, level.post, level.delay
    if skirmish:
        eyes, post, delay = rules.figures.eyes if eyes == "own" else eyes, "direct", 0
    return SideDifficulty(level.title, eyes, post, delay, level.bias * favoured, level.assistant)


def against_the_computer(
    rules: Rules, scenario: BattleScenario, player: Side, difficulty: str
) -> dict[Side, SideDifficulty]:
    """The player's difficulty decides the computer's too, and the computer gets no roll bias."""
    names = {player: difficulty, ENEMY[player]: rules.difficulty[difficulty].enemy}
    return {
        side: difficulty_of(rules, names[side], scenario.skirmish, side == player) for side in SIDES
    }


def muster(
    rules: Rules,
    scenario: BattleScenario,
    seed: int,
    difficulty: dict[Side, SideDifficulty],
    as_they_are: Callable[[Unit], None] | None = None,
) -> BattleState:
    """A campaign uses `as_they_are` to put its own men, with their wounds, into each squad."""
    falls: list[tuple[int | None, Literal["dusk", "night"]]] = [
        (scenario.dusk, "dusk"),
        (scenario.night, "night"),
    ]
    nightfall = tuple((turn, light) for turn, light in falls if turn)
    objectives = [
        ObjectiveState(
            Objective(
                each.name, place(each.at), each.radius, each.turns, each.side, each.camp,
                each.points,
            )
        )
        for each in scenario.objectives
    ]  # fmt: skip
    rounds = rules.time.skirmish_rounds if scenario.skirmish else rules.time.turn_rounds
    world = BattleWorld(
        files.battle_map_of(scenario.map),
        {},
        {},
        objectives,
        rounds,
        scenario.turns,
        scenario.on_time,
        nightfall,
        scenario.skirmish,
        weather=scenario.weather,
        goals=[GoalState(goal) for goal in goals_of(scenario, seed)],
    )
    for turn, light in nightfall:
        if turn == 1:
            world.light = light
    state = BattleState(seed, world, {}, {}, [PendingEvent(e) for e in events_of(scenario, seed)])
    for side in SIDES:
        _ArmySetup(rules, scenario, state, side, difficulty[side]).muster(as_they_are)
    return state


def seat_a_person(state: BattleState, id: UnitId) -> None:
    """Before the first round. The leader of a squad gets a staff, with no rider and no roll."""
    if id not in state.staffs:
        unit = state.world.units[id]
        chief = state.staffs[state.world.sides[unit.side].chief]
        ours = {each: seen for each, seen in chief.knows.contacts.items() if seen.side == unit.side}
        knows = replace(state.minds[id].knows, contacts=ours)
        statuses = {
            each: status if each == id else replace(status, roster=())
            for each, status in chief.statuses.items()
        }
        briefing = replace(chief.briefing, zone=None)
        state.staffs[id] = BattleStaff(
            knows, briefing, False, 0, 0, statuses, weather=chief.weather
        )
    state.staffs[id].by_person = not state.staffs[id].chief


class _ArmySetup:
    def __init__(
        self,
        rules: Rules,
        scenario: BattleScenario,
        state: BattleState,
        side: Side,
        difficulty: SideDifficulty,
    ):
        self.rules, self.scenario, self.state, self.side = rules, scenario, state, side
        self.difficulty, self.entry, self.world = difficulty, scenario.army(side), state.world
        self.postings: dict[UnitId, Posting] = {}
        self.orders: dict[UnitId, OrderEntry] = {}
        self.numbered, self.zone = 0, files.zone_of(self.entry)
        commander = self.entry.commander
        self.chief = self.id_of(commander.name if commander else "")

    def id_of(self, name: str | None) -> UnitId:
        return NOBODY if name is None else opaque(self.state.seed, self.side, name)

    def muster(self, as_they_are: Callable[[Unit], None] | None) -> None:
        entry, world = self.entry, self.world
        commanders = [entry.commander, *entry.officers] if entry.commander else []
        for squad in entry.squads:
            self._squad(squad)
            if as_they_are:
                as_they_are(world.units[self.id_of(squad.name)])
        for figure in entry.figures:
            self._figure(figure)
        for scout in entry.scouts:
            self._horseman(scout, "scout", self.rules.post.scout, None)
        for commander in commanders[1:] + commanders[:1]:
            troop = self.rules.post.commander
            officer = officer_of(self.rules, commander, self.rules.troops[troop])
            self._horseman(commander, "commander", troop, officer)
        for prop in entry.props:
            self._prop(prop)
        late = [self.id_of(name) for name in self.scenario.latecomers(self.side)]
        late += self._muster_defectors()
        units = [world.units[id] for id in self.postings]
        counted = [u for u in units if u.role in ("squad", "figure") and u.id not in late]
        tally = Casualties(
            sum(len(u.men) for u in counted), experience=sum(u.experience for u in counted)
        )
        bias = self.difficulty.bias
        world.sides[self.side] = SideState(
            entry.home, self.chief, bias, tally, zone=self.zone, under_arms=entry.under_arms
        )
        self._stand_under_arms(counted)
        for unit in units:
            self._give_a_mind(unit)
        for id in [id for id in self.postings if id in late]:
            parts = world.units.pop(id), self.state.minds.pop(id), self.postings.pop(id)
            self.state.reinforcements[id] = Reinforcement(*parts)
        for commander in commanders:
            riders = self.rules.post.riders if commander.riders is None else commander.riders
            self._open_headquarters(self.id_of(commander.name), riders, tally.men)
        if not commanders:
            self._open_headquarters(self.chief, 0, tally.men)

    def _muster_defectors(self) -> list[UnitId]:
        """An enemy squad that may come over has its place in this army made ready."""
        enemy = ENEMY[self.side]
        names = {n for event in self.scenario.events if event.side == enemy for n in event.defect}
        squads = [each for each in self.scenario.army(enemy).squads if each.name in names]
        for squad in squads:
            self._squad(replace(squad, under=None, follows=None, order=None))
        return [self.id_of(squad.name) for squad in squads]

    def _stand_under_arms(self, units: list[Unit]) -> None:
        """The hours before the first turn tell on them by the same rule as those after it."""
        if minutes := self.entry.under_arms:
            ctx = RoundContext(self.rules, self.world, Dice(self.state.seed))
            for unit in units:
                if unit.role == "squad":
                    weary(ctx, unit, 0, minutes)
                    self.postings[unit.id] = replace(self.postings[unit.id], spirit=unit.spirit)

    def _soldier(self, profile: Profile, kit: Kit, officer: OfficerRule | None) -> Soldier:
        self.numbered += 1
        return enlist(self.rules, self.numbered, profile, kit, officer)

    def _post(
        self, unit: Unit, name: str, order: OrderEntry | None, under: str | None = None
    ) -> None:
        recount(self.rules, unit)
        if missile := self.rules.missiles.get((unit.kit and unit.kit.missile) or ""):
            unit.ammunition, unit.assembly = missile.ammunition, missile.assembly
            unit.loaded = 0 if missile.assembly else missile.magazine
        unit.commander = self.id_of(under) or self.chief
        unit.morale = unit.spirit = unit.morale or self.rules.morale.start
        self.world.units[unit.id] = unit
        label = self._label(unit, name, under)
        self.postings[unit.id] = Posting(
            unit.id, label, name, unit.role, unit.commander, spirit=unit.spirit
        )
        if order:
            self.orders[unit.id] = order

    def _label(self, unit: Unit, name: str, under: str | None) -> str:
        """A subordinate has a letter, and his squads that letter and a number. The map has room
        for the first character only, so there it shows whose division a squad is in."""
        officers = dict(zip((o.name for o in self.entry.officers), _LABELS[9:] * 2, strict=False))
        if unit.id == self.chief or name in officers:
            return officers.get(name, "@")
        used = [posting.label for posting in self.postings.values()]
        if under:
            fellows = sum(len(label) > 1 and label[0] == officers[under] for label in used)
            return officers[under] + _LABELS[fellows % len(_LABELS)]
        spare = [each for each in _LABELS if each not in officers.values()]
        return spare[sum(len(label) == 1 and label in spare for label in used) % len(spare)]

    def _unit(self, name: str, role: Role, troop: str, at: str, men: list[Soldier]) -> Unit:
        facing = OPPOSITE[self.entry.home]
        return Unit(self.id_of(name), self.side, role, troop, place(at), facing, men)

    def _squad(self, entry: files.SquadEntry) -> None:
        rules, troop = self.rules, self.rules.troops[entry.troop]
        kit = equip(standard_kit(troop), entry)
        kits = [equip(kit, part) for part in entry.issue for _ in range(part.men)]
        people: list[PersonEntry] = [] if entry.follows else [entry, *entry.named]
        men = []
        for index in range(entry.men):
            officer = officer_of(rules, people[index], troop) if index < len(people) else None
            man = self._soldier(troop.profile, kits[index] if index < len(kits) else kit, officer)
            if officer:
                life = most_life(rules.profiles, officer.profile or troop.profile)
                man = replace(man, life=life + rules.leaders.life)
            men.append(man)
        unit = self._unit(entry.name, "squad", entry.troop, entry.at, men)
        unit.facing, unit.formation = (
            entry.facing or unit.facing,
            entry.formation or troop.formations[0],
        )
        each = rules.leaders.experience if entry.experience is None else entry.experience
        unit.experience, unit.morale = each * entry.men, entry.morale or 0
        leader = next((squad for squad in self.entry.squads if squad.name == entry.follows), entry)
        self._post(unit, entry.name, entry.order, leader.under)
        if entry.ammunition is not None and unit.kit and unit.kit.missile:
            unit.ammunition = entry.ammunition
        if entry.follows:
            posting = self.postings[unit.id]
            self.postings[unit.id] = replace(posting, led=False, follows=self.id_of(entry.follows))

    def _figure(self, entry: FigureEntry) -> None:
        troop = self.rules.troops[entry.troop]
        profile, officer = entry.profile or troop.profile, officer_of(self.rules, entry, troop)
        man = self._soldier(profile, equip(standard_kit(troop), entry), officer)
        unit = self._unit(entry.name, "figure", entry.troop, entry.at, [man])
        unit.facing = entry.facing or unit.facing
        unit.figure = FigureState(profile, profile, (), entry.cards)
        self._post(unit, entry.name, entry.order)

    def _horseman(
        self,
        entry: files.ScoutEntry | files.CommanderEntry,
        role: Role,
        troop_name: str,
        officer: OfficerRule | None,
    ) -> None:
        troop = self.rules.troops[troop_name]
        profile = acting_profile(self.rules, role, troop_name, officer)
        man = self._soldier(profile, standard_kit(troop), officer)
        if officer:
            man = replace(man, life=man.life + self.rules.leaders.life)
        self._post(
            self._unit(entry.name, role, troop_name, entry.at, [man]), entry.name, entry.order
        )

    def _prop(self, entry: files.PropEntry) -> None:
        prop = self.rules.props[entry.kind]
        # Its kit is never looked up, but a save cannot be read back with an empty name in it.
        body = Soldier(0, prop.life, 0, Kit("none", "none"))
        unit = self._unit(f"\n{place(entry.at)}", "prop", entry.kind, entry.at, [body])
        unit.figure = FigureState(Profile(kingdom=prop.kingdom), Profile(kingdom=prop.kingdom))
        self.world.units[unit.id] = unit

    def _knowledge(self, id: UnitId, known: list[UnitId]) -> Knowledge:
        world = self.world
        ground = world.ground if self.entry.knows_ground else world.ground.blank()
        contacts = {
            each: exactly(resolved(self.rules), world, world.units[each])
            for each in known
            if each in world.units
        }
        seed = opaque("temperament", self.state.seed, id)
        return Knowledge(id, self.side, ground, contacts, seed, light=world.light)

    def _give_a_mind(self, unit: Unit) -> None:
        posting, entry = self.postings[unit.id], self.orders.get(unit.id)
        friend = self.id_of(entry.follow) if entry else NOBODY
        knows = self._knowledge(unit.id, [posting.superior, posting.follows, friend])
        mind = UnitMind(knows, self.entry.home, posting.superior, self.world.turn_rounds, unit.cell)
        mind.formation, mind.led, mind.follows = unit.formation, posting.led, posting.follows
        me = exactly(resolved(self.rules), self.world, unit)
        if entry and entry.do not in ("attack", "defend"):
            mind.adopt(me, self._order(entry), -1, from_chief=False)
        elif leader := self.orders.get(posting.follows):
            origin = self.world.units[posting.follows].cell
            mind.adopt(me, mind.copied(self.rules, me, self._order(leader), origin), -1, False)
        self.state.minds[unit.id] = mind

    def _order(self, entry: OrderEntry) -> orders.Order:
        cells = tuple(place(name) for name in entry.to)
        task: orders.Task
        match entry.do:
            case "move":
                task = orders.Go(cells)
            case "scout":
                task = orders.Scout(cells)
            case "follow":
                task = orders.Follow(self.id_of(entry.follow))
            case "attack" | "defend":
                task = orders.Lead(entry.do, cells[-1])
            case "pursue":
                task = orders.Pursue()
            case "withdraw":
                task = orders.Withdraw()
            case "hold":
                task = orders.Hold()
            case _:
                assert_never(entry.do)
        wait = orders.Trigger("contact") if entry.wait_contact else None
        if entry.wait_turn:
            wait = orders.Trigger("turn", entry.wait_turn)
        if entry.wait_signal:
            wait = orders.Trigger("signal", entry.wait_signal)
        return orders.Order(
            task, entry.facing, entry.formation, entry.gait, entry.on_sight, entry.on_charge, wait,
            entry.on_lull,
        )  # fmt: skip

    def _open_headquarters(self, id: UnitId, riders: int, men: int) -> None:
        scenario, world, state = self.scenario, self.world, self.state
        title, story = scenario.texts
        own = briefing_in(scenario.translations, self.entry.briefing, self.side)
        briefing = Briefing(
            title,
            paragraphs(story, own, scenario.scale),
            self.side,
            {side: scenario.army(side).name for side in SIDES},
            {side: scenario.army(side).home for side in SIDES},
            self.entry.plan, self.difficulty, world.turn_rounds, world.turns, world.on_time,
            world.nightfall, tuple(each.objective for each in world.objectives), self.postings, men,
            self.zone, tuple(each.goal for each in world.goals), arrivals_of(scenario, self.side),
            tuple(event_of(scenario, state.seed, e) for e in scenario.events if e.foreseen),
            {side: scenario.army(side).under_arms for side in SIDES}, self.entry.hint,
            scenario.history,
        )  # fmt: skip
        props = [u.id for u in world.units.values() if u.side == self.side and u.role == "prop"]
        knows = self._knowledge(id, [*self.postings, *props])
        knows.map = self._with_the_zone(knows.map)
        knows.hear_of(self._believed(nth, belief) for nth, belief in enumerate(self.entry.believes))
        staff = state.staffs[id] = BattleStaff(
            knows, briefing, id == self.chief, riders, riders, {}, weather=world.weather
        )
        if self.entry.knows_enemy and (rival := scenario.army(ENEMY[self.side]).commander):
            him = officer_of(self.rules, rival, self.rules.troops[self.rules.post.commander])
            staff.rival = Rival(him.temper, him.intelligence)
        if (entry := self.orders.get(id)) and entry.do in ("attack", "defend"):
            staff.mission = self._order(entry)
        for each, posting in self.postings.items():
            status = status_of(state, world.units[each])
            # A subordinate has no roll of other officers' men.
            his = staff.chief or posting.superior == id
            staff.statuses[each] = status if his else replace(status, roster=())

    def _with_the_zone(self, known: BattleMap) -> BattleMap:
        """He has ridden over the ground on which he is to draw up."""
        if self.zone is None or known.is_complete:
            return known
        zone, layers = self.zone, known.layers().copy()
        part = slice(zone.top, zone.bottom + 1), slice(zone.left, zone.right + 1)
        layers[part] = self.world.ground.layers()[part]
        return known.redrawn(layers.tobytes())

    def _believed(self, nth: int, belief: files.BeliefEntry) -> Sighting:
        """Made exactly as a true enemy would look, so that nothing tells it from one."""
        troop = self.rules.troops[belief.troop]
        men = [enlist(self.rules, 0, troop.profile, standard_kit(troop), None)] * belief.men
        unit = Unit(
            opaque(self.state.seed, self.side, nth), ENEMY[self.side],
            "stragglers" if belief.fleeing else "squad", belief.troop, place(belief.at),
            self.entry.home, men, morale=self.rules.morale.start,
        )  # fmt: skip
        unit.formation = None if belief.fleeing else next(iter(troop.formations), None)
        recount(self.rules, unit)
        return replace(
            outwardly(resolved(self.rules), exactly(resolved(self.rules), self.world, unit)),
            tile=0,
            metres=0,
        )
