"""Objectives, camps, the light, and how a battle ends."""

from ..base.grid import distance
from ..base.ids import ENEMY, SIDES, Side
from ..protocol.events import ArmyBroke, CampLost, LightFell, ObjectiveLost, ObjectiveTaken, Who
from ..protocol.sightings import Ending, Verdict
from ..world.state import Site, Unit, World
from . import morale
from .field import Field


def _banner(world: World, side: Side) -> Who:
    """Stands for a whole army in an event that everyone learns of, and so gives no place."""
    return Who(world.hosts[side].chief, side, "commander", "", (0, 0))


def watch_the_sky(field: Field) -> None:
    world = field.world
    for turn, light in world.nightfall:
        if world.round == (turn - 1) * world.turn_rounds:
            world.light = light
            field.events.append(LightFell(field.round, Who(0, "red", "prop", "", (0, 0)), light))


def concede(world: World, sides: list[Side]) -> None:
    if world.verdict is None:
        world.verdict = Verdict(ENEMY[sides[0]] if len(sides) == 1 else None, "surrender")
    world.ends = world.round


def judge(field: Field) -> None:
    world = field.world
    turn_ends = (field.round + 1) % world.turn_rounds == 0
    if world.verdict:
        fleeing = any(
            unit.role == "stragglers" and unit.side != world.verdict.winner
            for unit in world.units.values()
        )
        if not fleeing:
            world.ends = field.round + 1
        return
    for index, site in enumerate(world.sites):
        _contest(field, index, site, turn_ends)
    beaten = {side: ending for side in SIDES if (ending := _defeat(field, side))}
    won = [site for site in world.sites if _wins(site)]
    if beaten:
        _end_in_defeat(field, beaten)
    elif won:
        winner = won[0].holder if len({site.holder for site in won}) == 1 else None
        world.verdict = Verdict(winner, "objective", won[0].objective.cell)
    elif field.round + 1 >= world.turns * world.turn_rounds:
        world.verdict = Verdict(world.on_time, "time")
    if world.verdict and world.ends is None:
        world.ends = field.round + 1


def _wins(site: Site) -> bool:
    return site.objective.won_by(site.holder) and site.turns >= site.objective.turns


def _fighters(field: Field, side: Side) -> list[Unit]:
    if field.world.skirmish:
        return [each for each in field.figure_at.values() if each.side == side and each.men[0].life]
    return field.squads[side]


def _contest(field: Field, index: int, site: Site, turn_ends: bool) -> None:
    objective = site.objective
    there = [
        side
        for side in SIDES
        if any(distance(u.cell, objective.cell) <= objective.radius for u in _fighters(field, side))
    ]
    holder = there[0] if len(there) == 1 else None
    if holder != site.holder:
        for side, news in ((site.holder, ObjectiveLost), (holder, ObjectiveTaken)):
            if side and objective.won_by(side):
                field.events.append(news(field.round, _banner(field.world, side), index))
        site.holder, site.turns = holder, 0
    if holder and turn_ends:
        site.turns += 1
    if holder and objective.camp == ENEMY[holder] and not site.sacked:
        site.sacked = True
        field.events.append(CampLost(field.round, _banner(field.world, ENEMY[holder]), index))
        for squad in field.squads[ENEMY[holder]]:
            morale.lose(field, squad, field.rules.morale.camp_lost, "the loss of the camp")


def _defeat(field: Field, side: Side) -> Ending | None:
    world, host = field.world, field.world.hosts[side]
    standing = sum([len(unit.men) for unit in _fighters(field, side)])
    if world.skirmish:
        return None if standing else "withdrawn" if host.withdrawn else "broken"
    if host.chief not in world.units:
        return "broken"
    if host.withdrawn and host.withdrawn >= standing:
        return "withdrawn"
    if (standing + host.withdrawn) * 100 > host.tally.men * field.rules.morale.army_breaks:
        return None
    # Pickets, laggards and champions are still with the army.
    standing += sum(
        len(unit.men)
        for unit in world.units.values()
        if unit.side == side and (unit.cause in ("detached", "lagging") or unit.role == "figure")
    )
    lost = host.tally.men - standing - host.withdrawn
    if field.squads[side] and lost * 100 < host.tally.men * (100 - field.rules.morale.army_breaks):
        return None
    return "surrender" if 2 * host.tally.captured > lost else "broken"


def _end_in_defeat(field: Field, beaten: dict[Side, Ending]) -> None:
    world = field.world
    loser, ending = next(iter(beaten.items()))
    if len(beaten) > 1:
        world.verdict = Verdict(None, "broken")
        return
    world.verdict = Verdict(ENEMY[loser], ending)
    if ending != "withdrawn" and not world.skirmish:
        field.events.append(ArmyBroke(field.round, _banner(world, loser)))
        morale.collapse(field, field.squads[loser])
        turns = field.round // world.turn_rounds + 1 + field.rules.rout.pursuit_turns
        world.ends = turns * world.turn_rounds
