"""Who leads what: promotions, successions and captures."""

from functools import partial

from ...base.grid import Cell
from ...base.ids import opaque
from ...characters import reputation
from ...characters.character import Attributes, Character, DayResult, Deed
from ...characters.creation import generate
from ...characters.growth import rank_of
from ...characters.health import laid_up
from ..formulas import economy
from ..formulas.forces import NEUTRAL, Army, Holding, PersonId
from ..protocol.events import Dissolved, Mended, OfficerFate, OfficerLost, Wounded
from ..world.perception import who
from ..world.state import Person, enter
from .context import DayContext
from .petitioning import drafted, portrait, put


def character(ctx: DayContext, id: PersonId) -> Character:
    return ctx.world.people[id].character


def promote(ctx: DayContext, army: Army) -> PersonId:
    """A sergeant of the army stands in for an officer."""
    id = opaque("promoted", army.id, army.commander, ctx.day, len(army.squads))
    him, share = (
        generate(ctx.rules, ctx.dice.seed, id % 1_000_003),
        ctx.rules.statecraft.court.sergeant,
    )
    him.attributes = Attributes(*[max(1, score * share // 100) for score in him.attributes])
    him.heeded = ctx.day
    ctx.world.people[id] = Person(id, army.side, him, stand_in=True)
    enter(ctx.ledger.coin, "officers_own", him.coin)
    return id


def new_army(ctx: DayContext, hold: Holding, leader: PersonId) -> Army:
    """With no men yet. Without a leader, a sergeant has it."""
    id = opaque("army", hold.id, ctx.day, len(ctx.world.armies))
    army = Army(id, hold.side, "", 0, 0, "", hold.cell, hold.cell, [], {})
    army.day, army.base, army.season = ctx.day, hold.cell, ctx.season()
    give_command(ctx, army, leader or promote(ctx, army))
    ctx.add(army)
    return army


def _merit(ctx: DayContext, id: PersonId) -> tuple[bool, int, int, int]:
    him = character(ctx, id)
    return is_fit(ctx, id), him.leadership, him.attributes.mental, id


def is_fit(ctx: DayContext, id: PersonId) -> bool:
    return not laid_up(ctx.rules, character(ctx, id))


def ablest(ctx: DayContext, army: Army) -> PersonId:
    """Of its other officers, or else a sergeant."""
    best = max(army.officers, key=partial(_merit, ctx), default=0)
    return best or promote(ctx, army)


def field_commander(ctx: DayContext, army: Army) -> PersonId:
    """Who leads it in battle: its commander, or the ablest of his staff; 0 for a sergeant."""
    if is_fit(ctx, army.commander):
        return army.commander
    posted = {id for squad in army.squads for id in (squad.leader, *squad.named)}
    staff = [id for id in army.officers if id not in posted and is_fit(ctx, id)]
    return max(staff, key=partial(_merit, ctx), default=0)


def tell_of_wounds(
    ctx: DayContext, at: Army | Holding, before: Character, after: Character
) -> None:
    if not (before.hurt or after.hurt):
        return
    if after.wounds > before.wounds:
        down = laid_up(ctx.rules, after)
        ctx.events.append(Wounded(ctx.day, who(at), after.name, down))
    elif laid_up(ctx.rules, before) and not laid_up(ctx.rules, after):
        ctx.events.append(Mended(ctx.day, who(at), after.name))


def relieve(army: Army, id: PersonId) -> None:
    """Of any post in a squad."""
    for squad in army.squads:
        squad.named = tuple(each for each in squad.named if each != id)
        if squad.leader == id:
            squad.leader, squad.wit, squad.named = 0, 0, ()


def give_command(ctx: DayContext, army: Army, id: PersonId) -> None:
    relieve(army, id)
    army.commander, army.officers = id, tuple(each for each in army.officers if each != id)
    refresh(ctx, army)


def refresh(ctx: DayContext, army: Army) -> None:
    """An army carries a copy of what the rules ask most often about its officers."""
    him = character(ctx, army.commander)
    army.name, army.wit, army.temper = him.name, him.attributes.mental, him.temper
    for squad in army.squads:
        if squad.leader:
            squad.wit = character(ctx, squad.leader).attributes.mental


def school(ctx: DayContext, hold: Holding) -> None:
    rules = ctx.rules
    hold.schooling, hold.steward, hold.warden = economy.schooling(rules), 0, ""
    if hold.governor:
        him = character(ctx, hold.governor)
        hold.schooling = economy.schooling(rules, rank_of(rules, him), him.attributes.mental)
        hold.steward, hold.warden = him.attributes.mental, him.name


def strike_off(ctx: DayContext, id: PersonId) -> None:
    """What becomes of a man whose life is played is for `career` to find out."""
    if not ctx.career_of(id):
        enter(ctx.ledger.coin, "officers_own", -ctx.world.people.pop(id).character.coin)


def capture(ctx: DayContext, id: PersonId, captor: str, cell: Cell) -> None:
    """His fate is put before the captor's lord. A sergeant is only one prisoner more."""
    person, power = ctx.world.people[id], ctx.world.powers.get(captor)
    if person.stand_in or power is None or power.fallen or ctx.career_of(id):
        strike_off(ctx, id)
        return
    person.side, person.home, person.captor = NEUTRAL, person.side, captor
    put(ctx, captor, drafted(ctx, "captive", cell, portrait(ctx, id), None, person.home))


def lose(ctx: DayContext, army: Army, id: PersonId, fate: OfficerFate, captor: str = "") -> None:
    """If he led it, another does; and if he was the lord, so is that other."""
    name, before, successor = character(ctx, id).name, who(army), ""
    relieve(army, id)
    army.officers = tuple(each for each in army.officers if each != id)
    led = id == army.commander
    if led and (army.squads or army.officers):
        give_command(ctx, army, ablest(ctx, army))
        successor = army.name
    ctx.events.append(OfficerLost(ctx.day, before, id, name, fate, successor))
    if fate == "captured":
        capture(ctx, id, captor, army.cell)
    elif fate == "killed":
        strike_off(ctx, id)
    if led and not successor:
        ctx.events.append(Dissolved(ctx.day, before))
        ctx.remove(army)


def disperse(ctx: DayContext, army: Army, captor: str = "") -> None:
    """The army is no more. With no captor, its officers go home."""
    for id in (army.commander, *army.officers):
        capture(ctx, id, captor, army.cell)
    ctx.remove(army)


def risk_capture(ctx: DayContext, party: Army) -> None:
    """Officers without troops, beside an enemy and with no friends about them."""
    side, cell = party.side, party.cell
    safe = ctx.friends(side, cell, 0) or ctx.own_hold(party) or side in ctx.world.careers
    if safe or not (foes := ctx.enemies(side, cell, 1)):
        return
    if not ctx.lucky(side, party.id, "escape", ctx.values.post.escape):
        for id in (*party.officers, party.commander):
            lose(ctx, party, id, "captured", foes[0].side)


def settle(
    ctx: DayContext,
    id: PersonId,
    day: DayResult,
    witnesses: tuple[str, ...] = (),
    aside: bool = False,
) -> None:
    """Keeps what came of something in his life."""
    person = ctx.world.people[id]
    person.character = day.character
    enter(ctx.ledger.coin, "officers_own", day.coin)
    if day.deeds:
        ctx.world.chronicle.record(
            ctx.rules,
            ctx.day,
            id,
            day.character.name,
            person.side,
            day.deeds,
            witnesses,
            aside,
        )


def credit(ctx: DayContext, army: Army, deed: Deed) -> None:
    him = character(ctx, army.commander)
    settle(ctx, army.commander, reputation.credit(ctx.rules, him, deed, ctx.day))
