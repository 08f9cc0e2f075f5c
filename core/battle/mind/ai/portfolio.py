"""The whole plans that an army might follow on this ground, against that enemy."""

from ....base.grid import Cell, Facing, centre, distance, offset, relative, towards
from ....base.records import replace
from ....rules.planning import PlanKind
from ...formulas.flood import FAR
from ...formulas.long_day import minutes_of
from ...protocol.dispatches import Objective
from ...protocol.plans import BattlePlan, Part
from ...protocol.sightings import Sighting
from .armies import Army
from .battle_line import BattleLine
from .ground import Crossing, GroundReading
from .model.board import board_of
from .model.matchups import exchange_rate, habits_of, sort_of
from .situation import Situation

_GUARDS_FROM = 5  # squads, in an army that can spare one to stand guard
_WIDE = 6  # squads that may always stand abreast
_HANDS = -1, 1


class Portfolio:
    def __init__(self, s: Situation, army: Army, enemy: Army) -> None:
        self.s, self.army, self.enemy = s, army, enemy
        self.facing = towards(army.centre, enemy.centre, army.forward)
        if abs(relative(army.centre, army.forward, enemy.centre)[0]) > s.doctrine.counter:
            ahead = relative(army.centre, army.forward, enemy.centre)[0] > 0
            self.facing = army.forward if ahead else self.facing
        # A line far wider than the enemy's, or than the field, would only straggle.
        span = s.map.height if self.facing in ("east", "west") else s.map.width
        self.widest = max(2, min(max(_WIDE, len(enemy.foot) + 3), span // s.doctrine.spacing - 1))

    def _line(self, place: Cell, stands: bool, facing: Facing | None = None) -> BattleLine:
        """With those already told off who have a place or a person to look after."""
        s, army = self.s, self.army
        line = BattleLine(s, army, place, facing or self.facing, stands)
        for unit in army.squads:
            if unit.id in army.aims.wards and len(army.squads) > 1:
                line.take(unit, line.part("guard", unit, -s.doctrine.behind - 2, 0))
        if army.temper.reserve and len(army.squads) >= _GUARDS_FROM:
            for place_to_keep in self._to_guard(place if stands else self.enemy.centre):
                # It need only stand there, so the least of them will do.
                spare = line.shooters or line.foot[1:]
                if spare:
                    guard = min(spare, key=lambda u: distance(u.cell, place_to_keep.cell))
                    line.take(guard, Part("guard", s.open_to(guard, place_to_keep.cell)))
        return line

    def _to_guard(self, front: Cell) -> list[Objective]:
        """Its camp; and a place that the enemy could win by before anyone could get back to it."""
        aims, doctrine = self.army.aims, self.s.doctrine
        urgent = [
            each
            for each in aims.to_keep
            if each not in aims.to_take and each.turns <= doctrine.counter and not each.points
            if distance(each.cell, self.army.centre) < distance(each.cell, self.enemy.centre)
        ]
        places = [aims.camp] if aims.camp else []
        return [each for each in places + urgent[:1] if distance(each.cell, front) > doctrine.shy]

    def _plan(self, kind: PlanKind, line: BattleLine, marches: int | None) -> BattlePlan:
        return BattlePlan(kind, line.place, line.facing, line.the_rest(), marches)

    def advance(self, place: Cell | None = None) -> BattlePlan:
        line = self._line(place or self.enemy.centre, stands=False)
        line.line(line.reserve(), self.widest)
        return self._plan("advance", line, self.s.turn)

    def stand(
        self, kind: PlanKind, place: Cell, marches: int | None = None, all_in: bool = False
    ) -> BattlePlan:
        line = self._line(place, stands=True, facing=self._facing_from(place))
        x, y = self.s.map.clamp(offset(place, line.facing, -1))
        no_room = board_of(self.s.rules, self.s.map).backed(line.facing).item(y, x)
        line.line([] if all_in or no_room else line.reserve(), self.widest)
        return replace(self._plan(kind, line, marches), eager=kind == "seize")

    def _facing_from(self, place: Cell) -> Facing:
        beyond = relative(place, self.facing, self.enemy.centre)[0] > 0
        return self.facing if beyond else towards(place, self.enemy.centre, self.facing)

    def stand_fast(self, kind: PlanKind = "hold", marches: int | None = None) -> BattlePlan:
        """Each where he is."""
        plan = self.stand(kind, self.front, marches)
        cells = {unit.id: unit.cell for unit in self.army.squads}
        parts = {
            id: part if part.job == "guard" else Part(part.job, cells[id])
            for id, part in plan.parts.items()
        }
        return replace(plan, parts=parts)

    @property
    def front(self) -> Cell:
        cells = [unit.cell for unit in self.army.foot]
        return centre(cells) if cells else self.army.centre

    def press_on(self, kind: PlanKind, place: Objective | None, goal: Cell) -> BattlePlan:
        """All make for one place, and fight only who stands in the way."""
        parts = {unit.id: Part("runner", goal) for unit in self.army.squads}
        return BattlePlan(kind, goal, self.facing, parts, None, watch=(goal,) if place else ())

    def escapes(self, way_out: Objective, ground: GroundReading) -> list[BattlePlan]:
        """Straight there; round the enemy; and either way with the foot sent against him."""
        army, found = self.army, []
        facing = towards(army.centre, way_out.cell, self.facing)
        for way in (
            (),
            *[ground.way_round(army.centre, way_out.cell, facing, hand) for hand in _HANDS],
        ):
            plan = self.press_on("escape", way_out, way_out.cell)
            parts = {id: replace(part, way=way[1:]) for id, part in plan.parts.items()}
            found.append(replace(plan, parts=parts))
            spare = [unit for unit in army.foot if unit.id not in army.aims.wards]
            spare.sort(key=lambda unit: distance(unit.cell, self.enemy.centre))
            if cover := spare[: len(spare) if army.aims.wards else len(army.squads) // 3]:
                line = BattleLine(self.s, army, self.enemy.centre, self.facing, stands=False)
                line.rank("line", cover, 0)
                found.append(replace(plan, parts=parts | line.parts, marches=self.s.turn))
        return found

    def _strongest(self, units: list[Sighting]) -> list[Sighting]:
        """Best first, by how each would fare against the enemy's usual squad."""
        foe = sort_of((self.enemy.foot or self.enemy.squads)[0])

        def lead(unit: Sighting) -> int:
            dealt, taken = exchange_rate(self.s.rules, sort_of(unit), foe, False)
            return taken - dealt

        return sorted(units, key=lead)

    def envelop(self, hands: tuple[int, ...], place: Cell | None = None) -> BattlePlan | None:
        """On one hand or both. With a place, the line waits there and the wings stand forward."""
        s = self.s
        line = self._line(place or self.enemy.centre, stands=place is not None)
        foot, horse = line.abreast(line.foot), line.abreast(line.horse)
        each = min(len(foot) // 3, (len(foot) - 2) // len(hands)) if len(foot) > 2 else 0
        each = max(each, 1) if len(foot) > len(hands) + 1 else 0
        wings = {-1: foot[:each], 1: foot[len(foot) - each :]}
        half = len(horse) // 2
        wings[-1] += horse[:half] if len(hands) > 1 else horse
        wings[1] += horse[half:] if len(hands) > 1 else horse
        if not all(wings[hand] for hand in hands) or len(foot) < 2:
            return None
        line.line([unit for hand in hands for unit in wings[hand]], self.widest)
        for hand in hands:
            line.wing(wings[hand], hand, 0 if place else s.doctrine.shy)
        plan = self._plan(
            "pincer" if len(hands) > 1 else "envelop", line, None if place else s.turn
        )
        beside = offset(self.enemy.centre, self.facing, 0, hands[0] * s.doctrine.engage)
        return replace(plan, watch=(s.map.clamp(beside),))

    def refuse(self, hand: int) -> BattlePlan | None:
        """The best foot strike the end of his line on that hand, and the rest hang back."""
        s, spacing = self.s, self.s.doctrine.spacing
        ends = [relative(self.enemy.centre, self.facing, u.cell)[1] for u in self.enemy.foot]
        line = self._line(self.enemy.centre, stands=False)
        if len(line.foot) < 3 or not ends:
            return None
        shift = hand * max(0, max([hand * each for each in ends]) - spacing // 2)
        foot = line.abreast(line.foot)[::-hand]
        foot = self._strongest(foot) if not s.now else foot
        strikers, back = foot[: len(foot) - len(foot) // 3], foot[len(foot) - len(foot) // 3 :]
        outer = line.abreast(strikers)[::-hand][: len(strikers) // 3] + line.horse
        line.line(back + outer, self.widest)
        line.wing(outer, hand, s.doctrine.shy // 2)
        line.wing(back, -hand, -s.doctrine.counter, "reserve")
        plan = self._plan("refuse", line, s.turn)
        place = s.map.clamp(offset(plan.place, self.facing, 0, shift))
        return replace(plan, place=place, shift=shift)

    def hunt(self, prey: Sighting) -> BattlePlan | None:
        """The best foot hold him, the next best come at his open side, and the rest cover them."""
        s, spacing = self.s, self.s.doctrine.spacing
        shift = relative(self.enemy.centre, self.facing, prey.cell)[1]
        line, hand = self._line(prey.cell, stands=False), 1 if shift > 0 else -1
        if len(line.foot) < 3:
            return None
        best, second, *others = self._strongest(line.foot)
        for nth, unit in enumerate([best, *others]):
            line.take(unit, line.part("line", unit, -nth, -hand * spacing * nth))
        line.wing([second, *line.horse], hand, s.doctrine.shy // 2)
        return replace(self._plan("hunt", line, s.turn), shift=shift, prey=prey.id)

    def contest(self, crossings: list[Crossing]) -> BattlePlan:
        """Foot close as many of them as they can, the first first."""
        main = crossings[0]
        line = self._line(centre(main.posts), stands=True, facing=main.facing)
        open_ways = []
        for crossing in crossings:
            if len(crossing.posts) > len(line.foot) and crossing is not main:
                open_ways.append(crossing.middle)
                continue
            for post in crossing.posts[: len(line.foot)]:
                unit = min(line.foot, key=lambda each: distance(each.cell, post))
                line.take(unit, Part("line", post))
        line.width = len(main.posts)
        return replace(self._plan("crossing", line, None), watch=tuple(open_ways))

    def detour(self, way: tuple[Cell, ...], share: int) -> BattlePlan | None:
        """So many percent go round, the horse among them, and the rest go straight."""
        plan, army = self.advance(), self.army
        foot = sorted(army.foot, key=lambda unit: distance(unit.cell, way[0]))
        going = army.squads if share == 100 else army.horse + foot[: len(foot) * share // 100]
        parts = dict(plan.parts)
        for unit in going:
            if (part := parts[unit.id]).job != "guard":
                job = "line" if part.job == "reserve" and share < 100 else part.job
                parts[unit.id] = replace(part, job=job, way=way)
        return replace(plan, kind="detour", parts=parts, watch=way[-1:]) if going else None

    def ambush(self, ground: GroundReading, route: list[Cell]) -> BattlePlan | None:
        """Some bar the way. The rest lie along it, fighters and shooters by turns."""
        s, army, enemy = self.s, self.army, self.enemy
        places = [
            each
            for each in ground.hiding_places(route)
            if distance(each.post, army.centre) + s.doctrine.shy < distance(each.post, enemy.centre)
        ]
        if len(places) < 2 or len(army.squads) < 3 or not army.foot:
            return None
        end = min(len(route) - 1, route.index(places[-1].mark) + s.doctrine.shy)
        facing = towards(route[end], route[max(0, end - s.doctrine.shy)], self.facing)
        line = self._line(route[end], stands=True, facing=facing)
        bar = self._strongest(line.foot)[: max(1, len(line.foot) // 4)]
        line.rank("line", bar, 0)
        for nth, each in enumerate(reversed(places)):
            fighters = line.foot or line.horse
            group = (line.shooters or fighters) if nth % 2 else (fighters or line.shooters)
            if group:
                unit = min(group, key=lambda u: distance(u.cell, each.post))
                line.take(unit, Part("hidden", each.post, onward=(each.mark,)))
        return replace(self._plan("ambush", line, None), watch=(route[len(route) // 4],))

    def lure(self, plan: BattlePlan) -> BattlePlan | None:
        """The same standing plan, but one of the line goes out first and runs back to it."""
        s = self.s
        able = [u for u in self.army.foot if plan.parts[u.id].job == "line" and s.feint_of(u)]
        cells = distance(plan.place, self.enemy.centre) - s.doctrine.chase
        if not able or len(self.army.squads) < 3 or cells < s.doctrine.counter:
            return None
        bait = min(able, key=lambda unit: distance(unit.cell, self.enemy.centre))
        out = s.footing(centre([plan.place] * s.doctrine.chase + [self.enemy.centre] * cells))
        part = Part("bait", out, onward=(plan.parts[bait.id].post,))
        return replace(plan, kind="lure", parts=plan.parts | {bait.id: part})

    def raid(
        self, plan: BattlePlan, camp: Objective, ground: GroundReading, hand: int
    ) -> BattlePlan | None:
        """The same plan, but the fastest squad goes round to wait near his camp."""
        s, army = self.s, self.army
        spare = [unit for unit in army.squads if plan.parts[unit.id].job != "guard"]
        if len(spare) < 3:
            return None
        raider = max(spare, key=lambda unit: habits_of(s.rules, sort_of(unit)).stride)
        way = ground.way_round(army.centre, camp.cell, self.facing, hand)
        if not way:
            return None
        part = Part("raider", way[2], way=way[:2], onward=(way[3], s.open_to(raider, camp.cell)))
        return replace(plan, kind="raid", parts=plan.parts | {raider.id: part}, watch=(camp.cell,))

    def _seen_going(self, goal: Cell, ground: GroundReading, hand: int) -> int:
        """How much of the way round on that hand lies open to an enemy who comes on."""
        army, enemy = self.army.centre, self.enemy.centre
        way = ground.way_round(army, goal, self.facing, hand)
        watchers = [self.s.footing(cell) for cell in (enemy, centre([army, enemy]))]
        return ground.exposure(way, watchers) if way else FAR

    def _in_time(self, place: Cell) -> bool:
        """A line that must walk far back to its ground would be caught with its back turned."""
        s, back = self.s, -relative(self.front, self.facing, place)[0]
        is_placed = not s.now and s.staff.briefing.zone is not None
        return is_placed or 3 * back <= distance(self.front, self.enemy.centre)

    def harass(self) -> BattlePlan | None:
        """For as long as the arrows and the day will last. The rest wait out of the enemy's way."""
        s, army = self.s, self.army
        habits = [habits_of(s.rules, sort_of(unit)) for unit in army.shooters]
        nearest = min(self.enemy.squads, key=lambda unit: distance(unit.cell, army.centre))
        elusive = all(each.keeps_away for each in habits)
        if not habits or nearest.id < 0 or (nearest.moving and not elusive):
            return None
        forward = relative(self.front, self.facing, nearest.cell)[0] - 2
        forward -= min([each.range for each in habits]) + s.doctrine.counter * elusive
        place = s.footing(offset(self.front, self.facing, max(0, forward)))
        arrows = max(
            [100 * u.ammunition // max(1, habits[n].shots) for n, u in enumerate(army.shooters)]
        )
        left = s.staff.briefing.turns - s.turn
        turns = min(arrows, max(left // 3, left - s.rules.time.long_wait // 2))
        return self.stand("harass", place, s.turn + turns) if turns else None

    def waits(self) -> list[BattlePlan]:
        """For most of what is left of the day, if that is long enough to tell."""
        s, briefing = self.s, self.s.staff.briefing
        spare = briefing.turns - s.turn - s.rules.time.long_wait // 2
        longest = minutes_of(s.rules, briefing.turns * briefing.turn_rounds)
        longest += briefing.under_arms.get(self.enemy.side, 0)
        seen = any(each.tile for each in self.enemy.squads)
        if not seen or spare < s.rules.time.long_wait // 2 or longest <= s.rules.day.fresh_for:
            return []
        return [self.stand_fast("wait", s.turn + spare)]

    def all(self, ground: GroundReading) -> list[BattlePlan]:
        army, enemy, aims, s = self.army, self.enemy, self.army.aims, self.s
        width = max(1, len(army.foot) - len(self._line(self.front, stands=False).reserve()))
        lines = ground.strong_lines(self.facing, min(width, self.widest), self.front, enemy.centre)
        bound_for = min(
            [each.cell for each in aims.to_keep] or [army.centre],
            key=lambda cell: distance(cell, enemy.centre),
        )
        lines = [place for place in lines if self._in_time(place)]
        holds = [self.stand("hold", place) for place in lines] + [self.stand_fast()]
        # Where its wings can rest on barriers, a line needs no reserve.
        if width < len(army.foot) <= self.widest and not ground.board.net.is_plain:
            lines = ground.strong_lines(self.facing, len(army.foot), self.front, enemy.centre)
            holds[1:1] = [
                self.stand("hold", place, all_in=True) for place in filter(self._in_time, lines[:1])
            ]
        found: list[BattlePlan | None] = [self.advance(), *holds]
        for each in aims.to_take[:2]:
            place = s.open_to(army.squads[0], each.cell)
            found += [self.stand("seize", place), self.envelop(_HANDS, place)]
        found += [self.stand("hold", s.footing(each.cell)) for each in aims.to_keep[:2]]
        found += self.escapes(aims.way_out, ground) if aims.way_out else []
        if crossings := ground.crossings(enemy.centre, bound_for):
            found += [self.contest(crossings[:1])] + [self.contest(crossings)] * (
                len(crossings) > 1
            )
        goal = aims.to_take[0].cell if aims.to_take else enemy.centre
        for crossing in ground.crossings(army.centre, goal)[1:]:
            found += [self.detour((crossing.middle,), share) for share in (100, 50)]
        found += [self.envelop(hands) for hands in ((-1,), (1,), _HANDS)]
        found += [self.envelop(_HANDS, self.front), *[self.refuse(hand) for hand in _HANDS]]
        found += [self.hunt(unit) for unit in enemy.squads if unit.id in aims.prey][:1]
        beyond = s.footing(s.map.edge(army.centre, s.staff.briefing.homes[army.side]))
        ambush = self.ambush(
            ground, ground.route(enemy.centre, bound_for if aims.to_keep else beyond)
        )
        lure = self.lure(holds[0])
        found += [ambush, lure, self.harass(), *self.waits()]
        if camp := aims.their_camp:
            hand = min(_HANDS, key=lambda each: self._seen_going(camp.cell, ground, each))
            found += [self.raid(each, camp, ground, hand) for each in (self.advance(), *holds[:2])]
        return [each for each in found if each]
