"""What is legal in a campaign's file, and yet can hardly be what its author meant."""

from collections.abc import Iterator

from ...base.dice import Dice
from ...base.grid import Cell
from ...campaign.theatre import Theatre
from ...campaign.verdict import judge
from ...rules.book import Rules
from ...rules.fields import Fault
from ...rules.globe import CELL
from ...rules.marching import FAR, Reach, efforts
from .muster import against_the_computer, hold_id, muster
from .scenario import Script, cell_of


def campaign_warnings(rules: Rules, script: Script) -> list[Fault]:
    """For a campaign that has no faults."""
    scenario = script.scenario
    levels = dict.fromkeys(scenario.sides, next(iter(rules.difficulty)))
    realm = muster(rules, script, 0, against_the_computer(rules, scenario.sides, levels), ()).realm
    theatre = Theatre(rules, script.land, realm, Dice(0))
    return [*_out_of_reach(theatre, script), *_decided_at_the_start(theatre)]


def _decided_at_the_start(theatre: Theatre) -> Iterator[Fault]:
    """The referee himself is asked, with no goal and then with one at a time."""
    realm = theatre.realm
    goals, realm.goals = realm.goals, ()
    judge(theatre)
    for side, power in realm.powers.items():
        if power.fallen:
            yield ("sides", side), f"{side} has too few men to stand, and falls on the first day"
    for index, goal in enumerate(goals):
        realm.goals, realm.verdict = (goal,), None
        judge(theatre)
        if (verdict := theatre.realm.verdict) and verdict.ending == "objective":
            who = verdict.winner or "more than one side"
            yield ("goals", index), f"{who} meets this goal at the start, so the game ends on day 1"


def _out_of_reach(theatre: Theatre, script: Script) -> Iterator[Fault]:
    rules, land, realm = theatre.rules, theatre.land, theatre.realm
    pace, days = rules.campaign.pace, script.scenario.days
    longest_day = max(
        pace.party_rapid,
        max(pace.party, pace.party_riding, pace.light, pace.horse, rules.marching.day)
        + max(pace.dashes),
    )
    floods: list[Reach] = []  # one for each stretch of connected land that is asked about

    def can_reach(side: str, goal: Cell) -> bool:
        reach = next((each for each in floods if each.at(goal) is not None), None)
        if reach is None:
            floods.append(reach := efforts(rules.marching, land, goal, FAR - 1))
        return any(
            reach.at(army.cell) is not None and least_effort(army.cell, goal) <= days * longest_day
            for army in realm.armies.values()
            if army.side == side
        )

    def least_effort(a: Cell, b: Cell) -> int:
        """To come beside it."""
        steps = max(abs(a[0] - b[0]), abs(a[1] - b[1])) - 1
        return steps * CELL * rules.marching.least_rate // 100

    for index, goal in enumerate(script.scenario.goals):
        for spot in goal.hold:
            cell = cell_of(land, spot)
            for side in [goal.side] if goal.side else realm.powers:
                if realm.holds[hold_id(cell)].side != side and not can_reach(side, cell):
                    cause = f"no army of {side} can reach {spot} by day {days}"
                    yield ("goals", index, "hold"), cause
