"""What a district yields, and what men and arms cost there."""

from collections.abc import Iterable
from functools import lru_cache

from ...base.messages import Message, from_data, message
from ...maps.campaign_map import CampaignMap
from ...rules.campaign import Ware
from ...rules.checks import standard_kit
from ...rules.ruleset import Rules
from ...rules.troops import Kit
from .forces import Holding

_THOUSAND = 1000
_WHOLE = 100 * 100  # development is kept in hundredths of a percent


def households(land: CampaignMap, hold: Holding) -> int:
    """Those of its villages and towns, with what veterans have added."""
    if hold.district < 0:
        return 0
    return land.regions[hold.district].households * (_WHOLE + hold.development) // _WHOLE


def gain(rules: Rules, hold: Holding, what: str) -> int:
    """What its buildings add together, by the name of that value in their rules."""
    total = 0
    for name in hold.built:
        total += getattr(rules.statecraft.buildings[name], what)
    return total


def _raised(rules: Rules, hold: Holding, what: str, amount: int) -> int:
    return amount * (100 + gain(rules, hold, what)) // 100 if hold.built else amount


def tax(rules: Rules, land: CampaignMap, hold: Holding) -> int:
    """Coin a month. A pass takes tolls."""
    if hold.district < 0:
        road: int = land.road.item(hold.cell[1], hold.cell[0])
        return rules.statecraft.towns.toll * road * (hold.kind == "pass")
    realm = rules.campaign.realm
    roads = _WHOLE + realm.traffic * land.regions[hold.district].traffic
    coin = households(land, hold) * realm.tax * roads * hold.peace // (_THOUSAND * _WHOLE * 100)
    governed = 100 + rules.statecraft.court.governor * hold.steward
    return _raised(rules, hold, "tax", coin) * governed // 100


def harvest(rules: Rules, land: CampaignMap, hold: Holding) -> int:
    """Grain a month, over the year."""
    grain = households(land, hold) * rules.campaign.realm.harvest * hold.peace // (_THOUSAND * 100)
    return _raised(rules, hold, "harvest", grain)


def granary(rules: Rules, land: CampaignMap, hold: Holding) -> int:
    realm = rules.campaign.realm
    grain = households(land, hold) * realm.harvest * realm.granary // _THOUSAND
    return _raised(rules, hold, "granary", grain)


def full_levy(rules: Rules, land: CampaignMap, hold: Holding) -> int:
    men = households(land, hold) * rules.campaign.realm.levy // _THOUSAND
    return _raised(rules, hold, "levy", men)


def full_militia(rules: Rules, land: CampaignMap, hold: Holding) -> int:
    if hold.district < 0:
        return 0
    least, most = rules.campaign.realm.militia_range
    men = households(land, hold) * rules.campaign.realm.militia // _THOUSAND
    return _raised(rules, hold, "militia", max(least, min(most, men)))


def production(rules: Rules, land: CampaignMap, hold: Holding) -> int:
    """The level of its workshops; 0 where there are none."""
    if hold.district < 0:
        return 0
    people, steps = households(land, hold), rules.campaign.realm.production
    level = sum(people >= step * _THOUSAND for step in steps) + gain(rules, hold, "workshops")
    return min(len(steps), level)


def grain_for_a_coin(rules: Rules, season: str) -> int:
    seasons = rules.statecraft.seasons
    dearness = seasons[season].dearness if season in seasons else 100
    return max(1, rules.statecraft.towns.grain * 100 // dearness)


def building_price(rules: Rules, hold: Holding, name: str) -> int:
    return rules.statecraft.buildings[name].price * (1 + hold.built.count(name))


def building_days(rules: Rules, hold: Holding, name: str) -> int:
    pace = 100 + rules.statecraft.court.governor * hold.steward
    return rules.statecraft.buildings[name].days * 100 // pace


def most_peace(rules: Rules, hold: Holding, ungoverned: int) -> int:
    """That it can reach, under a lord who has so many towns without a governor."""
    towns = rules.statecraft.towns
    lost = 0 if hold.governor else towns.neglect * max(0, ungoverned - towns.ungoverned)
    return min(100, max(towns.least_peace, 100 - lost) + gain(rules, hold, "peace"))


def revolt_risk(rules: Rules, hold: Holding) -> int:
    """Percent a month, if no army stands in its district."""
    quiet = hold.governor or hold.district < 0
    return 0 if quiet else max(0, rules.statecraft.towns.revolts - hold.peace)


def ware(rules: Rules, name: str) -> Ware | None:
    """None for what no workshop makes."""
    if missile := rules.missiles.get(name):
        return Ware(missile.price, missile.production)
    return rules.campaign.arms.get(name)


def pieces(kit: Kit) -> list[str]:
    return [name for name in (kit.weapon, kit.armour, kit.missile, kit.tool) if name]


def refit_price(rules: Rules, old: Kit | None, new: Kit) -> int:
    """For one man. What he hands in fetches nothing."""
    had = pieces(old) if old else []
    return sum(
        made.price for name in pieces(new) if name not in had and (made := ware(rules, name))
    )


@lru_cache(256)
def recruit_price(rules: Rules, troop: str, kit: Kit | None = None) -> int:
    """For one man, with his arms and his horse."""
    realm, kind = rules.campaign.realm, rules.troops[troop]
    return (
        realm.bounty
        + refit_price(rules, None, kit or standard_kit(kind))
        + realm.horse * kind.mounted
    )


def beyond(rules: Rules, names: Iterable[str], level: int) -> Message | None:
    """Why workshops of this level cannot make all these, or None."""
    for name in names:
        made = ware(rules, name)
        if made is None or made.production > level:
            tables = rules.weapons, rules.armour, rules.missiles, rules.tools
            title = from_data(next(each[name].title for each in tables if name in each))
            if made is None:
                return message("campaign.no_workshop", name=title)
            needed = made.production
            return message("campaign.poor_workshops", name=title, needed=needed, level=level)
    return None


def schooling(rules: Rules, level: int = 0, intelligence: int = 0) -> int:
    """Experience a man of a new squad, under a governor of this level and intelligence."""
    training = rules.campaign.training
    return training.recruit + training.governor * (level + intelligence)
