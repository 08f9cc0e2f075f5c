"""Stragglers: scattering, being run down, being rallied, and falling in again."""

from ...base.grid import around, distance
from ...base.ids import ENEMY
from ...rules.rolls import Modifiers, Roll
from ..formulas.barriers import closed
from ..formulas.modifiers import rally_modifiers
from ..formulas.routes import ground_cost, way_home
from ..formulas.units import pace_of
from ..protocol.events import CutDown, Gone, Rallied, Rejoined
from ..world.roster import absorb, split_off
from ..world.state import Unit
from . import breaking, wounds
from .context import RoundContext

_NO_WAY = 1 << 20  # more than any way home costs


def scatter(ctx: RoundContext, unit: Unit) -> None:
    """A routed stack falls into bands small enough to stop in a cell."""
    most = ctx.rules.stacking.stragglers + 1
    if unit.wait or unit.parent or len(unit.men) <= most:
        return
    ctx.lift(unit)
    while len(unit.men) > most:
        # The leader keeps a full band about him, to rally on.
        count = min(most, len(unit.men) - most)
        ctx.add(split_off(ctx.rules, unit, count, unit.cause or "routed", ctx.round))
    ctx.add(unit)


def _bands(ctx: RoundContext) -> list[Unit]:
    return [unit for unit in ctx.world.units.values() if unit.role == "stragglers"]


def cut_down_fugitives(ctx: RoundContext) -> None:
    """Each squad that is free strikes at the largest enemy band beside it."""
    if not any(ctx.stragglers_at.values()):
        return
    prey: dict[int, tuple[Unit, Unit]] = {}
    for band in _bands(ctx):
        for hunter in ctx.squads_near(ENEMY[band.side], band.cell, 2):
            if hunter.foes or hunter.disorder or not ctx.reaches(hunter, band.cell):
                continue
            if hunter.id not in prey or len(band.men) > len(prey[hunter.id][1].men):
                prey[hunter.id] = hunter, band
    for hunter, band in prey.values():
        if ctx.present(band):
            _run_down(ctx, hunter, band)


def _has_no_hope(ctx: RoundContext, hunter: Unit, band: Unit) -> bool:
    """Beaten men who are overtaken by horse on open ground, or have no way out."""
    if band.cause != "routed" and band.cause != "deserted":
        return False
    rules, ground, mounted = ctx.rules, ctx.world.ground, ctx.play.troops[band.troop].mounted
    exposed = not rules.tiles[ground.tile(band.cell)].escape
    if ctx.play.troops[hunter.troop].mounted and not mounted and exposed:
        return True
    home = way_home(rules, ground, ctx.world.sides[band.side].home, mounted)
    cut_off = not 0 <= home[(band.cell[1] + 1) * (ground.width + 2) + band.cell[0] + 1] < _NO_WAY
    return cut_off or breaking.hemmed_in(ctx, band)


def _run_down(ctx: RoundContext, hunter: Unit, band: Unit) -> None:
    rules, rout, fugitives = ctx.rules, ctx.rules.rout, ctx.see(band)
    lead = pace_of(rules, fugitives) - rules.troops[hunter.troop].pace * rout.pace // 100
    escape = rout.escape + lead * rout.escape_per_pace + rules.tiles[fugitives.tile].escape
    escape += rules.light[ctx.world.light].escape
    who, place, dead, captured, escaped = band.who, len(ctx.events), 0, 0, 0
    if _has_no_hope(ctx, hunter, band) and ctx.below(100, band, "give_up") < rout.give_up:
        men = len(band.men)
        ctx.events.append(CutDown(ctx.round, who, 0, 0, men, 0, men))
        if band.leader:
            ctx.events.append(Gone(ctx.round, who, "captured"))
        wounds.remove_unit(ctx, band, "captured")
        return
    for blow in range(-(-len(hunter.men) // rout.men_per_blow)):
        if not ctx.present(band):
            break
        if ctx.lucky(band, "escape", escape, hunter.id + blow):
            escaped += 1
        else:
            alive = ctx.below(100, band, "quarter", hunter.id + blow) < rout.captured
            wounds.lose_man(ctx, band, len(band.men) - 1, "captured" if alive else "killed")
            dead, captured = dead + (not alive), captured + alive
    chance = ctx.odds(band, "escape", escape)
    ctx.events.insert(place, CutDown(ctx.round, who, chance, dead, captured, escaped))


def _in_reach(ctx: RoundContext, unit: Unit) -> list[Unit]:
    """The friendly bands that would hear a rally. Deserters do not listen."""
    bands = [
        band
        for band in _bands(ctx)
        if band.side == unit.side
        and band.cause != "deserted"
        and distance(band.cell, unit.cell) <= ctx.rules.rout.rally_reach
    ]
    return sorted(bands, key=lambda band: (distance(band.cell, unit.cell), band.id))


def roll_rally(ctx: RoundContext, unit: Unit, modifiers: Modifiers) -> Roll:
    routed = [ctx.see(band) for band in _in_reach(ctx, unit) if band.cause == "routed"]
    enemies = [each.cell for each in ctx.squads[ENEMY[unit.side]]]
    nearest = routed[0] if routed else None
    extra = rally_modifiers(ctx.rules, ctx.see(unit), nearest, ctx.round, enemies)
    return ctx.biased(unit, "rally", ctx.roll(unit, "card", modifiers + extra))


def rally(ctx: RoundContext, unit: Unit, roll: Roll) -> None:
    """Bands stop running. Those with their leader stand as a squad; the rest go to find theirs."""
    verdict = ctx.world.verdict
    if verdict and verdict.winner != unit.side:
        return
    bands = _in_reach(ctx, unit)
    for band in bands:
        band.cause, band.action = "lagging", None
        band.morale = max(band.morale, ctx.rules.rout.rallied_morale)
    for core in bands:
        if not core.parent:
            _stand_again(ctx, core, [band for band in bands if band.parent == core.id], roll)


def _stand_again(ctx: RoundContext, core: Unit, bands: list[Unit], roll: Roll) -> None:
    rules, troop = ctx.rules, ctx.rules.troops[core.troop]
    enemies = ctx.squads_near(ENEMY[core.side], core.cell, 3)
    room = [
        cell
        for cell in (core.cell, *around(core.cell))
        if cell not in ctx.squad_at
        and cell not in ctx.prop_at
        and ground_cost(rules, ctx.world.ground, cell, troop.mounted)
        and not closed(rules, ctx.world.ground, core.cell, cell, troop.mounted)
        and not any(ctx.reaches(enemy, cell) for enemy in enemies)
    ]
    if not room or sum(len(band.men) for band in (core, *bands)) < rules.rout.least_men:
        for band in (core, *bands):
            band.cause, band.morale = "routed", 0
        return
    ctx.lift(core)
    for band in bands:
        ctx.remove(band)
        absorb(rules, core, band)
    core.role, core.cause, core.broke, core.cell = "squad", None, None, room[0]
    core.formation = troop.formations[0]
    ctx.add(core)
    ctx.events.append(Rallied(ctx.round, core.who, len(core.men), roll))


def rejoin(ctx: RoundContext) -> None:
    """Men who have caught up with their squad fall in, once it stands still."""
    if not any(ctx.stragglers_at.values()):
        return
    for band in _bands(ctx):
        squad = ctx.world.units.get(band.parent)
        if band.cause != "lagging" or squad is None or squad.role != "squad":
            continue
        if ctx.adjoins(band.cell, squad.cell) and squad.id not in ctx.moved:
            ctx.events.append(Rejoined(ctx.round, squad.who, len(band.men)))
            ctx.remove(band)
            absorb(ctx.rules, squad, band)
