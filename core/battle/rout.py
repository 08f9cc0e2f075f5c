"""Stragglers: scattering, being run down, being rallied, and falling in again."""

from ..base.grid import around, distance
from ..base.ids import ENEMY
from ..protocol.events import CutDown, Rallied, Rejoined
from ..rules.barriers import closed
from ..rules.formulas import pace_of
from ..rules.modifiers import rally_modifiers
from ..rules.rolls import Modifiers, Roll
from ..rules.routes import ground_cost
from ..world.roster import absorb, split_off
from ..world.state import Unit
from . import wounds
from .field import Field


def scatter(field: Field, unit: Unit) -> None:
    """A routed stack falls into bands small enough to stop in a cell."""
    most = field.rules.stacking.stragglers + 1
    if unit.wait or unit.parent or len(unit.men) <= most:
        return
    field.lift(unit)
    while len(unit.men) > most:
        # The leader keeps a full band about him, to rally on.
        count = min(most, len(unit.men) - most)
        field.add(split_off(field.rules, unit, count, unit.cause or "routed", field.round))
    field.add(unit)


def _bands(field: Field) -> list[Unit]:
    return [unit for unit in field.world.units.values() if unit.role == "stragglers"]


def cut_down_fugitives(field: Field) -> None:
    """Each squad that is free strikes at the largest enemy band beside it."""
    if not any(field.stragglers_at.values()):
        return
    prey: dict[int, tuple[Unit, Unit]] = {}
    for band in _bands(field):
        for hunter in field.squads_near(ENEMY[band.side], band.cell, 2):
            if hunter.foes or hunter.disorder or not field.reaches(hunter, band.cell):
                continue
            if hunter.id not in prey or len(band.men) > len(prey[hunter.id][1].men):
                prey[hunter.id] = hunter, band
    for hunter, band in prey.values():
        if field.present(band):
            _run_down(field, hunter, band)


def _run_down(field: Field, hunter: Unit, band: Unit) -> None:
    rules, rout, fugitives = field.rules, field.rules.rout, field.see(band)
    lead = pace_of(rules, fugitives) - rules.troops[hunter.troop].pace * rout.pace // 100
    escape = rout.escape + lead * rout.escape_per_pace + rules.tiles[fugitives.tile].escape
    escape += rules.light[field.world.light].escape
    who, place, dead, captured, escaped = band.who, len(field.events), 0, 0, 0
    for blow in range(-(-len(hunter.men) // rout.men_per_blow)):
        if not field.present(band):
            break
        if field.lucky(band, "escape", escape, hunter.id + blow):
            escaped += 1
        else:
            alive = field.below(100, band, "quarter", hunter.id + blow) < rout.captured
            wounds.lose_man(field, band, len(band.men) - 1, "captured" if alive else "killed")
            dead, captured = dead + (not alive), captured + alive
    chance = field.odds(band, "escape", escape)
    field.events.insert(place, CutDown(field.round, who, chance, dead, captured, escaped))


def _in_reach(field: Field, unit: Unit) -> list[Unit]:
    """The friendly bands that would hear a rally. Deserters do not listen."""
    bands = [
        band
        for band in _bands(field)
        if band.side == unit.side
        and band.cause != "deserted"
        and distance(band.cell, unit.cell) <= field.rules.rout.rally_reach
    ]
    return sorted(bands, key=lambda band: (distance(band.cell, unit.cell), band.id))


def roll_rally(field: Field, unit: Unit, modifiers: Modifiers) -> Roll:
    routed = [field.see(band) for band in _in_reach(field, unit) if band.cause == "routed"]
    enemies = [each.cell for each in field.squads[ENEMY[unit.side]]]
    nearest = routed[0] if routed else None
    extra = rally_modifiers(field.rules, field.see(unit), nearest, field.round, enemies)
    return field.biased(unit, "rally", field.roll(unit, "card", modifiers + extra))


def rally(field: Field, unit: Unit, roll: Roll) -> None:
    """Bands stop running. Those with their leader stand as a squad; the rest go to find theirs."""
    verdict = field.world.verdict
    if verdict and verdict.winner != unit.side:
        return
    bands = _in_reach(field, unit)
    for band in bands:
        band.cause, band.action = "lagging", None
        band.morale = max(band.morale, field.rules.rout.rallied_morale)
    for core in bands:
        if not core.parent:
            _stand_again(field, core, [band for band in bands if band.parent == core.id], roll)


def _stand_again(field: Field, core: Unit, bands: list[Unit], roll: Roll) -> None:
    rules, troop = field.rules, field.rules.troops[core.troop]
    enemies = field.squads_near(ENEMY[core.side], core.cell, 3)
    room = [
        cell
        for cell in (core.cell, *around(core.cell))
        if cell not in field.squad_at
        and cell not in field.prop_at
        and ground_cost(rules, field.world.ground, cell, troop.mounted)
        and not closed(rules, field.world.ground, core.cell, cell, troop.mounted)
        and not any(field.reaches(enemy, cell) for enemy in enemies)
    ]
    if not room or sum(len(band.men) for band in (core, *bands)) < rules.rout.least_men:
        for band in (core, *bands):
            band.cause, band.morale = "routed", 0
        return
    field.lift(core)
    for band in bands:
        field.remove(band)
        absorb(rules, core, band)
    core.role, core.cause, core.broke, core.cell = "squad", None, None, room[0]
    core.formation = troop.formations[0]
    field.add(core)
    field.events.append(Rallied(field.round, core.who, len(core.men), roll))


def rejoin(field: Field) -> None:
    """Men who have caught up with their squad fall in, once it stands still."""
    if not any(field.stragglers_at.values()):
        return
    for band in _bands(field):
        squad = field.world.units.get(band.parent)
        if band.cause != "lagging" or squad is None or squad.role != "squad":
            continue
        if field.adjoins(band.cell, squad.cell) and squad.id not in field.moved:
            field.events.append(Rejoined(field.round, squad.who, len(band.men)))
            field.remove(band)
            absorb(field.rules, squad, band)
