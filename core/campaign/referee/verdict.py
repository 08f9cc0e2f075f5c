"""How a side falls, and how a campaign ends."""

from collections import Counter

from ..formulas.forces import NEUTRAL, Holding
from ..protocol.dispatches import Goal
from ..protocol.events import Raised, SideFell, Who
from ..protocol.orders import Camp, Entrust
from ..protocol.sightings import CampaignEnding, CampaignVerdict
from ..world.perception import who
from ..world.state import CampaignWorld
from . import officers
from .context import DayContext


def find_heirs(ctx: DayContext) -> None:
    """When a lord's army is no more, the commander of the greatest that is left succeeds him.

    With none left, a town of his finds him an heir.
    """
    world = ctx.world
    for side, power in world.powers.items():
        if not power.fallen and power.chief not in world.armies:
            armies = [army for army in world.armies.values() if army.side == side]
            if armies:
                power.chief = max(armies, key=lambda army: (army.men, army.id)).id
            elif side in world.careers and not (world.careers[side].fate or power.landed):
                continue  # he will be found alone
            elif seat := _last_refuge(ctx, side):
                heir, seat.governor = seat.governor, 0
                army = officers.new_army(ctx, seat, heir)
                officers.school(ctx, seat)
                world.people[army.commander].stand_in, power.chief = False, army.id
                army.counted = not power.direct
                task = Camp() if power.direct else Entrust(seat.cell)
                ctx.events.append(Raised(ctx.day, who(army), task, 0))
            else:
                fall(ctx, side)


def _last_refuge(ctx: DayContext, side: str) -> Holding | None:
    towns = [hold for hold in ctx.world.holds.values() if hold.side == side and hold.district >= 0]
    return max(
        towns, key=lambda hold: (not hold.besieged, hold.governor > 0, hold.levy), default=None
    )


def standing(world: CampaignWorld) -> list[str]:
    return [side for side, power in world.powers.items() if not power.fallen]


def fall(ctx: DayContext, side: str) -> None:
    """Its men go home, and its towns obey nobody."""
    world = ctx.world
    world.powers[side].fallen = True
    ctx.events.append(SideFell(ctx.day, Who(0, side, "", (0, 0))))
    if len(standing(world)) <= 1:
        return  # the last day's map is left as it stood
    for army in [army for army in world.armies.values() if army.side == side]:
        officers.disperse(ctx, army)
    for hold in world.holds.values():
        if hold.side == side:
            hold.side, hold.governor, hold.building = NEUTRAL, 0, ""
            officers.school(ctx, hold)
    for id in [id for id, each in world.people.items() if side in (each.side, each.captor)]:
        officers.strike_off(ctx, id)
    world.treaties = [each for each in world.treaties if side not in each.sides]
    ctx.note_treaties()


def judge(ctx: DayContext) -> None:
    world = ctx.world
    men: Counter[str] = Counter()
    for army in world.armies.values():
        men[army.side] += army.men
    towns = Counter([hold.side for hold in world.holds.values() if hold.kind == "town"])
    for side, power in world.powers.items():
        spent = world.breaks and men[side] * 100 <= power.tally.men * world.breaks
        homeless = power.landed and not towns[side] and men[side] < ctx.rules.stacking.squad
        if not power.fallen and (spent or homeless):
            fall(ctx, side)
    left = standing(world)
    winners = [
        side
        for side in left
        if any(_met(world, goal, side, towns, men[side]) for goal in world.goals)
    ]
    if len(left) < min(2, len(world.powers)):
        world.verdict = CampaignVerdict(left[0] if left else None, _ending(world))
    elif winners:
        world.verdict = CampaignVerdict(winners[0] if len(winners) == 1 else None, "objective")
    elif world.day >= world.days:
        most = [side for side in left if towns[side] == max(towns[each] for each in left)]
        by_towns = any(goal.share for goal in world.goals) and len(most) == 1
        world.verdict = CampaignVerdict(most[0] if by_towns else world.on_time, "time")


def _met(world: CampaignWorld, goal: Goal, side: str, towns: Counter[str], men: int) -> bool:
    if goal.side not in (None, side) or men < goal.men:
        return False
    enough = towns[side] * 100 >= goal.share * towns.total()
    return enough and all(world.holds[id].side == side for id in goal.holds)


def _ending(world: CampaignWorld) -> CampaignEnding:
    beaten = [power.tally for power in world.powers.values() if power.fallen]
    taken = sum(tally.captured for tally in beaten) * 2
    return "surrender" if taken > sum(t.men + t.recruited for t in beaten) else "broken"


def concede(ctx: DayContext, side: str) -> None:
    fall(ctx, side)
    if len(left := standing(ctx.world)) <= 1:
        ctx.world.verdict = CampaignVerdict(left[0] if left else None, "surrender")
