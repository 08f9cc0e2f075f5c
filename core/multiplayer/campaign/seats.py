"""The officers of a campaign whom a person could play, and where each is now."""

from typing import NamedTuple

from ...campaign.formulas.forces import Army, ArmyId, PersonId
from ...campaign.game.game import CampaignGame
from ...campaign.scenario.schema import LoadedCampaign
from ...seat.wire import UMPIRE, WATCH
from ..battle.shared_battle import login

OFFICERS = "officers"  # the fact in a save that keeps the seats of those who came later


class OfficerSeat(NamedTuple):
    """A seat follows its man. If he falls, it passes to whoever has the army that he began with."""

    side: str
    name: str
    person: PersonId
    first: ArmyId = 0

    def army(self, campaign: CampaignGame) -> Army | None:
        """The one that he commands, or else serves in."""
        armies = campaign.world.armies
        for army in armies.values():
            if army.side == self.side and self.person in (army.commander, *army.officers):
                return army
        return armies.get(self.first)

    def commands(self, army: Army) -> bool:
        return self.person not in army.officers

    def still_serves(self, campaign: CampaignGame) -> bool:
        """A governor is, though he is with no army."""
        him = campaign.world.people.get(self.person)
        serves = self.army(campaign) is not None or (him is not None and him.side == self.side)
        return serves and not campaign.world.powers[self.side].fallen


def opening_officers(loaded: LoadedCampaign, opening: CampaignGame) -> dict[str, OfficerSeat]:
    """Commanders but for lords, by name or else as red-2 and so on; and then their staffs."""
    sides, found = loaded.scenario.sides, []
    for side, entry in sides.items():
        armies = [army for army in opening.world.armies.values() if army.side == side]
        for nth, (army, listed) in enumerate(zip(armies, entry.armies, strict=True), 1):
            named = listed.commander.name or listed.commander.character
            him = OfficerSeat(side, army.name, army.commander, army.id)
            found += [(login(army.name) if named else "", f"{side}-{nth}", him)] * (nth > 1)
    names = [name for name, _, _ in found]
    seats = {
        name if names.count(name) == 1 and _will_do(name, opening) else number: him
        for name, number, him in found
    }
    return with_the_rest(seats, opening)


def _will_do(name: str, campaign: CampaignGame) -> bool:
    return name.split("-")[0] not in (*campaign.world.powers, UMPIRE, WATCH, "")


def with_the_rest(seats: dict[str, OfficerSeat], campaign: CampaignGame) -> dict[str, OfficerSeat]:
    """And every other officer who is now in the campaign, short of a lord."""
    world, seats = campaign.world, dict(seats)
    lords = [
        world.armies[id].commander for id in campaign.state.lords.values() if id in world.armies
    ]
    taken = {
        *lords,
        *(career.person for career in world.careers.values()),
        *(him.person for him in seats.values()),
    }
    for person in (each for each in world.people.values() if each.id not in taken):
        name, nth = login(person.character.name), 0
        seat = name if _will_do(name, campaign) else ""
        while not seat or seat in seats:
            nth += 1
            seat = f"{person.side}-officer-{nth}"
        seats[seat] = OfficerSeat(person.side, person.character.name, person.id)
    return seats
