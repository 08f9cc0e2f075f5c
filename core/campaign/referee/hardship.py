"""The night: rest, sickness, want, desertion and surrender."""

from msgspec.structs import replace

from ...rules.rolls import Roll
from ..formulas import logistics, ranks
from ..formulas.forces import Army
from ..protocol.events import (
    Deserted,
    Died,
    Illness,
    Informed,
    Nerve,
    Sickened,
    Standoff,
    Surrendered,
    Yielded,
)
from ..protocol.sightings import Source
from ..world.perception import exactly, inside, outwardly, who
from . import officers, ploys
from .context import DayContext


def resolve_night(ctx: DayContext) -> None:
    for army in list(ctx.world.armies.values()):
        if not ctx.present(army):
            continue
        men, thin = army.men, logistics.thin_air(ctx.rules, ctx.land, army, army.cell)
        _sicken(ctx, army, thin)
        _recover(ctx, army, thin)
        _perish(ctx, army)
        near = ctx.enemies(army.side, army.cell, ctx.values.works.standoff)
        _face(ctx, army, near)
        if near:
            ploys.smart(ctx, army)
        _desert(ctx, army, near[0] if near else None)
        if army.men != men:
            ctx.close_ranks(army)
        if near and army.squads:
            _hold_out(ctx, army)
        elif near:
            officers.risk_capture(ctx, army)


def _sicken(ctx: DayContext, army: Army, thin: int) -> None:
    for cause, rate in logistics.sick_rates(ctx.rules, army, thin, ctx.own_hold(army) is not None):
        fallen = 0
        for squad in army.squads if rate else ():
            sick = ctx.portion(squad.fit, rate, squad.id, cause)
            squad.sick += sick
            fallen += sick
        if fallen:
            ctx.events.append(Sickened(ctx.day, who(army), fallen, cause))


def _recover(ctx: DayContext, army: Army, thin: int) -> None:
    values = ctx.values
    ctx.tire(army, -values.fatigue.night)
    well = not (army.hunger or army.thirst)
    if well:
        ctx.hearten(army, values.spirit.recover)
    mending = well and not thin
    for squad in army.squads:
        if squad.behind and army.id not in ctx.world.dashed:
            squad.behind -= logistics.rejoining(ctx.rules, squad.behind)
        if squad.sick and mending and not army.marched:
            squad.sick -= ctx.portion(squad.sick, values.health.recover * 10, squad.id, "mend")
        if mending and ranks.hurt(squad):
            if ctx.dice.below(100, ctx.day, squad.id, "heal") < values.health.heal:
                files = [replace(file, hurt=max(0, file.hurt - 1)) for file in squad.files]
                ranks.refile(squad, ranks.counted(files) if army.counted else files)


def _perish(ctx: DayContext, army: Army) -> None:
    if not (army.hunger or army.thirst):
        return
    health = ctx.values.health
    rates: tuple[tuple[Illness, int], ...] = (
        ("hunger", health.hunger_deaths * (army.hunger > 100 * health.hunger_kills)),
        ("thirst", health.thirst_deaths * (army.thirst > 100 * health.thirst_kills)),
    )
    for cause, rate in rates:
        dead = 0
        for squad in army.squads if rate else ():
            dying = ctx.portion(squad.men, rate, squad.id, cause)
            dead += ctx.lose(army, squad, dying, "dead")
        if dead:
            ctx.events.append(Died(ctx.day, who(army), dead, cause))


def _face(ctx: DayContext, army: Army, near: list[Army]) -> None:
    army.facing = army.facing + 1 if near and army.squads else 0
    if army.facing == ctx.values.works.standoff:
        ctx.events.append(Standoff(ctx.day, who(army), near[0].name))


def _desert(ctx: DayContext, army: Army, enemy: Army | None) -> None:
    """With an enemy at hand they go over to him, and talk. Otherwise they take to the hills."""
    spirit, gone = ctx.values.spirit, 0
    for squad in army.squads:
        if squad.morale < spirit.deserts:
            rate = spirit.desertion * (1 + (spirit.deserts - squad.morale) // spirit.nerve_step)
            count = ctx.portion(squad.men, min(1000, rate), squad.id, "desertion")
            gone += ctx.lose(army, squad, count, "home" if enemy else "bandits")
    if gone:
        ctx.events.append(Deserted(ctx.day, who(army), gone))
        if enemy:
            inform(ctx, enemy, army, "deserters")


def inform(
    ctx: DayContext, hearer: Army, army: Army, source: Source, name: str = "", dated: int = 0
) -> None:
    rules, day = ctx.rules, dated or ctx.day
    within = inside(rules, ctx, army, day, source)
    told = outwardly(rules, exactly(rules, army, day), True), within
    ctx.events.append(Informed(ctx.day, who(hearer), source, *told, name))


def _hold_out(ctx: DayContext, army: Army) -> None:
    spirit, morale = ctx.values.spirit, army.morale
    if morale >= spirit.yields:
        return
    captors = ctx.enemies(army.side, army.cell, 1)
    if not captors or sum(each.fit for each in captors) * ctx.values.pace.zone < army.fit:
        return
    despair = -((spirit.yields - morale) // spirit.nerve_step)
    roll = ctx.roll(army.id, "nerve", (("holding_out", spirit.nerve), ("despair", despair)))
    if roll.success:
        ctx.events.append(Nerve(ctx.day, who(army), roll))
    else:
        surrender(ctx, army, max(captors, key=lambda each: each.fit), roll)


def surrender(ctx: DayContext, army: Army, captor: Army, roll: Roll | None = None) -> None:
    ctx.events.append(Surrendered(ctx.day, who(army), army.men, army.hunger // 100, roll))
    inform(ctx, captor, army, "captured_officer", army.name)
    ctx.events.append(Yielded(ctx.day, who(captor), army.id, army.name, army.men))
    for squad in army.squads:
        ctx.lose(army, squad, squad.men, "captured", captor)
    captor.grain += army.grain
    army.grain = 0
    ctx.hearten(captor, ctx.values.spirit.victory)
    officers.disperse(ctx, army, captor.side)
