"""The matters that officers bring to their lord. Each arises from how things really stand."""

from msgspec.structs import replace

from ...base.grid import distance
from ..formulas.forces import Army, Holding, PersonId
from ..protocol.petitions import Petition
from . import towns
from .context import DayContext
from .petitioning import drafted, portrait, put

Matter = tuple[Petition, bool]  # with whether it is as it seems
_DISCONTENT = 25  # points of loyalty above those at which he might go over
_WANT = 60  # peace
_STRONG = 40  # militia, of a town that is worth a scheme
_PROUD = 5  # loyalty that a victory gives to one who lives for glory


def bring(ctx: DayContext, side: str) -> None:
    """Once a month, and at most one: the gravest first, and otherwise by lot."""
    world, court = ctx.world, ctx.rules.statecraft.court
    armies = [army for army in world.armies.values() if army.side == side]
    lord = world.armies[world.powers[side].chief]
    own = [hold for hold in world.holds.values() if hold.side == side and hold.district >= 0]
    if ctx.dice.below(100, ctx.day, lord.id, "petition") >= court.petitions:
        return
    matters = _pleas(ctx, lord, armies) + _famines(ctx, lord, own)
    if not matters or ctx.dice.below(2, ctx.day, lord.id, "grave"):
        matters += _quarrels(ctx, armies) + _schemes(ctx, lord, armies) + _offers(ctx, armies)
    famous = own and world.powers[side].repute >= ctx.rules.statecraft.repute.famous
    if matters or famous:
        nth = ctx.dice.below(len(matters) + bool(famous), ctx.day, lord.id, "matter")
        if nth < len(matters):
            put(ctx, side, *matters[nth])
        else:
            towns.bring_applicant(ctx, min(own, key=lambda hold: distance(hold.cell, lord.cell)))


def _staff(ctx: DayContext, army: Army) -> list[PersonId]:
    """Without the lord himself, or sergeants."""
    chief = army.id == ctx.world.powers[army.side].chief
    ids = army.officers if chief else (army.commander, *army.officers)
    return [id for id in ids if not ctx.world.people[id].stand_in]


def _pleas(ctx: DayContext, lord: Army, armies: list[Army]) -> list[Matter]:
    found: list[Matter] = []
    for army in armies:
        for id in _staff(ctx, army):
            him = ctx.world.people[id].character
            if him.loyalty < ctx.rules.lives.natures[him.nature].defects + _DISCONTENT:
                found.append((drafted(ctx, "plea", army.cell, portrait(ctx, id)), True))
    return found[:1]


def _famines(ctx: DayContext, lord: Army, own: list[Holding]) -> list[Matter]:
    poor = [hold for hold in own if hold.peace < _WANT and not hold.besieged]
    if not poor:
        return []
    hold = min(poor, key=lambda each: each.peace)
    speakers = [hold.governor] if hold.governor else _staff(ctx, lord)[:1]
    return [(drafted(ctx, "famine", hold.cell, portrait(ctx, id), hold), True) for id in speakers]


def _quarrels(ctx: DayContext, armies: list[Army]) -> list[Matter]:
    """Between a man who lives for glory and one of another temper, when the enemy is near."""
    natures = ctx.rules.lives.natures
    for army in armies:
        if not ctx.enemies(army.side, army.cell, ctx.values.doctrine.front // 2):
            continue
        men = [portrait(ctx, id) for id in _staff(ctx, army)]
        for one in men:
            rivals = [other for other in men if other.temper != one.temper]
            if rivals and natures[one.nature].victory >= _PROUD:
                return [(replace(drafted(ctx, "quarrel", army.cell, one), rival=rivals[0]), True)]
    return []


def _schemes(ctx: DayContext, lord: Army, armies: list[Army]) -> list[Matter]:
    world, reach = ctx.world, ctx.values.doctrine.front // 2
    for army in armies:
        for hold in ctx.holds.near(army.cell, reach) if army.squads else ():
            strong = hold.kind == "town" and hold.militia >= _STRONG
            fresh = (army.side, hold.id) not in world.schemes
            if strong and fresh and ctx.at_war(army.side, hold.side):
                if not (men := _staff(ctx, army)):
                    break
                him = portrait(ctx, men[ctx.dice.below(len(men), ctx.day, army.id, "schemer")])
                odds = 20 + ctx.rules.statecraft.court.insight * him.mental
                sound = ctx.dice.below(100, ctx.day, army.id, "scheme") < odds
                return [(drafted(ctx, "advice", army.cell, him, hold), sound)]
    return []


def _offers(ctx: DayContext, armies: list[Army]) -> list[Matter]:
    """A man of little loyalty or a pliant nature is likelier to mean it."""
    for army in armies:
        for foe in ctx.enemies(army.side, army.cell, ctx.values.doctrine.front // 2):
            if men := [id for id in _staff(ctx, foe) if id != foe.commander]:
                id = men[ctx.dice.below(len(men), ctx.day, foe.id, "writer")]
                him = ctx.world.people[id].character
                odds = 110 - him.loyalty + (ctx.rules.lives.natures[him.nature].pliancy - 100) // 2
                honest = ctx.dice.below(100, ctx.day, foe.id, "offer") < odds
                offer = drafted(ctx, "offer", army.cell, portrait(ctx, id, False), None, foe.side)
                return [(offer, honest)]
    return []
