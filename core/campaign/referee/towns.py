"""What a lord has done in his towns, and how they rise against him."""

from collections import Counter

from ...base.ids import opaque
from ...characters.creation import generate
from ..formulas import economy
from ..formulas.forces import NEUTRAL, Holding
from ..protocol import events as ev
from ..protocol.decrees import Reinforce, Summon
from ..protocol.orders import Join
from ..world.perception import who
from ..world.state import Person, enter
from . import holdings, honours, officers, recruiting
from .context import DayContext
from .petitioning import drafted, portrait, put

_GARRISON, _HAS_A_LORD = 4, 2  # added to a town's test against a summons
_UNREST = 25  # points of peace lost, for each -1 on it
_AFTER_REVOLT = 70  # peace


def begin_building(ctx: DayContext, hold: Holding, name: str) -> None:
    hold.building, hold.finished = name, ctx.day + economy.building_days(ctx.rules, hold, name)


def finish_buildings(ctx: DayContext) -> None:
    for hold in ctx.world.holds.values():
        if hold.building and hold.besieged:
            hold.finished += 1
        elif hold.building and hold.finished <= ctx.day:
            name, hold.building = hold.building, ""
            hold.built = (*hold.built, name)
            hold.peace = min(100, hold.peace + ctx.rules.statecraft.buildings[name].peace)
            ctx.events.append(ev.Built(ctx.day, who(hold), name))


def buy_grain(ctx: DayContext, hold: Holding, coin: int) -> int:
    """Returns what it came to."""
    rate = economy.grain_for_a_coin(ctx.rules, ctx.season())
    coin = min(coin, -(-(economy.granary(ctx.rules, ctx.land, hold) - hold.grain) // rate))
    honours.spend(ctx, hold.side, coin)
    hold.grain += coin * rate
    enter(ctx.ledger.grain, "bought", coin * rate)
    return coin


def search(ctx: DayContext, hold: Holding) -> bool:
    odds = ctx.rules.statecraft.court.search_odds + ctx.world.powers[hold.side].repute // 2
    odds += economy.households(ctx.land, hold) // 1000
    found = ctx.dice.below(100, ctx.day, hold.id, "search") < odds
    if found:
        bring_applicant(ctx, hold)
    return found


def bring_applicant(ctx: DayContext, hold: Holding) -> None:
    rules, id = ctx.rules, opaque("applicant", hold.id, ctx.day)
    if id in ctx.world.people:
        return
    level = ctx.dice.below(3, ctx.day, hold.id, "level")
    him = generate(rules, ctx.dice.seed, id % 1_000_003, level)
    gift = 1 + ctx.dice.below(max(1, rules.statecraft.court.gifted), ctx.day, hold.id, "gift")
    him.attributes = him.attributes._replace(mental=him.attributes.mental + gift)
    ctx.world.people[id] = Person(id, NEUTRAL, him)
    enter(ctx.ledger.coin, "officers_own", him.coin)
    put(ctx, hold.side, drafted(ctx, "applicant", hold.cell, portrait(ctx, id), hold))


def reinforce(ctx: DayContext, hold: Holding, decree: Reinforce) -> None:
    army = officers.new_army(ctx, hold, 0)
    coin = ctx.world.powers[hold.side].coin
    for _ in range(decree.squads):
        recruiting.raise_squad(ctx, army, hold, decree.troop)
    enter(ctx.ledger.coin, "spent", ctx.world.powers[hold.side].coin - coin)
    recruiting.fit_out(ctx, army, hold)
    ctx.events.append(ev.Raised(ctx.day, who(army), Join(decree.army), army.men))


def summon(ctx: DayContext, side: str, hold: Holding, decree: Summon) -> None:
    rules, values, siege = ctx.rules, ctx.rules.statecraft.envoys, ctx.values.siege
    near = sum([army.fit for army in ctx.friends(side, hold.cell, values.summons_reach)])
    coin = min(decree.coin, ctx.world.powers[side].coin)
    modifiers = (
        ("holding_out", values.summons + _HAS_A_LORD * (hold.side != NEUTRAL)),
        ("garrison", _GARRISON * bool(ctx.friends(hold.side, hold.cell, 0))),
        ("high_walls", economy.gain(rules, hold, "nerve")),
        ("outnumbered", -min(siege.most_odds, near // max(1, hold.militia))),
        ("days_besieged", -(hold.besieged // siege.days)),
        ("unrest", -((100 - hold.peace) // _UNREST)),
        ("lords_name", -honours.steps_of_repute(ctx, side)),
        ("bribed", -min(siege.most_odds, coin // values.bribe)),
    )
    roll = ctx.roll(hold.id, "summons", tuple([each for each in modifiers if each[1]]))
    if roll.success:
        ctx.world.summoned[hold.id] = ctx.day
    else:
        honours.spend(ctx, side, coin)
        holdings.change_hands(ctx, hold, side, 0)
    ctx.events.append(ev.Summoned(ctx.day, ev.Who(hold.id, side, hold.name, hold.cell), roll))


def ungoverned(ctx: DayContext) -> Counter[str]:
    holds = ctx.world.holds.values()
    return Counter([hold.side for hold in holds if hold.district >= 0 and not hold.governor])


def risk_revolt(ctx: DayContext, hold: Holding) -> None:
    if ctx.dice.below(100, ctx.day, hold.id, "revolt") < economy.revolt_risk(ctx.rules, hold):
        holdings.change_hands(ctx, hold, NEUTRAL, 0)
        hold.peace, hold.militia = _AFTER_REVOLT, economy.full_militia(ctx.rules, ctx.land, hold)
