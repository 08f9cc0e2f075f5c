"""Both armies as a general pictures them, with a guess at the squads that he has not seen."""

from ....base.grid import OPPOSITE, Cell, Facing, centre, distance, offset, relative
from ....base.ids import ENEMY, Side
from ....base.records import replace
from ....rules.troops import Temper
from ...formulas.long_day import wear
from ...formulas.sight import HIDDEN
from ...protocol.events import Sighted
from ...protocol.sightings import Sighting
from .aims import Aims
from .situation import Situation


class Army:
    """The squads that one general can give orders to, by their arms."""

    def __init__(self, s: Situation, side: Side, squads: list[Sighting], temper: Temper) -> None:
        rules = s.rules
        self.side, self.squads, self.temper = side, squads, temper
        self.aims = Aims(s.staff, side)
        self.forward: Facing = OPPOSITE[s.staff.briefing.homes[side]]
        self.centre = centre([unit.cell for unit in squads]) if squads else s.centre
        self.shooters = [u for u in squads if u.ammunition and u.kit and u.kit.missile]
        fighters = [unit for unit in squads if unit not in self.shooters]
        self.horse = [unit for unit in fighters if rules.troops[unit.troop].mounted]
        self.foot = [unit for unit in fighters if unit not in self.horse]


def own_army(s: Situation, squads: list[Sighting]) -> Army:
    return Army(s, s.staff.knows.side, squads, s.temper)


def enemy_at(s: Situation, place: Cell) -> Army:
    """Only those whom he knows of, and all taken to be about one place."""
    usual = s.rules.tempers[s.rules.leaders.temper]
    army = Army(s, ENEMY[s.staff.knows.side], s.enemies, usual)
    army.centre = place
    return army


def enemy_army(s: Situation) -> Army:
    rival = s.staff.rival
    temper = s.rules.tempers[rival.temper if rival else s.rules.leaders.temper]
    seen = [at_a_guess(s, each) for each in s.enemies if each.tile]
    return Army(s, ENEMY[s.staff.knows.side], seen + _unseen(s, seen), temper)


def men_seen(s: Situation) -> int:
    """Of all the enemy squads that he has ever had news of."""
    known = [*s.staff.knows.contacts.values(), *s.staff.forgotten.values()]
    squads = {note.event.who.id for note in s.staff.log if type(note.event) is Sighted}
    return sum(
        [
            max(each.men, s.rules.stacking.squad * 4 // 5 * (each.role == "stragglers"))
            for each in known
            if each.side != s.staff.knows.side and each.tile and each.role != "figure"
            if each.role == "squad" or each.id in squads
        ]
    )


def at_a_guess(s: Situation, enemy: Sighting) -> Sighting:
    """Only the band of its morale shows, and nothing of its quivers."""
    morale, missile = s.rules.morale, s.rules.missiles.get((enemy.kit and enemy.kit.missile) or "")
    guess = (morale.steady + morale.shaken) // 2 if enemy.morale else morale.shaken * 5 // 6
    if enemy.morale >= morale.steady:
        fought = s.now - (s.staff.first_melee or 0) if enemy.foes else 0
        guess = max((enemy.morale + 2 * morale.steady) // 3, enemy.morale - fought // 3)
    minutes = s.minutes_under_arms(enemy.side)
    if minutes > s.rules.day.fresh_for:
        worn = sum(
            wear(
                s.rules, s.map, enemy, enemy.cell, s.camps(enemy.side), s.staff.weather, 0, minutes
            )
        )
        least = morale.steady if enemy.morale >= morale.steady else morale.shaken
        guess = min(guess, max(least, s.rules.day.least, morale.start - worn // 100))
    return replace(enemy, morale=guess, ammunition=missile.ammunition if missile else 0)


def _unseen(s: Situation, seen: list[Sighting]) -> list[Sighting]:
    """What he was told of; or else an army like his own, drawn up as his own is, but opposite."""
    staff, side = s.staff, s.staff.knows.side
    if staff.first_melee is not None and s.now - staff.first_melee > s.doctrine.stale:
        return []
    known = [*staff.knows.contacts.values(), *staff.forgotten.values()]
    told = [each for each in known if each.side != side and each.role == "squad" and not each.tile]
    own = [unit for unit in s.friends if unit.role == "squad"]
    lost_sight = [
        each
        for each in known
        if each.side != side and each.role == "squad" and each.tile and each not in s.enemies
        if each.id not in staff.fates
    ]
    found = [at_a_guess(s, replace(each, foes=0)) for each in lost_sight if each.morale]
    wanting = max(sum([each.men for each in told]), staff.briefing.men) - men_seen(s)
    like = told + [_opposite(s, unit) for unit in own]
    for each in seen + lost_sight:
        if twin := next((unit for unit in like if unit.troop == each.troop), None):
            like.remove(twin)
    for each in like:
        if 2 * wanting < each.men:
            break
        wanting -= each.men
        cell = each.cell if not seen else _behind(s, seen, each.cell)
        found.append(at_a_guess(s, replace(each, cell=cell)))
    return [replace(each, cell=_out_of_sight(s, each)) for each in found]


def _opposite(s: Situation, unit: Sighting) -> Sighting:
    ground, home = s.map, s.staff.briefing.homes[ENEMY[unit.side]]
    back = distance(unit.cell, ground.edge(unit.cell, OPPOSITE[s.forward]))
    span = distance(ground.edge(unit.cell, home), ground.edge(unit.cell, OPPOSITE[home]))
    cell = ground.clamp(offset(ground.edge(unit.cell, home), home, -min(back, span // 3)))
    return replace(
        unit, id=-unit.id, side=ENEMY[unit.side], cell=cell, morale=s.rules.morale.start, foes=0,
        training=1, leader=None, moving=False, tile=0,
    )  # fmt: skip


def _behind(s: Situation, seen: list[Sighting], cell: Cell) -> Cell:
    """Those that he has not seen are likely near those that he has."""
    middle = centre([each.cell for each in seen])
    forward, sideways = relative(middle, s.forward, cell)
    reach = s.doctrine.engage
    forward = max(s.doctrine.behind // 2, min(forward, reach))
    return s.map.clamp(offset(middle, s.forward, forward, max(-reach, min(sideways, reach))))


def _out_of_sight(s: Situation, enemy: Sighting) -> Cell:
    """It is not where he can see that nobody is. As the battle opens, it may be anywhere."""
    distances, width = s.staff.distances, s.map.width
    for depth in range(s.doctrine.engage if s.now else 0):
        cell = s.map.clamp(offset(enemy.cell, s.forward, depth))
        hidden = distances[cell[1] * width + cell[0]] == HIDDEN
        if s.passable(cell) and (hidden or s.rules.tiles[s.map.tile(cell)].conceals):
            return cell
    return s.footing(enemy.cell)
