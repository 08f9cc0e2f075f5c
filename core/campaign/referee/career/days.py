"""Each evening of a life: where he now is, what his lord thinks of him, and how it may end."""

from ....base.grid import distance
from ....characters.growth import weight_of_name
from ....rules.careers import CAPTAIN, GENERAL, LORD, Fate
from ...formulas.courier_ways import courier_way
from ...formulas.forces import NEUTRAL, Army
from ...protocol.careers import Career
from ...protocol.events import Took
from ...protocol.sightings import CampaignVerdict
from .. import officers, verdict
from ..context import DayContext
from . import annals, circumstances, episodes, posts

_CAUGHT = 3  # cells within which an enemy takes a man whose army is gone


def begin(ctx: DayContext) -> None:
    for career in ctx.living():
        circumstances.take_stock(ctx, career)
        episodes.begin(ctx, career)


def find_them(ctx: DayContext) -> None:
    """The armies have been joined, divided and beaten without a thought for him."""
    for career in ctx.living():
        if (army := _army_with(ctx, career)) is None:
            _cast_adrift(ctx, career)
        elif army.commander == career.person:
            _in_command(ctx, career, army)
        elif army.side == career.seat:
            officers.give_command(ctx, army, career.person)
            _in_command(ctx, career, army)
        elif army.squads:
            officers.relieve(army, career.person)
            army.officers = tuple([id for id in army.officers if id != career.person])
            _note_new_lord(ctx, career, army)
            posts.attach(ctx, career, army)
        else:
            army.officers = tuple([id for id in army.officers if id != career.person])
            _cast_adrift(ctx, career)


def _army_with(ctx: DayContext, career: Career) -> Army | None:
    armies = ctx.world.armies
    for army in armies.values():
        if army.commander == career.person or career.person in army.officers:
            return army
        if not career.commands and army.squad(career.squad):
            return army
    return None if career.commands else armies.get(career.army)


def _note_new_lord(ctx: DayContext, career: Career, army: Army) -> None:
    """His own has submitted to another."""
    if career.lord not in ("", army.side):
        annals.record(ctx, career, "lord_fell")
        career.lord, career.favour = army.side, ctx.rules.careers.favour


def _in_command(ctx: DayContext, career: Career, army: Army) -> None:
    career.army, career.cell, career.commands = army.id, army.cell, True
    if army.side != career.seat:
        _note_new_lord(ctx, career, army)
        if not career.lord:  # he has submitted
            career.lord, career.favour = army.side, ctx.rules.careers.favour
            annals.set_rank(ctx, career, GENERAL)
        if army.id == ctx.world.powers[army.side].chief:
            posts.succeed(ctx, career)
    if not career.lord:
        army = posts.host_of(ctx, career)
        annals.set_rank(ctx, career, posts.rank_by_men(ctx, army))
        if career.rank >= GENERAL:
            posts.commission_sworn(ctx, career, army)


def _cast_adrift(ctx: DayContext, career: Career) -> None:
    world, side = ctx.world, career.lord or career.seat
    captors = ctx.enemies(side, career.cell, _CAUGHT)
    career.army, career.occasion = 0, None
    if captors:
        career.rival, career.due = captors[0].side, ["captured"]
    if career.lord and world.powers[side].fallen:
        annals.record(ctx, career, "lord_fell")
    heir = world.armies.get(world.powers[career.seat].chief)
    if heir:
        if heir.commander != career.person:
            heir.officers += (heir.commander,)
        world.people[career.person].side = career.seat
        officers.give_command(ctx, heir, career.person)
        _in_command(ctx, career, heir)
    elif not career.lord and world.powers[side].landed:
        annals.end(ctx, career, "ruined")
        return
    elif career.lord and not captors and (army := posts.army_for_him(ctx, career, side)):
        posts.attach(ctx, career, army)
    else:
        posts.strike_out(ctx, career, False)
        career.due = career.due if captors else ["adrift"]
    if captors:
        circumstances.take_stock(ctx, career)
        annals.record(ctx, career, "captured")


def live(ctx: DayContext) -> None:
    """After the war's own verdict, in which his side may have fallen."""
    find_them(ctx)
    for career in [] if ctx.world.verdict else ctx.living():
        _walk(ctx, career)
        circumstances.take_stock(ctx, career)
        if career.lord:
            _be_weighed(ctx, career)
        episodes.bring(ctx, career)


def note_towns_taken(ctx: DayContext) -> None:
    """Before the day's events are told."""
    for career in ctx.living():
        for event in ctx.events:
            if isinstance(event, Took) and event.who.id == career.army and career.commands:
                if ctx.world.holds[event.hold].kind == "town" and career.army in ctx.world.armies:
                    circumstances.take_stock(ctx, career)
                    annals.record(ctx, career, "took")
                    career.merit += ctx.rules.careers.town_merit
                    career.won = ctx.day


def _walk(ctx: DayContext, career: Career) -> None:
    army, town = posts.host_of(ctx, career), ctx.world.holds.get(career.bound)
    if town is None or career.lord or army.squads:
        career.bound = 0
    elif distance(army.cell, town.cell) <= ctx.rules.careers.walk:
        ctx.move(army, town.cell)
        career.bound, career.news = 0, ctx.day
    else:
        way = courier_way(ctx.land, army.cell, town.cell)
        ctx.move(army, way[: ctx.rules.careers.walk][-1] if way else town.cell)


def _be_weighed(ctx: DayContext, career: Career) -> None:
    rules, values, him = ctx.rules, ctx.rules.careers, officers.character(ctx, career.person)
    if ctx.day % ctx.values.calendar.month == 0:
        career.favour = max(0, min(100, career.favour + weight_of_name(rules, him, "trust")))
    if career.commands and career.wilful and ctx.day - career.wilful >= values.grace:
        annals.trigger(career, "improved" if career.won >= career.wilful else "disobeyed")
        career.wilful = ctx.day
    if career.commands or career.rank > CAPTAIN or ctx.day - career.reviewed < values.review:
        return
    above = values.rank(career.rank + 1)
    if career.merit >= above.merit and posts.can_promote(ctx, career) and not career.occasion:
        annals.trigger(career, "promotion" if career.favour >= above.favour else "passed_over")
        career.reviewed = ctx.day


def judge(ctx: DayContext) -> None:
    """The war goes on only while someone lives in it."""
    world = ctx.world
    for career in ctx.living():
        if not career.lord and world.powers[career.seat].fallen:
            annals.end(ctx, career, "ruined")
        elif world.verdict:
            annals.end(ctx, career, _fate_at_the_peace(career, world.verdict))
    if world.careers and not (ctx.living() or world.verdict):
        world.verdict = CampaignVerdict(None, "life")
    for career in world.careers.values():
        if career.ended == ctx.day and not world.verdict:
            _take_him_out(ctx, career)


def _fate_at_the_peace(career: Career, result: CampaignVerdict) -> Fate:
    if result.ending == "time" or result.winner is None:
        return "survived"
    if result.winner == career.seat:
        return "master"
    if result.winner == career.lord:
        return "honoured"
    return "ruined" if career.rank >= LORD else "survived"


def _take_him_out(ctx: DayContext, career: Career) -> None:
    """The others live on."""
    army = ctx.world.armies.get(career.army)
    ctx.world.people[career.person].side = NEUTRAL
    if not ctx.world.powers[career.seat].fallen:
        verdict.fall(ctx, career.seat)
    elif army and army.commander == career.person:
        officers.lose(ctx, army, career.person, "killed")
