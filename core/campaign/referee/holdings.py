"""Towns, passes and depots: besieged, taken, founded and burned."""

from ...base.ids import opaque
from ...base.messages import message
from ...characters.character import Deed
from ...rules.rolls import Roll
from ..formulas import economy, logistics, rations, sieges
from ..formulas.forces import NEUTRAL, Army, Holding
from ..protocol.events import Besieged, Burned, Fell, Nerve, Took
from ..world.perception import who
from ..world.state import enter
from . import officers, supply_lines
from .context import DayContext


def occupy(ctx: DayContext, army: Army) -> None:
    """Whatever it has come to stand in."""
    hold = ctx.hold_at.get(army.cell)
    if hold and ctx.at_war(army.side, hold.side) and not hold.ruined:
        take(ctx, army, hold)


def take(ctx: DayContext, army: Army, hold: Holding, roll: Roll | None = None) -> None:
    change_hands(ctx, hold, army.side, ctx.values.siege.peace)
    ctx.events.append(Took(ctx.day, who(army), hold.id, hold.name, hold.grain, roll))
    if hold.kind == "town":
        officers.credit(ctx, army, Deed("took", hold.name))


def change_hands(ctx: DayContext, hold: Holding, side: str, unrest: int) -> None:
    supply_lines.send_ahead(ctx, hold)
    ctx.events.append(Fell(ctx.day, who(hold), side))
    if hold.governor:
        officers.capture(ctx, hold.governor, side, hold.cell)
    hold.side, hold.besieged, hold.militia, hold.governor, hold.building = side, 0, 0, 0, ""
    hold.peace, hold.secret = max(0, hold.peace - unrest), False
    ctx.world.betrayed.pop(hold.id, None)
    officers.school(ctx, hold)
    if hold.kind == "town" and side:
        full = economy.full_militia(ctx.rules, ctx.land, hold)
        hold.militia = max(ctx.values.realm.militia_range[0], full // 2)
        ctx.world.powers[side].landed = True


def burn(ctx: DayContext, army: Army, hold: Holding) -> None:
    """A depot is no more; a town or a pass only loses its grain."""
    supply_lines.send_ahead(ctx, hold)
    saved = max(0, min(hold.grain, logistics.room(ctx.rules, army) - army.grain))
    army.grain += saved
    ctx.events.append(Burned(ctx.day, who(army), hold.name, hold.grain - saved))
    enter(ctx.ledger.grain, "burned", saved - hold.grain)
    hold.grain = 0
    if hold.kind == "depot":
        hold.side, hold.militia, hold.walls, hold.secret = NEUTRAL, 0, False, False


def store(ctx: DayContext, army: Army, grain: int) -> None:
    hold = ctx.hold_at.get(army.cell)
    if hold is None:
        place = ctx.land.nearest(army.cell)
        name = message("campaign.name_depot", near=place.name if place else army.name).english
        hold = Holding(opaque("hold", *army.cell), name, "depot", army.cell, NEUTRAL, grain=0)
        ctx.add_hold(hold)
    if hold.ruined:
        hold.side, hold.secret = army.side, True
    army.grain -= grain
    hold.grain += grain


def press_sieges(ctx: DayContext) -> None:
    camps: dict[int, list[Army]] = {}
    for id, cell in ctx.world.sieges.items():
        army, hold = ctx.world.armies.get(id), ctx.hold_at.get(cell)
        if army and hold and ctx.at_war(army.side, hold.side) and ctx.adjoins(army.cell, cell):
            camps.setdefault(hold.id, []).append(army)
    for hold in ctx.world.holds.values():
        if hold.id in camps and not hold.ruined and _enough(ctx, hold, camps[hold.id]):
            _press(ctx, hold, camps[hold.id])
        else:
            hold.besieged = 0


def _enough(ctx: DayContext, hold: Holding, besiegers: list[Army]) -> bool:
    """To ring a place they must be as many as are in it."""
    garrison = sum(army.fit for army in ctx.friends(hold.side, hold.cell, 0))
    return sum(army.fit for army in besiegers) >= max(1, hold.militia + garrison)


def _press(ctx: DayContext, hold: Holding, besiegers: list[Army]) -> None:
    """With a garrison, a town holds as long as that does."""
    values, first = ctx.values, besiegers[0]
    if not hold.besieged:
        ctx.events.append(Besieged(ctx.day, who(hold), first.name))
    hold.besieged += 1
    hold.peace = max(0, hold.peace - values.realm.war)
    eaten = min(hold.grain, rations.militia_appetite(ctx.rules, hold))
    hold.grain -= eaten
    enter(ctx.ledger.grain, "eaten", -eaten)
    if ctx.enemies(first.side, hold.cell, 0):
        return
    others = (each for each in ctx.world.holds.values() if each is not hold and each.kind == "town")
    hopes = bool(hold.side) and any(each.side == hold.side for each in others)
    promised = ctx.world.betrayed.get(hold.id) == first.side
    men = sum([army.fit for army in besiegers])
    breach = max([logistics.breach(ctx.rules, army) for army in besiegers])
    modifiers = sieges.nerve_modifiers(ctx.rules, hold, hold.besieged, men, breach, hopes, promised)
    roll = ctx.roll(hold.id, "nerve", modifiers)
    if roll.success:
        ctx.events.append(Nerve(ctx.day, who(hold), roll))
    else:
        take(ctx, first, hold, roll)
