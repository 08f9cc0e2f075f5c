"""One day, as the referee sees it: `morning`, then any battles, then `evening`."""

from collections import Counter
from collections.abc import Mapping
from typing import assert_never

from ...base.grid import Cell
from ...rules.rolls import Roll
from ..formulas import camping, logistics
from ..formulas.forces import Army, ArmyId
from ..protocol.cards import DayCard, MorningPlan, Requisition
from ..protocol.events import Halted, Played, SeasonBegan, Who
from ..protocol.orders import Life
from ..world.perception import who
from ..world.state import enter
from . import (
    accounts,
    answers,
    chores,
    grievances,
    hardship,
    holdings,
    marching,
    officer_days,
    officers,
    supply,
    towns,
    treaties,
    verdict,
)
from .career import battles as career_battles
from .career import days as career_days
from .context import DayContext


def morning(ctx: DayContext, mornings: Mapping[ArmyId, MorningPlan]) -> None:
    """Chores first. Then every card is rolled, and they are resolved by falling margin."""
    world, rules, ctx.trails = ctx.world, ctx.rules, {}
    for army in world.armies.values():
        army.marched, army.lookout = False, 0
    for id, laid in mornings.items():
        for chore in laid.chores:
            if id in world.armies and isinstance(chore, Life):
                officer_days.obey_by_letter(ctx, world.armies[id], chore)
            elif id in world.armies:
                chores.carry_out(ctx, world.armies[id], chore, laid.unasked)
    turns = []
    for army in world.armies.values():
        card = mornings[army.id].card if army.id in mornings else DayCard("rest")
        roll = ctx.roll(army.id, "card", logistics.day_modifiers(rules, army, card.name))
        tie = ctx.dice.below(1 << 30, ctx.day, army.id, "tie")
        turns.append((-roll.margin, tie, army.id, card, roll))
    gates: marching.Gates = Counter()
    watches = {id: (card.at, roll) for _, _, id, card, roll in turns if card.name == "besiege"}
    for _, _, id, card, roll in sorted(turns):
        army = world.armies[id]
        pinned = any(id in each.defenders for each in world.engagements)
        ctx.events.append(Played(ctx.day, who(army), card.name, roll, pinned))
        if not pinned and _is_held_by_siege(ctx, army, card, roll, watches):
            ctx.events.append(Halted(ctx.day, who(army), "hemmed_in"))
        elif not pinned:
            _resolve(ctx, army, card, roll, gates)
    _add_reinforcements(ctx)
    career_days.find_them(ctx)
    career_battles.take_the_field(ctx)


def _is_held_by_siege(
    ctx: DayContext,
    army: Army,
    card: DayCard,
    roll: Roll,
    watches: Mapping[ArmyId, tuple[Cell | None, Roll]],
) -> bool:
    """From more numerous besiegers it gets away only by a much better margin, or by battle."""
    if not (watches and army.squads and card.path) or card.path == (card.at,):
        return False
    foes = ctx.enemies(army.side, army.cell, 1)
    ring = [foe for foe in foes if foe.id in watches and watches[foe.id][0] == army.cell]
    if sum(foe.fit for foe in ring) <= army.fit:
        return False
    return roll.margin < max(watches[foe.id][1].margin for foe in ring) + ctx.values.siege.slip


def _resolve(ctx: DayContext, army: Army, card: DayCard, roll: Roll, gates: marching.Gates) -> None:
    match card.name:
        case "march" | "attack":
            if _passes_altitude_test(ctx, army):
                marching.march(ctx, army, card, roll, gates)
            return
        case "rest":
            busy = False
        case "dig":
            busy = _dig(ctx, army, roll)
        case "besiege":
            if card.at:
                ctx.world.sieges[army.id] = card.at
            busy = _dig(ctx, army, roll)
        case "drill":
            _drill(ctx, army, roll)
            busy = True
        case "forage":
            _forage(ctx, army, roll)
            busy = True
        case _:
            assert_never(card.name)
    army.stride = army.filed = 0
    ctx.tire(army, ctx.values.fatigue.work if busy else -ctx.values.fatigue.rest)


def _dig(ctx: DayContext, army: Army, roll: Roll) -> bool:
    """Whether there was work to do, and men to do it."""
    if army.works >= 100 or not army.fit:
        return False
    army.works = min(100, army.works + camping.dug(ctx.rules, roll.success))
    return True


def _drill(ctx: DayContext, army: Army, roll: Roll) -> None:
    training = ctx.values.training
    for squad in army.squads if roll.success and not army.hunger else ():
        room = training.drilled * squad.men - squad.experience
        squad.experience += max(0, min(room, training.drill * squad.fit))


def _passes_altitude_test(ctx: DayContext, army: Army) -> bool:
    """Soldiers sicken and are carried. An officer alone loses the day if he fails a test."""
    steps = logistics.thin_air(ctx.rules, ctx.land, army, army.cell)
    if army.squads or not steps:
        return True
    him, tiers = officers.character(ctx, army.commander), ctx.rules.lives.growth.tiers
    scores = him.attributes.physical, him.attributes.endurance
    hardiness = sum(score >= tier for score in scores for tier in tiers)
    modifiers = ("march", ctx.values.cards.march), ("hardiness", hardiness), ("height", -steps)
    if ctx.roll(army.id, "height", modifiers).success:
        return True
    ctx.events.append(Halted(ctx.day, who(army), "height"))
    return False


def _forage(ctx: DayContext, army: Army, roll: Roll) -> None:
    """The country gives so much and no more, so only a small force can live on it."""
    values, town = ctx.values, ctx.district(army.cell)
    if not army.squads or ctx.enemies(army.side, army.cell, 1):
        return
    found = camping.foraged(ctx.rules, ctx.land, army, town, roll.success)
    army.grain += found
    enter(ctx.ledger.grain, "foraged", found)
    if town:
        town.peace = max(0, town.peace - values.realm.war)


def _add_reinforcements(ctx: DayContext) -> None:
    """Friends beside the field who have not marched come to the defender's aid."""
    fights = ctx.world.engagements
    busy = {id for each in fights for id in each.attackers}
    for fight in fights:
        fight.defenders = [army.id for army in ctx.friends(fight.defender, fight.cell, 0)]
        busy.update(fight.defenders)
    for fight in fights:
        for army in ctx.friends(fight.defender, fight.cell, 1):
            if army.id not in busy and not army.marched:
                fight.defenders.append(army.id)
                busy.add(army.id)


def evening(ctx: DayContext, requisitions: Mapping[ArmyId, Requisition]) -> None:
    world = ctx.world
    holdings.press_sieges(ctx)
    supply.feed(ctx, requisitions)
    hardship.resolve_night(ctx)
    for army in world.armies.values():
        if army.prisoners and not army.facing:
            _send_back_prisoners(ctx, army)
    verdict.find_heirs(ctx)
    career_days.find_them(ctx)
    towns.finish_buildings(ctx)
    treaties.lapse(ctx)
    answers.lapse(ctx)
    officer_days.live(ctx)
    if ctx.day % ctx.values.calendar.month == 0:
        accounts.reckon(ctx)
    elif ctx.day % ctx.values.calendar.month == ctx.values.calendar.month // 2:
        for side in verdict.standing(world):
            if world.powers[side].landed:
                grievances.bring(ctx, side)
    verdict.judge(ctx)
    career_days.live(ctx)
    world.sieges, world.dashed = {}, []


def _send_back_prisoners(ctx: DayContext, army: Army) -> None:
    """With the empty carts, or at a town. They are settled on the land, and may be called up."""
    fed_by = army.supply.store if army.supply and army.supply.grain else 0
    if hold := ctx.own_hold(army) or ctx.world.holds.get(fed_by):
        enter(ctx.ledger.men, "home", -army.prisoners)
        hold.levy, army.prisoners = hold.levy + army.prisoners, 0


def dawn(ctx: DayContext) -> None:
    """The day has been moved on."""
    if ctx.world.month and (ctx.day - 1) % ctx.values.calendar.month == 0:
        season = ctx.season()
        armies = [army for army in ctx.world.armies.values() if army.season != season]
        for army in armies:
            army.season = season
        if armies and season:
            ctx.events.append(SeasonBegan(ctx.day, Who(0, "", "", (0, 0)), season))
