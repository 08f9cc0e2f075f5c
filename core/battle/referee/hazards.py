"""What befalls lone men near the enemy, and those who hide from scouts and dogs."""

from ...base.grid import distance
from ...base.ids import ENEMY
from ..formulas.sight import sight_map
from ..protocol.events import Fate, Gone, Spotted, Wounded
from ..world.perception import shows_within
from ..world.roster import set_pools
from ..world.state import Unit
from . import morale, wounds
from .context import RoundContext

_LONE = frozenset(("courier", "scout", "commander", "figure"))


def captors(ctx: RoundContext, unit: Unit) -> list[Unit]:
    """The enemy squads with a hand free and this man in reach."""
    near = ctx.squads_near(ENEMY[unit.side], unit.cell, 2)
    return (
        [each for each in near if not each.foes and ctx.reaches(each, unit.cell)] if near else near
    )


def catch_lone_men(ctx: RoundContext) -> None:
    """A man beside an enemy squad must escape, unless he is among his own troops."""
    post = ctx.rules.post
    for unit in [unit for unit in ctx.world.units.values() if unit.role in _LONE]:
        hunters = captors(ctx, unit)
        if not hunters or ctx.squads_near(unit.side, unit.cell, 1):
            continue
        if ctx.lucky(unit, "escape", post.escape + ctx.rules.light[ctx.world.light].escape):
            continue
        if unit.role == "commander" and (man := unit.men[0]).life > 1:
            # His guard cuts him out, while he has life to spare.
            set_pools(unit, 0, man.life - 1, man.breath)
            ctx.events.append(Wounded(ctx.round, unit.who, 1, 0))
            continue
        fate: Fate = "killed"
        if ctx.below(100, unit, "quarter") < post.captured:
            fate, ctx.captor[unit.id] = "captured", hunters[0].id
        lose_lone_man(ctx, unit, fate)


def lose_lone_man(ctx: RoundContext, unit: Unit, fate: Fate) -> None:
    ctx.events.append(Gone(ctx.round, unit.who, fate))
    wounds.remove_unit(ctx, unit, fate)
    for squad in ctx.squads[unit.side]:
        if squad.commander == unit.id:
            morale.lose(ctx, squad, ctx.rules.morale.officer_lost, "commander_fell")


def find_the_hidden(ctx: RoundContext) -> None:
    rules, world = ctx.rules, ctx.world
    for seeker in world.units.values():
        if seeker.role == "scout":
            reach = rules.sight.scouting_reach
        elif seeker.role != "prop" or not (reach := rules.props[seeker.troop].alarm):
            continue
        near = ctx.squads_near(ENEMY[seeker.side], seeker.cell, reach)
        near += [each for each in ctx.figure_at.values() if each.side != seeker.side]
        for unit in near:
            cells = distance(seeker.cell, unit.cell)
            if cells > reach or unit.revealed > ctx.round:
                continue
            if seeker.role == "prop" or _scout_finds(ctx, seeker, unit, cells):
                unit.revealed = ctx.round + rules.sight.revealed
                ctx.events.append(Spotted(ctx.round, unit.who))


def _scout_finds(ctx: RoundContext, scout: Unit, unit: Unit, cells: int) -> bool:
    rules, world = ctx.rules, ctx.world
    if shows_within(ctx.play, world, unit, world.ground.tile(unit.cell)) >= cells:
        return False
    limit = min(rules.sight.far, ctx.sight)
    in_line = sight_map(rules, world.ground).viewshed(scout.cell, max(1, limit)).shows(unit.cell)
    return in_line and ctx.lucky(scout, "scouting", rules.sight.scouting, unit.id)
