"""What an umpire may do to a campaign by hand."""

from typing import assert_never

from ...base.dice import FACES
from ...base.errors import BadInput
from ...base.grid import Cell
from ...base.messages import Message, message
from ...maps.marching import passable
from ..formulas.forces import Army, Holding
from ..view.codec import DayTest, ForceDice, MoveArmy, OnTheMap, SetGrain
from ..world.perception import CampaignScene, who
from ..world.state import enter
from . import news
from .game import CampaignGame

MOST_GRAIN = 10_000_000


def impose(action: OnTheMap, game: CampaignGame) -> Message:
    """Returns the line for the log. A refusal comes before any change."""
    if game.battle and not isinstance(action, ForceDice):
        raise BadInput(message("campaign_umpire.in_battle"))
    army = game.world.armies.get(action.id)
    match action:
        case ForceDice():
            return _force(game, action)
        case MoveArmy():
            if army is None:
                raise BadInput(message("campaign_umpire.no_army"))
            said = _move(game, army, action.to)
        case SetGrain():
            said = _set_grain(game, action)
        case _:
            assert_never(action)
    if army:
        # Its commander sees it at once, and his lord when he next reports.
        scene = CampaignScene(game.rules, game.ctx, game.dice, game.world.day - 1)
        staff = game.state.staffs[army.id]
        staff.look(game.rules, who(army), scene.own_eyes(army))
        if staff.chief or staff.seated:
            news.take_stock(game.ctx, game.state, army)
    return said


def _named(thing: Army | Holding) -> Message:
    code = "campaign_umpire.of_side" if thing.side else "campaign_umpire.neutral"
    return message(code, side=thing.side, name=thing.name)


def _move(game: CampaignGame, army: Army, cell: Cell) -> Message:
    land, ctx = game.land, game.ctx
    if not land.holds(cell):
        raise BadInput(message("campaign.off_the_map"))
    if not passable(game.rules.marching, land, cell):
        raise BadInput(
            message(
                "campaign_umpire.impassable",
                ground=message(f"scenario_checks.ground_{land.terrain(cell)}"),
            )
        )
    hold = ctx.hold_at.get(cell)
    if ctx.strangers(army.side, cell) or (hold and hold.bars(army.side)):
        raise BadInput(message("campaign_umpire.defended"))
    ctx.move(army, cell)
    army.came_from, army.stride, game.state.staffs[army.id].way = cell, 0, []
    near, spot = land.nearest(cell), "{},{}".format(*land.latlon(cell))
    if near:
        return message("campaign_umpire.moved_near", army=_named(army), spot=spot, place=near.name)
    return message("campaign_umpire.moved", army=_named(army), spot=spot)


def _force(game: CampaignGame, action: ForceDice) -> Message:
    army = game.world.armies.get(action.id)
    tested = army or game.world.holds.get(action.id)
    if tested is None:
        raise BadInput(message("campaign_umpire.no_army_or_place"))
    if not army and action.test != "nerve":
        raise BadInput(message("campaign_umpire.only_nerve"))
    if not (1 <= action.luck <= FACES and 1 <= action.bad <= FACES):
        raise BadInput(message("campaign_umpire.bad_die", faces=FACES))
    game.world.forced[f"{action.id} {action.test}"] = action.luck, action.bad
    code = _forced_code(action.test) if army else "campaign_umpire.forced_place"
    return message(code, who=_named(tested), luck=action.luck, bad=action.bad)


def _forced_code(test: DayTest) -> str:
    match test:
        case "card":
            return "campaign_umpire.forced_card"
        case "nerve":
            return "campaign_umpire.forced_nerve"
        case "regather":
            return "campaign_umpire.forced_regather"
        case _:
            assert_never(test)


def _set_grain(game: CampaignGame, action: SetGrain) -> Message:
    army = game.world.armies.get(action.id)
    keeper = army or game.world.holds.get(action.id)
    if keeper is None:
        raise BadInput(message("campaign_umpire.no_army_or_store"))
    if not 0 <= action.grain <= MOST_GRAIN:
        raise BadInput(message("campaign_umpire.bad_grain", most=MOST_GRAIN))
    if army and not army.squads:
        raise BadInput(message("campaign_umpire.officer_alone"))
    before, keeper.grain = keeper.grain, action.grain
    enter(game.world.ledger.grain, "umpire", action.grain - before)
    return message(
        "campaign_umpire.grain_set", who=_named(keeper), before=before, after=action.grain
    )
