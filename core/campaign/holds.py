"""Towns, passes and depots: besieged, taken, founded and burned."""

from ..base.ids import opaque
from ..lives.character import Deed
from ..protocol.campaign.events import Besieged, Burned, Fell, Nerve, Took
from ..rules.campaign import economy, logistics, rations
from ..rules.campaign.forces import NEUTRAL, Force, Hold
from ..rules.rolls import Roll
from ..world.campaign.perception import who
from ..world.campaign.state import enter
from . import carting, officers
from .theatre import Theatre


def occupy(theatre: Theatre, army: Force) -> None:
    """Whatever it has come to stand in."""
    hold = theatre.hold_at.get(army.cell)
    if hold and hold.side != army.side and not hold.ruined:
        take(theatre, army, hold)


def take(theatre: Theatre, army: Force, hold: Hold, roll: Roll | None = None) -> None:
    carting.send_ahead(theatre, hold)
    theatre.events.append(Fell(theatre.day, who(hold), army.side))
    theatre.events.append(Took(theatre.day, who(army), hold.id, hold.name, hold.grain, roll))
    if hold.governor:
        officers.strike_off(theatre, hold.governor)
    hold.side, hold.besieged, hold.militia, hold.governor = army.side, 0, 0, 0
    hold.peace, hold.secret = max(0, hold.peace - theatre.values.siege.peace), False
    hold.schooling = economy.schooling(theatre.rules)
    if hold.kind == "town":
        hold.militia = theatre.values.realm.militia_range[0]
        theatre.realm.powers[army.side].landed = True
        officers.credit(theatre, army, Deed("took", hold.name))


def burn(theatre: Theatre, army: Force, hold: Hold) -> None:
    """A depot is no more; a town or a pass only loses its grain."""
    carting.send_ahead(theatre, hold)
    saved = max(0, min(hold.grain, logistics.room(theatre.rules, army) - army.grain))
    army.grain += saved
    theatre.events.append(Burned(theatre.day, who(army), hold.name, hold.grain - saved))
    enter(theatre.ledger.grain, "burned", saved - hold.grain)
    hold.grain = 0
    if hold.kind == "depot":
        hold.side, hold.militia, hold.walls, hold.secret = NEUTRAL, 0, False, False


def store(theatre: Theatre, army: Force, grain: int) -> None:
    hold = theatre.hold_at.get(army.cell)
    if hold is None:
        place = theatre.land.nearest(army.cell)
        name = f"{place.name if place else army.name} depot"
        hold = Hold(opaque("hold", *army.cell), name, "depot", army.cell, NEUTRAL, grain=0)
        theatre.add_hold(hold)
    if hold.ruined:
        hold.side, hold.secret = army.side, True
    army.grain -= grain
    hold.grain += grain


def press_sieges(theatre: Theatre) -> None:
    camps: dict[int, list[Force]] = {}
    for id, cell in theatre.realm.sieges.items():
        army, hold = theatre.realm.armies.get(id), theatre.hold_at.get(cell)
        if army and hold and hold.side != army.side and theatre.adjoins(army.cell, cell):
            camps.setdefault(hold.id, []).append(army)
    for hold in theatre.realm.holds.values():
        besiegers = camps.get(hold.id)
        if besiegers and not hold.ruined and _enough(theatre, hold, besiegers):
            _press(theatre, hold, besiegers)
        else:
            hold.besieged = 0


def _enough(theatre: Theatre, hold: Hold, besiegers: list[Force]) -> bool:
    """To ring a place they must be as many as are in it."""
    garrison = sum(army.fit for army in theatre.friends(hold.side, hold.cell, 0))
    return sum(army.fit for army in besiegers) >= max(1, hold.militia + garrison)


def _press(theatre: Theatre, hold: Hold, besiegers: list[Force]) -> None:
    """With a garrison, a town holds as long as that does."""
    values, first = theatre.values, besiegers[0]
    if not hold.besieged:
        theatre.events.append(Besieged(theatre.day, who(hold), first.name))
    hold.besieged += 1
    hold.peace = max(0, hold.peace - values.realm.war)
    eaten = min(hold.grain, rations.militia_appetite(theatre.rules, hold))
    hold.grain -= eaten
    enter(theatre.ledger.grain, "eaten", -eaten)
    if theatre.enemies(first.side, hold.cell, 0):
        return
    odds = sum(army.fit for army in besiegers) // max(1, hold.militia)
    modifiers = (
        ("holding out", values.siege.nerve),
        ("outnumbered", -min(values.siege.most_odds, odds)),
        ("days besieged", -(hold.besieged // values.siege.days)),
        ("no grain", -values.siege.starving * (not hold.grain)),
    )
    roll = theatre.roll(hold.id, "nerve", tuple(each for each in modifiers if each[1]))
    if roll.success:
        theatre.events.append(Nerve(theatre.day, who(hold), roll))
    else:
        take(theatre, first, hold, roll)
