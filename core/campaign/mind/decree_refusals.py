"""Why a lord cannot issue a decree, by what he knows."""

from collections.abc import Collection
from typing import assert_never

from ...base.errors import unknown
from ...base.messages import Message, message
from ...maps.campaign_map import CampaignMap
from ...rules.ruleset import Rules
from ..protocol import decrees as d
from ..protocol.decree_checks import cost_of, town_hindrance
from .staff import CampaignStaff


def decree_refusal(
    rules: Rules, land: CampaignMap, staff: CampaignStaff, sides: Collection[str], decree: d.Decree
) -> Message | None:
    if not staff.chief:
        return message("statecraft.only_the_lord")
    if isinstance(decree, d.Envoy):
        return _no_envoy(staff, sides, decree) or _too_dear(rules, staff, decree)
    return _hindrance(rules, land, staff, decree) or _too_dear(rules, staff, decree)


def price_of(rules: Rules, staff: CampaignStaff, decree: d.Decree) -> int:
    if isinstance(decree, d.Answer):
        petition = staff.petitions[decree.petition]
        choice = rules.statecraft.petition(petition.kind).choices[decree.choice]
        return petition.price * choice.cost // 100
    hold = staff.holds[decree.hold] if isinstance(decree, d.TownDecree) else None
    return cost_of(rules, hold, decree)


def _too_dear(rules: Rules, staff: CampaignStaff, decree: d.Decree) -> Message | None:
    price, coin = price_of(rules, staff, decree), staff.coin
    return message("campaign.coin_short", price=price, coin=coin) if price > coin else None


def _hindrance(
    rules: Rules, land: CampaignMap, staff: CampaignStaff, decree: d.Decree
) -> Message | None:
    match decree:
        case d.Answer():
            return _no_answer(rules, staff, decree)
        case d.Denounce():
            return None if decree.side in staff.treaties else message("statecraft.no_treaty")
        case d.Summon() | d.Build() | d.BuyGrain() | d.Search() | d.Reinforce():
            if (hold := staff.holds.get(decree.hold)) is None:
                return message("statecraft.no_such_place")
            if isinstance(decree, d.Summon) and hold.side in staff.treaties:
                return message("statecraft.under_truce")
            if isinstance(decree, d.Reinforce) and decree.army not in staff.statuses:
                return message("campaign.no_such_army")
            return town_hindrance(rules, land, staff.side, hold, staff.coin, decree)
        case d.Reward() | d.Promote():
            return _no_honour(rules, staff, decree)
        case d.SendOfficer():
            return _no_post(staff, decree)
        case d.Budget() | d.Envoy():
            return None
        case _:
            assert_never(decree)


def _no_answer(rules: Rules, staff: CampaignStaff, answer: d.Answer) -> Message | None:
    petition = staff.petitions.get(answer.petition)
    if petition is None or petition.until < staff.today:
        return message("statecraft.too_late")
    choices = rules.statecraft.petition(petition.kind).choices
    if answer.choice not in choices:
        return unknown("choice", answer.choice, choices)
    bound = choices[answer.choice].does == "accept" and petition.against in staff.treaties
    return message("statecraft.bound_to_the_third") if bound else None


def _no_envoy(staff: CampaignStaff, sides: Collection[str], envoy: d.Envoy) -> Message | None:
    others = [side for side in sides if side != staff.side and side not in staff.fallen]
    if envoy.to not in others:
        return message("statecraft.no_such_lord")
    if envoy.terms in ("alliance", "forgery"):
        if envoy.against not in others or envoy.against == envoy.to:
            return message("statecraft.needs_a_third")
        if envoy.terms == "alliance" and envoy.against in staff.treaties:
            return message("statecraft.bound_to_the_third")
    elif envoy.against:
        return message("statecraft.names_no_third")
    return None


def _no_honour(rules: Rules, staff: CampaignStaff, decree: d.Reward | d.Promote) -> Message | None:
    if staff.army_with(decree.officer) is None:
        return message("campaign.officer_gone")
    if decree.officer == staff.statuses[staff.me].force.commander:
        return message("statecraft.not_yourself")
    for status in staff.statuses.values() if isinstance(decree, d.Promote) else ():
        for him in status.people:
            if him.id == decree.officer and him.character.grade >= rules.statecraft.court.grades:
                return message("statecraft.highest_grade", name=him.character.name)
    return None


def _no_post(staff: CampaignStaff, decree: d.SendOfficer) -> Message | None:
    hold = staff.holds.get(decree.to)
    if decree.officer not in staff.statuses[staff.me].force.officers:
        return message("statecraft.not_at_hand")
    if hold is None:
        other = decree.to in staff.statuses and decree.to != staff.me
        return None if other else message("campaign.no_such_army")
    if hold.side != staff.side:
        return message("campaign.place_not_yours", place=hold.name)
    if hold.district < 0:
        return message("statecraft.no_district", place=hold.name)
    return message("statecraft.governed", place=hold.name) if hold.governor else None
