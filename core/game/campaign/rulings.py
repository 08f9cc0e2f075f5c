"""What an umpire may do to a campaign by hand."""

from ...base.dice import FACES
from ...base.errors import BadInput
from ...base.grid import Cell
from ...rules.campaign.forces import Force
from ...rules.marching import passable
from ...seat.campaign.picture import ForceDice, MoveArmy, OnTheMap, SetGrain, Test
from ...world.campaign.perception import Scene, who
from ...world.campaign.state import enter
from . import news
from .game import War

MOST_GRAIN = 10_000_000
_TESTS: dict[Test, str] = {
    "card": "order of the day",
    "nerve": "test of nerve",
    "regather": "rally after a battle",
}


def impose(deed: OnTheMap, war: War) -> str:
    """Returns the line for the log. A refusal comes before any change."""
    if isinstance(deed, ForceDice):
        return _force(war, deed)
    if war.battle:
        raise BadInput("a battle is being fought; wait until it is over")
    army = war.realm.armies.get(deed.id)
    if isinstance(deed, MoveArmy):
        if army is None:
            raise BadInput("there is no such army")
        said = _move(war, army, deed.to)
    else:
        said = _set_grain(war, deed)
    if army:
        # Its commander sees it at once, and his lord when he next reports.
        scene = Scene(war.rules, war.theatre, war.dice, war.realm.day - 1)
        staff = war.state.staffs[army.id]
        staff.look(war.rules, who(army), scene.own_eyes(army))
        if staff.chief or staff.seated:
            news.take_stock(war.theatre, war.state, army)
    return said


def _move(war: War, army: Force, cell: Cell) -> str:
    land, theatre = war.land, war.theatre
    if not land.holds(cell):
        raise BadInput("that is off the map")
    if not passable(war.rules.marching, land, cell):
        raise BadInput(f"no army can stand there: it is {land.terrain(cell)}")
    hold = theatre.hold_at.get(cell)
    if theatre.enemies(army.side, cell, 0) or (hold and hold.bars(army.side)):
        raise BadInput("it would have to fight to come in there; put it beside them")
    theatre.move(army, cell)
    army.came_from, army.stride, war.state.staffs[army.id].way = cell, 0, []
    near = land.nearest(cell)
    where = "{},{}".format(*land.latlon(cell)) + (f", near {near.name}" if near else "")
    return f"{army.side} {army.name} was moved to {where}"


def _force(war: War, deed: ForceDice) -> str:
    army = war.realm.armies.get(deed.id)
    tested = army or war.realm.holds.get(deed.id)
    if tested is None:
        raise BadInput("there is no such army or place")
    if not army and deed.test != "nerve":
        raise BadInput("a place is tested only for its nerve")
    if not (1 <= deed.luck <= FACES and 1 <= deed.bad <= FACES):
        raise BadInput(f"a die shows 1 to {FACES}")
    war.realm.forced[f"{deed.id} {deed.test}"] = deed.luck, deed.bad
    return (
        f"{tested.side or 'neutral'} {tested.name} will roll {deed.luck} less {deed.bad} "
        f"on {'his' if army else 'its'} next {_TESTS[deed.test]}"
    )


def _set_grain(war: War, deed: SetGrain) -> str:
    army = war.realm.armies.get(deed.id)
    keeper = army or war.realm.holds.get(deed.id)
    if keeper is None:
        raise BadInput("there is no such army or store")
    if not 0 <= deed.grain <= MOST_GRAIN:
        raise BadInput(f"give from 0 to {MOST_GRAIN:,} sheng")
    if army and not army.squads:
        raise BadInput("an officer alone carries no grain")
    before, keeper.grain = keeper.grain, deed.grain
    enter(war.realm.ledger.grain, "by the umpire", deed.grain - before)
    return (
        f"the grain of {keeper.side or 'neutral'} {keeper.name} went from {before} to {deed.grain}"
    )
