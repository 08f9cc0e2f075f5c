"""What becomes of an officer who has been taken."""

from msgspec.structs import replace

from ...characters import service
from ...rules.statecraft import Outcome
from ..protocol import events as ev
from ..protocol.dispatches import Missive
from ..protocol.petitions import OF_CAPTIVES, Petition
from ..world.state import Dispatch, OpenPetition, Person
from . import honours, officers
from .context import DayContext
from .petitioning import court_of, drafted, portrait, put

_LOYALTY_STEP = 20
_PLIANCY_STEP = 40  # percent


def decide(ctx: DayContext, side: str, petition: Petition, fate: Outcome) -> None:
    assert petition.subject is not None
    person = ctx.world.people[petition.subject.id]
    home = ctx.world.powers[person.home]
    if fate == "win_over":
        _win_over(ctx, side, person, petition)
    elif fate == "ransom" and not home.fallen:
        # It stays open, so that he is not kept for ever if the envoy is lost.
        later = replace(petition, until=ctx.day + 3 * ctx.rules.statecraft.court.patience)
        ctx.world.petitions[petition.id] = OpenPetition(side, later)
        ctx.mail.append(Dispatch(side, petition.cell, home.chief, Missive(ctx.day, None, petition)))
    elif fate == "ransom":
        _abandon(ctx, person, petition)
    else:
        kind = ev.Executed if fate == "kill" else ev.Freed
        for told in (side, person.home):
            at = court_of(told, petition.cell)
            ctx.events.append(kind(ctx.day, at, person.character.name, side, person.home))
        if fate == "kill" or home.fallen:
            officers.strike_off(ctx, person.id)
        else:
            honours.enlist(ctx, person.id, person.home, petition.cell)


def _win_over(ctx: DayContext, side: str, person: Person, petition: Petition) -> None:
    rules, him, home = ctx.rules, person.character, person.home
    bound = 0 if ctx.world.powers[home].fallen else him.loyalty // _LOYALTY_STEP
    modifiers = (
        ("winning_over", rules.statecraft.court.win_over),
        ("his_loyalty", -bound),
        ("his_nature", (rules.lives.natures[him.nature].pliancy - 80) // _PLIANCY_STEP),
        ("lords_name", honours.steps_of_repute(ctx, side)),
    )
    roll = ctx.roll(person.id, "win_over", tuple([each for each in modifiers if each[1]]))
    if not roll.success:
        put(ctx, side, drafted(ctx, "defiant", petition.cell, portrait(ctx, person.id), None, home))
        return
    for told in (side, home):
        at = court_of(told, petition.cell)
        ctx.events.append(ev.WonOver(ctx.day, at, him.name, side, home, roll))
    honours.enlist(ctx, person.id, side, petition.cell)
    officers.settle(ctx, person.id, service.defect(rules, him, ctx.day), (home,))


def _abandon(ctx: DayContext, person: Person, held: Petition) -> None:
    him = person.character
    him.loyalty = max(0, him.loyalty - ctx.rules.statecraft.court.abandoned)
    seen = portrait(ctx, person.id)
    put(ctx, person.captor, drafted(ctx, "abandoned", held.cell, seen, None, person.home))


def held(ctx: DayContext, petition: Petition) -> OpenPetition | None:
    """The captor's own petition about the man, for as long as he is kept."""
    for each in ctx.world.petitions.values():
        subject = each.petition.subject
        if each.petition.kind in OF_CAPTIVES and subject and petition.subject:
            if subject.id == petition.subject.id:
                return each
    return None


def ask_ransom(ctx: DayContext, captor: str, captive: Petition) -> None:
    """The envoy has come to the man's own lord."""
    lord = ctx.world.armies.get(ctx.world.powers[captive.side].chief)
    if lord and held(ctx, captive):
        asked = drafted(ctx, "ransom", lord.cell, captive.subject, None, captor)
        put(ctx, lord.side, replace(asked, price=captive.price))


def answer_ransom(ctx: DayContext, side: str, petition: Petition, paid: int | None) -> None:
    kept = held(ctx, petition)
    assert kept is not None and petition.subject is not None
    del ctx.world.petitions[kept.petition.id]
    person = ctx.world.people[petition.subject.id]
    if paid is None:
        _abandon(ctx, person, kept.petition)
        return
    for told in (side, kept.side):
        at = court_of(told, petition.cell)
        ctx.events.append(ev.Ransom(ctx.day, at, person.character.name, kept.side, side, paid))
    honours.sway(ctx, person.id, ctx.rules.statecraft.court.reward_loyalty)
    honours.enlist(ctx, person.id, side, kept.petition.cell)
