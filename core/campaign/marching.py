"""A day's march: how far it gets, what stops it, and what it costs the men."""

from collections import Counter

from ..base.grid import Cell
from ..protocol.campaign.cards import Card
from ..protocol.campaign.events import GrainLeft, Halted, Pause, Straggled
from ..rules.campaign import logistics, rations
from ..rules.campaign.country import stoppers
from ..rules.campaign.forces import Force
from ..rules.rolls import Roll
from ..world.campaign.perception import who
from ..world.campaign.state import Engagement, enter
from ..world.campaign.survey import presences
from . import holds, supply
from .theatre import Theatre

Gates = Counter[tuple[Cell, Cell]]  # men who have come into a place today, by the cell before it


def march(theatre: Theatre, army: Force, card: Card, roll: Roll, gates: Gates) -> None:
    rules, land, start = theatre.rules, theatre.land, army.cell
    day = logistics.days_march(rules, army)
    if not day:
        theatre.events.append(Halted(theatre.day, who(army), "load"))
        return
    trail = theatre.trails.get(card.quarry, ())
    if trail and card.path and card.path[-1] == trail[0] and army.cell not in trail:
        card = card._replace(path=(*card.path, *trail[1:]), at=trail[-1])
    day -= day * min(100, theatre.values.pace.fumble * max(0, -roll.margin)) // 100
    unforced = army.stride + day
    left, weary, pause = unforced + logistics.dash(rules, army, card.haste), 0, None
    allowed, army.stride = left, 0
    for cell in card.path:
        cost = logistics.step_cost(rules, land, army, army.cell, cell)
        defended = _defended(theatre, army, cell)
        if pause := _barrier(theatre, army, card, cell, cost, defended):
            break
        if cost > left:
            army.stride, left = left, 0
            break
        if not defended and not _file_in(theatre, army, cell, gates):
            pause = "queue"
            break
        left -= cost
        weary += logistics.step_fatigue(rules, land, army.cell, cell, cost, day)
        if defended:
            _engage(theatre, army, cell)
            break
        if army.cell == start:
            _break_camp(theatre, army)
        theatre.move(army, cell)
        _pass_through(theatre, army)
        if _beside_enemy(theatre, army, cell) and not _goes_on(card, cell):
            pause = "enemy" if cell != card.path[-1] else None
            break
    if pause:
        theatre.events.append(Halted(theatre.day, who(army), pause))
    army.marched = army.cell != start or army.stride > 0
    _pay_for_it(theatre, army, start, weary, max(0, allowed - left - unforced))


def _goes_on(card: Card, cell: Cell) -> bool:
    return card.name == "attack" and card.path[-2:] == (cell, card.at)


def _break_camp(theatre: Theatre, army: Force) -> None:
    """The disabled are carried first, and grain takes what room is left."""
    if lost := rations.unload_spare(theatre.rules, army, theatre.own_hold(army)):
        enter(theatre.ledger.grain, "left behind", -lost)
        if lost >= logistics.appetite(theatre.rules, army):
            theatre.events.append(GrainLeft(theatre.day, who(army), lost))


def _defended(theatre: Theatre, army: Force, cell: Cell) -> bool:
    """An officer alone can walk into any town that has no enemy army in it."""
    hold = theatre.hold_at.get(cell) if army.squads else None
    return bool((hold and hold.bars(army.side)) or theatre.enemies(army.side, cell, 0))


def _beside_enemy(theatre: Theatre, army: Force, cell: Cell) -> bool:
    foes = theatre.enemies(army.side, cell, 1)
    return bool(foes and stoppers(theatre.rules, cell, army.fit, presences(foes)))


def _barrier(
    theatre: Theatre, army: Force, card: Card, cell: Cell, cost: int, defended: bool
) -> Pause | None:
    if not cost:
        return "no way"
    if defended:
        taken = any(
            each.cell == cell and each.attacker != army.side for each in theatre.realm.engagements
        )
        fights = card.name == "attack" and cell == card.at and army.fit and not taken
        return None if fights else "enemy"
    if _beside_enemy(theatre, army, cell) and _beside_enemy(theatre, army, army.cell):
        # It may still close on the place that it was sent against, or join its friends.
        if cell != card.at and not theatre.friends(army.side, cell, 0):
            return "hemmed in"
    return None


def _file_in(theatre: Theatre, army: Force, cell: Cell, gates: Gates) -> bool:
    """A place takes only so many men a day by each road. Those left over wait outside."""
    if not logistics.is_gateway(theatre.land, cell):
        return True
    room = logistics.road_room(theatre.rules, theatre.land, army.cell, cell)
    passing = min(army.men - army.filed, max(0, room - gates[army.cell, cell]))
    gates[army.cell, cell] += passing
    army.filed += passing
    return army.filed >= army.men


def _pass_through(theatre: Theatre, army: Force) -> None:
    if army.squads:
        holds.occupy(theatre, army)
        supply.fill_skins(theatre, army)
        rations.load_up(theatre.rules, army, theatre.own_hold(army))


def _engage(theatre: Theatre, army: Force, cell: Cell) -> None:
    for each in theatre.realm.engagements:
        if each.cell == cell:
            each.attackers.append(army.id)
            return
    there = theatre.enemies(army.side, cell, 0)
    side = there[0].side if there else theatre.hold_at[cell].side
    engagement = Engagement(cell, army.side, side, [army.id], [each.id for each in there])
    theatre.realm.engagements.append(engagement)


def _pay_for_it(theatre: Theatre, army: Force, start: Cell, weary: int, dashed: int) -> None:
    theatre.tire(army, logistics.weariness(theatre.rules, weary, dashed))
    rations.count_days_out(army, start)
    rate, dropped = logistics.dropping_out(theatre.rules, army, dashed), 0
    for squad in army.squads if rate else ():
        behind = theatre.portion(squad.fit, rate, squad.id, "straggling")
        squad.behind += behind
        dropped += behind
    if dropped:
        theatre.realm.dashed.append(army.id)
        theatre.events.append(Straggled(theatre.day, who(army), dropped, dashed))
