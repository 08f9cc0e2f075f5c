"""What befalls lone men near the enemy, and those who hide from scouts and dogs."""

from ..base.grid import distance
from ..base.ids import ENEMY
from ..protocol.events import Gone, Spotted
from ..rules.sight import HIDDEN, horizon
from ..world.perception import shows_within
from ..world.state import Fate, Unit
from . import morale, wounds
from .field import Field

_LONE = ("courier", "scout", "commander", "figure")


def captors(field: Field, unit: Unit) -> list[Unit]:
    """The enemy squads with a hand free and this man in reach."""
    near = field.squads_near(ENEMY[unit.side], unit.cell, 2)
    return [each for each in near if not each.foes and field.reaches(each, unit.cell)]


def catch_lone_men(field: Field) -> None:
    """A man beside an enemy squad must escape, unless he is among his own troops."""
    post = field.rules.post
    for unit in [unit for unit in field.world.units.values() if unit.role in _LONE]:
        hunters = captors(field, unit)
        if not hunters or field.squads_near(unit.side, unit.cell, 1):
            continue
        if field.lucky(unit, "escape", post.escape + field.rules.light[field.world.light].escape):
            continue
        fate: Fate = "killed"
        if field.below(100, unit, "quarter") < post.captured:
            fate, field.captor[unit.id] = "captured", hunters[0].id
        field.events.append(Gone(field.round, unit.who, fate))
        wounds.strike_off(field, unit, fate)
        for squad in field.squads[unit.side]:
            if squad.commander == unit.id:
                morale.lose(field, squad, field.rules.morale.officer_lost, "its commander's fall")


def find_the_hidden(field: Field) -> None:
    rules, world = field.rules, field.world
    for seeker in world.units.values():
        if seeker.role == "scout":
            reach = rules.sight.scouting_reach
        elif seeker.role != "prop" or not (reach := rules.props[seeker.troop].alarm):
            continue
        near = field.squads_near(ENEMY[seeker.side], seeker.cell, reach)
        near += [each for each in field.figure_at.values() if each.side != seeker.side]
        for unit in near:
            cells = distance(seeker.cell, unit.cell)
            if cells > reach or unit.revealed > field.round:
                continue
            if seeker.role == "prop" or _scout_finds(field, seeker, unit, cells):
                unit.revealed = field.round + rules.sight.revealed
                field.events.append(Spotted(field.round, unit.who))


def _scout_finds(field: Field, scout: Unit, unit: Unit, cells: int) -> bool:
    rules, world = field.rules, field.world
    if shows_within(rules, world, unit, world.ground.tile(unit.cell)) >= cells:
        return False
    limit = min(rules.sight.far, rules.light[world.light].sight)
    shed = horizon(rules, world.ground).viewshed(scout.cell, max(1, limit)).shed
    in_line = shed[unit.cell[1] * world.ground.width + unit.cell[0]] != HIDDEN
    return in_line and field.lucky(scout, "scouting", rules.sight.scouting, unit.id)
