"""What is legal in a battle's file, and yet can hardly be what its author meant."""

from collections.abc import Iterator
from heapq import heappop, heappush

from ...base.grid import Cell, around, distance
from ...base.ids import ENEMY, SIDES, Side
from ...base.messages import Message, message
from ...rules.cards import Moving
from ...rules.entries import FigureEntry
from ...rules.ruleset import Rules
from ...rules.schema import Fault
from ..formulas.routes import step_cost
from .schema import BattleScenario, ObjectiveEntry, SquadEntry, battle_map_of, place


def scenario_warnings(rules: Rules, scenario: BattleScenario) -> list[Fault]:
    """For a scenario that has no faults."""
    check = _Objectives(rules, scenario)
    return list(_too_late(scenario)) + [
        (("objectives", index), warning)
        for index, objective in enumerate(scenario.objectives)
        for warning in check.warnings(objective)
    ]


def _too_late(scenario: BattleScenario) -> Iterator[Fault]:
    late = message("scenario_checks.never_comes", last=scenario.turns)
    for index, event in enumerate(scenario.events):
        if (event.turn or 1) + event.delay > scenario.turns:
            yield ("events", index), late
    for side in SIDES:
        for index, squad in enumerate(scenario.army(side).squads):
            if (squad.arrives or 0) > scenario.turns:
                yield (side, "squads", index, "arrives"), late


class _Objectives:
    def __init__(self, rules: Rules, scenario: BattleScenario) -> None:
        self.rules, self.scenario, self.battle_map = rules, scenario, battle_map_of(scenario.map)
        # All the ground that a side's foot or horse can reach, once a search has exhausted it.
        self.reachable: dict[tuple[Side, bool], set[Cell]] = {}

    def fighters(self, side: Side) -> tuple[SquadEntry | FigureEntry, ...]:
        army = self.scenario.army(side)
        return army.figures if self.scenario.skirmish else army.squads

    def warnings(self, objective: ObjectiveEntry) -> Iterator[Message]:
        name, turns, last = objective.name, objective.turns, self.scenario.turns
        winners = [side for side in SIDES if turns and objective.side in (None, side)]
        if turns > last:
            yield message("scenario_checks.held_too_long", name=name, turns=turns, last=last)
        takers = [side for side in SIDES if side in winners or objective.camp == ENEMY[side]]
        shut_out = [side for side in takers or SIDES if not self.can_reach(side, objective)]
        if len(shut_out) == len(SIDES):
            yield message("scenario_checks.unreachable", name=name, cell=objective.at)
        elif shut_out and takers:
            yield message(
                "scenario_checks.unreachable_for", side=shut_out[0], name=name, cell=objective.at
            )
        there = [
            side
            for side in SIDES
            if any(_gap(place(each.at), objective) <= 0 for each in self.fighters(side))
        ]
        if len(there) != 1:
            return
        holder, enemy = there[0], ENEMY[there[0]]
        if objective.camp == enemy:
            yield message(
                "scenario_checks.camp_lost_at_once", holder=holder, name=name, enemy=enemy
            )
        if holder in winners and turns <= last and not self.can_contest(enemy, objective):
            yield message(
                "scenario_checks.won_standing_still", holder=holder, name=name, turns=turns
            )

    def can_contest(self, side: Side, objective: ObjectiveEntry) -> bool:
        """Whether it has time for an order, and might come before the hold is complete."""
        if objective.turns == 1 or not self.can_reach(side, objective):
            return False
        if self.scenario.skirmish:
            return True
        rounds = objective.turns * self.rules.time.turn_rounds
        return any(
            _gap(place(squad.at), objective) * self.rules.movement.straight
            <= rounds * _top_pace(self.rules, squad.troop)
            for squad in self.fighters(side)
        )

    def can_reach(self, side: Side, objective: ObjectiveEntry) -> bool:
        return any(self.search(side, mounted, objective) for mounted in (False, True))

    def search(self, side: Side, mounted: bool, objective: ObjectiveEntry) -> bool:
        """By the referee's own steps, nearest the objective first."""
        if (side, mounted) in self.reachable:
            return any(_gap(cell, objective) <= 0 for cell in self.reachable[side, mounted])
        troops, goal = self.rules.troops, place(objective.at)
        seen = {place(f.at) for f in self.fighters(side) if troops[f.troop].mounted == mounted}
        frontier = sorted((distance(cell, goal), cell) for cell in seen)
        while frontier:
            cells, cell = heappop(frontier)
            if cells <= objective.radius:
                return True
            for step in around(cell):
                if step not in seen and step_cost(self.rules, self.battle_map, cell, step, mounted):
                    seen.add(step)
                    heappush(frontier, (distance(step, goal), step))
        self.reachable[side, mounted] = seen
        return False


def _gap(cell: Cell, objective: ObjectiveEntry) -> int:
    """Cells still to go before one stands within the objective."""
    return distance(cell, place(objective.at)) - objective.radius


def _top_pace(rules: Rules, name: str) -> int:
    """In its fastest formation, by the fastest card, on a road."""
    troop, formations = rules.troops[name], rules.formations
    formed = max(max(formations[f].pace) * formations[f].road_pace for f in troop.formations)
    gaits = [card.lead for card in rules.cards.values() if "squad" in card.roles]
    gait = max(each.pace for each in gaits if isinstance(each, Moving))
    return troop.pace * formed * gait // 100**3
