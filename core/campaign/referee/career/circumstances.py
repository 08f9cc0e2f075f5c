"""What is so of a man today. It holds only what he could see, or hear in the camp."""

from ....base.grid import distance
from ....characters.health import laid_up
from ....rules.careers import Circumstance
from ...formulas.forces import NEUTRAL, Army
from ...protocol.careers import Career, Names
from ...protocol.episode_checks import Standing
from .. import officers
from ..context import DayContext
from . import posts


def standing_of(ctx: DayContext, career: Career) -> Standing:
    men = sum([squad.men for squad in posts.own_squads(ctx, career)])
    return Standing(ctx.rules, career, officers.character(ctx, career.person), men, ctx.day)


def take_stock(ctx: DayContext, career: Career) -> None:
    world, army = ctx.world, posts.host_of(ctx, career)
    career.cell = army.cell
    if not is_captive(ctx, career):
        career.rival = _nearest_rival(ctx, army)
    lord = world.armies.get(world.powers[career.lord].chief) if career.lord else None
    town = next((h for h in ctx.holds.near(army.cell, 60) if h.kind == "town"), None)
    career.names = Names(
        officers.character(ctx, career.person).name,
        lord.name if lord else career.names.lord,
        career.lord or career.names.side,
        town.name if town else career.names.place,
        career.rival,
        career.sworn[0].name if career.sworn else career.names.friend,
        career.foes[0] if career.foes else career.names.foe,
    )
    career.circumstances = tuple([name for name, so in _facts(ctx, career, army) if so])


def is_captive(ctx: DayContext, career: Career) -> bool:
    episode = ctx.rules.careers.episodes.get(career.occasion.episode) if career.occasion else None
    return "captured" in career.due or (episode is not None and episode.on == "captured")


def _nearest_rival(ctx: DayContext, army: Army) -> str:
    towns = [hold for hold in ctx.world.holds.values() if hold.side not in (NEUTRAL, army.side)]
    towns = [hold for hold in towns if hold.kind == "town" and hold.side not in ctx.world.careers]
    nearest = min(towns, key=lambda hold: (distance(hold.cell, army.cell), hold.id), default=None)
    return nearest.side if nearest else ""


def _facts(ctx: DayContext, career: Career, army: Army) -> list[tuple[Circumstance, bool]]:
    rules, world, him = ctx.rules, ctx.world, officers.character(ctx, career.person)
    here, serving = ctx.hold_at.get(army.cell), bool(career.lord)
    held = [hold.side for hold in world.holds.values() if hold.kind == "town"]
    most = max([held.count(side) for side in world.powers])
    return [
        ("alone", not (serving or army.squads)),
        ("band", not serving and bool(army.squads) and career.seat not in held),
        ("serving", serving),
        ("outlaw", serving and world.powers[career.lord].outlaw),
        ("in_town", here is not None and here.kind == "town"),
        ("own_town", serving and posts.town_at_hand(ctx, army, army.side) is not None),
        ("free_town_near", posts.town_at_hand(ctx, army, NEUTRAL) is not None),
        ("enemy_near", bool(ctx.enemies(army.side, army.cell, ctx.values.sight.sure))),
        ("siege", army.id in world.sieges),
        ("marching", army.marched),
        ("hungry", army.hunger > 0 or army.warned),
        ("unpaid", army.arrears > 0),
        ("fit", not laid_up(rules, him)),
        ("poor", him.coin < rules.lives.work.savings),
        ("sworn", bool(career.sworn)),
        ("feud", bool(career.foes)),
        ("trusted", serving and career.favour >= rules.careers.trusted),
        ("distrusted", serving and career.favour < rules.careers.distrusted),
        ("losing", serving and 2 * held.count(army.side) <= most),
        ("traitor", career.rival in career.betrayed),
    ]
