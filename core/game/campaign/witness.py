"""The truth, and what everyone knows, each as an ordinary staff."""

from collections.abc import Sequence

from ...mind.campaign.staff import Note, Staff
from ...protocol.campaign.events import AnyEvent, Posted
from ...rules.campaign.forces import Hold
from ...world.campaign.perception import Scene, from_without
from .game import War
from .news import status_of


def _fallen(war: War) -> tuple[str, ...]:
    return tuple(name for name, power in war.realm.powers.items() if power.fallen)


def witness(war: War, side: str, happened: Sequence[AnyEvent] = ()) -> Staff:
    realm, lord = war.realm, war.headquarters(side)
    seen = Scene(war.rules, war.theatre, war.dice, realm.day - 1).heaven()
    staff = Staff(lord.me, side, True, realm.day, coin=realm.powers[side].coin)
    staff.armies = {each.id: each for each in seen.armies}
    staff.holds = {each.id: each for each in seen.holds}
    staff.statuses = {id: status_of(war.theatre, war.state, a) for id, a in realm.armies.items()}
    if staff.me not in staff.statuses:
        staff.me = next(iter(staff.statuses), staff.me)
    staff.fallen, staff.chronicle = _fallen(war), realm.chronicle.seen_by(None)
    staff.log = [Note(e.day, e, e.weight == "news") for e in happened if e.weight != "card"]
    staff.cards = [Note(e.day, e) for e in happened if e.weight == "card" and type(e) is not Posted]
    return staff


def common_knowledge(opening: War) -> dict[int, Hold]:
    """Who held each place at the start. Later changes reach each lord on a different day."""
    holds = opening.realm.holds.values()
    return {hold.id: from_without(opening.rules, hold, 0) for hold in holds if not hold.secret}


def gallery(war: War, holds: dict[int, Hold]) -> Staff:
    """Of no side, and with no army. A side's fall is known to all at once."""
    return Staff(0, "", False, war.realm.day, holds=holds, fallen=_fallen(war))
