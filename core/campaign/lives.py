"""Officers' own days in a campaign: their orders, their work, and their loyalty."""

from msgspec.structs import replace

from ..base.errors import BadInput
from ..lives import fame, service
from ..lives.character import Day, Other, Setting, will_of
from ..lives.day import live_a_day
from ..lives.obeying import Occasion, apply
from ..protocol.campaign.events import Hindered, Refused
from ..protocol.campaign.orders import Life
from ..protocol.campaign.sightings import Billet
from ..rules.campaign import country
from ..rules.campaign.forces import Force, Hold, PersonId
from ..rules.lives import Ground, Place, Shelter
from ..world.campaign.perception import who
from . import hardship, officers, services
from .theatre import Theatre

_GROUNDS: dict[str, Ground] = {
    "forest": "woods", "hills": "hills", "mountain": "hills", "marsh": "marsh",
}  # fmt: skip
_MARKETS: dict[str, tuple[Place, int]] = {
    "city": ("city", 3), "town": ("town", 2), "village": ("village", 1), "pass": ("pass", 0),
}  # fmt: skip
_DAYS_KEPT = 6


def setting_of(theatre: Theatre, at: Force | Hold) -> Setting:
    """Of an army's officers, or of a town's governor. It holds nothing that they could not see."""
    land, values, cell = theatre.land, theatre.values, at.cell
    army, hold = at if isinstance(at, Force) else None, theatre.hold_at.get(cell)
    squads, found = army.squads if army else [], land.place_at(cell)
    marching = bool(army and army.marched)
    open_ground: Place = "camp" if squads and not marching else "field"
    place, market = _MARKETS.get(found.kind if found else "", (open_ground, 0))
    ours = hold is not None and hold.side == at.side
    shelter: Shelter = "billet" if market else "tent" if squads else "open"
    hurt = sum([file.men for squad in squads for file in squad.files if file.hurt])
    return Setting(
        place, found.name if found else "", _GROUNDS.get(land.terrain(cell), "plain"),
        country.springs(theatre.rules, land, cell)[0][0] >= values.water.flows[1], market,
        values.siege.dearness if hold and hold.besieged else 100,
        army.men if army else hold.militia if hold else 0,
        hurt + sum([squad.sick for squad in squads]), "house" if ours and market else shelter,
        bool(army and squads and not army.hunger) or (ours and market > 1), marching,
        bool(theatre.enemies(at.side, cell, values.sight.sure)),
        wants_men=bool(army and army.men < _men_wanted(theatre, at.side)),
    )  # fmt: skip


def _men_wanted(theatre: Theatre, side: str) -> int:
    realm = theatre.realm
    if side not in realm.powers or realm.powers[side].landed:
        return 0
    return max((goal.men for goal in realm.goals if goal.side in (None, side)), default=0)


def company(theatre: Theatre, army: Force) -> list[PersonId]:
    """Its officers, and the governor of the town that it stands in."""
    hold = theatre.own_hold(army)
    return [army.commander, *army.officers, *([hold.governor] if hold and hold.governor else [])]


def _settings(theatre: Theatre, army: Force, ids: list[PersonId]) -> dict[PersonId, Setting]:
    setting, people = setting_of(theatre, army), theatre.realm.people
    foes = (
        theatre.enemies(army.side, army.cell, theatre.values.works.standoff)
        if setting.enemy
        else []
    )
    others = [
        Other(id, people[id].character.name, will_of(people[id].character), id in ids)
        for id in (*ids, *(foe.commander for foe in foes))
    ]
    return {id: replace(setting, others=tuple(o for o in others if o.id != id)) for id in ids}


def billets(theatre: Theatre, army: Force) -> tuple[Billet, ...]:
    people, settings = theatre.realm.people, _settings(theatre, army, company(theatre, army))
    return tuple(
        Billet(id, people[id].character.copy(), setting, people[id].days)
        for id, setting in settings.items()
    )


def obey(theatre: Theatre, army: Force, chore: Life) -> Day:
    """Raises BadInput, having changed nothing, if he cannot."""
    settings, realm = _settings(theatre, army, company(theatre, army)), theatre.realm
    if chore.officer not in settings:
        raise BadInput("that officer is no longer with the army")
    at = Occasion(
        theatre.rules, theatre.day, chore.officer, army.side, army.side, settings[chore.officer],
        realm.chronicle, tuple(realm.powers),
    )  # fmt: skip
    day = apply(at, officers.character(theatre, chore.officer), chore.order, theatre.dice)
    _keep(theatre, army, chore.officer, day)
    officers.refresh(theatre, army)
    return day


def obey_by_letter(theatre: Theatre, army: Force, chore: Life) -> None:
    try:
        obey(theatre, army, chore)
    except BadInput as error:
        theatre.events.append(Refused(theatre.day, who(army), chore, str(error)))


def _keep(theatre: Theatre, at: Force | Hold, id: PersonId, day: Day) -> None:
    rules, people = theatre.rules, theatre.realm.people
    officers.tell_of_wounds(theatre, at, people[id].character, day.character)
    officers.settle(theatre, id, day, aside=day.character.free)
    if theatre.realm.powers[at.side].direct and (day.action or day.hindered):
        worked = not any(last.hindered for _, last in people[id].days)
        if day.hindered and worked and not day.character.free:
            theatre.events.append(Hindered(theatre.day, who(at), day.character.name, day.hindered))
        people[id].days = (*people[id].days[1 - _DAYS_KEPT :], (theatre.day, day))
    services.render(theatre, at, id, day)
    if (swayed := day.yields.swayed) and (other := people.get(swayed[0])):
        other.character = service.sway(rules, other.character, swayed[1])
    if (praised := day.yields.praised) and (other := people.get(praised[0])):
        officers.settle(
            theatre, other.id, fame.praise(rules, other.character, praised[1], theatre.day)
        )


def live(theatre: Theatre) -> None:
    realm, rules, today = theatre.realm, theatre.rules, theatre.day
    for army in list(realm.armies.values()):
        for id, setting in _settings(theatre, army, [army.commander, *army.officers]).items():
            him = officers.character(theatre, id)
            _keep(theatre, army, id, live_a_day(rules, him, setting, theatre.dice, today, id))
        officers.refresh(theatre, army)
    for hold in realm.holds.values():
        if id := hold.governor:
            him, setting = officers.character(theatre, id), setting_of(theatre, hold)
            _keep(theatre, hold, id, live_a_day(rules, him, setting, theatre.dice, today, id))
    for army in list(realm.armies.values()):
        _weigh_loyalty(theatre, army)


def _weigh_loyalty(theatre: Theatre, army: Force) -> None:
    rules, chief = theatre.rules, army.id == theatre.realm.powers[army.side].chief
    for id in army.officers if chief else (*army.officers, army.commander):
        person = theatre.realm.people[id]
        if chief:
            person.character.heeded = theatre.day
        person.character = service.brood(rules, person.character, theatre.day)
        if service.would_defect(rules, person.character, theatre.dice, theatre.day, id):
            _go_over(theatre, army, id)


def _go_over(theatre: Theatre, army: Force, id: PersonId) -> None:
    """To the nearest enemy that he can reach in a night, with all that he knows."""
    near = theatre.enemies(army.side, army.cell, theatre.values.sight.far)
    if not near:
        return
    host, person = near[0], theatre.realm.people[id]
    hardship.inform(theatre, host, army, "a defector", person.character.name)
    officers.lose(theatre, army, id, "defected")
    person.side, person.days, host.officers = host.side, (), (*host.officers, id)
    day = service.defect(theatre.rules, person.character, theatre.day)
    day.character.free = True
    officers.settle(theatre, id, day, (army.side,))
