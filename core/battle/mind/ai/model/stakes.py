"""Who wins a trial, by the scenario's own terms, and what an unfinished one is worth."""

import numpy as np

from .....base.ids import ENEMY, Side, UnitId
from ....protocol.dispatches import Goal, Objective
from ..aims import open_goals
from ..situation import Situation
from .board import CELL, Array, lengths
from .forces import Forces

_VICTORY, _ROUT = 450, 200
_STRENGTH = 600  # for all of an army's strength against none of the other's
_HASTE = 3  # for each turn by which a victory comes sooner, or a defeat later
_ON_TIME = 100  # for having time on one's side in an unfinished trial
_FOR_STANDING = 3000  # hundredths of morale that a squad is worth for being there at all
_DRAW, _TEDIUM = 40, 12  # what a draw costs, and more for each percent of the day that has gone
_ORDINARY_DAY = 80  # turns


def _soften(scores: Array) -> Array:
    """A rout is little worse than a defeat, so one who is losing will take a gamble."""
    within = scores.clip(-_VICTORY, _VICTORY)
    softened: Array = within + (scores - within) // 4
    return softened


class Stakes:
    def __init__(self, s: Situation, forces: Forces, count: int, lost: tuple[int, int]) -> None:
        """`lost` is the men whom each army is without already."""
        staff, briefing = s.staff, s.staff.briefing
        self.s, self.forces = s, forces
        self.sides: tuple[Side, Side] = briefing.side, ENEMY[briefing.side]
        self.turns = briefing.turns - s.turn + 1
        self.men: Array = np.maximum(1, forces.men.sum(1) + np.array(lost)[:, None])
        self.open: Array = np.ones(count, np.bool_)
        self.scores: Array = np.zeros(count, np.int64)
        self.points: Array = np.zeros(count, np.int64)  # his, less the enemy's
        self.gone: Array = np.zeros((2, count), np.int64)  # men who have got away
        self.goals = [(goal, np.ones(count, np.bool_)) for goal in open_goals(staff)]
        for nth, met in staff.goals.items():
            self.points += met * briefing.goals[nth].points * self._sign(briefing.goals[nth].side)
        self.places = []
        for nth, objective in enumerate(briefing.objectives):
            held = np.zeros((2, count), np.int32)
            if control := staff.controls.get(nth):
                held[self.sides.index(control.holder)] = control.turns
            if objective.turns or objective.points or (objective.camp and nth not in staff.sacked):
                self.places.append((objective, held, np.full(count, nth not in staff.sacked)))
        self.start = self._lead(forces.men > 0, forces.morale)
        self.leads: Array = np.zeros(count, np.int64)  # summed over the steps
        self.steps = 0
        self.blows = [(e, np.ones(count, np.bool_)) for e in briefing.foreseen if e.lost and e.side]

    def _sign(self, side: Side | None) -> int:
        return 0 if side is None else 1 if side == self.sides[0] else -1

    def _inside(self, place: Objective, x: Array, y: Array, standing: Array) -> Array:
        gap = lengths(
            x - (place.cell[0] * CELL + CELL // 2), y - (place.cell[1] * CELL + CELL // 2)
        )
        inside: Array = standing & (gap <= (place.radius + 1) * CELL)
        return inside

    def _squad(self, id: UnitId) -> tuple[int, int] | None:
        for side, army in enumerate(self.forces.armies):
            for nth, unit in enumerate(army):
                if unit.id == id:
                    return side, nth
        return None

    def judge(
        self, x: Array, y: Array, standing: Array, morale: Array, turn: Array, span: Array
    ) -> bool:
        """It may change `standing` and `morale`. Returns whether every trial is decided."""
        rules, points = self.s.rules, self.points
        winner = np.zeros(len(turn), np.int64)
        for objective, held, whole in self.places:
            there = self._inside(objective, x, y, standing).sum(1) > 0
            alone = there & ~there[::-1]
            held += span
            held *= alone
            for side, name in enumerate(self.sides):
                if objective.won_by(name):
                    winner += self._sign(name) * (held[side] >= objective.turns)
                if objective.points and objective.counts_for(name):
                    points = points + self._sign(name) * objective.points * alone[side]
                if objective.camp == name:
                    morale[side] -= 100 * rules.morale.camp_lost * (whole & alone[1 - side])
                    whole &= ~alone[1 - side]
        for goal, unsettled in self.goals:
            met, missed = self._outcome(goal, x, y, standing, turn)
            met, missed, sign = met & unsettled, missed & unsettled & ~met, self._sign(goal.side)
            unsettled &= ~(met | missed)
            self.points += sign * goal.points * met
            if not goal.points:
                winner += sign * met - sign * (missed & (goal.do == "protect"))
        self._bring_tidings(standing, morale)
        in_ranks = (self.forces.men * standing).sum(1) + self.gone
        broken = 100 * in_ranks <= self.men * rules.morale.army_breaks
        winner = np.sign(winner + broken[1] - broken[0].astype(np.int64))
        timed_out = turn >= self.turns
        ends = self.open & (broken.any(0) | (winner != 0) | timed_out)
        lead = self._lead(standing, morale)
        self.leads += lead - self.start
        self.steps += 1
        if ends.any():
            on_time = np.where(
                points != 0, np.sign(points), self._sign(self.s.staff.briefing.on_time)
            )
            winner = np.where((winner == 0) & timed_out, on_time, winner)
            # The luck of a fight could easily have gone the other way, and that of a race less so.
            fought = _soften(winner * _ROUT + self._so_far(lead))
            decided = winner * (_VICTORY - _HASTE * np.minimum(turn, 40)) + lead // 4
            scores = np.where(
                broken.any(0), fought, np.where(timed_out, self._on_time(winner), decided)
            )
            self.scores = np.where(ends, scores, self.scores)
            self.open &= ~ends
        return not self.open.any()

    def _outcome(
        self, goal: Goal, x: Array, y: Array, standing: Array, turn: Array
    ) -> tuple[Array, Array]:
        """For each trial, whether it is met, and whether it is missed."""
        side, nothing = self.sides.index(goal.side), np.zeros(len(turn), np.bool_)
        late = turn > goal.turn - self.s.turn if goal.turn else nothing
        squad = self._squad(goal.person)
        fallen = ~standing[squad] if squad else nothing
        if goal.place is None:
            return (fallen, late) if goal.do == "take" else (~fallen & (turn >= self.turns), fallen)
        inside = self._inside(self.s.staff.briefing.objectives[goal.place], x, y, standing)
        if goal.do == "delay":
            return late, inside[1 - side].any(0)
        if goal.do == "protect":
            return inside[squad] if squad else nothing, fallen
        men = (self.forces.men * inside)[side].sum(0)
        if goal.do == "escape":
            self.gone[side] += men
            standing[side] &= ~inside[side]
            men = self.gone[side] + self.s.staff.got_away * (side == 0)
        return men >= goal.men, late

    def _bring_tidings(self, standing: Array, morale: Array) -> None:
        """What the scenario says will follow the loss of a certain squad."""
        for event, pending in self.blows:
            if (squad := self._squad(event.lost)) and event.side:
                due, side = pending & ~standing[squad], self.sides.index(event.side)
                pending &= ~due
                for nth, unit in enumerate(self.forces.armies[side] if due.any() else []):
                    if any(unit.id == each[0] for each in event.defect):
                        morale[side, nth] *= ~due
                    elif unit.id in event.whom or not event.whom:
                        morale[side, nth] += 100 * event.morale * due

    def _lead(self, standing: Array, morale: Array) -> Array:
        """The share of his army that is left, less the enemy's, by men and by their morale."""
        forces = self.forces
        heart = np.maximum(0, morale - forces.breaks_at) + _FOR_STANDING
        fresh = 100 * self.s.rules.morale.start - forces.breaks_at + _FOR_STANDING
        left = ((forces.men * heart * standing).sum(1) + self.gone * fresh) * _STRENGTH
        left //= self.men * fresh
        lead: Array = left[0] - left[1]
        return lead

    def prospects(self, standing: Array, morale: Array) -> Array:
        leaning = _ON_TIME * self._sign(self.s.staff.briefing.on_time)
        return np.where(
            self.open, _soften(self._so_far(self._lead(standing, morale)) + leaning), self.scores
        )

    def _on_time(self, winner: Array) -> Array:
        """Early in the day there is time to think again, and it matters less."""
        gone = 100 * self.s.turn // min(self.s.staff.briefing.turns, _ORDINARY_DAY)
        lost, drawn = (
            -min(2 * _VICTORY, _VICTORY * 2 // 3 + _TEDIUM * gone),
            -_DRAW - _TEDIUM * gone,
        )
        return np.where(winner > 0, _VICTORY * 3 // 4, np.where(winner < 0, lost, drawn))

    def _so_far(self, lead: Array) -> Array:
        """An early lead counts for more than a late one, which owes more to chance."""
        left = self.s.rules.planning.steps - self.steps
        gained: Array = 2 * (self.leads + (lead - self.start) * left) // self.s.rules.planning.steps
        total: Array = self.start + gained + (lead - self.start) // 2
        return total
