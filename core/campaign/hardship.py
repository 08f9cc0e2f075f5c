"""The night: rest, sickness, want, desertion and surrender."""

from msgspec.structs import replace

from ..protocol.campaign.events import (
    Deserted,
    Died,
    Ill,
    Informed,
    Nerve,
    Sickened,
    Standoff,
    Surrendered,
    Yielded,
)
from ..protocol.campaign.sightings import Source
from ..rules.campaign import logistics, ranks
from ..rules.campaign.forces import Force
from ..rules.rolls import Roll
from ..world.campaign.perception import exactly, inside, outwardly, who
from . import officers
from .theatre import Theatre


def pass_the_night(theatre: Theatre) -> None:
    for army in list(theatre.realm.armies.values()):
        if not theatre.present(army):
            continue
        men, thin = army.men, logistics.thin_air(theatre.rules, theatre.land, army.cell)
        _sicken(theatre, army, thin)
        _recover(theatre, army, thin)
        _perish(theatre, army)
        near = theatre.enemies(army.side, army.cell, theatre.values.works.standoff)
        _face(theatre, army, near)
        _desert(theatre, army, near[0] if near else None)
        if army.men != men:
            theatre.close_ranks(army)
        if near and army.squads:
            _hold_out(theatre, army)
        elif near:
            officers.run_the_gauntlet(theatre, army)


def _sicken(theatre: Theatre, army: Force, thin: int) -> None:
    for cause, rate in logistics.sick_rates(theatre.rules, army, thin):
        fallen = 0
        for squad in army.squads if rate else ():
            sick = theatre.portion(squad.fit, rate, squad.id, cause)
            squad.sick += sick
            fallen += sick
        if fallen:
            theatre.events.append(Sickened(theatre.day, who(army), fallen, cause))


def _recover(theatre: Theatre, army: Force, thin: int) -> None:
    values = theatre.values
    theatre.tire(army, -values.fatigue.night)
    well = not (army.hunger or army.thirst)
    if well:
        theatre.hearten(army, values.spirit.recover)
    mending = well and not thin
    for squad in army.squads:
        if squad.behind and army.id not in theatre.realm.dashed:
            squad.behind -= logistics.rejoining(theatre.rules, squad.behind)
        if squad.sick and mending and not army.marched:
            squad.sick -= theatre.portion(squad.sick, values.health.recover * 10, squad.id, "mend")
        if mending and any(file.hurt for file in squad.files):
            if theatre.dice.below(100, theatre.day, squad.id, "heal") < values.health.heal:
                files = [replace(file, hurt=max(0, file.hurt - 1)) for file in squad.files]
                ranks.refile(squad, ranks.counted(files) if army.counted else files)


def _perish(theatre: Theatre, army: Force) -> None:
    health = theatre.values.health
    rates: tuple[tuple[Ill, int], ...] = (
        ("hunger", health.hunger_deaths * (army.hunger > 100 * health.hunger_kills)),
        ("thirst", health.thirst_deaths * (army.thirst > 100 * health.thirst_kills)),
    )
    for cause, rate in rates:
        dead = 0
        for squad in army.squads if rate else ():
            dying = theatre.portion(squad.men, rate, squad.id, cause)
            dead += theatre.lose(army, squad, dying, "dead")
        if dead:
            theatre.events.append(Died(theatre.day, who(army), dead, cause))


def _face(theatre: Theatre, army: Force, near: list[Force]) -> None:
    army.facing = army.facing + 1 if near and army.squads else 0
    if army.facing == theatre.values.works.standoff:
        theatre.events.append(Standoff(theatre.day, who(army), near[0].name))


def _desert(theatre: Theatre, army: Force, enemy: Force | None) -> None:
    """With an enemy at hand they go over to him, and talk. Otherwise they take to the hills."""
    spirit, gone = theatre.values.spirit, 0
    for squad in army.squads:
        if squad.morale < spirit.deserts:
            rate = spirit.desertion * (1 + (spirit.deserts - squad.morale) // spirit.nerve_step)
            count = theatre.portion(squad.men, min(1000, rate), squad.id, "desertion")
            gone += theatre.lose(army, squad, count, "home" if enemy else "bandits")
    if gone:
        theatre.events.append(Deserted(theatre.day, who(army), gone))
        if enemy:
            inform(theatre, enemy, army, "deserters")


def inform(
    theatre: Theatre, hearer: Force, army: Force, source: Source, name: str = "", dated: int = 0
) -> None:
    rules, day = theatre.rules, dated or theatre.day
    within = inside(rules, theatre, army, day, source)
    told = outwardly(rules, exactly(rules, army, day), True), within
    theatre.events.append(Informed(theatre.day, who(hearer), source, *told, name))


def _hold_out(theatre: Theatre, army: Force) -> None:
    spirit, morale = theatre.values.spirit, army.morale
    if morale >= spirit.yields:
        return
    captors = theatre.enemies(army.side, army.cell, 1)
    if not captors or sum(each.fit for each in captors) * theatre.values.pace.zone < army.fit:
        return
    despair = -((spirit.yields - morale) // spirit.nerve_step)
    roll = theatre.roll(army.id, "nerve", (("holding out", spirit.nerve), ("despair", despair)))
    if roll.success:
        theatre.events.append(Nerve(theatre.day, who(army), roll))
    else:
        surrender(theatre, army, max(captors, key=lambda each: each.fit), roll)


def surrender(theatre: Theatre, army: Force, captor: Force, roll: Roll | None = None) -> None:
    theatre.events.append(Surrendered(theatre.day, who(army), army.men, army.hunger // 100, roll))
    inform(theatre, captor, army, "a captured officer", army.name)
    theatre.events.append(Yielded(theatre.day, who(captor), army.id, army.name, army.men))
    for squad in army.squads:
        theatre.lose(army, squad, squad.men, "captured", captor)
    captor.grain += army.grain
    army.grain = 0
    theatre.hearten(captor, theatre.values.spirit.victory)
    officers.disperse(theatre, army)
