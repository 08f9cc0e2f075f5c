"""Whether a chore can be done, and its price. A lord asks of reports, the referee of the truth."""

from collections.abc import Collection

from msgspec.structs import replace

from ...base.errors import unknown
from ...battle.formulas.units import most_followers
from ...maps.campaign_map import CampaignMap
from ...rules.checks import kit_faults, standard_kit
from ...rules.ruleset import Rules
from ..formulas import economy, ranks
from ..formulas.forces import Army, Holding, Squad
from .orders import (
    Appoint,
    Attach,
    Burn,
    Chore,
    Detach,
    Equip,
    Halve,
    Hire,
    Merge,
    OfSquads,
    Recruit,
    Refill,
    Rotate,
    Store,
)

MOST_SQUADS = 60  # in one army


def chosen(force: Army, chore: Chore) -> list[Squad]:
    """In the army's own order."""
    ids = chore.squads if isinstance(chore, OfSquads) else ()
    return [squad for squad in force.squads if squad.id in ids]


def needs_a_town(chore: Chore) -> bool:
    return isinstance(chore, Recruit | Refill | Rotate | Equip) or (
        isinstance(chore, Hire) and chore.count > 0
    )


def arms_for(rules: Rules, slot: str) -> Collection[str]:
    tables: dict[str, Collection[str]] = {
        "weapon": rules.weapons, "armour": rules.armour, "missile": rules.missiles,
        "tool": rules.tools,
    }  # fmt: skip
    return tables[slot]


def to_equip(chore: Equip, squad: Squad) -> int:
    lacking = sum(file.men for file in squad.files if getattr(file.kit, chore.slot) != chore.name)
    return min(lacking, chore.men or lacking)


def wanted(rules: Rules, force: Army, chore: Chore) -> tuple[int, int]:
    """The recruits and the coin that the whole chore would take."""
    full, squads = rules.stacking.squad, chosen(force, chore)
    match chore:
        case Recruit():
            men = chore.squads * full
            return men, men * economy.recruit_price(rules, chore.troop)
        case Refill():
            gaps = [max(0, full - squad.men) for squad in squads]
            prices = [economy.recruit_price(rules, s.troop, ranks.usual_kit(s)) for s in squads]
            return sum(gaps), sum(gap * price for gap, price in zip(gaps, prices, strict=True))
        case Rotate():
            men = sum(ranks.overdue(rules, squad, force.day) for squad in squads)
            return men, men * rules.campaign.realm.bounty
        case Equip():
            made = economy.ware(rules, chore.name)
            return 0, sum(to_equip(chore, squad) for squad in squads) * (made.price if made else 0)
        case Hire():
            return 0, max(0, chore.count) * rules.campaign.carriers[chore.carrier].price
    return 0, 0


def malformed(rules: Rules, chore: Chore) -> str | None:
    """What is wrong with it wherever the army may be."""
    match chore:
        case Recruit():
            formed = [name for name, troop in rules.troops.items() if troop.formations]
            return None if chore.troop in formed else str(unknown("troop", chore.troop, formed))
        case Hire() if chore.carrier not in rules.campaign.carriers:
            return str(unknown("carrier", chore.carrier, rules.campaign.carriers))
        case Equip() if chore.name not in arms_for(rules, chore.slot):
            return str(unknown(chore.slot, chore.name, arms_for(rules, chore.slot)))
    return "no squad is chosen" if isinstance(chore, OfSquads) and not chore.squads else None


def hindrance(
    rules: Rules, land: CampaignMap, force: Army, hold: Holding | None, coin: int, chore: Chore
) -> str | None:
    """Why it cannot be done now, where `hold` is whatever the army stands in."""
    squads = chosen(force, chore)
    if why := malformed(rules, chore):
        return why
    if isinstance(chore, OfSquads) and not squads:
        return "those squads are no longer with the army"
    ours = hold if hold and hold.side == force.side else None
    if isinstance(chore, Store) and hold and not ours and not hold.ruined:
        return f"{hold.name} is not yours"
    if why := _unfit(rules, force, ours, chore, squads):
        return why
    if not needs_a_town(chore):
        return None
    if ours is None or ours.district < 0:
        return "the army must stand in one of your towns"
    if ours.besieged:
        return f"{ours.name} is besieged"
    names = [chore.name] if isinstance(chore, Equip) else []
    if isinstance(chore, Recruit):
        names = economy.pieces(standard_kit(rules.troops[chore.troop]))
    if why := economy.beyond(rules, names, economy.production(rules, land, ours)):
        return why
    men, price = wanted(rules, force, chore)
    # Gaps are filled as far as the levy goes; a new squad is raised whole or not at all.
    if men and ours.levy < (men if isinstance(chore, Recruit) else 1):
        return f"it needs {men} men, and {ours.name} can spare {ours.levy}"
    return f"it costs {price} coin, and there are {coin}" if price > coin else None


def _unfit(
    rules: Rules, force: Army, hold: Holding | None, chore: Chore, squads: list[Squad]
) -> str | None:
    match chore:
        case Recruit() if len(force.squads) + chore.squads > MOST_SQUADS:
            return f"an army has at most {MOST_SQUADS} squads"
        case Refill() if not wanted(rules, force, chore)[0]:
            return "those squads are full"
        case Rotate() if not wanted(rules, force, chore)[0]:
            return "no man in those squads has served his year"
        case Equip():
            return _cannot_bear(rules, chore, squads)
        case Merge() if len({squad.troop for squad in squads}) == len(squads):
            return "choose two or more squads of the same troop"
        case Halve() if any(squad.men < 2 for squad in squads):
            return "a squad of one man cannot be split"
        case Halve() if len(force.squads) + len(squads) > MOST_SQUADS:
            return f"an army has at most {MOST_SQUADS} squads"
        case Detach() if chore.officer and chore.officer not in force.officers:
            return "that officer is not with the army"
        case Attach() if chore.to:
            return _cannot_follow(rules, force, chore, squads)
        case Appoint():
            return _cannot_serve(force, hold, chore)
        case Hire() if chore.count <= 0 and not force.baggage.get(chore.carrier):
            return f"the army has no {rules.campaign.carriers[chore.carrier].title}"
        case Store() if chore.grain > force.grain:
            return f"the army has only {force.grain} sheng of grain"
        case Burn() if hold is None:
            return "the army stands in no store of yours"
    return None


def _cannot_bear(rules: Rules, chore: Equip, squads: list[Squad]) -> str | None:
    for squad in squads:
        troop = rules.troops[squad.troop]
        for kit in dict.fromkeys(file.kit for file in squad.files):
            new = replace(kit, **{chore.slot: chore.name})
            for _, why in kit_faults(rules, (), new, troop.strength, troop.profile.kingdom):
                return f"{squad.name}'s {troop.title}: {why}"
    return None if any(to_equip(chore, squad) for squad in squads) else "they have it already"


def most_following(rules: Rules, leader: Squad) -> int:
    return most_followers(rules, leader.wit or rules.troops[leader.troop].intelligence)


def _cannot_follow(rules: Rules, force: Army, chore: Attach, squads: list[Squad]) -> str | None:
    leader = force.squad(chore.to)
    if leader is None or leader.id in chore.squads or leader.follows:
        return "they must follow another squad, which follows none"
    if any(squad.leader or squad.named for squad in squads):
        return "a named officer is not put under another squad"
    if any(each.follows in chore.squads for each in force.squads):
        return "a squad with followers cannot follow"
    following = {each.id for each in force.squads if each.follows == leader.id} | {*chore.squads}
    most = most_following(rules, leader)
    return f"{leader.name} can lead at most {most} followers" if len(following) > most else None


def _cannot_serve(force: Army, hold: Holding | None, chore: Appoint) -> str | None:
    governs = hold is not None and hold.governor == chore.officer != 0
    if chore.officer not in force.officers and not governs:
        return "that officer is not free to take a post here"
    if chore.post == "governor" and (hold is None or hold.district < 0):
        return "the army must stand in one of your towns"
    if chore.post in ("leader", "ranks"):
        squad = force.squad(chore.squad)
        if squad is None:
            return "that squad is no longer with the army"
        if chore.post == "ranks" and squad.leader in (0, chore.officer):
            return "a named officer is not put under a sergeant"
        if chore.post == "ranks" and len(squad.named) + 2 > squad.men:
            return "the squad has no place for him"
    return None
