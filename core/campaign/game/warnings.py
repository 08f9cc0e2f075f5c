"""What is legal in a campaign's file, and yet can hardly be what its author meant."""

from collections.abc import Iterator

from ...base.dice import Dice
from ...base.grid import Cell
from ...base.messages import message
from ...maps.marching import efforts
from ...maps.pathfinding import FAR, Reach
from ...maps.projection import CELL
from ...rules.ruleset import Rules
from ...rules.schema import Fault
from ..referee.context import DayContext
from ..referee.verdict import judge
from ..scenario.provinces import seated
from ..scenario.schema import LoadedCampaign, cell_of
from .setup import against_the_computer, hold_id, muster


def campaign_warnings(rules: Rules, loaded: LoadedCampaign) -> list[Fault]:
    """For a campaign that has no faults."""
    loaded = seated(loaded, 0)
    scenario = loaded.scenario
    levels = dict.fromkeys(scenario.sides, next(iter(rules.difficulty)))
    world = muster(rules, loaded, 0, against_the_computer(rules, scenario.sides, levels), ()).world
    ctx = DayContext(rules, loaded.land, world, Dice(0))
    return [*_out_of_reach(ctx, loaded), *_decided_at_the_start(ctx)]


def _decided_at_the_start(ctx: DayContext) -> Iterator[Fault]:
    """The referee himself is asked, with no goal and then with one at a time."""
    world = ctx.world
    goals, world.goals = world.goals, ()
    judge(ctx)
    for side, power in world.powers.items():
        if power.fallen:
            yield ("sides", side), message("campaign_design.falls_at_once", side=side)
    for index, goal in enumerate(goals):
        world.goals, world.verdict = (goal,), None
        judge(ctx)
        if (verdict := ctx.world.verdict) and verdict.ending == "objective":
            won = "campaign_design.won_at_once" if verdict.winner else "campaign_design.tie_at_once"
            yield ("goals", index), message(won, side=verdict.winner)


def _out_of_reach(ctx: DayContext, loaded: LoadedCampaign) -> Iterator[Fault]:
    rules, land, world = ctx.rules, ctx.land, ctx.world
    pace, days = rules.campaign.pace, loaded.scenario.days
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
            for army in world.armies.values()
            if army.side == side
        )

    def least_effort(a: Cell, b: Cell) -> int:
        """To come beside it."""
        steps = max(abs(a[0] - b[0]), abs(a[1] - b[1])) - 1
        return steps * CELL * rules.marching.least_rate // 100

    for index, goal in enumerate(loaded.scenario.goals):
        for spot in goal.hold:
            cell = cell_of(land, spot)
            for side in [goal.side] if goal.side else world.powers:
                if world.holds[hold_id(cell)].side != side and not can_reach(side, cell):
                    cause = message("campaign_design.too_far", side=side, place=spot, day=days)
                    yield ("goals", index, "hold"), cause
