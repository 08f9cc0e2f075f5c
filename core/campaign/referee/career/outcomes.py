"""Carries out what came of a choice."""

from typing import assert_never

from msgspec.structs import replace

from ....base.ids import opaque
from ....characters import reputation, service
from ....characters.character import Character, begin
from ....characters.creation import generate
from ....characters.growth import gain_experience
from ....characters.health import wound
from ....characters.market import room_of
from ....rules.careers import LORD, SOLDIER, Outcome
from ...formulas.forces import NEUTRAL
from ...protocol.careers import Career
from ...protocol.orders import Choose
from .. import officer_services, officers
from ..context import DayContext
from . import annals, injuries, posts

_STRANGERS = 1_000_003  # numbers by which the men whom he meets are generated


def carry_out(ctx: DayContext, career: Career, outcome: Outcome, choose: Choose) -> None:
    _change_his_company(ctx, career, outcome)
    _take_step(ctx, career, outcome, choose)
    career.merit = max(0, career.merit + outcome.merit)
    career.favour = max(0, min(100, career.favour + outcome.favour))
    _change_him(ctx, career, outcome)


def _change_him(ctx: DayContext, career: Career, outcome: Outcome) -> None:
    rules, day = ctx.rules, begin(officers.character(ctx, career.person))
    him = day.character
    day.pay(max(-him.coin, outcome.coin))
    for item, number in outcome.goods.items():
        if rules.lives.items[item].weight * number <= room_of(rules, him):
            day.stow(item, number)
    if outcome.wounds:
        wound(rules, him, outcome.wounds)
    if outcome.learns and outcome.learns not in him.knowledge:
        him.knowledge = tuple(sorted([*him.knowledge, outcome.learns]))
    gain_experience(rules, day, rules.careers.experience)
    reputation.become_known(rules, day, outcome.known, ctx.day)
    day.yields.morale, day.yields.grain = outcome.morale, outcome.grain
    day.yields.reveals += (outcome.reveals,) if outcome.reveals else ()
    officers.settle(ctx, career.person, day)
    if army := ctx.world.armies.get(career.army):
        officer_services.apply_yields(ctx, army, career.person, day)
        if outcome.men > 0:
            men = service.recruits_drawn(rules, him, outcome.men)
            officer_services.enlist_volunteers(ctx, army, career.person, men, True)
        for squad in posts.own_squads(ctx, career) if outcome.men < 0 else ():
            ctx.lose(army, squad, min(squad.men - 1, -outcome.men), "dead")


def _stranger(ctx: DayContext, career: Career) -> Character:
    return generate(ctx.rules, ctx.dice.seed, opaque(career.person, ctx.day) % _STRANGERS, 1)


def _change_his_company(ctx: DayContext, career: Career, outcome: Outcome) -> None:
    if outcome.friend > 0 and len(career.sworn) < ctx.rules.careers.most_sworn:
        him = replace(_stranger(ctx, career), coin=0, loyalty=100)
        career.sworn.append(him)
        career.names = replace(career.names, friend=him.name)
        annals.record(ctx, career, "sworn")
    elif outcome.friend < 0:
        del career.sworn[:1]
    if outcome.foe > 0:
        career.foes.insert(0, _stranger(ctx, career).name)
        career.names = replace(career.names, foe=career.foes[0])
    elif outcome.foe < 0:
        del career.foes[:1]


def _betray(career: Career) -> None:
    if career.lord and career.lord not in career.betrayed:
        career.betrayed.append(career.lord)


def _take_step(ctx: DayContext, career: Career, outcome: Outcome, choose: Choose) -> None:
    """One that no longer fits, as a designer's episode may not, is left out."""
    army, landed = posts.host_of(ctx, career), career.rank >= LORD
    match outcome.does:
        case "nothing":
            pass
        case "travel":
            career.bound = 0 if career.lord or army.squads else choose.town
        case "enlist" | "defect":
            side, served = choose.side or career.rival, career.lord
            if side != served and not landed and posts.army_for_him(ctx, career, side):
                _betray(career)
                posts.enlist(ctx, career, side)
                lord = ctx.world.armies.get(ctx.world.powers[side].chief)
                career.names = replace(career.names, side=side, lord=lord.name if lord else "")
                annals.record(ctx, career, "enlisted")
                if career.rank == SOLDIER < career.highest:
                    annals.record(ctx, career, "demoted")
        case "leave":
            if not landed:
                posts.strike_out(ctx, career, False)
        case "desert":
            if career.lord:
                _betray(career)
                if (band := posts.strike_out(ctx, career, True)).squads:
                    posts.make_camp(ctx, career, band)
        case "raise_band":
            if not (career.lord or army.squads):
                posts.make_camp(ctx, career, army)
        case "promote":
            posts.promote(ctx, career)
        case "demote":
            posts.demote(ctx, career)
        case "break_away" | "win_town":
            side = career.lord if outcome.does == "break_away" else NEUTRAL
            if (town := posts.town_at_hand(ctx, army, side)) and posts.own_squads(ctx, career):
                _betray(career)
                posts.take_town(ctx, career, town)
        case "open_gates":
            for hold in ctx.holds.near(army.cell, 2):
                if ctx.at_war(army.side, hold.side):
                    ctx.world.betrayed[hold.id] = army.side
        case "maim":
            injuries.maim(ctx, career)
        case "retire":
            annals.end(ctx, career, "retired")
        case "ruin":
            annals.end(ctx, career, "ruined")
        case "execute":
            annals.end(ctx, career, "executed")
        case _:
            assert_never(outcome.does)
