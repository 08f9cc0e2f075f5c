"""A lord's answer to a petition has come, or will not."""

from typing import assert_never

from ...base.messages import Message, message
from ...characters import service
from ...rules.statecraft import Choice
from ..protocol import events as ev
from ..protocol.decrees import Answer, Reason
from ..protocol.petitions import BY_ENVOY, OF_CAPTIVES, Petition
from ..world.state import OpenPetition
from . import captives, hardship, honours, officers, treaties
from .context import DayContext
from .petitioning import court_of


def hear(ctx: DayContext, side: str, answer: Answer) -> Message | None:
    """Returns why it came to nothing."""
    waiting = ctx.world.petitions.get(answer.petition)
    if waiting is None or waiting.side != side:
        return message("statecraft.too_late")
    petition, coin = waiting.petition, ctx.world.powers[side].coin
    choice = ctx.rules.statecraft.petition(petition.kind).choices.get(answer.choice)
    if choice is None or _is_void(ctx, waiting):
        return message("statecraft.too_late")
    if (price := petition.price * choice.cost // 100) > coin:
        return message("campaign.coin_short", price=price, coin=coin)
    _settle(ctx, waiting, answer.choice, answer.reason, lapsed=False)
    return None


def lapse(ctx: DayContext) -> None:
    """Each evening."""
    world = ctx.world
    for waiting in [each for each in world.petitions.values() if each.petition.until <= ctx.day]:
        if waiting.petition.id not in world.petitions:
            continue
        if _is_void(ctx, waiting):
            del world.petitions[waiting.petition.id]
        else:
            name = ctx.rules.statecraft.petition(waiting.petition.kind).lapse
            _settle(ctx, waiting, name, "silent", lapsed=True)


def _is_void(ctx: DayContext, waiting: OpenPetition) -> bool:
    """Whether whom it concerns is gone."""
    world, petition = ctx.world, waiting.petition
    if petition.kind in BY_ENVOY:
        gone = petition.kind == "ransom" and not captives.held(ctx, petition)
        return gone or world.powers[petition.side].fallen or world.powers[waiting.side].fallen
    person = world.people.get(petition.subject.id) if petition.subject else None
    if petition.kind in ("quarrel", "plea"):
        return person is None or person.side != waiting.side
    return person is None and (petition.kind in OF_CAPTIVES or petition.kind == "applicant")


def _settle(
    ctx: DayContext, waiting: OpenPetition, name: str, reason: Reason, lapsed: bool
) -> None:
    side, petition = waiting.side, waiting.petition
    choice = ctx.rules.statecraft.petition(petition.kind).choices[name]
    del ctx.world.petitions[petition.id]
    price = petition.price * choice.cost // 100
    tricked = petition.kind == "offer" and not waiting.honest
    if petition.kind == "ransom" or (tricked and not ctx.world.powers[petition.side].fallen):
        honours.hand_over(ctx, side, petition.side, price)
    else:
        honours.spend(ctx, side, price)
    _move_hearts(ctx, side, petition, choice, lapsed)
    at, worked = len(ctx.events), _carry_out(ctx, waiting, choice, price, reason)
    told = ev.Settled(ctx.day, court_of(side, petition.cell), petition, name, worked, lapsed)
    ctx.events.insert(at, told)


def _move_hearts(
    ctx: DayContext, side: str, petition: Petition, choice: Choice, lapsed: bool
) -> None:
    repute = min(0, choice.repute) if lapsed else choice.repute
    honours.change_repute(ctx, side, repute, petition.cell)
    honours.sway_court(ctx, side, choice.court)
    for man, points in ((petition.subject, choice.loyalty), (petition.rival, choice.rival)):
        if man and points:
            honours.sway(ctx, man.id, points)
    if (hold := ctx.world.holds.get(petition.hold)) and hold.side == side:
        hold.peace = max(0, min(100, hold.peace + choice.peace))


def _carry_out(
    ctx: DayContext, waiting: OpenPetition, choice: Choice, paid: int, reason: Reason
) -> bool:
    """Whether it is seen to have worked."""
    side, petition, does = waiting.side, waiting.petition, choice.does
    subject = petition.subject.id if petition.subject else 0
    match does:
        case "nothing":
            pass
        case "accept" | "refuse":
            if petition.kind == "ransom":
                captives.answer_ransom(ctx, side, petition, paid if does == "accept" else None)
            else:
                treaties.answer(ctx, side, petition, does == "accept", reason)
        case "win_over" | "ransom" | "free" | "kill":
            captives.decide(ctx, side, petition, does)
        case "hire":
            honours.enlist(ctx, subject, side, petition.cell)
        case "dismiss":
            officers.strike_off(ctx, subject)
        case "promote":
            honours.promote(ctx, subject)
        case "open_gates":
            ctx.world.schemes.append((side, petition.hold))
            if waiting.honest:
                ctx.world.betrayed[petition.hold] = side
        case "come_over":
            return waiting.honest and _come_over(ctx, side, petition, subject)
        case _:
            assert_never(does)
    return True


def _come_over(ctx: DayContext, side: str, petition: Petition, id: int) -> bool:
    world = ctx.world
    army = next((each for each in world.armies.values() if id in each.officers), None)
    hearer = next(iter(ctx.friends(side, petition.cell, ctx.values.doctrine.front)), None)
    if army is None or army.side == side:
        return False
    him = officers.character(ctx, id)
    if hearer:
        hardship.inform(ctx, hearer, army, "defector", him.name)
    officers.lose(ctx, army, id, "defected")
    honours.enlist(ctx, id, side, petition.cell)
    officers.settle(ctx, id, service.defect(ctx.rules, him, ctx.day), (army.side,))
    return True
