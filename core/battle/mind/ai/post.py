"""Where the AI's commander stands."""

from ....base.grid import Cell, centre, distance, offset
from ....rules.cards import Rally
from ...protocol.cards import Card
from ...protocol.orders import Go, Order, Play
from ...protocol.sightings import Sighting
from .outbox import Outbox
from .situation import Situation

_VANTAGE = 2  # cells around his place in which he looks for higher ground
_PLACES = (2, 0), (2, -1), (2, 1), (3, 0), (2, -2), (2, 2), (0, -3), (0, 3)  # behind and beside
_REACH = 2  # cells within which an enemy who was freed from his fight could seize him


def rally(s: Situation, outbox: Outbox, me: Sighting) -> bool:
    """Returns whether there are men to rally where he is."""
    rules = s.rules
    routed = [
        unit
        for unit in s.staff.knows.contacts.values()
        if unit.side == me.side and unit.cause == "routed" and unit.round == s.now
        if distance(me.cell, unit.cell) <= rules.rout.rally_reach
    ]
    rallies = rules.cards_that("commander", Rally)
    if routed and rallies and s.clearance(me.cell) > rules.rout.rally_danger:
        outbox.send(me, Order(Play(Card(rallies[0]))))
        return True
    return False


def take_post(s: Situation, outbox: Outbox, me: Sighting, front: Cell) -> None:
    """Within earshot of the fights that need him, or else on high ground behind the line."""
    if cell := _by_the_fights(s, me):
        if cell != me.cell:
            outbox.insist(me, Order(Go((cell,))))
    elif not outbox.on_opening_plan(me) and (cell := _overlook(s, me, front)):
        outbox.send(me, Order(Go((cell,))))


def _by_the_fights(s: Situation, me: Sighting) -> Cell | None:
    fighting = [unit for unit in s.squads if s.in_melee(unit) and not unit.ammunition]
    if not fighting or s.life <= 1:
        return None
    rules, turn = s.rules, s.staff.briefing.turn_rounds
    # One that is soon to have its lull, or is in trouble, needs him most.
    needs = [
        2
        + 2 * (0 < unit.until - s.now <= turn and not unit.lull)
        + (unit.morale < rules.morale.steady)
        for unit in fighting
    ]
    places = [
        offset(unit.cell, s.forward, -back, sideways)
        for unit in fighting
        for back, sideways in _PLACES
    ]
    ranked = []
    for nth, cell in enumerate([me.cell, *places]):
        heard = [
            need
            for n, need in enumerate(needs)
            if distance(cell, fighting[n].cell) <= rules.post.earshot
        ]
        ranked.append((distance(me.cell, cell) - 3 * sum(heard) if heard else 1000, nth, cell))
    for cost, _, cell in sorted(ranked):
        if cost < 1000 and _is_safe(s, cell) and s.map.holds(cell) and s.can_stand(me, cell):
            return cell
    return None


def _is_safe(s: Situation, cell: Cell) -> bool:
    return all(
        distance(cell, e.cell) > (_REACH if e.foes else s.doctrine.shy + 1) for e in s.enemies
    )


def _overlook(s: Situation, me: Sighting, front: Cell) -> Cell | None:
    rules, ground = s.rules, s.map
    squads = [unit.cell for unit in s.friends if unit.role == "squad"]
    front = front if s.squads else centre(squads) if squads else me.cell
    depth = s.doctrine.behind * (1 if s.squads else 2)
    x, y = place = s.footing(offset(front, s.forward, -depth), mounted=True)

    safe = s.doctrine.shy + 2
    threats = [each.cell for each in s.enemies if distance(place, each.cell) <= safe + 2 * _VANTAGE]

    def worth(cell: Cell) -> tuple[int, int, int, int]:
        safety = safe
        for threat in threats:
            if (cells := distance(cell, threat)) < safety:
                safety = cells
        view = ground.metres(cell) - rules.tiles[ground.tile(cell)].screen
        return safety, view, -distance(cell, place), -distance(cell, me.cell)

    span = range(-_VANTAGE, _VANTAGE + 1)
    cells = [(x + dx, y + dy) for dy in span for dx in span]
    for cell in sorted(filter(ground.holds, cells), key=worth, reverse=True):
        if s.can_stand(me, cell):
            return cell
    return None
