"""Whether a chore can be done, and its price. A lord asks of reports, the referee of the truth."""

from collections.abc import Mapping
from typing import assert_never

from msgspec.structs import replace

from ...base.errors import unknown
from ...base.grid import distance
from ...base.messages import Message, from_data, message
from ...battle.formulas.units import most_followers
from ...maps.campaign_map import CampaignMap
from ...rules.checks import kit_faults, standard_kit
from ...rules.ruleset import Rules
from ...rules.troops import Armour, Missile, Tool, Weapon
from ..formulas import economy, ranks
from ..formulas.forces import Army, Holding, Squad
from .orders import (
    Appoint,
    Attach,
    Burn,
    Chore,
    Detach,
    Disband,
    Draw,
    Equip,
    Halve,
    Hire,
    Life,
    Load,
    Merge,
    OfSquads,
    Ploy,
    Recruit,
    Refill,
    Rotate,
    Scout,
    Slot,
    Store,
    Transfer,
)

MOST_SQUADS = 60  # in one army


def chosen(force: Army, chore: Chore) -> list[Squad]:
    """In the army's own order."""
    ids = chore.squads if isinstance(chore, OfSquads) else ()
    return [squad for squad in force.squads if squad.id in ids]


def arms_for(rules: Rules, slot: Slot) -> Mapping[str, Weapon | Armour | Missile | Tool]:
    match slot:
        case "weapon":
            return rules.weapons
        case "armour":
            return rules.armour
        case "missile":
            return rules.missiles
        case "tool":
            return rules.tools
        case _:
            assert_never(slot)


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
        case Ploy():
            return 0, rules.statecraft.ploy(chore.kind).price
        case (
            Merge() | Halve() | Detach() | Transfer() | Disband() | Attach() | Appoint() | Store()
            | Burn() | Scout() | Draw() | Load() | Life()
        ):  # fmt: skip
            return 0, 0
        case _:
            assert_never(chore)


def malformed(rules: Rules, chore: Chore) -> Message | None:
    """What is wrong with it wherever the army may be."""
    match chore:
        case Recruit():
            formed = [name for name, troop in rules.troops.items() if troop.formations]
            if chore.troop not in formed:
                return unknown("troop", chore.troop, formed)
        case Hire():
            if chore.carrier not in rules.campaign.carriers:
                return unknown("carrier", chore.carrier, rules.campaign.carriers)
        case Equip():
            if chore.name not in arms_for(rules, chore.slot):
                return unknown(chore.slot, chore.name, arms_for(rules, chore.slot))
        case (
            Refill() | Rotate() | Merge() | Halve() | Detach() | Transfer() | Disband() | Attach()
            | Appoint() | Store() | Burn() | Scout() | Draw() | Load() | Ploy() | Life()
        ):  # fmt: skip
            pass
        case _:
            assert_never(chore)
    unchosen = isinstance(chore, OfSquads) and not chore.squads
    return message("campaign.no_squad_chosen") if unchosen else None


def too_many(squads: int) -> Message | None:
    return message("campaign.too_many_squads", most=MOST_SQUADS) if squads > MOST_SQUADS else None


def hindrance(
    rules: Rules, land: CampaignMap, force: Army, hold: Holding | None, coin: int, chore: Chore
) -> Message | None:
    """Why it cannot be done now, where `hold` is whatever the army stands in."""
    squads = chosen(force, chore)
    if why := malformed(rules, chore):
        return why
    if isinstance(chore, OfSquads) and not squads:
        return message("campaign.squads_gone")
    ours = hold if hold and hold.side == force.side else None

    def cannot_buy(*wares: str, whole: bool = False) -> Message | None:
        return _cannot_buy(rules, land, ours, coin, wanted(rules, force, chore), wares, whole)

    match chore:
        case Recruit():
            kit = economy.pieces(standard_kit(rules.troops[chore.troop]))
            return too_many(len(force.squads) + chore.squads) or cannot_buy(*kit, whole=True)
        case Refill():
            full = not wanted(rules, force, chore)[0]
            return message("campaign.squads_full") if full else cannot_buy()
        case Rotate():
            due = wanted(rules, force, chore)[0]
            return cannot_buy() if due else message("campaign.nobody_overdue")
        case Equip():
            return _cannot_bear(rules, chore, squads) or cannot_buy(chore.name)
        case Merge():
            if len({squad.troop for squad in squads}) == len(squads):
                return message("campaign.nothing_to_merge")
        case Halve():
            if any(squad.men < 2 for squad in squads):
                return message("campaign.too_small_to_halve")
            return too_many(len(force.squads) + len(squads))
        case Detach():
            if chore.officer and chore.officer not in force.officers:
                return message("campaign.officer_absent")
        case Attach():
            return _cannot_follow(rules, force, chore, squads) if chore.to else None
        case Appoint():
            return _cannot_serve(force, ours, chore)
        case Hire():
            if chore.count > 0:
                return cannot_buy()
            if not force.baggage.get(chore.carrier):
                title = from_data(rules.campaign.carriers[chore.carrier].title)
                return message("campaign.no_carriers", carriers=title)
        case Store():
            if hold and not ours and not hold.ruined:
                return message("campaign.place_not_yours", place=hold.name)
            if chore.grain > force.grain:
                return message("campaign.too_little_grain", grain=force.grain)
        case Burn():
            return None if ours else message("campaign.in_no_store")
        case Ploy():
            return _cannot_try(rules, force, coin, chore)
        case Transfer() | Disband() | Scout() | Draw() | Load() | Life():
            pass
        case _:
            assert_never(chore)
    return None


def _cannot_buy(
    rules: Rules,
    land: CampaignMap,
    town: Holding | None,
    coin: int,
    cost: tuple[int, int],
    wares: tuple[str, ...],
    whole: bool,
) -> Message | None:
    """Gaps are filled as far as the levy goes; a new squad is raised `whole` or not at all."""
    if town is None or town.district < 0:
        return message("campaign.needs_a_town")
    if town.besieged:
        return message("campaign.town_besieged", place=town.name)
    if why := economy.beyond(rules, wares, economy.production(rules, land, town)):
        return why
    men, price = cost
    if men and town.levy < (men if whole else 1):
        return message("campaign.levy_short", men=men, place=town.name, levy=town.levy)
    return message("campaign.coin_short", price=price, coin=coin) if price > coin else None


def _cannot_try(rules: Rules, force: Army, coin: int, ploy: Ploy) -> Message | None:
    price, gap = rules.statecraft.ploy(ploy.kind).price, distance(force.cell, ploy.at)
    if not force.fit:
        return message("campaign.no_troops", name=force.name)
    if not 0 < gap <= (1 if ploy.kind == "towers" else rules.campaign.works.standoff):
        return message("statecraft.too_far_for_ploy")
    if force.day + 1 < force.ready:  # a report is of the day before
        return message("statecraft.ploy_too_soon", day=force.ready)
    if ploy.kind == "towers" and force.towers >= 100:
        return message("statecraft.towers_finished")
    return message("campaign.coin_short", price=price, coin=coin) if price > coin else None


def _cannot_bear(rules: Rules, chore: Equip, squads: list[Squad]) -> Message | None:
    for squad in squads:
        troop = rules.troops[squad.troop]
        for kit in dict.fromkeys(file.kit for file in squad.files):
            new = replace(kit, **{chore.slot: chore.name})
            for _, why in kit_faults(rules, (), new, troop.strength, troop.profile.kingdom):
                title = from_data(troop.title)
                return message("campaign.cannot_bear", squad=squad.name, troop=title, why=why)
    lacking = any(to_equip(chore, squad) for squad in squads)
    return None if lacking else message("campaign.equipped_already")


def most_following(rules: Rules, leader: Squad) -> int:
    return most_followers(rules, leader.wit or rules.troops[leader.troop].intelligence)


def _cannot_follow(rules: Rules, force: Army, chore: Attach, squads: list[Squad]) -> Message | None:
    leader = force.squad(chore.to)
    if leader is None or leader.id in chore.squads or leader.follows:
        return message("campaign.no_squad_to_follow")
    if any(squad.leader or squad.named for squad in squads):
        return message("campaign.officer_cannot_follow")
    if any(each.follows in chore.squads for each in force.squads):
        return message("campaign.leader_cannot_follow")
    following = {each.id for each in force.squads if each.follows == leader.id} | {*chore.squads}
    if len(following) > (most := most_following(rules, leader)):
        return message("campaign.too_many_followers", name=leader.name, most=most)
    return None


def _cannot_serve(force: Army, hold: Holding | None, chore: Appoint) -> Message | None:
    governs = hold is not None and hold.governor == chore.officer != 0
    if chore.officer not in force.officers and not governs:
        return message("campaign.officer_not_free")
    if chore.post == "governor" and (hold is None or hold.district < 0):
        return message("campaign.needs_a_town")
    if chore.post in ("leader", "ranks"):
        squad = force.squad(chore.squad)
        if squad is None:
            return message("campaign.squad_gone")
        if chore.post == "ranks" and squad.leader in (0, chore.officer):
            return message("campaign.officer_under_sergeant")
        if chore.post == "ranks" and len(squad.named) + 2 > squad.men:
            return message("campaign.no_place_in_squad")
    return None
