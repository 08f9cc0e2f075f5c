"""The truth, and what everyone knows, each as an ordinary staff."""

from collections.abc import Sequence

from ..formulas.forces import Holding
from ..mind.staff import CampaignStaff, DayLogEntry
from ..protocol.events import AnyEvent, Posted
from ..world.perception import CampaignScene, from_without
from .game import CampaignGame
from .news import status_of


def _fallen(game: CampaignGame) -> tuple[str, ...]:
    return tuple(name for name, power in game.world.powers.items() if power.fallen)


def witness(game: CampaignGame, side: str, happened: Sequence[AnyEvent] = ()) -> CampaignStaff:
    world, lord = game.world, game.headquarters(side)
    seen = CampaignScene(game.rules, game.ctx, game.dice, world.day - 1).heaven()
    staff = CampaignStaff(lord.me, side, True, world.day, coin=world.powers[side].coin)
    staff.armies = {each.id: each for each in seen.armies}
    staff.holds = {each.id: each for each in seen.holds}
    staff.statuses = {id: status_of(game.ctx, game.state, a) for id, a in world.armies.items()}
    if staff.me not in staff.statuses:
        staff.me = next(iter(staff.statuses), staff.me)
    staff.treaties = {t.other(side): t for t in world.treaties if side in t.sides}
    staff.leagues = list(world.treaties)
    staff.repute = {name: power.repute for name, power in world.powers.items()}
    staff.fallen, staff.chronicle = _fallen(game), world.chronicle.seen_by(None)
    staff.log = [DayLogEntry(e.day, e, e.weight == "news") for e in happened if e.weight != "card"]
    staff.cards = [
        DayLogEntry(e.day, e) for e in happened if e.weight == "card" and type(e) is not Posted
    ]
    return staff


def common_knowledge(opening: CampaignGame) -> dict[int, Holding]:
    """Who held each place at the start. Later changes reach each lord on a different day."""
    holds = opening.world.holds.values()
    return {hold.id: from_without(opening.rules, hold, 0) for hold in holds if not hold.secret}


def gallery(game: CampaignGame, holds: dict[int, Holding]) -> CampaignStaff:
    """Of no side, and with no army. A side's fall is known to all at once."""
    return CampaignStaff(0, "", False, game.world.day, holds=holds, fallen=_fallen(game))
