"""Officers' own days in a campaign."""

from ..lives import service
from ..protocol.campaign.events import Refused
from ..protocol.campaign.orders import Life
from ..rules.campaign.forces import Force, PersonId
from ..world.campaign.perception import who
from . import hardship, officers
from .theatre import Theatre


def obey(theatre: Theatre, army: Force, chore: Life) -> None:
    theatre.events.append(Refused(theatre.day, who(army), chore, "he has no time of his own"))


def live(theatre: Theatre) -> None:
    realm = theatre.realm
    for army in list(realm.armies.values()):
        chief = army.id == realm.powers[army.side].chief
        for id in army.officers if chief else (*army.officers, army.commander):
            person = realm.people[id]
            if chief:
                person.character.heeded = theatre.day
            person.character = service.brood(theatre.rules, person.character, theatre.day)
            if service.would_defect(theatre.rules, person.character, theatre.dice, theatre.day, id):
                _go_over(theatre, army, id)


def _go_over(theatre: Theatre, army: Force, id: PersonId) -> None:
    """To the nearest enemy that he can reach in a night, with all that he knows."""
    near = theatre.enemies(army.side, army.cell, theatre.values.sight.far)
    if not near:
        return
    host, person = near[0], theatre.realm.people[id]
    hardship.inform(theatre, host, army, "a defector", person.character.name)
    officers.lose(theatre, army, id, "defected")
    person.side, host.officers = host.side, (*host.officers, id)
    day = service.defect(theatre.rules, person.character, theatre.day)
    officers.settle(theatre, id, day, (army.side,))
