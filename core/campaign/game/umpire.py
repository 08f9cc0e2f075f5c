"""What an umpire may do to a campaign by hand."""

from ...base.dice import FACES
from ...base.errors import BadInput
from ...base.grid import Cell
from ...maps.marching import passable
from ..formulas.forces import Army
from ..view.codec import ForceDice, MoveArmy, OnTheMap, SetGrain, Test
from ..world.perception import CampaignScene, who
from ..world.state import enter
from . import news
from .game import CampaignGame

MOST_GRAIN = 10_000_000
_TESTS: dict[Test, str] = {
    "card": "order of the day",
    "nerve": "test of nerve",
    "regather": "rally after a battle",
}


def impose(deed: OnTheMap, war: CampaignGame) -> str:
    """Returns the line for the log. A refusal comes before any change."""
    if isinstance(deed, ForceDice):
        return _force(war, deed)
    if war.battle:
        raise BadInput("a battle is being fought; wait until it is over")
    army = war.world.armies.get(deed.id)
    if isinstance(deed, MoveArmy):
        if army is None:
            raise BadInput("there is no such army")
        said = _move(war, army, deed.to)
    else:
        said = _set_grain(war, deed)
    if army:
        # Its commander sees it at once, and his lord when he next reports.
        scene = CampaignScene(war.rules, war.ctx, war.dice, war.world.day - 1)
        staff = war.state.staffs[army.id]
        staff.look(war.rules, who(army), scene.own_eyes(army))
        if staff.chief or staff.seated:
            news.take_stock(war.ctx, war.state, army)
    return said


def _move(war: CampaignGame, army: Army, cell: Cell) -> str:
    land, ctx = war.land, war.ctx
    if not land.holds(cell):
        raise BadInput("that is off the map")
    if not passable(war.rules.marching, land, cell):
        raise BadInput(f"no army can stand there: it is {land.terrain(cell)}")
    hold = ctx.hold_at.get(cell)
    if ctx.enemies(army.side, cell, 0) or (hold and hold.bars(army.side)):
        raise BadInput("it would have to fight to come in there; put it beside them")
    ctx.move(army, cell)
    army.came_from, army.stride, war.state.staffs[army.id].way = cell, 0, []
    near = land.nearest(cell)
    where = "{},{}".format(*land.latlon(cell)) + (f", near {near.name}" if near else "")
    return f"{army.side} {army.name} was moved to {where}"


def _force(war: CampaignGame, deed: ForceDice) -> str:
    army = war.world.armies.get(deed.id)
    tested = army or war.world.holds.get(deed.id)
    if tested is None:
        raise BadInput("there is no such army or place")
    if not army and deed.test != "nerve":
        raise BadInput("a place is tested only for its nerve")
    if not (1 <= deed.luck <= FACES and 1 <= deed.bad <= FACES):
        raise BadInput(f"a die shows 1 to {FACES}")
    war.world.forced[f"{deed.id} {deed.test}"] = deed.luck, deed.bad
    return (
        f"{tested.side or 'neutral'} {tested.name} will roll {deed.luck} less {deed.bad} "
        f"on {'his' if army else 'its'} next {_TESTS[deed.test]}"
    )


def _set_grain(war: CampaignGame, deed: SetGrain) -> str:
    army = war.world.armies.get(deed.id)
    keeper = army or war.world.holds.get(deed.id)
    if keeper is None:
        raise BadInput("there is no such army or store")
    if not 0 <= deed.grain <= MOST_GRAIN:
        raise BadInput(f"give from 0 to {MOST_GRAIN:,} sheng")
    if army and not army.squads:
        raise BadInput("an officer alone carries no grain")
    before, keeper.grain = keeper.grain, deed.grain
    enter(war.world.ledger.grain, "by the umpire", deed.grain - before)
    return (
        f"the grain of {keeper.side or 'neutral'} {keeper.name} went from {before} to {deed.grain}"
    )
