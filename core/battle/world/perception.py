"""The only way out of the true state: what given eyes can see of it."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from ...base.ids import ENEMY, SIDES, Side, UnitId
from ...rules.ruleset import Rules
from ..formulas.condition import FigureSheet
from ..formulas.sight import HIDDEN, Viewshed, sight_map
from ..formulas.units import perception_reach, training_of
from ..protocol.events import AnyEvent, Played, Spotted
from ..protocol.sightings import Control, Observation, Sighting
from .state import BattleWorld, Unit

# A unit's look, its place in a viewshed, and the farthest that it shows.
_Visible = tuple[Sighting, int, int]


def exactly(rules: Rules, world: BattleWorld, unit: Unit) -> Sighting:
    """A unit as it truly is, which is how the referee and its own side see it."""
    ground, count, figure = world.ground, len(unit.men), unit.figure
    spot = 2 * (unit.cell[1] * ground.width + unit.cell[0])
    sheet = None
    if figure and count:
        man = unit.men[0]
        sheet = FigureSheet(figure.profile, man.life, man.breath, figure.marks, figure.dealt)
    return Sighting(
        unit.cell, unit.facing, unit.role, unit.troop, unit.formation, unit.kit, count,
        100 * unit.breath // unit.full_breath if unit.full_breath > 0 else 0,
        unit.morale, training_of(rules, unit.experience, count),
        ground.data[spot], ground.data[spot + 1] * ground.rise,
        unit.stance, unit.disorder > 0, len(unit.foes), unit.desperate, unit.leader, unit.champion,
        unit.ammunition, unit.loaded, unit.assembly, sheet, unit.broke,
        unit.id, unit.side, world.round, unit.moving, unit.cause, unit.parent, unit.wait,
    )  # fmt: skip


def outwardly(rules: Rules, true: Sighting) -> Sighting:
    """A unit as its enemy sees it: rough numbers, and nothing of what is in hand or mind."""
    step, morale = rules.sight.rounding, rules.morale
    men = true.men if true.men < step else (true.men + step // 2) // step * step
    nerve = morale.start if true.morale >= morale.steady else morale.shaken
    role, formation, stance = true.role, true.formation, true.stance
    if stance and rules.stances[stance].looks_routed:
        role, formation, stance = "stragglers", None, None
    sheet = true.sheet and FigureSheet(
        true.sheet.profile, true.sheet.life, true.sheet.breath, true.sheet.marks
    )
    person = replace(true.leader, talents=()) if sheet and true.leader else None
    fleeing = role == "stragglers"
    return Sighting(
        true.cell, true.facing, role, true.troop, formation, true.kit, men, 100,
        0 if fleeing or true.morale < morale.shaken else nerve, 1, true.tile, true.metres,
        stance, true.disordered, true.foes, False, person, 0,
        1, 1, true.assembly and 1, sheet, None,
        true.id, true.side, true.round, true.moving, "routed" if fleeing else None,
    )  # fmt: skip


def shows_within(rules: Rules, world: BattleWorld, unit: Unit, tile: int) -> int:
    """The greatest distance from which its enemies can make a unit out."""
    limit = rules.light[world.light].sight
    if unit.revealed >= world.round or unit.foes:
        return limit
    if unit.stance and (hides := rules.stances[unit.stance].conceals):
        limit = min(limit, hides)
    hides = rules.tiles[tile].conceals
    return hides if 0 < hides < limit else limit


class BattleScene:
    """One moment of the world, ready to be looked at from anywhere."""

    def __init__(self, rules: Rules, world: BattleWorld) -> None:
        self.rules, self.world = rules, world
        self._sight_map = sight_map(rules, world.ground)
        self._light = rules.light[world.light].sight
        self.true: dict[UnitId, Sighting] = {}
        self._to_friends: dict[Side, list[_Visible]] = {side: [] for side in SIDES}
        self._to_enemies: dict[Side, list[_Visible]] = {side: [] for side in SIDES}
        self._seen: dict[tuple[Side, bytes, int], Observation] = {}
        width = world.ground.width
        for unit in world.units.values():
            true = self.true[unit.id] = exactly(rules, world, unit)
            spot = unit.cell[1] * width + unit.cell[0]
            self._to_friends[unit.side].append((true, spot, self._light))
            shows = shows_within(rules, world, unit, true.tile)
            self._to_enemies[unit.side].append((outwardly(rules, true), spot, shows))

    def viewshed(self, unit: Sighting, extra: int = 0) -> Viewshed:
        ranges, free = self.rules.sight, unit.role in ("commander", "scout")
        limit = min(ranges.far if free else ranges.ranks, self._light) + extra
        return self._sight_map.viewshed(unit.cell, limit if limit > 1 else 1)

    def own_eyes(self, unit: Sighting) -> Observation:
        """A commander looks once for his map and his horse, and a stack once for all in it."""
        extra = perception_reach(self.rules, unit) if unit.sheet else 0
        sight = self.viewshed(unit, extra)
        key = unit.side, sight.distances, extra
        if (seen := self._seen.get(key)) is None:
            seen = self._seen[key] = self._look(unit.side, sight, extra)
        return seen

    def army_eyes(self, side: Side) -> Observation:
        """Every friendly pair of eyes at once."""
        ground = self.world.ground
        known = ground.blank()
        nearest = np.full(ground.width * ground.height, HIDDEN, np.int16)
        for unit, _, _ in self._to_friends[side]:
            if unit.role != "prop":
                sight = self.viewshed(unit, extra := perception_reach(self.rules, unit))
                distances = np.frombuffer(sight.distances, np.uint8)
                if extra:
                    distances = np.where(
                        distances == HIDDEN, HIDDEN, distances.astype(np.int16) - extra
                    )
                np.minimum(nearest, distances, out=nearest)
                known = known.merged(sight.map)
        return self._look(side, Viewshed(nearest.clip(0).astype(np.uint8).tobytes(), known), 0)

    def all_seeing(self, side: Side) -> Observation:
        """Everything, as it truly is."""
        world = self.world
        friends, enemies = ([m[0] for m in self._to_friends[s]] for s in (side, ENEMY[side]))
        distances = bytes(world.ground.width * world.ground.height)
        return Observation(world.round, world.light, friends, enemies, world.ground, distances)

    def _look(self, side: Side, sight: Viewshed, extra: int) -> Observation:
        distances = sight.distances
        friends = [unit for unit, spot, _ in self._to_friends[side] if distances[spot] != HIDDEN]
        enemies = [
            unit
            for unit, spot, shows in self._to_enemies[ENEMY[side]]
            if distances[spot] <= shows + extra or distances[spot] <= 1
        ]
        return Observation(
            self.world.round, self.world.light, friends, enemies, sight.map, distances
        )

    def as_it_looked(self, event: AnyEvent, look: Sighting) -> AnyEvent:
        """An enemy's event, giving away no more than the last look that was had of him."""
        who, true = event.who, self.true.get(look.id)
        if true is None:
            return event
        if look.round < true.round:
            who = replace(who, cell=look.cell)
        elif look.role != true.role:
            who = replace(who, role=look.role)
        return event if who is event.who else replace(event, who=who)

    def controls(self) -> dict[int, Control]:
        """The beacons that are burning, which the whole field can see."""
        return {
            index: Control(state.holder, state.turns)
            for index, state in enumerate(self.world.objectives)
            if state.holder and state.objective.won_by(state.holder)
        }


def witnessed(
    rules: Rules, side: Side, in_sight: set[UnitId], events: Iterable[AnyEvent]
) -> list[AnyEvent]:
    """The events known to someone who had these units in sight, before the round or after it."""
    found = []
    for event in events:
        who = event.who
        if event.known_to != "all":
            if who.id not in in_sight:
                continue
            if who.side != side and (
                event.known_to == "friends"
                or (type(event) is Played and rules.cards[event.card].secret)
            ):
                continue
            # Men in hiding cannot tell that a scout has found them.
            if type(event) is Spotted and who.side == side:
                continue
            if (foe := getattr(event, "foe", None)) and foe.id not in in_sight:
                continue
        found.append(event)
    return found
