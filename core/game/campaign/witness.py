"""The truth as an ordinary staff, for the umpire and the replay."""

from collections.abc import Sequence

from ...mind.campaign.staff import Note, Staff
from ...protocol.campaign.events import AnyEvent
from ...world.campaign.perception import Scene
from .game import War


def witness(war: War, side: str, happened: Sequence[AnyEvent] = ()) -> Staff:
    realm, lord = war.realm, war.headquarters(side)
    seen = Scene(war.rules, war.theatre, war.dice, realm.day - 1).heaven()
    staff = Staff(lord.me, side, True, realm.day, coin=realm.powers[side].coin)
    staff.armies = {each.id: each for each in seen.armies}
    staff.holds = {each.id: each for each in seen.holds}
    staff.statuses = {id: war.state.staffs[id].status(army) for id, army in realm.armies.items()}
    staff.fallen = tuple(name for name, power in realm.powers.items() if power.fallen)
    staff.log = [Note(each.day, each) for each in happened if each.weight != "card"]
    staff.cards = [Note(each.day, each) for each in happened if each.weight == "card"]
    return staff
