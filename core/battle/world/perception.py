"""The only way out of the true state: what given eyes can see of it."""

import numpy as np

from ...base.grid import distance
from ...base.ids import ENEMY, NOBODY, SIDES, Side, UnitId
from ...base.records import Record, replace
from ...rules.ruleset import Rules
from ..formulas.condition import FigureSheet
from ..formulas.resolved import PlayRules, resolved
from ..formulas.sight import HIDDEN, Viewshed, sight_map
from ..formulas.units import perception_reach
from ..protocol.events import AnyEvent, Commanded, Played, Spotted
from ..protocol.sightings import Control, Observation, Sighting
from .state import BattleWorld, Unit

_FEW = 128  # units
_BAND = 8  # rows


def exactly(play: PlayRules, world: BattleWorld, unit: Unit) -> Sighting:
    """A unit as it truly is, which is how the referee and its own side see it."""
    ground, count, figure = world.ground, len(unit.men), unit.figure
    spot = 2 * (unit.cell[1] * ground.width + unit.cell[0])
    sheet = None
    if figure and count:
        man = unit.men[0]
        sheet = FigureSheet(
            figure.profile, man.life, man.breath, figure.marks, figure.dealt, world.skirmish
        )
    opposed = 0
    if unit.role == "squad":
        for id in unit.foes:
            opposed += len(world.units[id].men)
    return Sighting(
        unit.cell, unit.facing, unit.role, unit.troop, unit.formation, unit.kit, count,
        100 * unit.breath // unit.full_breath if unit.full_breath > 0 else 0,
        unit.morale, play.training_of(unit.experience, count),
        ground.data[spot], ground.data[spot + 1] * ground.rise,
        unit.stance, unit.disorder > 0, len(unit.foes), unit.desperate, unit.leader, unit.champion,
        unit.ammunition, unit.loaded, unit.assembly, sheet, unit.broke,
        unit.lull, opposed, unit.inspired, unit.arms,
        unit.id, unit.side, world.round, unit.moving, unit.cause, unit.parent, unit.wait,
        unit.until,
    )  # fmt: skip


def _roughly(play: PlayRules, men: int) -> int:
    step = play.rounding
    return men if men < step else (men + step // 2) // step * step


def outwardly(play: PlayRules, true: Sighting) -> Sighting:
    """A unit as its enemy sees it: rough numbers, and nothing of what is in hand or mind."""
    men = _roughly(play, true.men)
    nerve = play.start if true.morale >= play.steady else play.shaken
    role, formation, stance = true.role, true.formation, true.stance
    if stance and play.rules.stances[stance].looks_routed:
        role, formation, stance = "stragglers", None, None
    sheet = true.sheet and FigureSheet(
        true.sheet.profile, true.sheet.life, true.sheet.breath, true.sheet.marks, (),
        true.sheet.skirmish,
    )  # fmt: skip
    arms = true.arms and tuple([(name, _roughly(play, count)) for name, count in true.arms])
    person = replace(true.leader, talents=()) if sheet and true.leader else None
    fleeing = role == "stragglers"
    return Sighting(
        true.cell, true.facing, role, true.troop, formation, true.kit, men, 100,
        0 if fleeing or true.morale < play.shaken else nerve, 1, true.tile, true.metres,
        stance, true.disordered, true.foes, False, person, 0,
        1, 1, true.assembly and 1, sheet, None,
        true.lull, _roughly(play, true.opposed), true.inspired, arms,
        true.id, true.side, true.round, true.moving, "routed" if fleeing else None, NOBODY, 0,
        true.until if true.foes else 0,
    )  # fmt: skip


def shows_within(play: PlayRules, world: BattleWorld, unit: Unit, tile: int) -> int:
    """The greatest distance from which its enemies can make a unit out."""
    limit = play.sight(world.light, world.weather)
    if not world.round and (zone := world.sides[unit.side].zone) and zone.holds(unit.cell):
        return 0  # it is yet to be placed
    if unit.revealed >= world.round or unit.foes:
        return limit
    if unit.stance and (hides := play.rules.stances[unit.stance].conceals):
        limit = min(limit, hides)
    hides = play.conceals[tile]
    return hides if 0 < hides < limit else limit


class _Visible(Record, gc=False):
    true: Sighting
    outward: Sighting
    spot: int  # its cell's number
    shows: int  # the farthest from which an enemy can make it out


class BattleScene:
    """One moment of the world, ready to be looked at from anywhere."""

    def __init__(self, rules: Rules, world: BattleWorld) -> None:
        self.rules, self.world = rules, world
        self._sight_map = sight_map(rules, world.ground)
        light = resolved(rules).sight(world.light, world.weather)
        self._far, self._ranks = min(rules.sight.far, light), min(rules.sight.ranks, light)
        self.true: dict[UnitId, Sighting] = {}
        self._units: dict[Side, list[_Visible]] = {side: [] for side in SIDES}
        self._seen: dict[Side, dict[Viewshed, Observation]] = {side: {} for side in SIDES}
        self._banded: dict[tuple[Side, int, int], list[_Visible]] = {}
        self._squads: dict[Side, list[Sighting]] = {side: [] for side in SIDES}
        blind = Viewshed(world.ground, 0, b"")
        self._nothing = Observation(world.round, world.light, [], [], blind)
        play, width = resolved(rules), world.ground.width
        for unit in world.units.values():
            true = self.true[unit.id] = exactly(play, world, unit)
            if unit.role == "squad":
                self._squads[unit.side].append(true)
            spot = unit.cell[1] * width + unit.cell[0]
            shows = shows_within(play, world, unit, true.tile)
            self._units[unit.side].append(_Visible(true, outwardly(play, true), spot, shows))

    def outward(self, id: UnitId) -> Sighting:
        return outwardly(resolved(self.rules), self.true[id])

    def viewshed(self, unit: Sighting, extra: int = 0) -> Viewshed:
        free = unit.role == "commander" or unit.role == "scout"
        limit = (self._far if free else self._ranks) + extra
        return self._sight_map.viewshed(unit.cell, limit if limit > 1 else 1)

    def own_eyes(self, unit: Sighting) -> Observation:
        """A commander looks once for his map and his horse, and a stack once for all in it."""
        if unit.sheet and (extra := perception_reach(self.rules, unit)):
            return self._look(unit.side, self.viewshed(unit, extra), extra)
        sight, looks = self.viewshed(unit), self._seen[unit.side]
        if (seen := looks.get(sight)) is None:
            seen = looks[sight] = self._look(unit.side, sight, 0)
        return seen

    def glance(self, unit: Sighting, cells: int) -> Observation:
        """For one who heeds only enemy squads so near. With none there, he need not look."""
        for squad in self._squads[ENEMY[unit.side]]:
            if distance(unit.cell, squad.cell) <= cells:
                return self.own_eyes(unit)
        return self._nothing

    def army_eyes(self, side: Side) -> Observation:
        """Every friendly pair of eyes at once."""
        ground = self.world.ground
        nearest = np.full(ground.width * ground.height, HIDDEN, np.uint8)
        for each in self._units[side]:
            if each.true.role != "prop":
                sight = self.viewshed(each.true, extra := perception_reach(self.rules, each.true))
                distances = np.frombuffer(sight.distances, np.uint8)
                if extra:
                    seeming = (distances.astype(np.int16) - extra).clip(0, HIDDEN)
                    distances = np.where(distances == HIDDEN, HIDDEN, seeming).astype(np.uint8)
                rows = nearest[sight.first : sight.end]
                np.minimum(rows, distances, out=rows)
        return self._look(side, Viewshed(ground, 0, nearest.tobytes()), 0)

    def all_seeing(self, side: Side) -> Observation:
        """Everything, as it truly is."""
        world, ground = self.world, self.world.ground
        friends = [each.true for each in self._units[side]]
        enemies = [each.true for each in self._units[ENEMY[side]]]
        sight = Viewshed(ground, 0, bytes(ground.width * ground.height))
        return Observation(world.round, world.light, friends, enemies, sight)

    def _units_about(self, side: Side, sight: Viewshed) -> list[_Visible]:
        """In a large army, only those in the bands of rows that the sight reaches."""
        band = _BAND * self.world.ground.width
        first, end = sight.first // band * band, -(-sight.end // band) * band
        if (found := self._banded.get((side, first, end))) is None:
            found = [each for each in self._units[side] if first <= each.spot < end]
            self._banded[side, first, end] = found
        return found

    def _look(self, side: Side, sight: Viewshed, extra: int) -> Observation:
        distances, first, end = sight.distances, sight.first, sight.end
        ours, theirs = self._units[side], self._units[ENEMY[side]]
        if len(self.true) > _FEW:
            ours, theirs = self._units_about(side, sight), self._units_about(ENEMY[side], sight)
        friends = [
            each.true
            for each in ours
            if first <= each.spot < end and distances[each.spot - first] != HIDDEN
        ]
        enemies = [
            each.outward
            for each in theirs
            if first <= each.spot < end
            if (cells := distances[each.spot - first]) <= each.shows + extra or cells <= 1
        ]
        return Observation(self.world.round, self.world.light, friends, enemies, sight)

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
            if state.holder and state.objective.counts_for(state.holder)
        }


def units_in(events: list[AnyEvent]) -> set[UnitId]:
    """All who must be in sight for one of these to be witnessed."""
    ids = {event.who.id for event in events}
    ids.update([foe.id for event in events if (foe := getattr(event, "foe", None))])
    ids.update([event.target.id for event in events if type(event) is Commanded and event.target])
    return ids


def witnessed(
    rules: Rules, side: Side, in_sight: set[UnitId], events: list[AnyEvent]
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
                or (isinstance(event, Played | Commanded) and rules.cards[event.card].secret)
            ):
                continue
            # Men in hiding cannot tell that a scout has found them.
            if type(event) is Spotted and who.side == side:
                continue
            if (foe := getattr(event, "foe", None)) and foe.id not in in_sight:
                continue
            if type(event) is Commanded and who.side != side and (target := event.target):
                event = event if target.id in in_sight else replace(event, target=None)
        found.append(event)
    return found
