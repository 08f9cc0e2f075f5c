"""Envoys between lords, and the treaties that they make, keep and break."""

from msgspec.structs import replace

from ...base.ids import opaque
from ..formulas import economy, logistics
from ..formulas.forces import Army
from ..protocol import events as ev
from ..protocol.decrees import Envoy, Reason
from ..protocol.orders import Entrust
from ..protocol.petitions import Petition, Treaty
from ..world.perception import who
from . import honours, verdict
from .context import DayContext
from .petitioning import court_of, drafted, put

_ROUND_SUM = 10


def receive(ctx: DayContext, side: str, envoy: Envoy, lord: Army) -> None:
    """`side` sent him, and he has come to that lord."""
    if envoy.terms == "forgery":
        _plant(ctx, side, envoy, lord)
        return
    price = envoy.coin
    if envoy.terms == "tribute":
        towns = [hold for hold in ctx.world.holds.values() if hold.side == lord.side]
        taxes = sum([economy.tax(ctx.rules, ctx.land, hold) for hold in towns])
        price = (taxes * ctx.rules.statecraft.envoys.tribute // 100 // _ROUND_SUM + 1) * _ROUND_SUM
    asked = drafted(ctx, envoy.terms, lord.cell, side=side)
    put(ctx, lord.side, replace(asked, price=price, against=envoy.against))


def _plant(ctx: DayContext, side: str, envoy: Envoy, reader: Army) -> None:
    rules, forger = ctx.rules, ctx.world.armies.get(ctx.world.powers[side].chief)
    skill = rules.statecraft.envoys.forgery + logistics.talent_of(
        rules, forger.wit if forger else 0
    )
    ours = ctx.roll(reader.id, f"forgery {side}", (("ploy", skill),))
    his = ctx.roll(reader.id, "reading", (("ploy", logistics.talent_of(rules, reader.wit)),))
    believed, at = ours.margin > his.margin, reader.cell
    for told in (side,) if believed else (side, reader.side):
        ctx.events.append(ev.Forgery(ctx.day, court_of(told, at), side, reader.side, believed))
    if believed:
        ctx.events.append(ev.Plot(ctx.day, court_of(reader.side, at), envoy.against, side))
    else:
        honours.change_repute(ctx, side, rules.statecraft.repute.forgery, at)


def answer(ctx: DayContext, side: str, asked: Petition, agrees: bool, reason: Reason) -> None:
    values, other, at = ctx.rules.statecraft.envoys, asked.side, asked.cell
    terms = asked.kind
    assert terms == "truce" or terms == "alliance" or terms == "tribute" or terms == "submission"
    if not agrees:
        ctx.events.append(ev.Rebuffed(ctx.day, court_of(other, at), side, terms, reason))
        return
    if terms == "submission":
        ctx.events.append(ev.Submission(ctx.day, court_of(side, at), other, reason))
        submit(ctx, side, other)
        return
    days = values.alliance if terms == "alliance" else values.truce
    treaty = Treaty(
        (other, side), ctx.day + days, asked.against, asked.price * (terms == "tribute")
    )
    if terms != "tribute":
        honours.hand_over(ctx, other, side, asked.price)
    _end(ctx, side, other)
    ctx.world.treaties.append(treaty)
    ctx.note_treaties()
    for told in treaty.sides:
        where = court_of(told, at)
        if terms == "alliance":
            ctx.events.append(ev.Alliance(ctx.day, where, treaty, reason))
        elif terms == "tribute":
            ctx.events.append(ev.Tribute(ctx.day, where, treaty, reason))
        else:
            ctx.events.append(ev.Truce(ctx.day, where, treaty, reason))


def _end(ctx: DayContext, side: str, other: str) -> None:
    ctx.world.treaties = [each for each in ctx.world.treaties if {*each.sides} != {side, other}]
    ctx.note_treaties()


def submit(ctx: DayContext, side: str, to: str) -> None:
    """His armies get new ids, since his own staff must outlive him for his player to read."""
    world = ctx.world
    honours.hand_over(ctx, side, to, world.powers[side].coin)
    for hold in world.holds.values():
        hold.side = to if hold.side == side else hold.side
    for person in world.people.values():
        if person.side == side:
            person.side, person.character.free = to, True
            person.character.loyalty = ctx.rules.lives.creation.loyalty * 3 // 4
    for army in [army for army in world.armies.values() if army.side == side]:
        ctx.armies.remove(army)
        del world.armies[army.id]
        army.id, army.side, army.counted = opaque("submitted", army.id), to, True
        ctx.add(army)
        ctx.close_ranks(army)
        ctx.events.append(ev.Raised(ctx.day, who(army), Entrust(army.cell), army.men))
    verdict.fall(ctx, side)


def denounce(ctx: DayContext, lord: Army, other: str) -> None:
    values, side = ctx.rules.statecraft.repute, lord.side
    if not ctx.at_war(side, other):
        _end(ctx, side, other)
        ctx.events.append(ev.WordBroken(ctx.day, court_of(side, lord.cell), other))
        honours.change_repute(ctx, side, values.broken_word, lord.cell)
        honours.sway_court(ctx, side, values.shame)


def lapse(ctx: DayContext) -> None:
    """Each evening. Both lords know the day, so no word need travel."""
    world = ctx.world
    for treaty in [each for each in world.treaties if each.until <= ctx.day]:
        _end(ctx, *treaty.sides)
        for side in treaty.sides:
            if lord := world.armies.get(world.powers[side].chief):
                ctx.events.append(ev.TruceEnded(ctx.day, court_of(side, lord.cell), treaty))
                honours.change_repute(ctx, side, ctx.rules.statecraft.repute.kept_word, lord.cell)
