"""Carrying out a plan for one turn: who attacks, who is relieved, and who goes to his post."""

from ....base.grid import FRONT, Cell, centre, distance, straight_line
from ....base.records import replace
from ...formulas.condition import side_towards
from ...formulas.sight import sight_map
from ...formulas.units import missile_of
from ...protocol.dispatches import Intent
from ...protocol.orders import Go, Order
from ...protocol.plans import BattlePlan, Job, Part
from ...protocol.sightings import Sighting
from . import responses
from .armies import Army
from .fight_forecast import FightForecast
from .objectives import contest_objectives
from .outbox import Outbox
from .relief import Relief
from .situation import Situation
from .stations import Stations
from .targets import Targets

_ON_ERRANDS: tuple[Job, ...] = "guard", "raider", "runner", "bait"
_WORTH_AN_ORDER = 100  # hundredths of a man
_WORTH_THE_BOWS, _WORTH_THE_RESERVE = 300, 1500


class Execution:
    def __init__(
        self, s: Situation, outbox: Outbox, army: Army, plan: BattlePlan, since: int, foresees: bool
    ) -> None:
        """The plan has been in force `since` that round."""
        self.s, self.outbox, self.army, self.foresees = s, outbox, army, foresees
        parts = {unit.id: _part_of(s, plan, unit) for unit in army.squads}
        self.plan = plan = replace(plan, parts=parts)
        self.line = [unit for unit in army.squads if parts[unit.id].job == "line"]
        self.front = centre([unit.cell for unit in self.line]) if self.line else s.centre
        # He goes by where the enemy will be when an order arrives, not by where he was.
        reach = s.doctrine.engage + s.temper.boldness
        self.joined = any(
            distance(unit.cell, enemy.cell) - s.advance_of(enemy, delay) <= reach
            and any(s.can_fight(each, enemy) for each in s.squads)
            for unit in self.line or s.squads
            for delay in [s.delay(unit)]
            for enemy in s.enemies
        )
        self.targets = Targets(s, outbox, army.aims.prey, foresees)
        self.stations = Stations(s, outbox, plan, since, self.front, self.joined, foresees)
        self.committed = self._time_for_the_reserve()

    @property
    def next_front(self) -> Cell:
        """Where the middle of the line should be in a turn's time."""
        cells = distance(self.front, anchor := self.stations.anchor)
        moves = (self.foresees and not self.joined) or not self.s.now
        step = min(cells, self.s.doctrine.behind + 2) * moves
        return centre([self.front] * (cells - step) + [anchor] * step) if cells else self.front

    def give_orders(self) -> Intent:
        s, parts = self.s, self.plan.parts
        free = [u for u in s.squads if not s.in_melee(u) and not self.outbox.on_opening_plan(u)]
        free = [unit for unit in free if not self._is_parted(unit)]
        sent = contest_objectives(s, self.outbox, self.army, self.plan, free, self.joined)
        free = [unit for unit in free if unit.id not in sent]
        free.sort(key=lambda unit: (parts[unit.id].job != "line", s.clearance(unit.cell)))
        fighters = [unit for unit in free if self._may_fight(unit) and not unit.ammunition]
        fighters = [unit for unit in fighters if not self._rests(unit)]
        relief = Relief(s, self.outbox, self.targets, self.line)
        relieving = [unit for unit in fighters if relief.send(unit)]
        fighters = [unit for unit in fighters if unit not in relieving]
        fighting = any(s.in_melee(unit) for unit in s.friends)
        if self.foresees and fighting and not self.stations.stands_off:
            forecast = FightForecast(s, self.army.aims.prey)
            attacking = self._attack_by_forecast(forecast, fighters)
            shooters = [unit for unit in free if unit.ammunition and self._may_fight(unit)]
            attacking += [unit for unit in shooters if self._go_in(forecast, unit)]
        else:
            attacking = self._attack_by_habit(fighters)
        for unit in free:
            busy = unit in attacking or unit in relieving
            if not busy and not (unit.ammunition and self._shoot(unit)):
                self.stations.send(unit)
        self.stations.beat_the_drum()
        if self.joined:
            reserve = any(part.job == "reserve" for part in parts.values())
            return "commit_reserve" if self.committed and reserve else "keep_reserve"
        moves = self.stations.marches or self.plan.eager
        return "hold" if not moves else "advance" if s.enemies or s.place else "search"

    def _attack_by_habit(self, fighters: list[Sighting]) -> list[Sighting]:
        """Returns those who attack."""
        targets, attacking = self.targets, []
        for unit in fighters:
            game = [each for each in self._fair_game(unit) if not self._over_water(unit, each)]
            game = [each for each in game if not targets.is_screened(unit, each)] or game
            if enemy := targets.best(unit, game):
                way = (
                    targets.round_the_flank(unit, enemy) if targets.attackers[enemy.id] > 1 else ()
                )
                targets.send(unit, enemy, way, self.plan.parts[unit.id].job == "reserve")
                attacking.append(unit)
        return attacking

    def _attack_by_forecast(
        self, forecast: FightForecast, fighters: list[Sighting]
    ) -> list[Sighting]:
        """The attack that is worth most is ordered first, and the others weighed again."""
        targets, attacking = self.targets, list[Sighting]()
        pressed = [unit for unit in fighters if self._is_pressed(unit)]
        undecided = [unit for unit in fighters if unit not in pressed]
        options = {unit.id: forecast.attacks(unit, targets.kept(unit)) for unit in undecided}
        undecided.sort(key=lambda unit: -options[unit.id][0].worth if options[unit.id] else 0)
        left = []
        for unit in undecided:
            found = forecast.attacks(unit, targets.kept(unit)) if attacking else options[unit.id]
            found = [each for each in found if not self._over_water(unit, each.enemy)]
            job = self.plan.parts[unit.id].job
            waits = job == "reserve" and not self.committed
            if found and (best := found[0]).worth > (
                _WORTH_THE_RESERVE if waits else _WORTH_AN_ORDER
            ):
                forecast.commit(best)
                targets.attackers[best.enemy.id] += 1
                targets.send(unit, best.enemy, best.approach.way, job == "reserve")
                attacking.append(unit)
            elif job in ("line", "wing", "hidden") or self._drags_on():
                left.append(unit)
        return pressed + attacking + self._attack_by_habit(left)

    def _go_in(self, forecast: FightForecast, unit: Sighting) -> bool:
        """Foot shooters take to their knives at a held enemy's back, if he has no help near."""
        s, rules = self.s, self.s.rules
        bare = [
            enemy.id
            for enemy in s.enemies
            if enemy.foes == 1 and not forecast.sent[enemy.id]
            if not (enemy.formation and rules.formations[enemy.formation].all_round)
            if all(e.foes or missile_of(rules, e) for e in s.near(enemy.cell, s.doctrine.alarm))
        ]
        if not bare or rules.troops[unit.troop].mounted:
            return False
        for each in forecast.attacks(unit, None):
            if each.enemy.id in bare and each.approach.at_flank and each.worth > _WORTH_THE_BOWS:
                forecast.commit(each)
                self.outbox.send(unit, Order(Go((*each.approach.way, each.enemy.cell))))
                return True
        return False

    def _is_parted(self, unit: Sighting) -> bool:
        """Whether a push or a step back has only parted it from its enemy for a moment."""
        s = self.s
        just_fought = unit.until > unit.round or s.staff.statuses[unit.id].pause == "melee"
        if unit.ammunition or not just_fought or s.now - unit.round > s.doctrine.resend // 2:
            return False
        return any(not each.foes and each.round >= unit.round for each in s.near(unit.cell, 2))

    def _is_pressed(self, unit: Sighting) -> bool:
        """Whether it will be at blows before any order can reach it."""
        s, delay, kept = self.s, self.s.delay(unit), self.targets.kept(unit)
        for enemy in s.near(unit.cell, s.doctrine.engage):
            cells = distance(unit.cell, enemy.cell) - 2
            if enemy.id == kept and cells <= 1 + delay * 3 // 4:
                return True
            if enemy.foes or missile_of(s.rules, enemy):
                continue
            coming = side_towards(s.rules, enemy, unit.cell) == FRONT
            nearest = all(distance(enemy.cell, u.cell) > cells for u in s.squads if not u.foes)
            if coming and nearest and cells <= (delay + 2) * (enemy.moving or unit.moving):
                return True
        return False

    def _may_fight(self, unit: Sighting) -> bool:
        part = self.plan.parts[unit.id]
        if part.job in _ON_ERRANDS and not self.stations.is_over(unit):
            return False
        if part.job == "hidden" and not self.stations.has_struck(unit):
            return False
        if self.stations.is_needed(unit):
            return False
        return not self.s.entrenched(unit) and not self.stations.way_left(unit)

    def _over_water(self, unit: Sighting, enemy: Sighting) -> bool:
        """A defender keeps to his own bank."""
        if self.stations.marches or self.plan.eager or not self.foresees:
            return False
        tiles, ground = self.s.rules.tiles, self.s.map
        wet = [tiles[ground.tile(cell)].water for cell in straight_line(unit.cell, enemy.cell)]
        return any(wet) and not wet[-1]

    def _fair_game(self, unit: Sighting) -> list[Sighting]:
        s, targets, job = self.s, self.targets, self.plan.parts[unit.id].job
        threats = [
            enemy for enemy in s.threats if distance(unit.cell, enemy.cell) <= s.doctrine.engage
        ]
        if self.stations.stands_off:
            return self._out_alone(unit)
        if s.rules.troops[unit.troop].mounted and job != "line":
            return targets.for_horse(unit, self.joined) or threats
        if job == "reserve":
            found = self._for_the_reserve(unit)
        elif job == "wing" and not self.outbox.enemy_held():
            found = s.near(
                unit.cell, s.doctrine.counter if self.stations.marches else s.doctrine.shy
            )
        elif self.stations.marches or self.plan.eager or job in ("wing", "hidden"):
            found = s.enemies if self.joined else []
            aside = s.place and not s.staff.mission and s.clearance(s.place) > s.doctrine.engage
            if aside and self.plan.eager:
                found = [e for e in found if distance(unit.cell, e.cell) <= s.doctrine.counter]
        else:
            found = self._for_a_defender(unit)
        return targets.catchable(unit, found + [each for each in threats if each not in found])

    def _out_alone(self, unit: Sighting) -> list[Sighting]:
        """While the arrows do the work, only those who have come out alone are worth a blow."""
        s = self.s
        free = [enemy for enemy in s.enemies if not enemy.foes]
        away = s.doctrine.engage - s.doctrine.spacing
        return [
            enemy
            for enemy in s.near(unit.cell, s.doctrine.engage)
            if enemy.foes
            or enemy.morale < s.rules.morale.steady
            or s.rules.troops[enemy.troop].mounted
            if all(e is enemy or distance(e.cell, enemy.cell) > away for e in free)
        ]

    def _for_a_defender(self, unit: Sighting) -> list[Sighting]:
        """He lets the enemy come, and strikes at those who are caught or exposed."""
        s, doctrine = self.s, self.s.doctrine
        fresh = min(s.staff.briefing.army[unit.id].spirit, s.rules.morale.start)
        worn = s.minutes_under_arms(unit.side) > s.rules.day.fresh_for
        galled = unit.morale < fresh - s.rules.morale.friend_broke and not (
            worn and not s.is_shot_at(unit)
        )
        return [
            enemy
            for enemy in s.enemies
            if (enemy.foes and not self.targets.beyond_the_wall(enemy))
            or (galled and distance(unit.cell, enemy.cell) <= doctrine.engage)
            or (
                distance(unit.cell, enemy.cell) <= doctrine.counter
                and (self.targets.is_exposed(unit, enemy) or s.rules.tiles[enemy.tile].footing < 0)
            )
        ]

    def _for_the_reserve(self, unit: Sighting) -> list[Sighting]:
        """A bare flank, or a fresh enemy coming on. Against a held front it would only queue."""
        s, doctrine = self.s, self.s.doctrine
        if not self.committed:
            return [enemy for enemy in s.near(unit.cell, doctrine.shy) if not enemy.foes]
        found = (
            s.enemies if self.stations.marches or self.plan.eager else self._for_a_defender(unit)
        )
        return [
            enemy
            for enemy in found
            if self._drags_on()
            or (enemy.foes and self.targets.has_open_side(unit, enemy))
            or (not enemy.foes and distance(unit.cell, enemy.cell) <= doctrine.counter)
        ]

    def _time_for_the_reserve(self) -> bool:
        s = self.s
        if s.staff.first_melee is None:
            return False
        failing = any(u.morale < s.rules.morale.steady or u.foes > 1 for u in self.line)
        broken = any(unit.role == "stragglers" for unit in s.mine)
        # The side that commits last finds flanks that can no longer turn to meet it.
        spent = not any(
            not enemy.foes and not missile_of(s.rules, enemy)
            for enemy in s.near(self.front, s.doctrine.engage)
        )
        return failing or broken or spent or self._drags_on()

    def _drags_on(self) -> bool:
        since = self.s.staff.first_melee
        return since is not None and self.s.now - since >= self.s.doctrine.commit_after

    def _rests(self, unit: Sighting) -> bool:
        """A rallied or relieved squad is left to it while others still fight."""
        s, morale = self.s, self.s.rules.morale
        if 2 * unit.morale > morale.steady + morale.shaken:
            return False
        menaced = any(not enemy.foes for enemy in s.near(unit.cell, s.doctrine.shy))
        return not menaced and any(each.foes > 0 for each in self.line)

    def _shoot(self, unit: Sighting) -> bool:
        s, missile = self.s, missile_of(self.s.rules, unit)
        if missile is None or not self._may_fight(unit):
            return False
        marks = [enemy for enemy in s.enemies if s.can_fight(unit, enemy)]
        marks = [enemy for enemy in marks if not self._over_water(unit, enemy)]
        marks = [enemy for enemy in marks if not enemy.foes] or marks
        if (mark := s.nearest_foe(unit, marks)) is None:
            return False
        cells, seeks = distance(unit.cell, mark.cell), self.plan.kind == "harass"
        waiting = not (self.stations.marches or self.plan.eager) and s.staff.first_melee is None
        if not seeks and (waiting or cells > missile.range + s.doctrine.counter):
            return False
        if any(self.targets.kept(unit) == each.id for each in marks):
            return True
        running = self.outbox.expected(unit)[1]
        view = sight_map(s.rules, s.map).viewshed(unit.cell, s.rules.sight.far)
        in_range = cells <= missile.range and view.shows(mark.cell)
        if running or not in_range or s.now - unit.round > s.doctrine.resend:
            answer = responses.answer_to_a_charge(s, unit)
            self.outbox.send(unit, Order(Go((mark.cell,), mark.id), on_charge=answer))
        return True


def _part_of(s: Situation, plan: BattlePlan, unit: Sighting) -> Part:
    """One who has rallied since the plan was made, or has shot all away, joins the reserve."""
    part = plan.parts.get(unit.id)
    behind: Cell = -s.doctrine.behind, 0
    if part is None:
        return Part("shot" if unit.ammunition else "reserve", behind, abreast=True)
    return replace(part, job="reserve") if part.job == "shot" and not unit.ammunition else part
