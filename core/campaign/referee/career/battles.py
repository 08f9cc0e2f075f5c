"""A man's part in his army's battles, and the skirmishes that are his own."""

from typing import NamedTuple

from msgspec.structs import replace

from ....characters import service
from ....characters.health import laid_up
from ....rules.careers import SOLDIER, Fight
from ...protocol.careers import Career
from ...protocol.orders import Choose
from ...world.state import Engagement
from .. import officers
from ..aftermath import BattleResult, BattleSide
from ..context import DayContext
from . import annals, episodes, injuries, posts


class SkirmishResult(NamedTuple):
    won: bool
    wounds: int
    down: bool
    fallen: list[str]  # of his sworn brothers
    losses: dict[int, int]  # by squad


def fight_of(ctx: DayContext, career: Career) -> Fight:
    assert career.fight is not None
    careers = ctx.rules.careers
    choice = careers.episodes[career.fight.episode].choices[career.fight.choice]
    return careers.fights[choice.fight or ""]


def take_the_field(ctx: DayContext) -> None:
    """After the morning's marches. A soldier's corner of a battle is fought before the rest."""
    fights = ctx.world.engagements
    for career in ctx.living():
        army = ctx.world.armies.get(career.army)
        engaged = any(career.army in each.attackers + each.defenders for each in fights)
        fit = not laid_up(ctx.rules, officers.character(ctx, career.person))
        if army and engaged and fit and career.rank == SOLDIER and not career.fight:
            if name := episodes.drawn(ctx, career, "battle"):
                choices = ctx.rules.careers.episodes[name].choices
                career.fight = next((Choose(name, n) for n in choices if choices[n].fight), None)
        if career.fight and _has_no_men_for_it(ctx, career):
            choose, career.fight = career.fight, None
            episodes.settle(ctx, career, choose, False)
        if career.fight:
            fights.insert(0, Engagement(career.cell, career.seat, "", [], [], career.seat))


def _has_no_men_for_it(ctx: DayContext, career: Career) -> bool:
    with_squads = fight_of(ctx, career).troops
    return bool(with_squads) and not any(each.fit for each in posts.own_squads(ctx, career))


def settle_skirmish(ctx: DayContext, career: Career, result: SkirmishResult) -> None:
    assert career.fight is not None
    deadly = fight_of(ctx, career).deadly
    choose, career.fight, values = career.fight, None, ctx.rules.careers
    corner = values.episodes[choose.episode].on == "battle"
    career.battles += not corner
    for him in [each for each in career.sworn if each.name in result.fallen and deadly]:
        career.names = replace(career.names, friend=him.name)
        annals.record(ctx, career, "mourned")
        career.sworn.remove(him)
    if army := ctx.world.armies.get(career.army):
        for hurt in [each for each in army.squads if each.id in result.losses]:
            ctx.lose(army, hurt, min(hurt.men - 1, result.losses[hurt.id]), "dead")
    him = officers.character(ctx, career.person)
    day = service.after_battle(ctx.rules, him, ctx.day, None, career.names.place, result.wounds)
    officers.settle(ctx, career.person, day)
    if result.down and not deadly:
        injuries.lay_up(ctx, career)
    elif result.down and not injuries.strike_down(ctx, career):
        return
    army = ctx.world.armies.get(career.army)
    if corner and army and (squad := army.squad(career.squad)):
        change = values.corner_morale * (1 if result.won else -1)
        squad.morale = max(1, min(100, squad.morale + change))
    if army:
        episodes.settle(ctx, career, choose, result.won)


def _present(ctx: DayContext, result: BattleResult) -> list[tuple[Career, BattleSide]]:
    return [
        (career, side)
        for career in ctx.living()
        for side in (result.attack, result.defence)
        if any(army.id == career.army for army in side.armies) and side.returns
    ]


def before_settling(ctx: DayContext, result: BattleResult) -> None:
    """The armies' own reckoning then finds him dead, or only wounded."""
    for career, side in _present(ctx, result):
        won = result.carried == (side is result.attack)
        career.battles += 1
        annals.record(ctx, career, "victory" if won else "defeat")
        _weigh_his_conduct(ctx, career, won)
        if side.lost.get(career.person) == "killed" and injuries.strike_down(ctx, career):
            del side.lost[career.person]
        if career.commands or career.fate:
            continue
        if side.lost.get(career.person):
            career.army = career.squad = 0
        him, place = officers.character(ctx, career.person), career.names.place
        wounds = side.wounds.get(career.person, 0)
        day = service.after_battle(ctx.rules, him, ctx.day, won, place, wounds)
        officers.settle(ctx, career.person, day)


def _weigh_his_conduct(ctx: DayContext, career: Career, won: bool) -> None:
    values = ctx.rules.careers
    career.won = ctx.day if won else career.won
    if career.lord:
        career.merit += values.battle_merit + values.victory_merit * won
    if career.wilful and not career.commands:
        annals.trigger(career, "improved" if won else "disobeyed")
        career.wilful = 0
    else:
        annals.trigger(career, "victory" if won else "defeat")
