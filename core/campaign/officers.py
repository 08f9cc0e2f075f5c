"""Who leads what: promotions, successions and captures."""

from functools import partial
from typing import Literal

from ..base.ids import opaque
from ..lives import fame
from ..lives.character import Character, Day, Deed
from ..lives.growth import rank_of
from ..lives.health import laid_up
from ..lives.making import generate
from ..protocol.campaign.events import Dissolved, Mended, OfficerLost, Wounded
from ..rules.campaign import economy
from ..rules.campaign.forces import Force, Hold, PersonId
from ..world.campaign.perception import who
from ..world.campaign.state import Person, enter
from .theatre import Theatre

Fate = Literal["killed", "captured", "defected"]


def character(theatre: Theatre, id: PersonId) -> Character:
    return theatre.realm.people[id].character


def promote(theatre: Theatre, army: Force) -> PersonId:
    """A sergeant of the army becomes a named officer."""
    id = opaque("promoted", army.id, army.commander, theatre.day, len(army.squads))
    him = generate(theatre.rules, theatre.dice.seed, id % 1_000_003)
    him.heeded = theatre.day
    theatre.realm.people[id] = Person(id, army.side, him)
    enter(theatre.ledger.coin, "officers' own", him.coin)
    return id


def _merit(theatre: Theatre, id: PersonId) -> tuple[bool, int, int, int]:
    him = character(theatre, id)
    return is_fit(theatre, id), him.leadership, him.attributes.mental, id


def is_fit(theatre: Theatre, id: PersonId) -> bool:
    return not laid_up(theatre.rules, character(theatre, id))


def ablest(theatre: Theatre, army: Force) -> PersonId:
    """Of its other officers, or else a sergeant."""
    best = max(army.officers, key=partial(_merit, theatre), default=0)
    return best or promote(theatre, army)


def field_commander(theatre: Theatre, army: Force) -> PersonId:
    """Who leads it in battle: its commander, or the ablest of his staff; 0 for a sergeant."""
    if is_fit(theatre, army.commander):
        return army.commander
    posted = {id for squad in army.squads for id in (squad.leader, *squad.named)}
    staff = [id for id in army.officers if id not in posted and is_fit(theatre, id)]
    return max(staff, key=partial(_merit, theatre), default=0)


def tell_of_wounds(theatre: Theatre, at: Force | Hold, before: Character, after: Character) -> None:
    if after.wounds > before.wounds:
        down = laid_up(theatre.rules, after)
        theatre.events.append(Wounded(theatre.day, who(at), after.name, down))
    elif laid_up(theatre.rules, before) and not laid_up(theatre.rules, after):
        theatre.events.append(Mended(theatre.day, who(at), after.name))


def relieve(army: Force, id: PersonId) -> None:
    """Of any post in a squad."""
    for squad in army.squads:
        squad.named = tuple(each for each in squad.named if each != id)
        if squad.leader == id:
            squad.leader, squad.wit, squad.named = 0, 0, ()


def give_command(theatre: Theatre, army: Force, id: PersonId) -> None:
    relieve(army, id)
    army.commander, army.officers = id, tuple(each for each in army.officers if each != id)
    refresh(theatre, army)


def refresh(theatre: Theatre, army: Force) -> None:
    """An army carries a copy of what the rules ask most often about its officers."""
    him = character(theatre, army.commander)
    army.name, army.wit, army.temper = him.name, him.attributes.mental, him.temper
    for squad in army.squads:
        if squad.leader:
            squad.wit = character(theatre, squad.leader).attributes.mental


def school(theatre: Theatre, hold: Hold) -> None:
    rules = theatre.rules
    hold.schooling = economy.schooling(rules)
    if hold.governor:
        him = character(theatre, hold.governor)
        hold.schooling = economy.schooling(rules, rank_of(rules, him), him.attributes.mental)


def strike_off(theatre: Theatre, id: PersonId) -> None:
    enter(theatre.ledger.coin, "officers' own", -theatre.realm.people.pop(id).character.coin)


def lose(theatre: Theatre, army: Force, id: PersonId, fate: Fate) -> None:
    """If he led it, another does; and if he was the lord, so is that other."""
    name, before, successor = character(theatre, id).name, who(army), ""
    relieve(army, id)
    army.officers = tuple(each for each in army.officers if each != id)
    led = id == army.commander
    if led and (army.squads or army.officers):
        give_command(theatre, army, ablest(theatre, army))
        successor = army.name
    theatre.events.append(OfficerLost(theatre.day, before, id, name, fate, successor))
    if fate != "defected":
        strike_off(theatre, id)
    if led and not successor:
        theatre.events.append(Dissolved(theatre.day, before))
        theatre.remove(army)


def disperse(theatre: Theatre, army: Force) -> None:
    """The army is no more, and its officers go with it."""
    for id in (army.commander, *army.officers):
        strike_off(theatre, id)
    theatre.remove(army)


def run_the_gauntlet(theatre: Theatre, party: Force) -> None:
    """Officers without troops, beside an enemy and with no friends about them."""
    side, cell = party.side, party.cell
    safe = theatre.friends(side, cell, 0) or theatre.own_hold(party)
    if safe or not theatre.enemies(side, cell, 1):
        return
    if not theatre.lucky(side, party.id, "escape", theatre.values.post.escape):
        for id in (*party.officers, party.commander):
            lose(theatre, party, id, "captured")


def settle(
    theatre: Theatre, id: PersonId, day: Day, witnesses: tuple[str, ...] = (), aside: bool = False
) -> None:
    """Keeps what came of something in his life."""
    person = theatre.realm.people[id]
    person.character = day.character
    enter(theatre.ledger.coin, "officers' own", day.coin)
    if day.deeds:
        theatre.realm.chronicle.record(
            theatre.rules,
            theatre.day,
            id,
            day.character.name,
            person.side,
            day.deeds,
            witnesses,
            aside,
        )


def credit(theatre: Theatre, army: Force, deed: Deed) -> None:
    him = character(theatre, army.commander)
    settle(theatre, army.commander, fame.credit(theatre.rules, him, deed, theatre.day))
