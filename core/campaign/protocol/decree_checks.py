"""What a decree costs, and whether a town can obey it. A lord asks of reports, as for chores."""

from typing import assert_never

from ...base.errors import unknown
from ...base.messages import Message, from_data, message
from ...maps.campaign_map import CampaignMap
from ...rules.ruleset import Rules
from ..formulas import economy
from ..formulas.forces import Army, Holding
from . import chores
from . import decrees as d
from .orders import Recruit


def cost_of(rules: Rules, hold: Holding | None, decree: d.Decree) -> int:
    """Apart from an answer's, which is in its petition."""
    values = rules.statecraft
    match decree:
        case d.Build():
            return economy.building_price(rules, hold, decree.building) if hold else 0
        case d.Search():
            return values.court.search_price
        case d.Reinforce():
            men = decree.squads * rules.stacking.squad
            return men * economy.recruit_price(rules, decree.troop)
        case d.Reward():
            return values.court.reward
        case d.Envoy():
            return values.envoys.forgery_price if decree.terms == "forgery" else decree.coin
        case d.Summon() | d.BuyGrain():
            return decree.coin
        case d.Answer() | d.Denounce() | d.Promote() | d.SendOfficer() | d.Budget():
            return 0
        case _:
            assert_never(decree)


def town_hindrance(
    rules: Rules, land: CampaignMap, side: str, hold: Holding, coin: int, decree: d.TownDecree
) -> Message | None:
    if isinstance(decree, d.Summon):
        if hold.side == side or hold.kind == "depot":
            return message("statecraft.nothing_to_summon")
        return None
    if hold.side != side:
        return message("campaign.place_not_yours", place=hold.name)
    if hold.district < 0:
        return message("statecraft.no_district", place=hold.name)
    if hold.besieged:
        return message("campaign.town_besieged", place=hold.name)
    if isinstance(decree, d.Reinforce):
        nobody = Army(0, side, "", 0, 0, "", hold.cell, hold.cell, [], {})
        recruit = Recruit(decree.troop, decree.squads)
        return chores.hindrance(rules, land, nobody, hold, coin, recruit)
    if isinstance(decree, d.Build) and (why := _cannot_build(rules, hold, decree.building)):
        return why
    if isinstance(decree, d.BuyGrain) and hold.grain >= economy.granary(rules, land, hold):
        return message("statecraft.store_full", place=hold.name)
    price = cost_of(rules, hold, decree)
    return message("campaign.coin_short", price=price, coin=coin) if price > coin else None


def buildable(rules: Rules) -> list[str]:
    return [name for name, each in rules.statecraft.buildings.items() if each.most]


def _cannot_build(rules: Rules, hold: Holding, name: str) -> Message | None:
    buildings = rules.statecraft.buildings
    if name not in buildable(rules):
        return unknown("building", name, buildable(rules))
    if hold.building:
        title = from_data(buildings[hold.building].title)
        return message("statecraft.building_already", place=hold.name, building=title)
    if hold.built.count(name) >= buildings[name].most:
        return message("statecraft.built_in_full", place=hold.name)
    return None
